import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { poseOf } from "../board/geometry";
import { Picture } from "../board/Picture";
import { Words } from "../i18n/words";
import type { Challenge, Foreseen, Foresight, Refused } from "../protocol";
import type { Session } from "../session/session";
import { Problem } from "../ui/controls";
import { t } from "./strings";
import { sentences } from "./wording";
import "./disputes.css";

export function Section({
  title,
  lines = [],
  children,
}: {
  title: string;
  lines?: string[];
  children?: ComponentChildren;
}) {
  if (!lines.length && !children) return null;
  return (
    <section class="case-part">
      <h3>{title}</h3>
      {lines.map((line, index) => (
        <p key={index}>{line}</p>
      ))}
      {children}
    </section>
  );
}

/** Undefined until the server has answered for this very challenge, and null while it cannot. */
export function useForesight(session: Session, challenge: Challenge | undefined) {
  const key = JSON.stringify([challenge, session.record.seq.value, session.link.state.value]);
  const [state, setState] = useState<{ key: string; reply: Foreseen | Refused | null }>();
  useEffect(() => {
    if (challenge) session.foresee(challenge).then((reply) => setState({ key, reply }));
  }, [key]);
  return state?.key === key ? state.reply : undefined;
}

function Changes({
  session,
  foresight: { undoes, events, view, complete },
}: {
  session: Session;
  foresight: Foresight;
}) {
  const { record } = session;
  const [now, words] = [session.view.value, session.words.value];
  const then = new Words(words.catalogue, view, session.side.value);
  const scores = Object.entries(view.scores).flatMap(([side, points]) =>
    points === now.scores[side] ? [] : `${words.side(side)}: ${now.scores[side]} → ${points}`,
  );
  const happenings = [
    ...sentences(
      events.filter((event) => !("motion" in event && event.motion) && event.type !== "rewound"),
      then,
    ),
    ...scores,
  ];
  const changed = Object.values(view.pieces).filter((piece) => {
    const present = now.pieces[piece.id];
    return (
      poseOf(piece) &&
      (`${poseOf(piece)}` !== `${present && poseOf(present)}` || piece.models !== present?.models)
    );
  });
  return (
    <>
      {happenings.map((line, index) => (
        <p key={index}>{line}</p>
      ))}
      {!complete && <p>{t("incomplete")}</p>}
      {complete && !happenings.length && !undoes.length && !changed.length && <p>{t("nothing")}</p>}
      {undoes.length > 0 && (
        <details>
          <summary>{t("undoes", { n: undoes.length })}</summary>
          {sentences(
            undoes.map((seq) => record.event(seq)),
            words,
          ).map((line, index) => (
            <p key={index}>
              <s>{line}</s>
            </p>
          ))}
          <p class="muted">{t("keptDice")}</p>
        </details>
      )}
      {now.mode === "screen" && changed.length > 0 && (
        <Picture
          view={view}
          words={then}
          side={session.side.value}
          highlight={changed.map(({ id }) => id)}
          zoom
        />
      )}
    </>
  );
}

/** What a remedy would change, or why it cannot be. */
export function Outcome({ session, reply }: { session: Session; reply: ReturnType<typeof useForesight> }) {
  if (reply === undefined) return null;
  if (reply?.type === "refused") return <Problem>{session.explain(reply)}</Problem>;
  return (
    <Section title={t("would")}>
      {reply ? <Changes session={session} foresight={reply.foresight} /> : <p>{t("offline")}</p>}
      {reply?.dice_stand && <p class="notice small">{t("diceStand")}</p>}
    </Section>
  );
}
