"""How a bot gets a unit somewhere. It uses the same routes and limits as a player's drag."""

from math import dist
from typing import NamedTuple

from schiri_events.values import DEGREE, INCH, MM, Piece, Pose
from schiri_rules.geometry.bearings import RADIANS, Vector, advance, bearing, turn_between, whole
from schiri_rules.geometry.convex import centre_of, holds, width_of
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.kernel.offers import Refusal
from schiri_rules.kernel.rulebook import Situation

from ..board.board import board_of
from ..board.gaits import Gait, Handling, gaits, spent
from ..board.routes import Course
from ..board.steering import steer, straight_ahead
from ..board.terrain import Landscape
from ..happenings import Exits
from ..screen.movement.manoeuvres import reformed
from ..troops.units import frontage
from .wayfinding import find_way

GRAIN = 48
GOOD_ENOUGH = 0.55
"""The share of a normal move that, if gained, ends the search for something better."""
WORTH_NARROWING = 8 * INCH
"""The detour that a unit avoids by forming a column."""
COLUMN = 60 * MM
_DETOURS = tuple(sign * angle * DEGREE for angle in (35, 75, 120) for sign in (1, -1))


class Plan(NamedTuple):
    """A route, an about-turn, or a reform into `shape`. With none of them the unit stays."""

    route: tuple[Pose, ...] = ()
    about: bool = False
    shape: Piece | None = None


def _column(unit: Piece) -> int:
    return max(1, min(frontage(unit), COLUMN // unit.profile.base.width))


def _heading_for(situation: Situation, unit: Piece, goal: Vector) -> tuple[Vector, bool]:
    """The next point on the way, and whether that way is only wide enough for a column."""
    board = board_of(situation.table)
    wide = find_way(board, unit, goal, width_of(unit) / 2)
    if wide and wide[1] < dist(centre_of(unit), goal) + WORTH_NARROWING:
        return wide[0], False
    narrow = find_way(board, unit, goal, _column(unit) * unit.profile.base.width / 2)
    if narrow and (not wide or narrow[1] + WORTH_NARROWING < wide[1]):
        return narrow[0], _column(unit) < frontage(unit)
    return wide[0] if wide else goal, False


def _best_reform(
    situation: Situation, unit: Piece, aim: Vector, gait: Gait, narrow: bool
) -> tuple[Plan, float]:
    """The formation and facing from which a straight move would gain most, and that gain."""
    centre, best, gain = centre_of(unit), Plan(), 0.0
    direction = bearing(centre, aim)
    widths = [_column(unit)] if narrow else [min(frontage(unit), 6), _column(unit)]
    for detour in (0, *_DETOURS[:4]):
        for files in dict.fromkeys((*widths, frontage(unit))):
            try:
                shape = reformed(situation, unit, files, direction + detour)
            except Refusal:
                continue
            run = straight_ahead(
                Course(situation.table, shape, gait, situation.consult(Exits(unit.id))), grain=GRAIN
            ).route
            went = dist(pose_of(shape).point, run[-1].point) if run else 0
            gained = went * (1 if detour == 0 else 0.6 if abs(detour) < 45 * DEGREE else 0.3)
            if gained > gain and (
                files != unit.files
                or abs(turn_between(pose_of(unit).facing, direction + detour)) > 5 * DEGREE
            ):
                best, gain = Plan(shape=shape), gained
            if gain >= GOOD_ENOUGH * gait.allowance:
                return best, gain
    return best, gain


def _best_route(courses: list[Course], aims: list[Vector], aim: Vector, grain: int) -> tuple[Plan, float]:
    unit, best, gain = courses[0].unit, Plan(), 0.0
    before = dist(courses[0].start.point, aim)
    enough = GOOD_ENOUGH * min(before, courses[-1].gait.allowance)
    for target in aims:
        for course in courses:
            route = steer(course, target, grain=grain).route
            if route and course.has_left(route[-1]):
                return Plan(tuple(route)), course.gait.allowance
            gained = before - dist(route[-1].point, aim) if route else 0
            if route and course.gait.handling == Handling.RANKED:
                # Coming round is progress too.
                offs = [
                    abs(turn_between(p.facing, bearing(centre_of(unit, p), aim)))
                    for p in (course.start, route[-1])
                ]
                gained += max(0, offs[0] - offs[1]) * RADIANS * width_of(unit) / 4
            if gained > gain:
                best, gain = Plan(tuple(route)), gained
            if gain >= max(enough, GOOD_ENOUGH * min(before, course.gait.allowance)):
                return best, gain
    return best, gain


def plan_move(situation: Situation, unit: Piece, goal: Vector) -> Plan:
    table, start = situation.table, pose_of(unit)
    open_gaits = sorted((g for g in gaits(situation, unit) if g.allowance), key=lambda g: -g.allowance)
    if not open_gaits or dist(start.point, goal) < INCH / 4:
        return Plan()
    aim, narrow = (goal, False) if open_gaits[0].flying else _heading_for(situation, unit, goal)
    walk, direction = open_gaits[-1], bearing(centre_of(unit), aim)
    if aim != goal and dist(centre_of(unit), aim) < walk.allowance:
        aim = advance(Pose(*whole(centre_of(unit))), walk.allowance, direction).point
    may_reform = walk.handling == Handling.RANKED and not spent(unit)
    if may_reform and not narrow and abs(turn_between(start.facing, direction)) > 135 * DEGREE:
        return Plan(about=True)
    exits = situation.consult(Exits(unit.id))
    courses = [Course(table, unit, gait, exits) for gait in open_gaits]
    # To touch a building, the last step must be exact.
    grain = 1 if any(holds(patch, goal) for patch in table.landscape(Landscape).impassable) else GRAIN
    plan, gain = _best_route(courses, [aim], aim, grain)
    enough = GOOD_ENOUGH * min(dist(start.point, aim), walk.allowance)
    if gain >= enough and not (narrow and may_reform):
        return plan
    if may_reform:
        reform, later = _best_reform(situation, unit, aim, walk, narrow)
        if reform.shape and (narrow or later > 2.5 * gain):
            return reform
    if gain >= enough / 3:
        return plan
    detours = [advance(start, walk.allowance, direction + detour).point for detour in _DETOURS]
    other, more = _best_route(courses[-1:], [advance(start, walk.allowance).point, *detours], aim, GRAIN)
    if max(gain, more) > INCH / 4:
        return other if more > gain else plan
    return _back_off(courses[-1], direction, table.round, may_reform) or plan


def _back_off(course: Course, direction: int, round: int, may_turn: bool) -> Plan | None:
    """A way out of a jam, which is a different one each round."""
    if round % 2:
        return None
    if may_turn:
        return Plan(about=True)
    away = direction + _DETOURS[2 + round // 2 % 4]
    route = steer(course, advance(course.start, course.gait.allowance, away).point, grain=GRAIN).route
    return Plan(tuple(route)) if route else None
