// The scenarios that are being written on this device.
import { go } from "../app/router";
import { randomId } from "../device/random";
import { kept } from "../device/storage";
import type { Block } from "./design";

export interface Draft {
  design: Block;
  /** When it was last changed, in seconds since 1970. */
  changed: number;
  /** Its id on the server, once it was saved there. */
  saved?: string;
}

export const drafts = kept<Record<string, Draft>>("drafts", {});
/** For each id that was saved from here, the token that may replace it. */
export const authorTokens = kept<Record<string, string>>("author-tokens", {});

export function noteDraft(key: string, changes: Partial<Draft>): void {
  const draft = { design: {}, ...drafts.peek()[key], ...changes, changed: Math.round(Date.now() / 1000) };
  drafts.value = { ...drafts.peek(), [key]: draft };
}

export function forgetDraft(key: string): void {
  const { [key]: _, ...rest } = drafts.peek();
  drafts.value = rest;
}

export function beginDraft(design: Block, saved?: string): void {
  const key = randomId().slice(0, 10);
  noteDraft(key, { design, saved });
  go(`/workshop/${key}`);
}
