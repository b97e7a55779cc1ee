"""The sequence of turns and rounds, and the end of the game."""

from collections.abc import Iterable
from typing import NoReturn

from schiri_events.outcomes import PhaseBegan
from schiri_events.values import RuleId, Side, Text, Value
from schiri_projections.table import Table
from schiri_rules.kernel.hooks import GameClosed, GameEnding, RoundEnded, TurnEnding, TurnStarted
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook, Situation

from ..happenings import LastRound, PhaseOpening
from ..mends import CONDITIONS_END
from ..names import START, Condition
from ..troops.units import having

FIRST_TURN = "wh.first-turn"
NEXT_PHASE = "wh.next-phase"
_AGAINST_ONE = (Condition.STRIKES_FIRST, Condition.NO_FIRST_ROUND)


rules = Rulebook()


def open_first_turn(ref: Referee) -> None:
    """Starts play after the running action. A scenario calls this once it is set up."""
    ref.later(FIRST_TURN)


async def begin_turn(ref: Referee, round: int, side: Side, phase: str) -> None:
    opens_round = round > ref.table.round
    ref.begin_turn(round, side)
    ref.record(PhaseBegan(phase))
    if phase == START:
        await ref.announce(PhaseOpening(START, side))
    await ref.announce(TurnStarted(side, opens_round))


def _closes_round(table: Table, side: Side) -> bool:
    """Whether all who come later in the order are out."""
    return set(table.order[table.order.index(side) + 1 :]).issubset(table.out)


def is_last_round(situation: Situation) -> bool:
    return situation.consult(LastRound(situation.table.is_last_round(0))).is_last


LAST_TURN = Text("wh.last-turn")


def is_last_turn(situation: Situation, side: Side) -> bool:
    return _closes_round(situation.table, side) and is_last_round(situation)


@rules.on(TurnEnding)
async def forget_parted_foes(ref: Referee, _: TurnEnding) -> None:
    """What a unit has gained or lost against one opponent ends when the two are parted."""
    for piece in having(ref.table, *_AGAINST_ONE) if CONDITIONS_END.in_force(ref.table) else ():
        for condition in _AGAINST_ONE:
            if isinstance(foe := piece.conditions.get(condition), str) and foe not in piece.engaged:
                ref.clear(piece.id, condition)


async def pass_turn(ref: Referee, phase: str) -> None:
    """Ends the turn, and begins the next with the given phase."""
    side = ref.table.active or ref.table.order[0]
    await ref.announce(TurnEnding(side, _closes_round(ref.table, side)))
    following = next(iter(ref.table.after(side)), side)
    if new_round := _closes_round(ref.table, side):
        await ref.announce(RoundEnded(ref.table.round))
    await begin_turn(ref, ref.table.round + new_round, following, phase)


async def end_game(ref: Referee, rule: RuleId, winners: Iterable[Side], /, **inputs: Value) -> NoReturn:
    """Ends the game, after a last chance to score. No winners means a draw."""
    await ref.announce(GameEnding())
    ref.end(rule, winners, **inputs)


@rules.on(GameClosed)
async def last_chance_to_score(ref: Referee, _: GameClosed) -> None:
    await ref.announce(GameEnding())
