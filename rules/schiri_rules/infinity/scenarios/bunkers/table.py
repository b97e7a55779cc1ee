"""Going in, closing up and breathing gas, as reported from the table."""

from collections.abc import Iterator

from schiri_rules.kit import (
    Action,
    Barred,
    Choices,
    Offer,
    Piece,
    PieceId,
    Referee,
    Rulebook,
    Side,
    Situation,
    Table,
)

from ...table.reports import is_playing, named, reportable
from ...troops.troopers import conscious
from . import entrances, gas
from .settings import BUNKER, GAS, Clause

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


def _gas_offer(cloud: PieceId, models: tuple[PieceId, ...], aside: bool) -> Offer:
    breaths = [{"model": name} for name in models]
    return Offer(Breathe.kind, breaths, cloud, labels=named(models), rule=Clause.GAS_DAMAGE, aside=aside)


def _doors(table: Table, side: Side, force: list[Piece], bunkers: list[Piece]) -> Iterator[Offer | Barred]:
    for bunker in bunkers if force else ():
        bans = entrances.bans(table, force, bunker)
        if able := tuple(name for name, ban in bans.items() if not ban):
            fields = (Choices("models", able, 1),)
            yield Offer(Enter.kind, [{"models": [able[0]]}], bunker.id, fields, rule=Clause.INSIDE)
        else:
            yield Barred(Enter.kind, bans[force[0].id] or Clause.INSIDE, bunker.id)
    for bunker in entrances.closable(table, side):
        yield Offer(entrances.Close.kind, [{}], bunker.id, rule=Clause.CLOSE)


@rules.offers
def reports(situation: Situation, side: Side) -> list[Offer | Barred]:
    table = situation.table
    if not is_playing(table):
        return []
    force, waits = conscious(table, side), side != table.active
    opened = [] if waits else [b for b in table.of_kind(BUNKER) if entrances.OPEN in b.conditions]
    entries = list(_doors(table, side, force, opened)) if opened else []
    if names := tuple(model.id for model in force):
        entries += [_gas_offer(cloud.id, names, waits) for cloud in table.of_kind(GAS)]
    return entries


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
