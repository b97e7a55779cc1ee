import { strings } from "./strings";

/** Words that several pages share. */
export const common = strings({
  screen: ["On screen", "Am Bildschirm"],
  table: ["At the table", "Am Spieltisch"],
  server: ["Schiri rolls", "Schiri würfelt"],
  physical: ["Our own dice", "Eigene Würfel"],
  name: ["Your name", "Dein Name"],
  houseRules: ["House rules", "Hausregeln"],
  handout: ["Scenario sheet", "Szenarioblatt"],
  workshop: ["Scenario workshop", "Szenario-Werkstatt"],
  open: ["Open seat", "Freier Platz"],
});

/** The base games' names are the same in both languages. */
export const baseGameName = (id: string) => id.charAt(0).toUpperCase() + id.slice(1);
