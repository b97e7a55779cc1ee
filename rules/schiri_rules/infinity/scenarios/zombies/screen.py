"""Scientists and infected on the board."""

from msgspec.structs import replace

from schiri_events.outcomes import PhaseBegan
from schiri_rules.kit import (
    ConditionGained,
    ConditionLost,
    Length,
    Moved,
    MoveEnded,
    Piece,
    PieceId,
    Pose,
    Referee,
    Rulebook,
    Table,
    pose_of,
)

from ...board.contact import apart
from ...board.scene import Scene
from ...board.trails import in_zone_of_control
from ...board.walking import route_length
from ...happenings import Reacting, Resolved, Resolving
from ...names import Effort, Inputs, Skill
from ...screen import moving
from ...screen.aftermath import with_move
from ...screen.objectives import declarable
from ...screen.sequence import act_for_nobody
from ...troops.order import Deed, Order
from ...troops.troopers import is_conscious, is_immobilised, is_locked, is_marker
from . import settings
from .names import ADVANCE, PHASE, SCIENTIST, Clause
from .pieces import bite, escort_of, heel, humans, hunt, the_infected, ward_of, way_figures
from .rules import Persuade, after_moving, bites_in_reaction, choose_prey, is_home, move_as_one, nearest_prey

rules = Rulebook()
declarable(rules, Persuade)

_ATTACK = "zombies.attack"
_HUNTS = "hunts"
"""Holds an infected's target until it has acted. The newly risen lack it, so every phase ends."""
_MOVES = "moves"
"""How often a scientist has moved in the present order."""
_ROUSED = "roused"
"""It has moved as an ARO in this turn, and the house rules allow that only once."""
_SHAMBLE = "zombies.shamble"


@rules.on(MoveEnded)
async def follow(ref: Referee, moved: MoveEnded) -> None:
    """A scientist follows each move of its escort."""
    table = ref.table
    if (ward := ward_of(table, moved.piece)) is None:
        return
    pose = heel(table, ward, table.pieces[moved.piece])
    if pose and ref.rule(Clause.ESCORT, True, piece=ward.id, escort=moved.piece):
        ref.record(Moved(ward.id, (pose,)))
    ref.record(ConditionGained(ward.id, _MOVES, int(ward.conditions.get(_MOVES, 0)) + 1, "turn"))


def _pick(ref: Referee, hunter: Piece) -> PieceId | None:
    if (choice := choose_prey(ref.table, hunter)) is None:
        ref.rule(Clause.ADVANCE, False, piece=hunter.id)
        return None
    prey, why = choice
    inputs: Inputs = {"piece": hunter.id, "why": why, "distance": Length(apart(hunter, prey))}
    chosen = ref.rule(Clause.ADVANCE, prey.id, figures=way_figures(hunter, prey, ()), **inputs)
    return chosen if any(human.id == chosen for human in humans(ref.table)) else None


@rules.task(ADVANCE)
async def choose_targets(ref: Referee, _: str) -> None:
    ref.record(PhaseBegan(PHASE))
    for hunter in the_infected(ref.table):
        if not is_immobilised(hunter) and (prey := _pick(ref, hunter)):
            ref.record(ConditionGained(hunter.id, _HUNTS, prey, "phase"))
    _queue_next_group(ref)


def _restless(table: Table) -> list[Piece]:
    return [hunter for hunter in the_infected(table) if _HUNTS in hunter.conditions]


def _queue_next_group(ref: Referee) -> None:
    if _restless(ref.table):
        ref.later(_ATTACK)


@rules.task(_ATTACK)
async def attack(ref: Referee, _: str) -> None:
    """The next pack closes in on its target and attacks, as one order."""
    table = ref.table
    if not (restless := _restless(table)):
        return
    target = str(restless[0].conditions[_HUNTS])
    group = tuple(hunter.id for hunter in restless if hunter.conditions[_HUNTS] == target)
    ref.record(*(ConditionLost(name, _HUNTS) for name in group))
    if any(human.id == target for human in humans(table)):
        move_as_one(ref, group, target)
        order = Order(group, spent=(Effort.MOVEMENT, Effort.SHORT))
        for name in group:
            order = await _close_in(ref, order, name, target)
        await act_for_nobody(ref, order)
    _queue_next_group(ref)


def _ruled_route(ref: Referee, clause: Clause, hunter: Piece, prey: Piece) -> tuple[Pose, ...]:
    """An infected's move towards its prey, if it has one and the ruling on it stands."""
    route = hunt(ref.table, hunter, prey)
    figures, distance = way_figures(hunter, prey, route), Length(route_length(pose_of(hunter), route))
    inputs: Inputs = {"piece": hunter.id, "target": prey.id, "distance": distance}
    return route if route and ref.rule(clause, True, figures=figures, **inputs) else ()


async def _close_in(ref: Referee, order: Order, name: PieceId, target: PieceId) -> Order:
    table = ref.table
    hunter, prey = table.pieces[name], table.pieces[target]
    if route := _ruled_route(ref, Clause.ADVANCE, hunter, prey):
        order = with_move(table, order, name, route)
        await moving.walk(ref, name, route)
    # Someone else may have stood in its way.
    scene, hunter = Scene(table), table.pieces[name]
    others = filter(is_conscious, humans(table))
    victim = next((model for model in (prey, *others) if scene.touch(hunter, model)), None)
    return replace(order, deeds=(*order.deeds, bite(name, victim.id))) if victim else order


@rules.amends(Reacting)
def reactions(table: Table, reacting: Reacting) -> None:
    order = reacting.order
    members = [piece for name in order.members if (piece := table.pieces[name]).side and piece.pose]
    if not members or not (hunters := the_infected(table)):
        return
    scene = Scene(table)
    for hunter in hunters:
        if is_immobilised(hunter):
            continue
        if touched := [member for member in members if not is_marker(member) and scene.touch(hunter, member)]:
            reacting.deeds.append(bite(hunter.id, touched[0].id))
        elif not is_locked(table, hunter) and _ROUSED not in hunter.conditions:
            trails = ((member, order.trail(table, member.id)) for member in members)
            if any(in_zone_of_control(hunter, t) or scene.sees(hunter, member, t) for member, t in trails):
                reacting.deeds.append(Deed(hunter.id, _SHAMBLE))


@rules.on(Resolving)
async def react(ref: Referee, resolving: Resolving) -> None:
    order = resolving.order
    deeds = [
        deed
        for deed in ref.consult(Reacting(order)).deeds
        if deed.skill != Skill.FIGHT or bites_in_reaction(ref, deed.piece, deed.target)
    ]
    resolving.order = replace(order, reactions=(*order.reactions, *deeds))


async def _shamble(ref: Referee, hunter: Piece) -> None:
    table = ref.table
    if settings.INFECTED_ARO.of(table) == "once-a-turn":
        ref.record(ConditionGained(hunter.id, _ROUSED, True, "turn"))
    if (prey := nearest_prey(table, hunter)) and (route := _ruled_route(ref, Clause.ARO, hunter, prey)):
        await moving.walk(ref, hunter.id, route)


@rules.on(Resolved)
async def after_the_order(ref: Referee, resolved: Resolved) -> None:
    table, order = ref.table, resolved.order
    roused = {deed.piece for deed in order.reactions if deed.skill == _SHAMBLE}
    for name in [hunter.id for hunter in the_infected(table) if hunter.id in roused]:
        await _shamble(ref, table.pieces[name])
    for name in [scientist.id for scientist in table.of_kind(SCIENTIST)]:
        await _test_for_the_virus(ref, name)


async def _test_for_the_virus(ref: Referee, name: PieceId) -> None:
    table = ref.table
    scientist = table.pieces[name]
    escort = escort_of(table, scientist)
    # It may have been won over by a model that went on in the same order.
    if escort and _MOVES not in scientist.conditions and not Scene(table).touch(escort, scientist):
        await follow(ref, MoveEnded(escort.id))
    if moves := int(table.pieces[name].conditions.get(_MOVES, 0)):
        ref.record(ConditionLost(name, _MOVES))
        if escort:
            await after_moving(ref, name, moves, is_home(table, table.pieces[name], escort))
