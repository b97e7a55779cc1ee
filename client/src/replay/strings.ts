import { strings } from "../i18n/strings";

export const t = strings({
  title: ["Replay", "Wiederholung"],
  board: [
    "The board. Left and right step through the game, Space plays it, plus and minus zoom.",
    "Das Spielfeld. Links und rechts blättern durchs Spiel, die Leertaste spielt es ab, Plus und Minus zoomen.",
  ],
  position: ["Place in the game", "Stelle im Spiel"],
  stride: ["Step by", "Schrittweite"],
  action: ["Action", "Aktion"],
  phase: ["Phase", "Phase"],
  turn: ["Turn", "Zug"],
  round: ["Round", "Runde"],
  back: ["Step back", "Schritt zurück"],
  forward: ["Step forward", "Schritt vor"],
  play: ["Play", "Abspielen"],
  pause: ["Pause", "Anhalten"],
  turningPoints: ["Turning points", "Wendepunkte"],
  line: ["Line {n}", "Zeile {n}"],
  undone: ["undone", "zurückgenommen"],
  link: ["Link to here", "Link hierher"],
  linkHelp: ["Whoever has this link can watch the game.", "Wer diesen Link hat, kann dem Spiel zuschauen."],
  copy: ["Copy", "Kopieren"],
  copied: ["Copied.", "Kopiert."],
  lead: ["Lead the others", "Die anderen führen"],
  follow: ["Follow {who}", "{who} folgen"],
  branch: ["Play on from here", "Von hier weiterspielen"],
  branchHelp: [
    "This opens a new game from line {n}, with fresh dice and open seats. The present game stays as it is.",
    "Das eröffnet ein neues Spiel ab Zeile {n}, mit frischen Würfeln und freien Plätzen. Dieses Spiel bleibt, wie es ist.",
  ],
  branchNow: ["Open the new game", "Neues Spiel eröffnen"],
});
