import { listOf } from "../i18n/strings";
import type { Session } from "../session/session";
import { t } from "./strings";

export const isAwaited = (session: Session) => session.isAwaited();

export function awaitedNames(session: Session): string {
  const seats = new Set(session.awaited.value.map(({ seat }) => seat));
  return listOf([...seats].map((seat) => session.words.value.seat(seat)));
}

/** The round, the phase, and whose turn it is if someone else is awaited. */
export function whereWeAre(session: Session): string {
  const { round, phase, active, result, players } = session.view.value;
  const words = session.words.value;
  const isObvious = session.awaited.value.every(({ seat }) => players[seat - 1]?.side === active);
  const parts = [
    round && t("round", { n: round }),
    !result && words.has(`phase.${phase}`) && words.phrase(`phase.${phase}`),
    !result && active && !isObvious && t("turnOf", { who: words.side(active) }),
  ];
  return parts.filter(Boolean).join(" · ");
}
