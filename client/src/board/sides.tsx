import "./scene.css";

/** Each side's emblem, so that colour is never the only difference: dot, bar, cross, chevron. */
const EMBLEMS: Record<string, (r: number) => string> = {
  A: (r) => `m${-r * 0.5} 0a${r * 0.5} ${r * 0.5} 0 1 0 ${r} 0a${r * 0.5} ${r * 0.5} 0 1 0 ${-r} 0`,
  B: (r) => `m${-r} ${r}l${2 * r} ${-2 * r}`,
  C: (r) => `m${-r} 0h${2 * r}m${-r} ${-r}v${2 * r}`,
  D: (r) => `m${-r} ${r * 0.6}l${r} ${-r * 1.3}l${r} ${r * 1.3}`,
};

export const emblem = (side: string | null | undefined, x: number, y: number, radius: number) =>
  `M${x} ${y}${EMBLEMS[side ?? ""]?.(radius) ?? ""}`;

export const sideClass = (side: string | null | undefined) => `of-${side ?? "none"}`;

export function SideMark({ side }: { side: string | null | undefined }) {
  return (
    <svg class={`side-mark ${sideClass(side)}`} viewBox="-8 -8 16 16" aria-hidden="true">
      <rect class="base" x="-8" y="-8" width="16" height="16" rx="4" />
      <path class="emblem" d={emblem(side, 0, 0, 4)} stroke-width="2.4" />
    </svg>
  );
}
