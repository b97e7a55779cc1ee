import { Dice } from "../board/Dice";
import { SideMark } from "../board/sides";
import { strings } from "../i18n/strings";
import type { Words } from "../i18n/words";
import type { GameRecord } from "../session/record";
import { signed } from "./describe";
import { type Entry, latestTurns } from "./entries";
import "./log.css";

const t = strings({ undone: ["undone", "zurückgenommen"], insisted: ["insisted", "trotz Einwand"] });

const INSISTED = "kernel.insisted";

export interface Props {
  record: GameRecord;
  words: Words;
  onOpen: (seq: number) => void;
}

export function LogLine({ entry, record, onOpen }: Omit<Props, "words"> & { entry: Entry }) {
  const undone = record.undone(entry.seq);
  return (
    <button
      type="button"
      class={`log-line is-${entry.event.type}`}
      data-seq={entry.seq}
      onClick={() => onOpen(entry.seq)}
    >
      <span class="grow">{undone ? <s>{entry.text}</s> : entry.text}</span>
      {entry.points !== undefined && <b class="tag good">{signed(entry.points)}</b>}
      {entry.event.type === "ruled" && entry.event.rule === INSISTED && (
        <span class="tag bad">{t("insisted")}</span>
      )}
      {undone && <span class="tag">{t("undone")}</span>}
      {entry.rolls.map((roll, index) => (
        <span key={index} class="roll">
          {new Set(entry.rolls.map(({ side }) => side)).size > 1 && <SideMark side={roll.side} />}
          <Dice faces={roll.faces} sides={roll.sides} kept={roll.kept} />
        </span>
      ))}
    </button>
  );
}

const TELLING = new Set([
  "ruled",
  "rolled",
  "said",
  "adjusted",
  "rewound",
  "requested",
  "settled",
  "seat-left",
]);

const LOOKED_BACK = 8;

/** The last few things that happened, with the newest at the bottom. */
export function Latest({ count, ...props }: Props & { count: number }) {
  if (props.words.isBrief) return null;
  const { turns } = latestTurns(props.record, props.words, props.record.seq.value, LOOKED_BACK);
  const entries = turns
    .flatMap((turn) => turn.actions)
    .reverse()
    .flatMap((action, index, all) => {
      const telling = action.filter(({ event }) => TELLING.has(event.type));
      // An action that led to nothing, such as ending a turn, must not push the news out of sight.
      const isStale = action.length === 1 && action[0]?.event.type === "acted" && index < all.length - 1;
      return telling.length || isStale ? telling : action;
    });
  return (
    <div class="latest" role="log">
      {entries
        .slice(-count)
        .reverse()
        .map((entry) => (
          <LogLine key={entry.seq} entry={entry} {...props} />
        ))}
    </div>
  );
}
