"""How a hunt ends if nobody brings the treasure home."""

from collections.abc import Iterator

from schiri_events.outcomes import Withdrew
from schiri_events.values import Text
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import GameClosed, Rulebook, SideLeft, Situation

from ..happenings import Destroyed, RoundEnded
from ..units import unit_strength, units_of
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
    winners = (carrier.side,) if carrier and carrier.side and ref.table.settings[HOLDER_WINS.id] else ()
    ref.end(Clause.LENGTH, winners, round=ref.table.round)


@rules.on(RoundEnded)
async def see_if_time_is_up(ref: Referee, _: RoundEnded) -> None:
    table = ref.table
    strengths = (sum(unit_strength(table, unit) for unit in units_of(table, side)) for side in table.sides)
    if table.is_last_round(table.number(ROUNDS.id)) or all(n < table.number(STRENGTH.id) for n in strengths):
        _call_it_off(ref)


@rules.on(GameClosed)
async def stop_now(ref: Referee, _: GameClosed) -> None:
    _call_it_off(ref)


@rules.status
def rounds_left(situation: Situation) -> Iterator[Text]:
    table = situation.table
    if not table.result and 0 <= table.number(ROUNDS.id) - table.round < 3 and table.round:
        yield Text("hunt.status-last-rounds", {"last": table.number(ROUNDS.id)})
