"""Where the treasure is, and who may handle it."""

from fractions import Fraction

from schiri_events.values import INCH, Base, Piece, PieceId, Profile, Terrain
from schiri_projections.table import Table
from schiri_rules.kernel.odds import scores

from ...troops.units import host, is_fleeing, unit_strength
from .terms import FIRST_ROLL, SEARCHED, SEARCHES, SITE, STRENGTH, TREASURE

CHEST = Piece(TREASURE, TREASURE, None, Profile("Treasure", base=Base(INCH, INCH), label="hunt.treasure"))
CERTAIN = 1


def is_found(table: Table) -> bool:
    return TREASURE in table.pieces


def is_dropped(table: Table) -> bool:
    chest = table.pieces.get(TREASURE)
    return chest is not None and chest.carrier is None and not chest.removed


def carries(table: Table, piece: PieceId) -> bool:
    """Also true of a hero in the carrying unit."""
    return is_found(table) and table.pieces[TREASURE].carrier == host(table, table.pieces[piece]).id


def can_lift(table: Table, unit: Piece) -> bool:
    steady = not unit.removed and not is_fleeing(unit) and unit.carrier is None
    return steady and unit_strength(table, unit) >= STRENGTH.of(table)


def is_open(terrain: Terrain) -> bool:
    return SITE in terrain.conditions and SEARCHED not in terrain.conditions


def open_sites(table: Table) -> tuple[Terrain, ...]:
    return () if TREASURE in table.pieces else tuple(filter(is_open, table.terrain.values()))


def roll_needed(table: Table) -> int:
    """For the next search. The last hiding place needs no roll."""
    if len(open_sites(table)) <= 1:
        return CERTAIN
    return max(CERTAIN, FIRST_ROLL.of(table) - table.count(SEARCHES))


def chance_to_find(table: Table) -> Fraction:
    return scores(roll_needed(table))
