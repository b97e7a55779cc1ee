"""What a scenario tells the bots about its objective."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from schiri_events.values import Answer, Piece, PieceId
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import Vector, distance
from schiri_rules.geometry.convex import centre_of
from schiri_rules.kernel.rulebook import Situation

from ..board.board import board_of
from ..screen.movement.declarations import way_to
from ..troops.vocabulary import Troop


class Report(NamedTuple):
    """What a bot at the table tells the referee: the kind of an offer, and its answer."""

    kind: str
    answer: Answer
    subject: PieceId | None = None


def nearest_enemy(table: Table, unit: Piece) -> Vector | None:
    """The goal of a unit that is out for a fight. War machines stay where they are."""
    if unit.profile.troop == Troop.WAR_MACHINE:
        return None
    enemies = [centre_of(other) for other, _ in board_of(table).units if other.side != unit.side]
    return min(enemies, key=partial(distance, centre_of(unit)), default=None)


def within_reach(situation: Situation, unit: Piece, enemy: Piece) -> bool:
    """Whether a charge would strike home. A character stays in his unit."""
    return not unit.carrier and way_to(situation, unit, enemy) is not None


class Aims(NamedTuple):
    """With the defaults, every unit seeks out the nearest enemy and charges when it can."""

    goal: Callable[[Table, Piece], Vector | None] = nearest_enemy
    """Where a unit should go; None to stay."""
    worth_charging: Callable[[Situation, Piece, Piece], bool] = within_reach
    """Whether a unit should charge an enemy that it sees."""
    is_prized: Callable[[Table, PieceId], bool] = lambda *_: False
    """Whether the game hangs on a unit. Enemies charge it first."""
    holds_back: Callable[[Table, PieceId], bool] = lambda *_: False
    """Whether a unit would rather not pursue."""
    set_up: tuple[str, ...] = ()
    """The kinds of the scenario's offers before the first turn, which are answered at random."""
    actions: tuple[str, ...] = ()
    """On screen: the kinds of its offers that are taken before any move, the most urgent first."""
    reports: Callable[[Table, Piece], list[Report]] = lambda *_: []
    """At the table: what a unit can do where it stands on the hidden board. If anything, it stays."""
    place_markers: Callable[[Table, Table], None] = lambda *_: None
    """At the table: given the hidden board as it was and as it is, puts the scenario's markers on it."""
