"""Where the treasure is, and who may handle it."""

from fractions import Fraction

from schiri_rules.geometry.bearings import whole
from schiri_rules.geometry.convex import centre_of, terrain_patch
from schiri_rules.geometry.nearby import Index
from schiri_rules.kernel.odds import scores
from schiri_rules.kit import (
    INCH,
    Base,
    Dropped,
    PickedUp,
    Piece,
    PieceId,
    Pose,
    Profile,
    Referee,
    Table,
    Terrain,
)

from ...troops.units import host, is_fleeing, unit_strength
from .names import SEARCHED, SEARCHES, SITE, TREASURE, Clause
from .settings import FIRST_ROLL, STRENGTH

CHEST = Piece(TREASURE, TREASURE, None, Profile("Treasure", base=Base(INCH, INCH), label="hunt.treasure"))
CERTAIN = 1
_NO_SITES = Index[Terrain]((), terrain_patch)


def is_found(table: Table) -> bool:
    return TREASURE in table.pieces


def is_dropped(table: Table) -> bool:
    chest = table.pieces.get(TREASURE)
    return chest is not None and chest.carrier is None and not chest.removed


def carries(table: Table, piece: PieceId) -> bool:
    """Whether a unit carries the treasure, or a hero is in the unit that does."""
    return is_found(table) and table.pieces[TREASURE].carrier == host(table, table.pieces[piece]).id


def can_lift(table: Table, unit: Piece) -> bool:
    steady = not unit.removed and not is_fleeing(unit) and unit.carrier is None
    return steady and unit_strength(table, unit) >= STRENGTH.of(table)


def is_open(terrain: Terrain) -> bool:
    return SITE in terrain.conditions and SEARCHED not in terrain.conditions


def _unsearched(table: Table) -> Index[Terrain]:
    return Index(filter(is_open, table.terrain.values()), terrain_patch)


def open_sites(table: Table) -> Index[Terrain]:
    return _NO_SITES if TREASURE in table.pieces else table.landscape(_unsearched)


def roll_needed(table: Table) -> int:
    """The roll that the next search needs. The last hiding place needs none."""
    if len(open_sites(table)) <= 1:
        return CERTAIN
    return max(CERTAIN, FIRST_ROLL.of(table) - table.count(SEARCHES))


def chance_to_find(table: Table) -> Fraction:
    return scores(roll_needed(table))


def take(ref: Referee, unit: PieceId) -> None:
    ref.record(PickedUp(unit, TREASURE))
    ref.rule(Clause.NO_MARCH, True, unit=unit)


def let_go(ref: Referee, unit: Piece) -> None:
    ref.record(Dropped(unit.id, TREASURE, Pose(*whole(centre_of(unit))) if unit.pose else None))
