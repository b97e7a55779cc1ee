import { addToken, games } from "../device/games";
import { randomId } from "../device/random";
import { recall, remember } from "../device/storage";
import type { Join, Link, LinkWish, Seated } from "../protocol";
import { fetchJson } from "./http";
import type { Session } from "./session";

export interface Bearer {
  game: string;
  token: string;
}

/** If the reply is lost, the next try gets the same seat rather than a second one. */
export async function takeSeat(game: string, join: Join): Promise<string> {
  const key = `joining.${game}.${join.name}`;
  const id = recall(key, randomId());
  remember(key, id);
  const { token } = await fetchJson<Seated>(`/api/games/${game}/seats`, { body: { ...join, id } });
  addToken(game, token);
  remember(key, null);
  return token;
}

export function askForLink({ game, token }: Bearer, wish: LinkWish): Promise<Link> {
  return fetchJson(`/api/games/${game}/links`, { token, body: wish });
}

/** With what this device may invite others: its seat, or the invitation of a host who does not play. */
export function inviterOf(session: Session): Bearer | undefined {
  if (session.seat.value !== null) return session;
  const token = games.value[session.game]?.invite;
  return token ? { game: session.game, token } : undefined;
}
