"""Setting units down on screen. The scenario says whose go it is, and what else limits a place."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from schiri_events.outcomes import Deployed, Noted, Reformed
from schiri_events.values import (
    DEGREE,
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
from schiri_rules.geometry.bearings import HALF_TURN, Vector, bearing, distance, whole
from schiri_rules.geometry.convex import collides, frame_of, holds, meets, patch_of
from schiri_rules.geometry.nearby import patches_near
from schiri_rules.geometry.shapes import zone_shape
from schiri_rules.kernel.forms import Data, Field, Number, Route
from schiri_rules.kernel.hooks import Deploying
from schiri_rules.kernel.offers import Barred, Draft, Ghost, Offer, Preview, Refusal
from schiri_rules.kernel.pieces import owner
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation, Task

from ..board.board import board_of
from ..board.sight import arc_figure
from ..happenings import Placed, Placing
from ..names import DEPLOYMENT, Cause, MoveRule
from ..procedures.deployment import unplaced
from ..procedures.joining import is_welcome, join_ranks, may_join
from ..procedures.removal import destroy
from ..procedures.rolling import pick

PLACE_NEXT = "wh.place-next"
ELBOW_ROOM = INCH // 2
OUTSIDE, LEAVE_OUT = "place-outside-zone", "leave-out"

rules = Rulebook()


class Deploy(Action, frozen=True):
    """Without a route, Schiri finds a place."""

    kind = "wh.deploy"
    piece: PieceId
    route: tuple[Pose, ...] = ()
    files: int | None = None
    join: PieceId | None = None


class DeployRest(Action, frozen=True):
    kind = "wh.deploy-rest"


def _automatic(side: Side) -> str:
    return f"deploys-automatically-{side}"


def _ban_on_every_place(situation: Situation, unit: Piece) -> RuleId | None:
    """The rule of a ban on `Deploying` that holds in the middle of the unit's zone, and leaves no place."""
    zone = situation.table.zone_of(owner(unit)) or _whole_table(situation.table)
    middle = Pose(*whole(zone_shape(zone).centre))
    rule = situation.forbidden(Deploying(unit.id, [patch_of(unit, middle)]))
    return rule if rule and not find_place(situation, unit, zone) else None


@rules.offers_in(DEPLOYMENT)
def placements(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    for unit in unplaced(situation.table, side):
        if rule := _ban_on_every_place(situation, unit):
            yield Barred(Deploy.kind, rule, unit.id, {"unit": unit.id})
            continue
        width = (
            [Number("files", 1, unit.models, optional=True, default=unit.files)] if unit.models > 1 else []
        )
        fields: tuple[Field, ...] = (
            Route("route", optional=True),
            *width,
            Data("join", "drawn", optional=True),
        )
        yield Offer(Deploy.kind, [{}], unit.id, fields, {"unit": unit.id}, (Text("wh.place-for-me"),))
    yield Offer(DeployRest.kind, [{}])


def bar_on_placing(situation: Situation, unit: Piece, in_zone: bool = True) -> RuleId | None:
    board, patch = board_of(situation.table), patch_of(unit)
    if not board.contains(patch):
        return MoveRule.LEAVE_TABLE
    if not board.is_free(patch, unit.id):
        on_terrain = any(collides(patch, ground) for ground in board.land.impassable)
        return MoveRule.TERRAIN if on_terrain else MoveRule.BASES
    return (in_zone and situation.forbidden(Placing(unit))) or situation.forbidden(
        Deploying(unit.id, [patch])
    )


def _takes_in(situation: Situation, unit: Piece, hero: Piece) -> bool:
    joined = replace(unit, guests=unit.guests + 1)
    fits_in = may_join(hero, unit) and is_welcome(situation.table, hero, unit)
    if not fits_in or bar_on_placing(situation, joined):
        return False
    return not situation.forbidden(Deploying(hero.id, [patch_of(joined)]))


@lru_cache(maxsize=64)
def _grid(zone: Zone, towards: Vector) -> list[tuple[int, int]]:
    step = INCH
    points = [
        (x, y)
        for x in range(zone.x, zone.x + zone.width, step)
        for y in range(zone.y, zone.y + zone.depth, step)
    ]
    return sorted(points, key=lambda point: distance(point, towards))


def _inwards(table: Table, zone: Zone) -> int:
    return bearing(zone_shape(zone).centre, (table.width / 2, table.depth / 2))


def _free_place(situation: Situation, unit: Piece, area: Zone, facing: int, room: int) -> Piece | None:
    """The place in an area that is nearest to the middle of the table, and `room` clear of other units."""
    table, body = situation.table, patch_of(unit, Pose(0, 0, facing))
    mx, my, dx, dy, half, deep = frame_of(unit, Pose(0, 0, facing))
    left, right = area.x - body.left, area.x + area.width - body.right
    bottom, top = area.y - body.bottom, area.y + area.depth - body.top
    others = [patch for _, patch in board_of(table).units_near(zone_shape(area), room)]
    for x, y in _grid(area, (table.width / 2, table.depth / 2)):
        if left <= x <= right and bottom <= y <= top:
            placed = replace(unit, pose=Pose(x, y, facing))
            near = patches_near(patch_of(placed), room, others)
            crowded = any(meets((x + mx, y + my, dx, dy, half, deep), patch, room) for patch in near)
            if not crowded and not bar_on_placing(situation, placed, in_zone=area.side is not None):
                return placed
    return None


def find_place(situation: Situation, unit: Piece, zone: Zone) -> Piece | None:
    """As far forward as there is room: facing the middle if that fits, else square to the edge."""
    inwards = _inwards(situation.table, zone)
    square = 0 if inwards < 90 * DEGREE or inwards > 270 * DEGREE else HALF_TURN
    for files in dict.fromkeys((unit.files, min(unit.files, 5), min(unit.files, 3))):
        for facing, room in (inwards, ELBOW_ROOM), (square, ELBOW_ROOM), (square, 0):
            if placed := _free_place(situation, replace(unit, files=files), zone, facing, room):
                return placed
    return None


def _set_down(ref: Referee, placed: Piece) -> None:
    if placed.files != ref.table.pieces[placed.id].files:
        ref.record(Reformed(placed.id, placed.files, placed.guests))
    ref.record(Deployed(placed.id, placed.pose))


def _whole_table(table: Table) -> Zone:
    return Zone("", 0, 0, table.width, table.depth)


async def _place_automatically(ref: Referee, unit: Piece) -> None:
    table, side = ref.table, owner(unit)
    zone = table.zone_of(side) or _whole_table(table)
    alike = [p for p in table.pieces_of(side) if p.pose and p.profile.troop == unit.profile.troop]
    for host in sorted(alike, key=lambda p: (p.guests, -p.models)):
        if _takes_in(ref, host, unit):
            join_ranks(ref, unit, host)
            return
    if placed := find_place(ref, unit, zone):
        _set_down(ref, placed)
        return
    margin = 8 * INCH
    wider = Zone("", zone.x - margin, zone.y - margin, zone.width + 2 * margin, zone.depth + 2 * margin)
    placed = find_place(ref, unit, wider)
    options = (OUTSIDE, LEAVE_OUT) if placed else (LEAVE_OUT,)
    choice = await pick(ref, side, "wh.no-room-to-deploy", options, MoveRule.IMPASSE, unit.id, unit=unit.id)
    if ref.rule(MoveRule.IMPASSE, choice, unit=unit.id) == OUTSIDE and placed:
        _set_down(ref, placed)
    else:
        await destroy(ref, unit.id, Cause.NO_ROOM)


@rules.performs(Deploy)
async def deploy(ref: Referee, side: Side, action: Deploy) -> None:
    unit = ref.table.pieces[action.piece]
    unit = replace(unit, files=action.files or unit.files)
    if action.join is not None:
        host = ref.table.pieces.get(action.join)
        if host is None or host.pose is None or not _takes_in(ref, host, unit):
            raise Refusal(MoveRule.JOIN)
        join_ranks(ref, unit, host)
    elif action.route:
        pose = action.route[-1]
        placed = replace(unit, pose=pose._replace(facing=pose.facing % FULL_TURN))
        if rule := bar_on_placing(ref, placed):
            raise Refusal(rule)
        _set_down(ref, placed)
    else:
        await _place_automatically(ref, unit)
    await ref.announce(Placed(unit.id))


@rules.performs(DeployRest)
async def deploy_the_rest(ref: Referee, side: Side, action: DeployRest) -> None:
    ref.record(Noted(_automatic(side), True, "turn"))


@rules.due_in(DEPLOYMENT)
def automatic_placement(situation: Situation) -> Task | None:
    table = situation.table
    if table.active and _automatic(table.active) in table.notes:
        return next((Task(PLACE_NEXT, unit.id) for unit in unplaced(table, table.active)), None)
    return None


@rules.task(PLACE_NEXT)
async def place_next(ref: Referee, piece: PieceId) -> None:
    await _place_automatically(ref, ref.table.pieces[piece])
    await ref.announce(Placed(piece))


@rules.previews(Deploy)
def preview_placement(situation: Situation, side: Side, piece: PieceId | None, draft: Draft) -> Preview:
    table = situation.table
    unit, zone = table.pieces[piece or ""], table.zone_of(side) or _whole_table(table)
    files = draft.answer.get("files")
    width = {"files": files} if type(files) is int and 1 <= files <= unit.models and unit.models > 1 else {}
    unit = replace(unit, files=width.get("files", unit.files))
    area = Figure("area", zone_shape(zone).outline(), tone="good")
    if draft.target is None:
        return Preview(figures=(area,))
    for host, patch in board_of(table).units:
        if holds(patch, draft.target) and _takes_in(situation, host, unit):
            hint = Text("wh.joins", {"hero": unit.id, "unit": host.id})
            return Preview({"join": host.id}, (Ghost(unit.id, Pose(*draft.target)),), (area,), hints=(hint,))
    facing = _inwards(table, zone) if draft.facing is None else draft.facing % FULL_TURN
    body = patch_of(unit, Pose(0, 0, facing))
    x = max(zone.x - body.left, min(zone.x + zone.width - body.right, draft.target[0]))
    y = max(zone.y - body.bottom, min(zone.y + zone.depth - body.top, draft.target[1]))
    pose = Pose(round(x), round(y), facing)
    placed = replace(unit, pose=pose)
    rule = bar_on_placing(situation, placed)
    answer = None if rule else {"route": [list(pose)], **width}
    ghost, figures = Ghost(unit.id, pose, files=unit.files), (area, arc_figure(placed, 6 * INCH))
    hints = (Text("wh.stop.no-room"),) if rule == MoveRule.BASES else ()
    return Preview(answer, (ghost,), figures, hints=hints, rule=rule)
