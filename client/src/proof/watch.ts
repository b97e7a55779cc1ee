import { effect, signal } from "@preact/signals";
import { recall, remember } from "../device/storage";
import type { Session } from "../session/session";
import { Checker, type Fault } from "./checker";

/** Lines checked before the page gets to breathe. */
const SLICE = 400;

export interface Head {
  seq: number;
  hash: string;
}

export interface Suspicion {
  kind: Fault | "different" | "shorter";
  seq: number;
}

/** Checks a game's lines as they arrive, against each other and against what this device saw before. */
export class Watch {
  /** How many lines have been checked. */
  readonly checked = signal(0);
  readonly suspicion = signal<Suspicion | undefined>(undefined);
  checker = new Checker();
  /** The latest line that this device has seen and found sound. */
  known: Head | undefined;
  readonly #key: string;
  #timer = 0;

  constructor(private readonly session: Session) {
    this.#key = `head.${session.game}`;
    this.known = recall<Head | undefined>(this.#key, undefined);
    effect(() => {
      if (session.record.seq.value < this.checker.hashes.length) this.checker = new Checker();
      const head = session.head.value;
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#catchUp(head));
    });
  }

  /** For players who know why the past has changed, such as a restored backup. */
  acceptThisPast(): void {
    remember(this.#key, null);
    location.reload();
  }

  #catchUp(claimedHead: string): void {
    const { raw } = this.session.record;
    const { hashes } = this.checker;
    for (const text of raw.slice(hashes.length, hashes.length + SLICE)) this.checker.take(text);
    this.checked.value = hashes.length;
    const hash = hashes.at(-1);
    if (hashes.length < raw.length) this.#timer = setTimeout(() => this.#catchUp(claimedHead));
    else if (hash) this.#judge({ seq: hashes.length, hash }, claimedHead);
  }

  #judge(head: Head, claimedHead: string): void {
    const { known } = this;
    const { hashes, fault } = this.checker;
    let suspicion: Suspicion | undefined = fault;
    if (known && known.seq > head.seq) suspicion = { kind: "shorter", seq: known.seq };
    else if (known && hashes[known.seq - 1] !== known.hash) suspicion = { kind: "different", seq: known.seq };
    else if (head.hash !== claimedHead) suspicion ??= { kind: "different", seq: head.seq };
    this.suspicion.value = suspicion;
    if (suspicion) return;
    this.known = head;
    // Another tab may be ahead of this one.
    if (head.seq > recall<Head>(this.#key, { seq: 0, hash: "" }).seq) remember(this.#key, head);
  }
}

const watches = new WeakMap<Session, Watch>();

export function watchOf(session: Session): Watch {
  const watch = watches.get(session) ?? new Watch(session);
  watches.set(session, watch);
  return watch;
}
