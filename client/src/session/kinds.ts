// The kernel's own offers that have a place of their own on the screen. All others are rendered from their fields.
import type { DataField } from "../protocol";
import type { Offer, Session } from "./session";

export const LOBBY = "lobby";

export const READY = "kernel.ready";
export const SAY = "kernel.say";
export const TAKE_BACK = "kernel.take-back";
export const HAND_OVER = "kernel.hand-over";
const ON_MOTIONS = ["kernel.vote", "kernel.withdraw"];

export const dataField = (offer: Offer) => offer.fields?.find((field) => field.type === "data");

export function offerWithData(session: Session, shape: DataField["shape"]): Offer | undefined {
  return session.offers.value.find((offer) => dataField(offer)?.shape === shape);
}

export function hasOwnPlace(offer: Offer): boolean {
  const shape = dataField(offer)?.shape;
  return shape ? shape !== "change" : [SAY, TAKE_BACK, ...ON_MOTIONS].includes(offer.kind);
}
