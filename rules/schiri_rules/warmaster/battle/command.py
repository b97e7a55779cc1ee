"""The Command phase: initiative, homing, orders, characters. Taking a later step closes the earlier ones."""

from collections.abc import Iterator
from typing import ClassVar

from schiri_events.outcomes import ConditionLost, PhaseBegan
from schiri_events.values import Side
from schiri_rules.kernel.offers import Barred, Offer
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from ..happenings import TurnStarted
from ..names import Mark, Phase, Rule
from ..troops import confused, has, units_of
from ..vocabulary import Trait
from . import characters, initiative, orders
from .chain_of_command import ChainOfCommand
from .off_table import roll_for_absentees

rules = Rulebook(initiative.rules, orders.rules, characters.rules)


class EndCommand(Action, frozen=True):
    kind: ClassVar[str] = "wm.end-command"


@rules.on(TurnStarted)
async def begin_command(ref: Referee, turn: TurnStarted) -> None:
    ref.record(PhaseBegan(Phase.COMMAND))
    await roll_for_absentees(ref, turn.side)


@rules.offers
def command_offers(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    table = situation.table
    if table.phase != Phase.COMMAND or table.active != side or orders.waiting_to_move(table, side):
        return
    chain, units = ChainOfCommand(table, side), units_of(table, side)
    before_orders = not chain.given and not chain.characters_moved
    homed = any(Mark.HOMED in unit.conditions for unit in units)
    own_accord = list(initiative.initiative_offers(situation, side)) if before_orders and not homed else []
    slayers = [unit.id for unit in units if has(unit, Trait.SLAYER)]
    bound = [offer for offer in own_accord if isinstance(offer, Offer) and offer.subject in slayers]
    if bound:
        yield from bound
        yield from (offer for offer in own_accord if offer not in bound)
        yield Barred(EndCommand.kind, Rule.SLAYER)
        yield from (Barred(orders.Order.kind, Rule.SLAYER, unit.id) for unit in units)
        return
    yield Offer(EndCommand.kind, [{}])
    yield from own_accord
    if before_orders:
        yield from initiative.homing_offers(table, side)
    yield from orders.order_offers(table, chain)
    yield from characters.character_offers(table, side)


@rules.performs(EndCommand)
async def end_command(ref: Referee, side: Side, action: EndCommand) -> None:
    for unit in filter(confused, units_of(ref.table, side)):
        if not ref.rule(Rule.CONFUSION, False, unit=unit.id):
            ref.record(ConditionLost(unit.id, Mark.CONFUSED))
    ref.record(PhaseBegan(Phase.SHOOTING))
