"""What a drag of a unit means: the way to take, and the words for why it ends short."""

from collections.abc import Sequence
from math import dist, hypot
from typing import NamedTuple

import msgspec

from schiri_events.values import INCH, Length, Piece, Pose, RuleId, Text
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import Vector, advance, bearing, to_local, whole
from schiri_rules.geometry.convex import apart, centre_of, patch_of
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.kernel.offers import Draft, Refusal

from ...board.board import board_of
from ...board.gaits import MARCH_BARRED_WITHIN, walk
from ...board.routes import ENEMY_GAP, LONGEST_ROUTE, Course
from ...board.steering import DEAD_AHEAD, Steered, steer
from ...names import Condition, Mark, MoveRule

_ARRIVED = INCH // 3
_SWERVES = (1, 2, 4)
"""In inches, how far beside the straight line a way round is looked for."""
_HAIR = INCH // 16
_STOPS: dict[RuleId | None, str] = {
    MoveRule.TERRAIN: "wh.stop.ground",
    MoveRule.LEAVE_TABLE: "wh.stop.edge",
    MoveRule.FLY: "wh.stop.landing",
    MoveRule.MARCH: "wh.stop.rough",
}


class Turning(NamedTuple):
    """A turn on the spot, and the walk after it."""

    course: Course
    steered: Steered
    target: Vector


def drafted_route(draft: Draft) -> tuple[Pose, ...]:
    try:
        return msgspec.convert(draft.answer.get("route") or (), tuple[Pose, ...])
    except msgspec.ValidationError:
        raise Refusal(MoveRule.MOVE, "wh.odd-route", most=LONGEST_ROUTE) from None


def _end(course: Course, steered: Steered) -> Pose:
    return steered.route[-1] if steered.route else course.start


def way_round(courses: Sequence[Course], target: Vector) -> Steered | None:
    """A route with one bend that gets all the way to a point that the straight way does not reach."""
    for course in courses:
        start, unit = course.start, course.unit
        length = dist(start.point, target)
        onwards = bearing(start.point, target)
        if not _ARRIVED < length < course.gait.allowance:
            continue
        if course.bar_on_standing(Pose(*whole(target), onwards)):
            continue
        (x, y), (dx, dy) = start.point, (target[0] - start.x, target[1] - start.y)
        for swerve in (sign * inches * INCH for inches in _SWERVES for sign in (1, -1)):
            if 2 * hypot(length / 2, swerve) > course.gait.allowance:
                break
            bend = x + dx / 2 + dy * swerve / length, y + dy / 2 - dx * swerve / length
            first = steer(course, bend, grain=unit.profile.base.width * 4)
            if first.stopped_by:
                continue
            second = steer(course, target, route=first.route, grain=unit.profile.base.width * 4)
            if not second.stopped_by and dist(_end(course, second).point, target) <= _ARRIVED:
                return second
    return None


def turn_towards(unit: Piece, target: Vector) -> str | None:
    """The turn on the spot that faces a block most nearly the way that it is dragged."""
    right, ahead = to_local(pose_of(unit), target)
    if hypot(right, ahead) <= 2 * DEAD_AHEAD or ahead > abs(right) / 2:
        return None
    return "about" if -ahead > abs(right) else "right" if right > 0 else "left"


def after_turning(
    table: Table, course: Course, direct: Steered, shape: Piece, target: Vector
) -> Turning | None:
    """The walk of the turned `shape`, if that brings the unit's middle clearly nearer to the wish."""
    unit = course.unit
    wish = centre_of(unit, Pose(*whole(target), course.start.facing))
    middle, front = centre_of(shape), pose_of(shape)
    goal = whole(advance(Pose(*whole(wish), bearing(middle, wish)), round(dist(middle, front.point))).point)
    onward = Course(table, shape, walk(table, shape))
    steered = steer(onward, goal)
    gain = dist(centre_of(unit, _end(course, direct)), wish) - dist(
        centre_of(shape, _end(onward, steered)), wish
    )
    return Turning(onward, steered, goal) if steered.route and gain > _ARRIVED else None


def why_it_stops(course: Course, steered: Steered, table: Table, target: Vector | None) -> Text:
    unit, end = course.unit, _end(course, steered)
    if course.gait.allowance - steered.leg.cost <= _HAIR:
        return Text("wh.stop.spent")
    if course.ranked and target and to_local(end, target)[1] < 0 and not steered.route:
        return Text("wh.stop.backwards")
    # The whole wish may break several rules. The one to tell is the one that the next step breaks.
    onwards = bearing(end.point, target) if target else end.facing
    step = advance(end, _HAIR, end.facing if course.ranked else onwards)
    rule = course.leg(end, step).barred or course.bar_on_standing(step) or steered.stopped_by
    further = patch_of(unit, advance(end, INCH // 2, onwards))
    others = sorted(
        (other for other, _ in board_of(table).units if other.id != unit.id),
        key=lambda other: (apart(further, patch_of(other)), dist(centre_of(other), target or end.point)),
    )
    if rule == MoveRule.BASES and others:
        return Text("wh.stop.unit", {"other": others[0].id})
    for other in others if rule == MoveRule.MOVE else ():
        if other.side != unit.side and apart(patch_of(unit, end), patch_of(other)) <= ENEMY_GAP + _HAIR:
            return Text("wh.stop.enemy", {"other": other.id, "gap": Length(ENEMY_GAP)})
    return Text(_STOPS.get(rule, "wh.stop.spent"))


def why_no_march(unit: Piece, rule: RuleId) -> Text:
    if rule != MoveRule.MARCH:
        return Text("wh.stop.no-march", {"rule": rule})
    if Condition.MOVED in unit.conditions and Mark.HEMMED_IN not in unit.conditions:
        return Text("wh.stop.manoeuvred")
    return Text("wh.stop.hemmed-in", {"gap": Length(MARCH_BARRED_WITHIN)})
