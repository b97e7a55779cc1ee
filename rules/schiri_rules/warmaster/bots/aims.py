"""What a scenario tells the bots about its objective."""

from collections.abc import Callable, Sequence
from math import dist
from typing import NamedTuple

from schiri_events.values import Piece, Side
from schiri_projections.table import Table
from schiri_rules.geometry.shapes import Shape
from schiri_rules.kernel.offers import Offer
from schiri_rules.kernel.rulebook import Decision

from ..troops.pieces import full_pace, units_of


class Goal(NamedTuple):
    """Something for a unit to touch."""

    shape: Shape
    solid: bool = True
    """Whether a unit goes up to it, rather than onto it."""
    fights: bool = True
    """Whether a unit on its way there still takes a good charge."""
    urgent: bool = False
    """Whether the unit gets its orders before all others."""


class Aims(NamedTuple):
    """How bots play for a scenario's objective."""

    goal: Callable[[Table, Piece], Goal | None]
    """Where a unit is to go. One without a goal looks for a fight."""
    action: Callable[[Table, Table, Side, Sequence[Offer]], Decision | None] = lambda *_: None
    """Picks one of the scenario's own offers, given the game's table and the one on which the units stand."""


def _away(unit: Piece, goal: Goal) -> float:
    return dist(unit.stands[0].point, goal.shape.centre)


def nearest(unit: Piece, goals: Sequence[Goal]) -> Goal | None:
    return min(goals, key=lambda goal: _away(unit, goal), default=None)


def share_out(
    table: Table, unit: Piece, goals: Sequence[Goal], able: Callable[[Piece], bool], each: int
) -> Goal | None:
    """A unit's goal, when every goal gets the `each` able units that would be there soonest."""
    if not able(unit):
        return None
    units = [
        other for other in units_of(table, unit.side) if other.stands and not other.engaged and able(other)
    ]
    pairs = sorted((_away(u, goal) / full_pace(u), u.id, n) for u in units for n, goal in enumerate(goals))
    sent: dict[str, int] = {}
    for limit in range(1, each + 1):
        for _, other, number in pairs:
            if other not in sent and list(sent.values()).count(number) < limit:
                sent[other] = number
    return goals[sent[unit.id]] if unit.id in sent else None
