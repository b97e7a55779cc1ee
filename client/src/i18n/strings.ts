import { kept } from "../device/storage";
import type { Language } from "../protocol";

export const language = kept<Language>("language", navigator.language.startsWith("de") ? "de" : "en");

const PLACEHOLDER = /\{([\w-]+)(?::([^{}|]*)\|([^{}|]*))?\}/g;

export function placeholders(template: string): string[] {
  return Array.from(template.matchAll(PLACEHOLDER), (found) => found[1] as string);
}

/** `{n}` is shown by `show`. `{n:one|many}` is the form that goes with `n`; a list counts as its length. */
export function interpolate(
  template: string,
  args: Record<string, unknown>,
  show: (name: string) => string,
): string {
  return template.replace(PLACEHOLDER, (_, name, one, many) => {
    if (one === undefined) return show(name);
    const value = args[name];
    return (Array.isArray(value) ? value.length : value) === 1 ? one : many;
  });
}

/** A feature's own words, each as [English, German]. */
export function strings<Key extends string>(table: Record<Key, [en: string, de: string]>) {
  return (key: Key, args: Record<string, string | number> = {}): string =>
    interpolate(table[key][language.value === "de" ? 1 : 0], args, (name) => String(args[name] ?? ""));
}

export function listOf(names: string[]): string {
  return new Intl.ListFormat(language.value === "de" ? "de" : "en-GB").format(names);
}

export function timeOfDay(seconds: number): string {
  return new Date(seconds * 1000).toLocaleTimeString(language.value, { timeStyle: "short" });
}

export function dateAndTime(seconds: number): string {
  return new Date(seconds * 1000).toLocaleString(language.value, { dateStyle: "medium", timeStyle: "short" });
}
