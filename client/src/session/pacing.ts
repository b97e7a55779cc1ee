// Bots act faster than anyone can read, so their actions are shown one by one.
import { signal } from "@preact/signals";
import { kept } from "../device/storage";
import type { Outgoing, View } from "../protocol";
import type { Line } from "./record";

const [PLAIN_MS, DICE_MS] = [1200, 2500];
/** However much the bots do, the screen is never further behind than this. */
const MOST_BEHIND_MS = 120_000;

export const paced = kept("paced", true);

/** Hands the server's messages on in their order, with a pause before each action of a bot. */
export class Pacing {
  readonly isBehind = signal(false);
  #held: { message: Outgoing; frame: string; came: number }[] = [];
  #readUntil = 0;
  #showsDice = false;
  #timer = 0;

  constructor(
    /** The table as shown, or nothing while the device is catching up with it. */
    private readonly view: () => View | undefined,
    private readonly show: (message: Outgoing, frame: string) => void,
  ) {}

  take(frame: string): void {
    const message: Outgoing = JSON.parse(frame);
    this.#held.push({ message, frame, came: Date.now() });
    // What the player has asked for does not wait.
    this.release(["done", "refused", "previewed", "foreseen"].includes(message.type));
  }

  release(all: boolean): void {
    clearTimeout(this.#timer);
    for (let next = this.#held[0]; next; next = this.#held[0]) {
      const lines = next.message.type === "update" ? (next.message.events as Line[]) : [];
      const wait = Math.min(this.#readUntil, next.came + MOST_BEHIND_MS) - Date.now();
      if (!all && wait > 0 && this.#deservesPause(lines)) {
        this.#timer = setTimeout(() => this.release(false), wait);
        break;
      }
      this.#held.shift();
      const has = (kind: string) => lines.some(({ type }) => type === kind);
      if (has("acted") || has("ruled")) {
        this.#showsDice = has("rolled");
        this.#readUntil = Date.now() + (this.#showsDice ? DICE_MS : PLAIN_MS);
      }
      this.show(next.message, next.frame);
    }
    this.isBehind.value = this.#held.length > 0;
  }

  /** A new connection brings it all again. */
  forget(): void {
    this.#held = [];
    this.release(true);
  }

  /** Not during the set-up, and not where watching would cost time on the player's clock. */
  #deservesPause(lines: Line[]): boolean {
    const view = this.view();
    if (!paced.peek() || document.hidden || !view?.round || view.settings.clock) return false;
    // A bot's answer waits only for dice to be read, since it may set off the next part of the turn.
    const isDeed = (line: Line) => line.type === "acted" || (line.type === "answered" && this.#showsDice);
    return lines.some((line) => isDeed(line) && "seat" in line && view.players[(line.seat ?? 0) - 1]?.bot);
  }
}
