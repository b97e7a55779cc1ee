// A picture for each kind of terrain, in the piece's own frame. The first layer is its true outline.
import type { Point, Terrain } from "../../protocol";

export interface Layer {
  d: string;
  fill?: string;
  stroke?: string;
  width?: number;
  dash?: string;
}

type Area = Pick<Terrain, "id" | "width" | "depth" | "oval">;
type Mark = [x: number, y: number, size: number];

const SHADOW = "#0003";
const MOST_MARKS = 400;

/** The same piece looks the same on every device. */
function randomFor(seed: string) {
  let state = [...seed].reduce((sum, letter) => Math.imul(sum, 31) + letter.charCodeAt(0), 7);
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

const box = (x: number, y: number, w: number, h: number) => `M${x - w / 2} ${y - h / 2}h${w}v${h}h${-w}z`;
const ellipse = (x: number, y: number, a: number, b = a) =>
  `M${x - a} ${y}a${a} ${b} 0 1 1 ${2 * a} 0a${a} ${b} 0 1 1 ${-2 * a} 0`;

function edge({ width, depth, oval }: Area, inset = 0) {
  const [w, h] = [Math.max(1, width - 2 * inset), Math.max(1, depth - 2 * inset)];
  return oval ? ellipse(0, 0, w / 2, h / 2) : box(0, 0, w, h);
}

/** A jittered grid of marks that keep `margin` inside the outline. */
function scatter(area: Area, wanted: number, margin = wanted / 2): Mark[] {
  const random = randomFor(area.id + wanted);
  const spacing = Math.max(wanted, Math.sqrt((area.width * area.depth) / MOST_MARKS));
  const [w, h] = [Math.max(1, area.width - 2 * margin), Math.max(1, area.depth - 2 * margin)];
  const [columns, rows] = [Math.ceil(w / spacing), Math.ceil(h / spacing)];
  return Array.from({ length: columns * rows }, (_, cell): Mark => {
    const x = ((cell % columns) + 0.15 + random() * 0.7) / columns - 0.5;
    const y = (Math.floor(cell / columns) + 0.15 + random() * 0.7) / rows - 0.5;
    const within = area.oval ? Math.max(Math.abs(x), Math.abs(y)) / (Math.hypot(x, y) || 1) : 1;
    return [Math.round(x * w * within), Math.round(y * h * within), 0.7 + random() * 0.3];
  });
}

const each = (marks: Mark[], draw: (...mark: Mark) => string) => marks.map((mark) => draw(...mark)).join("");

function lobes(x: number, y: number, radius: number, count: number, join: string) {
  const corners = Array.from({ length: count + 1 }, (_, step): Point => {
    const angle = x + y + (2 * Math.PI * (step % count)) / count;
    const reach = radius * (0.88 + 0.12 * Math.sin(angle * 7));
    return [Math.round(x + Math.cos(angle) * reach), Math.round(y + Math.sin(angle) * reach)];
  });
  return `M${corners.join(join)}z`;
}

function crowns(marks: Mark[], radius: number): Layer[] {
  const crown = (shift: number, share: number) =>
    each(marks, (x, y, size) => lobes(x + shift, y + shift, radius * size * share, 8, "A1 1 0 0 1 "));
  return [
    { d: crown(radius / 5, 0.75), fill: SHADOW },
    { d: crown(0, 0.75), fill: "#3f6b3a" },
    { d: crown(-radius / 7, 0.42), fill: "#5a8a48" },
  ];
}

function stones(marks: Mark[], radius: number, fill: string): Layer[] {
  const stone = (shift: number, share: number) =>
    each(marks, (x, y, size) => lobes(x + shift, y + shift, radius * size * size * share, 5, " "));
  return [
    { d: stone(radius / 5, 1), fill: SHADOW },
    { d: stone(0, 1), fill },
    { d: stone(-radius / 7, 0.5), fill: "#fff4" },
  ];
}

/** Lines across the piece's width (or, `upright`, its depth), cut to its outline. */
function furrows(area: Area, spacing: number, upright = false, [x, y]: Point = [0, 0]) {
  const [length, breadth] = upright ? [area.depth, area.width] : [area.width, area.depth];
  const count = Math.min(MOST_MARKS, Math.max(1, Math.round(breadth / spacing)));
  return Array.from({ length: count }, (_, row) => {
    const offset = (row + 0.5) / count - 0.5;
    const half = length * 0.47 * (area.oval ? Math.sqrt(1 - 4 * offset * offset) : 1);
    return upright
      ? `M${x + offset * breadth} ${y - half}v${2 * half}`
      : `M${x - half} ${y + offset * breadth}h${2 * half}`;
  }).join("");
}

const isLong = (area: Area) => area.width >= area.depth;
const narrow = (area: Area) => Math.min(area.width, area.depth);

function roofs(houses: [x: number, y: number, w: number, h: number][]): Layer[] {
  const draw = (shape: typeof box) => houses.map((house) => shape(...house)).join("");
  const sunny: typeof box = (x, y, w, h) =>
    w > h ? box(x, y - h / 4, w, h / 2) : box(x - w / 4, y, w / 2, h);
  const tiles: typeof box = (x, y, w, h) =>
    Math.min(w, h) > 400 ? furrows({ id: "", width: w, depth: h }, 110, w > h, [x, y]) : "";
  return [
    { d: draw((x, y, w, h) => box(x + 40, y + 40, w, h)), fill: SHADOW },
    { d: draw(box), fill: "#96604a", stroke: "#5c3b2e", width: 16 },
    { d: draw(sunny), fill: "#b97c5f" },
    { d: draw(tiles), stroke: "#5c3b2e55", width: 10 },
  ];
}

const water = (area: Area, fill: string): Layer[] => [
  { d: edge(area), fill },
  {
    d: each(scatter(area, 380, 130), (x, y) => `M${x - 90} ${y}q45-45 90 0t90 0`),
    stroke: "#fff6",
    width: 16,
  },
];

const masonry = (area: Area, fill: string): Layer[] => [
  { d: edge(area), fill, stroke: "#4d4b47", width: 20 },
  { d: furrows(area, 170, isLong(area)), stroke: "#0005", width: 14 },
];

const planks = (area: Area, fill: string): Layer[] => [
  { d: edge(area), fill, stroke: "#5f4a30", width: 36 },
  { d: furrows(area, 90, isLong(area)), stroke: "#5f4a3088", width: 12 },
];

const SCENERY: Record<string, (area: Area, urban: boolean) => Layer[]> = {
  hill: (area) =>
    ["#a3ab6c", "#b4b877", "#c4c486", "#d3d097"].map((fill, level) => ({
      d: edge(area, level * narrow(area) * 0.11),
      fill,
      stroke: level ? "#6f6a3855" : "#6f6a38",
      width: 22,
    })),
  wood: (area) => [
    { d: edge(area), fill: "#62834b", stroke: "#45633a" },
    ...crowns(scatter(area, 400, 130), 230),
  ],
  tree: (area) => [{ d: edge(area), fill: "#62834b" }, ...crowns([[0, 0, 1]], narrow(area) / 2)],
  hedge: (area) => [
    { d: edge(area), fill: "#45633a" },
    ...crowns(scatter(area, narrow(area) * 0.8, narrow(area) * 0.4), narrow(area) * 0.7),
  ],
  marsh: (area) => [
    { d: edge(area), fill: "#768f68", stroke: "#55705a" },
    {
      d: each(scatter(area, 480, 190), (x, y, size) => ellipse(x, y, 190 * size, 95 * size)),
      fill: "#6d9a9c",
    },
    {
      d: each(scatter(area, 330), (x, y) => `M${x} ${y}v-110m0 110l-50-85m50 85l50-85`),
      stroke: "#3e5530",
      width: 15,
    },
  ],
  field: (area) => [
    { d: edge(area), fill: "#d2bc6e", stroke: "#98803f" },
    { d: furrows(area, 130, !isLong(area)), stroke: "#ab9147", width: 46, dash: "70 30" },
  ],
  rocks: (area) => [
    { d: edge(area), fill: "#9fa283", stroke: "#74765f" },
    ...stones(scatter(area, 330, 130), 200, "#858583"),
  ],
  rubble: (area) => [
    { d: edge(area), fill: "#ada48e", stroke: "#7d7563" },
    ...stones(scatter(area, 190), 90, "#8b8175"),
  ],
  ruin: (area) => [
    { d: edge(area), fill: "#b3ab96", stroke: "#7d7563" },
    ...stones(scatter(area, 340, 200), 90, "#8b8175"),
    { d: edge(area, 70), stroke: "#57534d", width: 120, dash: "760 260 330 180" },
    { d: edge(area, 70), stroke: "#98938a", width: 70, dash: "760 260 330 180" },
  ],
  building: (area, urban) =>
    urban || area.oval
      ? [
          { d: edge(area), fill: "#5f6873", stroke: "#353b43" },
          { d: edge(area, 60), fill: "#7f8994" },
          {
            d: each(scatter(area, 750, 280), (x, y, size) => box(x, y, 230 * size, 150)),
            fill: "#a2abb4",
            stroke: "#5f6873",
          },
        ]
      : roofs([[0, 0, area.width, area.depth]]),
  "built-up": (area) => [
    { d: edge(area), fill: "#c2b490", stroke: "#8b7d5a" },
    ...roofs(
      scatter(area, 560, 170).map(([x, y, size]) => (size > 0.85 ? [x, y, 330, 210] : [x, y, 200, 290])),
    ),
  ],
  tower: (area) => [
    { d: edge(area), fill: "#716e69", stroke: "#45433f" },
    {
      d: edge(area, narrow(area) * 0.07),
      stroke: "#b9b5ab",
      width: narrow(area) * 0.12,
      dash: `${narrow(area) * 0.15}`,
    },
    { d: edge(area, narrow(area) * 0.2), fill: "#9b8463", stroke: "#45433f" },
  ],
  wall: (area) => masonry(area, "#aaa69b"),
  "high-wall": (area) => masonry(area, "#75736f"),
  river: (area) => water(area, "#6aa0bf"),
  lake: (area) => [{ d: edge(area), stroke: "#c9c08f", width: 70 }, ...water(area, "#6aa0bf")],
  ford: (area) => [{ d: edge(area), fill: "#a5c6c9" }, ...stones(scatter(area, 170), 60, "#a39c88")],
  bridge: (area) => planks(area, "#b8996a"),
  ramp: (area) => planks(area, "#c4b48e"),
  road: (area) => [
    { d: edge(area), fill: "#c6b68c" },
    { d: furrows(area, narrow(area) / 2, !isLong(area)), stroke: "#a8976c", width: 24, dash: "420 90" },
  ],
  crate: (area) => [
    { d: edge(area), fill: "#b08d57", stroke: "#5f4a30", width: 24 },
    {
      d: area.oval
        ? edge(area, 50)
        : `M${-area.width / 2} ${-area.depth / 2}l${area.width} ${area.depth}m0 ${-area.depth}l${-area.width} ${area.depth}`,
      stroke: "#5f4a30",
    },
  ],
};

export function sceneryOf(terrain: Terrain, urban: boolean): Layer[] {
  const layers = SCENERY[terrain.kind]?.(terrain, urban) ?? [
    { d: edge(terrain), fill: "#a9a58f", stroke: "#666" },
  ];
  if (!terrain.conditions?.burnt) return layers;
  const embers = each(scatter(terrain, 300), (x, y, size) => ellipse(x, y, 40 * size));
  return [...layers, { d: edge(terrain), fill: "#1c1512b8" }, { d: embers, fill: "#e8762c" }];
}

const URBAN_KINDS = ["building", "crate", "high-wall", "wall"];
export const isUrban = (terrain: readonly Terrain[]) =>
  terrain.filter(({ kind }) => URBAN_KINDS.includes(kind)).length > terrain.length * 0.65;

export function tableTop(width: number, depth: number, urban: boolean): Layer[] {
  const area = { id: "table", width, depth };
  const patches = each(scatter(area, 1500, 700), (x, y, size) => lobes(x, y, 560 * size, 7, "A1 1 0 0 1 "));
  const tufts = each(scatter(area, 800), (x, y) => `M${x - 40} ${y - 60}l40 60l10-80m-10 80l55-50`);
  return [
    { d: edge(area, -110), fill: "#4a3a2a" },
    { d: edge(area), fill: urban ? "#b9b8b0" : "#96ab72" },
    { d: patches, fill: "#ffffff0b" },
    urban
      ? { d: furrows(area, 1016) + furrows(area, 1016, true), stroke: "#00000010" }
      : { d: tufts, stroke: "#55703a44", width: 14 },
  ];
}

const LYING_LOW = ["hill", "field", "marsh", "lake", "river", "road", "built-up", "ford", "ramp", "bridge"];
/** What is drawn first. A bridge lies on its river, and a tower on its hill. */
export const levelOf = ({ kind }: Terrain) =>
  LYING_LOW.includes(kind) ? LYING_LOW.indexOf(kind) : LYING_LOW.length;
