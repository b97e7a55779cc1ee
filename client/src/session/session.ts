import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import { randomId } from "../device/random";
import { recall, remember } from "../device/storage";
import { language, strings } from "../i18n/strings";
import { Words } from "../i18n/words";
import type * as P from "../protocol";
import { patched, rawLines } from "./frames";
import { fetchJson } from "./http";
import { CONCEDE, dataField, LOBBY, nameOf, TAKE_BACK, VOTE } from "./kinds";
import { Link } from "./link";
import { Menus, type Offer } from "./menus";
import { Pacing } from "./pacing";
import { GameRecord, type Line } from "./record";

export type { Offer };

/** An action that is held back until the player has said yes. */
export interface Query {
  offer: Offer;
  answer: P.Answer;
  endsGame?: boolean;
  /** What speaks against a report. */
  doubt?: { rule: string; why: string };
  decide: (yes: boolean) => void;
}

const STALE = "kernel.stale";
const WOULD_END = "server.would-end";

const t = strings({ tooLarge: ["That is too large to send.", "Das ist zu groß zum Senden."] });

export const NO_TEXTS: P.Catalogue = { language: "en", unit: "inch", rules: {}, phrases: {} };

/** One token's connection to one game. Components are only handed a session that is `loaded`. */
export class Session {
  readonly record = new GameRecord();
  readonly loaded = signal(false);
  readonly view = signal({} as P.View);
  readonly head = signal("");
  readonly ended = signal(false);
  /** 0 for the umpire, null for a spectator. */
  readonly seat = signal<number | null>(null);
  readonly awaited = signal<P.Awaited[]>([]);
  readonly outlook = signal<P.Outlook>({});
  readonly presence = signal<Omit<P.Presence, "type">>({ seats: [], spectators: 0 });
  /** The latest signal of each kind and sender. */
  readonly signals = signal<P.Signal[]>([]);
  /** Sent, or waiting for the network, and not yet acknowledged. */
  readonly pending = signal<P.Act[]>([]);
  readonly query = signal<Query | null>(null);
  /** Why the server cannot open the game just now, if it has said. */
  readonly obstacle = signal("");
  /** The seats on whose clocks the time runs, or will again once a motion is settled. */
  readonly thinkers = signal<number[] | null>(null);
  readonly catalogue = signal(NO_TEXTS);
  readonly words: ReadonlySignal<Words> = computed(
    () => new Words(this.catalogue.value, this.view.value, this.playing.value),
  );

  readonly menus = new Menus((question, act, then) => this.#request(question, then, act));
  readonly others = this.menus.others;
  readonly actingFor = this.menus.actingFor;
  /** Those of the seat that is being played, and this seat's own asides. */
  readonly offers: ReadonlySignal<Offer[]> = computed(() => this.menus.shown.value.offers);
  readonly barred: ReadonlySignal<P.Barred[]> = computed(() => this.menus.shown.value.barred);
  /** Whether the player is looking at this session's offers, and so needs them all after every line. */
  readonly attended = signal(false);
  readonly side: ReadonlySignal<string | null> = computed(
    () => this.view.value.players?.[(this.seat.value ?? 0) - 1]?.side ?? null,
  );

  /** The side whose offers are shown. */
  readonly playing: ReadonlySignal<string | null> = computed(
    () => this.view.value.players?.[(this.actingFor.value ?? 0) - 1]?.side ?? this.side.value,
  );

  readonly pacing = new Pacing(
    () => (this.#greeting ? undefined : this.view.peek()),
    (message, frame) => this.#receive(message, frame),
  );

  readonly link: Link;
  /** Told of refusals that no caller takes care of. */
  onRefused: (refusal: P.Refused) => void = () => {};
  readonly #waiting = new Map<string, (reply?: P.Outgoing) => void>();
  readonly #pendingKey: string;
  #clockSkew = 0;
  #greeting = false;
  #asked = 0;
  /** The latest line that may have changed the ids of asides. */
  #renamedAt = 0;
  /** The latest line after which even an idle phone would show the wrong asides. */
  readonly #outdatedAt = signal(0);

  constructor(
    readonly game: string,
    readonly token: string,
  ) {
    this.#pendingKey = `pending.${token}`;
    this.pending.value = recall(this.#pendingKey, []);
    this.link = new Link(
      `/ws/${game}`,
      () => this.#hello(),
      (frame) => this.pacing.take(frame),
      () => this.#dropLargest(),
    );
    effect(() => {
      if (!this.loaded.value || this.seat.value === null) return;
      const needed = this.attended.value || !!this.actingFor.value || this.#isAsked();
      this.menus.bringUpTo(needed ? this.record.seq.value : this.#outdatedAt.value, needed);
    });
  }

  /** The server's clock, in seconds since 1970. */
  now(): number {
    return Date.now() / 1000 + this.#clockSkew;
  }

  /**
   * Resolves to true once the action is durable, however many reconnections that takes.
   * A refusal is shown to the player, or handed to `refused`. A second tap on a pending offer does nothing.
   * The player is first asked about what is final, takes something back, ends the game or is in doubt.
   */
  async act(offer: Offer, answer: P.Answer = {}, refused = this.onRefused): Promise<boolean> {
    const seen = this.record.seq.peek();
    const isGrave = offer.final || offer.kind === TAKE_BACK;
    if (isGrave && !(await this.#confirm({ offer, answer }))) return false;
    return this.#send(offer, answer, refused, seen, !isGrave && offer.kind !== CONCEDE);
  }

  /** Sends a report that Schiri doubts, if the player stands by it. */
  async insist(offer: Offer, answer: P.Answer, doubt: Query["doubt"], refused = this.onRefused) {
    const seen = this.record.seq.peek();
    if (!(await this.#confirm({ offer, answer, doubt }))) return false;
    return this.#send(offer, { ...answer, insist: true }, refused, seen, true);
  }

  #confirm(query: Omit<Query, "decide">): Promise<boolean> {
    this.query.peek()?.decide(false);
    return new Promise((resolve) => {
      const decide = (yes: boolean) => {
        this.query.value = null;
        resolve(yes);
      };
      this.query.value = { ...query, decide };
    });
  }

  async #send(
    offer: Offer,
    answer: P.Answer,
    refused: (refusal: P.Refused) => void,
    seen: number,
    careful: boolean,
  ): Promise<boolean> {
    const same = (act: P.Act) =>
      act.offer === offer.id && (!offer.aside || JSON.stringify(act.answer) === JSON.stringify(answer));
    if (this.pending.peek().some(same)) return false;
    const act: P.Act = {
      type: "act",
      id: randomId(),
      offer: offer.id ?? "",
      answer,
      for: offer.for,
      careful,
    };
    this.#setPending([...this.pending.peek(), act]);
    if (!this.#greeting && !this.menus.askAhead(act, !offer.aside)) this.link.send(act);
    const reply = await new Promise<P.Outgoing | undefined>((resolve) => this.#waiting.set(act.id, resolve));
    if (reply?.type !== "refused") return reply?.type === "done";
    if (reply.may_insist)
      return this.insist(offer, answer, { rule: reply.rule, why: this.explain(reply) }, refused);
    if (reply.rule === WOULD_END) {
      const isSure = await this.#confirm({ offer, answer, endsGame: true });
      return isSure && this.#send(offer, answer, refused, seen, false);
    }
    // Only the list was behind, if the player had seen all that gave the aside its new id.
    if (reply.rule === STALE && (offer.aside || offer.late) && this.#renamedAt <= seen) {
      const fresh = this.offers.peek().find((one) => nameOf(one) === nameOf(offer) && one.for === offer.for);
      if (fresh && fresh.id !== offer.id) return this.#send(fresh, answer, refused, seen, careful);
    }
    refused(reply);
    return false;
  }

  /** What a drag or a half-filled form would come to. Null when offline or refused. */
  async try(offer: Offer, draft: P.Draft): Promise<P.Preview | null> {
    const reply = await this.#ask({ type: "preview", id: "", offer: offer.id ?? "", draft, for: offer.for });
    return reply?.type === "previewed" ? reply.preview : null;
  }

  /** What a remedy would change, or why it cannot be. Null when offline. */
  async foresee(challenge: P.Challenge): Promise<P.Foreseen | P.Refused | null> {
    const reply = await this.#ask({ type: "foresee", id: "", challenge });
    return reply?.type === "foreseen" || reply?.type === "refused" ? reply : null;
  }

  signal(signal: Omit<P.Signal, "type">): void {
    if (!this.#greeting) this.link.send({ type: "signal", ...signal });
  }

  viewAt(seq: number): Promise<P.View> {
    return fetchJson(`/api/games/${this.game}/view?at=${seq}`, { token: this.token });
  }

  offer(kind: string): Offer | undefined {
    return this.offers.value.find((offer) => offer.kind === kind);
  }

  offerWithData(shape: P.DataField["shape"]): Offer | undefined {
    return this.offers.value.find((offer) => dataField(offer)?.shape === shape);
  }

  isAwaited(): boolean {
    const seat = this.seat.value;
    const byBot = this.view.value.players?.[(seat ?? 0) - 1]?.bot;
    return !byBot && this.awaited.value.some((awaited) => awaited.seat === seat);
  }

  #isAsked(): boolean {
    return this.menus.paused.value && this.isAwaited();
  }

  explain(refusal: P.Refused): string {
    const [words, { text, message }] = [this.words.peek(), refusal];
    return text && (words.has(text.key) || words.rule(text.key)?.text) ? words.say(text) : message;
  }

  #ask(question: P.AskPreview | P.Foresee): Promise<P.Outgoing | undefined> {
    return new Promise((resolve) => (this.#greeting ? resolve(undefined) : this.#request(question, resolve)));
  }

  /** A question that cannot leave, or whose socket is lost, gets no reply. */
  #request(
    question: P.AskMenu | P.AskPreview | P.Foresee,
    then: (reply?: P.Outgoing) => void,
    act?: P.Act,
  ): void {
    const ask = { ...question, id: `?${++this.#asked}` };
    // A menu stays unanswered until the next hello, which asks again.
    const isSent = this.link.send(act && ask.type === "menu" ? { ...act, ask } : ask);
    if (isSent || ask.type === "menu") this.#waiting.set(ask.id, then);
    else then();
  }

  forgetPending(): void {
    this.#setPending([]);
  }

  #setPending(acts: P.Act[]): void {
    this.pending.value = acts;
    remember(this.#pendingKey, acts.length ? acts : null);
  }

  #hello(): void {
    this.#greeting = true;
    this.pacing.forget();
    const after = this.record.seq.peek();
    this.link.send({
      type: "hello",
      token: this.token,
      after,
      lang: language.peek(),
      others: true,
      brief: true,
      outlook_patches: true,
    });
    batch(() => {
      for (const id of this.#waiting.keys()) if (id.startsWith("?")) this.#settle(id);
      this.menus.askAhead();
    });
  }

  /** Tells whether a caller was waiting. */
  #settle(id: string, reply?: P.Outgoing): boolean {
    this.#waiting.get(id)?.(reply);
    return this.#waiting.delete(id);
  }

  #receive(message: P.Outgoing, frame: string): void {
    switch (message.type) {
      case "update":
        batch(() => this.#update(message, frame));
        break;
      case "presence":
        this.presence.value = message;
        break;
      case "signal": {
        const rest = this.signals
          .peek()
          .filter((old) => old.kind !== message.kind || old.seat !== message.seat);
        const empty =
          message.kind !== "rematch" &&
          !message.points?.length &&
          !message.ghosts?.length &&
          message.at == null;
        this.signals.value = empty ? rest : [...rest, message];
        break;
      }
      case "pong":
        if (message.seq > this.record.seq.peek() && !this.#greeting) this.link.open();
        break;
      default:
        batch(() => this.#answered(message));
    }
  }

  #answered(reply: P.Done | P.Refused | P.Listed | P.Previewed | P.Foreseen): void {
    if (this.#greeting && reply.type === "refused" && reply.id === null) {
      this.obstacle.value = reply.message;
      return;
    }
    const rest = this.pending.peek().filter((act) => act.id !== reply.id);
    if (rest.length < this.pending.peek().length) this.#setPending(rest);
    if (!this.#settle(reply.id ?? "", reply) && reply.type === "refused") this.onRefused(reply);
  }

  /** The server hangs up on a frame that is too large, and would do so on every resend. */
  #dropLargest(): void {
    const [largest] = [...this.pending.peek()].sort(
      (a, b) => JSON.stringify(b).length - JSON.stringify(a).length,
    );
    if (largest) this.#answered({ type: "refused", id: largest.id, rule: "", message: t("tooLarge") });
  }

  #update(update: P.Update, frame: string): void {
    this.record.append(rawLines(frame), update.events as Line[], update.secrets ?? []);
    if (update.seq < this.record.seq.peek()) {
      // The server knows less than it once told us. Show its past; the remembered head raises the alarm.
      this.record.clear();
      this.link.open();
      return;
    }
    this.head.value = update.head;
    // A game that goes on again has no rematch to join.
    if (this.ended.peek() && !update.ended) this.signals.value = [];
    this.ended.value = update.ended;
    if (update.view) this.view.value = update.view;
    if (update.patch) this.view.value = patched(this.view.peek(), update.patch);
    this.menus.update(update, update.ended || this.view.peek().phase === LOBBY);
    if (this.#greeting) this.seat.value = update.seat ?? null;
    if (this.#renamesAsides(update)) this.#renamedAt = update.seq;
    if (update.awaited) this.awaited.value = update.awaited;
    const { turn, phase } = this.view.peek();
    const isOutdated = this.menus.follow(
      this.isAwaited() ? `${turn} ${phase}` : "",
      update.patch?.round === 1,
    );
    if (isOutdated || this.#renamedAt === update.seq) this.#outdatedAt.value = update.seq;
    if (update.awaited && !update.awaited.some(({ kind }) => kind === VOTE))
      this.thinkers.value = update.awaited.map(({ seat }) => seat);
    for (const line of update.events as Line[])
      if (line.type === "clock-jumped") this.#clockSkew = line.at - Date.now() / 1000;
    if (update.outlook) this.outlook.value = update.outlook;
    if (update.outlook_patch) this.outlook.value = { ...this.outlook.peek(), ...update.outlook_patch };
    if (!this.#greeting) return;
    this.#greeting = false;
    this.signals.value = [];
    if (update.now) this.#clockSkew = update.now - Date.now() / 1000;
    this.obstacle.value = "";
    this.loaded.value = true;
    this.link.established();
    for (const act of this.pending.peek()) this.link.send(act);
  }

  /** The actions of the seats played here do, and takebacks, motions and changes of who plays. */
  #renamesAsides({ events, patch }: P.Update): boolean {
    const seats = [this.seat.peek(), this.actingFor.peek()];
    const concerns = (line: Line) =>
      line.type === "rewound" ||
      line.type === "started" ||
      (line.type === "sealed" && line.side === this.playing.peek()) ||
      ("seat" in line && line.seat != null && seats.includes(line.seat));
    return (
      !!(patch?.motions || patch?.players || (patch && "paused" in patch)) ||
      (events as Line[]).some(concerns)
    );
  }
}
