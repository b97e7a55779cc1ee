"""Setting the armies down, unit by unit or all at once."""

from collections.abc import Callable, Iterator
from functools import cached_property
from math import dist
from typing import ClassVar

from msgspec.structs import replace

from schiri_events.outcomes import Deployed, Removed
from schiri_events.values import CM, Base, Figure, Piece, PieceId, Pose, Side, Text, Zone
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import HALF_TURN
from schiri_rules.geometry.measure import inside_box
from schiri_rules.geometry.shapes import Shape, zone_shape
from schiri_rules.kernel.forms import Choice, Route
from schiri_rules.kernel.offers import Barred, Draft, Ghost, Offer, Preview, Refusal
from schiri_rules.kernel.pieces import owner
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation, Task

from ..field.board import board_of
from ..field.convex import TOUCH, collide, holds
from ..field.formations import Formation, Stands, beside, in_column, in_line, parallel, shapes_of
from ..field.routes import Mover
from ..field.terrain import Gait
from ..happenings import Deploying
from ..names import UNIT, Fate, Phase, Rule
from ..setup import DEPLOYS_FIRST, OPEN_BATTLE, deployment_rule
from ..troops import units_of
from ..vocabulary import Troop
from .steering import aimed, as_answer, checked_poses

rules = Rulebook()

_FORMS: dict[str, Callable[[Pose, Base, int], Stands]] = {
    Formation.LINE.value: in_line,
    Formation.COLUMN.value: in_column,
}
_PATH = Route("path", optional=True)
_UNIT_FIELDS = (_PATH, Choice("formation", tuple(_FORMS), optional=True, default=Formation.LINE))
_ANYWHERE = (Text("wm.find-a-place"),)
_GRID = 2 * CM
_INTERVAL = 4 * CM
"""Between pairs of units, when Schiri places them."""


class Deploy(Action, frozen=True):
    kind: ClassVar[str] = "wm.deploy-piece"
    piece: PieceId
    path: tuple[Pose, ...] = ()
    formation: str = Formation.LINE


class DeployRest(Action, frozen=True):
    kind: ClassVar[str] = "wm.deploy-rest"


def _waiting(table: Table, side: Side) -> list[Piece]:
    """The units first."""
    return sorted(
        (piece for piece in table.pieces_of(side) if not piece.pose), key=lambda piece: piece.kind != UNIT
    )


def deploying_side(table: Table) -> Side | None:
    waiting = {side: _waiting(table, side) for side in table.sides}
    sides = [side for side in table.sides if waiting[side]]
    if table.notes.get(DEPLOYS_FIRST) in sides:
        return str(table.notes[DEPLOYS_FIRST])
    sides = [side for side in sides if waiting[side][0].kind == UNIT] or sides

    def precedence(side: Side) -> tuple[int, int]:
        kind = waiting[side][0].kind
        placed = sum(piece.kind == kind and piece.pose is not None for piece in table.pieces_of(side))
        return placed, -len(units_of(table, side))

    return min(sides, key=precedence, default=None)


@rules.offers
def deployment_offers(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    table = situation.table
    if table.phase != Phase.DEPLOYMENT or deploying_side(table) != side:
        return
    waiting = _waiting(table, side)
    yield Offer(DeployRest.kind, [{}], rule=Rule.DEPLOY)
    for piece in waiting:
        if piece.kind == waiting[0].kind:
            fields = _UNIT_FIELDS if piece.kind == UNIT else (_PATH,)
            yield Offer(Deploy.kind, [{}], piece.id, fields, labels=_ANYWHERE, rule=deployment_rule(table))
        else:
            yield Barred(Deploy.kind, Rule.DEPLOY, piece.id)


class _Site:
    """Where one piece may be set down."""

    def __init__(self, situation: Situation, piece: Piece, formation: str) -> None:
        self.situation, self.table, self.piece = situation, situation.table, piece
        self.form, self.board = _FORMS.get(formation, in_line), board_of(self.table)
        self.zone = self.table.zone_of(owner(piece)) or Zone("", 0, 0, self.table.width, self.table.depth)
        self.facing = 0 if self.zone.y + self.zone.depth / 2 <= self.table.depth / 2 else HALF_TURN
        somewhere = replace(piece, stands=(Pose(0, 0),))
        self.mover = Mover(self.table, self.board, somewhere, Gait.FORCED, 0, rule=Rule.DEPLOY)

    def stands(self, pose: Pose) -> Stands:
        return self.form(pose, self.piece.profile.base, self.piece.models) if self.piece.kind == UNIT else ()

    def _parts(self, pose: Pose) -> list[Shape]:
        return shapes_of(self.stands(pose) or (pose,), self.piece.profile.base)

    def check(self, pose: Pose, anywhere: bool = False) -> None:
        zone, parts, piece = self.zone, self._parts(pose), self.piece
        box = zone.x, zone.y, zone.x + zone.width, zone.y + zone.depth
        if not anywhere:
            if not all(inside_box(part, *box) for part in parts):
                raise Refusal(deployment_rule(self.table), "wm.outside-zone", unit=piece.id)
            self.situation.require(Deploying(piece.id, parts))
        for stand in self.stands(pose):
            self.mover.check_place(stand)
        if piece.kind != UNIT:
            for ground in self.board.land.barriers(Troop.INFANTRY):
                if collide(parts[0], ground.shape):
                    raise Refusal(ground.rule, "wm.barred-ground", unit=piece.id, ground=ground.id)
        if foe := self.mover.foe_within(self.stands(pose)):
            raise Refusal(Rule.DEPLOY, "wm.no-contact", unit=piece.id, other=foe.id)

    def _held_in_zone(self, pose: Pose) -> Pose:
        zone, whole = self.zone, self._parts(pose)
        left, right = min(part.left for part in whole), max(part.right for part in whole)
        bottom, top = min(part.bottom for part in whole), max(part.top for part in whole)
        dx = max(0, zone.x - left) + min(0, zone.x + zone.width - right)
        dy = max(0, zone.y - bottom) + min(0, zone.y + zone.depth - top)
        return Pose(pose.x + round(dx), pose.y + round(dy), pose.facing)

    def _is_taken(self, pose: Pose) -> bool:
        """A quick test that spares most of the search the full one."""
        if self.piece.kind != UNIT:
            return False
        grow = min(self.piece.profile.base.width, self.piece.profile.base.depth) / 2 - TOUCH
        return any(holds(shape, pose.point, grow / 2) for shape in self._obstacles)

    @cached_property
    def _obstacles(self) -> list[Shape]:
        own = [part for body in self.board.bodies if body.side == self.piece.side for part in body.parts]
        return [ground.shape for ground in self.mover.barriers()] + own

    def nearest(self, wanted: Pose, step: int, rings: int, anywhere: bool = False) -> Pose | None:
        start, zone = self._held_in_zone(wanted), self.zone
        for ring in range(rings):
            around = [
                (x, y)
                for y in range(-ring, ring + 1)
                for x in (range(-ring, ring + 1) if abs(y) == ring else (-ring, ring))
            ]
            for dx, dy in sorted(around, key=lambda offset: abs(offset[0]) + 1.5 * abs(offset[1])):
                pose = Pose(start.x + dx * step, start.y + dy * step, start.facing)
                inside = anywhere or (0 < pose.x - zone.x < zone.width and 0 < pose.y - zone.y < zone.depth)
                if inside and not (ring and self._is_taken(pose)):
                    try:
                        self.check(pose, anywhere)
                    except Refusal:
                        continue
                    return pose
        return None

    def drawn_to_neighbour(self, pose: Pose) -> Pose:
        """Into line and contact with a friend that is nearly alongside, so that the two form a brigade."""
        base, half = self.piece.profile.base, (self.piece.models if self.form is in_line else 1) / 2
        for body in self.board.bodies if self.piece.kind == UNIT else ():
            for stand in (
                body.stands if body.side == self.piece.side and parallel(body.stands[0], pose) else ()
            ):
                for sign in (-1, 1):
                    right = sign * (body.base.width / 2 + half * base.width)
                    place = beside(stand, right, (body.base.depth - base.depth) / 2)
                    if dist(place.point, pose.point) <= CM and self.nearest(place, 0, 1) == place:
                        return place
        return pose

    def usual(self) -> Pose:
        """Units in pairs along the front of the zone, so that they form brigades; characters behind them."""
        zone, piece, table = self.zone, self.piece, self.table
        peers = [other for other in table.pieces_of(piece.side) if other.kind == piece.kind]
        place = [other.id for other in peers].index(piece.id)
        if piece.kind == UNIT:
            widths = [
                other.models * other.profile.base.width + _INTERVAL * (n % 2) for n, other in enumerate(peers)
            ]
            x = sum(widths[:place]) + piece.models * piece.profile.base.width / 2 - sum(widths) / 2
        else:
            x = (place + 1) // 2 * (-1) ** place * zone.width / 8
        front = zone.depth / 2 - (0 if piece.kind == UNIT else 8 * CM)
        y = zone.y + zone.depth / 2 + (-front if self.facing else front)
        return Pose(round(zone.x + zone.width / 2 + x), round(y), self.facing)


def _set_down(ref: Referee, site: _Site, pose: Pose) -> None:
    ref.rule(deployment_rule(ref.table), True, unit=site.piece.id)
    ref.record(Deployed(site.piece.id, pose, site.stands(pose)))


def _find_a_place(ref: Referee, piece: Piece, formation: str) -> None:
    """If the zone is full, as near to it as there is room; if the table is, the piece stays out."""
    rings = max(ref.table.width, ref.table.depth) // _GRID
    for anywhere in (False, True):
        for form in dict.fromkeys((formation, *_FORMS)):
            site = _Site(ref, piece, form)
            if pose := site.nearest(site.usual(), _GRID, rings, anywhere):
                _set_down(ref, site, pose)
                return
    ref.rule(Rule.DEPLOY, False, unit=piece.id)
    ref.record(Removed(piece.id, Fate.OFF_TABLE))


@rules.performs(Deploy)
async def deploy(ref: Referee, side: Side, action: Deploy) -> None:
    piece = ref.table.pieces[action.piece]
    if not action.path:
        _find_a_place(ref, piece, action.formation)
        return
    site, pose = _Site(ref, piece, action.formation), checked_poses(ref.table, action.path)[-1]
    site.check(pose)
    _set_down(ref, site, pose)


@rules.performs(DeployRest)
async def deploy_rest(ref: Referee, side: Side, action: DeployRest) -> None:
    for piece in _waiting(ref.table, side):
        _find_a_place(ref, piece, Formation.LINE)


@rules.previews(Deploy)
def preview_place(situation: Situation, side: Side, piece: PieceId | None, draft: Draft) -> Preview:
    formation = str(draft.answer.get("formation") or Formation.LINE)
    site = _Site(situation, situation.table.pieces[str(piece)], formation)
    figures = (Figure("area", zone_shape(site.zone).outline(), tone="good"),)
    if draft.target is None:
        return Preview(figures=figures)
    wanted = aimed(situation.table, draft, Pose(0, 0, site.facing))
    try:
        site.check(wanted)
    except Refusal as refusal:
        pose, hints, rule = site.nearest(wanted, CM // 2, 7), (refusal.text,), refusal.rule
        if pose is None:
            return Preview(
                None, (Ghost(site.piece.id, wanted, site.stands(wanted)),), figures, hints=hints, rule=rule
            )
        wanted = pose
    wanted = site.drawn_to_neighbour(wanted)
    answer = as_answer(path=[wanted]) | ({"formation": formation} if site.piece.kind == UNIT else {})
    return Preview(answer, (Ghost(site.piece.id, wanted, site.stands(wanted)),), figures)


@rules.due
def all_deployed(situation: Situation) -> Task | None:
    table = situation.table
    return Task(OPEN_BATTLE) if table.phase == Phase.DEPLOYMENT and not deploying_side(table) else None
