import type { Objections, View } from "../protocol";
import { fetchJson } from "../session/http";
import { LOBBY } from "../session/kinds";
import { useLoaded } from "../session/scenario";

/** The view with the table that will be played. A house rule may make that differ from the one in the lobby. */
export function useTableAsPlayed(view: View): View {
  const { scenario, phase, settings, width, depth, terrain } = view;
  const [played] = useLoaded(async () => {
    if (phase !== LOBBY) return;
    const body = { layout: { width, depth, terrain: Object.values(terrain) }, settings };
    return (await fetchJson<Objections>(`/api/scenarios/${scenario}/layouts/check`, { body })).played;
  }, [phase, settings, width, depth, terrain]);
  if (!played) return view;
  return {
    ...view,
    ...played,
    terrain: Object.fromEntries((played.terrain ?? []).map((one) => [one.id, one])),
  };
}
