// What a piece is, and how it fares, as strokes on a grid from -10 to 10.
import type { Piece } from "../../protocol";

const CANNON = "M-7 1l13-7 1 3-8 5M-2 1a3 3 0 1 0 .1 0";
const SHIELD = "M-5-6h10v6q0 5-5 7-5-2-5-7z";
const ENGINE = "M-7 2h14l-2 4h-10zM-4 2v-6h5v6M1-2h6";
const CLAWS = "M-5-6q2 6-1 11M0-7q2 7 0 14M5-6q2 6 1 11";
const SWORD = "M6-6L-6 6M-5 0l5 5";
const BOLT = "M2-7l-6 8h8l-6 7";
const SPIRAL = "M0 0q3 1 1 3t-5-1 3-7 8 6";

/** By a piece's kind, else by its role or troop type. */
export const SYMBOLS: Record<string, string | undefined> = {
  marker: "M-4-3a4 4 0 1 1 4 4v1.5M0 6.5v.1",
  treasure: "M-7-1q0-5 4-5h6q4 0 4 5v7h-14zh14M0-1v3",
  wagon: "M-7 2v-3q0-6 7-6t7 6v3zM-4 6h.1M4 6h.1",
  objective: "M-4 7v-14l10 4-10 4",
  scientist: "M-3-7h6M-2-7v5l-4 8h12l-4-8v-5",
  infected: "M-3 7v-3a6 6 0 1 1 6 0v3zM-2.2-1h.1M2.2-1h.1",
  robot: "M-6-3h12v9h-12zM0-3v-4M-2.5 1h.1M2.5 1h.1",
  terminal: "M-6-6h12v8h-12zM-4 6h8M0 2v4",
  bunker: "M-7 6v-5a7 7 0 0 1 14 0v5zM-2 6v-5h4v5",
  gas: "M-6-3q3-3 6 0t6 0M-6 3q3-3 6 0t6 0M0-9v1",
  smoke: "M-6-3q3-3 6 0t6 0M-6 3q3-3 6 0t6 0",
  searched: "M-4-4l8 8m0-8l-8 8",

  general: "M-6 5v-9l3 4 3-6 3 6 3-4v9z",
  hero: "M0-7l2 5h5l-4 3.5 1.5 5.5L0 3.5-4.5 7-3 1.5-7-2h5z",
  wizard: "M-7 5h14M-4 5l5-12 3 12",
  infantry: SWORD,
  archers: "M-2-7q10 7 0 14zM-7 0h14",
  "large-infantry": SHIELD,
  "heavy-infantry": SHIELD,
  cavalry: "M-3 6l2-6-4 1-2-3 5-3 1-2q7 2 6 13z",
  chariot: "M0-6a6 6 0 1 0 .1 0M0-6v12M-6 0h12",
  monster: CLAWS,
  beast: CLAWS,
  swarm: "M-5-4h1M3-5h1M-1 0h1M-5 5h1M4 3h1",
  artillery: CANNON,
  "war-machine": CANNON,
  machine: ENGINE,
  remote: ENGINE,
  tag: "M-6 1v-7h12v7M-3 7v-9h6v9",

  doctor: "M0-6v12M-6 0h12",
  engineer: "M-6 6l7-7M2-7q-4 4-1 6 2 3 6-1",
  hacker: "M-6-5l5 4-5 4M1 5h5",
  hmg: "M-5-4v9M0-6v11M5-4v9",
  sniper: "M0-4a4 4 0 1 0 .1 0M0-8v5M0 8v-5M-8 0h5M8 0h-5",
  impetuous: SWORD,
  rifle: "M-7 4l3-6h11M0-2v5",
};

/** The conditions that show from afar, the gravest first. */
export const STATES: Record<string, string> = {
  unconscious: "M-5-5l10 10m0-10l-10 10",
  fleeing: "M0-6v7M0 6v.1",
  glued: BOLT,
  disabled: BOLT,
  hacked: BOLT,
  confused: SPIRAL,
  stupid: SPIRAL,
  prone: "M-5-5l5 5 5-5M-6 5h12",
};

export const stateOf = ({ conditions = {} }: Piece) => Object.keys(STATES).find((name) => conditions[name]);

export function symbolOf({ kind, profile }: Piece): string {
  const { troop = "", traits = [], weapons = [], stats = {}, spells } = profile;
  const carries = (weapon: RegExp) => weapons.some((name) => weapon.test(name));
  const roles =
    kind === "character"
      ? [(traits.includes("general") || troop === "general") && "general", spells?.length && "wizard", "hero"]
      : [
          troop !== "infantry" && troop,
          ...(kind === "model"
            ? [...traits, carries(/hmg/) && "hmg", carries(/sniper/) && "sniper", "rifle"]
            : [(stats.shots || carries(/bow|gun|sling/)) && "archers"]),
        ];
  return [kind, ...roles].find((role): role is string => Object.hasOwn(SYMBOLS, `${role}`)) ?? "infantry";
}
