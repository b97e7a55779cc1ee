import { strings } from "../i18n/strings";

export const t = strings({
  close: ["Close", "Schließen"],
  less: ["Less", "Weniger"],
  more: ["More", "Mehr"],
  loading: ["Loading…", "Lädt …"],
  notLoaded: ["This part could not be loaded.", "Dieser Teil ließ sich nicht laden."],
  retry: ["Try again", "Noch einmal"],
});
