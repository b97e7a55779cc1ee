import { noteGame } from "../device/games";
import { strings } from "../i18n/strings";

const t = strings({
  turn: [
    "The top bar turns gold when it is your move. What you can do is then offered as buttons.",
    "Die Leiste oben wird golden, wenn du dran bist. Was du tun kannst, erscheint dann als Knöpfe.",
  ],
  board: [
    "Tap a unit to see its choices, or drag it and confirm. Zoom with two fingers or the wheel.",
    "Tippe eine Einheit an, um ihre Möglichkeiten zu sehen, oder zieh sie und bestätige. Zoomen: mit zwei Fingern oder dem Mausrad.",
  ],
  rulings: [
    "Tap any line of the log to see why: the rule, the measurement and the dice. There you can also challenge it.",
    "Tippe eine Zeile im Protokoll an und du siehst, warum: Regel, Messung und Würfel. Dort kannst du sie auch anfechten.",
  ],
  menu: [
    "The arrow at the top takes a move back. The menu has the scenario's rules and the replay.",
    "Der Pfeil oben nimmt einen Zug zurück. Im Menü findest du die Regeln des Szenarios und die Wiederholung.",
  ],
  next: ["Got it", "Alles klar"],
});

const TIPS = ["turn", "board", "rulings", "menu"] as const;

/** A first game's tips, one at a time. `tip` counts from 1. */
export function Guide({ game, tip }: { game: string; tip: number }) {
  return (
    <aside class="banner row guide">
      <p class="grow">{t(TIPS[tip - 1] ?? "turn")}</p>
      <button type="button" onClick={() => noteGame(game, { tip: tip < TIPS.length ? tip + 1 : undefined })}>
        {t("next")}
      </button>
    </aside>
  );
}
