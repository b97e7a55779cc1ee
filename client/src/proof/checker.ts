// The checks of docs/record-format.md that need no rule: the chain, the dice and the seals.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { Rolled } from "../protocol";
import type { Line } from "../session/record";

const ZEROS = "0".repeat(64);

export type Fault = "chain" | "dice" | "seal";

export const digest = (text: string) => bytesToHex(sha256(utf8ToBytes(text)));

/** Bytes that would favour the low faces are rejected. */
export function faces(link: string, pool: string, sides: number, count: number): number[] {
  const limit = 256 - (256 % sides);
  const found: number[] = [];
  for (let block = 0; found.length < count && limit > 0; block++) {
    for (const byte of sha256(utf8ToBytes(`${link}:${pool}:${block}`)))
      if (byte < limit) found.push((byte % sides) + 1);
  }
  return found.slice(0, count);
}

export class Checker {
  /** The hash of line `n` is at index `n - 1`. */
  readonly hashes: string[] = [];
  /** The first line that does not hold. */
  fault?: { kind: Fault; seq: number };
  readonly badRolls = new Set<number>();
  readonly #lines: Line[] = [];
  #pool = ZEROS;
  #chains: { tip: string; left: number }[] = [];

  take(text: string): void {
    const line: Line = JSON.parse(text);
    const linked = line.seq === this.hashes.length + 1 && line.prev === (this.hashes.at(-1) ?? ZEROS);
    const fault = this.#examine(line);
    this.#lines.push(line);
    this.hashes.push(digest(text));
    if (fault === "dice") this.badRolls.add(line.seq);
    if (fault || !linked) this.fault ??= { kind: (linked && fault) || "chain", seq: this.hashes.length };
  }

  #examine(line: Line): Fault | undefined {
    if ("entropy" in line && line.entropy) this.#pool = digest(this.#pool + line.entropy);
    if (line.type === "dice-committed") {
      this.#chains = [...(line.replaces ? [] : this.#chains), { tip: line.anchor, left: line.links }];
    }
    if (line.type === "revealed") {
      const seal = this.#lines[line.of - 1];
      if (seal?.type !== "sealed" || seal.digest !== digest(line.salt + line.text)) return "seal";
    }
    return line.type === "rolled" && !(this.#freshFacesHold(line) && this.#keptFacesHold(line))
      ? "dice"
      : undefined;
  }

  #freshFacesHold({ link, sides, faces: rolled, kept = 0, side, motion }: Rolled): boolean {
    const fresh = rolled.slice(kept);
    const [header] = this.#lines;
    const thrownByHand = header?.type === "created" && header.dice === "physical" && !!side && !motion;
    if (!link) return !fresh.length || thrownByHand;
    const [chain] = this.#chains;
    if (!chain) return false;
    const follows = digest(link) === chain.tip;
    chain.tip = link;
    if (--chain.left < 1) this.#chains.shift();
    return follows && `${fresh}` === `${faces(link, this.#pool, sides, fresh.length)}`;
  }

  #keptFacesHold({ faces: rolled, kept = 0, kept_from }: Rolled): boolean {
    const earlier = this.#lines[(kept_from ?? 0) - 1];
    return (
      !kept ||
      (earlier?.type === "rolled" && `${earlier.faces.slice(0, kept)}` === `${rolled.slice(0, kept)}`)
    );
  }
}
