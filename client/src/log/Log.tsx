import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { strings } from "../i18n/strings";
import { Loading } from "../ui/lazy";
import { type Entry, type Filter, latestTurns } from "./entries";
import type { Props } from "./Latest";
import { LogLine } from "./LogLine";

const PAGE = 30;

const t = strings({
  show: ["Show in the log", "Im Protokoll zeigen"],
  all: ["Everything", "Alles"],
  unseen: ["Since I last looked", "Seit meinem letzten Blick"],
  seats: ["Players", "Spieler"],
  pieces: ["Units", "Einheiten"],
  rules: ["Rules", "Regeln"],
  earlier: ["Show earlier", "Früheres zeigen"],
  newer: ["Show what is new", "Neues zeigen"],
  nothing: ["Nothing yet.", "Noch nichts."],
});

function FilterMenu(props: Omit<Props, "onOpen"> & { since?: number; onChange: (choice: string) => void }) {
  const { record, words } = props;
  const [opened, setOpened] = useState(0);
  const rules = useMemo(
    () =>
      opened ? [...new Set(record.lines.flatMap((line) => (line.type === "ruled" ? [line.rule] : [])))] : [],
    [opened],
  );
  const option = (filter: Filter, name: string) => <option value={JSON.stringify(filter)}>{name}</option>;
  return (
    <select
      aria-label={t("show")}
      onFocus={() => setOpened(record.seq.peek())}
      onChange={(event) => props.onChange(event.currentTarget.value)}
    >
      {option({}, t("all"))}
      {!!props.since && <option value='{"unseen":true}'>{t("unseen")}</option>}
      <optgroup label={t("seats")}>
        {words.view?.players.map(({ seat }) => option({ seat }, words.seat(seat)))}
      </optgroup>
      <optgroup label={t("pieces")}>
        {Object.keys(words.view?.pieces ?? {}).map((piece) => option({ piece }, words.show(piece)))}
      </optgroup>
      <optgroup label={t("rules")}>{rules.map((rule) => option({ rule }, words.title(rule)))}</optgroup>
    </select>
  );
}

/** The last line at the time when the reader scrolled the log's top out of sight, so that nothing moves. */
function useHeld({ record, words }: Omit<Props, "onOpen">) {
  const top = useRef<HTMLDivElement>(null);
  const [held, setHeld] = useState<number>();
  useEffect(() => {
    const watcher = new IntersectionObserver((changes) =>
      setHeld(changes.at(-1)?.isIntersecting ? undefined : record.seq.peek()),
    );
    if (top.current) watcher.observe(top.current);
    return () => watcher.disconnect();
  }, [record, words.isBrief]);
  return { top, held };
}

/** The lines after `since` are marked as new to this reader. */
export function Log({ until, since = 0, ...props }: Props & { until?: number; since?: number }) {
  const { record, words } = props;
  const [most, setMost] = useState(PAGE);
  const [filter, setFilter] = useState<Filter & { unseen?: boolean }>({});
  const { top, held } = useHeld(props);
  if (words.isBrief) return <Loading />;
  const { turns, more } = latestTurns(record, words, until ?? held ?? record.seq.value, most, filter);
  const isNew = (action: Entry[]) => since > 0 && action.some(({ seq }) => seq > since);
  const shown = turns
    .map((turn) => ({ ...turn, actions: filter.unseen ? turn.actions.filter(isNew) : turn.actions }))
    .filter((turn) => turn.actions.length);
  return (
    <div class="log stack tight">
      <div ref={top} class="stack">
        <FilterMenu {...props} since={since} onChange={(choice) => setFilter(JSON.parse(choice))} />
      </div>
      {shown.map(({ heading, actions }) => (
        <div key={heading?.seq}>
          {heading && <h3>{heading.text}</h3>}
          <ol>
            {actions.map((action) => (
              <li key={action[0]?.seq} class={isNew(action) ? "new" : undefined}>
                {action.map((entry) => (
                  <LogLine key={entry.seq} entry={entry} {...props} />
                ))}
              </li>
            ))}
          </ol>
        </div>
      ))}
      {!shown.length && <p class="muted">{t("nothing")}</p>}
      {more && (
        <button type="button" onClick={() => setMost(most * 2)}>
          {t("earlier")}
        </button>
      )}
      {!until && held && held < record.seq.value && (
        <button
          type="button"
          class="primary newer"
          onClick={() => top.current?.scrollIntoView({ block: "end" })}
        >
          {t("newer")}
        </button>
      )}
    </div>
  );
}
