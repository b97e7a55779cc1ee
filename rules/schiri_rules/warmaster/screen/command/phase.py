"""The Command phase: initiative, homing, orders, characters. Taking a later step closes the earlier ones."""

from typing import ClassVar

from schiri_events.outcomes import ConditionLost, PhaseBegan
from schiri_events.values import Side
from schiri_projections.table import Table
from schiri_rules.kernel.offers import Barred, Offer
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from ...happenings import TurnStarted
from ...memory import lasting
from ...names import Mark, Phase, Rule
from ...troops.pieces import confused, has, units_of
from ...troops.vocabulary import Trait
from ..movement.off_table import roll_for_absentees
from . import characters, initiative, orders
from .chain_of_command import ChainOfCommand, orders_given

rules = Rulebook(initiative.rules, orders.rules, characters.rules)


class EndCommand(Action, frozen=True):
    kind: ClassVar[str] = "wm.end-command"


@rules.on(TurnStarted)
async def begin_command(ref: Referee, turn: TurnStarted) -> None:
    ref.record(PhaseBegan(Phase.COMMAND))
    await roll_for_absentees(ref, turn.side)


_END = Offer(EndCommand.kind, [{}])


@lasting
def _steps(table: Table, side: Side, log: tuple[str, ...]) -> tuple[bool, list[Offer | Barred]]:
    """Whether units may still act on their initiative, and the offers for the steps that follow that."""
    chain = ChainOfCommand(table, side, log)
    before_orders = not chain.given and not chain.characters_moved
    homed = any(Mark.HOMED in unit.conditions for unit in units_of(table, side))
    return before_orders and not homed, [
        *(initiative.homing_offers(table, side) if before_orders else ()),
        *orders.order_offers(table, chain),
        *characters.character_offers(table, side),
    ]


@rules.offers_in(Phase.COMMAND)
def command_offers(situation: Situation, side: Side) -> list[Offer | Barred]:
    table = situation.table
    if orders.waiting_to_move(table, side):
        return []
    on_initiative, later = _steps(table, side, orders_given(table))
    if not (on_initiative and (own_accord := initiative.initiative_offers(situation, side))):
        return [_END, *later]
    units = units_of(table, side)
    slayers = [unit.id for unit in units if has(unit, Trait.SLAYER)]
    bound = [offer for offer in own_accord if isinstance(offer, Offer) and offer.subject in slayers]
    if not bound:
        return [_END, *own_accord, *later]
    return [
        *bound,
        *(offer for offer in own_accord if offer not in bound),
        Barred(EndCommand.kind, Rule.SLAYER),
        *(Barred(orders.Order.kind, Rule.SLAYER, unit.id) for unit in units),
    ]


@rules.performs(EndCommand)
async def end_command(ref: Referee, side: Side, action: EndCommand) -> None:
    for unit in [unit for unit in units_of(ref.table, side) if unit.conditions and confused(unit)]:
        if not ref.rule(Rule.CONFUSION, False, unit=unit.id):
            ref.record(ConditionLost(unit.id, Mark.CONFUSED))
    ref.record(PhaseBegan(Phase.SHOOTING))
