import { signal } from "@preact/signals";
import type { Point } from "../protocol";
import {
  type Camera,
  filling,
  fitting,
  project,
  QUARTER_TURN,
  type Size,
  shifted,
  tableBox,
  unproject,
} from "./camera";
import { type Box, centreOf, contains, FULL_TURN } from "./geometry";

/** The pixels that the row of tools takes from the whole table's picture. */
const TOOLS = 50;
/** At this scale the smallest bases are a finger's work, and a long move still fits a phone. */
const WORKING_SCALE = 0.05;
/** A smaller gain in size is not worth losing sight of the whole table. */
const WORTH_IT = 1.5;

/** How one board is looked at. While fingers move it, the drawn picture is only slid and stretched. */
export class Viewpoint {
  /** What the picture is drawn for. */
  readonly camera = signal<Camera>({ centre: [0, 0], scale: 0.03, turn: 0 });
  readonly screen = signal<Point>([0, 0]);
  readonly toolsBeside = signal(false);
  /** A CSS transform from the drawn picture to where the fingers have it. */
  readonly slide = signal("");
  /** The same for where the picture was before a jump, so that it can glide from there. */
  readonly glide = signal<{ from: string } | null>(null);
  #live = this.camera.peek();
  #table: Size = { width: 1, depth: 1 };
  #mode: "whole" | "approached" | "free" = "whole";
  /** What has to stay in view when a form takes room from the board. */
  #enclosed: Box | null = null;
  /** Where the game is being played. The view rests on it, unless the player has asked for the whole table. */
  #action: Box | null = null;
  #wantsWhole = false;

  point = (at: Point) => unproject(this.#live, at);
  /** A number of pixels as a length on the table. */
  span = (pixels: number) => pixels / this.#live.scale;

  frame(table: Size, turn: number): void {
    this.#table = table;
    this.#live = { ...this.#live, turn };
    this.#showWhole();
  }

  resize(screen: Point): void {
    this.screen.value = screen;
    if (this.#enclosed) this.#showAround(this.#enclosed);
    else if (this.#mode === "whole") this.#showWhole();
  }

  fit = (): void => this.#overview(true);

  /** Between the whole table and the part that is played on. */
  toggleWhole = (): void => this.#overview(this.#mode !== "whole" || !this.#wantsWhole);

  attend(action: Box | null, glides: boolean): void {
    this.#action = action;
    if (this.#mode !== "whole" || this.#enclosed) return;
    if (glides) this.#overview(this.#wantsWhole);
    else this.#showWhole();
  }

  frames(box: Box): boolean {
    return !this.#action || contains(this.#action, box);
  }

  turn = (): void => this.frame(this.#table, (this.#live.turn + QUARTER_TURN) % FULL_TURN);

  shift = (from: Point, to: Point, factor: number): void => {
    this.#mode = "free";
    this.#enclosed = null;
    this.#live = shifted(this.#live, from, to, factor, this.#table, this.screen.peek());
    const drawn = this.camera.peek();
    const [[x, y], [width, height]] = [project(this.#live, drawn.centre), this.screen.peek()];
    // The drawn picture is twice the screen's size. Before its edge comes into view, it is drawn anew.
    if (this.#live.scale / drawn.scale - Math.max(Math.abs(x) / width, Math.abs(y) / height) < 0.5)
      this.rest();
    else this.slide.value = transformBetween(drawn, this.#live);
  };

  rest = (): void => {
    // All labels are laid out anew for another camera, even an equal one.
    if (!isSame(this.camera.peek(), this.#live)) this.camera.value = this.#live;
    this.slide.value = "";
  };

  jump(from: Point, to: Point, factor: number): void {
    this.#gliding(() => {
      this.shift(from, to, factor);
      this.rest();
    });
  }

  toggleZoom(at: Point): void {
    if (this.#mode === "whole") this.jump(at, [0, 0], Math.max(2, WORKING_SCALE / this.#live.scale));
    else this.#overview(this.#wantsWhole);
  }

  /** Brings a point into view. Where the whole table is too small to work on, it comes closer until `withdraw`. */
  approach(point: Point, ahead: Point): void {
    this.#enclosed = null;
    if (
      this.#mode === "approached" ||
      (this.#mode === "whole" && WORKING_SCALE / this.#live.scale > WORTH_IT)
    )
      this.#gliding(() => this.#closeIn(ahead, WORKING_SCALE));
    else if (!this.shows(point)) this.jump(project(this.#live, point), [0, 0], 1);
  }

  /** Comes as close as keeps all of the box in view. A view of the player's own making stays if it shows it. */
  enclose(box: Box): void {
    const isShown = this.shows([box.left, box.bottom]) && this.shows([box.right, box.top]);
    if (this.#mode !== "free" || !isShown) this.#gliding(() => this.#showAround(box));
  }

  withdraw(): void {
    this.#enclosed = null;
    if (this.#mode === "approached") this.#overview(this.#wantsWhole);
  }

  shows(point: Point): boolean {
    const [[x, y], [width, height]] = [project(this.#live, point), this.screen.peek()];
    return Math.abs(x) < width / 2 && Math.abs(y) < height / 2;
  }

  #overview(wantsWhole: boolean): void {
    this.#wantsWhole = wantsWhole;
    this.#gliding(() => this.#showWhole());
  }

  #gliding(change: () => void): void {
    const before = this.#live;
    change();
    if (!isSame(before, this.#live)) this.glide.value = { from: transformBetween(this.#live, before) };
  }

  #closeIn(centre: Point, scale: number): void {
    this.#mode = "approached";
    this.#live = filling({ ...this.#live, centre, scale }, this.#table, this.screen.peek(), TOOLS);
    this.rest();
  }

  #showAround(box: Box): void {
    this.#showWhole(this.#wantsWhole || !this.frames(box));
    const [width, height] = this.screen.peek();
    const { scale } = fitting(box, [width - 2 * TOOLS, height - TOOLS], this.#live.turn);
    const closer = Math.min(scale, WORKING_SCALE);
    if (closer / this.#live.scale > WORTH_IT) this.#closeIn(centreOf(box), closer);
    this.#enclosed = box;
  }

  /** The tools stand above the table or beside it, whichever leaves it larger. */
  #showWhole(all = this.#wantsWhole): void {
    this.#mode = "whole";
    this.#enclosed = null;
    const [width, height] = this.screen.peek();
    if (Math.min(width, height) <= TOOLS) return;
    const table = tableBox(this.#table);
    const part = all || !this.#action ? table : common(table, this.#action);
    const within = (room: Point) => {
      const [whole, close] = [fitting(table, room, this.#live.turn), fitting(part, room, this.#live.turn)];
      const scale = Math.min(close.scale, Math.max(whole.scale, 1.5 * WORKING_SCALE));
      return scale > whole.scale * 1.08 ? filling({ ...close, scale }, this.#table, room, 4) : whole;
    };
    const [below, beside] = [within([width, height - TOOLS]), within([width - TOOLS, height])];
    const aside = beside.scale > below.scale;
    const camera = aside ? beside : below;
    this.toolsBeside.value = aside;
    this.#live = { ...camera, centre: unproject(camera, aside ? [TOOLS / 2, 0] : [0, -TOOLS / 2]) };
    this.rest();
  }
}

const isSame = (a: Camera, b: Camera) =>
  `${[a.centre, a.scale, a.turn]}` === `${[b.centre, b.scale, b.turn]}`;

const common = (a: Box, b: Box): Box => ({
  left: Math.max(a.left, b.left),
  right: Math.min(a.right, b.right),
  bottom: Math.max(a.bottom, b.bottom),
  top: Math.min(a.top, b.top),
});

function transformBetween(drawn: Camera, wanted: Camera): string {
  const [x, y] = project(wanted, drawn.centre);
  return `translate(${x}px,${y}px) scale(${wanted.scale / drawn.scale})`;
}
