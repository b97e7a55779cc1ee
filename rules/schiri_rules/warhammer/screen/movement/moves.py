"""Remaining moves: walking, marching and flying along a route."""

from collections.abc import Iterator, Sequence
from math import hypot

from msgspec.structs import replace

from schiri_events.outcomes import Moved
from schiri_events.values import (
    FULL_TURN,
    INCH,
    Answer,
    Figure,
    Length,
    Piece,
    PieceId,
    Pose,
    RuleId,
    Side,
    Text,
)
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import Vector, whole
from schiri_rules.geometry.convex import centre_of, holds, patch_of
from schiri_rules.geometry.measure import touches
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.kernel.forms import Data, Route
from schiri_rules.kernel.hooks import Casting, MoveEnded, Moving, Shooting, TurnStarted
from schiri_rules.kernel.offers import Barred, Draft, Ghost, Offer, Preview, Refusal
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from ...board.board import board_of
from ...board.gaits import Gait, Handling, enemy_barring_march, gaits, march_bar, spent
from ...board.routes import LONGEST_ROUTE, Course, Leg
from ...board.sight import arc_figure, sees_all_round
from ...board.steering import Steered, steer, straight_ahead
from ...happenings import Exits, Pending, WalkedOff
from ...names import MOVEMENT, Condition, Mark, MoveRule, Rule
from ...procedures.bans import units_that_are
from ...procedures.casualties import suffer_hits
from ...procedures.joining import is_welcome, may_join
from ...procedures.rolling import mark, roll_sum
from ...troops.units import has, host, is_free, seventh, skirmishes, units_of
from ...troops.vocabulary import Trait, Troop
from . import characters
from .dragging import after_turning, drafted_route, turn_towards, way_round, why_it_stops, why_no_march
from .manoeuvres import Manoeuvre, once_turned

WALK, MARCH = "walk", "march"
CHARIOT_CRASH_STRENGTH = 6
_FIELDS = (
    Route("route", optional=True),
    Data("ahead", "drawn", optional=True),
    Data("join", "drawn", optional=True),
)
_LABELS = Text("wh.walk-ahead"), Text("wh.march-ahead")
_SILENCED_BY = (MoveRule.CHARGE, MoveRule.FAILED_CHARGE, MoveRule.RALLY, MoveRule.REFORM)

rules = Rulebook()


class Move(Action, frozen=True):
    """Along a route or, with `ahead`, straight on as far as that gait goes."""

    kind = "wh.move"
    piece: PieceId
    route: tuple[Pose, ...] = ()
    ahead: str | None = None
    join: PieceId | None = None


@rules.amends(Pending)
def anyone_free(table: Table, pending: Pending) -> None:
    if pending.phase == MOVEMENT and any(map(is_free, units_of(table, pending.side))):
        pending.anything = True


@rules.on(TurnStarted)
async def note_who_is_hemmed_in(ref: Referee, started: TurnStarted) -> None:
    if not seventh(ref.table):
        for unit in units_of(ref.table, started.side):
            if not unit.engaged and not skirmishes(unit) and enemy_barring_march(ref.table, unit):
                mark(ref, unit.id, Mark.HEMMED_IN)


def _bar_on_moving(situation: Situation, unit: Piece) -> RuleId | None:
    if halted_by := unit.conditions.get(Mark.HALTED):
        return str(halted_by)
    return Rule.MONSTER if Condition.GUARDING in unit.conditions else situation.forbidden(Moving(unit.id))


@rules.offers_in(MOVEMENT)
def moves(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    for unit in units_of(situation.table, side):
        if Mark.WALKED in unit.conditions or not is_free(unit):
            continue
        if rule := _bar_on_moving(situation, unit):
            yield Barred(Move.kind, rule, unit.id, {"unit": unit.id})
            continue
        if rule := march_bar(situation, unit):
            yield Barred(MoveRule.MARCH, rule, unit.id)
        paces = (WALK,) if rule else (WALK, MARCH)
        answers = [{"ahead": pace} for pace in paces]
        labels, final = _LABELS[: len(paces)], _may_walk_off(situation, unit, paces[-1])
        hints = (Text("wh.may-walk-off"),) if final else ()
        yield Offer(Move.kind, answers, unit.id, _FIELDS, {"unit": unit.id}, labels, hints=hints, final=final)


def _may_walk_off(situation: Situation, unit: Piece, pace: str) -> bool:
    """Whether one tap on a suggestion could take a unit off the table."""
    if not situation.consult(Exits(unit.id)).box:
        return False
    course, steered = _ahead(situation, unit, pace)
    return bool(steered.route) and course.has_left(steered.route[-1])


def _courses(situation: Situation, unit: Piece) -> Iterator[Course]:
    exits = situation.consult(Exits(unit.id))
    return (Course(situation.table, unit, gait, exits) for gait in gaits(situation, unit))


def _ahead(situation: Situation, unit: Piece, pace: object) -> tuple[Course, Steered]:
    if pace not in (WALK, MARCH):
        raise Refusal(MoveRule.MOVE)
    for gait in gaits(situation, unit):
        if gait.marching == (pace == MARCH):
            course = Course(situation.table, unit, gait, situation.consult(Exits(unit.id)))
            return course, straight_ahead(course)
    raise Refusal(march_bar(situation, unit) or MoveRule.MARCH)


def judge(situation: Situation, unit: Piece, route: Sequence[Pose]) -> tuple[Course, Leg]:
    """The first gait in which a route is legal. If there is none, why the longest gait fails."""
    if len(route) > LONGEST_ROUTE or not all(0 <= pose.facing < FULL_TURN for pose in route):
        raise Refusal(MoveRule.MOVE, "wh.odd-route", most=LONGEST_ROUTE)
    failures = []
    for course in _courses(situation, unit):
        leg = course.follow(route)
        if not leg.barred:
            return course, leg
        failures.append((course.gait, leg))
    gait, leg = max(failures, key=lambda failure: failure[0].allowance)
    if leg.barred == MoveRule.MARCH and leg.rough:
        gait, leg = failures[-2]
    rule = leg.barred or gait.rule
    if rule != gait.rule or leg.cost <= gait.allowance:
        raise Refusal(rule)
    could_march = not gait.marching and not gait.flying and leg.cost <= 2 * gait.allowance and not leg.rough
    rule = (could_march and march_bar(situation, unit)) or rule
    raise Refusal(rule, distance=Length(leg.cost), allowance=Length(gait.allowance))


def _go_ahead(situation: Situation, unit: Piece, pace: object) -> tuple[tuple[Pose, ...], Course, Leg]:
    """A march that gets no further than a walk counts as one."""
    course, steered = _ahead(situation, unit, pace)
    route = tuple(steered.route)
    course, leg = judge(situation, unit, route) if course.gait.marching else (course, steered.leg)
    return route, course, leg


def _host_for(table: Table, hero: Piece, pose: Pose, name: PieceId) -> Piece | None:
    unit = table.pieces.get(name)
    if unit is None or unit.pose is None or not (may_join(hero, unit) and is_welcome(table, hero, unit)):
        return None
    fits = touches(patch_of(hero, pose), patch_of(unit)) and characters.has_room_for(table, unit, hero)
    return unit if fits else None


def trail(unit: Piece, route: Sequence[Pose], length: int | None = None) -> Figure:
    return Figure("arrow", (pose_of(unit).point, *(pose.point for pose in route)), length=length)


async def cross_rough_ground(ref: Referee, piece: PieceId) -> None:
    unit = ref.table.pieces[piece]
    if unit.profile.troop == Troop.CHARIOT and not unit.removed:
        hits = await roll_sum(ref, 1, Rule.CHARIOT, unit)
        ref.rule(MoveRule.TERRAIN, "jolted", unit=piece, hits=hits)
        await suffer_hits(ref, piece, hits, CHARIOT_CRASH_STRENGTH, Rule.CHARIOT)


@rules.performs(Move)
async def move(ref: Referee, side: Side, action: Move) -> None:
    ref.require(Moving(action.piece))
    unit = ref.table.pieces[action.piece]
    if action.ahead is None:
        route, (course, leg) = action.route, judge(ref, unit, action.route)
    else:
        route, course, leg = _go_ahead(ref, unit, action.ahead)
    gait, end = course.gait, route[-1] if route else pose_of(unit)
    joined = None if action.join is None else _host_for(ref.table, unit, end, action.join)
    if action.join is not None and joined is None:
        raise Refusal(MoveRule.JOIN, "wh.cannot-join")
    if not ref.rule(
        gait.rule, True, unit=unit.id, distance=Length(leg.cost), allowance=Length(gait.allowance)
    ):
        return
    if route:
        ref.record(Moved(unit.id, route, gait.rule))
        mark(ref, unit.id, Condition.MOVED)
    # A flight or a march leaves nothing for manoeuvres, and then the distance need not be kept.
    mark(ref, unit.id, Mark.WALKED, gait.rule if gait.marching or gait.flying else spent(unit) + leg.cost)
    if gait.marching:
        mark(ref, unit.id, Condition.MARCHED)
    if joined:
        characters.join(ref, unit, joined, spent(unit) + leg.cost)
        await ref.announce(MoveEnded(joined.id))
        return
    if leg.rough:
        await cross_rough_ground(ref, unit.id)
    if not ref.table.pieces[unit.id].removed:
        await ref.announce(WalkedOff(unit.id) if course.has_left(end) else MoveEnded(unit.id))


def _reach(unit: Piece, pose: Pose, gait: Gait, used: int) -> Figure:
    """How far the piece's pose can get in the open; for a block, straight ahead."""
    centre = pose.point if gait.handling == Handling.RANKED else whole(centre_of(unit, pose))
    tone = "faint" if gait.marching else "good"
    return Figure("ring", (centre,), max(0, gait.allowance - used), tone)  # type: ignore[arg-type]


def _closest(courses: Sequence[Course], draft: Draft, route: Sequence[Pose]) -> Steered:
    """The gait that comes nearest to the wish; a march only if it gains something."""
    best, miss = Steered(list(route)), None
    for course in courses:
        if route and course.follow(route).barred:
            continue
        steered = steer(course, draft.target, draft.facing, route)
        end = steered.route[-1] if steered.route else course.start
        off = hypot(end.x - draft.target[0], end.y - draft.target[1]) if draft.target else 0
        if miss is None or not steered.stopped_by or off < miss - 2:
            best, miss = steered, off
        if not steered.stopped_by:
            break
    return best


def _turning_first(situation: Situation, course: Course, direct: Steered, target: Vector) -> Preview | None:
    """A turn and a walk are two actions, so this preview has no answer: its hint names the turn to make.

    Only a draft that allows for that, by naming the manoeuvre as `first`, is shown it.
    """
    table, unit = situation.table, course.unit
    turn = turn_towards(unit, target) if course.ranked else None
    shape = once_turned(situation, unit, turn) if turn else None
    found = shape and after_turning(table, course, direct, shape, target)
    if not (shape and found):
        return None
    onward, steered, (x, y) = found
    cost, end = spent(shape) - spent(unit), steered.route[-1]
    first = {"first": Manoeuvre.kind, "turn": turn, "x": round(x), "y": round(y)}
    hints = [Text(f"wh.turn-first.{turn}", dict(first))]
    hints += [why_it_stops(onward, steered, table, found.target)] if steered.stopped_by else []
    figures = arc_figure(replace(shape, pose=end), 8 * INCH), trail(shape, steered.route)
    ghost = Ghost(unit.id, end, files=shape.files)
    used, allowance = cost + steered.leg.cost, cost + onward.gait.allowance
    return Preview(None, (ghost,), figures, used, allowance, tuple(hints))


@rules.previews(Move)
def preview_move(situation: Situation, side: Side, piece: PieceId | None, draft: Draft) -> Preview:
    table = situation.table
    unit = table.pieces[piece or ""]
    courses, turning = list(_courses(situation, unit)), None
    try:
        steered = Steered(list(drafted_route(draft)))
        judge(situation, unit, steered.route)
        if draft.target or draft.facing is not None:
            if len(steered.route) <= LONGEST_ROUTE - 3:
                is_fresh = not steered.route and draft.facing is None
                steered = _closest(courses, draft, steered.route)
                if is_fresh and draft.target and steered.stopped_by:
                    turning = _turning_first(situation, courses[0], steered, draft.target)
                    if turning and draft.answer.get("first") == Manoeuvre.kind:
                        return turning
                    steered = way_round(courses, draft.target) or steered
        elif "ahead" in draft.answer:
            steered = _ahead(situation, unit, draft.answer["ahead"])[1]
        course, leg = judge(situation, unit, steered.route)
    except Refusal as refusal:
        return Preview(rule=refusal.rule)
    route, gait = steered.route, course.gait
    end = route[-1] if route else pose_of(unit)
    figures = [_reach(unit, end, each.gait, leg.cost) for each in courses if each.gait.allowance > leg.cost]
    if not sees_all_round(unit):
        figures.append(arc_figure(replace(unit, pose=end), 8 * INCH))
    answer: Answer = {"route": [list(pose) for pose in route]}
    hints = [Text("wh.marching")] if gait.marching else []
    hints += [Text("wh.rough-ground")] if leg.rough else []
    hints += [Text("wh.leaving")] if course.has_left(end) else []
    under = [
        other.id for other, patch in board_of(table).units if draft.target and holds(patch, draft.target)
    ]
    if under and _host_for(table, unit, end, under[0]):
        answer["join"] = under[0]
        hints.append(Text("wh.joins", {"hero": unit.id, "unit": under[0]}))
    stopped = steered.stopped_by
    hints += [Text("wh.better-turn", {"first": Manoeuvre.kind})] if turning else []
    if stopped and "join" not in answer:
        # The gait that was stopped may be a march that got no further than a walk.
        halted = next((each for each in courses if each.gait.rule == stopped != gait.rule), course)
        hints.insert(0, why_it_stops(halted, replace(steered, leg=leg), table, draft.target))
    if not route and "join" not in answer:
        return Preview(None, (), tuple(figures), 0, gait.allowance, tuple(hints), rule=stopped)
    walked_it_all = stopped == gait.rule and not gait.marching and not gait.flying
    if walked_it_all and leg.cost >= gait.allowance - 1 and (bar := march_bar(situation, unit)):
        stopped = bar
        hints.insert(1, why_no_march(unit, bar))
    figures.append(trail(unit, route, leg.cost))
    ghost = Ghost(unit.id, end)
    return Preview(answer, (ghost,), tuple(figures), leg.cost, gait.allowance, tuple(hints), rule=stopped)


def _silenced(rule: RuleId) -> None:
    @rules.forbids(Shooting, rule=rule)
    def may_not_shoot(table: Table, attempt: Shooting) -> bool:
        return host(table, table.pieces[attempt.piece]).conditions.get(Mark.NO_SHOOTING) == rule


for _rule in _SILENCED_BY:
    _silenced(_rule)


@rules.forbids(Shooting, rule=MoveRule.MARCH)
def marchers_do_not_shoot(table: Table, attempt: Shooting) -> bool:
    piece = table.pieces[attempt.piece]
    unit = host(table, piece)
    marched = Condition.MARCHED in unit.conditions or Condition.MARCHED in piece.conditions
    return marched and not has(unit, Trait.FAST_CAVALRY)


rules.forbids(Shooting, Casting, rule=MoveRule.FLEE)(units_that_are(Condition.FLEEING))
