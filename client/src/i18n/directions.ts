// The rules' texts go by the compass, with north at the top of the set-up plan. A table has no compass,
// so these few wordings are put as the reader sees it. tests/rules/test_directions.py allows no others.
import { strings } from "./strings";

const EDGE = /the (north|east|south|west) edge|der (Nord|Ost|Süd|West)kante/g;
const HILL = /^(East|West) hill$|^(Ost|West)hügel$/;
const BEARING = /\{(\w+)\}(°| o’clock, where 12 is north| Uhr; 12 ist Norden)/g;
const POINT = /\b(north|south|Nord|Süd)-?(east|west|ost)?(?:en)?$/i;

const t = strings({
  own: ["far|right|near|left", "gegenüber|rechts|bei dir|links"],
  plan: ["top|right|bottom|left", "oben|rechts|unten|links"],
  ownEdge: [
    "the far edge|the edge on your right|your own edge|the edge on your left",
    "der Kante gegenüber|der Kante rechts von dir|deiner Kante|der Kante links von dir",
  ],
  planEdge: [
    "the plan’s top edge|the plan’s right edge|the plan’s bottom edge|the plan’s left edge",
    "der oberen Plankante|der rechten Plankante|der unteren Plankante|der linken Plankante",
  ],
  boardEdge: [
    "the top edge|the right edge|the bottom edge|the left edge",
    "der oberen Kante|der rechten Kante|der unteren Kante|der linken Kante",
  ],
  ownHour: ["{n} o’clock, seen from your edge", "{n} Uhr, von deiner Kante aus"],
  planHour: ["{n} o’clock on the plan", "{n} Uhr im Plan"],
  boardHour: ["{n} o’clock on the board", "{n} Uhr auf dem Brett"],
  hill: ["Hill on the {side}", "Hügel {side}"],
});

/** `quarters` are the quarter turns from north to where the reader looks. Who has no edge reads the plan or the board. */
export class Viewpoint {
  constructor(
    private readonly from: "own" | "plan" | "board",
    private readonly quarters = 0,
  ) {}

  /** A template or a rule's text, before any name is filled in. */
  text(text: string, args: Record<string, unknown> = {}): string {
    return text
      .replace(EDGE, (_, en, de) => this.#pick(`${this.from}Edge`, en ?? de))
      .replace(HILL, (_, en, de) => t("hill", { side: this.#side(en ?? de) }))
      .replace(BEARING, (whole, name, unit) => {
        const hours = Math.round(Number(args[name]) / (unit === "°" ? 30 : 1)) - 3 * this.quarters;
        return name in args ? t(`${this.from}Hour`, { n: (hours + 24) % 12 || 12 }) : whole;
      });
  }

  /** The name of a part of the table, which may end in a point of the compass. */
  place(name: string): string {
    return name.replace(POINT, (_, first, second) =>
      (this.quarters % 2 ? [second, first] : [first, second])
        .flatMap((point) => (point ? this.#side(point) : []))
        .join(" "),
    );
  }

  #side(point: string): string {
    return this.#pick(this.from === "own" ? "own" : "plan", point);
  }

  #pick(words: Parameters<typeof t>[0], point: string): string {
    const clockwise = "nesw".indexOf(point.charAt(0).toLowerCase().replace("o", "e"));
    return t(words).split("|")[(clockwise - this.quarters + 4) % 4] as string;
  }
}
