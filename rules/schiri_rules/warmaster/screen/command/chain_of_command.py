"""Who may give an order to whom at this point of the turn, and what it would need."""

from collections.abc import Sequence

from schiri_events.outcomes import Noted
from schiri_events.values import Piece, PieceId, RuleId, Side
from schiri_projections.lazy import lazy
from schiri_projections.table import Table
from schiri_rules.geometry.shapes import Shape, footprint
from schiri_rules.geometry.sliding import collide

from ...board.board import Body, apart, board_of, body_of, linked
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
        self._last_orders = {unit: n for n, (_, units) in enumerate(self.given) for unit in units}
        self.characters_moved = any(Mark.MOVED in hero.conditions for hero in characters_of(table, side))
        done = {commander for commander, _ in self.given} - {self.current}
        self.commanders = [hero for hero in able_commanders(table, side) if hero.id not in done and hero.pose]

    @lazy
    def _posts(self) -> list[tuple[Piece, Shape]]:
        return [(hero, footprint(hero)) for hero in self.commanders]

    def with_order(self, commander: Piece, units: Sequence[Piece]) -> Noted:
        entry = " ".join([commander.id, *(unit.id for unit in units)])
        return Noted(ORDERS_GIVEN, (*self.log, entry), "phase")

    def _left_behind(self, unit: PieceId) -> bool:
        """Whether a unit's turn is over, since an order has gone to one that did not share its last."""
        last = self._last_orders.get(unit)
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
        shape, has_had_one = body_of(unit).shape, Mark.ORDERS in unit.conditions
        ranked: list[tuple[bool, int, bool, int, Piece]] = []
        for hero, post in self._posts:
            takes_over = hero.id != self.current
            if takes_over and has_had_one:
                continue
            distance, reach = apart(post, shape), command_range(hero, unit)
            if reach is None or distance <= reach:
                penalty = distance_penalty(distance) - stat(hero, Stat.COMMAND)
                ranked.append((takes_over, penalty, is_a(hero, Troop.GENERAL), len(ranked), hero))
        return [hero for _, _, _, _, hero in sorted(ranked)]

    def brigade_mates(self, unit: Piece) -> list[PieceId]:
        """The units that shared its last order, or like it have had none, and are linked to it by contact."""
        return [mate for mate in self._brigades.get(unit.id, ()) if mate != unit.id]

    @lazy
    def bars(self) -> list[tuple[Piece, tuple[RuleId, str] | None]]:
        """Each of the side's units, with its `bar`."""
        return [(unit, self.bar(unit)) for unit in units_of(self.table, self.side)]

    @lazy
    def _brigades(self) -> dict[PieceId, list[PieceId]]:
        """For each unit, the group of touching units with which it could take an order."""
        bodies, groups = board_of(self.table).by_id, dict[int | None, list[Body]]()
        for unit, bar in self.bars:
            if not bar and not has(unit, Trait.NO_BRIGADE):
                groups.setdefault(self._last_orders.get(unit.id), []).append(bodies[unit.id])
        return {unit: chain for group in groups.values() for chain in linked(group) for unit in chain}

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
    by_id = {unit.id: unit for unit in units}
    return [by_id[unit] for unit in linked(map(body_of, units))[0]]
