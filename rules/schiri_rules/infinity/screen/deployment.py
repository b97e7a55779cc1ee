"""Deployment: each side sets its models down in its zone, and may hold the last one back."""

from collections.abc import Callable, Iterator
from itertools import chain

from schiri_events.outcomes import Deployed, PhaseBegan
from schiri_events.values import (
    FULL_TURN,
    INCH,
    Figure,
    Piece,
    PieceId,
    Pose,
    RuleId,
    Side,
    Text,
    Zone,
)
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import HALF_TURN
from schiri_rules.geometry.shapes import footprint, zone_shape
from schiri_rules.geometry.upright import at, point_of
from schiri_rules.kernel.forms import Route
from schiri_rules.kernel.hooks import Deploying
from schiri_rules.kernel.offers import Barred, Draft, Ghost, Offer, Preview, Refusal
from schiri_rules.kernel.pieces import opponent
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from ..board.contact import radius
from ..board.scene import Scene
from ..board.walking import Walker, around
from ..names import LEFT, Phase, Rule
from ..procedures import turns
from ..procedures.harm import take_out
from ..troops.troopers import troopers
from . import moving
from .initiative import DEPLOYS_FIRST

rules = Rulebook()

_STAGGER = INCH // 4
"""Facing models take turns to stand back. Equally far from the centre line, side A would lose every tie."""
_SPACING = 2 * INCH
_FIELDS, _FRONT_LINE = (Route(moving.ROUTE),), (Text("inf.choice.front-line"),)


class Deploy(Action, frozen=True):
    kind = "inf.deploy"
    piece: PieceId
    route: tuple[Pose, ...]


class DeployRest(Action, frozen=True):
    kind = "inf.deploy-rest"


class HoldBack(Action, frozen=True):
    kind = "inf.hold-back"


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


def usual_pose(scene: Scene, piece: Piece, allowed: Callable[[Pose], bool] = lambda _: True) -> Pose | None:
    """Where Schiri deploys a model: along the front of its zone, spreading out from the middle."""
    table, side = scene.table, piece.side or ""
    zone, walker = _zone(table, side), Walker(scene, piece, Pose(0, 0))
    place, size, facing = int(piece.id.removeprefix(side)) - 1, radius(piece), _facing(zone)
    step = min(2 * _SPACING, table.width // (len(troopers(table, side)) + 1))
    x = table.width // 2 + step * ((place + 1) // 2) * (1 if place % 2 else -1)
    stagger = _STAGGER * ((place + bool(zone.y)) % 2)
    for back in range(round(size) + 1 + stagger, zone.depth, INCH):
        y = zone.y + (back if zone.y else zone.depth - back)
        for shift in range(0, table.width, _SPACING):
            spot = complex((x + shift) % table.width, y)
            if (
                _is_inside(zone, spot, size)
                and walker.is_free(spot)
                and allowed(pose := Pose(*point_of(spot), facing))
            ):
                return pose
    return None


def _ban(situation: Situation, piece: Piece, pose: Pose) -> RuleId | None:
    return situation.forbidden(Deploying(piece.id, [footprint(piece, pose)]))


def _proposal(situation: Situation, scene: Scene, piece: Piece) -> Pose | None:
    return usual_pose(scene, piece, lambda pose: not _ban(situation, piece, pose))


@rules.offers_in(Phase.DEPLOYMENT, Phase.RESERVES)
def deployments(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    table = situation.table
    scene, waiting = Scene(table), _waiting(table, side)
    yield Offer(DeployRest.kind, [{}], args={"count": len(waiting)}, rule=Rule.TABLE)
    if table.phase == Phase.DEPLOYMENT and len(waiting) == 1:
        yield Offer(HoldBack.kind, [{}], args={"piece": waiting[0].id}, rule=Rule.INITIATIVE)
    for piece in waiting:
        if pose := _proposal(situation, scene, piece):
            answers = [moving.answer_for([pose])]
            yield Offer(Deploy.kind, answers, piece.id, _FIELDS, labels=_FRONT_LINE, rule=Rule.TABLE)
        elif (pose := usual_pose(scene, piece)) and (ban := _ban(situation, piece, pose)):
            yield Barred(Deploy.kind, ban, piece.id)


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
    facing, ban = (_facing(zone) if draft.facing is None else draft.facing) % FULL_TURN, None
    for spot in chain(cover, [wish], nearby):
        pose = Pose(*point_of(spot), facing)
        if _fits(walker, zone, at(pose)) and not (ban := _ban(situation, piece, pose)):
            return Preview(moving.answer_for([pose]), (Ghost(piece.id, pose),), figures)
    return Preview(figures=figures, rule=ban or Rule.TABLE)


@rules.performs(Deploy)
async def deploy(ref: Referee, side: Side, action: Deploy) -> None:
    route = moving.route_in({moving.ROUTE: action.route})
    walker = Walker(Scene(ref.table), ref.table.pieces[action.piece], Pose(0, 0))
    if not route or not _fits(walker, _zone(ref.table, side), at(route[-1])):
        raise Refusal(Rule.TABLE)
    if ban := _ban(ref, walker.piece, route[-1]):
        raise Refusal(ban)
    ref.record(Deployed(action.piece, route[-1]))
    if not _waiting(ref.table, side):
        _hand_on(ref, side)


@rules.performs(DeployRest)
async def deploy_rest(ref: Referee, side: Side, _: DeployRest) -> None:
    """Deploys the models that are left. One for which there is no lawful place takes no part."""
    for piece in _waiting(ref.table, side):
        if pose := _proposal(ref, Scene(ref.table), piece):
            ref.record(Deployed(piece.id, pose))
        else:
            await take_out(ref, piece.id, LEFT)
    _hand_on(ref, side)


@rules.performs(HoldBack)
async def hold_back(ref: Referee, side: Side, _: HoldBack) -> None:
    _hand_on(ref, side)


def _hand_on(ref: Referee, side: Side) -> None:
    table = ref.table
    first = str(table.notes[DEPLOYS_FIRST])
    if table.phase == Phase.DEPLOYMENT:
        ref.rule(Rule.TABLE, True, side=side, reserves=len(_waiting(table, side)))
        if side == first:
            ref.record(PhaseBegan(Phase.DEPLOYMENT, opponent(table, side)))
            return
    if late := [other for other in (first, opponent(table, first)) if _waiting(table, other)]:
        ref.record(PhaseBegan(Phase.RESERVES, late[0]))
    else:
        ref.record(PhaseBegan(Phase.TURN_START))
        turns.go_on_with(ref, turns.NEXT_TURN)
