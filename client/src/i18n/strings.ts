import { kept } from "../device/storage";
import type { Language } from "../protocol";

export const language = kept<Language>("language", navigator.language.startsWith("de") ? "de" : "en");

const PLACEHOLDER = /\{([\w-]+)\}/g;

export function placeholders(template: string): string[] {
  return Array.from(template.matchAll(PLACEHOLDER), (found) => found[1] as string);
}

export function interpolate(template: string, valueFor: (name: string) => string): string {
  return template.replace(PLACEHOLDER, (_, name) => valueFor(name));
}

/** A feature's own words, each as [English, German]. "one|many" is chosen by the argument `n`. */
export function strings<Key extends string>(table: Record<Key, [en: string, de: string]>) {
  return (key: Key, args: Record<string, string | number> = {}): string => {
    const [one = "", many = one] = table[key][language.value === "de" ? 1 : 0].split("|");
    return interpolate(args.n === 1 ? one : many, (name) => String(args[name] ?? ""));
  };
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
