"""The way of a charger into contact, and how the two units then line up."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import hypot
from typing import NamedTuple

from msgspec.structs import replace

from schiri_events.values import FULL_TURN, Piece, Pose
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import (
    HALF_TURN,
    QUARTER_TURN,
    Vector,
    advance,
    bearing,
    heading,
    to_local,
    to_table,
    whole,
)
from schiri_rules.geometry.measure import SLACK, nearest_points
from schiri_rules.kernel.pieces import pose_of

from ..ground import Board, board_of
from ..patches import Patch, apart, centre_of, clearance, collides, crossing, patch_of, width_of
from ..sight import FACES, face_towards
from ..units import frontage, seventh, skirmishes
from .gaits import Gait, Handling
from .routes import Course, wheel_length, wheeled
from .steering import aim
from .terms import Face


class Approach(NamedTuple):
    route: tuple[Pose, ...]
    """It ends in contact: flush, unless there is no room for that."""
    cost: int
    rough: bool = False
    target_pose: Pose | None = None
    """Set if it is the target that lines up."""
    flush: bool = True


def face_of(piece: Piece, face: Face) -> tuple[Pose, float]:
    """The middle of one side of a block, looking outwards, and that side's length."""
    return _side(patch_of(piece), pose_of(piece).facing, FACES.index(face))


@lru_cache(maxsize=256)
def _side(patch: Patch, facing: int, index: int) -> tuple[Pose, float]:
    (x0, y0), (x1, y1) = patch.corners[index], patch.corners[(index + 1) % 4]
    facing = (facing + index * QUARTER_TURN) % FULL_TURN
    return Pose(round((x0 + x1) / 2), round((y0 + y1) / 2), facing), hypot(x1 - x0, y1 - y0)


def flush_against(mover: Piece, other: Piece, face: Face, offset: float) -> Pose:
    """The mover's front on a side of the other, `offset` from its middle."""
    middle, _ = face_of(other, face)
    x, y = whole(to_table(middle, offset, mover.profile.base.depth / 2))
    return Pose(x, y, (middle.facing + HALF_TURN) % FULL_TURN)


def line_up(board: Board, mover: Piece, other: Piece, face: Face, near: Vector) -> Pose | None:
    """The free place on a side of the other that is nearest to a point."""
    middle, length = face_of(other, face)
    reach, step = (length + width_of(mover)) / 2, mover.profile.base.width / 2
    overlap = min(mover.profile.base.width, length)
    wish = max(overlap - reach, min(reach - overlap, to_local(middle, near)[0]))
    offsets = {wish, -reach, reach} | {n * step - reach for n in range(int(2 * reach / step) + 1)}
    for offset in sorted(offsets, key=lambda offset: (abs(offset - wish), offset)):
        pose = flush_against(mover, other, face, offset)
        if board.has_room(patch_of(mover, pose), mover.id):
            return pose
    return None


def fighters(table: Table, charger: Piece, offset: float, target: Piece, face: Face) -> int:
    """How many chargers would touch the target; in the 7th edition, how many models of both."""
    length, half = face_of(target, face)[1], width_of(charger) / 2
    low, high = max(offset - half, -length / 2) - SLACK, min(offset + half, length / 2) + SLACK

    def touching(start: float, size: float, count: int) -> int:
        return sum(start + n * size <= high and start + (n + 1) * size >= low for n in range(count))

    own = touching(offset - half, charger.profile.base.width, frontage(charger))
    if not seventh(table):
        return own
    count = frontage(target) if face in (Face.FRONT, Face.REAR) else target.ranks
    return own + touching(-length / 2, length / count, count)


def _aiming_points(charger: Piece, target: Piece, face: Face) -> list[Vector]:
    middle, length = face_of(target, face)
    reach = (length + width_of(charger)) / 2 - charger.profile.base.width / 2
    ahead = charger.profile.base.depth / 2
    return [to_table(middle, reach * share, ahead) for share in (0, -0.35, 0.35, -0.7, 0.7, -1, 1)]


class _Run(NamedTuple):
    """A way to first touch the target, before anything else on the board is considered."""

    opening: tuple[Pose, ...]
    direction: int
    length: int
    end: Pose
    cost: int


def _run(unit: Piece, opening: tuple[Pose, ...], cost: int, direction: int, goal: Patch) -> _Run | None:
    pose = opening[-1] if opening else pose_of(unit)
    stretch = crossing(patch_of(unit, pose), heading(direction), goal, 0.5)
    if stretch is None or stretch[1] <= 0 or stretch[0] < -2 * SLACK:
        return None
    length = max(0, round(stretch[0] + 0.5))
    return _Run(opening, direction, length, advance(pose, length, direction), cost + length)


def _runs(unit: Piece, target: Piece, face: Face, gait: Gait) -> Iterator[list[_Run | None]]:
    """First those that wheel at once, and then those that wheel half way."""
    start, goal, points = pose_of(unit), patch_of(target), _aiming_points(unit, target, face)
    if gait.handling != Handling.RANKED:
        own, theirs = nearest_points(patch_of(unit), goal)
        shortest = bearing(own, theirs) if own != theirs else bearing(centre_of(unit), goal.centre)
        directions = [*(bearing(centre_of(unit), point) for point in points), shortest]
        yield [_run(unit, (), 0, direction, goal) for direction in directions]
        return
    for lead in dict.fromkeys((0, apart(patch_of(unit), goal) // 2)):
        first, runs = advance(start, lead), [] if lead else [_run(unit, (), 0, start.facing, goal)]
        for angle in dict.fromkeys(aim(unit, first, point)[0] for point in points):
            if (
                0 < abs(angle) <= QUARTER_TURN
                and (cost := lead + wheel_length(unit, angle)) <= gait.allowance
            ):
                turned = wheeled(unit, first, angle)
                runs.append(_run(unit, (first, turned) if lead else (turned,), cost, turned.facing, goal))
        yield runs


def _walked(course: Course, run: _Run) -> Approach | None:
    """The run with what terrain makes it cost, if nothing is in its way and it stays within reach."""
    poses = (course.start, *run.opening)
    legs = [course.slide(poses[-1], heading(run.direction), run.length)]
    legs += [course.leg(before, after) for before, after in pairwise(poses) if not legs[0].barred]
    cost = sum(leg.cost for leg in legs)
    if cost > course.gait.allowance or any(leg.barred for leg in legs):
        return None
    return Approach((*run.opening, run.end), cost, any(leg.rough for leg in legs))


def _offset(charger: Piece, touch: Pose, target: Piece, face: Face) -> float:
    """How far along the face the charger's middle lies, once it has swung flush about the contact."""
    own, other = patch_of(charger, touch), patch_of(target)
    corners = [(clearance(other, corner), corner) for corner in own.corners]
    _, point = min([*corners, *((clearance(own, corner), corner) for corner in other.corners)])
    return to_local(face_of(target, face)[0], point)[0] + to_local(touch, point)[0]


def close_ranks(
    table: Table, charger: Piece, target: Piece, face: Face, contact: Approach
) -> Approach | None:
    """Lines up the charger or, failing that, the target. None if the charger cannot even stand there."""
    board, touch = board_of(table).near(patch_of(target), 2 * _span(charger, target)), contact.route[-1]
    arrived = replace(charger, pose=touch)
    stands = board.has_room(patch_of(arrived), charger.id)

    def target_lines_up() -> Approach | None:
        free = stands and not target.engaged and (face == Face.FRONT or skirmishes(target))
        if not free or face_towards(arrived, target) != Face.FRONT:
            return None
        pose = line_up(board.with_units(arrived), target, arrived, Face.FRONT, pose_of(target).point)
        return contact._replace(target_pose=pose) if pose else None

    if skirmishes(target) and not skirmishes(charger) and (formed := target_lines_up()):
        return formed
    swung = to_table(face_of(target, face)[0], _offset(charger, touch, target, face), 0)
    if pose := line_up(board, charger, target, face, swung):
        return contact._replace(route=(*contact.route, pose) if pose != touch else contact.route)
    return target_lines_up() or (contact._replace(flush=False) if stands else None)


def _span(*pieces: Piece) -> float:
    return max(hypot(width_of(piece), piece.profile.base.depth * piece.ranks) for piece in pieces)


def approach(table: Table, charger: Piece, target: Piece, face: Face, gait: Gait) -> Approach | None:
    """The charge within reach that brings in most models, and of those the shortest."""
    known = board_of(table).with_units(charger, target).known
    key = Approach, charger.id, target.id, face, gait, bool(target.engaged), seventh(table)
    if key not in known:
        known[key] = _best_approach(table, charger, target, face, gait)
    found: Approach | None = known[key]
    return found


def _best_approach(table: Table, charger: Piece, target: Piece, face: Face, gait: Gait) -> Approach | None:
    distance = apart(patch_of(charger), patch_of(target))
    if distance > gait.allowance:
        return None
    if gait.flying:
        board = board_of(table)
        pose = line_up(board, charger, target, face, face_of(target, face)[0].point)
        lands = pose and not any(collides(patch_of(charger, pose), wood) for wood in board.land.woods)
        return Approach((pose,), distance) if pose and lands else None

    def merit(run: _Run) -> tuple[int, int]:
        return -fighters(table, charger, _offset(charger, run.end, target, face), target, face), run.cost

    course, fallback = Course(table, charger, gait, through=(target.id,)), None
    for runs in _runs(charger, target, face, gait):
        for run in sorted((run for run in runs if run and run.cost <= gait.allowance), key=merit):
            contact = _walked(course, run)
            found = contact and close_ranks(table, charger, target, face, contact)
            if found and found.flush:
                return found
            fallback = fallback or found
    return fallback
