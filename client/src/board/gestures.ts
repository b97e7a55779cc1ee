// Turns pointers and the wheel into taps, drags and camera moves. Points are pixels from the middle.
import type { Point } from "../protocol";
import { distance, midpoint } from "./geometry";

const SLOP = { touch: 7, mouse: 3 };
const LONG_PRESS_MS = 550;
const WHEEL_REST_MS = 140;

export interface Drag {
  move(to: Point): void;
  drop(): void;
  /** A second finger came down: leave all as it was before the drag. */
  cancel(): void;
}

export interface Gestures {
  /** Without a drag, the finger pans. */
  grab(at: Point): Drag | undefined;
  tap(at: Point): void;
  hold?(at: Point): void;
  shift(from: Point, to: Point, factor: number): void;
  rest(): void;
}

export function listen(surface: HTMLElement, gestures: Gestures): () => void {
  const fingers = new Map<number, Point>();
  const stop = new AbortController();
  let state: "idle" | "pressed" | "dragging" | "panning" | "held" = "idle";
  let drag: Drag | undefined;
  let frame = surface.getBoundingClientRect();
  let timer = 0;

  const at = ({ clientX, clientY }: MouseEvent): Point => [
    clientX - frame.left - frame.width / 2,
    clientY - frame.top - frame.height / 2,
  ];
  const on = <K extends keyof HTMLElementEventMap>(
    type: K,
    handle: (event: HTMLElementEventMap[K]) => void,
  ) => surface.addEventListener(type, handle, { signal: stop.signal, passive: false });

  on("pointerdown", (event) => {
    clearTimeout(timer);
    if (event.isPrimary) fingers.clear();
    frame = surface.getBoundingClientRect();
    surface.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, at(event));
    drag?.cancel();
    drag = undefined;
    state = fingers.size > 1 || event.button ? "panning" : "pressed";
    if (state === "pressed" && gestures.hold) {
      timer = setTimeout(() => {
        state = "held";
        gestures.hold?.(at(event));
      }, LONG_PRESS_MS);
    }
  });

  on("pointermove", (event) => {
    const [from, to] = [fingers.get(event.pointerId), at(event)];
    if (!from) return;
    if (state === "pressed" || state === "held") {
      if (distance(from, to) < SLOP[event.pointerType === "mouse" ? "mouse" : "touch"]) return;
      clearTimeout(timer);
      drag = gestures.grab(from);
      state = drag ? "dragging" : "panning";
    }
    fingers.set(event.pointerId, to);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (drag) drag.move(to);
    else if (!other) gestures.shift(from, to, 1);
    else
      gestures.shift(
        midpoint(from, other),
        midpoint(to, other),
        distance(to, other) / (distance(from, other) || 1),
      );
  });

  function lift(event: PointerEvent) {
    const last = fingers.get(event.pointerId);
    fingers.delete(event.pointerId);
    if (!last || fingers.size) return;
    clearTimeout(timer);
    if (event.type === "pointercancel") drag?.cancel();
    else if (state === "pressed") gestures.tap(last);
    else drag?.drop();
    gestures.rest();
    [state, drag] = ["idle", undefined];
  }
  on("pointerup", lift);
  on("pointercancel", lift);
  // Chromium would take a brisk drag for a fling, and swallow the next tap as the one that stops it.
  on("touchmove", (event) => event.preventDefault());
  on("contextmenu", (event) => event.preventDefault());

  on("wheel", (event) => {
    event.preventDefault();
    frame = surface.getBoundingClientRect();
    // A pinch on a trackpad arrives as a wheel with the control key, in small steps.
    const speed = event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002;
    gestures.shift(at(event), at(event), Math.exp(-event.deltaY * speed));
    clearTimeout(timer);
    timer = setTimeout(gestures.rest, WHEEL_REST_MS);
  });

  return () => {
    clearTimeout(timer);
    stop.abort();
  };
}
