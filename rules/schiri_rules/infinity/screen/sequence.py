"""The steps of an order: declare, let the enemy react, declare again, resolve."""

from collections.abc import Sequence

from msgspec.structs import replace

from schiri_events.outcomes import ConditionGained, ConditionLost, PhaseBegan
from schiri_events.values import PieceId, Pose
from schiri_rules.geometry.measure import SLACK
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.kernel.hooks import ChangeApplied, TurnEnding, TurnStarted
from schiri_rules.kernel.offers import Refusal
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook

from ..board.contact import radius
from ..board.scene import Scene
from ..board.trails import Track
from ..names import LEFT, Effort, Phase, Rule, Skill, State
from ..procedures.harm import take_out
from ..procedures.secrets import unmask
from ..procedures.turns import RETREATING
from ..troops.order import Deed, Order, open_order, order_note
from ..troops.troopers import are_hostile, is_conscious, is_marker
from ..troops.weapons import guns
from . import aros, pool
from .aftermath import with_move
from .aiming import has_sight
from .moving import settle_engagements, walk
from .resolving import clear_smoke, resolve

rules = Rulebook()


def present_order(ref: Referee) -> Order:
    if (order := open_order(ref.table)) is None:
        raise Refusal(Rule.SEQUENCE)
    return order


def begin(ref: Referee, members: Sequence[PieceId], *, impetuous: bool = False) -> Order:
    ref.record(*(ConditionGained(name, State.ACTING, True, "turn") for name in members))
    return Order(tuple(members), tuple(members), impetuous=impetuous)


def wait_for_skill(ref: Referee, order: Order) -> None:
    """Keeps the order on the table until its next skill, with the enemies that each member can see."""
    scene = Scene(ref.table)
    in_sight = {}
    if order.has_room_for(Effort.MOVEMENT):
        for name in order.members:
            member = scene.table.pieces[name]
            foes = [piece for piece in scene.bodies if member.pose and are_hostile(member, piece)]
            if not (guns(member) or is_marker(member)):
                foes = [foe for foe in foes if is_marker(foe)]
            own = Track(order.trail(scene.table, name)) if foes else None
            if seen := tuple(foe.id for foe in foes if has_sight(scene, order, member, foe, own)):
                in_sight[name] = seen
    ref.record(order_note(replace(order, in_sight=in_sight)))


async def move(ref: Referee, order: Order, name: PieceId, skill: str, route: Sequence[Pose]) -> None:
    order = with_move(ref.table, order, name, route)
    await walk(ref, name, route)
    settle_engagements(ref)
    await declare(ref, order, Deed(name, skill), Effort.MOVEMENT)


async def declare(ref: Referee, order: Order, deed: Deed, effort: Effort) -> None:
    if effort is not Effort.MOVEMENT and deed.skill != Skill.HIDE:
        ambush = is_marker(ref.table.pieces[deed.piece]) and deed.skill in (Skill.SHOOT, Skill.FIGHT)
        unmask(ref, deed.piece)
        if ambush and ref.rule(Rule.CAMOUFLAGE, "ambush", piece=deed.piece):
            order = replace(order, ambushers=(*order.ambushers, deed.piece))
    if effort is not Effort.MOVEMENT or deed.targets:
        ref.rule(Rule.SKILLS, effort.value, piece=deed.piece, skill=deed.skill, **deed.particulars)
    order = replace(
        order,
        waiting=tuple(name for name in order.waiting if name != deed.piece),
        skill=deed.skill,
        effort=Effort.LONG if order.effort is Effort.LONG else effort,
        deeds=(*order.deeds, deed),
    )
    if order.waiting:
        ref.record(order_note(order))
    else:
        await close_skill(ref, order)


async def close_skill(ref: Referee, order: Order) -> None:
    """Once every member has declared a skill or done without: the AROs, then a second skill or the dice."""
    if order.effort is not None:
        order = replace(
            order, spent=(*order.spent, order.effort), skill="", effort=None, waiting=order.members
        )
        order = await aros.gather(ref, order)
        if order.has_room_for(Effort.MOVEMENT):
            wait_for_skill(ref, order)
            return
    if open_order(ref.table):
        ref.record(order_note(None))
    if order.spent:
        if order.reactions:
            ref.rule(Rule.SEQUENCE, len(order.reactions), piece=order.members)
        await resolve(ref, order)
    await _end(ref, order)


async def _end(ref: Referee, order: Order) -> None:
    table = ref.table
    for name in order.members:
        piece = table.pieces[name]
        if State.ACTING in piece.conditions:
            ref.record(ConditionLost(name, State.ACTING))
        if RETREATING in table.notes and order.impetuous and piece.side and is_conscious(piece):
            zone = table.zone_of(piece.side)
            edge = table.depth if zone and zone.y else 0
            out = abs(pose_of(piece).y - edge) <= radius(piece) + SLACK
            if out and ref.rule(Rule.RETREAT, "gone", piece=name):
                await take_out(ref, name, LEFT)
    end_impetuous_phase(ref)


def end_impetuous_phase(ref: Referee) -> None:
    table = ref.table
    if table.phase == Phase.IMPETUOUS and not pool.rushers(table, table.active or ""):
        ref.record(PhaseBegan(Phase.ORDERS))


async def act_for_nobody(ref: Referee, order: Order) -> None:
    """Resolves an order of neutral pieces that have moved and declared. Both sides may react to it."""
    settle_engagements(ref)
    await resolve(ref, await aros.gather(ref, order))


@rules.on(ChangeApplied)
async def follow_up_a_change(ref: Referee, _: ChangeApplied) -> None:
    settle_engagements(ref)
    if order := open_order(ref.table):
        wait_for_skill(ref, order)


@rules.on(TurnEnding, TurnStarted)
async def let_the_smoke_clear(ref: Referee, _: object) -> None:
    """Smoke clears as a turn ends. That thrown in a scenario's own phase clears as the next one starts."""
    clear_smoke(ref)


@rules.on(TurnEnding)
async def shake_off_hacks(ref: Referee, _: TurnEnding) -> None:
    for piece in ref.table.on_board():
        until = piece.conditions.get(State.HACKED)
        if isinstance(until, int) and until <= ref.table.turn:
            ref.record(ConditionLost(piece.id, State.HACKED))
            ref.rule(Rule.HACKER, "rebooted", piece=piece.id)
