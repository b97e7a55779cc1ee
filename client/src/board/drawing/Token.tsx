import type { Piece } from "../../protocol";
import { STATES, SYMBOLS, symbolOf } from "./symbols";

const DISC = "M0-11a11 11 0 1 0 .1 0z";
/** Each side has a shape, so that colour is never the only difference. */
const PLATES: Record<string, string> = {
  B: "M-10-10h20v20h-20z",
  C: "M-6-10h12l6 10-6 10h-12l-6-10z",
  D: "M-10-10h20v14l-10 8-10-8z",
};
/** A token's width on its own grid. */
export const TOKEN = 22;

export const Plate = ({ symbol, shape = DISC }: { symbol?: string; shape?: string }) => (
  <>
    <path class="plate" d={shape} />
    <path class="emblem" d={symbol} stroke-width="2.3" />
  </>
);

/** A piece's symbol on its side's shape. One that has fallen is crossed out. */
export const Token = ({ piece }: { piece: Piece }) => (
  <Plate
    shape={PLATES[piece.side ?? ""]}
    symbol={piece.conditions?.unconscious ? STATES.unconscious : SYMBOLS[symbolOf(piece)]}
  />
);
