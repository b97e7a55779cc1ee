import { signal } from "@preact/signals";

const roomy = matchMedia("(min-width: 1000px)");

/** Whether there is room for several columns. */
export const wide = signal(roomy.matches);

roomy.addEventListener("change", () => (wide.value = roomy.matches));
