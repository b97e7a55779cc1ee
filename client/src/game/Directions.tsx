import { Picture } from "../board/Picture";
import { describeRuling } from "../log/describe";
import { t } from "../offers/strings";
import type { Ruled } from "../protocol";
import type { GameRecord } from "../session/record";
import type { Session } from "../session/session";

const MOST = 4;

/** The rulings that drew an arrow since a player last opened an action. */
function freshArrows(record: GameRecord): (Ruled & { seq: number })[] {
  const found = [];
  for (let seq = record.seq.value; seq > 0 && found.length < MOST; seq--) {
    const line = record.lines[seq - 1];
    if (!line || record.undone(seq)) continue;
    if (line.type === "acted") break;
    if (line.type === "ruled" && line.figures?.some(({ shape }) => shape === "arrow")) found.unshift(line);
  }
  return found;
}

/** At the table, where Schiri cannot move anything itself: which way the players must move it. */
export function Directions({ session }: { session: Session }) {
  const [view, words, side] = [session.view.value, session.words.value, session.side.value];
  const rulings = freshArrows(session.record);
  const asked = session.offers.value.some(({ figures, aside }) => figures?.length && !aside);
  if (!rulings.length || asked) return null;
  return (
    <div class="directions">
      {rulings.map((ruling) => (
        <figure key={ruling.seq} class="sketch">
          <Picture view={view} words={words} figures={ruling.figures} side={side} />
          <figcaption class="small">{describeRuling(ruling, words)}</figcaption>
        </figure>
      ))}
      {side && <p class="small muted">{t("yourEdge", { who: words.side(side) })}</p>}
    </div>
  );
}
