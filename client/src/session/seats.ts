import { addToken } from "../device/games";
import { randomId } from "../device/random";
import { recall, remember } from "../device/storage";
import type { Join, Link, LinkWish, Seated } from "../protocol";
import { fetchJson } from "./http";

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
