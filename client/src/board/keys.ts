// What the keyboard means on the live board.
import type { Piece, Pose } from "../protocol";
import { outlookOf } from "./camera";
import { shapesOf } from "./drawing/Figures";
import { selected } from "./focus";
import { boxAround, centreOf, compass, DEGREE, pointOf, poseOf, toTable } from "./geometry";
import type { Handling } from "./handling";
import { arrowOf } from "./Stage";

export function pressKey(handling: Handling, event: KeyboardEvent): boolean {
  const key = event.key.toLowerCase();
  if (key === "escape") handling.cancel();
  else if (key === "enter") void handling.move.value?.confirm();
  else if (key === "backspace") handling.move.value?.undoLeg();
  else if (key === " ") handling.move.value?.goOn();
  else if (key === "n" || key === "p") selectNext(handling, key === "n" ? 1 : -1);
  else return steer(handling, event, key);
  return true;
}

function selectNext(handling: Handling, step: number): void {
  const pieces = Object.values(handling.session.view.value.pieces).filter(
    (piece) => poseOf(piece) || handling.drawnOffers(piece.id).length,
  );
  const isOwn = (piece: Piece) => Number(piece.side === handling.session.side.value);
  const ids = pieces.sort((a, b) => isOwn(b) - isOwn(a)).map(({ id }) => id);
  const id = ids.at((ids.indexOf(selected.value ?? "") + step) % ids.length);
  handling.arm(undefined);
  selected.value = id ?? null;
}

function steer(handling: Handling, event: KeyboardEvent, key: string): boolean {
  const [arrow, turn] = [arrowOf(event), { q: -1, e: 1 }[key]];
  const move =
    (arrow || turn) && (handling.move.value ?? handling.arm(handling.drawnOffers(selected.value)[0]));
  if (!move) return false;
  const view = handling.session.view.value;
  const side = move.piece?.side ?? handling.session.side.value;
  const home = Object.values(view.zones).find((zone) => zone.side === side);
  const middle = home ? centreOf(boxAround(shapesOf(view, home.id))) : [view.width / 2, view.depth / 2];
  const pose = (move.shown && poseOf(move.shown)) ?? ([...middle, outlookOf(view, side)] as Pose);
  const step = handling.session.words.value.unit * (event.shiftKey ? 0.1 : 1);
  const from: Pose = [...(move.leg.target ?? pointOf(pose)), handling.viewpoint.camera.value.turn];
  if (arrow) move.aim({ target: toTable(from, arrow[0] * step, -arrow[1] * step) });
  else
    move.aim({
      facing: compass((move.leg.facing ?? pose[2]) + (turn ?? 0) * (event.shiftKey ? 1 : 15) * DEGREE),
    });
  return true;
}
