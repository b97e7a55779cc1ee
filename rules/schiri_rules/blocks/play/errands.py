"""A scenario's actions: who may take them where, the roll, and what comes of it."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from schiri_events.outcomes import (
    ConditionGained,
    Counted,
    Entered,
    Noted,
    PickedUp,
    Removed,
)
from schiri_events.values import Piece, PieceId, RuleId, Side, Span, Term
from schiri_projections.fold import ADJUSTMENT
from schiri_projections.table import Table
from schiri_rules.kernel import odds
from schiri_rules.kernel.dice import D6, total
from schiri_rules.kernel.pieces import owner
from schiri_rules.kernel.referee import Referee

from ..design.actions import Interaction, Roll
from ..design.objectives import Marker, Objective
from .carrying import load_of, may_carry
from .ending import win
from .harming import Danger, Ground, endanger, strike
from .holding import held_note, last_holder
from .places import Thing, belongs, is_in, markers, state_marks, things_at
from .placing import next_marker
from .plan import Plan, noted

LEAVE, CHANGE, RECEIVE, DELIVER = "blocks.leave", "blocks.change", "blocks.receive", "blocks.deliver"


def done_counter(action: str, side: Side) -> str:
    return f"done.{action}.{side}"


class Errand(NamedTuple):
    """One of the file's actions, or the picking up of a kind of marker."""

    plan: Plan
    action: Interaction
    lifts: Marker | None = None

    @property
    def rule(self) -> RuleId:
        return self.plan.rule("carry" if self.lifts else "action", self.action.id)

    @property
    def kind(self) -> str:
        """Of its offers."""
        return self.plan.rule("take" if self.lifts else "do", self.action.id)

    @property
    def cost(self) -> str:
        return self.action.cost or self.plan.vocabulary.costs[0]

    def _marker(self, table: Table, name: str | None) -> Marker | None:
        return next((marker for marker in self.plan.of(table).marker if marker.id == name), None)

    def _objective(self, table: Table) -> Objective:
        """Only for an action at one."""
        return self.plan.of(table).objectives[self.action.at]

    def targets(self, table: Table, side: Side) -> list[Thing]:
        """The things at which a side has something to do."""
        action, gift = self.action, self._marker(table, self.action.success.gives)
        if not self.plan.roles.has(table, side, action.side) or (
            gift and len(markers(table, gift)) >= gift.number
        ):
            return []
        return [
            thing
            for thing in things_at(self.plan, table, action.at, side)
            if belongs(table, thing, action.whose, side, action.at)
            and (action.state is None or is_in(self._objective(table), thing, action.state))
            and not (action.success.claims and last_holder(table, action.at, thing.id) == side)
        ]

    def is_target(self, table: Table, side: Side, name: str) -> bool:
        return any(thing.id == name for thing in self.targets(table, side))

    def suits(self, table: Table, unit: Piece) -> bool:
        """Whether the unit is of the right kind, and has the right load."""
        needed = self._marker(table, self.action.carrying)
        gained = self.lifts or self._marker(table, self.action.success.gives)
        if needed and not load_of(table, needed, unit.id):
            return False
        if gained and not may_carry(self.plan, table, gained, unit):
            return False
        return self.plan.admits(self.action.who, table, unit)

    def _tallies(self, unit: Piece, thing: str, succeeds: bool = True) -> list[tuple[str, int, Span | None]]:
        """Each note that counts the tries, with their limit and for how long it holds."""
        tallies: list[tuple[str, int, Span | None]] = []
        if self.cost not in self.plan.adapter.own_costs:
            tallies.append((f"once.{self.kind}.{unit.id}.{thing if self.lifts else ''}", 1, "turn"))
        if (limit := self.action.limit) and (succeeds or not limit.only_successes):
            names = {"unit": unit.id, "objective": thing, "side": owner(unit)}
            note = ".".join(("tries", self.kind, *(names[each] for each in limit.each)))
            tallies.append((note, limit.times, None if limit.per == "game" else limit.per))
        return tallies

    def has_tries(self, table: Table, unit: Piece, thing: str, ever: bool = False) -> bool:
        tallies = self._tallies(unit, thing)
        return all(noted(table, note) < most for note, most, span in tallies if not (ever and span))

    def reaches(self, unit: Piece, thing: Thing) -> bool:
        """At the table the players see to that."""
        return unit.pose is None or self.plan.is_near(
            unit, thing.shapes, self.plan.length(self.action.within)
        )

    def is_early(self, table: Table) -> bool:
        return table.round < self.action.from_round

    def unopposed(self, table: Table, side: Side | None, targets: list[Thing]) -> list[Thing]:
        """The targets that no enemy keeps from a side."""

        def is_opposed(thing: Thing) -> bool:
            around = self.plan.units_around(table, thing.shapes, self.plan.length(self.action.within))
            return any(other.side != side and self.reaches(other, thing) for other in around)

        return [thing for thing in targets if not (self.action.unopposed and is_opposed(thing))]

    def open_to(self, table: Table, unit: Piece, targets: list[Thing]) -> list[Thing]:
        """Of unopposed targets that a unit reaches, those at which it may try now."""
        is_busy = unit.pose and self.plan.vocabulary.troops["engaged"](table, unit)
        if is_busy or self.is_early(table) or not self.suits(table, unit):
            return []
        if self.lifts or (self.action.limit and "objective" in self.action.limit.each):
            return [thing for thing in targets if self.has_tries(table, unit, thing.id)]
        return targets if self.has_tries(table, unit, "") else []

    def allows(self, table: Table, unit: Piece, thing: Thing) -> bool:
        """Whether a unit that reaches one of the targets may try now."""
        return bool(self.open_to(table, unit, self.unopposed(table, unit.side, [thing])))

    def roll(self, table: Table, side: Side) -> Roll | None:
        roll = self.action.roll
        return None if roll and roll.last_is_sure and len(self.targets(table, side)) < 2 else roll

    def eased(self, table: Table, roll: Roll) -> int:
        return table.count(f"failed.{self.action.id}") if roll.eases else 0

    def terms(self, table: Table, unit: Piece) -> tuple[Term, ...]:
        """What adds up to the number needed: the most for a test, else the least."""
        if (roll := self.roll(table, owner(unit))) is None:
            return ()
        bonus = roll.bonus if roll.bonus_for and self.plan.admits(roll.bonus_for, table, unit) else 0
        base = self.plan.adapter.test_value(table, unit, roll.test) if roll.test else roll.needs or 0
        changes = (roll.modifier, "modifier"), (bonus, "bonus"), (self.eased(table, roll), "earlier-failures")
        sign = 1 if roll.test else -1
        return Term(self.rule, base, "base"), *(Term(self.rule, sign * n, word) for n, word in changes if n)

    def needed(self, table: Table, unit: Piece) -> int:
        return total(self.terms(table, unit))

    def passes(self, faces: Sequence[int], needed: int) -> bool:
        is_test = self.action.roll and self.action.roll.test
        return sum(faces) <= needed if is_test else max(faces, default=0) >= needed

    def chance(self, table: Table, unit: Piece, models: int | None = None) -> Fraction | None:
        """`models` are those that roll, if not all of the unit's."""
        if (roll := self.roll(table, owner(unit))) is None:
            return None
        needed = self.needed(table, unit)
        if roll.test:
            dice = self.plan.vocabulary.tests[roll.test]
            return odds.chance(dice.count, lambda faces: sum(faces) <= needed, dice.sides)
        models = unit.models if models is None else models
        return odds.at_least_once(models if roll.each_model else 1, odds.scores(needed))

    async def _succeeds(self, ref: Referee, name: PieceId, thing: str) -> bool:
        if (roll := self.roll(ref.table, owner(ref.table.pieces[name]))) is None:
            return ref.rule(self.rule, True, unit=name, objective=thing)
        if roll.test:
            await self.plan.adapter.before_test(ref, name, roll.test)
        unit = ref.table.pieces[name]
        dice = (
            self.plan.vocabulary.tests[roll.test]
            if roll.test
            else (unit.models if roll.each_model else 1) * D6
        )
        faces, change = await ref.roll(dice, self.rule, name)
        terms = self.terms(ref.table, unit)
        terms += (Term(ADJUSTMENT, change if roll.test else -change),) if change else ()
        needed = total(terms)
        passed = self.passes(faces, needed)
        return ref.rule(self.rule, passed, terms=terms, unit=name, objective=thing, needed=needed, dice=faces)

    async def perform(self, ref: Referee, name: PieceId, target: str) -> None:
        """Nothing happens if the unit or its target is gone, as may be within one order in Infinity."""
        table, unit, side = ref.table, ref.table.pieces[name], owner(ref.table.pieces[name])
        if (
            not self.is_target(table, side, target)
            or unit.removed
            or not self.suits(table, unit)
            or not self.has_tries(table, unit, target)
        ):
            return
        if self.cost not in ("free", *self.plan.adapter.own_costs):
            ref.record(ConditionGained(name, self.kind, until="turn"))
        succeeds = await self._succeeds(ref, name, target)
        for note, _, span in self._tallies(unit, target, succeeds):
            ref.record(Noted(note, noted(table, note) + 1, span))
        if not self.lifts:
            ref.record(
                Counted(done_counter(self.action.id, side) if succeeds else f"failed.{self.action.id}")
            )
            await self.bring_about(ref, succeeds, name, target)
        elif succeeds:
            ref.record(PickedUp(name, target))

    async def bring_about(self, ref: Referee, succeeds: bool, name: PieceId, target: str) -> None:
        """What success or failure does."""
        table, plan, unit, at = ref.table, self.plan, ref.table.pieces[name], self.action.at
        side = owner(unit)
        thing = next(thing for thing in things_at(plan, table, at, side) if thing.id == target)
        outcome = self.action.success if succeeds else self.action.failure
        if outcome.becomes:
            marks = state_marks(self._objective(table))
            if plan.consequence(ref, CHANGE, True, objective=thing.id, state=marks[outcome.becomes]):
                ref.clear(thing.id, *(mark for mark in thing.conditions if mark in marks.values()))
                ref.record(ConditionGained(thing.id, marks[outcome.becomes]))
        if (
            outcome.claims
            and (ruled := ref.rule(plan.rule("hold", at), side, objective=thing.id)) in table.sides
        ):
            ref.record(Noted(held_note(at, thing.id), ruled))
        if (gift := self._marker(table, outcome.gives)) and len(markers(table, gift)) < gift.number:
            piece = next_marker(plan, table, gift, None)
            ref.record(Entered(piece), PickedUp(unit.id, piece.id))
            ref.rule(RECEIVE, True, unit=unit.id, objective=piece.id)
        if outcome.delivers and (load := self._marker(table, self.action.carrying)):
            piece = load_of(table, load, unit.id)[0]
            if ref.rule(DELIVER, True, unit=unit.id, objective=piece.id):
                ref.record(Removed(piece.id, "delivered"))
        if outcome.points:
            ref.score(side, outcome.points, plan.rule("points", self.action.id), objective=thing.id)
        if outcome.harm and plan.length(outcome.harm.within):
            await endanger(ref, plan, [Danger(thing.id, outcome.harm, self.rule, self._ground(side, thing))])
        elif outcome.harm:
            await strike(ref, plan, unit.id, thing.id, outcome.harm, self.rule)
        if outcome.removes:
            ref.record(Removed(thing.id, "used-up"))
        if outcome.leaves:
            ref.later(LEAVE, unit.id)
        if outcome.wins:
            win(ref, side, self.rule)

    def _ground(self, side: Side, thing: Thing) -> Callable[[Table], Ground]:
        def ground(board: Table) -> Ground:
            found = (
                each for each in things_at(self.plan, board, self.action.at, side) if each.id == thing.id
            )
            there = next(found, thing)
            return there.shapes, there.figures

        return ground


def errands(plan: Plan, table: Table | None = None) -> list[Errand]:
    """With a table, under its house rules."""
    design = plan.of(table) if table else plan.design
    lifting = [
        Errand(plan, Interaction(id=marker.id, at=marker.id, cost=marker.carry.cost), marker)
        for marker in design.marker
        if marker.carry
    ]
    return [Errand(plan, action) for action in design.action] + lifting


def errand_of(plan: Plan, table: Table, kind: str) -> Errand | None:
    return next((errand for errand in errands(plan, table) if errand.kind == kind), None)
