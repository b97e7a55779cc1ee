"""How a bot gets a unit somewhere. It uses the same routes and limits as a player's drag."""

from collections.abc import Iterator
from math import hypot
from typing import NamedTuple

from msgspec.structs import replace

from schiri_events.values import DEGREE, INCH, Piece, Pose
from schiri_rules.geometry.bearings import HALF_TURN, Vector, advance, bearing, turn_between
from schiri_rules.kernel.rulebook import Situation

from ..ground import board_of
from ..happenings import Exits
from ..patches import Patch, centre_of, holds, length_within, pose_of, width_of
from ..units import allowance, frontage
from .formations import reshaped
from .gaits import Handling, gaits, spent, walk
from .routes import ENEMY_GAP, Course
from .steering import steer

GRAIN = 32
GOOD_ENOUGH = 0.7
"""The share of a gait's allowance that, if gained, ends the search for something better."""
_DETOURS = tuple(sign * angle * DEGREE for angle in (30, 60, 100) for sign in (1, -1))


class Plan(NamedTuple):
    """A route, an about-turn, or a reform into `shape`. With none of them the unit stays."""

    route: tuple[Pose, ...] = ()
    about: bool = False
    shape: Piece | None = None


def _apart(a: Vector, b: Vector) -> float:
    return hypot(a[0] - b[0], a[1] - b[1])


def waypoint(situation: Situation, unit: Piece, goal: Vector) -> Vector:
    """The goal, or a point beside the first thing in the way to it."""
    board, start, half = board_of(situation.table), pose_of(unit).point, width_of(unit) / 2
    blockers = [(patch, half) for patch in board.land.impassable]
    blockers += [(p, half + ENEMY_GAP * (u.side != unit.side)) for u, p in board.units if u.id != unit.id]
    look = min(_apart(start, goal), 12 * INCH)
    direction = bearing(start, goal)
    end = advance(Pose(*start, direction), look).point
    in_the_way = [
        (patch, berth)
        for patch, berth in blockers
        if _near_line(start, end, patch, berth)
        and not holds(patch, goal)
        and _apart(patch.centre, start) < look
    ]
    if not in_the_way:
        return goal
    patch, berth = min(in_the_way, key=lambda found: _apart(found[0].centre, start))
    radius = max(_apart(patch.centre, corner) for corner in patch.corners) + berth + INCH / 4
    centre = Pose(round(patch.centre[0]), round(patch.centre[1]), bearing(start, patch.centre))
    sides = [advance(centre, radius, centre.facing + sign * HALF_TURN // 2).point for sign in (1, -1)]
    inside = [(x, y) for x, y in sides if half < x < board.width - half and half < y < board.depth - half]
    return min(inside, key=lambda side: _apart(start, side) + _apart(side, goal), default=goal)


def _near_line(start: Vector, end: Vector, patch: Patch, berth: float) -> bool:
    """Whether a lane of that half-width meets the patch, judged by its middle and its two edges."""
    length = _apart(start, end) or 1
    dx, dy = (end[1] - start[1]) / length * berth, (start[0] - end[0]) / length * berth
    return any(
        length_within((start[0] + dx * n, start[1] + dy * n), (end[0] + dx * n, end[1] + dy * n), patch)
        for n in (0, -0.95, 0.95)
    )


def _reform(situation: Situation, unit: Piece, direction: int) -> Plan | None:
    if spent(unit):
        return None
    course = Course(situation.table, unit, walk(situation.table, unit))
    for files in dict.fromkeys((min(frontage(unit), 6), frontage(unit), min(frontage(unit), 3))):
        shape = reshaped(unit, files, direction)
        if not course.bar_on_standing(pose_of(shape), shape):
            return Plan(shape=shape)
    return None


def _aims(start: Pose, goal: Vector, reach: int) -> Iterator[Vector]:
    yield goal
    direction = bearing(start.point, goal)
    yield advance(start, reach).point
    for detour in _DETOURS:
        yield advance(start, reach, direction + detour).point


def plan_move(situation: Situation, unit: Piece, goal: Vector) -> Plan:
    table, start = situation.table, pose_of(unit)
    open_gaits = [gait for gait in gaits(situation, unit) if gait.allowance]
    if not open_gaits or _apart(start.point, goal) < INCH / 4:
        return Plan()
    aim = goal if open_gaits[0].flying else waypoint(situation, unit, goal)
    ranked, direction = open_gaits[0].handling == Handling.RANKED, bearing(centre_of(unit), aim)
    off = abs(turn_between(start.facing, direction))
    if ranked and not spent(unit):
        if off > 140 * DEGREE:
            return Plan(about=True)
        wheel = width_of(unit) * off / (57.3 * DEGREE)
        if wheel > open_gaits[-1].allowance and (reform := _reform(situation, unit, direction)):
            return reform
    # To touch a building, the last step must be exact.
    grain = 1 if any(holds(patch, goal) for patch in board_of(table).land.impassable) else GRAIN
    exits = situation.consult(Exits(unit.id))
    courses = [Course(table, unit, gait, exits) for gait in sorted(open_gaits, key=lambda g: -g.allowance)]
    before, best, gain = _apart(start.point, aim), Plan(), INCH / 8
    enough = min(before, allowance(table, unit) - spent(unit)) * GOOD_ENOUGH
    for tries, target in enumerate(_aims(start, aim, courses[0].gait.allowance)):
        for course in courses if tries == 0 else courses[-1:]:
            route = steer(course, target, grain=grain).route
            if not route:
                continue
            end = route[-1]
            if course.has_left(end):
                return Plan(tuple(route))
            gained = before - _apart(end.point, aim)
            if ranked:
                still = abs(turn_between(end.facing, bearing(centre_of(replace(unit, pose=end)), aim)))
                gained += width_of(unit) * (off - still) / (4 * 57.3 * DEGREE) if gained < before / 2 else 0
            if gained > gain:
                best, gain = Plan(tuple(route)), gained
            if gain >= enough:
                return best
        if gain >= enough / 2:
            return best
    if not best.route and ranked:
        sideways = direction + (70 if table.round % 4 < 2 else -70) * DEGREE
        return _reform(situation, unit, direction if off > 25 * DEGREE else sideways) or best
    return best
