import { strings } from "../i18n/strings";

export const t = strings({
  points: ["{n} pts", "{n} Pkt."],
  carries: ["with {what}", "mit {what}"],
  carriedBy: ["with {what}", "bei {what}"],
  engaged: ["in combat with {what}", "im Nahkampf mit {what}"],
  neutral: ["Neutral", "Neutral"],
  terrain: ["Terrain", "Gelände"],
  weapons: ["Weapons", "Waffen"],
  traits: ["Rules and gear", "Regeln und Ausrüstung"],
  spells: ["Spells", "Zauber"],
  leftToPlayers: [
    "Left to the players: Schiri does not apply these",
    "Bleibt euch überlassen: Das wendet Schiri nicht an",
  ],
  adjust: ["Adjust", "Anpassen"],
});
