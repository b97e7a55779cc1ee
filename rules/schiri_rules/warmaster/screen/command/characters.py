"""Characters move once at the end of the Command phase, and may join a unit."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist
from typing import ClassVar

from schiri_events.outcomes import ConditionGained, ConditionLost, Moved
from schiri_events.values import CM, Figure, Length, Piece, PieceId, Pose, Side, Text
from schiri_rules.geometry.measure import furthest
from schiri_rules.geometry.shapes import Shape, block, pose_of
from schiri_rules.geometry.sliding import collide
from schiri_rules.geometry.trigonometry import total
from schiri_rules.kernel.forms import Data, Route
from schiri_rules.kernel.hooks import MoveEnded, Moving
from schiri_rules.kernel.offers import Barred, Draft, Ghost, Offer, Preview, Refusal
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from ...board.board import Board, board_of
from ...board.routes import squeezes
from ...names import Mark, Rule
from ...troops.pieces import FLYING_PACE, characters_of, flies
from ...troops.vocabulary import Troop
from ..movement.steering import MOST_LEGS, aimed, as_answer, at_the_limit, checked_poses, read_intent

rules = Rulebook()

CHARACTER_PACE = 60 * CM
_FIELDS = (Route("path", optional=True), Data("target", "drawn", optional=True))
_STAY = (Text("wm.stay"),)


class MoveCharacter(Action, frozen=True):
    kind: ClassVar[str] = "wm.move-character"
    piece: PieceId
    path: tuple[Pose, ...] = ()
    target: PieceId = ""
    """The unit that it joins."""


def pace(hero: Piece) -> int:
    return FLYING_PACE if flies(hero) else CHARACTER_PACE


def check_walk(board: Board, hero: Piece, path: Sequence[Pose]) -> int:
    """Refuses a path that a character cannot take, and returns the length of one that it can."""
    trail = (pose_of(hero).point, *(pose.point for pose in path))
    length, place = round(total(dist(a, b) for a, b in pairwise(trail))), block(path[-1], hero.profile.base)
    if length > pace(hero):
        lengths = {"distance": Length(length), "allowance": Length(pace(hero))}
        raise Refusal(Rule.CHARACTER, "wm.too-far", unit=hero.id, **lengths)
    if not board.on_table(place):
        raise Refusal(Rule.CHARACTER, "wm.leaves-table", unit=hero.id)
    walks, area, reach = not flies(hero), Shape(trail), CM + hero.profile.base.width + hero.profile.base.depth
    for ground in board.land.barriers(Troop.INFANTRY).near(area, reach):
        if collide(place, ground.shape) or (walks and squeezes(trail, CM, ground.shape)):
            raise Refusal(ground.rule, "wm.barred-ground", unit=hero.id, ground=ground.id)
    for foe in board.enemies_near(hero.side, area, reach):
        if any(collide(place, part) or (walks and squeezes(trail, CM, part)) for part in foe.parts):
            raise Refusal(Rule.CHARACTER, "wm.in-the-way", unit=hero.id, other=foe.id)
    return length


def _touched(board: Board, hero: Piece, pose: Pose) -> list[PieceId]:
    place = block(pose, hero.profile.base)
    units = [body for body in board.bodies if body.side == hero.side and body.touches(place)]
    return [body.id for body in sorted(units, key=lambda body: dist(body.shape.centre, pose.point))]


def character_offers(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    for hero in characters_of(situation.table, side):
        if Mark.MOVED in hero.conditions:
            yield Barred(MoveCharacter.kind, Rule.CHARACTER, hero.id)
        elif ban := situation.forbidden(Moving(hero.id)):
            yield Barred(MoveCharacter.kind, ban, hero.id)
        elif hero.pose:
            yield Offer(MoveCharacter.kind, [{}], hero.id, _FIELDS, labels=_STAY, rule=Rule.CHARACTER)


def have_all_moved(situation: Situation, side: Side) -> bool:
    """Whether a side has characters, and none of them may still move."""
    has_some = False
    for entry in character_offers(situation, side):
        if isinstance(entry, Offer):
            return False
        has_some = True
    return has_some


@rules.performs(MoveCharacter)
async def move_character(ref: Referee, side: Side, action: MoveCharacter) -> None:
    ref.require(Moving(action.piece))
    hero, board = ref.table.pieces[action.piece], board_of(ref.table)
    path = checked_poses(ref.table, action.path)
    length = check_walk(board, hero, path) if path else 0
    if action.target and action.target not in _touched(board, hero, path[-1] if path else pose_of(hero)):
        raise Refusal(Rule.CHARACTER, "wm.join-by-touch", unit=hero.id)
    ref.record(ConditionGained(hero.id, Mark.MOVED, until="turn"))
    moves = bool(path) and ref.rule(
        Rule.MOVE, True, unit=hero.id, distance=Length(length), allowance=Length(pace(hero))
    )
    if moves:
        ref.record(Moved(hero.id, path, Rule.CHARACTER))
        if Mark.JOINED in hero.conditions:
            ref.record(ConditionLost(hero.id, Mark.JOINED))
    if action.target and ref.rule(Rule.CHARACTER, "joins", character=hero.id, unit=action.target) == "joins":
        ref.record(ConditionGained(hero.id, Mark.JOINED, action.target))
    if moves:
        await ref.announce(MoveEnded(hero.id))


def walk_toward(
    board: Board, hero: Piece, legs: Sequence[Pose], goal: Pose
) -> tuple[list[Pose], Refusal | None]:
    """The path with its last leg cut to what is legal, and what cut it."""
    start = legs[-1] if legs else pose_of(hero)
    length, refusals = max(1, round(dist(start.point, goal.point))), []

    def path_for(distance: int) -> list[Pose]:
        x, y = (round(a + (b - a) * distance / length) for a, b in zip(start.point, goal.point, strict=True))
        return [*legs, Pose(x, y, goal.facing)]

    def allowed(distance: int) -> bool:
        try:
            check_walk(board, hero, path_for(distance))
        except Refusal as refusal:
            refusals.append(refusal)
            return False
        return True

    reached = furthest(length, allowed)
    return path_for(reached) if allowed(reached) else [], refusals[-1] if refusals else None


@rules.previews(MoveCharacter)
def preview_walk(situation: Situation, side: Side, piece: PieceId | None, draft: Draft) -> Preview:
    table, board = situation.table, board_of(situation.table)
    hero = table.pieces[str(piece)]
    start, hints = pose_of(hero), [Text("wm.no-orders-after")]
    if draft.target is None:
        return Preview(figures=(Figure("ring", (start.point,), pace(hero), "good"),), hints=tuple(hints))
    legs = checked_poses(table, read_intent(draft.answer).path)[: MOST_LEGS - 1]
    path, stopped = walk_toward(board, hero, legs, aimed(table, draft, start))
    hints = [at_the_limit(stopped, table).text, *hints] if stopped else hints
    rule = stopped.rule if stopped else None
    if not path:
        return Preview(hints=tuple(hints), rule=rule)
    answer, length = as_answer(path=path), check_walk(board, hero, path)
    for unit in _touched(board, hero, path[-1])[:1]:
        answer["target"] = unit
        hints.append(Text("wm.will-join", {"unit": unit}))
    line = Figure("arrow", (start.point, *(pose.point for pose in path)), length=length)
    return Preview(answer, (Ghost(hero.id, path[-1]),), (line,), length, pace(hero), tuple(hints), rule=rule)
