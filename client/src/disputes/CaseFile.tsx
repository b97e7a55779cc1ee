// All that the record holds about a motion. It needs no session, so the offline report shows it too.
import type { ComponentChildren } from "preact";
import { Dice } from "../board/drawing/Dice";
import type { Words } from "../i18n/words";
import { author, describe, describeEvent } from "../log/describe";
import { Ruling, rulingOf } from "../log/Ruling";
import type { GameEvent, Motion, Rolled, View } from "../protocol";
import type { GameRecord } from "../session/record";
import { Section } from "./Outcome";
import { t } from "./strings";
import { consequences, contested, courseOf, describeDemand, sentences } from "./wording";

interface Props {
  motion: Motion;
  record: GameRecord;
  words: Words;
  /** The table at the contested line. */
  view?: View;
  check?: (seq: number, roll: Rolled) => ComponentChildren;
  children?: ComponentChildren;
}

function supplier(event: GameEvent, words: Words): string {
  if (event.type === "answered" || event.type === "acted") return author(event, words);
  const byPlayer = event.type === "declared" || (event.type === "rolled" && !event.link && !event.kept);
  return byPlayer && event.side ? words.side(event.side) : t("bySchiri");
}

const diceOf = (event?: GameEvent) =>
  event?.type === "rolled" && <Dice faces={event.faces} sides={event.sides} kept={event.kept} />;

export function CaseFile({ motion, record, words, view, check, children }: Props) {
  const { matter, reason, undoes = [], seen = [] } = motion.proposal;
  const of = matter.kind === "takeback" ? null : contested(matter);
  const ruling = of ? record.event(rulingOf(of, record) ?? 0) : undefined;
  const grounds = ruling?.type === "ruled" ? (ruling.grounds ?? []) : [];
  const demand = describeDemand(matter, words);
  return (
    <div class="stack case-file">
      <p class="verdict">{describeEvent(motion.proposal, words)?.replace(` (${reason})`, "")}</p>
      {reason && <q>{reason}</q>}
      <Section title={t("remedy")} lines={demand ? [demand] : []} />
      {children}
      {matter.kind === "takeback" && (
        <Section
          title={t("undid")}
          lines={sentences(
            undoes.map((seq) => record.event(seq)),
            words,
          )}
        />
      )}
      <Section title={t("seen")}>
        {seen.length > 0 &&
          seen.map((seq) => (
            <p key={seq}>
              {describe(seq, record, words) ?? t("secret")} {diceOf(record.event(seq))}
            </p>
          ))}
      </Section>
      {of && (
        <>
          <Section title={t("contested")}>
            <Ruling seq={of} record={record} words={words} view={view} />
          </Section>
          <Section title={t("sources")}>
            {grounds.length > 0 &&
              grounds.map((seq) => {
                const event = record.event(seq) as GameEvent;
                const text = describeEvent(event, words) ?? "";
                const who = supplier(event, words);
                return (
                  <p key={seq}>
                    {!text.startsWith(who) && <b>{who}: </b>}
                    {text} {diceOf(event)} {event.type === "rolled" && check?.(seq, event)}
                  </p>
                );
              })}
          </Section>
          <Section title={t("ledTo")} lines={sentences(consequences(of, record), words)} />
        </>
      )}
      <Section title={t("course")}>
        {courseOf(motion.seq, record, words).map(({ event, text }, index) => (
          <p key={index}>
            {text} {diceOf(event)}
          </p>
        ))}
      </Section>
    </div>
  );
}
