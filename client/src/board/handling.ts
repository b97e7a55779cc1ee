// What taps and drags mean on the live board.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Draft, Piece, Point, Pose, View } from "../protocol";
import type { Offer, Session } from "../session/session";
import { nearest, REACH, squared, terrainAt } from "./aim";
import { project } from "./camera";
import { namedIn, shapesAbout, shapesOf } from "./drawing/Figures";
import { boxAt, type Sheet } from "./drawing/lettering";
import { isCloud, onBoard } from "./drawing/Pieces";
import { armed, asked, drawnField, isDrawn, overlay, picking, selected } from "./focus";
import {
  baseOf,
  bearing,
  block,
  boxAround,
  distance,
  distanceTo,
  figureShape,
  footprint,
  ground,
  least,
  minus,
  plus,
  pointOf,
  poseOf,
  toTable,
  whole,
} from "./geometry";
import type { Drag } from "./gestures";
import { Move } from "./move";
import type { Hands } from "./Stage";
import { Viewpoint } from "./viewpoint";

const LOOK_AHEAD = 1000;
const ELBOW_ROOM = 800;
/** In pixels: the turn handle's size, and how far ahead of its piece it may lie. */
const [HANDLE, HANDLE_GAPS] = [26, [46, 34, 58, 70, 82, 94, 106]];
const RULER_EVERY_MS = 80;

export class Handling implements Hands {
  readonly viewpoint = new Viewpoint();
  readonly move = signal<Move | null>(null);
  readonly measuring = signal(false);
  readonly ruler = signal<Point[]>([]);
  readonly ping = signal<Point[]>([]);
  /** 0 for no rings, else which of the spacings. */
  readonly rings = signal(0);

  #grabbing = false;
  #framedTurn = "";
  /** What the turn handle turns, and where it is drawn. */
  private handle?: { pose: Pose; at: Point };

  constructor(readonly session: Session) {}

  private get view(): View {
    return this.session.view.value;
  }

  /** The move that opens by itself, because nothing else can be done. */
  get unasked(): Offer | undefined {
    const flow = this.session.offers.value.filter((offer) => !offer.aside);
    return flow.length === 1 ? flow.find(isDrawn) : undefined;
  }

  /** Keeps the move in step with the armed offer, until the returned function is called. */
  start(): () => void {
    const stop = effect(() => {
      const offer = this.session.offers.value.find(({ id }) => id === armed.value) ?? this.unasked;
      untracked(() => this.arm(offer));
    });
    // The warnings on an offer are drawn, so those whom they name belong in the picture as a question's do.
    const warning = computed(() =>
      this.session.offers.value.find((one) => !one.aside && !one.subject && one.figures?.length),
    );
    // So do the enemies that a move may be aimed at.
    const attack = computed(() => {
      const [move, view] = [this.move.value, this.session.view.peek()];
      const sides = namedIn(view, [move?.offer.fields]).flatMap((id) => view.pieces[id]?.side ?? []);
      return sides.some((side) => side !== move?.piece?.side) ? move?.offer : undefined;
    });
    const stopLooking = effect(() => {
      const [id, question] = [selected.value, asked.value ?? attack.value ?? warning.value ?? null];
      untracked(() => this.#look(id, question));
    });
    return () => {
      stopLooking();
      stop();
      this.arm(undefined);
    };
  }

  /** Frames the pieces and marked places: anew with each turn, and when one of them leaves the picture. */
  follow(): void {
    const { view, viewpoint } = this;
    const marked = Object.values(view.terrain).filter(
      ({ conditions = {} }) => Object.keys(conditions).length,
    );
    const shapes = [...onBoard(view).flatMap(footprint), ...marked.map(ground)];
    const turn = `${view.round} ${view.active}`;
    if (this.#grabbing || (turn === this.#framedTurn && viewpoint.frames(boxAround(shapes)))) return;
    // Armies are set up on the whole table.
    viewpoint.attend(view.round && shapes.length ? boxAround(shapes, ELBOW_ROOM) : null, !!this.#framedTurn);
    this.#framedTurn = turn;
  }

  /** Follows the selection, but never while a finger is on its way. */
  #look(id: string | null, question: Offer | null): void {
    const concerned = question ? shapesAbout(this.view, question) : [];
    const piece = this.view.pieces[id ?? ""];
    const pose = piece && poseOf(piece);
    if (this.#grabbing) return;
    if (concerned.length) this.viewpoint.enclose(boxAround(concerned));
    else if (pose && this.drawnOffers(id).length)
      this.viewpoint.approach(pointOf(pose), toTable(pose, 0, LOOK_AHEAD));
    else if (pose && !this.viewpoint.shows(pointOf(pose))) this.viewpoint.fit();
    else if (!pose) this.viewpoint.withdraw();
  }

  arm(offer: Offer | undefined, first?: Draft): Move | null {
    if (offer?.id !== this.move.value?.offer.id) {
      this.move.value?.close();
      this.move.value = offer ? new Move(this.session, offer, first) : null;
      if (offer) this.measuring.value = false;
    }
    batch(() => {
      armed.value = offer?.id ?? null;
      if (offer?.subject) selected.value = offer.subject;
    });
    return this.move.value;
  }

  cancel(): void {
    this.arm(undefined);
    selected.value = null;
  }

  drawnOffers(piece: string | null | undefined): Offer[] {
    return this.session.offers.value.filter(
      (offer) => piece && offer.subject === piece && !offer.aside && isDrawn(offer),
    );
  }

  #routeOffer(piece: string | null | undefined): Offer | undefined {
    const current = this.move.value;
    if (current && current.offer.subject === piece) return current.offer;
    return this.drawnOffers(piece).find((offer) => drawnField(offer)?.type === "route");
  }

  /** It gives way to names, and to pieces that a finger may be meant for. */
  placeHandle(sheet: Sheet) {
    const move = this.move.value;
    const piece = move
      ? move.isRoute && move.shown
      : this.#routeOffer(selected.value) && this.view.pieces[selected.value ?? ""];
    const pose = piece && (piece.stands?.[move?.stand.value ?? -1] ?? poseOf(piece));
    const formIsOpen = !move && asked.value;
    this.handle = undefined;
    if (pose && !formIsOpen && !this.measuring.value) {
      const camera = this.viewpoint.camera.value;
      const places = HANDLE_GAPS.map((gap) => toTable(pose, 0, baseOf(piece).depth / 2 + gap / camera.scale));
      const free = places.find((place) => sheet.isFree(boxAt(project(camera, place), HANDLE)));
      this.handle = { pose, at: free ?? (places[0] as Point) };
    }
    return this.handle;
  }

  #pieceAt(point: Point, among = onBoard(this.view)): string | undefined {
    const find = (pieces: Piece[]) =>
      nearest(
        this.view,
        pieces.map(({ id }) => id),
        point,
        this.viewpoint.span(REACH),
      );
    return find(among.filter((piece) => !isCloud(piece))) ?? find(among);
  }

  tap(at: Point): void {
    const point = this.viewpoint.point(at);
    const area = overlay.value?.figures?.find((one) => one.pick && !distanceTo([figureShape(one)], point));
    const option = nearest(this.view, picking.value?.options ?? [], point, this.viewpoint.span(REACH));
    const piece = this.#pieceAt(point);
    const onPiece = piece && distanceTo(shapesOf(this.view, piece), point) === 0;
    // A tap on another piece that could move is a change of mind, and no aim.
    if (onPiece && !option && piece !== this.move.value?.offer.subject && this.drawnOffers(piece).length)
      this.arm(undefined);
    const move = option || area ? null : (this.move.value ?? (onPiece ? null : this.#placing()));
    if (this.ruler.value.length) this.measure([]);
    if (area) area.pick?.();
    else if (option) picking.value?.pick(option);
    else if (!move) this.#toggle(piece ?? terrainAt(this.view, point, 0));
    else if (move.state.value !== "sending") move.aim({ target: point });
  }

  #toggle(id: string | undefined): void {
    selected.value = id && id !== selected.value ? id : null;
  }

  /** While pieces wait beside the board, a tap sets down the selected one, or else the next. */
  #placing(): Move | null {
    const waiting = Object.values(this.view.pieces).filter(
      (piece) => !poseOf(piece) && !piece.carrier && !piece.removed,
    );
    const offers = waiting.flatMap(({ id }) => this.drawnOffers(id));
    const offer = offers.find(({ subject }) => subject === selected.value) ?? offers[0];
    return offer ? this.arm(offer) : null;
  }

  hold(at: Point): void {
    this.ping.value = [whole(this.viewpoint.point(at))];
    this.session.signal({ kind: "ping", points: this.ping.value });
    navigator.vibrate?.(20);
  }

  measure(points: Point[]): void {
    this.ruler.value = points;
    this.session.signal({ kind: "ruler", points });
  }

  grab(at: Point): Drag | undefined {
    const point = this.viewpoint.point(at);
    if (this.measuring.value && this.session.outlook.value.may_measure !== false)
      return this.#dragRuler(whole(point));
    const before = { move: this.move.value, legs: this.move.value?.legs.value, selected: selected.value };
    if (before.move?.state.value === "sending") return undefined;
    this.#grabbing = true;
    const follow = this.#grabHandle(point) ?? this.#grabPiece(point);
    const move = this.move.value;
    this.#grabbing = !!follow && !!move;
    if (!follow || !move) return undefined;
    const drop = () => {
      move.held.value = null;
      this.#grabbing = false;
    };
    return {
      move: (to) => batch(() => follow(this.viewpoint.point(to))),
      drop,
      cancel: () => {
        this.arm(before.move?.offer);
        this.move.value?.restore(before.legs ?? [{}]);
        selected.value = before.selected;
        drop();
      },
    };
  }

  #dragRuler(start: Point): Drag {
    let sent = 0;
    return {
      move: (to) => {
        this.ruler.value = [start, whole(this.viewpoint.point(to))];
        if (performance.now() - sent < RULER_EVERY_MS) return;
        sent = performance.now();
        this.measure(this.ruler.value);
      },
      drop: () => this.measure(this.ruler.value),
      cancel: () => this.measure([]),
    };
  }

  #grabHandle(point: Point) {
    const { handle } = this;
    if (!handle || distance(handle.at, point) > this.viewpoint.span(REACH)) return undefined;
    const move = this.move.value ?? this.arm(this.#routeOffer(selected.value));
    return (to: Point) => move?.aim({ facing: squared(bearing(handle.pose, to)) });
  }

  #grabPiece(point: Point) {
    const current = this.move.value;
    const reach = this.viewpoint.span(REACH);
    if (current && !current.isRoute && distance(current.leg.target ?? [Infinity, 0], point) <= reach) {
      return (to: Point) => current.aim({ target: to });
    }
    const id = this.#pieceAt(
      point,
      onBoard(this.view).filter(
        (piece) => this.drawnOffers(piece.id).length || piece.id === current?.offer.subject,
      ),
    );
    const toPiece = id ? distanceTo(shapesOf(this.view, id), point) : Infinity;
    const toGhost = current?.aimed && current.shown ? distanceTo(footprint(current.shown), point) : Infinity;
    const byGhost = toGhost <= Math.min(reach, toPiece);
    const move = byGhost ? current : id && this.arm(this.#routeOffer(id) ?? this.drawnOffers(id)[0]);
    if (!move) return undefined;
    if (!byGhost && move.aimed) move.restore([{}]);

    const piece = move.shown as Piece;
    if (!move.isRoute) return (to: Point) => move.aim({ target: to });
    const stands = move.byStand.value ? (piece.stands ?? []) : [];
    const stand = least(stands, (pose) => distanceTo([block(pose, baseOf(piece))], point));
    move.goOn(stand && stands.indexOf(stand));
    const start = stand ?? (poseOf(piece) as Pose);
    const offset = minus(start, point);
    const ghost = { piece: piece.id, pose: poseOf(piece) as Pose };
    return (to: Point) => {
      const pose: Pose = [...plus(to, offset), start[2]];
      move.held.value = stand
        ? { ...ghost, stands: stands.map((each) => (each === stand ? pose : each)) }
        : ghost;
      move.heldAt.value = pointOf(stand ? ghost.pose : pose);
      move.aim({ target: pointOf(pose) });
    };
  }
}
