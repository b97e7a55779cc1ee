"""Deployment and turns at the table, where a quiet turn is one tap."""

from collections.abc import Iterator

from schiri_events.outcomes import ConditionGained
from schiri_events.values import PieceId, Side
from schiri_rules.kernel.hooks import Moving, TurnEnding, TurnStarted
from schiri_rules.kernel.offers import Barred, Offer
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation, Task

from ..happenings import ArmiesStand, Exits, WalkedOff
from ..mends import CONDITIONS_END
from ..names import DEPLOYMENT, WHOLE_TURN, Condition, MoveRule
from ..procedures.turns import FIRST_TURN, LAST_TURN, NEXT_PHASE, begin_turn, is_last_turn, pass_turn
from ..troops.units import having, host, is_fleeing, units_of

_FOR_THE_NEXT_FIGHT = (Condition.CHARGED, Condition.STRIKES_FIRST, Condition.NO_FIRST_ROUND)
_FOR_ONE_COMBAT = (Condition.FOUGHT, Condition.WIELDS, Condition.WON_LAST, Condition.DUELLING)

rules = Rulebook()


class ArmiesDeployed(Action, frozen=True):
    kind = "wh.armies-deployed"


class EndTurn(Action, frozen=True):
    kind = "wh.end-turn"


class ReportExit(Action, frozen=True):
    kind = "wh.report-exit"
    piece: PieceId


@rules.task(FIRST_TURN)
async def first_turn(ref: Referee, _: str) -> None:
    await begin_turn(ref, 1, ref.table.in_play()[0], WHOLE_TURN)


@rules.due_in(WHOLE_TURN)
def active_side_is_out(situation: Situation) -> Task | None:
    return Task(NEXT_PHASE) if situation.table.active in situation.table.out else None


@rules.task(NEXT_PHASE)
async def skip_the_turn(ref: Referee, _: str) -> None:
    await pass_turn(ref, WHOLE_TURN)


@rules.offers_in(DEPLOYMENT)
def in_deployment(situation: Situation, side: Side) -> list[Offer]:
    return [Offer(ArmiesDeployed.kind, [{}])]


@rules.offers_in(WHOLE_TURN)
def in_turn(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    final = is_last_turn(situation, side)
    yield Offer(EndTurn.kind, [{}], hints=(LAST_TURN,) if final else (), rule=MoveRule.TURN, final=final)
    for unit in units_of(situation.table, side):
        if situation.consult(Exits(unit.id)).box and not is_fleeing(unit):
            if rule := situation.forbidden(Moving(unit.id)):
                yield Barred(ReportExit.kind, rule, unit.id, {"unit": unit.id})
            else:
                yield Offer(ReportExit.kind, [{}], unit.id, args={"unit": unit.id}, final=True)


@rules.performs(ArmiesDeployed)
async def armies_deployed(ref: Referee, side: Side, action: ArmiesDeployed) -> None:
    await ref.announce(ArmiesStand())


@rules.performs(EndTurn)
async def end_turn(ref: Referee, side: Side, action: EndTurn) -> None:
    await pass_turn(ref, WHOLE_TURN)


@rules.performs(ReportExit)
async def report_exit(ref: Referee, side: Side, action: ReportExit) -> None:
    ref.require(Moving(action.piece))
    await ref.announce(WalkedOff(action.piece))


@rules.on(TurnStarted)
async def their_fight_is_due(ref: Referee, started: TurnStarted) -> None:
    """A combat is fought in the turn of a player in it, reported or not. What waited for it ends then."""
    pieces, waiting = ref.table.pieces, having(ref.table, Condition.STUPID, *_FOR_THE_NEXT_FIGHT)
    for piece in waiting if CONDITIONS_END.in_force(ref.table) else ():
        if piece.side == started.side:
            ref.clear(piece.id, Condition.STUPID)
        for condition in _FOR_THE_NEXT_FIGHT:
            value = piece.conditions.get(condition)
            foes = (value,) if isinstance(value, str) else piece.engaged
            if value and started.side in (piece.side, *(pieces[foe].side for foe in foes)):
                ref.record(ConditionGained(piece.id, condition, value, "turn"))


@rules.on(TurnEnding)
async def the_fights_are_over(ref: Referee, _: TurnEnding) -> None:
    if CONDITIONS_END.in_force(ref.table):
        for piece in having(ref.table, Condition.AFRAID, *_FOR_ONE_COMBAT):
            ref.clear(
                piece.id, Condition.AFRAID, *(() if host(ref.table, piece).engaged else _FOR_ONE_COMBAT)
            )
