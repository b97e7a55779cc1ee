import "../scene.css";

/** The pips of each face, as cells of a three by three grid. */
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];

function Die({ face, sides, kept }: { face: number; sides: number; kept: boolean }) {
  const pips = sides <= 6 ? PIPS[face - 1] : undefined;
  const pip = (cell: string) => `M${((+cell % 3) - 1) * 5.5} ${(Math.floor(+cell / 3) - 1) * 5.5}h0`;
  return (
    <svg class={kept ? "die kept" : "die"} viewBox="-12 -12 24 24" aria-hidden="true">
      {pips ? (
        <rect x="-11" y="-11" width="22" height="22" rx="4" />
      ) : (
        <polygon points="0,-12 11,-6 11,6 0,12 -11,6 -11,-6" />
      )}
      {pips ? (
        <path d={[...pips].map(pip).join("")} />
      ) : (
        <text textLength={face > 99 ? 18 : undefined} lengthAdjust="spacingAndGlyphs">
          {face}
        </text>
      )}
    </svg>
  );
}

/** The first `kept` faces come from a roll that was undone. */
export function Dice({ faces, sides, kept = 0 }: { faces: readonly number[]; sides: number; kept?: number }) {
  return (
    <span class="dice" role="img" aria-label={faces.join(", ")}>
      {faces.map((face, index) => (
        <Die key={index} face={face} sides={sides} kept={index < kept} />
      ))}
    </span>
  );
}
