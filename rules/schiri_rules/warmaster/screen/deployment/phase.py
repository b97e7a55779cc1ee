"""Setting the armies down, unit by unit or all at once."""

from collections.abc import Callable
from functools import lru_cache
from math import dist, inf
from typing import ClassVar

from schiri_events.outcomes import Deployed, Removed
from schiri_events.values import CM, Base, Figure, Piece, PieceId, Pose, RuleId, Side, Text, Zone
from schiri_projections.table import Table
from schiri_rules.geometry import shapes
from schiri_rules.geometry.bearings import HALF_TURN, QUARTER_TURN
from schiri_rules.geometry.measure import inside_box
from schiri_rules.geometry.nearby import close_to
from schiri_rules.geometry.shapes import Shape, block, zone_shape
from schiri_rules.geometry.sliding import GIVE, collide
from schiri_rules.kernel.forms import Choice, Route
from schiri_rules.kernel.offers import Barred, Draft, Ghost, Offer, Preview, Refusal
from schiri_rules.kernel.pieces import owner
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation, Task

from ...board.board import Board, board_of, body_of
from ...board.formations import Formation, Stands, beside, in_column, in_line, parallel, shapes_of
from ...board.routes import Footing
from ...happenings import Deploying
from ...memory import lasting
from ...names import UNIT, Fate, Phase, Rule
from ...procedures.setup import DEPLOYS_FIRST, OPEN_BATTLE, deployment_rule
from ...troops.pieces import characters_of, units_of
from ...troops.vocabulary import Troop
from ..movement.steering import aimed, as_answer, checked_poses

rules = Rulebook()

_FORMS: dict[str, Callable[[Pose, Base, int], Stands]] = {
    Formation.LINE.value: in_line,
    Formation.COLUMN.value: in_column,
}
_PATH = Route("path", optional=True)
_UNIT_FIELDS = (_PATH, Choice("formation", tuple(_FORMS), optional=True, default=Formation.LINE))
_ANYWHERE = (Text("wm.find-a-place"),)
_Box = tuple[float, float, float, float]
"""Left, bottom, right and top."""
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


@lasting
def _waiting(table: Table, side: Side) -> list[Piece]:
    """The units first."""
    return sorted([piece for piece in table.pieces_of(side) if not piece.pose], key=lambda p: p.kind != UNIT)


def deploying_side(table: Table) -> Side | None:
    waiting = {side: _waiting(table, side) for side in table.sides}
    sides = [side for side in table.sides if waiting[side]]
    if table.notes.get(DEPLOYS_FIRST) in sides:
        return str(table.notes[DEPLOYS_FIRST])
    sides = [side for side in sides if waiting[side][0].kind == UNIT] or sides
    if len(sides) < 2:
        return sides[0] if sides else None
    return min(sides, key=lambda side: _precedence(table, side))


@lasting
def _precedence(table: Table, side: Side) -> tuple[int, int]:
    kind = _waiting(table, side)[0].kind
    placed = [piece for piece in table.pieces_of(side) if piece.pose and piece.kind == kind]
    return len(placed), -len(units_of(table, side))


@lru_cache(maxsize=1024)
def _deploy_offer(piece: PieceId, kind: str, rule: RuleId) -> Offer:
    fields = _UNIT_FIELDS if kind == UNIT else (_PATH,)
    return Offer(Deploy.kind, [{}], piece, fields, labels=_ANYWHERE, rule=rule)


@rules.offers
def deployment_offers(situation: Situation, side: Side) -> list[Offer | Barred]:
    table = situation.table
    if table.phase != Phase.DEPLOYMENT or deploying_side(table) != side:
        return []
    waiting, rule = _waiting(table, side), deployment_rule(table)
    kind = waiting[0].kind
    return [
        Offer(DeployRest.kind, [{}], rule=Rule.DEPLOY),
        *[
            _deploy_offer(p.id, kind, rule) if p.kind == kind else Barred(Deploy.kind, Rule.DEPLOY, p.id)
            for p in waiting
        ],
    ]


@lru_cache(maxsize=32)
def _ring(ring: int) -> list[tuple[int, int]]:
    """The squares of a grid at that distance, those to the side before those ahead and behind."""
    around = [
        (x, y)
        for y in range(-ring, ring + 1)
        for x in (range(-ring, ring + 1) if abs(y) == ring else (-ring, ring))
    ]
    return sorted(around, key=lambda offset: abs(offset[0]) + 1.5 * abs(offset[1]))


def _zone(table: Table, side: Side) -> Zone:
    return table.zone_of(side) or Zone("", 0, 0, table.width, table.depth)


def _facing(table: Table, zone: Zone) -> int:
    return 0 if zone.y + zone.depth / 2 <= table.depth / 2 else HALF_TURN


def _usual_poses(table: Table, side: Side) -> dict[PieceId, Pose]:
    """Units in pairs along the front of the zone, so that they form brigades; characters behind them."""
    zone, units = _zone(table, side), units_of(table, side)
    facing = _facing(table, zone)

    def pose(x: float, back: int) -> Pose:
        y = zone.y + (back if facing else zone.depth - back)
        return Pose(round(zone.x + zone.width / 2 + x), y, facing)

    widths = [unit.models * unit.profile.base.width for unit in units]
    poses, left = {}, -(sum(widths) + len(units) // 2 * _INTERVAL) / 2
    for place, (unit, width) in enumerate(zip(units, widths, strict=True)):
        poses[unit.id] = pose(left + width / 2, 0)
        left += width + _INTERVAL * (place % 2)
    for place, hero in enumerate(characters_of(table, side)):
        poses[hero.id] = pose((place + 1) // 2 * (-1) ** place * zone.width / 8, 8 * CM)
    return poses


class _Site:
    """Where one piece may be set down."""

    def __init__(
        self, situation: Situation, piece: Piece, formation: str, board: Board | None = None
    ) -> None:
        self.situation, self.table, self.piece = situation, situation.table, piece
        self.form, self.board = _FORMS.get(formation, in_line), board or board_of(self.table)
        self.zone = _zone(self.table, owner(piece))
        self.footing = Footing(self.table, self.board, piece, Rule.DEPLOY)

    def stands(self, pose: Pose) -> Stands:
        return self.form(pose, self.piece.profile.base, self.piece.models) if self.piece.kind == UNIT else ()

    def check(self, pose: Pose, anywhere: bool = False) -> None:
        zone, piece, stands = self.zone, self.piece, self.stands(pose)
        base = piece.profile.base
        whole = shapes.stands(stands or (pose,), base)
        if not anywhere:
            if not inside_box(whole, zone.x, zone.y, zone.x + zone.width, zone.y + zone.depth):
                raise Refusal(deployment_rule(self.table), "wm.outside-zone", unit=piece.id)
            self.situation.require(Deploying(piece.id, shapes_of(stands or (pose,), base)))
        if stands:
            self.footing.check_places(stands)
            if foe := self.footing.foe_within(stands):
                raise Refusal(Rule.DEPLOY, "wm.no-contact", unit=piece.id, other=foe.id)
            return
        for ground in close_to(self.board.land.barriers(Troop.INFANTRY), whole):
            if collide(block(pose, base), ground.shape):
                raise Refusal(ground.rule, "wm.barred-ground", unit=piece.id, ground=ground.id)

    def _allows(self, pose: Pose, anywhere: bool) -> bool:
        try:
            self.check(pose, anywhere)
        except Refusal:
            return False
        return True

    def nearest(self, wanted: Pose, step: int, rings: int, anywhere: bool = False) -> Pose | None:
        zone, base = self.zone, self.piece.profile.base
        whole = shapes.stands(self.stands(wanted) or (wanted,), base)
        dx = round(max(0, zone.x - whole.left) + min(0, zone.x + zone.width - whole.right))
        dy = round(max(0, zone.y - whole.bottom) + min(0, zone.y + zone.depth - whole.top))
        start = Pose(wanted.x + dx, wanted.y + dy, wanted.facing)
        if self._allows(start, anywhere):
            return start
        (left, bottom, right, top), taken = self._room(whole, wanted, anywhere)
        for ring in range(1, rings):
            for across, along in _ring(ring):
                x, y = start.x + across * step, start.y + along * step
                if not (left <= x <= right and bottom <= y <= top):
                    continue
                for x0, y0, x1, y1 in taken:
                    if x0 < x < x1 and y0 < y < y1:
                        break
                else:
                    if self._allows(pose := Pose(x, y, start.facing), anywhere):
                        return pose
        return None

    def _room(self, whole: Shape, pose: Pose, anywhere: bool) -> tuple[_Box, list[_Box]]:
        """Where the pose must lie, and where it cannot. That spares most of the search the full check."""
        left, right, bottom, top = (
            pose.x - whole.left,
            whole.right - pose.x,
            pose.y - whole.bottom,
            whole.top - pose.y,
        )
        zone, spare = self.zone, GIVE + 2
        bounds = (
            zone.x + left - spare,
            zone.y + bottom - spare,
            zone.x + zone.width - right + spare,
            zone.y + zone.depth - top + spare,
        )
        obstacles: list[Shape] = []
        if self.piece.kind == UNIT and not pose.facing % QUARTER_TURN:
            obstacles += [ground.shape for ground in self.footing.barriers()]
            for body in self.board.bodies:
                obstacles += body.parts if body.side == self.piece.side else ()
        taken = [
            (
                shape.left - right + spare,
                shape.bottom - top + spare,
                shape.right + left - spare,
                shape.top + bottom - spare,
            )
            for shape in obstacles
            if _fills_its_box(shape)
        ]
        return (-inf, -inf, inf, inf) if anywhere else bounds, taken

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


def _fills_its_box(shape: Shape) -> bool:
    """A rectangle that is square to the table, and too thick for stands to part around it."""
    if len(shape.corners) != 4 or not shape.frames:
        return False
    _, _, dx, dy, half_width, half_depth = shape.frames[0]
    return not dx * dy and min(half_width, half_depth) > 2 * GIVE


def _set_down(ref: Referee, site: _Site, pose: Pose) -> None:
    ref.rule(deployment_rule(ref.table), True, unit=site.piece.id)
    ref.record(Deployed(site.piece.id, pose, site.stands(pose)))


def _find_a_place(ref: Referee, board: Board, piece: Piece, formation: str, usual: Pose) -> bool:
    """If the zone is full, as near to it as there is room; if the table is, the piece stays out."""
    rings = max(ref.table.width, ref.table.depth) // _GRID
    for anywhere in (False, True):
        for form in dict.fromkeys((formation, *_FORMS)):
            site = _Site(ref, piece, form, board)
            if pose := site.nearest(usual, _GRID, rings, anywhere):
                _set_down(ref, site, pose)
                return True
    ref.rule(Rule.DEPLOY, False, unit=piece.id)
    ref.record(Removed(piece.id, Fate.OFF_TABLE))
    return False


@rules.performs(Deploy)
async def deploy(ref: Referee, side: Side, action: Deploy) -> None:
    piece = ref.table.pieces[action.piece]
    if not action.path:
        _find_a_place(
            ref, board_of(ref.table), piece, action.formation, _usual_poses(ref.table, side)[piece.id]
        )
        return
    site, pose = _Site(ref, piece, action.formation), checked_poses(ref.table, action.path)[-1]
    site.check(pose)
    _set_down(ref, site, pose)


@rules.performs(DeployRest)
async def deploy_rest(ref: Referee, side: Side, action: DeployRest) -> None:
    table = ref.table
    board, usual = board_of(table), _usual_poses(table, side)
    for piece in _waiting(table, side):
        if not _find_a_place(ref, board, piece, Formation.LINE, usual[piece.id]):
            usual = _usual_poses(table, side)
        elif piece.kind == UNIT:
            board = board.joined_by(body_of(table.pieces[piece.id]))


@rules.previews(Deploy)
def preview_place(situation: Situation, side: Side, piece: PieceId | None, draft: Draft) -> Preview:
    formation = str(draft.answer.get("formation") or Formation.LINE)
    site = _Site(situation, situation.table.pieces[str(piece)], formation)
    figures = (Figure("area", zone_shape(site.zone).outline(), tone="good"),)
    if draft.target is None:
        return Preview(figures=figures)
    wanted = aimed(situation.table, draft, Pose(0, 0, _facing(situation.table, site.zone)))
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


@rules.due_in(Phase.DEPLOYMENT)
def all_deployed(situation: Situation) -> Task | None:
    table = situation.table
    return None if any(_waiting(table, side) for side in table.sides) else Task(OPEN_BATTLE)
