import { randomId } from "../device/random";
import { kept, remember } from "../device/storage";
import type { Army } from "../protocol";
import { toast } from "../ui/toast";
import { t } from "./strings";

export interface KeptList {
  id: string;
  army: Army;
}

const KEY = "armies";

/** The newest first. */
export const lists = kept<KeptList[]>(KEY, []);

function store(changed: KeptList[]): void {
  lists.value = changed;
  if (!remember(KEY, changed)) toast(t("notKept"), true);
}

/** Loading the same list again brings it to the top. Returns its id. */
export function keepList(army: Army): string {
  const same = lists.value.find((list) => JSON.stringify(list.army) === JSON.stringify(army));
  const id = same?.id ?? randomId();
  store([{ id, army }, ...lists.value.filter((list) => list !== same)]);
  return id;
}

export function changeList(id: string, change: (army: Army) => Army): void {
  store(lists.value.map((list) => (list.id === id ? { id, army: change(list.army) } : list)));
}

export function deleteList(id: string): void {
  store(lists.value.filter((list) => list.id !== id));
}

export function pointsOf(army: Army): number {
  return army.units.reduce((sum, unit) => sum + (unit.points ?? 0), 0);
}
