// A draft's table in the table editor. The objectives stand in it as terrain of a kind of their own.
import { DEGREE } from "../board/geometry";
import { Draft } from "../layout/draft";
import { NO_GAME, withTable } from "../layout/table";
import type { DraftPreview, Placement, Point, Terrain, View } from "../protocol";
import { type Block, entriesOf, valueAt, withValue } from "./design";

const OBJECTIVE = "objective:";
const TERRAIN = ["table", "terrain"];

const alike = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

function standIn(
  { size: [width, depth], oval }: Placement,
  group: number,
  [x, y]: Point,
  id: string,
): Terrain {
  return { id, kind: OBJECTIVE + group, pose: [x, y, 0], width, depth, oval };
}

export class Plan extends Draft {
  readonly #before: Terrain[];

  constructor(
    readonly preview: DraftPreview,
    private readonly length: number,
  ) {
    const { layout, placements, measured } = preview;
    const objectives = placements.flatMap((placement, group) =>
      placement.points.map((point, index) =>
        standIn(placement, group, point, `${OBJECTIVE}${group}-${index}`),
      ),
    );
    const terrain = [...(layout.terrain ?? []), ...objectives];
    super(withTable(NO_GAME, { ...layout, terrain }, { zones: measured.zones, pieces: [] }), length);
    this.#before = terrain;
  }

  placementOf(piece?: Terrain): Placement | undefined {
    return piece?.kind.startsWith(OBJECTIVE)
      ? this.preview.placements[Number(piece.kind.slice(OBJECTIVE.length))]
      : undefined;
  }

  /** Without the objectives, which are drawn over it. */
  get ground(): View {
    return withTable(this.view, {
      ...this.layout.value,
      terrain: this.terrain.filter((one) => !this.placementOf(one)),
    });
  }

  override get handles() {
    return this.placementOf(this.piece) ? undefined : super.handles;
  }

  addObjective(placement: Placement): void {
    const group = this.preview.placements.indexOf(placement);
    this.add(OBJECTIVE + group, standIn(placement, group, [0, 0], ""));
  }

  /** What was not touched stays as its author wrote it. */
  writtenInto(design: Block): Block {
    let written: unknown = design;
    const put = (path: (string | number)[], value: unknown) => (written = withValue(written, path, value));
    const lengths = (...values: number[]) => values.map((value) => Number((value / this.length).toFixed(2)));
    const among = (pieces: Terrain[], placement?: Placement) =>
      pieces.filter((piece) => this.placementOf(piece) === placement);
    const centre = ({ pose: [x, y] }: Terrain) => lengths(x, y);

    for (const placement of this.preview.placements) {
      const [old, now] = [among(this.#before, placement), among(this.terrain, placement)];
      const stated = entriesOf(valueAt(design, placement.path));
      const points = now.map((piece) => (placement.many && stated[old.indexOf(piece)]) || centre(piece));
      if (!alike(old, now)) put(placement.path, placement.many ? points : points[0]);
    }
    const [old, now, stated] = [
      among(this.#before),
      among(this.terrain),
      entriesOf(valueAt(design, TERRAIN)),
    ];
    const scenery = (piece: Terrain) => ({
      ...(stated[old.findIndex(({ id }) => id === piece.id)] as Block | undefined),
      kind: piece.kind,
      at: centre(piece),
      size: lengths(piece.width, piece.depth),
      turn: Math.round(piece.pose[2] / DEGREE) % 360 || undefined,
      oval: piece.oval || undefined,
    });
    if (!alike(old, now))
      put(
        TERRAIN,
        now.map((piece) => stated[old.indexOf(piece)] ?? scenery(piece)),
      );
    return JSON.parse(JSON.stringify(written));
  }
}
