import { signal } from "@preact/signals";
import type { GameEvent } from "../protocol";

export type Line = GameEvent & { seq: number; prev: string };

/** The game's lines as this device has received them. Read `seq` to be told of new ones. */
export class GameRecord {
  readonly seq = signal(0);
  /** Line `n` is at index `n - 1`, as text and parsed. */
  readonly raw: string[] = [];
  readonly lines: Line[] = [];
  /** The lines at which a seat got a name, or lost it. */
  readonly namings: { seq: number; seat: number; name: string }[] = [];
  readonly #opened = new Map<number, GameEvent>();
  readonly #undoneBy = new Map<number, number>();
  readonly #groundFor = new Map<number, number>();

  /** The event of that line; for a sealed one its content, where this device may read it. */
  event(seq: number): GameEvent | undefined {
    return this.#opened.get(seq) ?? this.lines[seq - 1];
  }

  /** The line of the rewind that undid this one, if any did. */
  undone(seq: number): number | undefined {
    return this.#undoneBy.get(seq);
  }

  /** The line of the ruling that rests on this answer, roll or fact. */
  ruledIn(seq: number): number | undefined {
    return this.#groundFor.get(seq);
  }

  append(raw: string[], lines: Line[], secrets: [number, unknown][]): void {
    for (const [seq, event] of secrets) this.#opened.set(seq, event as GameEvent);
    lines.forEach((line, index) => {
      if (line.seq !== this.lines.length + 1) return;
      this.raw.push(raw[index] as string);
      this.lines.push(line);
      if (line.type === "revealed") this.#opened.set(line.of, JSON.parse(line.text));
      if (line.type === "ruled")
        for (const ground of line.grounds ?? []) this.#groundFor.set(ground, line.seq);
      if (line.type === "seat-taken" || line.type === "renamed") this.namings.push(line);
      if (line.type === "seat-freed") this.namings.push({ ...line, name: "" });
      if (line.type === "rewound") this.#markUndone(line.to, line.seq);
    });
    this.seq.value = this.lines.length;
  }

  clear(): void {
    this.raw.length = this.lines.length = this.namings.length = 0;
    this.#opened.clear();
    this.#undoneBy.clear();
    this.#groundFor.clear();
    this.seq.value = 0;
  }

  #markUndone(to: number, rewind: number): void {
    for (let seq = to + 1; seq < rewind; seq++) {
      if (!this.#undoneBy.has(seq) && !outlastsRewinds(this.lines[seq - 1] as Line))
        this.#undoneBy.set(seq, rewind);
    }
  }
}

const LEDGER = new Set<GameEvent["type"]>([
  "seat-taken",
  "seat-handed-over",
  "seat-left",
  "seat-returned",
  "seat-freed",
  "seats-changed",
  "renamed",
  "paused",
  "clock-jumped",
  "umpire-called",
  "decreed",
  "link-issued",
  "settings-changed",
  "said",
  "preferred",
  "claimed",
  "requested",
  "proposed",
  "polled",
  "voted",
  "settled",
  "rewound",
  "revealed",
  "amended",
  "branched",
]);

export function outlastsRewinds(line: Line): boolean {
  return LEDGER.has(line.type) || (line.type === "rolled" && !!line.motion);
}
