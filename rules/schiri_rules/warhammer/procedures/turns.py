"""The sequence of turns and rounds, and the end of the game."""

from schiri_events.outcomes import PhaseBegan
from schiri_events.values import Side
from schiri_rules.kernel.hooks import RoundEnded, TurnEnding, TurnStarted
from schiri_rules.kernel.referee import Referee

from ..happenings import PhaseOpening
from ..names import START

FIRST_TURN = "wh.first-turn"
"""The task with which a scenario starts play, once it is set up."""
NEXT_PHASE = "wh.next-phase"


async def begin_turn(ref: Referee, round: int, side: Side, phase: str) -> None:
    ref.begin_turn(round, side)
    ref.record(PhaseBegan(phase))
    if phase == START:
        await ref.announce(PhaseOpening(START, side))
    await ref.announce(TurnStarted(side))


async def pass_turn(ref: Referee, phase: str) -> None:
    """Ends the turn, and begins the next with the given phase."""
    side, order = ref.table.active or ref.table.order[0], ref.table.order
    await ref.announce(TurnEnding(side))
    following = next(iter(ref.table.after(side)), side)
    new_round = order.index(following) <= order.index(side)
    if new_round:
        await ref.announce(RoundEnded(ref.table.round))
    await begin_turn(ref, ref.table.round + new_round, following, phase)
