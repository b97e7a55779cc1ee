import { useState } from "preact/hooks";
import { strings } from "../i18n/strings";
import { paced } from "../session/pacing";
import { Toggle } from "../ui/controls";
import { Loading } from "../ui/lazy";
import { Sheet } from "../ui/Sheet";
import { entriesOf } from "./entries";
import { type Props, Told } from "./Latest";
import { LogLine } from "./LogLine";
import { latestSpans, outcomeOf } from "./outcomes";

const t = strings({
  title: ["What happened", "Was geschah"],
  before: ["Earlier", "Früher"],
  next: ["Next ({n} to go)", "Weiter (noch {n})"],
  done: ["Back to the game", "Zurück zum Spiel"],
  sinceMine: ["From my last action on ({n})", "Ab meiner letzten Aktion ({n})"],
  paced: ["Show the bots' actions one by one", "Aktionen der Bots einzeln zeigen"],
});

/** One action at a time with all its lines and dice, from the one that line `from` belongs to. */
export function Recap(props: Props & { from: number; seat: number | null; onClose: () => void }) {
  const { record, words, seat, onClose } = props;
  const [at, setAt] = useState(props.from);
  const spans = latestSpans(record, Infinity);
  const index = spans.findIndex(([, to]) => to >= at);
  const [earlier, span, next] = [spans[index - 1], spans[index], spans[index + 1]];
  if (!span || words.isBrief) return <Loading />;
  const mine = spans.findLastIndex(([from]) => {
    const opener = record.event(from);
    return opener?.type === "acted" && opener.seat === seat;
  });
  const missed = mine >= 0 && mine + 1 < index && spans[mine + 1];
  return (
    <Sheet title={t("title")} onClose={onClose}>
      <p class="recap" aria-live="polite">
        <Told outcome={outcomeOf(span, record, words)} />
      </p>
      {missed && (
        <button type="button" onClick={() => setAt(missed[0])}>
          {t("sinceMine", { n: spans.length - mine - 1 })}
        </button>
      )}
      <div key={span[0]}>
        {entriesOf(span, record, words).map((entry) => (
          <LogLine key={entry.seq} entry={entry} record={record} onOpen={props.onOpen} />
        ))}
      </div>
      {words.view?.players.some(({ bot }) => bot) && (
        <Toggle label={t("paced")} on={paced.value} onChange={(on) => (paced.value = on)} />
      )}
      <div class="options sheet-foot">
        <button type="button" disabled={!earlier} onClick={() => earlier && setAt(earlier[0])}>
          {t("before")}
        </button>
        <button type="button" class="primary" onClick={() => (next ? setAt(next[0]) : onClose())}>
          {next ? t("next", { n: spans.length - index - 1 }) : t("done")}
        </button>
      </div>
    </Sheet>
  );
}
