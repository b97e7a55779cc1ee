import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { GameEvent, Piece, Point, Pose, View } from "../protocol";
import {
  baseOf,
  block,
  DEGREE,
  footprint,
  formationOf,
  outline,
  placed,
  polyline,
  poseOf,
  toTable,
  turnBetween,
} from "./geometry";
import { emblem, sideClass } from "./sides";

const ORIGIN: Pose = [0, 0, 0];
const GLIDE_MS = 550;

/** Strokes on a grid from -10 to 10. */
export const SIGNS: Record<string, string> = {
  character: "M0-7l2 5h5l-4 3.5 1.5 5.5L0 3.5-4.5 7-3 1.5-7-2h5z",
  marker: "M-4-3a4 4 0 1 1 4 4v1.5M0 6.5v.1",
  treasure: "M-7-1q0-5 4-5h6q4 0 4 5v7h-14zh14M0-1v3",
  wagon: "M-7 2v-3q0-6 7-6t7 6v3zM-4 6h.1M4 6h.1",
  objective: "M-4 7v-14l10 4-10 4",
  scientist: "M-3-7h6M-2-7v5l-4 8h12l-4-8v-5",
  infected: "M-3 7v-3a6 6 0 1 1 6 0v3zM-2.2-1h.1M2.2-1h.1",
  robot: "M-6-3h12v9h-12zM0-3v-4M-2.5 1h.1M2.5 1h.1",
  terminal: "M-6-6h12v8h-12zM-4 6h8M0 2v4",
  bunker: "M-7 6v-5a7 7 0 0 1 14 0v5zM-2 6v-5h4v5",
  gas: "M-6-3q3-3 6 0t6 0M-6 3q3-3 6 0t6 0M0-9v1",
  smoke: "M-6-3q3-3 6 0t6 0M-6 3q3-3 6 0t6 0",
};
const CLOUDS = ["gas", "smoke"];

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Where each base stands. Only the last rank may be short, and it is centred. */
function places(piece: Piece, pose: Pose): Pose[] {
  if (piece.stands?.length) return piece.stands;
  const { places: count, files } = formationOf(piece);
  const { width, depth } = baseOf(piece);
  return Array.from({ length: count }, (_, place) => {
    const rank = Math.floor(place / files);
    const abreast = Math.min(files, count - rank * files);
    return [...toTable(pose, ((place % files) - (abreast - 1) / 2) * width, -rank * depth), pose[2]];
  });
}

/** In the table's own coordinates, since a transform on every piece slows each frame of a drag. */
function draw(piece: Piece, pose: Pose) {
  const base = baseOf(piece);
  const bases = places(piece, pose);
  const size = Math.min(base.width, base.depth);
  const sign = SIGNS[piece.kind];
  const fronts = piece.stands?.length ? bases : [pose];
  const tip = size * (formationOf(piece).files > 2 && !piece.stands?.length ? 1.7 : 1);
  const nose = (at: Pose) => {
    const corner = (right: number, ahead: number): Point =>
      toTable(at, right * tip, base.depth / 2 + ahead * tip);
    return `${polyline([corner(-0.26, -0.05), corner(0, 0.27), corner(0.26, -0.05)])}z`;
  };
  const abreast = Math.floor(base.width / size);
  const emblems = bases.flatMap((at) =>
    Array.from({ length: abreast }, (_, index) => {
      const [x, y] = toTable(at, (index - (abreast - 1) / 2) * size, 0);
      return emblem(piece.side, x, -y, size * 0.22);
    }),
  );
  return (
    <>
      <path
        class="tray"
        d={footprint(piece)
          .map((tray) => outline(tray))
          .join("")}
      />
      <path class="base" d={bases.map((at) => outline(block(at, base))).join("")} stroke-width={size / 14} />
      {piece.side && <path class="nose" d={fronts.map(nose).join("")} />}
      {sign && (
        <path class="emblem" d={sign} transform={`${placed(pose)} scale(${size / 24})`} stroke-width="2" />
      )}
      {piece.side && !sign && <path class="emblem" d={emblems.join("")} stroke-width={size / 8} />}
    </>
  );
}

export function PieceShape({ piece, path, ghost }: { piece: Piece; path?: Pose[]; ghost?: boolean }) {
  const pose = poseOf(piece) ?? ORIGIN;
  const group = useRef<SVGGElement>(null);
  const before = useRef(pose);
  const { kind, side, models, files, guests, stands } = piece;
  const picture = useMemo(
    () => draw(piece, pose),
    [JSON.stringify([kind, side, models, files, guests, stands, pose, baseOf(piece)])],
  );

  useLayoutEffect(() => {
    const start = before.current;
    before.current = pose;
    if (!path || `${start}` === `${pose}` || prefersStillness()) return;
    let turned = 0;
    const frames = [start, ...path.slice(0, -1), pose].reverse().map(([x, y, facing]) => {
      turned += turnBetween(pose[2] + turned, facing);
      return {
        transform: `translate(${x}px,${-y}px) rotate(${turned / DEGREE}deg) translate(${-pose[0]}px,${pose[1]}px)`,
      };
    });
    group.current?.animate(frames.reverse(), { duration: GLIDE_MS, easing: "ease-in-out" });
  }, pose);

  return (
    <g ref={group} class={`piece ${sideClass(side)} kind-${kind}`} data-piece={ghost ? undefined : piece.id}>
      {picture}
    </g>
  );
}

export const isCloud = (piece: Piece) => CLOUDS.includes(piece.kind);
export const onBoard = (view: View) => Object.values(view.pieces).filter(poseOf);

/** With `recent`, a piece glides to its new place, by the way that those events give. */
export function Pieces({ view, recent }: { view: View; recent?: readonly GameEvent[] }) {
  const pathOf = (id: string) =>
    recent?.flatMap((event) => (event.type === "moved" && event.piece === id ? event.path : []));
  const level = (piece: Piece) => (isCloud(piece) ? 0 : piece.side ? 2 : 1);
  return (
    <>
      {onBoard(view)
        .sort((a, b) => level(a) - level(b))
        .map((piece) => (
          <PieceShape key={piece.id} piece={piece} path={pathOf(piece.id)} />
        ))}
    </>
  );
}
