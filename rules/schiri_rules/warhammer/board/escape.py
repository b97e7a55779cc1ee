"""The way of a fleeing unit."""

from typing import NamedTuple

from schiri_events.values import DEGREE, FULL_TURN, INCH, Piece, Pose
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import HALF_TURN, QUARTER_TURN, advance, bearing, heading, turn_between
from schiri_rules.geometry.convex import Patch, centre_of, centred, collides, crossing, passage, patch_of

from ..troops.units import is_fleeing, unit_strength
from .board import board_of
from .routes import ENEMY_GAP

WIDE_BERTH = 4 * INCH
DEADLY_STRENGTH = 5
STRAIGHT_AT = 60 * DEGREE
_SWERVES = (0, *(sign * step * 15 * DEGREE for step in range(1, 10) for sign in (1, -1)))


class Escape(NamedTuple):
    route: tuple[Pose, Pose]
    """Turned on the spot, then at the end of its run."""
    off_table: bool
    friends: tuple[str, ...]
    """Those that it passes through."""


def nearest_edge(table: Table, unit: Piece) -> int:
    x, y = centre_of(unit)
    ways = {0: table.depth - y, QUARTER_TURN: table.width - x, HALF_TURN: y, 3 * QUARTER_TURN: x}
    return min(ways, key=ways.__getitem__)


def run(table: Table, unit: Piece, direction: int, length: int) -> Escape:
    """A flight straight through everything, which goes on past whatever it would end in."""
    board = board_of(table)
    start, way = centred(unit, centre_of(unit), direction), heading(direction)
    body = patch_of(unit, start)
    while True:
        end = advance(start, length)
        there = patch_of(unit, end)
        others = [(p, patch) for p, patch in board.units_near(there, ENEMY_GAP) if p.id != unit.id]
        solid = [(patch, 1 if piece.side == unit.side else ENEMY_GAP) for piece, patch in others]
        solid += [(patch, 1) for patch in board.land.impassable.near(there)]
        blocking = [(patch, keep) for patch, keep in solid if collides(there, patch, keep - 1)]
        if not blocking:
            break
        beyond = [stretch[1] for patch, keep in blocking if (stretch := crossing(body, way, patch, keep))]
        length = max([length + 1, *(round(far) + 1 for far in beyond)])
    own_side = [(p, patch) for p, patch in board.units if p.side == unit.side and p.id != unit.id]
    friends = [p.id for p, patch in own_side if passage(body, way, length, patch)]
    return Escape((start, end), not board.contains(there), tuple(friends))


def _runs_into(body: Patch, direction: int, length: int, patches: list[Patch], margin: float) -> bool:
    """Whether a flight meets one of the patches. What the unit is turning away from does not count."""
    way = heading(direction)
    for patch in patches:
        if stretch := passage(body, way, length, patch, margin):
            ahead = abs(turn_between(direction, bearing(body.centre, patch.centre))) < STRAIGHT_AT
            if stretch[0] > 0 or ahead:
                return True
    return False


def _turned(unit: Piece, direction: int) -> Patch:
    return patch_of(unit, centred(unit, centre_of(unit), direction))


def way_round(table: Table, unit: Piece, direction: int, length: int, wary: bool) -> Escape | None:
    """The run nearest to a direction that meets no enemy and no impassable ground. None if boxed in."""
    board, own, reach = board_of(table), patch_of(unit), length + 2 * WIDE_BERTH
    enemies = [patch for piece, patch in board.units_near(own, reach) if piece.side != unit.side]
    walls = board.land.impassable.near(own, reach)
    tries = [(WIDE_BERTH, _SWERVES[:7])] if wary else []
    for berth, swerves in [*tries, (-2, _SWERVES)]:
        for swerve in swerves:
            way = (direction + swerve) % FULL_TURN
            body = _turned(unit, way)
            if not (
                _runs_into(body, way, length, enemies, berth) or _runs_into(body, way, length, walls, -2)
            ):
                return run(table, unit, way, length)
    return None


def is_deadly(table: Table, unit: Piece, direction: int, length: int) -> bool:
    """In the 7th edition: whether the straight line meets impassable ground or a steady enemy of US 5."""
    board = board_of(table)
    steady = [
        patch
        for piece, patch in board.units
        if piece.side != unit.side
        and not is_fleeing(piece)
        and unit_strength(table, piece) >= DEADLY_STRENGTH
    ]
    return _runs_into(_turned(unit, direction), direction, length, steady + board.land.impassable, -2)
