"""The Command phase: initiative, homing, orders, characters. Taking a later step closes the earlier ones."""

from typing import ClassVar

from msgspec.structs import replace

from schiri_events.outcomes import ConditionLost, PhaseBegan
from schiri_events.values import Side, Text
from schiri_rules.kernel.hooks import TurnStarted
from schiri_rules.kernel.offers import Barred, Offer
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation, Task

from ...mends import COMMAND_ENDS_ITSELF
from ...names import Mark, Phase, Rule
from ...procedures.turns import ending, is_last_turn
from ...troops.pieces import confused, has, units_of
from ...troops.vocabulary import Trait
from ..movement.off_table import roll_for_absentees
from . import characters, initiative, orders
from .chain_of_command import ChainOfCommand

rules = Rulebook(initiative.rules, orders.rules, characters.rules)


CLOSE_COMMAND = "wm.close-command"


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
    chain = ChainOfCommand(table, side)
    before_orders = not chain.given and not chain.characters_moved
    own_accord = initiative.initiative_offers(situation, side) if initiative.is_open(table, side) else []
    if bound := [entry for entry in own_accord if _is_compulsory(situation, entry)]:
        return [
            *bound,
            *(entry for entry in own_accord if entry not in bound),
            Barred(EndCommand.kind, Rule.SLAYER),
            *(Barred(orders.Order.kind, Rule.SLAYER, unit.id) for unit in units_of(table, side)),
        ]
    later = [
        ending(EndCommand.kind, table),
        *(initiative.homing_offers(situation, side) if before_orders else ()),
        *orders.order_offers(situation, chain),
        *characters.character_offers(situation, side),
    ]
    if able := tuple({str(entry.subject): None for entry in own_accord if isinstance(entry, Offer)}):
        later = [_with_warning(entry, Text("wm.initiative-open", {"units": able})) for entry in later]
    return [later[0], *own_accord, *later[1:]]


def _with_warning(entry: Offer | Barred, warning: Text) -> Offer | Barred:
    """An offer without a form is one tap, so it is confirmed as well."""
    return replace(entry, hints=(warning,), final=not entry.fields) if isinstance(entry, Offer) else entry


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


@rules.due_in(Phase.COMMAND)
def nothing_left(situation: Situation) -> Task | None:
    """Once the characters have moved the phase ends by itself, but never where that might end the game."""
    table, side = situation.table, situation.table.active
    if side is None or not COMMAND_ENDS_ITSELF.in_force(table):
        return None
    if not characters.have_all_moved(situation, side) or is_last_turn(table):
        return None
    listers = situation.listers(side, with_asides=False)
    entries = (entry for lister in listers for entry in situation.entries(lister, side))
    left = [entry.kind for entry in entries if isinstance(entry, Offer) and not entry.aside]
    return Task(CLOSE_COMMAND) if left == [EndCommand.kind] else None


@rules.task(CLOSE_COMMAND)
async def close_command(ref: Referee, _: str) -> None:
    await end_command(ref, ref.table.active or "", EndCommand())
