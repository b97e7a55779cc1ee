// The games that this device has a part in.
import { kept } from "./storage";

export interface KnownGame {
  /** One for each seat played here, or a spectator's. */
  tokens: string[];
  invite?: string;
  tv?: string;
  scenario?: string;
  /** Of a scenario that the game holds itself, and that no list need have. */
  title?: string;
  names?: string[];
  ended?: boolean;
  /** When it was last open, in seconds since 1970, and the last line seen then. */
  visited?: number;
  seen?: number;
  /** Which of the examples it is, and how many of its tips are done. */
  guide?: "practice" | "finished";
  tip?: number;
  /** Whether this device answers for every awaited seat. */
  forAll?: boolean;
  /** Its last seat here was left or freed. */
  freed?: boolean;
}

export const games = kept<Record<string, KnownGame>>("games", {});
export const playerName = kept("name", "");

export function noteGame(game: string, changes: Partial<KnownGame>): void {
  games.value = { ...games.peek(), [game]: { tokens: [], ...games.peek()[game], ...changes } };
}

/** The first token is the one that a visit starts with. */
export function addToken(game: string, token: string): void {
  noteGame(game, { tokens: [...new Set([token, ...(games.peek()[game]?.tokens ?? [])])], freed: undefined });
}

export function forgetGame(game: string): void {
  const { [game]: _, ...rest } = games.peek();
  games.value = rest;
}
