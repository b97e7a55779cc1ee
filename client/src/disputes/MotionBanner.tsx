import { useLoaded } from "../session/scenario";
import type { Session } from "../session/session";

/** Nothing unless a motion is open or has just been settled. Its code loads after the first screen. */
export function MotionBanner({ session }: { session: Session }) {
  const [loaded] = useLoaded(() => import("./Banner"), []);
  return loaded ? <loaded.Banner session={session} /> : null;
}
