import { listOf } from "../i18n/strings";
import type { Words } from "../i18n/words";
import { describeChange, describeEvent, describeVerdict } from "../log/describe";
import type { GameEvent, Matter, Remedy, Value } from "../protocol";
import type { GameRecord } from "../session/record";
import { t } from "./strings";

const OPENERS: GameEvent["type"][] = ["acted", "began", "requested", "lapsed"];
const MOST_CONSEQUENCES = 30;

export function describeRemedy(remedy: Remedy, words: Words): string {
  switch (remedy.kind) {
    case "correct":
      return t(typeof remedy.value === "boolean" ? "toReverse" : "toCorrect", {
        value: words.show(remedy.value),
      });
    case "reanswer":
      return t("toReanswer", { answer: words.show(Object.values(remedy.answer).flat() as Value) });
    case "reread":
      return t("toReread", {
        setting: words.phrase(`setting.${remedy.setting}`),
        value: words.setting(remedy.setting, remedy.value),
      });
    case "adjust":
      return t("toAdjust", { change: describeChange(remedy.change, words) });
    case "strike":
      return t("toStrike");
  }
}

/** What a motion asks for, beyond what its log line says. */
export function describeDemand(matter: Matter, words: Words): string {
  if (matter.kind === "challenge") return describeRemedy(matter.remedy, words);
  if (matter.kind === "replace") return t(matter.by === "bot" ? "toBot" : "toRetire");
  if (matter.kind === "takeback") return t("toStrike");
  if (matter.kind !== "amend") return t(matter.kind);
  const changes = describeVerdict(matter, words);
  if (!changes) return t("toAnnotate");
  return matter.winners ? changes : `${changes} · ${t("sameWinner")}`;
}

/** The line that a motion is about. */
export const contested = (matter: Matter) =>
  "of" in matter ? matter.of : matter.kind === "takeback" ? matter.action : null;

/** The rest of a line's action. */
export function consequences(seq: number, record: GameRecord): GameEvent[] {
  const events: GameEvent[] = [];
  for (let event = record.event(++seq); event && !OPENERS.includes(event.type); event = record.event(++seq))
    events.push(event);
  return events;
}

export const sentences = (events: readonly (GameEvent | undefined)[], words: Words) =>
  events
    .flatMap(
      (event) =>
        (event && event.type !== "measured" && event.type !== "rolled" && describeEvent(event, words)) || [],
    )
    .slice(0, MOST_CONSEQUENCES);

/** The steps by which a motion was settled, in the order they were taken. */
export function courseOf(
  motion: number,
  record: GameRecord,
  words: Words,
): { event: GameEvent; text: string }[] {
  return record.lines.slice(motion).flatMap((event) => {
    const isOurs = (line?: GameEvent) => !!line && "motion" in line && line.motion === motion;
    // Who withdrew it stands in the line before the outcome.
    if (!isOurs(event) && !(event.type === "requested" && isOurs(record.event(event.seq + 1)))) return [];
    let text = describeEvent(event, words);
    if (event.type === "rolled") text = `${t("rollOff")}: ${event.side ? words.side(event.side) : ""}`;
    if (event.type === "polled") {
      const who = listOf(event.voters.flat().map((seat) => words.seat(seat)));
      text = t(event.method === "umpire" || event.method === "vote" ? event.method : "agreement", { who });
    }
    return text ? [{ event, text }] : [];
  });
}
