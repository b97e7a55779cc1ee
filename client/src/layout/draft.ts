// A layout being edited, and what fingers and keys do to it.
import { signal } from "@preact/signals";
import { REACH, squared, terrainAt } from "../board/aim";
import { bearing, clamp, compass, DEGREE, distance, minus, plus, toLocal, toTable } from "../board/geometry";
import type { Drag } from "../board/gestures";
import { arrowOf, type Hands } from "../board/Stage";
import { Viewpoint } from "../board/viewpoint";
import { INCH } from "../i18n/words";
import type { Layout, Point, Terrain, View } from "../protocol";

export const SMALLEST = 50;
const HANDLE_GAP = 36;
const INCHES: Record<string, [width: number, depth: number, oval?: boolean]> = {
  hill: [10, 7, true],
  wood: [8, 6, true],
  marsh: [7, 5, true],
  lake: [8, 6, true],
  rocks: [4, 3, true],
  tree: [2, 2, true],
  tower: [3, 3, true],
  wall: [6, 0.5],
  hedge: [6, 0.5],
  "high-wall": [6, 0.5],
  river: [24, 2.5],
  road: [24, 2],
  bridge: [2, 4],
  ford: [3, 3],
  crate: [1.5, 1.5],
};

export class Draft implements Hands {
  readonly viewpoint = new Viewpoint();
  readonly layout;
  readonly chosen = signal<string | undefined>(undefined);
  readonly past = signal<Layout[]>([]);

  /** `unit` is the base game's; positions and sizes snap to halves of it. */
  constructor(
    private readonly table: View,
    private readonly unit: number,
  ) {
    this.layout = signal<Layout>({
      width: table.width,
      depth: table.depth,
      terrain: Object.values(table.terrain),
    });
  }

  get terrain(): Terrain[] {
    return this.layout.value.terrain ?? [];
  }

  get piece(): Terrain | undefined {
    return this.terrain.find(({ id }) => id === this.chosen.value);
  }

  get view(): View {
    return {
      ...this.table,
      ...this.layout.value,
      terrain: Object.fromEntries(this.terrain.map((each) => [each.id, each])),
    };
  }

  get handles(): { turn: Point; size: Point } | undefined {
    const { piece } = this;
    const gap = HANDLE_GAP / this.viewpoint.camera.value.scale;
    return (
      piece && {
        turn: toTable(piece.pose, 0, piece.depth / 2 + gap),
        size: toTable(piece.pose, (piece.width + gap) / 2, -(piece.depth + gap) / 2),
      }
    );
  }

  set(layout: Layout): void {
    this.past.value = [...this.past.value, this.layout.value];
    this.layout.value = layout;
  }

  undo(): void {
    this.layout.value = this.past.value.at(-1) ?? this.layout.value;
    this.past.value = this.past.value.slice(0, -1);
  }

  #changed(change: Partial<Terrain>): Layout {
    const terrain = this.terrain.map((each) =>
      each.id === this.chosen.value ? { ...each, ...change } : each,
    );
    return { ...this.layout.value, terrain };
  }

  change(change: Partial<Terrain>): void {
    this.set(this.#changed(change));
  }

  /** The terrain keeps its share of the way across the table. */
  resize(width: number, depth: number): void {
    const old = this.layout.value;
    const terrain = this.terrain.map(
      ({ pose: [x, y, facing], ...rest }): Terrain => ({
        ...rest,
        pose: [Math.round((x * width) / old.width), Math.round((y * depth) / old.depth), facing],
      }),
    );
    this.set({ width, depth, terrain });
  }

  /** In the middle of what is in view, like `model` if there is one. */
  add(kind: string, model?: Terrain): void {
    const [width, depth, oval] = INCHES[kind] ?? [5, 4];
    let number = 1;
    while (this.terrain.some(({ id }) => id === `t${number}`)) number++;
    const pose: Terrain["pose"] = [...this.#onTable(this.viewpoint.point([0, 0])), model?.pose[2] ?? 0];
    const size = { width: this.#snapped(width * INCH), depth: this.#snapped(depth * INCH), oval };
    const piece = { ...(model ?? size), id: `t${number}`, kind, pose, name: "", label: "" };
    this.set({ ...this.layout.value, terrain: [...this.terrain, piece] });
    this.chosen.value = piece.id;
  }

  remove(): void {
    this.set({ ...this.layout.value, terrain: this.terrain.filter(({ id }) => id !== this.chosen.value) });
  }

  #snapped = (length: number) => Math.round((Math.round((2 * length) / this.unit) * this.unit) / 2);

  #onTable([x, y]: Point): Point {
    const { width, depth } = this.layout.value;
    return [clamp(this.#snapped(x), 0, width), clamp(this.#snapped(y), 0, depth)];
  }

  tap(at: Point): void {
    this.chosen.value = terrainAt(this.view, this.viewpoint.point(at), this.viewpoint.span(REACH / 2));
  }

  grab(at: Point): Drag | undefined {
    const point = this.viewpoint.point(at);
    const { handles } = this;
    const handle = (["turn", "size"] as const).find(
      (name) => handles && distance(handles[name], point) < this.viewpoint.span(REACH),
    );
    if (!handle) this.tap(at);
    const { piece } = this;
    if (!piece) return undefined;
    const [x, y, facing] = piece.pose;
    const grown = (size: number, by: number) => Math.max(SMALLEST, this.#snapped(size + 2 * by));
    const changeFor = (to: Point): Partial<Terrain> => {
      const [right, ahead] = toLocal([...point, facing], to);
      if (handle === "size") return { width: grown(piece.width, right), depth: grown(piece.depth, -ahead) };
      if (handle === "turn") return { pose: [x, y, squared(bearing(piece.pose, to))] };
      return { pose: [...this.#onTable(plus(piece.pose, minus(to, point))), facing] };
    };
    this.set(this.layout.value);
    return {
      move: (to) => {
        this.layout.value = this.#changed(changeFor(this.viewpoint.point(to)));
      },
      drop: () => {},
      cancel: () => this.undo(),
    };
  }

  key(event: KeyboardEvent): boolean {
    const [key, arrow, { piece, terrain }] = [event.key.toLowerCase(), arrowOf(event), this];
    const [step, turn] = [{ n: 1, p: -1 }[key], { e: 1, q: -1 }[key]];
    if (step)
      this.chosen.value = terrain.at(((piece ? terrain.indexOf(piece) : -1) + step) % terrain.length)?.id;
    else if (!piece) return false;
    else if (key === "delete") this.remove();
    else if (turn)
      this.change({ pose: [piece.pose[0], piece.pose[1], compass(piece.pose[2] + turn * 15 * DEGREE)] });
    else if (!arrow) return false;
    else {
      const shift = toTable(
        [0, 0, this.viewpoint.camera.value.turn],
        arrow[0] * this.unit,
        -arrow[1] * this.unit,
      );
      this.change({ pose: [...this.#onTable(plus(piece.pose, shift)), piece.pose[2]] });
    }
    return true;
  }
}
