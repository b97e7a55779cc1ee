"""Who may give an order to whom at this point of the turn, and what it would need."""

from collections.abc import Sequence

from schiri_events.outcomes import Noted
from schiri_events.values import Piece, PieceId, RuleId, Side
from schiri_projections.lazy import lazy
from schiri_projections.table import Table
from schiri_rules.geometry.shapes import footprint
from schiri_rules.geometry.sliding import collide

from ...board.board import apart, board_of, body_of, in_contact
from ...names import Mark, Rule
from ...procedures.ordering import (
    NEAR_ENEMY,
    Circumstances,
    able_commanders,
    command_range,
    distance_penalty,
    has_had_enough,
)
from ...troops.pieces import characters_of, confused, has, is_a, marked, stat, units_of
from ...troops.vocabulary import Stat, Trait, Troop

ORDERS_GIVEN = "orders-given"
"""The note that holds this phase's orders, each as its commander and its units."""
LARGEST_BRIGADE = 4


def distance_between(commander: Piece, unit: Piece) -> int:
    return apart(footprint(commander), body_of(unit).shape)


def orders_given(table: Table) -> tuple[str, ...]:
    log = table.notes.get(ORDERS_GIVEN)
    return tuple(map(str, log)) if isinstance(log, tuple) else ()


class ChainOfCommand:
    """A side's commanders, and the orders that they have given in this phase."""

    def __init__(self, table: Table, side: Side) -> None:
        self.table, self.side, self.log = table, side, orders_given(table)
        self.given = [(words[0], words[1:]) for words in map(str.split, self.log)]
        self.current = self.given[-1][0] if self.given else None
        self.characters_moved = any(Mark.MOVED in hero.conditions for hero in characters_of(table, side))
        done = {commander for commander, _ in self.given} - {self.current}
        self.commanders = [hero for hero in able_commanders(table, side) if hero.id not in done and hero.pose]

    def with_order(self, commander: Piece, units: Sequence[Piece]) -> Noted:
        entry = " ".join([commander.id, *(unit.id for unit in units)])
        return Noted(ORDERS_GIVEN, (*self.log, entry), "phase")

    def _last_order(self, unit: PieceId) -> int | None:
        return next((n for n in reversed(range(len(self.given))) if unit in self.given[n][1]), None)

    def _left_behind(self, unit: PieceId) -> bool:
        """Whether a unit's turn is over, since an order has gone to one that did not share its last."""
        last = self._last_order(unit)
        if last is None:
            return False
        commander, group = self.given[last]
        later = (other for _, units in self.given[last + 1 :] for other in units)
        return commander != self.current or any(other not in group for other in later)

    def bar(self, unit: Piece) -> tuple[RuleId, str] | None:
        """The rule by which a unit takes no order now, and the reason."""
        if unit.engaged:
            return Rule.ORDER, "in-combat"
        if confused(unit):
            return Rule.CONFUSION, "confused"
        if halted := unit.conditions.get(Mark.HALTED):
            return str(halted), "halted"
        if has_had_enough(self.table, marked(unit, Mark.ORDERS)):
            return Rule.ORDER, "three-orders"
        if self.characters_moved:
            return Rule.TURN, "characters-moved"
        if self._left_behind(unit.id):
            return Rule.ORDER, "no-going-back"
        if not self.commanders or (Mark.ORDERS in unit.conditions and not self._may_go_on):
            return Rule.FAILURE, "no-commander"
        return None

    @property
    def _may_go_on(self) -> bool:
        return any(hero.id == self.current for hero in self.commanders)

    def commanders_for(self, unit: Piece) -> list[Piece]:
        """The characters that may order a unit.

        The one who is giving orders comes first, then the likeliest to succeed. Among equals the general
        comes last.
        """

        def may_order(hero: Piece) -> bool:
            reach = command_range(hero, unit)
            in_range = reach is None or distance_between(hero, unit) <= reach
            return in_range and (Mark.ORDERS not in unit.conditions or hero.id == self.current)

        def rank(hero: Piece) -> tuple[bool, int, bool]:
            penalty = distance_penalty(distance_between(hero, unit)) - stat(hero, Stat.COMMAND)
            return hero.id != self.current, penalty, is_a(hero, Troop.GENERAL)

        return sorted(filter(may_order, self.commanders), key=rank)

    def brigade_mates(self, unit: Piece) -> list[PieceId]:
        """The units that shared its last order, or like it have had none, and are linked to it by contact."""
        return next(
            (
                [mate.id for mate in brigade if mate.id != unit.id]
                for brigade in self.brigades
                if unit in brigade
            ),
            [],
        )

    @lazy
    def brigades(self) -> list[list[Piece]]:
        """The groups of touching units that could take an order together."""
        groups: dict[int | None, list[Piece]] = {}
        for unit in units_of(self.table, self.side):
            if not self.bar(unit) and not has(unit, Trait.NO_BRIGADE):
                groups.setdefault(self._last_order(unit.id), []).append(unit)
        return [chain for group in groups.values() for chain in _chains(group)]

    def circumstances(self, commander: Piece, units: Sequence[Piece]) -> Circumstances:
        board, bodies = board_of(self.table), [body_of(unit) for unit in units]
        parts = [part for body in bodies for part in body.parts]
        return Circumstances(
            max(distance_between(commander, unit) for unit in units),
            max(marked(unit, Mark.ORDERS) for unit in units),
            any(board.threatened(body, NEAR_ENEMY) for body in bodies),
            any(collide(part, ground.shape) for ground in board.land.dense for part in parts),
            all(Mark.ON_ROAD in unit.conditions for unit in units),
        )


def touching_chain(units: Sequence[Piece]) -> list[Piece]:
    """The first unit, and those of the others that contact links to it."""
    return _chains(units)[0]


def _chains(units: Sequence[Piece]) -> list[list[Piece]]:
    """Sorts units into the groups that contact links."""
    bodies = {unit.id: body_of(unit) for unit in units}
    left, chains = list(units), list[list[Piece]]()
    while left:
        chains.append([left.pop(0)])
        for member in chains[-1]:
            linked = [other for other in left if in_contact(bodies[member.id], bodies[other.id])]
            chains[-1] += linked
            left = [other for other in left if other not in linked]
    return chains
