import { signal } from "@preact/signals";
import type { Point } from "../protocol";
import {
  type Camera,
  fitting,
  project,
  QUARTER_TURN,
  type Size,
  shifted,
  tableBox,
  unproject,
} from "./camera";
import { type Box, FULL_TURN } from "./geometry";

/** How one board is looked at. While fingers move it, the drawn picture is only slid and stretched. */
export class Viewpoint {
  /** What the picture is drawn for. */
  readonly camera = signal<Camera>({ centre: [0, 0], scale: 0.03, turn: 0 });
  readonly screen = signal<Point>([0, 0]);
  /** A CSS transform from the drawn picture to where the fingers have it. */
  readonly slide = signal("");
  private live = this.camera.peek();
  private table: Size = { width: 1, depth: 1 };
  private whole = true;

  point = (at: Point) => unproject(this.live, at);
  /** A number of pixels as a length on the table. */
  span = (pixels: number) => pixels / this.live.scale;

  frame(table: Size, turn: number): void {
    this.table = table;
    this.live = { ...this.live, turn };
    this.fit();
  }

  resize(screen: Point): void {
    this.screen.value = screen;
    if (this.whole) this.fit();
  }

  fit = (): void => {
    this.whole = true;
    if (Math.min(...this.screen.peek()) > 0)
      this.live = fitting(tableBox(this.table), this.screen.peek(), this.live.turn);
    this.rest();
  };

  turn = (): void => this.frame(this.table, (this.live.turn + QUARTER_TURN) % FULL_TURN);

  shift = (from: Point, to: Point, factor: number): void => {
    this.whole = false;
    this.live = shifted(this.live, from, to, factor, this.table, this.screen.peek());
    const drawn = this.camera.peek();
    const [x, y] = project(this.live, drawn.centre);
    this.slide.value = `translate(${x}px,${y}px) scale(${this.live.scale / drawn.scale})`;
  };

  rest = (): void => {
    this.camera.value = this.live;
    this.slide.value = "";
  };

  jump(from: Point, to: Point, factor: number): void {
    this.shift(from, to, factor);
    this.rest();
  }

  /** Comes close to a box, or goes back to the whole table if it is close already. */
  toggleZoom(box: Box): void {
    const close = fitting(box, this.screen.peek(), this.live.turn);
    if (this.whole)
      this.jump(project(this.live, close.centre), [0, 0], Math.max(1.8, close.scale / this.live.scale));
    else this.fit();
  }

  reveal(point: Point): void {
    const [at, [width, height]] = [project(this.live, point), this.screen.peek()];
    if (Math.abs(at[0]) > width / 2 || Math.abs(at[1]) > height / 2) this.jump(at, [0, 0], 1);
  }
}
