// The kernel's offers that have a place of their own on the screen. All others are rendered from their fields.
import type { Offer } from "../protocol";

export const LOBBY = "lobby";

export const ARMY = "kernel.army";
export const ADD_BOT = "kernel.add-bot";
export const THROW = "kernel.throw";
export const READY = "kernel.ready";
export const CHAT = "kernel.chat";
export const TAKE_BACK = "kernel.take-back";
export const AUTOPILOT = "kernel.autopilot";
export const CONCEDE = "kernel.concede";
export const REPLACE = "kernel.replace";
export const RENAME = "kernel.rename";
export const LEAVE = "kernel.leave";
export const FREE_SEAT = "kernel.free-seat";
export const PLAYERS = "kernel.players";
export const PAUSE = "kernel.pause";
export const MEND_DICE = "kernel.mend-dice";
export const WITHDRAW_MOTION = "kernel.withdraw-motion";
export const VOTE = "kernel.vote";
const PLACED = [
  CHAT,
  TAKE_BACK,
  VOTE,
  WITHDRAW_MOTION,
  ADD_BOT,
  RENAME,
  LEAVE,
  FREE_SEAT,
  PLAYERS,
  MEND_DICE,
];

export const dataField = (offer: Offer) => offer.fields?.find((field) => field.type === "data");

/** Offers are told apart by kind and subject, since their ids change as the game goes on. */
export const nameOf = ({ kind, subject }: Pick<Offer, "kind" | "subject">) => `${kind} ${subject}`;

/** What is about the game rather than part of it. A rulebook's own asides, such as calculators, are play. */
export const isProceeding = ({ kind, aside }: Offer) =>
  kind === VOTE || (!!aside && kind.startsWith("kernel."));

export function belongsInMenu(offer: Offer): boolean {
  return (
    isProceeding(offer) && !PLACED.includes(offer.kind) && (dataField(offer)?.shape ?? "change") === "change"
  );
}
