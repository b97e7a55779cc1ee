"""How bots play for the far bank."""

from schiri_rules.kit import CM, Piece, Table, disc

from ...bots.aims import Goal
from ...procedures.setup import roles
from .rules import could_count, is_across


def goal(table: Table, unit: Piece) -> Goal | None:
    """Attackers make for the far side, and fight once they are there."""
    sides = roles(table)
    if not sides or unit.side != sides[0] or not could_count(table, unit) or is_across(table, unit):
        return None
    return Goal(disc((unit.stands[0].x, table.depth * 2 // 3), CM), solid=False)
