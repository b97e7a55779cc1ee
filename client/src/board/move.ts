// An offer being answered on the board. Each gesture becomes a draft, and the server says what it comes to.
import { batch, computed, signal } from "@preact/signals";
import type { Answer, Draft, Figure, Ghost, Piece, Point, Pose, Preview } from "../protocol";
import type { Offer, Session } from "../session/session";
import { armed, drawnField, selected } from "./focus";
import { embodied, poseOf, whole } from "./geometry";

const DRAFT_EVERY_MS = 60;
const LULL_WITHIN_MS = 40;

const isOutline = ({ shape }: Figure) => shape === "ring" || shape === "area";

const openingIn = (preview?: Preview) => preview?.hints?.find(({ args }) => args?.first)?.args ?? {};

/** Time to spare between two frames, where the browser tells of it. */
const lull = () =>
  "requestIdleCallback" in window &&
  new Promise((resolve) => requestIdleCallback(resolve, { timeout: LULL_WITHIN_MS }));

/** A leg goes on from the answer of the one before. */
export interface Leg extends Draft {
  preview?: Preview;
}

export class Move {
  readonly legs = signal<Leg[]>([{}]);
  /** The offer's other fields. */
  readonly values = signal<Answer>({});
  /** What the finger has picked up, and where it has carried that pose to, ahead of the server's word. */
  readonly held = signal<Ghost | null>(null);
  readonly heldAt = signal<Point>([0, 0]);
  /** What the server drew when the piece was picked up. */
  readonly reach = signal<Figure[]>([]);
  readonly byStand = signal(false);
  readonly state = signal<"asking" | "known" | "unanswered" | "sending">("asking");
  // The legs change with every move of the finger. These seldom do, so what is drawn from them stays.
  readonly preview = computed(() => this.leg.preview);
  readonly stand = computed(() => this.leg.stand);
  /** Also all through a drag, or the bar would flicker with each of the server's answers. */
  readonly isBusy = computed(() => !!this.held.value || this.state.value === "asking");
  readonly isUnanswered = computed(() => this.state.value === "unanswered");
  readonly #legCount = computed(() => this.legs.value.length);
  readonly #isPointed = computed(() => !!this.leg.target || this.leg.facing != null);
  readonly #ghost = computed(() =>
    this.legs.value
      .flatMap((leg) => leg.preview?.ghosts ?? [])
      .findLast((each) => each.piece === this.offer.subject),
  );
  /** The kind of offer that the server has proposed to take first. Drafts that name it are shown that way. */
  #first?: string;
  #running = false;
  #outdated = false;
  #closed = false;

  constructor(
    private readonly session: Session,
    readonly offer: Offer,
    first: Draft = {},
  ) {
    const preset =
      offer.fields?.filter((field) => field !== drawnField(offer) && field.default != null) ?? [];
    this.values.value = Object.fromEntries(preset.map((field) => [field.name, field.default]));
    this.restore([first]);
    if (offer.previews) void this.#askReach();
  }

  get leg(): Leg {
    return this.legs.value.at(-1) ?? {};
  }

  get piece(): Piece | undefined {
    return this.session.view.value.pieces[this.offer.subject ?? ""];
  }

  get isRoute(): boolean {
    return drawnField(this.offer)?.type === "route";
  }

  /** The piece as it would stand. */
  get shown(): Piece | undefined {
    const [piece, ghost] = [this.piece, this.#ghost.value];
    return piece && ghost ? embodied(piece, ghost) : piece;
  }

  get aimed(): boolean {
    return this.#isPointed.value || this.#legCount.value > 1;
  }

  get answer(): Answer | undefined {
    return (this.state.value === "known" && this.preview.value?.answer) || undefined;
  }

  /** A hint may name another offer that comes `first`, such as a turn, and the point to make for after it. */
  get opening() {
    const { first, x, y, ...answer } = openingIn(this.preview.value);
    const offer = x != null ? this.#sibling(`${first}`) : undefined;
    return offer && { offer, answer, target: [x, y] as Point };
  }

  get isPossible(): boolean {
    return this.state.value === "known" && !!(this.answer ?? this.opening);
  }

  #sibling(kind: string): Offer | undefined {
    return this.session.offers.peek().find((one) => one.kind === kind && one.subject === this.offer.subject);
  }

  /** The reach stays in view during the first leg, unless the preview outlines one of its own. */
  get figures(): Figure[] {
    const drawn = this.preview.value?.figures ?? [];
    const outlined = drawn.some(isOutline);
    const reach = outlined || this.#legCount.value > 1 || !this.aimed ? [] : this.reach.value;
    // The bar tells the distance used, and its label would lie under the ghost.
    const unlabelled = drawn.map((figure) =>
      figure.length === this.preview.value?.used ? { ...figure, length: null } : figure,
    );
    return [...(this.offer.figures ?? []), ...reach, ...unlabelled];
  }

  /** Changes the present leg. */
  aim(change: Draft): void {
    const target = change.target ? whole(change.target) : this.leg.target;
    this.restore([...this.legs.value.slice(0, -1), { ...this.leg, ...change, target }]);
  }

  /** Goes on from where the piece has come to. If it cannot, the present leg is aimed anew. */
  goOn(stand?: number): void {
    const { preview } = this.leg;
    const spent = preview?.allowance != null && (preview.used ?? 0) >= preview.allowance;
    const walks = this.isRoute && this.piece && poseOf(this.piece) && !spent;
    if (this.aimed && preview?.answer && (walks || stand !== this.leg.stand)) {
      this.legs.value = [...this.legs.value, { answer: preview.answer, stand, preview }];
    } else if (stand !== this.leg.stand) {
      this.legs.value = [...this.legs.value.slice(0, -1), { answer: this.leg.answer, stand }];
    }
  }

  undoLeg(): void {
    this.restore(this.legs.value.length > 1 ? this.legs.value.slice(0, -1) : [{}]);
  }

  set(name: string, value: unknown): void {
    this.values.value = { ...this.values.value, [name]: value };
    // Naming an enemy, such as the target of a charge, takes the place of pointing at one.
    const named = this.session.view.value.pieces[`${value}`];
    this.restore(named?.side && named.side !== this.piece?.side ? [{}] : this.legs.value);
  }

  restore(legs: Leg[]): void {
    this.legs.value = legs;
    this.state.value = "asking";
    this.#outdated = true;
    if (!this.#running) void this.#ask();
  }

  async confirm(): Promise<void> {
    const { opening, session } = this;
    if (!opening || !this.isPossible) return this.send();
    this.state.value = "sending";
    const turned = await session.act(opening.offer, opening.answer);
    const offer = turned ? this.#sibling(this.offer.kind) : undefined;
    const preview = offer && (await session.try(offer, { target: opening.target }));
    if (preview?.answer) await this.send(preview.answer, offer);
    else if (!this.#closed) this.restore([{}]);
  }

  async send(answer = this.answer, sent = this.offer): Promise<void> {
    if (!answer) return;
    this.state.value = "sending";
    const done = await this.session.act(sent, answer);
    const { subject, id } = sent;
    const goesOn = this.session.offers.value.some(
      (offer) => offer.subject === subject && offer.id !== id && !offer.aside,
    );
    batch(() => {
      if (done && armed.value === id) armed.value = null;
      if (done && selected.value === subject && !goesOn) selected.value = null;
    });
    // The same offer may still stand, and is then answered afresh.
    if (!this.#closed) this.restore(done ? [{}] : this.legs.value);
  }

  close(): void {
    this.#closed = true;
    this.session.signal({ kind: "ghost" });
  }

  async #askReach(): Promise<void> {
    const preview = await this.session.try(this.offer, { answer: this.values.peek() });
    this.reach.value = preview?.figures?.filter(isOutline) ?? [];
  }

  /** One draft is under way at a time, so a slow network shows the latest one late, and never a queue. */
  async #ask(): Promise<void> {
    this.#running = true;
    // Lets the gesture that started this finish its draft first.
    await null;
    while (this.#outdated && !this.#closed) {
      this.#outdated = false;
      const pause = new Promise((resolve) => setTimeout(resolve, DRAFT_EVERY_MS));
      const { preview: _, ...draft } = this.leg;
      draft.answer = { ...draft.answer, ...this.values.value, first: this.#first };
      const preview = this.offer.previews
        ? await this.session.try(this.offer, draft)
        : this.#unchecked(draft);
      const first = preview && openingIn(preview).first;
      if (first && !this.#first) {
        [this.#first, this.#outdated] = [`${first}`, true];
        continue;
      }
      // Drawn the moment it arrives, a preview would hold up the finger's next frame on a slow phone.
      if (this.held.value) await lull();
      if (this.#closed) break;
      batch(() => {
        if (preview) this.legs.value = [...this.legs.value.slice(0, -1), { ...this.leg, preview }];
        if (!this.#outdated) this.state.value = preview ? "known" : "unanswered";
      });
      await pause;
      // Where a hidden piece might go is as secret as where it went.
      if (!this.#closed && !this.offer.private && !this.offer.sealed)
        this.session.signal({ kind: "ghost", ghosts: preview?.ghosts?.slice(0, 8) });
    }
    this.#running = false;
  }

  /** An offer without previews takes the spot as it is. */
  #unchecked({ answer, target, facing }: Draft): Preview {
    if (!target) return {};
    const pose: Pose = [...target, facing ?? (this.piece && poseOf(this.piece)?.[2]) ?? 0];
    const value: Pose[] | Point = this.isRoute ? [pose] : target;
    const ghosts = this.isRoute && this.piece ? [{ piece: this.piece.id, pose }] : [];
    return { answer: { ...answer, [drawnField(this.offer)?.name ?? ""]: value }, ghosts };
  }
}
