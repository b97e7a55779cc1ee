"""A scenario's actions as offers: each unit's on screen, and each objective's at the table."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import msgspec

from schiri_events.outcomes import ConditionGained
from schiri_events.values import Answer, Mode, Piece, PieceId, Side, Text
from schiri_projections.table import Table
from schiri_rules.kernel.forms import Choice
from schiri_rules.kernel.hooks import About, Casting, Charging, Moving, Shooting
from schiri_rules.kernel.offers import Barred, Offer, Refusal, odds
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from .carrying import EXITED
from .errands import LEAVE, Errand, errand_of, errands
from .places import Thing
from .plan import Plan, host_of

_GIVES_UP: dict[str, tuple[type[About], ...]] = {
    "move": (Moving, Charging),
    "shooting": (Shooting,),
    "whole-turn": (Moving, Charging, Shooting, Casting),
}


class Try(Action, frozen=True):
    """The offer's subject, `piece`, stands in for whichever of the other two is missing."""

    piece: PieceId = ""
    unit: PieceId = ""
    target: str = ""


def action_type(errand: Errand, base: type[Action]) -> Any:
    return msgspec.defstruct(base.__name__, [], bases=(base,), namespace={"kind": errand.kind}, frozen=True)


def _names(names: list[str]) -> tuple[Text, ...]:
    return tuple(Text("blocks.name", {"name": name}) for name in names)


def _can_pay(errand: Errand, table: Table, unit: Piece) -> bool:
    """A unit that has given up the rest of its turn, or this very cost, cannot pay again."""
    own = [name for name in unit.conditions if name.startswith(errand.plan.rule(""))]
    spent = {other.cost for other in errands(errand.plan) if other.kind in own} if own else set()
    has_paid = errand.cost != "free" and bool({errand.cost, "whole-turn"} & spent)
    return not has_paid and errand.plan.adapter.may_act(table, unit, errand.cost)


def _may_try(errand: Errand, table: Table, unit: Piece, thing: Thing) -> bool:
    return _can_pay(errand, table, unit) and errand.allows(table, unit, thing)


def _within_reach(
    errand: Errand, table: Table, side: Side, targets: list[Thing]
) -> dict[PieceId, list[Thing]]:
    found, reach = dict[PieceId, list[Thing]](), errand.plan.length(errand.action.within)
    for thing in targets:
        for unit in errand.plan.units_around(table, thing.shapes, reach):
            if unit.side == side and errand.reaches(unit, thing):
                found.setdefault(unit.id, []).append(thing)
    return found


def on_screen(plan: Plan, table: Table, side: Side) -> Iterator[Offer | Barred]:
    for errand in errands(plan, table):
        targets = [] if errand.cost in plan.adapter.own_costs else errand.targets(table, side)
        reached = _within_reach(errand, table, side, targets)
        is_busy = reached and plan.adapter.is_busy(table, side)
        for unit in (piece for piece in table.pieces.values() if piece.id in reached):
            near = reached[unit.id]
            free = (
                errand.unopposed(table, side, near) if not is_busy and _can_pay(errand, table, unit) else []
            )
            if names := [thing.id for thing in errand.open_to(table, unit, free)]:
                chance, answers = errand.chance(table, unit), [{"target": name} for name in names]
                shown = () if chance is None else (odds(Text("blocks.odds"), chance),)
                yield Offer(errand.kind, answers, unit.id, labels=_names(names), rule=errand.rule, odds=shown)
            elif errand.action.carrying is None or errand.suits(table, unit):
                yield Barred(errand.kind, errand.rule, unit.id)


def has_offers(plan: Plan, table: Table, side: Side) -> bool:
    return any(isinstance(entry, Offer) for entry in on_screen(plan, table, side))


def report(table: Table, unit: PieceId, target: str) -> tuple[PieceId | None, Answer]:
    """The subject and the answer by which a try is reported at the table."""
    return (target, {"unit": unit}) if target in table.pieces else (None, {"unit": unit, "target": target})


def _at_the_table(plan: Plan, table: Table, side: Side) -> Iterator[Offer | Barred]:
    all_errands = errands(plan, table)
    units = plan.units(table, side) if all_errands else []
    for errand in all_errands:
        targets = errand.targets(table, side)
        able, free = {thing.id: list[PieceId]() for thing in targets}, errand.unopposed(table, side, targets)
        for unit in units if free else ():
            for thing in errand.open_to(table, unit, free) if _can_pay(errand, table, unit) else ():
                able[thing.id].append(unit.id)
        for name in (name for name in able if name in table.pieces):
            answers = [{"unit": unit} for unit in able[name]]
            offer = Offer(errand.kind, answers, name, labels=_names(able[name]), rule=errand.rule)
            yield offer if answers else Barred(errand.kind, errand.rule, name)
        if places := [name for name in able if name not in table.pieces and able[name]]:
            doers = tuple(dict.fromkeys(unit for name in places for unit in able[name]))
            fields = Choice("target", tuple(places)), Choice("unit", doers)
            yield Offer(
                errand.kind, [report(table, able[places[0]][0], places[0])[1]], None, fields, rule=errand.rule
            )
        elif any(name not in table.pieces for name in able):
            yield Barred(errand.kind, errand.rule)


def _has_paid(kind: str, table: Table, attempt: About) -> bool:
    return kind in host_of(table, table.pieces[attempt.piece]).conditions


def offering_rules(plan: Plan, mode: Mode, phases: tuple[str, ...]) -> Rulebook:
    rules = Rulebook()

    def things_to_do(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
        return (on_screen if mode == "screen" else _at_the_table)(plan, situation.table, side)

    if errands(plan):
        # On screen every unit has its own, and a phase can be ended without them.
        (rules.asides_in if mode == "screen" else rules.offers_in)(*phases)(things_to_do)

    async def perform(ref: Referee, side: Side, action: Try) -> None:
        table, errand = ref.table, errand_of(plan, ref.table, action.kind)
        unit, target = table.pieces[action.unit or action.piece], action.target or action.piece
        assert errand
        if not any(t.id == target and _may_try(errand, table, unit, t) for t in errand.targets(table, side)):
            raise Refusal(errand.rule)
        await errand.perform(ref, unit.id, target)

    for each in errands(plan):
        if mode == "table" or each.cost not in plan.adapter.own_costs:
            rules.performs(action_type(each, Try))(perform)
        rules.forbids(*_GIVES_UP.get(each.cost, ()), rule=each.rule)(partial(_has_paid, each.kind))

    @rules.task(LEAVE)
    async def leave(ref: Referee, name: str) -> None:
        """A unit that has fallen in the meantime stays."""
        is_able = any(unit.id == name for unit in plan.units(ref.table))
        if is_able and ref.rule(LEAVE, True, unit=name):
            riders = [piece.id for piece in ref.table.carried_by(name) if piece.side]
            ref.record(*(ConditionGained(piece, EXITED) for piece in (name, *riders)))
            for piece in *riders, name:
                await plan.adapter.leave(ref, piece)

    return rules
