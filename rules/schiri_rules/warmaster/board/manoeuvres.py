"""Moves of a unit or a brigade as one body: where a path puts the stands, and how far along it is legal."""

from collections.abc import Sequence
from itertools import combinations
from math import dist

from schiri_events.values import FULL_TURN, Piece, Pose
from schiri_rules.geometry.bearings import follow, to_local, turn_between
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.geometry.sliding import collide
from schiri_rules.kernel.offers import Refusal

from ..names import Rule
from .formations import (
    Formation,
    Stands,
    beside,
    connected,
    in_column,
    in_line,
    matched,
    shapes_of,
)
from .routes import Move, Mover

_FINE = 1
"""Snapping ends within a tenth of a millimetre of the limit."""


def shifted(stands: Stands, before: Pose, after: Pose) -> Stands:
    if before.facing == after.facing:
        dx, dy = after.x - before.x, after.y - before.y
        return tuple(Pose(x + dx, y + dy, facing) for x, y, facing in stands)
    return tuple(follow(stand, before, after) for stand in stands)


def _arranged(units: Sequence[Piece], goal: Pose, formation: str) -> list[Stands]:
    """Where each unit's stands end: the first unit on the goal, and the others around it."""
    if formation not in (Formation.LINE, Formation.COLUMN, Formation.RANKS):
        return [shifted(unit.stands, pose_of(units[0]), goal) for unit in units]
    abreast = formation == Formation.LINE

    def extent(unit: Piece) -> int:
        base, count = unit.profile.base, len(unit.stands)
        return base.width * count if abreast else base.depth * (count if formation == Formation.COLUMN else 1)

    offsets, reached = {}, 0
    for unit in sorted(units, key=lambda unit: to_local(goal, pose_of(unit).point)[0 if abreast else 1]):
        offsets[unit.id] = reached + extent(unit) / 2
        reached += extent(unit)
    form = in_column if formation == Formation.COLUMN else in_line
    arranged = []
    for unit in units:
        offset, base = offsets[unit.id] - offsets[units[0].id], unit.profile.base
        centre = beside(goal, offset, 0) if abreast else beside(goal, 0, offset)
        arranged.append(matched(unit.stands, form(centre, base, len(unit.stands)), base))
    return arranged


def manoeuvre(
    movers: Sequence[Mover], path: Sequence[Pose], formation: str, stands: Stands = ()
) -> list[Move]:
    """Checks the moves of units along a path, and returns them.

    `stands`, if given, are where the first unit's stands go, each on its own.
    """
    units = [mover.unit for mover in movers]
    places = _arranged(units, path[-1], formation)
    if stands:
        movers[0].check_formation(stands)
        places[0] = stands
    lead = pose_of(units[0])
    moves = []
    for mover, place in zip(movers, places, strict=True):
        own = pose_of(mover.unit)
        via = [Pose(pose.x + own.x - lead.x, pose.y + own.y - lead.y, pose.facing) for pose in path[:-1]]
        moves.append(mover.move_to(place, via))
    if len(units) > 1:
        parts = [shapes_of(place, unit.profile.base) for unit, place in zip(units, places, strict=True)]
        if not connected([part for unit in parts for part in unit]):
            raise Refusal(Rule.BRIGADE, "wm.brigade-apart")
        if stands and any(collide(a, b) for one, other in combinations(parts, 2) for a in one for b in other):
            raise Refusal(Rule.STAND, "wm.stands-overlap", unit=units[0].id)
    return moves


def as_far_as_legal(
    movers: Sequence[Mover], path: Sequence[Pose], formation: str, fine: int = _FINE
) -> tuple[list[Pose], list[Move], Refusal | None]:
    """Shortens the last leg of a path until it is legal, and says what stopped it. No moves if none is."""
    try:
        return list(path), manoeuvre(movers, path, formation), None
    except Refusal as refusal:
        stopped = refusal
    start, goal = path[-2] if len(path) > 1 else pose_of(movers[0].unit), path[-1]
    length, turn = dist(start.point, goal.point), turn_between(start.facing, goal.facing)
    found: tuple[list[Pose], list[Move]] = [], []
    low, high = 0.0, min(1.0, (movers[0].allowance + 2 * fine) / length) if length else 1.0
    while (high - low) * (length or abs(turn) / 10) > fine / 2:
        share = (low + high) / 2
        facing = goal.facing if length else round(start.facing + turn * share) % FULL_TURN
        x, y = start.x + (goal.x - start.x) * share, start.y + (goal.y - start.y) * share
        shorter = [*path[:-1], Pose(round(x), round(y), facing)]
        try:
            found, low = (shorter, manoeuvre(movers, shorter, formation)), share
        except Refusal as refusal:
            stopped, high = refusal, share
    return *found, stopped
