"""Going in, closing up and breathing gas, on the board."""

from collections.abc import Iterator

from schiri_rules.kit import Barred, Offer, Referee, Rulebook, Side, Situation, Table

from ...board.scene import Scene
from ...happenings import Resolved
from ...names import Phase, Rule
from ...screen import pool
from ...screen.objectives import declarable
from ...troops.order import open_order
from ...troops.troopers import is_conscious, is_immobilised, is_locked
from .gas import touches
from .names import BUNKER, GAS, OPEN, Clause
from .rules import Close, Disarm, Open, ban, closable, close, enter, expose, sheltered

rules = Rulebook()
declarable(rules, Disarm, Open)

ENTER = "bunkers.ask.enter"


def _paying_pool(table: Table, side: Side, bunker: str) -> str | None:
    """A pool from which someone inside could draw an order."""
    pools = (pool.pool_of(table, model) for model in sheltered(table, side, bunker))
    return next((name for name in pools if pool.in_pool(table, name)), None)


@rules.offers_in(Phase.ORDERS)
def closing(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    table = situation.table
    if not open_order(table):
        for bunker in closable(table, side):
            if _paying_pool(table, side, bunker.id):
                yield Offer(Close.kind, [{}], bunker.id, rule=Clause.CLOSE)
            else:
                yield Barred(Close.kind, Rule.POOL, bunker.id)


@rules.performs(Close)
async def close_from_inside(ref: Referee, side: Side, action: Close) -> None:
    pool.draw(ref, 1, _paying_pool(ref.table, side, action.piece) or "")
    close(ref, side, action.piece)


@rules.on(Resolved)
async def breathe(ref: Referee, resolved: Resolved) -> None:
    """The models that acted or reacted in the order breathe the gas that they were in."""
    table, order = ref.table, resolved.order
    for name in dict.fromkeys(deed.piece for deed in (*order.deeds, *order.reactions)):
        for cloud in table.of_kind(GAS):
            model = table.pieces[name]
            if model.pose and touches(cloud, model, order.trail(table, name)):
                await expose(ref, name, cloud.id)


@rules.on(Resolved)
async def offer_shelter(ref: Referee, resolved: Resolved) -> None:
    """A model that has moved to an open entrance may go in, if it is still conscious, free and unengaged."""
    table, order = ref.table, resolved.order
    for name in (name for name in order.members if name in order.trails):
        model, scene = table.pieces[name], Scene(table)
        if not (model.side and is_conscious(model)) or is_immobilised(model) or is_locked(table, model):
            continue
        for bunker in table.of_kind(BUNKER):
            if OPEN not in bunker.conditions or not scene.touch(model, bunker):
                continue
            if (clause := ban(table, model, bunker)) and not ref.rule(clause, False, piece=name):
                continue
            if await ref.confirm(
                model.side, ENTER, subject=name, rule=Clause.INSIDE, piece=name, target=bunker.id
            ):
                await enter(ref, name, bunker.id)
                break
