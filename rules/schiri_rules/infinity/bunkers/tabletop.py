"""Going in, closing up and breathing gas, as reported from the table."""

from collections.abc import Iterator

from schiri_events.values import PieceId, Side

from ...kernel.forms import Choices
from ...kernel.offers import Barred, Offer
from ...kernel.referee import Referee
from ...kernel.rulebook import Action, Rulebook, Situation
from ..tabletop import is_playing, named, reportable
from ..troopers import conscious
from . import entrances, gas
from .clauses import BUNKER, GAS, Clause

rules = Rulebook()
reportable(rules, entrances.Disarm, entrances.Open)


class Enter(Action, frozen=True):
    kind = "bunkers.entered"
    piece: PieceId
    models: tuple[PieceId, ...]


class Breathe(Action, frozen=True):
    kind = "bunkers.breathed"
    piece: PieceId
    model: PieceId


@rules.offers
def reports(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    table = situation.table
    if not is_playing(table):
        return
    force, waits = conscious(table, side), side != table.active
    for bunker in () if waits else table.of_kind(BUNKER):
        if entrances.OPEN not in bunker.conditions or not force:
            continue
        bans = {model.id: entrances.ban(table, model, bunker) for model in force}
        if able := tuple(name for name, ban in bans.items() if not ban):
            fields = (Choices("models", able, 1),)
            yield Offer(Enter.kind, [{"models": [able[0]]}], bunker.id, fields, rule=Clause.INSIDE)
        else:
            yield Barred(Enter.kind, bans[force[0].id] or Clause.INSIDE, bunker.id)
    for bunker in () if waits else entrances.closable(table, side):
        yield Offer(entrances.Close.kind, [{}], bunker.id, rule=Clause.CLOSE)
    for cloud in table.of_kind(GAS) if force else ():
        names = tuple(model.id for model in force)
        breaths = [{"model": name} for name in names]
        yield Offer(Breathe.kind, breaths, cloud.id, labels=named(names), rule=Clause.GAS_DAMAGE, aside=waits)


@rules.performs(Enter)
async def enter(ref: Referee, side: Side, action: Enter) -> None:
    for model in action.models:
        entrances.enter(ref, model, action.piece)


@rules.performs(entrances.Close)
async def close(ref: Referee, side: Side, action: entrances.Close) -> None:
    entrances.close(ref, side, action.piece)


@rules.performs(Breathe)
async def breathe(ref: Referee, side: Side, action: Breathe) -> None:
    await gas.expose(ref, action.model, action.piece)
