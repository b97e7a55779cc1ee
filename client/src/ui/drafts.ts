// What was begun in this tab outlasts a look elsewhere, and a reload.
import { useReducer } from "preact/hooks";

const drafts: Record<string, unknown> = {};

try {
  Object.assign(drafts, JSON.parse(sessionStorage["schiri.drafts"] ?? "{}"));
} catch {
  // Without storage, drafts last as long as the page.
}

export const draftOf = <T>(key: string) => drafts[key] as T | undefined;

/** Without a value, the draft is dropped. */
export function keepDraft(key: string, value?: unknown): void {
  drafts[key] = value;
  try {
    sessionStorage["schiri.drafts"] = JSON.stringify(drafts);
  } catch {
    // As above.
  }
}

/** Like `useState`. Setting nothing returns to `blank`. */
export function useDraft<T>(key: string, blank: T): [T, (value?: T) => void] {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  const set = (value?: T) => {
    keepDraft(key, value);
    redraw(0);
  };
  return [draftOf<T>(key) ?? blank, set];
}
