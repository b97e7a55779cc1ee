// Updates bring only the offers that carry play on. The rest is asked for, and shown until a newer list is here.
import { computed, signal } from "@preact/signals";
import type * as P from "../protocol";
import { isProceeding, nameOf } from "./kinds";

/** An offer, with the seat that it is made to if that is not this device's own. */
export type Offer = P.Offer & {
  for?: number;
  /** It is no aside, yet comes only with the whole menu. Nobody waits for it. */
  late?: boolean;
};

export interface Menu {
  offers: Offer[];
  barred: P.Barred[];
}

/** The asides and greyed-out choices of one seat, as they stood after line `seq`. */
interface Rest extends Menu {
  seq: number;
  /** Play was paused, so the rules' own asides are from an earlier list. */
  paused?: boolean;
  /** Only the kernel's offers are as of `seq`. */
  partial?: boolean;
  /** The answers that are banned, while the question of that id is open. */
  asked?: { id?: string; barred: P.Barred[] };
}

type Ask = (question: P.AskMenu, act: P.Act | undefined, then: (reply?: P.Outgoing) => void) => void;

const OWN = 0;
const UNKNOWN: Rest = { seq: 0, offers: [], barred: [] };

export class Menus {
  readonly others = signal<[number, P.Offer[], P.Barred[]][]>([]);
  /** The other seat that this device answers for just now. */
  readonly actingFor = signal<number | null>(null);
  /** Play waits for an answer or a vote, and the rules offer no asides meanwhile. */
  readonly paused = signal(false);
  readonly #brief = signal<P.Offer[]>([]);
  /** In the lobby and after the end, updates bring everything. */
  readonly #whole = signal(false);
  readonly #rests = signal<Record<number, Rest>>({});
  readonly #unanswered = signal(0);
  #seq = 0;
  #part = "";
  /** What the latest list in this seat's own part had. */
  #whilePlaying?: string;
  /** What was left of it afterwards. A part that ends with the same offers then needs no new list. */
  #whileWaiting?: { after?: string; names: Set<string> };
  #wasEndKnown = false;

  readonly own = computed(() => this.#completed(this.#brief.value, OWN));
  /** That of the seat that is being played, with this seat's own proceedings. */
  readonly shown = computed((): Menu => {
    const [seat, brief] = this.others.value.find(([other]) => other === this.actingFor.value) ?? [];
    if (!seat || !brief) return this.own.value;
    const { offers, barred } = this.#completed(brief, seat);
    const theirs = offers.filter((offer) => !isProceeding(offer)).map((offer) => ({ ...offer, for: seat }));
    return { offers: [...theirs, ...this.own.value.offers.filter(isProceeding)], barred };
  });

  constructor(private readonly ask: Ask) {}

  update({ seq, offers, others, paused, patch }: P.Update, whole: boolean): void {
    this.#wasEndKnown = this.#isEndKnown();
    this.#seq = seq;
    this.#whole.value = whole;
    if (offers) this.#brief.value = offers;
    if (others) this.others.value = others;
    if (paused != null) this.paused.value = paused;
    if (!patch?.phase && !patch?.turn) return;
    // What was forbidden in the last phase would be a wrong ruling in this one.
    const lasts = (offer: Offer) => !offer.late || this.#whileWaiting?.names.has(nameOf(offer));
    const rests = Object.entries(this.#rests.peek()).map(([seat, rest]) => [
      seat,
      { ...rest, offers: rest.offers.filter(lasts), barred: [] },
    ]);
    this.#rests.value = Object.fromEntries(rests);
  }

  /** Takes in the turn and phase that this seat is playing, if any. Tells whether its list is outdated now. */
  follow(part: string, reportsBegin: boolean): boolean {
    if (reportsBegin) this.#whileWaiting = undefined;
    if (this.paused.peek()) return reportsBegin;
    const [isNew, names, own] = [part !== this.#part, this.#whileWaiting?.names, this.#rests.peek()[OWN]];
    this.#part = part;
    if (!isNew || part || !names || !own) return isNew || reportsBegin;
    const offers = own.offers.filter((offer) => isProceeding(offer) || names.has(nameOf(offer)));
    this.#rests.value = { ...this.#rests.peek(), [OWN]: { ...own, offers, barred: [] } };
    return !this.#wasEndKnown;
  }

  #isEndKnown(): boolean {
    const after = this.#whileWaiting?.after;
    return after != null && after === this.#whilePlaying && this.#rests.peek()[OWN]?.seq === this.#seq;
  }

  /** Asks for the lists on show that are older than that line. An effect runs again once they are here. */
  bringUpTo(seq: number, inFull: boolean): void {
    if (this.#whole.value || this.#unanswered.value) return;
    for (const seat of this.actingFor.value ? [OWN, this.actingFor.value] : [OWN]) {
      const rest = this.#rests.value[seat] ?? UNKNOWN;
      const lacks = (rest.paused && !this.paused.value) || (rest.partial && inFull);
      if (lacks || rest.seq < Math.min(seq, this.#seq)) this.#fetch(seat);
    }
  }

  /**
   * Sent behind a hello or with an action, the question is answered with no wait of its own.
   * False if there is none to ask, and the action has yet to be sent.
   */
  askAhead(act?: P.Act, mayEndPart?: boolean): boolean {
    if (this.#whole.value) return false;
    this.#fetch(OWN, act, mayEndPart && this.#isEndKnown());
    if (this.actingFor.value) this.#fetch(this.actingFor.value);
    return true;
  }

  #fetch(seat: number, act?: P.Act, if_awaited?: boolean): void {
    this.#unanswered.value = this.#unanswered.peek() + 1;
    this.ask({ type: "menu", id: "", for: seat || undefined, if_awaited }, act, (reply) => {
      const [known, paused] = [this.#rests.peek()[seat] ?? UNKNOWN, this.paused.peek()];
      // After a refusal the old list stays until the next line, or the question would go round in circles.
      let rest: Rest = { ...known, seq: this.#seq, paused, partial: false };
      if (reply?.type === "listed") {
        const keeps = paused || reply.kernel_only;
        const brief =
          seat === OWN ? this.#brief.peek() : this.others.peek().find(([one]) => one === seat)?.[1];
        const asides = reply.offers.flatMap((offer): Offer | [] => {
          if (offer.aside) return offer;
          return brief?.some(({ id }) => id === offer.id) ? [] : { ...offer, late: true };
        });
        const resting = keeps ? known.offers.filter((offer) => !isProceeding(offer)) : [];
        const offers = [...resting, ...(keeps ? asides.filter(isProceeding) : asides)];
        rest = { ...rest, offers, barred: keeps ? known.barred : reply.barred, partial: reply.kernel_only };
        if (!keeps && seat === OWN) {
          const names = offers.filter((offer) => !isProceeding(offer)).map(nameOf);
          if (this.#part) this.#whilePlaying = `${names}`;
          else this.#whileWaiting = { after: this.#whilePlaying, names: new Set(names) };
        }
        rest.asked = paused ? { id: brief?.[0]?.id, barred: reply.barred } : undefined;
      }
      if (reply) this.#rests.value = { ...this.#rests.peek(), [seat]: rest };
      this.#unanswered.value = this.#unanswered.peek() - 1;
    });
  }

  #completed(brief: P.Offer[], seat: number): Menu {
    const { offers, barred, asked } = (!this.#whole.value && this.#rests.value[seat]) || UNKNOWN;
    const [offered, paused] = [new Set(brief.map(nameOf)), this.paused.value];
    const stands = (offer: Offer) => !offered.has(nameOf(offer)) && (!paused || isProceeding(offer));
    return {
      offers: [...brief, ...offers.filter(stands)],
      barred: paused ? (asked?.id === brief[0]?.id && asked?.barred) || [] : barred,
    };
  }
}
