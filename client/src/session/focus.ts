// Which line of the record the player is attending to.
import { signal } from "@preact/signals";

/** The line whose ruling card is open. */
export const inspected = signal<number | null>(null);

/** The line that is being challenged. */
export const challenged = signal<number | null>(null);

/** The line at which the replay was opened; null during live play. */
export const replayAt = signal<number | null>(null);
