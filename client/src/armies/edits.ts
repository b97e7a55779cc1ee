import type { Profile } from "../protocol";

/** What the player sets is no longer a guess. */
export function settle(line: Profile, change: Partial<Profile>, ...fields: string[]): Profile {
  const settled = [...Object.keys(change), ...fields];
  return { ...line, ...change, guessed: line.guessed?.filter((field) => !settled.includes(field)) };
}

/** Undefined takes the entry away. */
export function withEntry(values: Record<string, number> = {}, key: string, value: number | undefined) {
  const { [key]: _, ...others } = values;
  return value === undefined ? others : { ...values, [key]: value };
}

/** Null takes the item away. */
export function withItem<T>(items: T[] = [], index: number, item: T | null): T[] {
  return items.flatMap((other, at) => (at !== index ? [other] : item === null ? [] : [item]));
}
