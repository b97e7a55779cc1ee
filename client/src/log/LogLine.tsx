import { Dice } from "../board/drawing/Dice";
import { SideMark } from "../board/sides";
import { strings } from "../i18n/strings";
import { signed } from "./describe";
import type { Entry } from "./entries";
import type { Props } from "./Latest";

const t = strings({ undone: ["undone", "zurückgenommen"], insisted: ["insisted", "trotz Einwand"] });

const INSISTED = "kernel.insisted";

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
