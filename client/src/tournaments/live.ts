import { useEffect, useRef } from "preact/hooks";
import { downloadFrom } from "../device/files";
import { language } from "../i18n/strings";
import type { MatchView, RoundView, TournamentAction, TournamentView } from "../protocol";
import { type HttpError, request } from "../session/http";
import { type Refresh, usePolled } from "../ui/polled";
import { toastError } from "../ui/toast";
import { t } from "./strings";

const POLL_SECONDS = 2.5;

/** A tournament as one link shows it. */
export class Live {
  constructor(
    readonly view: TournamentView,
    readonly token: string,
    /** How far the server's clock is ahead of this device's, in seconds. */
    private readonly skew: number,
    private readonly refresh: Refresh,
  ) {}

  get now(): number {
    return Date.now() / 1000 + this.skew;
  }

  get round(): RoundView | undefined {
    return this.view.rounds.at(-1);
  }

  get ownMatch(): MatchView | undefined {
    return this.round?.tables.find(({ players }) => players.includes(this.view.you ?? ""));
  }

  get isStaff(): boolean {
    return this.view.role === "organiser" || this.view.role === "judge";
  }

  /** When a table's time is up, or 0. */
  ends(match?: MatchView): number {
    return this.round?.ends ? this.round.ends + 60 * (match?.extension ?? 0) : 0;
  }

  name = (holder = ""): string =>
    this.view.players[holder]?.name ?? this.view.judges[holder] ?? t(holder ? "organiser" : "theGame");

  versus = (players: string[]): string => players.map(this.name).join(" – ");

  /** As one of its players, as its umpire, or else as a spectator. */
  gameLink({ game, players }: MatchView): string {
    const { you = "", game_token, watch_token } = this.view;
    return `/g/${game}#token=${this.isStaff || players.includes(you) ? game_token : watch_token}`;
  }

  #call(path: string, body?: unknown, method?: string): Promise<Response> {
    return request(`/api/tournaments/${this.view.tournament}${path}`, { token: this.token, body, method });
  }

  async ask<T>(path: string, body?: unknown): Promise<T> {
    return (await this.#call(path, body)).json();
  }

  async send<T>(path: string, body: unknown, method?: string): Promise<T> {
    const reply = await (await this.#call(path, body, method)).json();
    await this.refresh();
    return reply;
  }

  act = (action: TournamentAction) => this.send("/actions", action);

  /** For a button that has no place of its own for a refusal. */
  tap = (action: TournamentAction) => () => this.act(action).catch(toastError);

  save(path: string, ending: string): Promise<void> {
    const { tournament, regulations } = this.view;
    return downloadFrom(`/api/tournaments/${tournament}${path}`, `${regulations.name}.${ending}`, {
      token: this.token,
    });
  }
}

/** The server sends nothing while nothing has changed. */
export function useLive(id: string, token?: string): [live?: Live, problem?: HttpError] {
  const load = async (known: Live | undefined, refresh: Refresh) => {
    if (!token) return;
    const reply = await request(`/api/tournaments/${id}?known=${known?.view.version ?? ""}`, { token });
    if (reply.status === 204) return known;
    const view: TournamentView = await reply.json();
    return new Live(view, token, view.now - Date.now() / 1000, refresh);
  };
  const [live, problem] = usePolled(load, POLL_SECONDS, [id, token, language.value]);
  return [live?.token === token ? live : undefined, problem];
}

/** Runs when a count has grown, but not for what it was at first. */
export function useGrowth(count: number, grown: () => void): void {
  const known = useRef(count);
  useEffect(() => {
    if (count > known.current) grown();
    known.current = count;
  }, [count]);
}
