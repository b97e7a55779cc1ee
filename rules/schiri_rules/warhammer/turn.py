"""The sequence of turns and, on screen, of their phases. A phase with nothing to do in it is skipped."""

from schiri_events.outcomes import PhaseBegan
from schiri_events.values import Side
from schiri_rules.kernel.offers import Offer
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation, Task

from .contact import close_up, release_the_fleeing
from .happenings import Pending, PhaseClosing, PhaseOpened, PhaseOpening, RoundEnded, TurnEnding, TurnStarted
from .movement.terms import MoveRule
from .phases import CHARGES, MAGIC, MOVEMENT, SHOOTING, START, TURN

FIRST_TURN = "wh.first-turn"
"""The task with which a scenario starts play, once it is set up."""
NEXT_PHASE = "wh.next-phase"
_MOVE_ON = Task(NEXT_PHASE)

screen = Rulebook()


class EndPhase(Action, frozen=True):
    kind = "wh.end-phase"


_ENDINGS = {
    phase: Offer(EndPhase.kind, [{}], args={"phase": f"end-of-{phase}"}, rule=MoveRule.TURN)
    for phase in (CHARGES, MOVEMENT, MAGIC, SHOOTING)
}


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


@screen.task(FIRST_TURN)
async def first_turn(ref: Referee, _: str) -> None:
    await begin_turn(ref, 1, ref.table.in_play()[0], START)


@screen.task(NEXT_PHASE)
async def next_phase(ref: Referee, _: str = "") -> None:
    side, phase = ref.table.active or "", ref.table.phase
    await ref.announce(PhaseClosing(phase, side))
    release_the_fleeing(ref)
    close_up(ref)
    for following in TURN[TURN.index(phase) + 1 :] if side not in ref.table.out else ():
        await ref.announce(PhaseOpening(following, side))
        # Rallying and compulsory moves hang on the movement phase, so it always opens.
        if following == MOVEMENT or ref.consult(Pending(ref, following, side)).anything:
            ref.record(PhaseBegan(following))
            await ref.announce(PhaseOpened(following, side))
            return
    await pass_turn(ref, START)


@screen.due_in(*TURN)
def phase_is_spent(situation: Situation) -> Task | None:
    table = situation.table
    if table.active is None:
        return None
    busy = table.phase != START and table.active not in table.out
    if busy and situation.consult(Pending(situation, table.phase, table.active)).anything:
        return None
    return _MOVE_ON


@screen.offers_in(*_ENDINGS)
def end_phase(situation: Situation, side: Side) -> list[Offer]:
    return [_ENDINGS[situation.table.phase]]


@screen.performs(EndPhase)
async def close_phase(ref: Referee, side: Side, action: EndPhase) -> None:
    await next_phase(ref, "")
