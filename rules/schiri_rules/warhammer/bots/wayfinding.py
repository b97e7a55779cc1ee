"""The shortest way round units and impassable ground, for bots."""

from collections.abc import Iterator
from math import dist

from schiri_events.values import INCH, Piece
from schiri_rules.geometry.bearings import Vector
from schiri_rules.geometry.convex import Patch, centre_of, clearance, length_within
from schiri_rules.geometry.paths import shortest_way

from ..board.board import Board
from ..board.routes import ENEMY_GAP

MOST_STEPS = 14
Blocker = tuple[Patch, float]
"""With the berth to give it."""


def blockers(board: Board, unit: Piece, goal: Vector, half_width: float) -> list[Blocker]:
    """What a unit must go round. What is near either end of the way gets only the berth that it has."""
    start = centre_of(unit)
    found = [(patch, half_width) for patch in board.land.impassable]
    found += [
        (patch, half_width + ENEMY_GAP * (p.side != unit.side)) for p, patch in board.units if p.id != unit.id
    ]
    berths = [
        (patch, min(berth, clearance(patch, start) - 2, clearance(patch, goal) - 2)) for patch, berth in found
    ]
    return [(patch, berth) for patch, berth in berths if berth > -2]


def in_the_way(start: Vector, end: Vector, among: list[Blocker]) -> list[Blocker]:
    return [blocker for blocker in among if length_within(start, end, *blocker)]


def _corners(patch: Patch, berth: float) -> list[Vector]:
    """The corners of a box round a patch, with a little room to spare."""
    room = berth + INCH / 5
    if len(patch.corners) != 4:
        return [
            (x, y)
            for x in (patch.left - room, patch.right + room)
            for y in (patch.bottom - room, patch.top + room)
        ]
    normals = [edge[:2] for edge in patch.edges]
    sides = zip(patch.corners, normals, normals[1:] + normals[:1], strict=True)
    return [(x + (ax + bx) * room, y + (ay + by) * room) for (x, y), (ax, ay), (bx, by) in sides]


def find_way(board: Board, unit: Piece, goal: Vector, half_width: float) -> tuple[Vector, float] | None:
    """The first point to head for and the length of the whole way, if a short search finds one."""
    start, among = centre_of(unit), blockers(board, unit, goal, half_width)
    visited: set[Vector] = set()

    def onward(here: Vector) -> Iterator[Vector]:
        visited.add(here)
        met = in_the_way(here, goal, among)
        if not met:
            yield goal
        for blocker in met:
            for x, y in _corners(*blocker):
                if (x, y) in visited:
                    continue
                if half_width < x < board.width - half_width and half_width < y < board.depth - half_width:
                    if others := in_the_way(here, (x, y), among):
                        met += [other for other in others if other not in met]
                    else:
                        yield x, y

    if not (way := shortest_way(start, goal, onward, most_spots=MOST_STEPS)):
        return None
    # A corner that the unit has all but reached is nothing to steer by.
    return next((corner for corner in way.corners if dist(start, corner) > INCH / 2), goal), way.length
