"""The way of a charger into contact, and how the two units then line up."""

from collections.abc import Iterator
from math import hypot
from typing import NamedTuple

from msgspec.structs import replace

from schiri_events.values import FULL_TURN, INCH, Piece, Pose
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
from schiri_rules.geometry.measure import SLACK, gap, nearest_points

from ..ground import Board, board_of
from ..patches import centre_of, collides, crossing, patch_of, pose_of, width_of
from ..sight import FACES, face_towards
from ..units import frontage, seventh, skirmishes
from .gaits import Gait, Handling
from .routes import Course, wheeled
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
    index = FACES.index(face)
    outline = patch_of(piece).corners
    (x0, y0), (x1, y1) = outline[index], outline[(index + 1) % 4]
    facing = (pose_of(piece).facing + index * QUARTER_TURN) % FULL_TURN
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


def fighters(table: Table, charger: Piece, pose: Pose, target: Piece, face: Face) -> int:
    """How many chargers would touch the target; in the 7th edition, how many models of both."""
    middle, length = face_of(target, face)
    offset, half = to_local(middle, pose.point)[0], width_of(charger) / 2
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


def _contacts(course: Course, target: Piece, face: Face) -> Iterator[Approach]:
    """Ways to first touch the target, whatever they cost."""
    unit, start, goal = course.unit, course.start, patch_of(target)
    points = _aiming_points(unit, target, face)
    openings: list[tuple[list[Pose], int]] = [([], start.facing)]
    own, theirs = nearest_points(patch_of(unit), goal)
    if course.gait.handling != Handling.RANKED:
        openings = [([], bearing(centre_of(unit), point)) for point in points]
        openings.append(
            ([], bearing(own, theirs) if own != theirs else bearing(centre_of(unit), goal.centre))
        )
    else:
        apart = gap(patch_of(unit), goal)
        for lead in dict.fromkeys((0, apart // 2 if apart > 2 * INCH else 0)):
            first = advance(start, lead)
            for angle in dict.fromkeys(aim(unit, first, point)[0] for point in points):
                if 0 < abs(angle) <= QUARTER_TURN:
                    turned = wheeled(unit, first, angle)
                    openings.append(([first, turned] if lead else [turned], turned.facing))
    for opening, direction in openings:
        pose, way = opening[-1] if opening else start, heading(direction)
        stretch = crossing(patch_of(unit, pose), way, goal, 0.5)
        if stretch is None or stretch[1] <= 0 or stretch[0] < -2 * SLACK:
            continue
        length = max(0, round(stretch[0] + 0.5))
        legs = [course.leg(a, b) for a, b in zip([start, *opening], opening, strict=False)]
        legs.append(course.slide(pose, way, length))
        if not any(leg.barred for leg in legs):
            route = (*opening, advance(pose, length, direction))
            yield Approach(route, sum(leg.cost for leg in legs), any(leg.rough for leg in legs))


def _pivoted(charger: Piece, touch: Pose, target: Piece, face: Face) -> Vector:
    """Where the middle of the charger's front lies once it has swung flush about the point of contact."""
    point, _ = nearest_points(patch_of(charger, touch), patch_of(target))
    middle, _ = face_of(target, face)
    return to_table(middle, to_local(middle, point)[0] + to_local(touch, point)[0], 0)


def close_ranks(
    table: Table, charger: Piece, target: Piece, face: Face, contact: Approach
) -> Approach | None:
    """Lines up the charger or, failing that, the target. None if the charger cannot even stand there."""
    board, touch = board_of(table).near(patch_of(target), 2 * _span(charger, target)), contact.route[-1]
    arrived = replace(charger, pose=touch)
    stands = board.has_room(patch_of(arrived), charger.id)
    target_pose = None
    if stands and not target.engaged:
        there = board.with_units(arrived)
        if face_towards(arrived, target) == Face.FRONT and (face == Face.FRONT or skirmishes(target)):
            target_pose = line_up(there, target, arrived, Face.FRONT, pose_of(target).point)
    if target_pose and skirmishes(target) and not skirmishes(charger):
        return contact._replace(target_pose=target_pose)
    if pose := line_up(board, charger, target, face, _pivoted(charger, touch, target, face)):
        return contact._replace(route=(*contact.route, pose) if pose != touch else contact.route)
    if target_pose:
        return contact._replace(target_pose=target_pose)
    return contact._replace(flush=False) if stands else None


def _span(*pieces: Piece) -> float:
    return max(hypot(width_of(piece), piece.profile.base.depth * piece.ranks) for piece in pieces)


def approach(table: Table, charger: Piece, target: Piece, face: Face, gait: Gait) -> Approach | None:
    """The charge within reach that brings in most models, and of those the shortest."""
    apart = gap(patch_of(charger), patch_of(target))
    if apart > gait.allowance:
        return None
    if gait.flying:
        board = board_of(table)
        pose = line_up(board, charger, target, face, face_of(target, face)[0].point)
        lands = pose and not any(collides(patch_of(charger, pose), wood) for wood in board.land.woods)
        return Approach((pose,), apart) if pose and lands else None
    course = Course(table, charger, gait, through=(target.id,))
    middle = face_of(target, face)[0]

    def merit(contact: Approach) -> tuple[int, int]:
        offset = to_local(middle, _pivoted(charger, contact.route[-1], target, face))[0]
        flush = flush_against(charger, target, face, offset)
        return -fighters(table, charger, flush, target, face), contact.cost

    fallback = None
    for contact in sorted(
        (c for c in _contacts(course, target, face) if c.cost <= gait.allowance), key=merit
    ):
        found = close_ranks(table, charger, target, face, contact)
        if found and found.flush:
            return found
        fallback = fallback or found
    return fallback
