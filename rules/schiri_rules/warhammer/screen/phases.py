"""The phases of a turn on screen. A phase with nothing to do in it is skipped."""

from msgspec.structs import replace

from schiri_events.outcomes import PhaseBegan
from schiri_events.values import Side
from schiri_projections.table import Table
from schiri_rules.kernel.offers import Offer
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation, Task
from schiri_rules.teaching.lessons import reminds_at

from ..board.contact import close_up, release_the_fleeing
from ..happenings import Pending, PhaseClosing, PhaseOpened, PhaseOpening
from ..mends import PHASES_WAIT_FOR_REMINDERS
from ..names import CHARGES, MAGIC, MOVEMENT, SHOOTING, START, TURN, MoveRule
from ..procedures.turns import FIRST_TURN, LAST_TURN, NEXT_PHASE, begin_turn, is_last_turn, pass_turn

rules = Rulebook()


class EndPhase(Action, frozen=True):
    kind = "wh.end-phase"


@rules.task(FIRST_TURN)
async def first_turn(ref: Referee, _: str) -> None:
    await begin_turn(ref, 1, ref.table.in_play()[0], START)


@rules.task(NEXT_PHASE)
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


@rules.due_in(*TURN)
def phase_is_spent(situation: Situation) -> Task | None:
    table = situation.table
    if table.active is None:
        return None
    busy = table.phase != START and table.active not in table.out
    if busy and situation.consult(Pending(situation, table.phase, table.active)).anything:
        return None
    return Task(NEXT_PHASE)


@rules.amends(Pending)
def reminders_pending(table: Table, query: Pending) -> None:
    """The players may have a spell or a weapon that Schiri only reminds them of."""
    if query.phase in (MAGIC, SHOOTING) and not query.anything and PHASES_WAIT_FOR_REMINDERS.in_force(table):
        query.anything = reminds_at(table, query.side, query.phase)


@rules.offers_in(CHARGES, MOVEMENT, MAGIC, SHOOTING)
def end_phase(situation: Situation, side: Side) -> list[Offer]:
    phase = situation.table.phase
    final = is_last_turn(situation, side) and not any(
        later == MOVEMENT or situation.consult(Pending(situation, later, side)).anything
        for later in TURN[TURN.index(phase) + 1 :]
    )
    offer = Offer(EndPhase.kind, [{}], args={"phase": f"end-of-{phase}"}, rule=MoveRule.TURN)
    return [replace(offer, hints=(LAST_TURN,), final=True) if final else offer]


@rules.performs(EndPhase)
async def close_phase(ref: Referee, side: Side, action: EndPhase) -> None:
    await next_phase(ref, "")
