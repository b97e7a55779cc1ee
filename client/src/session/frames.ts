import type { View } from "../protocol";

const EVENTS = '"events":[';

/** The lines of an update exactly as the server stored them, which their hashes depend on. */
export function rawLines(frame: string): string[] {
  const lines: string[] = [];
  let depth = 0;
  let start = 0;
  let quoted = false;
  for (let at = frame.indexOf(EVENTS) + EVENTS.length; at < frame.length; at++) {
    const letter = frame[at];
    if (quoted) {
      if (letter === "\\") at++;
      else if (letter === '"') quoted = false;
    } else if (letter === '"') quoted = true;
    else if (letter === "{" && depth++ === 0) start = at;
    else if (letter === "}" && --depth === 0) lines.push(frame.slice(start, at + 1));
    else if (letter === "]" && depth === 0) break;
  }
  return lines;
}

/** Things that have not changed keep their identity, so that they need not be drawn again. */
export function patched(view: View, patch: Record<string, unknown>): View {
  const next = { ...view, ...patch } as View;
  for (const name of ["pieces", "terrain"] as const) {
    if (!patch[name]) continue;
    const things: Record<string, object> = { ...view[name] };
    for (const [id, change] of Object.entries(patch[name] as Record<string, object | null>)) {
      if (change === null) delete things[id];
      else things[id] = { ...things[id], ...change };
    }
    Object.assign(next, { [name]: things });
  }
  return next;
}
