import { strings } from "../i18n/strings";

export const t = strings({
  confirm: ["Confirm", "Bestätigen"],
  back: ["Back", "Zurück"],
  suggestion: ["Suggestion {n}", "Vorschlag {n}"],
  none: ["None", "Keine"],
  rule: ["Rule: {title}", "Regel: {title}"],
  throwDice: [
    "Throw {n} D{sides} and tap the result|Throw {n} D{sides} and tap each result",
    "Wirf {n} W{sides} und tippe das Ergebnis an|Wirf {n} W{sides} und tippe jedes Ergebnis an",
  ],
  lastDie: ["Take the last die back", "Letzten Würfel zurücknehmen"],
  yourEdge: ["Your table edge is at the bottom.", "Unten ist deine Tischkante."],
  lowerEdge: ["Turned like the set-up diagram.", "Ausgerichtet wie der Aufbauplan."],
  hour: ["Towards {n} o'clock", "Richtung {n} Uhr"],
  choose: ["Choose…", "Auswählen …"],
});
