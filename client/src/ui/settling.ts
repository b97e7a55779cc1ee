import { useEffect, useState } from "preact/hooks";

/** About as long as a finger that is already on its way needs, or the second tap of a double tap. */
export const SETTLING_MS = 350;

/** True for a moment after `shown` has changed. Children of an element of the class `settling` take no taps. */
export function useSettling(shown: unknown): boolean {
  const [settled, setSettled] = useState<unknown>(Number.NaN);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(shown), SETTLING_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  return settled !== shown;
}
