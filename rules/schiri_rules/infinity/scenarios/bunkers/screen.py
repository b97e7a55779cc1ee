"""Going in, closing up and breathing gas, on the board."""

from collections.abc import Iterator

from schiri_rules.kit import Barred, Offer, Referee, Rulebook, Side, Situation, Table

from ...board.scene import Scene
from ...happenings import Resolved
from ...names import Phase, Rule
from ...screen import pool
from ...screen.declaring import declarable
from ...troops.order import open_order
from ...troops.troopers import is_conscious, is_immobilised, is_locked
from . import entrances, gas
from .settings import BUNKER, GAS, Clause

rules = Rulebook()
declarable(rules, entrances.Disarm, entrances.Open)

ENTER = "bunkers.ask.enter"


def _purse(table: Table, side: Side, bunker: str) -> str | None:
    """A pool from which someone inside could draw an order."""
    pools = (pool.pool_of(table, model) for model in entrances.sheltered(table, side, bunker))
    return next((name for name in pools if pool.in_pool(table, name)), None)


@rules.offers_in(Phase.ORDERS)
def closing(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    table = situation.table
    if not open_order(table):
        for bunker in entrances.closable(table, side):
            if _purse(table, side, bunker.id):
                yield Offer(entrances.Close.kind, [{}], bunker.id, rule=Clause.CLOSE)
            else:
                yield Barred(entrances.Close.kind, Rule.POOL, bunker.id)


@rules.performs(entrances.Close)
async def close(ref: Referee, side: Side, action: entrances.Close) -> None:
    pool.draw(ref, 1, _purse(ref.table, side, action.piece) or "")
    entrances.close(ref, side, action.piece)


@rules.on(Resolved)
async def breathe(ref: Referee, resolved: Resolved) -> None:
    table, order = ref.table, resolved.order
    for name in dict.fromkeys(deed.piece for deed in (*order.deeds, *order.reactions)):
        for cloud in table.of_kind(GAS):
            model = table.pieces[name]
            if model.pose and gas.touches(cloud, model, order.trail(table, name)):
                await gas.expose(ref, name, cloud.id)


@rules.on(Resolved)
async def offer_shelter(ref: Referee, resolved: Resolved) -> None:
    table, order = ref.table, resolved.order
    for name in (name for name in order.members if name in order.trails):
        model, scene = table.pieces[name], Scene(table)
        if not (model.side and is_conscious(model)) or is_immobilised(model) or is_locked(table, model):
            continue
        for bunker in table.of_kind(BUNKER):
            if entrances.OPEN not in bunker.conditions or not scene.touch(model, bunker):
                continue
            if (ban := entrances.ban(table, model, bunker)) and not ref.rule(ban, False, piece=name):
                continue
            if await ref.confirm(
                model.side, ENTER, subject=name, rule=Clause.INSIDE, piece=name, target=bunker.id
            ):
                entrances.enter(ref, name, bunker.id)
                break
