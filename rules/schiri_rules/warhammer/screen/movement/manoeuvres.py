"""Turning on the spot, changing formation, and reforming."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from schiri_events.outcomes import Moved, Reformed
from schiri_events.values import FULL_TURN, INCH, Answer, Length, Piece, PieceId, Pose, RuleId, Side, Text
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import HALF_TURN, bearing
from schiri_rules.geometry.convex import centre_of
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.kernel.forms import Choice, Data, Number, Route
from schiri_rules.kernel.hooks import MoveEnded, Moving
from schiri_rules.kernel.offers import Draft, Ghost, Offer, Preview, Refusal
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from ...board.formations import TURNS, formation_steps, furthest_walk, places, reshaped, settled, turned
from ...board.gaits import Handling, handling, spent, walk
from ...board.routes import Course
from ...board.sight import arc_figure
from ...happenings import Exits
from ...names import MOVEMENT, Condition, Mark, MoveRule
from ...procedures.rolling import mark
from ...troops.units import allowance, frontage, is_free, units_of
from .dragging import drafted_route

ABOUT = "about"
_TURN = Choice("turn", tuple(TURNS), optional=True)
_ROUTE, _ABOUT_FIELD = Route("route", optional=True), Data("about", "drawn", optional=True)
_LABELS = (Text("wh.face-about"),)

rules = Rulebook()


class Manoeuvre(Action, frozen=True):
    """A turn on the spot, a new frontage, or the one after the other."""

    kind = "wh.manoeuvre"
    piece: PieceId
    turn: str | None = None
    files: int | None = None


class Reform(Action, frozen=True):
    """Only the last pose's facing counts: the centre stays where it is."""

    kind = "wh.reform"
    piece: PieceId
    route: tuple[Pose, ...] = ()
    files: int | None = None
    about: bool = False


class _Change(NamedTuple):
    shape: Piece
    costs: dict[RuleId, int]


def _left(unit: Piece, full: int) -> int:
    """What is left of a unit's normal move, before or after its route."""
    used = unit.conditions.get(Mark.WALKED, spent(unit))
    return full - used if isinstance(used, int) else -1


def _offers_for(table: Table, unit: Piece) -> list[Offer]:
    marks, halted, most = unit.conditions, unit.conditions.get(Mark.HALTED), places(unit)
    if halted:
        may_reform, may_manoeuvre = halted == MoveRule.RALLY, False
    elif handling(unit) == Handling.RANKED:
        full = allowance(table, unit)
        may_reform, may_manoeuvre = not spent(unit), _left(unit, full) >= full // 4 > 0
    else:
        may_reform, may_manoeuvre = False, Mark.RESHAPED not in marks
    files, offers = Number("files", 1, most, optional=True, default=frontage(unit)), []
    if may_reform and Mark.WALKED not in marks:
        offers.append(
            Offer(Reform.kind, [{ABOUT: True}], unit.id, (_ROUTE, files, _ABOUT_FIELD), labels=_LABELS)
        )
    if may_manoeuvre and most > 1:
        offers.append(Offer(Manoeuvre.kind, [{"turn": ABOUT}], unit.id, (_TURN, files), labels=_LABELS))
    return offers


@rules.offers_in(MOVEMENT)
def manoeuvres(situation: Situation, side: Side) -> Iterator[Offer]:
    for unit in units_of(situation.table, side):
        if is_free(unit) and Condition.GUARDING not in unit.conditions:
            offers = _offers_for(situation.table, unit)
            if offers and not situation.forbidden(Moving(unit.id)):
                yield from offers


def _check_room(situation: Situation, unit: Piece, shape: Piece) -> None:
    """Refuses a formation that has no room. Facing about covers the same ground, so it always has."""
    turn = (pose_of(shape).facing - pose_of(unit).facing) % FULL_TURN
    if shape.files != unit.files or turn not in (0, HALF_TURN):
        gait = replace(walk(situation.table, unit), allowance=places(unit) * unit.profile.base.depth)
        course = Course(situation.table, unit, gait, Exits(unit.id))
        if rule := course.bar_on_standing(pose_of(shape), shape):
            raise Refusal(rule)


def _manoeuvred(situation: Situation, unit: Piece, turn: object, files: object) -> _Change:
    table, shape = situation.table, unit
    full = allowance(table, unit) if handling(unit) == Handling.RANKED else 0
    costs: dict[RuleId, int] = {}
    if isinstance(turn, str) and turn in TURNS:
        shape, costs[MoveRule.ABOUT_TURN] = turned(unit, TURNS[turn]), full // 4
    if type(files) is int and 1 <= files <= places(unit) and files not in (frontage(unit), frontage(shape)):
        costs[MoveRule.FORMATION] = formation_steps(table, shape, files) * full // 2
        shape = replace(shape, files=files)
    if not costs:
        raise Refusal(MoveRule.FORMATION, "wh.no-change")
    cost, left = sum(costs.values()), _left(unit, allowance(table, unit))
    if cost and cost > left:
        raise Refusal(list(costs)[-1], distance=Length(cost), allowance=Length(left))
    _check_room(situation, unit, shape)
    return _Change(shape, costs)


def once_turned(situation: Situation, unit: Piece, turn: str) -> Piece | None:
    """The unit as it would be after a turn on the spot, if it may make one."""
    if not any(offer.kind == Manoeuvre.kind for offer in _offers_for(situation.table, unit)):
        return None
    try:
        shape, costs = _manoeuvred(situation, unit, turn, None)
    except Refusal:
        return None
    marks = unit.conditions | {Mark.SPENT.value: spent(unit) + sum(costs.values())}
    return replace(shape, pose=settled(situation.table, shape), conditions=marks)


def take_shape(ref: Referee, unit: Piece, shape: Piece, rule: RuleId) -> None:
    if shape.files != unit.files:
        ref.record(Reformed(unit.id, shape.files, shape.guests))
    if shape.pose != unit.pose:
        ref.record(Moved(unit.id, (settled(ref.table, shape),), rule))
    mark(ref, unit.id, Condition.MOVED)


@rules.performs(Manoeuvre)
async def manoeuvre(ref: Referee, side: Side, action: Manoeuvre) -> None:
    ref.require(Moving(action.piece))
    unit = ref.table.pieces[action.piece]
    shape, costs = _manoeuvred(ref, unit, action.turn, action.files)
    for rule, cost in costs.items():
        if not ref.rule(rule, True, unit=unit.id, distance=Length(cost), files=shape.files):
            return
    take_shape(ref, unit, shape, next(iter(costs)))
    if cost := sum(costs.values()):
        account = Mark.WALKED if Mark.WALKED in unit.conditions else Mark.SPENT
        mark(ref, unit.id, account, int(unit.conditions.get(account, 0)) + cost)
    else:
        mark(ref, unit.id, Mark.RESHAPED)
    if Mark.WALKED in unit.conditions:
        await ref.announce(MoveEnded(unit.id))


def _shown(unit: Piece, shape: Piece, answer: Answer, used: int, left: int) -> Preview:
    ghost = Ghost(unit.id, pose_of(shape), files=shape.files)
    return Preview(answer, (ghost,), (arc_figure(shape, 8 * INCH),), used, left)


@rules.previews(Manoeuvre)
def preview_manoeuvre(situation: Situation, side: Side, piece: PieceId | None, draft: Draft) -> Preview:
    unit, turn = situation.table.pieces[piece or ""], draft.answer.get("turn")
    try:
        shape, costs = _manoeuvred(situation, unit, turn, draft.answer.get("files"))
    except Refusal as refusal:
        return Preview(rule=refusal.rule)
    answer: Answer = {"turn": turn} if MoveRule.ABOUT_TURN in costs else {}
    answer |= {"files": shape.files} if MoveRule.FORMATION in costs else {}
    return _shown(
        unit, shape, answer, sum(costs.values()), max(0, _left(unit, allowance(situation.table, unit)))
    )


def reformed(situation: Situation, unit: Piece, files: int, facing: int) -> Piece:
    shape = reshaped(unit, files, facing)
    walked, most = furthest_walk(unit, shape), 2 * allowance(situation.table, unit)
    if walked > max(most, 1):
        raise Refusal(MoveRule.REFORM, distance=Length(walked), allowance=Length(most))
    _check_room(situation, unit, shape)
    return shape


@rules.performs(Reform)
async def reform(ref: Referee, side: Side, action: Reform) -> None:
    ref.require(Moving(action.piece))
    unit = ref.table.pieces[action.piece]
    facing = action.route[-1].facing if action.route else pose_of(unit).facing + HALF_TURN * action.about
    shape = reformed(ref, unit, action.files or unit.files, facing)
    if ref.rule(MoveRule.REFORM, True, unit=unit.id, files=frontage(shape)):
        take_shape(ref, unit, shape, MoveRule.REFORM)
        mark(ref, unit.id, Mark.WALKED, MoveRule.REFORM)
        mark(ref, unit.id, Mark.NO_SHOOTING, MoveRule.REFORM)
        await ref.announce(MoveEnded(unit.id))


@rules.previews(Reform)
def preview_reform(situation: Situation, side: Side, piece: PieceId | None, draft: Draft) -> Preview:
    """Dragging points the unit at the finger."""
    unit, files = situation.table.pieces[piece or ""], draft.answer.get("files")
    files = files if type(files) is int and 1 <= files <= places(unit) else frontage(unit)
    try:
        facing = (drafted_route(draft) or (pose_of(unit),))[-1].facing
        if draft.facing is not None:
            facing = draft.facing
        elif draft.target:
            facing = bearing(centre_of(unit), draft.target)
        elif draft.answer.get(ABOUT):
            facing += HALF_TURN
        shape = reformed(situation, unit, files, facing)
    except Refusal as refusal:
        return Preview(rule=refusal.rule)
    full = allowance(situation.table, unit)
    return _shown(unit, shape, {"route": [list(pose_of(shape))], "files": files}, full, full)
