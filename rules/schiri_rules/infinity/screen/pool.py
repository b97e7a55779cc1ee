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
from ..troops.troopers import conscious, has, is_immobilised, stat
from ..troops.vocabulary import Stat, Trait

rules = Rulebook()

LEADERLESS_ORDERS = 2
APPOINTMENT = 2
"""What naming a new lieutenant costs."""
LIEUTENANTS_ORDER = "lieutenants-order"
"""A note that stands while that order is unspent."""
_POOL = "pool-"
_COMMON_POOL = f"{_POOL}0"


def pool_of(table: Table, piece: Piece) -> str:
    return _COMMON_POOL if LEADERLESS in table.notes else f"{_POOL}{stat(piece, Stat.GROUP)}"


def in_pool(table: Table, pool: str = _COMMON_POOL) -> int:
    orders = table.notes.get(pool, 0)
    return orders if isinstance(orders, int) else 0


def own_orders(piece: Piece) -> int:
    return int(piece.conditions.get(State.OWN_ORDERS, 0))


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
    """Spends an order on a model: its own while it has one, else one from its pool."""
    piece = ref.table.pieces[name]
    if own_orders(piece):
        set_own_orders(ref, name, own_orders(piece) - 1)
    else:
        draw(ref, 1, pool_of(ref.table, piece))


def rushers(table: Table, side: Side) -> list[Piece]:
    """The side's models that have yet to take their impetuous order."""
    return [p for p in conscious(table, side) if State.MUST_RUSH in p.conditions and not is_immobilised(p)]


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
        pools = tuple(in_pool(table, note) for note in table.notes if note.startswith(_POOL))
        own = sum(map(own_orders, conscious(table, table.active)))
        yield Text("inf.status.orders", {"pool": pools or 0, "own": own})
