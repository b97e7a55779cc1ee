import type { Outlook, View } from "../protocol";

/** Each side's points if the game ended now. */
export function standing(view: View, outlook: Outlook): Record<string, number> {
  const totals = { ...view.scores };
  if (!view.result)
    for (const { side, points } of outlook.prospects ?? []) totals[side] = (totals[side] ?? 0) + points;
  return totals;
}

/** Some scenarios are won without any points. */
export function keepsScore(view: View, outlook: Outlook): boolean {
  const forecast = view.forecasts.some(({ scores }) => Object.values(scores).some(Boolean));
  return view.score_lines.length > 0 || !!outlook.prospects?.length || forecast;
}
