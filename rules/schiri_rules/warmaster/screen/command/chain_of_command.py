"""Who may give an order to whom at this point of the turn, and what it would need."""

from collections.abc import Sequence
from functools import lru_cache

from schiri_events.outcomes import Noted
from schiri_events.values import Piece, PieceId, RuleId, Side
from schiri_projections.lazy import lazy
from schiri_projections.table import Table
from schiri_rules.geometry.nearby import close_to
from schiri_rules.geometry.shapes import Shape, footprint
from schiri_rules.geometry.sliding import TOUCH, collide

from ...board.board import Body, apart, board_of, body_of, in_contact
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
"""This phase's orders, each as its commander and its units."""
LARGEST_BRIGADE = 4


def distance_between(commander: Piece, unit: Piece) -> int:
    return apart(footprint(commander), body_of(unit).shape)


def orders_given(table: Table) -> tuple[str, ...]:
    log = table.notes.get(ORDERS_GIVEN)
    return tuple(map(str, log)) if isinstance(log, tuple) else ()


class ChainOfCommand:
    def __init__(self, table: Table, side: Side, log: tuple[str, ...] | None = None) -> None:
        self.table, self.side, self.log = table, side, orders_given(table) if log is None else log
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
        """A unit's turn is over once an order goes to a unit that did not share its last one."""
        last = self._last_order(unit) if self.given else None
        if last is None:
            return False
        commander, group = self.given[last]
        later = (other for _, units in self.given[last + 1 :] for other in units)
        return commander != self.current or any(other not in group for other in later)

    def _bar(self, unit: Piece) -> tuple[RuleId, str] | None:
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
        """Those in range: the one who is giving orders, then the likeliest, the general last among equals."""
        shape, able = body_of(unit).shape, list[tuple[bool, int, bool, int, Piece]]()
        fresh = Mark.ORDERS not in unit.conditions
        for hero, place, command, general in self._posts:
            if fresh or hero.id == self.current:
                reach, distance = command_range(hero, unit), apart(place, shape)
                if reach is None or distance <= reach:
                    penalty = distance_penalty(distance) - command
                    able.append((hero.id != self.current, penalty, general, len(able), hero))
        return [entry[-1] for entry in sorted(able)]

    @lazy
    def _posts(self) -> list[tuple[Piece, Shape, int, bool]]:
        return [
            (hero, footprint(hero), stat(hero, Stat.COMMAND), is_a(hero, Troop.GENERAL))
            for hero in self.commanders
        ]

    @lazy
    def bars(self) -> dict[PieceId, tuple[RuleId, str] | None]:
        return {unit.id: self._bar(unit) for unit in units_of(self.table, self.side)}

    @lazy
    def ready(self) -> list[Piece]:
        return [self.table.pieces[unit] for unit, bar in self.bars.items() if not bar]

    @lazy
    def _brigades(self) -> dict[PieceId, list[Piece]]:
        groups: dict[int | None, list[Piece]] = {}
        for unit in self.ready:
            if not has(unit, Trait.NO_BRIGADE):
                groups.setdefault(self._last_order(unit.id) if self.given else None, []).append(unit)
        found: dict[PieceId, list[Piece]] = {}
        for group in groups.values():
            for chain in _chains(tuple(map(body_of, group))):
                brigade = [group[index] for index in chain]
                found |= {unit.id: brigade for unit in brigade}
        return found

    def brigade_mates(self, unit: Piece) -> list[PieceId]:
        """Units that shared its last order, or like it have had none, and are linked to it by contact."""
        return [mate.id for mate in self._brigades.get(unit.id, ()) if mate.id != unit.id]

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
    """The first unit, and those that contact links to it."""
    return [units[index] for index in _chains(tuple(map(body_of, units)))[0]]


@lru_cache(maxsize=1024)
def _chains(bodies: tuple[Body, ...]) -> list[list[int]]:
    left, chains = list(range(len(bodies))), list[list[int]]()
    while left:
        chains.append([left.pop(0)])
        for member in chains[-1]:
            near = close_to(bodies, bodies[member].shape, TOUCH)
            if linked := [n for n in left if bodies[n] in near and in_contact(bodies[member], bodies[n])]:
                chains[-1] += linked
                left = [other for other in left if other not in linked]
    return chains
