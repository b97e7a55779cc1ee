import { useEffect } from "preact/hooks";
import { games, noteGame } from "../device/games";
import { strings } from "../i18n/strings";
import { inspected } from "../session/focus";
import type { Session } from "../session/session";
import { IconButton } from "../ui/controls";
import "./guide.css";

const t = strings({
  move: [
    "Your units stand at the bottom. Drag one towards a terrain piece with a “?”, and confirm.",
    "Deine Einheiten stehen unten. Zieh eine auf ein Geländestück mit „?“ zu und bestätige.",
  ],
  end: [
    "Move the others if you like, then end the phase with the green button. The bar turns gold whenever you are due.",
    "Zieh die anderen, wenn du magst, und beende die Phase mit dem grünen Knopf. Bist du dran, wird die Leiste golden.",
  ],
  why: [
    "The bots have moved. Tap any line of the log: Schiri shows why, and lets you challenge it.",
    "Die Bots haben gezogen. Tippe eine Zeile im Protokoll an: Schiri zeigt, warum, und du kannst sie anfechten.",
  ],
  choices: [
    "Tap a unit that has reached a “?” for what it can do there. The arrow at the top takes a move back.",
    "Tippe eine Einheit an, die ein „?“ erreicht hat: Du siehst, was sie dort tun kann. Der Pfeil oben nimmt einen Zug zurück.",
  ],
  next: ["Next tip", "Nächster Tipp"],
});

const TIPS = ["aim", "move", "end", "why", "choices"] as const;

/** The tip that the player's own doing has led to, if it is further than the one shown. */
function reached(session: Session, tip: number): number {
  const { round, active } = session.view.value;
  const { lines } = session.record;
  const opening = lines.findIndex((line) => line.type === "turn-began" && line.round > 0);
  const hasActed = lines.slice(opening).some(({ type }) => type === "acted");
  if (TIPS[tip] === "why" && inspected.value) return tip + 1;
  if (round > 1 || active !== session.side.value) return TIPS.indexOf("why");
  return hasActed ? TIPS.indexOf("end") : 0;
}

/** A first game's tips. Each gives way to the next once the player has done what it says. */
export function Practice({ session }: { session: Session }) {
  const { game } = session;
  const noted = games.value[game]?.tip ?? 0;
  const tip = Math.max(noted, reached(session, noted));
  useEffect(() => noteGame(game, { tip }), [tip]);
  const name = TIPS[tip];
  const { scenario, result } = session.view.value;
  if (!name || result) return null;
  return (
    <aside class="banner row guide" aria-live="polite">
      <p class="grow">
        <b>{`${tip + 1}/${TIPS.length} `}</b>
        {name === "aim" ? session.words.value.phrase(`scenario.${scenario}.summary`) : t(name)}
      </p>
      <IconButton label={t("next")} icon="next" onClick={() => noteGame(game, { tip: tip + 1 })} />
    </aside>
  );
}
