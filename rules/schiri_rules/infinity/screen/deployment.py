"""Before the first turn: objectives, the initiative roll and deployment."""

from collections.abc import Iterator, Sequence
from itertools import chain

from schiri_events.outcomes import Deployed, Noted, OrderSet, PhaseBegan, Removed
from schiri_events.values import (
    FULL_TURN,
    INCH,
    Answer,
    Figure,
    Length,
    Piece,
    PieceId,
    Pose,
    Side,
    Text,
    Zone,
)
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import HALF_TURN
from schiri_rules.geometry.shapes import zone_shape
from schiri_rules.geometry.upright import at, point_of
from schiri_rules.kernel.forms import Number, Route
from schiri_rules.kernel.offers import Draft, Ghost, Offer, Preview, Refusal
from schiri_rules.kernel.pieces import opponent
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from .. import settings
from ..board.contact import radius
from ..board.scene import Scene
from ..board.walking import Walker, around
from ..happenings import Placing
from ..names import LEFT, Phase, Rule
from ..procedures import secrets, turns
from ..procedures.objectives import even_poses
from ..procedures.rolling import roll
from ..procedures.rolls import best_rank
from ..troops.troopers import stat, troopers
from ..troops.vocabulary import Stat
from . import moving

rules = Rulebook()

_DEPLOYS_FIRST = "deploys-first"
_TURN_CHOICES = ("first-turn", "second-turn")
_DEPLOYMENT_CHOICES = ("second-south", "second-north", "first-south", "first-north")
_STAGGER = INCH // 4
"""Facing models take turns to stand back. Equally far from the centre line, side A would lose every tie."""
_SPACING = 2 * INCH
_ROOM = INCH * 3 // 2
"""Kept between an objective and scenery."""


class Deploy(Action, frozen=True):
    kind = "inf.deploy"
    piece: PieceId
    route: tuple[Pose, ...]


class DeployRest(Action, frozen=True):
    kind = "inf.deploy-rest"


class HoldBack(Action, frozen=True):
    kind = "inf.hold-back"


def _free_places(table: Table, taken: Sequence[int], spacing: int, wanted: Sequence[int]) -> list[int]:
    scene, y = Scene(table), table.depth // 2
    return [
        x
        for x in wanted
        if _ROOM <= x <= table.width - _ROOM and all(abs(x - other) >= spacing for other in taken)
        if all(block.gap(complex(x, y)) >= _ROOM for block in scene.solid)
    ]


def _leaves_room(table: Table, taken: Sequence[int], spacing: int, more: int) -> bool:
    placed = list(taken)
    for x in _free_places(table, taken, spacing, range(_ROOM, table.width, INCH // 2)):
        if all(abs(x - other) >= spacing for other in placed):
            placed.append(x)
    return len(placed) >= len(taken) + more


async def _ask_place(ref: Referee, side: Side, placing: Placing, taken: list[int]) -> int:
    table, more = ref.table, len(placing.pieces) - len(taken) - 1

    def fits(x: int) -> bool:
        free = _free_places(table, taken, placing.spacing, [x])
        return bool(free) and _leaves_room(table, [*taken, x], placing.spacing, more)

    def check(answer: Answer) -> None:
        if not fits(answer["across"]):
            raise Refusal(placing.rule, "inf.refusal.spacing", spacing=Length(placing.spacing))

    wanted = [pose.x for pose in even_poses(table, len(placing.pieces))]
    first = next(filter(fits, (*wanted, *range(_ROOM, table.width, INCH // 2))), None)
    if first is None:
        return wanted[len(taken)]
    offer = Offer(
        "inf.place",
        [{"across": first}],
        fields=(Number("across", 0, table.width, True, default=first),),
        args={"piece": placing.pieces[len(taken)]},
        labels=(Text("inf.choice.across", {"distance": Length(first)}),),
        rule=placing.rule,
    )
    return int((await ref.ask(side, offer, check=check))["across"])


@rules.on(Placing)
async def place_objectives(ref: Referee, placing: Placing) -> None:
    table = ref.table
    taken: list[int] = []
    for name, pose in zip(placing.pieces, even_poses(table, len(placing.pieces)), strict=True):
        if settings.PLACEMENT.of(table) == "alternating":
            pose = pose._replace(x=await _ask_place(ref, table.sides[len(taken) % 2], placing, taken))
        taken.append(pose.x)
        ref.record(Deployed(name, pose))
    ref.rule(placing.rule, True, pieces=placing.pieces, spacing=Length(placing.spacing))


async def _win_initiative(ref: Referee) -> Side:
    """The lieutenants' WIP stays out of the ruling, or it would point at them."""
    table = ref.table
    leaders = {side: secrets.lieutenant(table, side) for side in table.sides}
    while True:
        ranks = {}
        dice: list[int] = []
        for side, leader in leaders.items():
            faces, changes = await roll(ref, Rule.INITIATIVE, side, side=side)
            will = max(1, (stat(leader, Stat.WIP) if leader else 0) + sum(term.amount for term in changes))
            ranks[side] = best_rank(faces, will)
            dice += faces
        best = [side for side, rank in ranks.items() if rank == max(ranks.values())]
        winner = ref.rule(Rule.INITIATIVE, best[0] if len(best) == 1 else "nobody", dice=tuple(dice))
        if winner in table.sides:
            return winner


async def _choose(ref: Referee, side: Side, choices: Sequence[str]) -> str:
    labels = tuple(Text(f"inf.choice.{choice}") for choice in choices)
    offer = Offer(
        "inf.choose-initiative", [{"pick": c} for c in choices], labels=labels, rule=Rule.INITIATIVE
    )
    return str((await ref.ask(side, offer))["pick"])


@rules.task(turns.PREPARE)
async def initiative(ref: Referee, _: str) -> None:
    ref.record(PhaseBegan(Phase.INITIATIVE))
    winner = await _win_initiative(ref)
    loser = opponent(ref.table, winner)
    first = await _choose(ref, winner, _TURN_CHOICES + _DEPLOYMENT_CHOICES)
    second = await _choose(ref, loser, _DEPLOYMENT_CHOICES if first in _TURN_CHOICES else _TURN_CHOICES)
    for side, other, choice in (winner, loser, first), (loser, winner, second):
        when, what = choice.split("-")
        order = (side, other) if when == "first" else (other, side)
        if choice in _TURN_CHOICES:
            ref.record(OrderSet(order))
        else:
            turns.assign_zones(ref, side if what == "south" else other)
            ref.record(Noted(_DEPLOYS_FIRST, order[0]))
    turns.then(ref, None)
    ref.record(PhaseBegan(Phase.DEPLOYMENT, str(ref.table.notes[_DEPLOYS_FIRST])))


def _waiting(table: Table, side: Side) -> list[Piece]:
    return [piece for piece in troopers(table, side) if piece.pose is None]


def _zone(table: Table, side: Side) -> Zone:
    return table.zone_of(side) or turns.zones(table)[0]


def _facing(zone: Zone) -> int:
    return HALF_TURN if zone.y else 0


def _is_inside(zone: Zone, spot: complex, size: float) -> bool:
    return zone.y + size <= spot.imag <= zone.y + zone.depth - size


def _fits(walker: Walker, zone: Zone, spot: complex) -> bool:
    return _is_inside(zone, spot, walker.size) and walker.is_free(spot, walker.scene.platform(spot))


def usual_pose(scene: Scene, piece: Piece) -> Pose | None:
    """Along the front of the zone, spread out from its middle in the order of the list."""
    table, side = scene.table, piece.side or ""
    zone, walker = _zone(table, side), Walker(scene, piece, Pose(0, 0))
    place, size = int(piece.id.removeprefix(side)) - 1, radius(piece)
    step = min(2 * _SPACING, table.width // (len(troopers(table, side)) + 1))
    x = table.width // 2 + step * ((place + 1) // 2) * (1 if place % 2 else -1)
    stagger = _STAGGER * ((place + bool(zone.y)) % 2)
    for back in range(round(size) + 1 + stagger, zone.depth, INCH):
        y = zone.y + (back if zone.y else zone.depth - back)
        for shift in range(0, table.width, _SPACING):
            spot = complex((x + shift) % table.width, y)
            if _is_inside(zone, spot, size) and walker.is_free(spot):
                return Pose(*point_of(spot), _facing(zone))
    return None


@rules.offers_in(Phase.DEPLOYMENT, Phase.RESERVES)
def deployments(situation: Situation, side: Side) -> Iterator[Offer]:
    table = situation.table
    waiting, scene = _waiting(table, side), Scene(table)
    yield Offer(DeployRest.kind, [{}], args={"count": len(waiting)}, rule=Rule.TABLE)
    if table.phase == Phase.DEPLOYMENT and len(waiting) == 1:
        yield Offer(HoldBack.kind, [{}], args={"piece": waiting[0].id}, rule=Rule.INITIATIVE)
    for piece in waiting:
        if pose := usual_pose(scene, piece):
            yield Offer(
                Deploy.kind,
                [moving.answer_for([pose])],
                piece.id,
                (Route(moving.ROUTE),),
                labels=(Text("inf.choice.front-line"),),
                rule=Rule.TABLE,
            )


@rules.previews(Deploy)
def preview_deployment(situation: Situation, side: Side, name: PieceId | None, draft: Draft) -> Preview:
    table, scene = situation.table, Scene(situation.table)
    piece, zone = table.pieces[name or ""], _zone(table, side)
    figures = (Figure("area", zone_shape(zone).outline(), tone="good"),)
    earlier = moving.route_in(draft.answer)
    if (target := draft.target or (earlier[-1].point if earlier else None)) is None:
        return Preview(figures=figures)
    walker, size = Walker(scene, piece, Pose(0, 0)), round(radius(piece))
    x = min(max(target[0], size), table.width - size)
    wish = complex(x, min(max(target[1], zone.y + size), zone.y + zone.depth - size))
    cover = [block.beside(wish, size + 1) for block in scene.solid if 0 < block.gap(wish) < size + INCH // 3]
    nearby = (spot for ring in range(1, 9) for spot in around(wish, ring * INCH / 3, wish + 1))
    for spot in chain(cover, [wish], nearby):
        if _fits(walker, zone, at(point_of(spot))):
            pose = Pose(
                *point_of(spot), (_facing(zone) if draft.facing is None else draft.facing) % FULL_TURN
            )
            return Preview(moving.answer_for([pose]), (Ghost(piece.id, pose),), figures)
    return Preview(figures=figures, rule=Rule.TABLE)


@rules.performs(Deploy)
async def deploy(ref: Referee, side: Side, action: Deploy) -> None:
    route = moving.route_in({moving.ROUTE: action.route})
    walker = Walker(Scene(ref.table), ref.table.pieces[action.piece], Pose(0, 0))
    if not route or not _fits(walker, _zone(ref.table, side), at(route[-1])):
        raise Refusal(Rule.TABLE)
    ref.record(Deployed(action.piece, route[-1]))
    if not _waiting(ref.table, side):
        _hand_on(ref, side)


@rules.performs(DeployRest)
async def deploy_rest(ref: Referee, side: Side, _: DeployRest) -> None:
    for piece in _waiting(ref.table, side):
        pose = usual_pose(Scene(ref.table), piece)
        ref.record(Deployed(piece.id, pose) if pose else Removed(piece.id, LEFT))
    _hand_on(ref, side)


@rules.performs(HoldBack)
async def hold_back(ref: Referee, side: Side, _: HoldBack) -> None:
    _hand_on(ref, side)


def _hand_on(ref: Referee, side: Side) -> None:
    table = ref.table
    first = str(table.notes[_DEPLOYS_FIRST])
    if table.phase == Phase.DEPLOYMENT:
        ref.rule(Rule.TABLE, True, side=side, reserves=len(_waiting(table, side)))
        if side == first:
            ref.record(PhaseBegan(Phase.DEPLOYMENT, opponent(table, side)))
            return
    if late := [other for other in (first, opponent(table, first)) if _waiting(table, other)]:
        ref.record(PhaseBegan(Phase.RESERVES, late[0]))
    else:
        ref.record(PhaseBegan(Phase.TURN_START))
        turns.then(ref, turns.NEXT_TURN)
