"""The Command phase: initiative, homing, orders, characters. Taking a later step closes the earlier ones."""

from typing import ClassVar

from schiri_events.outcomes import ConditionLost, PhaseBegan
from schiri_events.values import Side
from schiri_rules.kernel.hooks import TurnStarted
from schiri_rules.kernel.offers import Barred, Offer
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from ...names import Mark, Phase, Rule
from ...troops.pieces import confused, has, units_of
from ...troops.vocabulary import Trait
from ..movement.off_table import roll_for_absentees
from . import characters, initiative, orders
from .chain_of_command import ChainOfCommand

rules = Rulebook(initiative.rules, orders.rules, characters.rules)


class EndCommand(Action, frozen=True):
    kind: ClassVar[str] = "wm.end-command"


@rules.on(TurnStarted)
async def begin_command(ref: Referee, turn: TurnStarted) -> None:
    ref.record(PhaseBegan(Phase.COMMAND))
    await roll_for_absentees(ref, turn.side)


@rules.offers_in(Phase.COMMAND)
def command_offers(situation: Situation, side: Side) -> list[Offer | Barred]:
    table = situation.table
    if orders.waiting_to_move(table, side):
        return []
    chain, units = ChainOfCommand(table, side), units_of(table, side)
    before_orders = not chain.given and not chain.characters_moved
    homed = any(Mark.HOMED in unit.conditions for unit in units)
    own_accord = initiative.initiative_offers(situation, side) if before_orders and not homed else []
    if bound := [entry for entry in own_accord if _is_compulsory(situation, entry)]:
        return [
            *bound,
            *(entry for entry in own_accord if entry not in bound),
            Barred(EndCommand.kind, Rule.SLAYER),
            *(Barred(orders.Order.kind, Rule.SLAYER, unit.id) for unit in units),
        ]
    return [
        Offer(EndCommand.kind, [{}]),
        *own_accord,
        *(initiative.homing_offers(situation, side) if before_orders else ()),
        *orders.order_offers(situation, chain),
        *characters.character_offers(situation, side),
    ]


def _is_compulsory(situation: Situation, entry: Offer | Barred) -> bool:
    """Slayers that can charge on their initiative must, unless a ban forbids it."""
    unit = situation.table.pieces[str(entry.subject)]
    can_charge = isinstance(entry, Offer) and not situation.forbidden(initiative.ChargeOnInitiative(unit.id))
    return can_charge and has(unit, Trait.SLAYER)


@rules.performs(EndCommand)
async def end_command(ref: Referee, side: Side, action: EndCommand) -> None:
    for unit in [unit for unit in units_of(ref.table, side) if confused(unit)]:
        if not ref.rule(Rule.CONFUSION, False, unit=unit.id):
            ref.record(ConditionLost(unit.id, Mark.CONFUSED))
    ref.record(PhaseBegan(Phase.SHOOTING))
