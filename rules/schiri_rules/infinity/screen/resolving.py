"""The end of an order: dice, templates, saves, and the moves of those who dodge or flinch."""

from collections.abc import Sequence

from schiri_events.outcomes import ConditionLost, Counted, Entered, Noted, Removed
from schiri_events.values import Figure, Length, Piece, PieceId, Point, Pose, Profile
from schiri_rules.geometry.bearings import bearing
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.geometry.upright import at, length_of
from schiri_rules.kernel.referee import Referee

from .. import settings
from ..board.scene import Scene
from ..board.templates import CIRCLE, circle, drift, marked_direction
from ..board.terrain import CLOUD
from ..board.walking import facing_towards
from ..happenings import Performed, Resolved, Resolving
from ..names import DISPERSED, SMOKE, Inputs, Rule, Skill, State
from ..procedures.exchange import Outcome, exchange
from ..procedures.harm import set_wounds, suffer_all
from ..procedures.hits import Hit
from ..procedures.rolls import prevailing
from ..procedures.secrets import unmask
from ..procedures.throws import hit_of
from ..troops.order import Order
from ..troops.troopers import is_conscious, is_locked, wounds_left
from ..troops.weapons import ARMS, Ammo
from . import aftermath
from .aiming import friends_in_melee, is_out_of_range, models_under, throws_of
from .aros import tried_to_discover
from .chances import waves
from .moving import settle_engagements, walk

_SMOKE = Profile("Smoke", base=CIRCLE, traits=(CLOUD,), label="inf.smoke-cloud")
_SMOKES_THROWN = "smokes-thrown"
_BASE_SKILLS = frozenset(Skill)


def clear_smoke(ref: Referee) -> None:
    ref.record(*(Removed(cloud.id, DISPERSED) for cloud in ref.table.of_kind(SMOKE)))


def _landing(ref: Referee, outcome: Outcome, spot: Point) -> Point | None:
    """Where a circle comes down. One that was thrown well but beaten comes down nowhere."""
    throw = outcome.throw
    if outcome.succeeded:
        return spot
    if is_out_of_range(throw) or (miss := outcome.faces[0] - throw.dice.target) <= 0:
        return None
    distance = miss * settings.SCATTER.of(ref.table)
    direction = marked_direction(bearing(throw.figures[0].points[0], spot), outcome.faces[0])
    end = drift(ref.table, spot, direction, distance)
    figures = Figure("arrow", (spot, end), length=distance), circle(end).figure()
    inputs: Inputs = {"piece": throw.piece, "die": outcome.faces[0], "distance": Length(distance)}
    if not ref.rule(Rule.DISPERSION, True, figures=figures, **inputs):
        return spot
    return end if round(length_of(at(end) - at(spot))) >= distance - 1 else None


def _burst(ref: Referee, order: Order, outcome: Outcome, outcomes: Sequence[Outcome]) -> list[Hit]:
    """The hits of a grenade besides the one on its target. A smoke grenade leaves a cloud instead."""
    throw = outcome.throw
    if throw.deed.spot is None or (spot := _landing(ref, outcome, throw.deed.spot)) is None:
        return []
    blast = circle(spot)
    if ARMS[throw.deed.weapon].ammo is Ammo.SMOKE:
        if ref.rule(Rule.SMOKE, True, figures=(blast.figure(),), piece=throw.piece):
            ref.record(Counted(_SMOKES_THROWN))
            name = f"{SMOKE}{ref.table.count(_SMOKES_THROWN)}"
            ref.record(Entered(Piece(name, SMOKE, None, _SMOKE, pose=Pose(*spot))))
        return []
    dodges = {other.throw.piece: other for other in outcomes if other.throw.deed.skill == Skill.DODGE}
    hits = []
    for victim, cover in models_under(Scene(ref.table), order, blast, ref.table.pieces[throw.piece]):
        if outcome.succeeded and victim.id == throw.target:
            continue
        dodged = victim.id in dodges and aftermath.outruns(dodges[victim.id], outcome)
        inputs: Inputs = {"piece": throw.piece, "target": victim.id, "weapon": throw.deed.weapon}
        if ref.rule(Rule.TEMPLATES, not dodged, figures=(blast.figure(),), **inputs):
            splash = throw._replace(target=victim.id, cover=cover)
            hits.append(hit_of(ref.table, splash, None, critical=False, answered=False))
    return hits


def _stray_shots(ref: Referee, outcome: Outcome) -> list[Hit]:
    """A die that fails only through the penalty for shooting into a melee hits a friend in it."""
    throw, table = outcome.throw, ref.table
    penalty = sum(term.amount for term in throw.terms if term.rule == Rule.CLOSE_COMBAT)
    if throw.rule != Rule.BURST or not penalty:
        return []
    friends = friends_in_melee(Scene(table), table.pieces[throw.piece], table.pieces[throw.target])
    target = throw.dice.target
    strays = [face for face in prevailing(outcome.faces, target - penalty) if face > target]
    if not strays or not ref.rule(Rule.CLOSE_COMBAT, "stray", piece=throw.piece, target=friends[0].id):
        return []
    stray = throw._replace(target=friends[0].id, cover=False)
    return [hit_of(table, stray, None, critical=False, answered=False)] * len(strays)


async def _repair(ref: Referee, outcome: Outcome) -> None:
    patient = ref.table.pieces[outcome.throw.target]
    mended = ref.rule(Rule.ENGINEER, outcome.succeeded, piece=outcome.throw.piece, target=patient.id)
    faults = [state for state in (State.GLUED, State.DISABLED) if state in patient.conditions]
    if faults and is_conscious(patient):
        ref.record(*(ConditionLost(patient.id, state) for state in faults if mended))
    elif mended:
        await set_wounds(ref, patient.id, wounds_left(patient) + 1)
    elif settings.BOTCHED_REPAIR.of(ref.table):
        await set_wounds(ref, patient.id, wounds_left(patient) - 1)


async def _apply(ref: Referee, outcome: Outcome) -> None:
    piece, target = outcome.throw.piece, outcome.throw.target
    match outcome.throw.deed.skill:
        case Skill.DISCOVER:
            if settings.DISCOVER_ONCE.of(ref.table):
                ref.record(Noted(tried_to_discover(piece, target), True, "turn"))
            if outcome.succeeded:
                unmask(ref, target)
        case Skill.HEAL if not ref.table.pieces[target].removed:
            healed = ref.rule(Rule.DOCTOR, outcome.succeeded, piece=piece, target=target)
            await set_wounds(ref, target, 1 if healed else -1)
        case Skill.REPAIR if not ref.table.pieces[target].removed:
            await _repair(ref, outcome)


async def resolve(ref: Referee, order: Order) -> None:
    order = (await ref.announce(Resolving(order))).order
    dodgers: list[PieceId] = []
    shots: list[Hit] = []
    for wave in waves(order):
        outcomes = await exchange(ref, throws_of(Scene(ref.table), order, wave))
        hits = [hit for outcome in outcomes for hit in outcome.hits]
        for outcome in outcomes:
            if outcome.throw.deed.weapon and ARMS[outcome.throw.deed.weapon].is_thrown:
                hits += _burst(ref, order, outcome, outcomes)
            hits += _stray_shots(ref, outcome)
        dodgers += [o.throw.piece for o in outcomes if o.succeeded and o.throw.deed.skill == Skill.DODGE]
        for outcome in outcomes:
            await _apply(ref, outcome)
        for deed in wave:
            if deed in order.deeds and deed.skill not in _BASE_SKILLS:
                await ref.announce(Performed(deed))
        await suffer_all(ref, hits)
        shots += [hit for hit in hits if not hit.melee and hit.ammo is not Ammo.HACKING]
    await _face(ref, order)
    for name in dodgers:
        if name not in order.members or is_locked(ref.table, ref.table.pieces[name]):
            order = await aftermath.slip_away(ref, order, name)
    for name, shooter in {hit.piece: hit.by for hit in shots}.items():
        order = await aftermath.roll_guts(ref, order, name, shooter)
    settle_engagements(ref)
    await ref.announce(Resolved(order))
    settle_engagements(ref)


async def _face(ref: Referee, order: Order) -> None:
    for deed in order.reactions:
        piece = ref.table.pieces[deed.piece]
        trail = order.trail(ref.table, deed.target) if deed.skill == Skill.FACE else ()
        if trail and piece.side and is_conscious(piece):
            pose = pose_of(piece)
            await walk(ref, piece.id, [pose._replace(facing=facing_towards(pose, at(trail[-1])))])
