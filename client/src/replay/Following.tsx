import { liveSignals } from "../board/signals";
import { strings } from "../i18n/strings";
import type { Session } from "../session/session";

const t = strings({
  follow: ["{who} is showing a replay: follow", "{who} zeigt eine Wiederholung: folgen"],
});

export const leaderOf = (session: Session) =>
  liveSignals(session)
    .filter(({ kind }) => kind === "lead")
    .at(-1);

export function Following({ session, onFollow }: { session: Session; onFollow: (seq: number) => void }) {
  const leader = leaderOf(session);
  return leader ? (
    <button type="button" onClick={() => onFollow(leader.at ?? 1)}>
      {t("follow", { who: session.words.value.seat(leader.seat ?? 0) })}
    </button>
  ) : null;
}
