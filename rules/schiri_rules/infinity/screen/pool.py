"""The active side's orders: counting them, and paying with them."""

from collections import Counter
from collections.abc import Iterator

from schiri_events.outcomes import ConditionGained, ConditionLost, Noted, PhaseBegan
from schiri_events.values import Piece, PieceId, Side, Text
from schiri_projections.table import Table
from schiri_rules.kernel.offers import Refusal
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook, Situation

from ..happenings import CountingOrders
from ..names import Phase, Rule, State
from ..procedures.turns import LEADERLESS, RETREATING
from ..troops.troopers import conscious, has, is_conscious, is_immobilised
from ..troops.vocabulary import Stat, Trait

rules = Rulebook()

LEADERLESS_ORDERS = 2
APPOINTMENT = 2
"""What naming a new lieutenant costs."""
LIEUTENANTS_ORDER = "lieutenants-order"
"""A note that stands while that order is unspent."""
_GROUP, _OWN_ORDERS, _MUST_RUSH = Stat.GROUP.value, State.OWN_ORDERS.value, State.MUST_RUSH.value
_POOL = "pool-"
_COMMON_POOL = f"{_POOL}0"


def pool_of(table: Table, piece: Piece) -> str:
    return _COMMON_POOL if LEADERLESS in table.notes else f"{_POOL}{piece.profile.stats.get(_GROUP, 0)}"


def in_pool(table: Table, pool: str = _COMMON_POOL) -> int:
    orders = table.notes.get(pool, 0)
    return orders if isinstance(orders, int) else 0


def own_orders(piece: Piece) -> int:
    return int(piece.conditions.get(_OWN_ORDERS, 0))


def orders_for(table: Table, piece: Piece) -> int:
    return own_orders(piece) + in_pool(table, pool_of(table, piece))


def set_own_orders(ref: Referee, piece: PieceId, orders: int) -> None:
    gained = ConditionGained(piece, State.OWN_ORDERS, orders, "turn")
    ref.record(gained if orders else ConditionLost(piece, State.OWN_ORDERS))


def draw(ref: Referee, orders: int, pool: str = _COMMON_POOL) -> None:
    if in_pool(ref.table, pool) < orders:
        raise Refusal(Rule.POOL)
    ref.record(Noted(pool, in_pool(ref.table, pool) - orders, "turn"))


def pay(ref: Referee, name: PieceId) -> None:
    """With the model's own order while it has one."""
    piece = ref.table.pieces[name]
    if own_orders(piece):
        set_own_orders(ref, name, own_orders(piece) - 1)
    else:
        draw(ref, 1, pool_of(ref.table, piece))


def rushers(table: Table, side: Side) -> list[Piece]:
    rushing = [piece for piece in table.pieces.values() if _MUST_RUSH in piece.conditions]
    return [p for p in rushing if p.side == side and is_conscious(p) and not is_immobilised(p)]


@rules.on(CountingOrders)
async def count_orders(ref: Referee, counting: CountingOrders) -> None:
    table, side = ref.table, counting.side
    force = conscious(table, side)
    if LEADERLESS in table.notes:
        ref.record(Noted(_COMMON_POOL, LEADERLESS_ORDERS, "turn"))
    else:
        irregulars = [piece.id for piece in force if has(piece, Trait.IRREGULAR)]
        pools = Counter(pool_of(table, piece) for piece in force if piece.id not in irregulars)
        counted = ref.rule(Rule.POOL, pools.total(), side=side, irregular=len(irregulars))
        # An overturned count falls on the first group.
        pools[next(iter(pools), f"{_POOL}1")] += counted - pools.total()
        ref.record(*(Noted(pool, max(0, orders), "turn") for pool, orders in pools.items()))
        ref.record(Noted(LIEUTENANTS_ORDER, True, "turn"))
        for name in irregulars:
            set_own_orders(ref, name, 1)
    for piece in force:
        if not is_immobilised(piece) and (has(piece, Trait.IMPETUOUS) or RETREATING in table.notes):
            ref.record(ConditionGained(piece.id, State.MUST_RUSH, True, "turn"))
    ref.record(PhaseBegan(Phase.IMPETUOUS if rushers(ref.table, side) else Phase.ORDERS))


@rules.status
def state_of_the_orders(situation: Situation) -> Iterator[Text]:
    return orders_left(situation.table)


def orders_left(table: Table) -> Iterator[Text]:
    if table.phase in (Phase.IMPETUOUS, Phase.ORDERS):
        pools = tuple([in_pool(table, note) for note in table.notes if note.startswith(_POOL)])
        holders = [piece for piece in table.pieces.values() if _OWN_ORDERS in piece.conditions]
        own = sum([own_orders(p) for p in holders if p.side == table.active and is_conscious(p)])
        yield Text("inf.status.orders", {"pool": pools or 0, "own": own})
