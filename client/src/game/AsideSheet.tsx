import { useState } from "preact/hooks";
import { strings } from "../i18n/strings";
import { offerTitle } from "../offers/answers";
import { FieldInput } from "../offers/fields";
import { OfferForm } from "../offers/OfferForm";
import { CONCEDE, MEND_DICE, REPLACE } from "../session/kinds";
import type { Offer, Session } from "../session/session";
import { Options } from "../ui/controls";
import { Sheet } from "../ui/Sheet";
import { useSettling } from "../ui/settling";
import { asideOpen, dieInDoubt } from "./panels";

const t = strings({
  sure: [
    "You leave the game. You can only come back if this ends it and the others agree.",
    "Du scheidest aus. Zurück geht es nur, wenn die Partie damit endet und die anderen zustimmen.",
  ],
  concede: ["Yes, I concede", "Ja, ich gebe auf"],
  playOn: ["Play on", "Weiterspielen"],
  who: ["Who has left?", "Wer ist gegangen?"],
  fate: ["What becomes of the army?", "Was wird aus der Armee?"],
  bot: ["A bot plays it on", "Ein Bot spielt sie weiter"],
  nobody: ["The seat leaves the game", "Der Platz scheidet aus"],
  propose: ["Put it to the others", "Den anderen vorlegen"],
  typed: [
    "You typed a {face}. The log will show the correction.",
    "Getippt hast du eine {face}. Die Berichtigung steht dann im Protokoll.",
  ],
  allAgain: ["Type all the dice again", "Alle Würfel neu eintippen"],
});

const close = () => (asideOpen.value = null);

interface Props {
  session: Session;
  offer: Offer;
}

function Concede({ session, offer }: Props) {
  return (
    <>
      <p class="notice">{t("sure")}</p>
      <button type="button" class="danger" onClick={() => session.act(offer, { confirm: true }).then(close)}>
        {t("concede")}
      </button>
      <button type="button" class="primary big" onClick={close}>
        {t("playOn")}
      </button>
    </>
  );
}

/** The offer asks for a seat's number; players know each other by name. */
function Replace({ session, offer }: Props) {
  const [seat, setSeat] = useState<number>();
  const others = session.view.value.players.filter(
    (player) => !player.left && player.seat !== session.seat.value,
  );
  const [by, setBy] = useState<"bot" | "nobody">();
  return (
    <>
      <Options
        label={t("who")}
        options={others.map((player) => player.seat)}
        picked={[seat]}
        show={(one) => session.words.value.seat(one)}
        onPick={setSeat}
      />
      <Options
        label={t("fate")}
        options={["bot", "nobody"] as const}
        picked={[by]}
        show={(one) => t(one)}
        onPick={setBy}
      />
      <button
        type="button"
        class="primary"
        disabled={!seat || !by}
        onClick={async () => (await session.act(offer, { seat, by })) && close()}
      >
        {t("propose")}
      </button>
    </>
  );
}

function MendDice({ session, offer }: Props) {
  const [[field], die] = [offer.fields ?? [], dieInDoubt.value];
  if (field?.type !== "faces") return null;
  if (die === null)
    return (
      <OfferForm session={session} offer={{ ...offer, fields: [{ ...field, default: [] }] }} onDone={close} />
    );
  const typed = field.default as number[];
  const mend = async (face?: number) => {
    const faces = typed.map((old, index) => (index === die ? face : old));
    if (face === typed[die] || (await session.act(offer, { [field.name]: faces }))) close();
  };
  return (
    <>
      <p class="small muted">{t("typed", { face: typed[die] ?? "" })}</p>
      <FieldInput
        field={{ ...field, count: 1 }}
        value={[]}
        words={session.words.value}
        onChange={(faces) => mend((faces as number[])[0])}
      />
      {typed.length > 1 && (
        <button type="button" onClick={() => (dieInDoubt.value = null)}>
          {t("allAgain")}
        </button>
      )}
    </>
  );
}

export function AsideSheet(props: Props) {
  const { session, offer } = props;
  const words = session.words.value;
  const help = `${offer.kind}.help`;
  const settling = useSettling(offer.kind);
  const form = () => {
    if (offer.kind === CONCEDE) return <Concede {...props} />;
    if (offer.kind === MEND_DICE) return <MendDice {...props} />;
    return offer.kind === REPLACE ? <Replace {...props} /> : <OfferForm {...props} onDone={close} />;
  };
  return (
    <Sheet title={offerTitle(offer, words)} onClose={close}>
      <p class="small muted">
        {words.has(help) ? words.phrase(help) : words.rule(offer.rule ?? offer.kind)?.text}
      </p>
      <div class={settling ? "stack settling" : "stack"}>{form()}</div>
    </Sheet>
  );
}
