import { useEffect } from "preact/hooks";
import { games, noteGame } from "../device/games";
import { strings } from "../i18n/strings";
import { inspected } from "../session/focus";
import type { Session } from "../session/session";
import { IconButton } from "../ui/controls";
import "./guide.css";

const t = strings({
  move: [
    "Your army is red. Drag the riders towards a hiding place, marked “?”, and confirm.",
    "Deine Armee ist rot. Zieh die Reiter auf ein Versteck mit „?“ zu und bestätige.",
  ],
  end: [
    "A unit that has reached a “?” can search: tap it. The green button ends the phase.",
    "Wer ein „?“ erreicht hat, kann suchen: Tippe die Einheit an. Der grüne Knopf beendet die Phase.",
  ],
  why: [
    "Tap any line of the log: Schiri shows why it ruled so, and lets you challenge it.",
    "Tippe eine Zeile im Protokoll an: Schiri begründet sie, und du kannst sie anfechten.",
  ],
  menu: [
    "The arrow at the top takes a move back. The menu has the rules and the replay.",
    "Der Pfeil oben nimmt einen Zug zurück. Im Menü findest du Regeln und Wiederholung.",
  ],
  next: ["Next tip", "Nächster Tipp"],
});

const TIPS = ["aim", "move", "end", "why", "menu"] as const;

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
