import type { Layout, Measurements, View } from "../protocol";

const byId = <T extends { id: string }>(things: T[] = []) =>
  Object.fromEntries(things.map((one) => [one.id, one]));

/** As much of a view as it takes to draw a table on which nobody plays. */
export const NO_GAME = { players: [], order: [], zones: {}, pieces: {} } as unknown as View;

export function withTable(
  view: View,
  { width, depth, terrain }: Layout,
  measured?: Measurements | null,
): View {
  const placed = measured && { zones: byId(measured.zones), pieces: byId(measured.pieces) };
  return { ...view, width, depth, terrain: byId(terrain), ...placed };
}

export const sidesIn = ({ players }: View) => new Set(players.map(({ side }) => side)).size;
