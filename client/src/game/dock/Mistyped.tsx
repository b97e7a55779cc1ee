import { Dice } from "../../board/drawing/Dice";
import { MEND_DICE, THROW } from "../../session/kinds";
import type { Session } from "../../session/session";
import { dieInDoubt, openAside } from "../panels";
import { t } from "../strings";

const MOST_SHOWN = 4;

/** The dice that this player has just typed. A tap on one opens its correction. */
export function Mistyped({ session }: { session: Session }) {
  const offer = session.offer(MEND_DICE);
  const [field] = offer?.fields ?? [];
  if (!offer || field?.type !== "faces") return null;
  // An idle phone keeps its old list, in which the offer may have lapsed.
  const last = session.record.lines
    .slice(0, session.record.seq.value)
    .filter((line) => (line.type === "acted" || line.type === "answered") && line.id)
    .at(-1);
  if (last?.type !== "answered" || last.kind !== THROW) return null;
  const faces = field.default as number[];
  const open = (die: number | null) => () => {
    dieInDoubt.value = die;
    openAside(offer);
  };
  return (
    <div class="row small mistyped">
      <span class="grow muted">{t("mistyped")}</span>
      {faces.length > MOST_SHOWN ? (
        <button type="button" onClick={open(null)}>
          {t("mend")}
        </button>
      ) : (
        faces.map((face, die) => (
          <button type="button" key={die} aria-label={t("mendDie", { face })} onClick={open(die)}>
            <Dice faces={[face]} sides={field.sides} />
          </button>
        ))
      )}
    </div>
  );
}
