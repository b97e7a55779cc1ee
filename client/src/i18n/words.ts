import { outlookOf, QUARTER_TURN } from "../board/camera";
import type { Catalogue, Piece, Profile, RuleText, Scalar, Terrain, Text, Value, View } from "../protocol";
import { Viewpoint } from "./directions";
import { interpolate, listOf, placeholders, strings, timeOfDay } from "./strings";

export const INCH = 254;
export const CM = 100;
/** What rounding to whole tenths of a millimetre can take from a move. */
const HAIR = 2;
const UMPIRE = 0;
/** The phrase that lets a regiment's name, often a plural, open any sentence. */
export const SEVERAL = "piece.several";
/** The ids of deployment zones, and of the numbered parts of an area. */
const PART_OF_THE_TABLE = /^(north|south)|-\d$/;
export const CLOSING_TIME = "closing-time";

/** Decimal places that tell any two lengths apart. */
export const EXACT = 3;

export const isLength = (value: Value | undefined): value is { length: number } =>
  !!value && typeof value === "object" && !Array.isArray(value);

type Args = Record<string, Value>;

const t = strings({
  umpire: ["Umpire", "Spielleitung"],
  seat: ["Seat {n}", "Platz {n}"],
  zone: ["Zone {n}", "Zone {n}"],
  wounds: ["{n} {n:wound|wounds}", "{n} {n:Wunde|Wunden}"],
  yes: ["yes", "ja"],
  no: ["no", "nein"],
});

function own<T>(table: Record<string, T> | undefined, key: string): T | undefined {
  return table && Object.hasOwn(table, key) ? table[key] : undefined;
}

/** Puts ids and values into the reader's language, as the kernel's catalogue does. */
export class Words {
  #names?: Map<string, string>;
  readonly #viewpoint?: Viewpoint;

  constructor(
    readonly catalogue: Catalogue,
    readonly view?: View,
    /** The reader's side, whose pieces need no owner named. */
    private readonly home?: string | null,
  ) {
    if (view && home && Object.values(view.zones).some(({ side }) => side === home))
      this.#viewpoint = new Viewpoint("own", outlookOf(view, home) / QUARTER_TURN);
    else if (view?.mode === "table") this.#viewpoint = new Viewpoint("plan");
    else if (view && home !== undefined) this.#viewpoint = new Viewpoint("board");
  }

  /** The first screen comes with the rules' titles only, so rulings cannot be told yet. */
  get isBrief(): boolean {
    return Object.values(this.catalogue.rules).every(({ text }) => !text);
  }

  has(key: string): boolean {
    return own(this.catalogue.phrases, key) !== undefined;
  }

  rule(id: string): RuleText | undefined {
    const [rule, seen] = [own(this.catalogue.rules, id), this.#viewpoint];
    return rule && seen
      ? { ...rule, text: seen.text(rule.text), reading: seen.text(rule.reading ?? "") }
      : rule;
  }

  title(rule: string): string {
    return this.rule(rule)?.title ?? rule;
  }

  /** The phrase of that key, else the title of that rule, else the key's last part as plain words. */
  phrase(key: string, args: Args = {}, speaker?: string | null): string {
    const template = own(this.catalogue.phrases, key) ?? this.rule(key)?.title;
    return template ? this.fill(template, args, speaker) : key.replace(/.*\./, "").replace(/[-_]/g, " ");
  }

  /** Pieces need no owner named if the sentence names their side anyway, or if that side is speaking. */
  fill(template: string, args: Args = {}, speaker?: string | null): string {
    const named = [speaker, ...placeholders(template).map((name) => args[name])];
    const lengths = [...new Set(named.filter(isLength).map(({ length }) => length))];
    const readAlike = new Set(lengths.map((length) => this.length(length))).size < lengths.length;
    const turned = this.#viewpoint?.text(template, args) ?? template;
    return interpolate(this.#withoutUnitsOfOne(turned, args), args, (name) => {
      const value = args[name];
      if (Array.isArray(value) && typeof value[0] === "string") {
        // A piece with one of its parts, such as its mount, is no list of two.
        return this.has(`part.${value[1]}`)
          ? this.phrase(`part.${value[1]}`, { unit: value[0] }, speaker)
          : listOf(value.map((part) => this.show(part, named)));
      }
      return readAlike && isLength(value) ? this.length(value.length, EXACT) : this.show(value, named);
    });
  }

  /** A setting's value as its menu shows it. */
  setting(id: string, value: Scalar, unit = own(this.catalogue.phrases, `unit.${id}`)): string {
    if (this.has(`setting.${id}.${value}`)) return this.phrase(`setting.${id}.${value}`);
    if (typeof value !== "number") return this.show(value);
    if (unit === "time" || id === CLOSING_TIME) return value ? timeOfDay(value) : "–";
    return unit === "length" ? this.length(value, EXACT) : String(value);
  }

  /** A phrase, or for a rule's id the reason why that rule refuses. */
  say({ key, args = {} }: Text): string {
    const rule = this.rule(key);
    if (!rule) return this.phrase(key, args);
    const { refusal } = rule;
    if (refusal && placeholders(refusal).every((name) => name in args)) return this.fill(refusal, args);
    return `${rule.title}: ${rule.text}`;
  }

  show(value: Value | undefined, named: unknown[] = []): string {
    if (value === null || value === undefined) return "–";
    if (typeof value === "boolean") return t(value ? "yes" : "no");
    if (typeof value === "number") return String(value);
    if (Array.isArray(value)) return value.map((part) => this.show(part, named)).join(", ") || "–";
    if (typeof value === "object") return this.length(value.length);
    return this.#tellApart(value, named) ?? this.word(value);
  }

  word(value: string): string {
    const word = own(this.catalogue.phrases, `word.${value}`);
    if (word === undefined) return this.title(value);
    return this.#viewpoint && PART_OF_THE_TABLE.test(value) ? this.#viewpoint.place(word) : word;
  }

  /** Tenths of a millimetre to the base game's unit. */
  get unit(): number {
    return this.catalogue.unit === "inch" ? INCH : CM;
  }

  get unitSign(): string {
    return this.unit === INCH ? "″" : "cm";
  }

  /**
   * In tenths, but not rounded to a whole or half, where limits lie: the smallest step past one shows.
   * A move that ends a hair short of its limit, or of nothing, reads as the round figure.
   */
  length(length: number, digits?: number): string {
    const rounded = (places: number) => Number((length / this.unit).toFixed(places));
    const shortfall = rounded(1) * this.unit - length;
    const isRound = length <= HAIR || (shortfall >= 0 && shortfall <= HAIR);
    const plain = isRound ? 1 : [1, 2].find((places) => rounded(places) % 0.5);
    const figure = String(rounded(digits ?? plain ?? EXACT));
    const local = this.catalogue.language === "de" ? figure.replace(".", ",") : figure;
    return local + (this.unit === INCH ? "″" : "\u00a0cm");
  }

  /** Of a piece, a terrain piece, a zone or a side. */
  name(id: string): string | undefined {
    this.#names ??= this.#nameEverything();
    return this.#names.get(id);
  }

  profile(profile: Pick<Profile, "name" | "label">): string {
    return profile.label ? this.phrase(profile.label) : profile.name;
  }

  seat(seat: number): string {
    if (seat === UMPIRE) return t("umpire");
    const players = this.view?.players ?? [];
    const [name, place] = [players[seat - 1]?.name, t("seat", { n: seat })];
    // Older games, and the open seats of a branch, can have namesakes.
    const isShared =
      name === t("umpire") || players.some((other) => other.seat !== seat && other.name === name);
    return name && isShared ? `${name} (${place})` : name || place;
  }

  /** These words with other names for the seats, among them seats that are gone. */
  naming(names: Map<number, string>): Words {
    const seated = this.view?.players ?? [];
    const players = Array.from({ length: Math.max(seated.length, ...names.keys()) }, (_, index) => ({
      ...(seated[index] ?? { seat: index + 1, side: "" }),
      name: names.get(index + 1) ?? "",
    }));
    return new Words(this.catalogue, this.view && { ...this.view, players }, this.home);
  }

  side(side: string): string {
    const team = this.view?.players.filter((player) => player.side === side) ?? [];
    return team.map((player) => this.seat(player.seat)).join(" & ") || side;
  }

  /** The conditions that have a phrase. The others are bookkeeping. */
  conditions(thing: Piece | Terrain): string[] {
    return Object.entries(thing.conditions ?? {})
      .filter(([name]) => this.has(`condition.${name}`))
      .map(([name, value]) => this.condition(name, value));
  }

  /** Whether a condition must not be on show unasked. At the table, a phone lies where all can read it. */
  isSecret(condition: string): boolean {
    return this.view?.mode === "table" && this.has(`secret.${condition}`);
  }

  /** A base game may have a word of its own for them. */
  wounds(n: number): string {
    return this.has("piece.wounds") ? this.phrase("piece.wounds", { n }) : t("wounds", { n });
  }

  condition(name: string, value: Scalar = true): string {
    return this.phrase(`condition.${name}`, { value });
  }

  /** A template may lead a name in as `piece.several` does. A single model goes by its name alone. */
  #withoutUnitsOfOne(template: string, args: Args): string {
    const leadIn = this.catalogue.phrases[SEVERAL]?.split("{")[0];
    if (!leadIn) return template;
    return template.replace(new RegExp(`${leadIn}(\\{([\\w-]+)\\})`, "gi"), (all, placeholder, name) => {
      const piece = own(this.view?.pieces, `${args[name]}`);
      return piece && (piece.profile.models ?? 1) === 1 ? placeholder : all;
    });
  }

  /** A piece's name, with its owner's if another army has a namesake. */
  #tellApart(id: string, named: unknown[]): string | undefined {
    const name = this.name(id);
    const pieces = this.view?.pieces ?? {};
    const side = own(pieces, id)?.side;
    if (!side || side === this.home || named.includes(side)) return name;
    const shared = Object.values(pieces).some((other) => other.side !== side && this.name(other.id) === name);
    return shared ? `${name} (${this.side(side)})` : name;
  }

  #nameEverything(): Map<string, string> {
    const names = new Map<string, string>();
    if (!this.view) return names;
    const { pieces, terrain, zones, players } = this.view;
    const things = [
      ...Object.values(pieces).map((piece) => ({
        id: piece.id,
        group: piece.side,
        name: this.profile(piece.profile) || this.word(piece.kind),
      })),
      ...Object.values(terrain).map(({ id, kind, name = "", label }) => ({
        id,
        group: "terrain",
        name: name || (label ? this.phrase(label) : this.word(kind)),
      })),
    ];
    // Namesakes are numbered, within their own army.
    const namesakes = new Map<string, string[]>();
    for (const { id, group, name } of things) {
      namesakes.set(`${group} ${name}`, [...(namesakes.get(`${group} ${name}`) ?? []), id]);
    }
    for (const { id, group, name } of things) {
      const alike = namesakes.get(`${group} ${name}`) ?? [];
      names.set(id, alike.length > 1 ? `${name} ${alike.indexOf(id) + 1}` : name);
    }
    Object.keys(zones).forEach((id, index) => {
      names.set(id, this.has(`word.${id}`) ? this.word(id) : t("zone", { n: index + 1 }));
    });
    for (const { side } of players) names.set(side, this.side(side));
    return names;
  }
}
