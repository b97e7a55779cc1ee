// Finds room for labels. All is in pixels, y down, so a box's `top` is its lower edge.
import type { Point } from "../../protocol";
import { type Box, centreOf, clamp, contains } from "../geometry";

/** Further off than this, a label hardly reads as its piece's. */
const GAPS = [1, 9, 18];
const SIDES: Point[] = [
  [0, 1],
  [0, -1],
  [1, 0],
  [-1, 0],
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
];

export const overlap = (a: Box, b: Box) =>
  a.left < b.right && b.left < a.right && a.bottom < b.top && b.bottom < a.top;

export const boxAt = ([x, y]: Point, width: number, height = width): Box => ({
  left: x - width / 2,
  right: x + width / 2,
  bottom: y - height / 2,
  top: y + height / 2,
});

export const hull = (boxes: readonly Box[]): Box =>
  boxes.reduce((a, b) => ({
    left: Math.min(a.left, b.left),
    right: Math.max(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
    top: Math.max(a.top, b.top),
  }));

export const nearestIn = (box: Box, [x, y]: Point): Point => [
  clamp(x, box.left, box.right),
  clamp(y, box.bottom, box.top),
];

/** The places around a box, nearest first. `down` is -1 to try above it before below. */
export function around(box: Box, width: number, height: number, down = 1, gaps = GAPS): Box[] {
  const [x, y] = centreOf(box);
  return gaps.flatMap((gap) =>
    SIDES.map(([across, along]) => {
      const aside = (box.right - box.left + width) / 2 + gap;
      const away = (box.top - box.bottom + height) / 2 + gap;
      return boxAt([x + across * aside * (along ? 0.6 : 1), y + along * down * away], width, height);
    }),
  );
}

let ruler: CanvasRenderingContext2D | undefined;
const widths = new Map<string, number>();

/** In the font of `.scene`, with room for the text's dark edge. */
export function widthOf(text: string): number {
  if (!ruler) {
    ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
    ruler.font = `600 10px ${getComputedStyle(document.body).getPropertyValue("--sans")}`;
  }
  if (!widths.has(text)) widths.set(text, ruler.measureText(text).width + 3);
  return widths.get(text) as number;
}

function cut(name: string, letters: number): string {
  const [, words = "", number = ""] = name.match(/^(.*?)(?: (\d+))?$/s) ?? [];
  const [first = [], ...rest] = words.split(/[ -]+/).map((word) => [...word]);
  const tail = (rest.at(-1)?.[0] ?? "") + number;
  return first.slice(0, Math.max(1, letters - tail.length)).join("") + tail;
}

/** Each name's first letters and its number, with as many letters as tell it from the others. */
export function abbreviated(names: readonly string[]): string[] {
  const tries = [3, 4, 5].map((letters) => names.map((name) => cut(name, letters)));
  return names.map((name, index) => {
    const isOwn = (cuts: string[]) => cuts.every((other, at) => at === index || other !== cuts[index]);
    return tries.find(isOwn)?.[index] ?? cut(name, 6);
  });
}

export class Sheet {
  #written: Box[] = [];

  constructor(
    private readonly ground: readonly Box[],
    private readonly visible: Box,
  ) {}

  /** What belongs to a thing on the screen stays on the screen. */
  inSight(thing: Box, rooms: Box[]): Box[] {
    return overlap(thing, this.visible) ? rooms.filter((room) => contains(this.visible, room)) : rooms;
  }

  isFree(room: Box): boolean {
    const isUnder = (box: Box) => overlap(room, box);
    return contains(this.visible, room) && !this.#written.some(isUnder) && !this.ground.some(isUnder);
  }

  erase(room?: Box): void {
    if (room) this.#written = this.#written.filter((box) => box !== room);
  }

  /** Takes the first of these places that is free. A label may lie on the ground that `on` allows. */
  take(places: Box[], on: (ground: Box) => boolean = () => false, instead?: Box): Box | undefined {
    if (!places.length) return undefined;
    const area = hull(places);
    const taken = this.#written.filter((box) => box !== instead && overlap(area, box));
    taken.push(...this.ground.filter((box) => overlap(area, box) && !on(box)));
    const room = places.find((place) => !taken.some((box) => overlap(place, box)));
    if (room) this.erase(instead);
    if (room) this.#written.push(room);
    return room;
  }
}
