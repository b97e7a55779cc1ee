import type { Session } from "../session/session";

/** A player who has lost the connection cannot take their ghost, ruler or lead away, so it goes with them. */
export const liveSignals = ({ signals, presence }: Session) =>
  signals.value.filter(({ seat }) => !seat || presence.value.seats.includes(seat));
