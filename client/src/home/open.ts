import { go } from "../app/router";
import { noteGame } from "../device/games";
import { common } from "../i18n/common";
import type { NewGame, Opened } from "../protocol";
import { fetchJson } from "../session/http";
import { takeSeat } from "../session/seats";

/** Makes a game and goes there: seated if a name is given, else to its invitation. */
export async function openGame(wish: NewGame, name: string, bots = 0): Promise<void> {
  const { game, invite } = await fetchJson<Opened>("/api/games", { body: wish });
  noteGame(game, { invite, scenario: wish.scenario });
  if (name) await takeSeat(game, { invite, name });
  for (let bot = 1; bot <= bots; bot++)
    await takeSeat(game, { invite, name: `${common("bot")} ${bot}`, bot: true });
  go(`/g/${game}`);
}
