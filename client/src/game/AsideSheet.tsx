import { useState } from "preact/hooks";
import { strings } from "../i18n/strings";
import { offerTitle } from "../offers/answers";
import { OfferForm } from "../offers/OfferForm";
import { CONCEDE, REPLACE } from "../session/kinds";
import type { Offer, Session } from "../session/session";
import { Options } from "../ui/controls";
import { Sheet } from "../ui/Sheet";
import { asideOpen } from "./panels";

const t = strings({
  sure: [
    "You leave the game for good. This cannot be taken back.",
    "Du scheidest endgültig aus. Das lässt sich nicht zurücknehmen.",
  ],
  concede: ["Yes, I concede", "Ja, ich gebe auf"],
  playOn: ["Play on", "Weiterspielen"],
  who: ["Who has left?", "Wer ist gegangen?"],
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
  const rest = { ...offer, fields: offer.fields?.filter(({ name }) => name !== "seat") };
  return (
    <>
      <Options
        label={t("who")}
        options={others.map((player) => player.seat)}
        picked={[seat]}
        show={(one) => session.words.value.seat(one)}
        onPick={setSeat}
      />
      {seat && <OfferForm session={session} offer={rest} given={{ seat }} onDone={close} />}
    </>
  );
}

export function AsideSheet(props: Props) {
  const { session, offer } = props;
  const words = session.words.value;
  const help = `${offer.kind}.help`;
  const form = () => {
    if (offer.kind === CONCEDE) return <Concede {...props} />;
    return offer.kind === REPLACE ? <Replace {...props} /> : <OfferForm {...props} onDone={close} />;
  };
  return (
    <Sheet title={offerTitle(offer, words)} onClose={close}>
      <p class="small muted">
        {words.has(help) ? words.phrase(help) : words.rule(offer.rule ?? offer.kind)?.text}
      </p>
      {form()}
    </Sheet>
  );
}
