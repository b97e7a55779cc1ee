"""What comes between declaring charges and moving them: rallying, further flight, and stupidity."""

from msgspec.structs import replace

from schiri_events.outcomes import ConditionGained, Moved
from schiri_events.values import Length, Piece, PieceId, Term
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import HALF_TURN, bearing, distance
from schiri_rules.geometry.convex import centre_of, patch_of
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.kernel.hooks import Casting, Charging, Moving, Shooting, TurnStarted
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook

from ...board.board import board_of
from ...board.escape import nearest_edge
from ...board.formations import reshaped
from ...board.gaits import walk
from ...board.routes import Course
from ...board.steering import steer, straight_ahead
from ...happenings import Evading
from ...mends import STUPID_HOLD, STUPID_WANDER_OFF
from ...names import Cause, Condition, Mark, MoveRule, Rule
from ...procedures.bans import units_that_are
from ...procedures.flight import roll_flight, run_away
from ...procedures.leadership import leadership_test
from ...procedures.removal import destroy
from ...procedures.rolling import mark
from ...troops.units import has, is_fleeing, members, seventh, units_of
from ...troops.vocabulary import Trait
from .manoeuvres import take_shape

RALLY = "wh.rally"
COMPULSORY = "wh.compulsory"

rules = Rulebook()


def queue_moves(ref: Referee, side: str) -> None:
    units = units_of(ref.table, side)
    fleeing = [unit.id for unit in units if is_fleeing(unit) and Mark.JUST_FLED not in unit.conditions]
    driven = (Condition.STUPID, Condition.RAMPAGING)
    for piece in fleeing:
        ref.later(RALLY, piece)
    for unit in units:
        if unit.id in fleeing or any(condition in unit.conditions for condition in driven):
            ref.later(COMPULSORY, unit.id)


def _nearest_unit(table: Table, unit: Piece, enemies_only: bool) -> Piece | None:
    others = [
        p for p, _ in board_of(table).units if p.id != unit.id and not (enemies_only and p.side == unit.side)
    ]
    centre = centre_of(unit)
    return min(others, key=lambda other: distance(centre, centre_of(other)), default=None)


def _turn_to_the_enemy(ref: Referee, unit: Piece) -> None:
    enemy = _nearest_unit(ref.table, unit, enemies_only=True)
    about = reshaped(unit, unit.files, pose_of(unit).facing + HALF_TURN)
    shape = reshaped(unit, unit.files, bearing(centre_of(unit), centre_of(enemy))) if enemy else about
    if not Course(ref.table, unit, walk(ref.table, unit)).bar_on_standing(pose_of(shape)):
        take_shape(ref, unit, shape, MoveRule.RALLY)
    else:
        take_shape(
            ref,
            unit,
            about if board_of(ref.table).has_room(patch_of(about), unit.id) else unit,
            MoveRule.RALLY,
        )


@rules.task(RALLY)
async def rally(ref: Referee, piece: PieceId) -> None:
    unit = ref.table.pieces[piece]
    if unit.removed or not is_fleeing(unit) or Mark.JUST_FLED in unit.conditions:
        return
    ref.clear(piece, Mark.EVADED)
    if 4 * unit.models < unit.profile.models:
        rallies = ref.rule(MoveRule.RALLY, False, unit=piece, models=unit.models, started=unit.profile.models)
    else:
        music = [Term(MoveRule.RALLY, 1, Trait.MUSICIAN)] if Trait.MUSICIAN in unit.profile.traits else []
        rallies = await leadership_test(ref, piece, MoveRule.RALLY, *music)
    if not rallies:
        return
    ref.clear(piece, Condition.FLEEING)
    _turn_to_the_enemy(ref, ref.table.pieces[piece])
    mark(ref, piece, Mark.NO_SHOOTING, MoveRule.RALLY)
    feigned = Mark.EVADED in unit.conditions and has(unit, Trait.FAST_CAVALRY)
    if not (feigned and ref.rule(MoveRule.FAST_CAVALRY, True, unit=piece)):
        mark(ref, piece, Mark.HALTED, MoveRule.RALLY)


@rules.task(COMPULSORY)
async def compulsory_move(ref: Referee, piece: PieceId) -> None:
    unit = ref.table.pieces[piece]
    if unit.removed or unit.engaged or Mark.CHARGING in unit.conditions:
        return
    if is_fleeing(unit):
        if Mark.JUST_FLED not in unit.conditions and ref.rule(MoveRule.COMPULSORY, True, unit=piece):
            await run_away(
                ref, piece, nearest_edge(ref.table, unit), await roll_flight(ref, piece), wary=True
            )
        return
    if Mark.HALTED in unit.conditions:
        return
    gait = replace(walk(ref.table, unit), shuns_rough=False)
    if Condition.STUPID in unit.conditions:
        course = Course(ref.table, unit, replace(gait, allowance=gait.allowance // 2))
        rule, steered = Rule.STUPIDITY, straight_ahead(course)
    elif Condition.RAMPAGING in unit.conditions and (
        prey := _nearest_unit(ref.table, unit, enemies_only=False)
    ):
        rule, steered = Rule.MONSTER, steer(Course(ref.table, unit, gait), centre_of(prey))
    else:
        return
    if ref.rule(MoveRule.COMPULSORY, True, unit=piece, distance=Length(steered.leg.cost)) and steered.route:
        ref.record(Moved(piece, tuple(steered.route), MoveRule.COMPULSORY))
        mark(ref, piece, Condition.MOVED)
    mark(ref, piece, Mark.HALTED, rule)
    strays = rule == Rule.STUPIDITY and steered.stopped_by == MoveRule.LEAVE_TABLE
    if strays and STUPID_WANDER_OFF.in_force(ref.table) and ref.rule(MoveRule.LEAVE_TABLE, True, unit=piece):
        await destroy(ref, piece, Cause.LEFT_TABLE)


@rules.on(TurnStarted)
async def test_for_stupidity(ref: Referee, started: TurnStarted) -> None:
    for unit in units_of(ref.table, started.side):
        ref.clear(unit.id, Condition.STUPID)
        exempt = is_fleeing(unit) or (unit.engaged and seventh(ref.table))
        prone = not exempt and any(has(member, Trait.STUPIDITY) for member in members(ref.table, unit))
        if prone and not await leadership_test(ref, unit.id, Rule.STUPIDITY):
            ref.record(ConditionGained(unit.id, Condition.STUPID))


rules.forbids(Shooting, Casting, Charging, Moving, rule=Rule.STUPIDITY)(units_that_are(Condition.STUPID))


@rules.forbids(Evading, rule=Rule.STUPIDITY)
def the_stupid_hold(table: Table, attempt: Evading) -> bool:
    return Condition.STUPID in table.pieces[attempt.piece].conditions and STUPID_HOLD.in_force(table)
