import { effect, type Signal, signal } from "@preact/signals";

const PREFIX = "schiri.";

/** Storage may be switched off or full; Schiri then works on without remembering. */
export function recall<T>(key: string, fallback: T): T {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** Null forgets the key. Tells whether it worked. */
export function remember(key: string, value: unknown): boolean {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** A signal that outlasts the page, and that all tabs share. */
export function kept<T>(key: string, fallback: T): Signal<T> {
  const value = signal(recall(key, fallback));
  let stored = value.peek();
  effect(() => {
    if (value.value !== stored) remember(key, value.value);
    stored = value.value;
  });
  addEventListener("storage", (event) => {
    if (event.key !== PREFIX + key) return;
    stored = recall(key, fallback);
    value.value = stored;
  });
  return value;
}
