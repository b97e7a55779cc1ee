"""Declaring the skills of the open order, and previewing them."""

from collections.abc import Callable
from itertools import cycle, islice
from typing import Any

import msgspec
from msgspec.structs import replace

from schiri_events.outcomes import ConditionGained, ConditionLost, Transformed
from schiri_events.values import Length, Piece, PieceId, Point, Pose, Side, Text
from schiri_projections.table import Table
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.geometry.upright import at, length_of
from schiri_rules.kernel.hooks import Moving
from schiri_rules.kernel.offers import Draft, Preview, Refusal
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from .. import settings
from ..board.contact import apart
from ..board.scene import Scene
from ..board.templates import circle
from ..board.walking import Walker, route_length
from ..happenings import Dangers, Harming
from ..names import MARKER, Effort, Inputs, Rule, Skill, State
from ..procedures.objectives import Use
from ..procedures.turns import RETREATING
from ..troops.order import Deed, Order, open_order
from ..troops.troopers import are_hostile, conscious, is_immobilised, is_locked, is_marker
from ..troops.vocabulary import Weapon
from ..troops.weapons import ARMS, blades, grenades, guns
from . import moving, sequence
from .aftermath import with_move
from .bans import ban_on
from .chances import preview_odds
from .skills import EFFORTS, Skills, burst_of, is_second_move

rules = Rulebook()


class Move(Action, frozen=True):
    kind = Skill.MOVE.value
    piece: PieceId
    route: tuple[Pose, ...]


class Climb(Move, frozen=True):
    kind = Skill.CLIMB.value


class Jump(Move, frozen=True):
    kind = Skill.JUMP.value


class Rush(Use, frozen=True):
    kind = Skill.RUSH.value


class Shoot(Action, frozen=True):
    """The dice are dealt out among the targets in turn, after `first` have gone to the first."""

    kind = Skill.SHOOT.value
    piece: PieceId
    weapon: str
    targets: tuple[PieceId, ...]
    first: int | None = None


class ThrowGrenade(Action, frozen=True):
    kind = Skill.THROW.value
    piece: PieceId
    weapon: str
    spot: Point


class Lob(ThrowGrenade, frozen=True):
    kind = Skill.LOB.value


class GoProne(Use, frozen=True):
    kind = Skill.GO_PRONE.value


class GetUp(Use, frozen=True):
    kind = Skill.GET_UP.value


class Hide(Use, frozen=True):
    kind = Skill.HIDE.value


class Discover(Use, frozen=True):
    kind = Skill.DISCOVER.value


class Fight(Use, frozen=True):
    kind = Skill.FIGHT.value


class Dodge(Use, frozen=True):
    kind = Skill.DODGE.value


class Hack(Use, frozen=True):
    kind = Skill.HACK.value


class Heal(Use, frozen=True):
    kind = Skill.HEAL.value


class Repair(Use, frozen=True):
    kind = Skill.REPAIR.value


def nearest_enemy(table: Table, piece: Piece) -> Piece | None:
    """The nearest enemy, which an impetuous model runs at."""
    foes = [foe for foe in conscious(table) if are_hostile(piece, foe) and foe.pose]
    return min(foes, key=lambda foe: apart(piece, foe), default=None)


def _home(table: Table, piece: Piece) -> complex:
    zone = table.zone_of(piece.side or "")
    return complex(pose_of(piece).x, table.depth if zone and zone.y else 0)


def _lure(table: Table, piece: Piece) -> complex:
    if RETREATING in table.notes:
        return _home(table, piece)
    return at(pose_of(nearest_enemy(table, piece) or piece))


async def rush(ref: Referee, order: Order, name: PieceId) -> None:
    """Runs a model at the nearest enemy or, in Retreat, towards its own table edge."""
    table = ref.table
    piece = table.pieces[name]
    walker, reach = Walker(Scene(table), piece), moving.speed(piece, is_second_move(order, piece))
    route: tuple[Pose, ...] = ()
    if not (is_locked(table, piece) or is_immobilised(piece)):
        if RETREATING in table.notes:
            if ref.rule(Rule.RETREAT, "runs", piece=name):
                route = walker.towards(_home(table, piece), reach)
        elif (foe := nearest_enemy(table, piece)) and ref.rule(
            Rule.IMPETUOUS, True, piece=name, target=foe.id
        ):
            route = walker.up_to(foe, reach)
    await sequence.move(ref, order, name, Skill.RUSH, route or (pose_of(piece),))


@rules.performs(Rush)
async def rush_on(ref: Referee, side: Side, action: Rush) -> None:
    ref.require(Moving(action.piece))
    await rush(ref, sequence.present_order(ref), action.piece)


def _strays(table: Table, order: Order, piece: Piece, route: tuple[Pose, ...]) -> bool:
    """Whether an impetuous model would end further from what it runs at, which it may not."""
    if not order.impetuous:
        return False
    lure = _lure(table, piece)
    return length_of(at(route[-1]) - lure) > length_of(at(pose_of(piece)) - lure)


def _check_move(table: Table, order: Order, piece: Piece, skill: str, route: tuple[Pose, ...]) -> int:
    reach = moving.allowance(table, piece, skill, is_second_move(order, piece))
    moving.check_route(Scene(table), piece, route, skill, reach, moving.rule_of(piece, skill))
    if _strays(table, order, piece, route):
        raise Refusal(Rule.IMPETUOUS)
    return reach


async def travel(ref: Referee, order: Order, name: PieceId, skill: str, route: tuple[Pose, ...]) -> None:
    ref.require(Moving(name))
    piece, route = ref.table.pieces[name], moving.route_in({moving.ROUTE: route})
    reach = _check_move(ref.table, order, piece, skill, route)
    # A marker's allowance would help to tell what it hides.
    limit: Inputs = {} if is_marker(piece) else {"allowance": Length(reach)}
    distance = Length(route_length(pose_of(piece), route))
    rule = Rule.MOVE if is_marker(piece) else moving.rule_of(piece, skill)
    allowed = ref.rule(rule, True, piece=name, distance=distance, **limit)
    await sequence.move(ref, order, name, skill, route if allowed else (pose_of(piece),))


async def _move(ref: Referee, side: Side, action: Move) -> None:
    await travel(ref, sequence.present_order(ref), action.piece, action.kind, action.route)


def preview_move(situation: Situation, piece: Piece, draft: Draft, skill: str) -> Preview:
    table = situation.table
    order = open_order(table) or Order((piece.id,))
    reach = moving.allowance(table, piece, skill, is_second_move(order, piece))
    preview = moving.drag(table, piece, draft, skill, reach, moving.rule_of(piece, skill))
    if preview.answer is None:
        return preview
    route = moving.route_in(preview.answer)
    if _strays(table, order, piece, route):
        return replace(preview, answer=None, hints=(Text("inf.stop.impetuous"),), rule=Rule.IMPETUOUS)
    if not settings.PREMEASURING.of(table):
        return preview
    scene, trail = Scene(table), (pose_of(piece), *route)
    foes = [foe for foe in conscious(table) if are_hostile(piece, foe) and foe.pose]
    watchers = tuple(foe.id for foe in foes if scene.sees(foe, piece, trail))
    seen = Text("inf.hint.seen-by", {"enemies": watchers}) if watchers else Text("inf.hint.unseen")
    dangers = situation.consult(Dangers(with_move(table, order, piece.id, route)))
    return replace(
        preview, figures=(*preview.figures, *dangers.figures), hints=(*dangers.hints, *preview.hints, seen)
    )


def _shot(situation: Situation, order: Order, action: Shoot) -> Deed:
    table, targets = situation.table, action.targets
    piece = table.pieces[action.piece]
    if action.weapon not in guns(piece):
        raise Refusal(Rule.WEAPONS)
    if not targets or not set(targets) <= set(order.in_sight.get(piece.id, ())):
        raise Refusal(Rule.LOF)
    for target in targets:
        if is_marker(table.pieces[target]):
            raise Refusal(Rule.CAMOUFLAGE)
        situation.require(Harming(piece.side, table.pieces[target], ARMS[action.weapon].ammo))
    burst = burst_of(situation, order, action.weapon)
    first = action.first if action.first and len(targets) > 1 else 0
    if first < 0 or len(targets) + max(first - 1, 0) > burst:
        raise Refusal(Rule.BURST, "inf.refusal.burst", burst=burst)
    rest = islice(cycle(targets[1:] if first else targets), burst - first)
    return Deed(piece.id, Skill.SHOOT, (*[targets[0]] * first, *rest), action.weapon)


def _thrown(situation: Situation, order: Order, action: ThrowGrenade) -> Deed:
    table = situation.table
    piece, (x, y) = table.pieces[action.piece], action.spot
    if action.weapon not in grenades(piece) or (
        action.kind == Skill.THROW and action.weapon != Weapon.SMOKE_GRENADES
    ):
        raise Refusal(Rule.WEAPONS)
    if not (0 <= x <= table.width and 0 <= y <= table.depth):
        raise Refusal(Rule.TABLE)
    scene, trail = Scene(table), order.trail(table, piece.id)
    seen = any(scene.sight(piece, pose, piece, Pose(x, y), all_round=True) for pose in trail)
    if action.kind == Skill.THROW and not seen and action.spot != pose_of(piece).point:
        raise Refusal(Rule.LOF)
    return Deed(piece.id, action.kind, (), action.weapon, action.spot)


def _used(situation: Situation, order: Order, action: Use) -> Deed:
    weapon = blades(situation.table.pieces[action.piece])[0] if action.kind == Skill.FIGHT else ""
    return Deed(action.piece, action.kind, (action.target,) if action.target else (), weapon)


def _declares(action_type: type[Any], deed_of: Callable[[Situation, Order, Any], Deed]) -> None:
    """Registers a skill that is rolled for, with a preview of its odds."""

    async def perform(ref: Referee, side: Side, action: Any) -> None:
        if ban := ban_on(ref, action.piece, action.kind):
            raise Refusal(ban)
        order = sequence.present_order(ref)
        await sequence.declare(ref, order, deed_of(ref, order, action), EFFORTS[action.kind])

    def preview(situation: Situation, side: Side, name: PieceId | None, draft: Draft) -> Preview:
        answer = draft.answer | ({"spot": list(draft.target)} if draft.target and is_thrown else {})
        if is_thrown and "weapon" not in answer:
            carried = grenades(situation.table.pieces[name or ""])
            answer["weapon"] = Weapon.SMOKE_GRENADES.value if action_type is ThrowGrenade else carried[0]
        try:
            action = msgspec.convert(answer | {"piece": name}, action_type)
        except msgspec.ValidationError:
            return Preview()
        order = open_order(situation.table)
        if order is None or not _is_offered(situation, order, action):
            return Preview()
        try:
            deed = deed_of(situation, order, action)
        except Refusal as refusal:
            return Preview(rule=refusal.rule)
        hidden = is_marker(situation.table.pieces[deed.piece])
        ambushers = (*order.ambushers, deed.piece) if hidden else order.ambushers
        preview = preview_odds(
            situation, replace(order, deeds=(*order.deeds, deed), ambushers=ambushers), side, answer
        )
        return replace(
            preview, figures=preview.figures or ((circle(deed.spot).figure(),) if deed.spot else ())
        )

    is_thrown = issubclass(action_type, ThrowGrenade)
    rules.performs(action_type)(perform)
    rules.previews(action_type)(preview)


def _is_offered(situation: Situation, order: Order, action: Action) -> bool:
    """Whether the action is on offer. A draft may name any piece, and a preview must not measure to it."""
    if not isinstance(action, Use):
        return True
    entries = Skills(situation, order, situation.table.pieces[action.piece]).listed()
    answer = {"target": action.target} if action.target else {}
    return any(entry.kind == action.kind and answer in getattr(entry, "suggestions", ()) for entry in entries)


def _previews_move(action_type: type[Move]) -> None:
    @rules.previews(action_type)
    def preview(situation: Situation, side: Side, name: PieceId | None, draft: Draft) -> Preview:
        return preview_move(situation, situation.table.pieces[name or ""], draft, action_type.kind)


for _type in (Move, Climb, Jump):
    rules.performs(_type)(_move)
    _previews_move(_type)
_declares(Shoot, _shot)
for _throw in (ThrowGrenade, Lob):
    _declares(_throw, _thrown)
for _use in (Discover, Fight, Dodge, Hack, Heal, Repair):
    _declares(_use, _used)


@rules.performs(GoProne)
async def go_prone(ref: Referee, side: Side, action: GoProne) -> None:
    if ref.rule(Rule.PRONE, "down", piece=action.piece):
        ref.record(ConditionGained(action.piece, State.PRONE))
    await sequence.declare(ref, sequence.present_order(ref), Deed(action.piece, action.kind), Effort.MOVEMENT)


@rules.performs(GetUp)
async def get_up(ref: Referee, side: Side, action: GetUp) -> None:
    if ref.rule(Rule.PRONE, "up", piece=action.piece):
        ref.record(ConditionLost(action.piece, State.PRONE))
    await sequence.declare(ref, sequence.present_order(ref), Deed(action.piece, action.kind), Effort.MOVEMENT)


@rules.performs(Hide)
async def hide(ref: Referee, side: Side, action: Hide) -> None:
    if ref.rule(Rule.CAMOUFLAGE, "hidden", piece=action.piece):
        ref.record(Transformed(action.piece, MARKER, side, ref.table.pieces[action.piece].profile))
    await sequence.declare(ref, sequence.present_order(ref), Deed(action.piece, action.kind), Effort.LONG)
