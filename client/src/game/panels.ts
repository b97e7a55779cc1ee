// Which of the game's sheets are open.
import { signal } from "@preact/signals";
import type { Offer } from "../session/session";

export const menuOpen = signal(false);
/** The kind of the offer outside the flow of play whose form is open. */
export const asideOpen = signal<string | null>(null);
/** Which of the dice just typed is being corrected; null for all of them. */
export const dieInDoubt = signal<number | null>(null);
export const cardOpen = signal<string | null>(null);
export const ruleOpen = signal<string | null>(null);

export function openAside(offer: Offer): void {
  menuOpen.value = false;
  cardOpen.value = null;
  asideOpen.value = offer.kind;
}
