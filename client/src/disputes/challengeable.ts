import type { GameEvent } from "../protocol";
import type { Offer, Session } from "../session/session";

const OPEN_TO_CHALLENGE: GameEvent["type"][] = [
  "ruled",
  "measured",
  "declared",
  "answered",
  "acted",
  "adjusted",
];

export const matterField = (offer: Offer) =>
  offer.fields?.find(
    (field) => field.type === "data" && (field.shape === "challenge" || field.shape === "amend"),
  );

/** A challenge during play; on a finished game, a verdict. */
export const challengeOffer = (session: Session) => session.offers.value.find(matterField);

export function canChallenge(session: Session, seq: number): boolean {
  const line = session.record.event(seq);
  const started = session.record.lines.find(({ type }) => type === "started")?.seq ?? seq;
  const stands = seq > started && !session.record.undone(seq);
  return !!line && stands && OPEN_TO_CHALLENGE.includes(line.type) && !!challengeOffer(session);
}
