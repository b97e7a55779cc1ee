import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { isOnExtraEntry, leaveExtraEntry } from "../ui/back";

const here = () => ({ path: location.pathname, fragment: new URLSearchParams(location.hash.slice(1)) });

/** Tokens travel in the fragment, which browsers do not send. */
export const route = signal(here());

for (const change of ["popstate", "hashchange"]) addEventListener(change, () => (route.value = here()));

export function go(address: string, replace = false): void {
  history[replace || isOnExtraEntry() ? "replaceState" : "pushState"](null, "", address);
  leaveExtraEntry();
  route.value = here();
  if (!replace) scrollTo(0, 0);
}

export function Anchor({ to, ...rest }: { to: string; class?: string; children: ComponentChildren }) {
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(to);
  };
  return <a href={to} onClick={follow} {...rest} />;
}
