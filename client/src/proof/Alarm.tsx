import { useLoaded } from "../session/scenario";
import type { Session } from "../session/session";

/** Nothing while all is well. The checks and their hashing load after the first screen. */
export function Alarm({ session }: { session: Session }) {
  const [loaded] = useLoaded(() => import("./Verdicts"), []);
  return loaded ? <loaded.Warning session={session} /> : null;
}
