"""Declared charges: the reactions to them, and moving the chargers."""

from msgspec.structs import replace

from schiri_events.outcomes import ConditionGained, Moved
from schiri_events.values import Length, Piece, PieceId, RuleId
from schiri_rules.geometry.bearings import advance, bearing, heading
from schiri_rules.geometry.convex import apart, centre_of, passage, patch_of
from schiri_rules.geometry.measure import gap_figure
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.kernel.hooks import Shooting
from schiri_rules.kernel.pieces import owner
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook, Situation

from ...board.approach import Approach, approach
from ...board.gaits import Gait, can_fly, charge_allowance, charge_bonus, charge_gait, flight, walk
from ...board.routes import Course, Leg
from ...board.steering import steer
from ...happenings import (
    ChargeAnswered,
    ChargeComing,
    ChargeDeclared,
    Evading,
    MayStandAndShoot,
    PhaseOpened,
    StandingAndShooting,
)
from ...mends import FEAR_BEFORE_SHOTS, FLYERS_OVERSHOOT, SHOTS_BY_MOVE_SPENT
from ...names import MOVEMENT, Cause, Condition, Face, Mark, MoveRule, Rule
from ...procedures.charging import FLEE, HOLD, SHOOT, strike_home
from ...procedures.flight import flee
from ...procedures.leadership import never_flees
from ...procedures.removal import destroy
from ...procedures.rolling import mark, pick
from ...procedures.taught import roll_for_reach
from ...settings import REDIRECTING
from ...troops.taught import taught_to_fear
from ...troops.teachable import Taught, lessons
from ...troops.units import causes_fear, is_fleeing, seventh
from ...troops.vocabulary import Stat, Trait
from . import compulsory
from .declarations import aim_at, chargers, targets, way_to
from .moves import cross_rough_ground, trail

REACT = "wh.react"
MOVE_CHARGER = "wh.move-charger"
CARRY_ON = "keep-the-target"
AS_THEY_STAND, CHARGE_FAILS = "fight-as-they-stand", "charge-fails"

rules = Rulebook()


@rules.on(PhaseOpened)
async def queue_the_charges(ref: Referee, opened: PhaseOpened) -> None:
    if opened.phase == MOVEMENT:
        for piece in chargers(ref.table):
            ref.later(REACT, piece)
        compulsory.queue_moves(ref, opened.side)
        for piece in chargers(ref.table):
            ref.later(MOVE_CHARGER, piece)


def _parties(ref: Referee, piece: PieceId) -> tuple[Piece, Piece] | None:
    """The charger and its target, if the charge still stands."""
    charger = ref.table.pieces[piece]
    target = charger.conditions.get(Mark.CHARGING)
    return (charger, ref.table.pieces[str(target)]) if target and not charger.removed else None


def _face(charger: Piece) -> Face:
    return Face(str(charger.conditions[Mark.CHARGE_FACE]))


def _falling_short(ref: Referee, charger: Piece) -> Gait:
    """How a charger moves that cannot reach its target."""
    overshoots = can_fly(ref, charger) and FLYERS_OVERSHOOT.in_force(ref.table)
    return flight(charger) if overshoots else walk(ref.table, charger)


def _time_to_shoot(ref: Referee, charger: Piece, target: Piece) -> MayStandAndShoot:
    """There is time unless one of the target's chargers gets there with half its move or less."""
    query, distance = (
        MayStandAndShoot(ref, target.id, charger.id, True),
        apart(patch_of(charger), patch_of(target)),
    )
    if not SHOTS_BY_MOVE_SPENT.in_force(ref.table):
        query.far = 2 * distance > charge_allowance(ref, charger)
        return query
    for other, aim in filter(None, (_parties(ref, name) for name in chargers(ref.table))):
        if aim.id != target.id:
            continue
        if way := way_to(ref, other, target, _face(other)):
            query.far = query.far and 2 * way.cost > charge_allowance(ref, other)
        elif other.id == charger.id:
            query.stops_at = max(0, round(distance) - _falling_short(ref, charger).allowance)
    return query


def _may_stand_and_shoot(ref: Referee, charger: Piece, target: Piece) -> bool:
    if Mark.HAS_SHOT_AT_CHARGER in target.conditions or ref.forbidden(Shooting(target.id)):
        return False
    return ref.consult(_time_to_shoot(ref, charger, target)).allowed


def _reactions(ref: Referee, charger: Piece, target: Piece) -> list[str]:
    if is_fleeing(target):
        return [FLEE]
    if target.engaged:
        return [HOLD]
    options = [SHOOT, HOLD] if _may_stand_and_shoot(ref, charger, target) else [HOLD]
    if not never_flees(target) and not ref.forbidden(Evading(target.id)):
        options.append(FLEE)
    return options


def _comes_alarmingly(ref: Referee, charger: Piece, target: Piece, face: Face) -> bool:
    """Whether a charger that causes fear, or outflanks an engaged target, is within reach."""
    frightens = causes_fear(ref.table, charger) or taught_to_fear(ref.table, target, charger)
    alarming = target.pose and ((target.engaged and face != Face.FRONT) or frightens)
    return bool(alarming and way_to(ref, charger, target, face))


async def _test_nerve(ref: Referee, piece: PieceId) -> None:
    if (now := _parties(ref, piece)) and _comes_alarmingly(ref, *now, _face(now[0])):
        await ref.announce(ChargeComing(piece, now[1].id, _face(now[0])))


def _has_run(target: Piece) -> bool:
    return bool(target.removed) or is_fleeing(target)


@rules.task(REACT)
async def react(ref: Referee, piece: PieceId) -> None:
    await answer_charge(ref, piece, may_redirect=True)


async def answer_charge(ref: Referee, piece: PieceId, may_redirect: bool) -> None:
    parties = _parties(ref, piece)
    if (
        not parties
        or parties[1].pose is None
        or (is_fleeing(parties[1]) and Mark.JUST_FLED in parties[1].conditions)
    ):
        return
    charger, target = parties
    options = _reactions(ref, charger, target)
    side, routine = owner(target), SHOOT not in options
    choice = await pick(
        ref, side, "wh.react", options, MoveRule.REACT, target.id, routine, unit=target.id, charger=piece
    )
    choice = ref.rule(MoveRule.REACT, choice, unit=target.id, charger=piece)
    before = Situation(ref.table.copy(), ref.rules)
    nerve_first = choice == SHOOT and FEAR_BEFORE_SHOTS.in_force(ref.table)
    if nerve_first:
        await _test_nerve(ref, piece)
    if choice == SHOOT and not (nerve_first and _has_run(ref.table.pieces[target.id])):
        mark(ref, target.id, Mark.HAS_SHOT_AT_CHARGER)
        await ref.announce(StandingAndShooting(target.id, piece))
    if choice == FLEE:
        await flee(ref, target.id, Cause.CHARGED, piece)
        if len(options) > 1 and not ref.table.pieces[target.id].removed:
            ref.record(ConditionGained(target.id, Mark.EVADED))
    elif not nerve_first:
        await _test_nerve(ref, piece)
    await ref.announce(ChargeAnswered())
    if may_redirect and _parties(ref, piece) and _has_run(ref.table.pieces[target.id]):
        await _redirect(ref, piece, target, _out_of_reach(before, charger, target))


def _out_of_reach(situation: Situation, charger: Piece, target: Piece) -> list[PieceId]:
    """The nearby enemies that a flight of the target might uncover."""
    if not REDIRECTING.of(situation.table):
        return []
    own, reach = patch_of(charger), charge_allowance(situation, charger)
    near = [
        enemy
        for enemy in situation.table.enemies_of(charger.side)
        if enemy.pose and enemy.id != target.id and apart(own, patch_of(enemy)) <= reach
    ]
    if seventh(situation.table):
        way = heading(bearing(centre_of(charger), centre_of(target)))
        return [enemy.id for enemy in near if passage(own, way, reach, patch_of(enemy))]
    seen = targets(situation, charger) if near else []
    return [enemy.id for enemy in near if enemy not in seen or not way_to(situation, charger, enemy)]


async def _redirect(ref: Referee, piece: PieceId, first: Piece, hidden: list[PieceId]) -> None:
    charger = ref.table.pieces[piece]
    uncovered = [
        e.id for e in (targets(ref, charger) if hidden else ()) if e.id in hidden and way_to(ref, charger, e)
    ]
    options = [*uncovered, CARRY_ON]
    choice = await pick(ref, owner(charger), "wh.redirect", options, MoveRule.REDIRECT, piece, unit=piece)
    if choice != CARRY_ON and ref.rule(MoveRule.REDIRECT, choice, unit=piece, target=first.id) == choice:
        await aim_at(ref, charger, ref.table.pieces[choice])
        await _react_to_redirect(ref, piece)


async def _react_to_redirect(ref: Referee, piece: PieceId) -> None:
    declared = ChargeDeclared(piece, str(ref.table.pieces[piece].conditions[Mark.CHARGING]))
    await ref.announce(declared)
    if declared.goes_ahead:
        await answer_charge(ref, piece, may_redirect=False)
    elif not ref.table.pieces[piece].removed:
        ref.clear(piece, Mark.CHARGING)
        mark(ref, piece, Mark.HALTED, Rule.FEAR)


def _advance(ref: Referee, charger: Piece, goal: tuple[float, float], gait: Gait, how: RuleId) -> Leg:
    """Moves a charger as far as it gets along the line to a point."""
    course, start = Course(ref.table, charger, gait), pose_of(charger)
    steered = steer(course, advance(start, 2 * gait.allowance, bearing(start.point, goal)).point)
    if steered.route:
        ref.record(Moved(charger.id, tuple(steered.route), how))
    return steered.leg


async def _settle_impasse(ref: Referee, charger: Piece, target: Piece) -> bool:
    side, kind, options = owner(charger), "wh.cannot-align", (AS_THEY_STAND, CHARGE_FAILS)
    choice = await pick(
        ref, side, kind, options, MoveRule.IMPASSE, charger.id, unit=charger.id, target=target.id
    )
    return ref.rule(MoveRule.IMPASSE, choice, unit=charger.id) == AS_THEY_STAND


@rules.task(MOVE_CHARGER)
async def move_charger(ref: Referee, piece: PieceId) -> None:
    if not (parties := _parties(ref, piece)):
        return
    charger, target = parties
    ref.clear(piece, Mark.CHARGING)
    if charger.engaged:
        return
    if not can_fly(ref, charger):
        await roll_for_reach(ref, charger, Taught.CHARGE)
        charger = ref.table.pieces[piece]
    gait, fled = charge_gait(ref, charger), is_fleeing(target)
    way = way_to(ref, charger, target, None if fled else _face(charger)) if target.pose else None
    if way and not way.flush and not fled and not await _settle_impasse(ref, charger, target):
        way = None
    figures = [trail(charger, way.route, way.cost)] if way else []
    if target.pose and not way:
        figures.append(gap_figure(patch_of(charger), patch_of(target)))
    length = Length(figures[0].length or 0) if figures else None
    inputs = {"unit": piece, "target": target.id, "distance": length, "reach": Length(gait.allowance)}
    cited = lessons(ref.table, charger).included(Trait.FLY if gait.flying else Stat.M)
    cited += () if gait.flying else charge_bonus(ref.table, charger)
    reaches = ref.rule(MoveRule.CHARGE, way is not None, terms=cited, figures=tuple(figures), **inputs)
    goal = centre_of(target) if target.pose else advance(pose_of(charger), gait.allowance + 1).point
    mark(ref, piece, Condition.MOVED)
    mark(ref, piece, Mark.HALTED, MoveRule.CHARGE if reaches else MoveRule.FAILED_CHARGE)
    mark(ref, piece, Mark.NO_SHOOTING, MoveRule.CHARGE if reaches else MoveRule.FAILED_CHARGE)
    if reaches and target.pose and not way:
        way = _stretched(ref, charger, target, gait)
    if reaches and way and not fled:
        await strike_home(ref, charger, target, way, MoveRule.CHARGE)
        rough = way.rough
    elif reaches and way and ref.rule(MoveRule.REACT, True, unit=target.id, charger=piece):
        await destroy(ref, target.id, Cause.RUN_DOWN, charger.side)
        rough = _advance(ref, ref.table.pieces[piece], goal, gait, MoveRule.CHARGE).rough
    else:
        leg = _advance(ref, charger, goal, _falling_short(ref, charger), MoveRule.FAILED_CHARGE)
        ref.rule(MoveRule.FAILED_CHARGE, True, unit=piece, distance=Length(leg.cost))
        rough = leg.rough
    if rough:
        await cross_rough_ground(ref, piece)


def _stretched(ref: Referee, charger: Piece, target: Piece, gait: Gait) -> Approach | None:
    """The players have overruled the measurement, so the charge gets whatever reach it needs."""
    boundless = replace(gait, allowance=ref.table.width + ref.table.depth)
    return approach(ref.table, charger, target, _face(charger), boundless)
