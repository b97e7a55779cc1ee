// The seats that this device plays in one game, each with its own session.
import { computed, effect, signal, untracked } from "@preact/signals";
import { selected } from "../board/focus";
import { games, noteGame } from "../device/games";
import { language } from "../i18n/strings";
import { challenged, inspected, replayAt } from "../session/focus";
import { LOBBY } from "../session/kinds";
import { briefDetail, fetchBriefCatalogue, fetchCatalogue, scenarioOf } from "../session/scenario";
import { NO_TEXTS, Session } from "../session/session";
import { toast } from "../ui/toast";
import { attentive, putDown } from "./attention";
import { isAwaited } from "./awaited";
import { t } from "./strings";

const RETRY_MS = 1500;

export const isAccepted = (session?: Session) => !!session && session.link.state.value !== "refused";

export class Device {
  readonly sessions = signal<Session[]>([]);
  readonly chosen = signal<Session | undefined>(undefined);
  /** The line that this device had seen when it last looked away. */
  readonly since = signal(0);
  readonly #scenario = computed(() => this.chosen.value && scenarioOf(this.chosen.value.view.value));
  readonly #stops: (() => void)[];

  constructor(
    readonly game: string,
    tokens: () => string[],
  ) {
    this.since.value = games.peek()[game]?.seen ?? 0;
    const due = computed(() =>
      this.sessions.value
        .filter(isAwaited)
        .map(({ token }) => token)
        .join(),
    );
    const look = () => {
      if (document.hidden) this.#noteVisit();
      else this.since.value = games.peek()[game]?.seen ?? 0;
    };
    document.addEventListener("visibilitychange", look);
    addEventListener("pagehide", this.#noteVisit);
    this.#stops = [
      effect(() => this.#connect(tokens())),
      effect(() => this.#loadTexts()),
      effect(() => this.#answerForOthers()),
      effect(() => {
        for (const one of this.sessions.value)
          one.attended.value = one === this.chosen.value && attentive.value;
      }),
      effect(() => {
        if (this.chosen.value?.pending.value.length) putDown();
      }),
      effect(() => {
        // A refused token is kept all the same: the host may only have started the server on the wrong data.
        const working = this.sessions.value.find(isAccepted);
        if (working && !isAccepted(this.chosen.value)) this.chosen.value = working;
      }),
      effect(() => {
        // A link for watching takes nothing from a device that has a seat.
        const [own, chosen] = [this.seated[0], this.chosen.value];
        if (own && chosen?.loaded.value && chosen.seat.value === null) this.chosen.value = own;
      }),
      effect(() => {
        const freed = this.sessions.value.find((one) => !isAccepted(one) && one.link.wasFreed);
        if (freed) untracked(() => this.#giveUp(freed));
      }),
      effect(() => {
        if (due.value) untracked(() => this.#turnToAwaitedSeat());
      }),
      () => document.removeEventListener("visibilitychange", look),
      () => removeEventListener("pagehide", this.#noteVisit),
    ];
  }

  /** The sessions that hold a seat, in seat order. */
  get seated(): Session[] {
    const seated = this.sessions.value.filter(
      (session) => session.seat.value !== null && isAccepted(session),
    );
    const one = seated.filter(
      (session, index) => seated.findIndex(({ seat }) => seat.value === session.seat.value) === index,
    );
    return one.sort((a, b) => (a.seat.value ?? 0) - (b.seat.value ?? 0));
  }

  close(): void {
    this.#noteVisit();
    for (const stop of this.#stops) stop();
    for (const session of this.sessions.peek()) session.link.close();
    selected.value = inspected.value = challenged.value = replayAt.value = null;
  }

  readonly #noteVisit = () => {
    const session = this.chosen.peek();
    if (!session?.loaded.peek()) return;
    const { scenario, edition, players } = session.view.peek();
    const names = players.filter(({ taken }) => taken).map(({ name = "" }) => name);
    const visited = Math.round(Date.now() / 1000);
    noteGame(this.game, {
      scenario,
      title: edition ? session.catalogue.peek().phrases[`scenario.${scenario}`] : undefined,
      names,
      ended: session.ended.peek(),
      seen: session.record.seq.peek(),
      visited,
    });
  };

  #giveUp(session: Session): void {
    session.forgetPending();
    this.#noteVisit();
    const tokens = games.value[this.game]?.tokens.filter((token) => token !== session.token) ?? [];
    if (tokens.length) toast(t("seatFreed", { who: session.words.value.seat(session.seat.value ?? 0) }));
    noteGame(this.game, { tokens, freed: !tokens.length });
  }

  #connect(tokens: string[]): void {
    const before = this.sessions.peek();
    if (before.map(({ token }) => token).join() === tokens.join()) return;
    for (const gone of before) if (!tokens.includes(gone.token)) gone.link.close();
    this.sessions.value = tokens.map((token) => {
      const session =
        before.find((old) => old.token === token) ?? untracked(() => new Session(this.game, token));
      session.onRefused = (refusal) => toast(session.explain(refusal), true);
      return session;
    });
    this.chosen.value = this.sessions.peek()[0];
  }

  #loadTexts(): () => void {
    const [scenario, sessions, wanted] = [this.#scenario.value, this.sessions.value, language.value];
    if (!scenario) return () => {};
    let [timer, stopped] = [0, false];
    const load = async (whole: boolean) => {
      const texts = await (whole ? fetchCatalogue : fetchBriefCatalogue)(scenario).catch(() => null);
      if (stopped) return;
      if (texts?.language === wanted) for (const session of sessions) session.catalogue.value = texts;
      if (!texts || !whole) timer = setTimeout(() => load(whole || !!texts), texts ? 0 : RETRY_MS);
    };
    load(sessions.some(({ catalogue }) => catalogue.peek() !== NO_TEXTS));
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }

  /** Where armies hold secrets, the device changes sides only when it has been handed over. */
  async #turnToAwaitedSeat(): Promise<void> {
    const scenario = this.#scenario.value;
    if (!scenario || this.seated.length < 2) return;
    const secret = await briefDetail(scenario).then(
      ({ secret_armies }) => secret_armies,
      () => true,
    );
    const current = this.chosen.value;
    if (!current || isAwaited(current) || !current.loaded.value) return;
    const next = this.seated.find(
      (other) => isAwaited(other) && (!secret || other.side.value === current.side.value),
    );
    if (next) this.chosen.value = next;
  }

  #answerForOthers(): void {
    const session = this.chosen.value;
    if (!session || session.view.value.phase === LOBBY) return;
    const open = answerable(session);
    const current = session.actingFor.value;
    const offered = session.others.value.some(
      ([seat, offers]) => seat === current && offers.some(({ aside }) => !aside),
    );
    if (current !== null && offered && (open.includes(current) || !isAwaited(session))) return;
    session.actingFor.value = (games.value[this.game]?.forAll && !isAwaited(session) && open[0]) || null;
  }
}

/** The awaited seats that this session may answer for. */
export function answerable(session: Session): number[] {
  const { players } = session.view.value;
  const awaited = session.awaited.value.map(({ seat }) => seat);
  return session.others.value
    .filter(
      ([seat, offers]) =>
        awaited.includes(seat) && !players[seat - 1]?.bot && offers.some(({ aside }) => !aside),
    )
    .map(([seat]) => seat);
}
