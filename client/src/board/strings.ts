import { strings } from "../i18n/strings";

export const t = strings({
  board: [
    "The board. N and P select a piece, arrows move it, Q and E turn it, Enter confirms, plus and minus zoom.",
    "Das Spielfeld. N und P wählen eine Figur, Pfeile bewegen sie, Q und E drehen sie, Enter bestätigt, Plus und Minus zoomen.",
  ],
  fit: ["Whole table", "Ganzer Tisch"],
  turnTable: ["Turn the table", "Tisch drehen"],
  ruler: ["Ruler", "Maßband"],
  rings: ["Range rings", "Reichweitenringe"],
  rulerHelp: [
    "Drag to measure. Hold to point something out.",
    "Zieh zum Messen. Halte gedrückt, um auf etwas zu zeigen.",
  ],
  ringsHelp: ["Tap a piece to see its ranges.", "Tippe auf eine Figur, um ihre Reichweiten zu sehen."],
  confirm: ["Confirm", "Bestätigen"],
  cancel: ["Cancel", "Abbrechen"],
  back: ["Undo the last leg", "Letzte Etappe zurück"],
  stands: ["Single stands", "Einzelne Bases"],
  drag: ["Drag the piece, or tap where it should go.", "Zieh die Figur oder tippe auf ihr Ziel."],
  aim: ["Tap the spot on the board.", "Tippe auf die Stelle im Spielfeld."],
  stopped: ["Limit: {rule}", "Grenze: {rule}"],
  barred: ["Not allowed: {rule}", "Nicht erlaubt: {rule}"],
  offline: ["No answer from the server yet.", "Noch keine Antwort vom Server."],
});
