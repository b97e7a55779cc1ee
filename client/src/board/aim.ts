// What a finger means, given that it is larger than most pieces.
import type { Point, View } from "../protocol";
import { shapesOf } from "./drawing/Figures";
import { boxAround, compass, DEGREE, distanceTo, FULL_TURN, least } from "./geometry";

/** How far from a small piece a finger may land, in pixels. */
export const REACH = 22;
const SQUARE_SNAP = 3 * DEGREE;

/** The nearest of these within reach; of several under the finger, the smallest. */
export function nearest(view: View, ids: readonly string[], point: Point, reach: number): string | undefined {
  const near = ids
    .map((id) => ({ id, shapes: shapesOf(view, id) }))
    .map(({ id, shapes }) => ({ id, box: boxAround(shapes, reach), shapes }))
    .filter(
      ({ box }) =>
        box.left <= point[0] && point[0] <= box.right && box.bottom <= point[1] && point[1] <= box.top,
    )
    .map((thing) => ({ ...thing, gap: distanceTo(thing.shapes, point) }))
    .filter(({ gap }) => gap <= reach);
  return least(near, ({ gap, box }) => gap + (box.right - box.left) / 1e5)?.id;
}

/** To whole degrees, and to the table's axes when close. */
export function squared(angle: number): number {
  const axis = Math.round((angle * 4) / FULL_TURN) * (FULL_TURN / 4);
  return compass(Math.abs(angle - axis) < SQUARE_SNAP ? axis : Math.round(angle / DEGREE) * DEGREE);
}

export const terrainAt = (view: View, point: Point, reach: number) =>
  nearest(view, Object.keys(view.terrain), point, reach);
