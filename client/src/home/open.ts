import { go } from "../app/router";
import { noteGame } from "../device/games";
import type { NewGame, Opened } from "../protocol";
import { fetchJson } from "../session/http";
import { seatBot, takeSeat } from "../session/seats";

/** Makes a game and goes there: seated if a name is given, else to its invitation. One against bots is guided. */
export async function openGame(wish: NewGame, name: string, bots = 0): Promise<void> {
  const { game, invite } = await fetchJson<Opened>("/api/games", { body: wish });
  noteGame(game, { invite, scenario: wish.scenario, tip: bots ? 1 : undefined });
  const token = name && (await takeSeat(game, { invite, name }));
  for (let seated = 0; seated < bots; seated++) await seatBot({ game, token });
  go(`/g/${game}`);
}
