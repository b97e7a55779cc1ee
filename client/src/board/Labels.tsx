// Names, conditions and carried things. They keep their size at every zoom, and give way to each other.
import type { Words } from "../i18n/words";
import type { Piece, Point, View } from "../protocol";
import { type Camera, project, upright } from "./camera";
import { type Box, boxAround, centreOf, clamp, footprint, pointOf, type Shape, zoneShape } from "./geometry";
import { onBoard, SIGNS } from "./Pieces";
import { sideClass } from "./sides";

const LETTER = 6.5;
/** Further out than this, names would hide the table. */
const NAMED_FROM_SCALE = 0.027;
const LINE = 12;
const LONGEST = 16;
const TERRAIN_SIGNS: Record<string, string | undefined> = {
  searched: "M-4-4l8 8m0-8l-8 8",
  site: SIGNS.marker,
};

const shortened = (name: string) =>
  name.length > LONGEST ? `${name.slice(0, LONGEST - 3).trim()}…${name.match(/ \d+$/)?.[0] ?? ""}` : name;
const overlap = (a: Box, b: Box) =>
  a.left < b.right && b.left < a.right && a.bottom < b.top && b.bottom < a.top;

function Badge({
  sign = "M0 0h.1",
  at,
  size,
  tone,
}: {
  sign?: string;
  at: Point;
  size: number;
  tone: string;
}) {
  return (
    <g class={`badge ${tone}`} transform={`translate(${at}) scale(${size})`}>
      <circle r="11" />
      <path class="emblem" d={sign} stroke-width="2.2" />
    </g>
  );
}

interface Props {
  view: View;
  camera: Camera;
  words?: Words;
}

export function Labels({ view, camera, words }: Props) {
  // Here a box is in pixels, so its `top` is its lower edge.
  const onScreen = (shapes: Shape[]) =>
    boxAround(
      shapes.map(({ corners, radius }) => ({
        corners: corners.map((corner) => project(camera, corner)),
        radius: radius * camera.scale,
      })),
    );
  const standing = onBoard(view).map((piece) => ({ piece, box: onScreen(footprint(piece)) }));
  const table = onScreen([zoneShape({ id: "", x: 0, y: 0, width: view.width, depth: view.depth })]);
  const named = camera.scale >= NAMED_FROM_SCALE;
  const badge = named ? 0.75 : 0.55;
  const boxes = standing.map(({ box }) => box);
  const written: Box[] = [];

  /** On a piece that is large enough to bear it, else below or above it. */
  function caption(around: Box, lines: string[], tone = "") {
    const half = (Math.max(...lines.map((line) => line.length)) * LETTER) / 2;
    const [middle, level] = centreOf(around);
    const x = clamp(middle, table.left + half, table.right - half);
    const height = lines.length * LINE;
    const at = (y: number) => ({ left: x - half, right: x + half, bottom: y, top: y + height });
    const isClear = (box: Box, of: Box[]) =>
      box.top <= table.top && box.bottom >= table.bottom && !of.some((other) => overlap(box, other));
    const bears = around.right - around.left > half && around.top - around.bottom > height + 2 * LINE;
    const beside = [at(around.top + 2), at(around.bottom - height - 3)].filter((box) => isClear(box, boxes));
    const room = (bears ? [at(level - height / 2)] : beside).find((box) => isClear(box, written));
    if (!room) return undefined;
    written.push(room);
    return lines.map((line, row) => (
      <text key={row} class={`caption ${row ? "state" : tone}`} x={x} y={room.bottom + (row + 0.5) * LINE}>
        {line}
      </text>
    ));
  }

  function tag(piece: Piece, box: Box) {
    const conditions = words?.conditions(piece) ?? [];
    const name = shortened(words?.name(piece.id) ?? "");
    const state = shortened(conditions[0] ?? "") + (conditions.length > 1 ? " …" : "");
    const carried = Object.values(view.pieces).filter((other) => other.carrier === piece.id);
    const [left, right] = footprint(piece)[0]?.corners.map((corner) => project(camera, corner)) ?? [];
    const [dotX, dotY] = right && left ? left : [box.left, box.bottom];
    const [badgeX, badgeY] = right ?? [box.right, box.bottom];
    const full = state && named ? caption(box, [name, state]) : undefined;
    return (
      <g key={piece.id}>
        {full ?? (name && named && caption(box, [name]))}
        {state && !full && <circle class="state-dot" cx={dotX} cy={dotY} r={named ? 3.5 : 2.5} />}
        {carried.map(({ id, kind, side }, index) => (
          <Badge
            key={id}
            sign={SIGNS[kind]}
            tone={sideClass(side)}
            at={[badgeX + index * 12, badgeY]}
            size={badge}
          />
        ))}
      </g>
    );
  }

  const spot = ([x, y]: Point, half: number) => ({
    left: x - half,
    right: x + half,
    bottom: y - half,
    top: y + half,
  });
  return (
    <g transform={upright(camera, camera.centre)}>
      {Object.values(view.terrain).map(({ id, pose, conditions = {} }) => {
        const condition = Object.keys(TERRAIN_SIGNS).find((name) => conditions[name]);
        return (
          condition && (
            <Badge
              key={id}
              sign={TERRAIN_SIGNS[condition]}
              tone={condition}
              at={project(camera, pointOf(pose))}
              size={badge}
            />
          )
        );
      })}
      {standing.map(({ piece, box }) => tag(piece, box))}
      {words &&
        Object.values(view.zones).map((zone) =>
          caption(
            spot(centreOf(onScreen([zoneShape(zone)])), 0),
            [shortened(words.name(zone.side ?? zone.id) ?? "")],
            "faint",
          ),
        )}
    </g>
  );
}
