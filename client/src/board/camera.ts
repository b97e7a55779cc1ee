import type { Point, View } from "../protocol";
import {
  type Box,
  centreOf,
  clamp,
  DEGREE,
  FULL_TURN,
  least,
  minus,
  placed,
  toLocal,
  toTable,
} from "./geometry";

export const QUARTER_TURN = FULL_TURN / 4;
const RIM = 110;
const LARGEST_SCALE = 0.6;

export interface Size {
  width: number;
  depth: number;
}

/** `turn` is the bearing that points up the screen, `scale` the pixels to a unit of length. */
export interface Camera {
  centre: Point;
  scale: number;
  turn: number;
}

/** With the table's rim. */
export const tableBox = ({ width, depth }: Size): Box => ({
  left: -RIM,
  right: width + RIM,
  bottom: -RIM,
  top: depth + RIM,
});

/** The bearing at which a side looks across the table from its own edge. */
export function outlookOf(view: View, side: string | null | undefined): number {
  const zone = side ? Object.values(view.zones).find((each) => each.side === side) : undefined;
  if (!zone) return 0;
  const [x, y] = [(zone.x + zone.width / 2) / view.width, (zone.y + zone.depth / 2) / view.depth];
  // From a corner, players sit at the table's lower or upper edge.
  const aside = Math.abs(y - 0.5) < 0.15 ? 0 : 1;
  const gaps = [y, x + aside, 1 - y, 1 - x + aside];
  return gaps.indexOf(least(gaps, (gap) => gap) ?? y) * QUARTER_TURN;
}

/** A box's width and height on the screen, in units of length. */
export function extent(box: Box, turn: number): Point {
  const [width, depth] = [box.right - box.left, box.top - box.bottom];
  return turn % (2 * QUARTER_TURN) ? [depth, width] : [width, depth];
}

export function fitting(box: Box, screen: Point, turn: number): Camera {
  const [width, height] = extent(box, turn);
  return {
    centre: centreOf(box),
    scale: Math.min(screen[0] / width, screen[1] / height, LARGEST_SCALE),
    turn,
  };
}

/** Screen points are in pixels from the middle of the board, y down. */
export const unproject = ({ centre, scale, turn }: Camera, [x, y]: Point) =>
  toTable([...centre, turn], x / scale, -y / scale);

export function project({ centre, scale, turn }: Camera, point: Point): Point {
  const [right, ahead] = toLocal([...centre, turn], point);
  return [right * scale, -ahead * scale];
}

/** The camera that shows at `to` what was at `from`, larger by `factor`, without losing the table. */
export function shifted(camera: Camera, from: Point, to: Point, factor: number, table: Size, screen: Point) {
  const smallest = fitting(tableBox(table), screen, camera.turn).scale * 0.7;
  const scale = clamp(camera.scale * factor, smallest, LARGEST_SCALE);
  const [x, y] = minus(unproject(camera, from), unproject({ ...camera, scale, centre: [0, 0] }, to));
  return { ...camera, scale, centre: [clamp(x, 0, table.width), clamp(y, 0, table.depth)] as Point };
}

/** Moved so that no more than `margin` pixels of the screen lie beyond the table. */
export function filling(camera: Camera, table: Size, [width, height]: Point, margin: number): Camera {
  const [across, down] = extent({ left: 0, right: width, bottom: 0, top: height }, camera.turn);
  const within = (at: number, pixels: number, length: number) => {
    const half = Math.min((pixels / 2 - margin) / camera.scale, length / 2);
    return clamp(at, half, length - half);
  };
  const [x, y] = camera.centre;
  return { ...camera, centre: [within(x, across, table.width), within(y, down, table.depth)] };
}

export const transformOf = ({ centre: [x, y], scale, turn }: Camera) =>
  `scale(${scale}) rotate(${-turn / DEGREE}) translate(${-x} ${y})`;

/** Tells the styles within how the table is turned, so that symbols stand upright. */
export const turnStyle = ({ turn }: Camera) => `--turn:${turn / DEGREE}deg`;

/** Within this transform, things stand upright on the screen and are measured in pixels. */
export const upright = ({ scale, turn }: Camera, [x, y]: Point) =>
  `${placed([x, y, turn])} scale(${1 / scale})`;
