"""How a hunt ends if nobody brings the treasure home."""

from schiri_events.outcomes import Withdrew
from schiri_events.values import Text
from schiri_projections.table import Table
from schiri_rules.kernel.hooks import GameClosed, RoundEnded, SideLeft
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook, Situation

from ...happenings import Destroyed
from ...troops.units import unit_strength, units_of
from .terms import HOLDER_WINS, ROUNDS, STRENGTH, TREASURE, Clause

COUNT_HEADS = "hunt.count-heads"

rules = Rulebook()


@rules.on(Destroyed)
async def count_heads_afterwards(ref: Referee, _: Destroyed) -> None:
    if not any(queued.task == COUNT_HEADS for queued in ref.table.queue):
        ref.later(COUNT_HEADS)


@rules.task(COUNT_HEADS)
async def count_heads(ref: Referee, _: str) -> None:
    for side in ref.table.in_play():
        if not ref.table.pieces_of(side) and not ref.rule(Clause.LAST_ARMY, False, side=side):
            ref.record(Withdrew(side))
    _end_if_alone(ref)


@rules.on(SideLeft)
async def one_fewer(ref: Referee, _: SideLeft) -> None:
    _end_if_alone(ref)


def _end_if_alone(ref: Referee) -> None:
    left = ref.table.in_play()
    if len(left) == 1:
        ref.end(Clause.LAST_ARMY, left, side=left[0])
    if not left:
        _call_it_off(ref)


def _call_it_off(ref: Referee) -> None:
    carrier = ref.table.pieces.get(ref.table.carrier_of(TREASURE) or "")
    winners = (carrier.side,) if carrier and carrier.side and HOLDER_WINS.of(ref.table) else ()
    ref.end(Clause.LENGTH, winners, round=ref.table.round)


def _is_hopeless(table: Table) -> bool:
    """No army is strong enough to lift the treasure, even all together."""
    needed = STRENGTH.of(table)
    for side in table.sides:
        strength = 0
        for unit in units_of(table, side):
            strength += unit_strength(table, unit)
            if strength >= needed:
                return False
    return True


@rules.on(RoundEnded)
async def see_if_time_is_up(ref: Referee, _: RoundEnded) -> None:
    if ref.table.is_last_round(ROUNDS.of(ref.table)) or _is_hopeless(ref.table):
        _call_it_off(ref)


@rules.on(GameClosed)
async def stop_now(ref: Referee, _: GameClosed) -> None:
    _call_it_off(ref)


@rules.status
def rounds_left(situation: Situation) -> tuple[Text, ...]:
    table, last = situation.table, ROUNDS.of(situation.table)
    nearly_over = 0 <= last - table.round < 3 and table.round and not table.result
    return (Text("hunt.status-last-rounds", {"last": last}),) if nearly_over else ()
