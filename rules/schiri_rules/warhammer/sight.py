"""Arcs, the sides of a unit, and lines of sight."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from math import hypot, sqrt
from typing import NamedTuple

from schiri_events.values import INCH, Figure, Piece, Point, Pose
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import Vector, heading, to_local, to_table, whole
from schiri_rules.geometry.measure import SLACK
from schiri_rules.kernel.pieces import pose_of

from .ground import Board, board_of
from .movement.terms import Face
from .patches import Patch, centre_of, clipped, hides, holds, length_within, patch_of, width_of
from .units import frontage, has, host, skirmishes
from .vocabulary import Trait

SIGHT_INTO_WOODS = 2 * INCH
FACES = tuple(Face)
"""Clockwise, as the edges of a block run from its front left corner."""


def sees_all_round(piece: Piece) -> bool:
    return skirmishes(piece)


def front_rank(piece: Piece) -> list[Vector]:
    """The middle of each front model's front edge, from the left."""
    base, files = piece.profile.base, frontage(piece)
    return [
        to_table(pose_of(piece), (n - (files - 1) / 2) * base.width, base.depth / 2) for n in range(files)
    ]


def on_hill(table: Table, piece: Piece) -> bool:
    centre = centre_of(host(table, piece))
    return any(holds(hill, centre) for hill in board_of(table).land.hills)


def _arc_of(viewer: Piece) -> tuple[Pose, float, float]:
    """Its pose, half its width, and how far its front edge lies ahead."""
    return pose_of(viewer), width_of(viewer) / 2, viewer.profile.base.depth / 2


@lru_cache(maxsize=8192)
def _marks_in_arc(arc: tuple[Pose, float, float], target: Patch) -> list[Vector]:
    """Points round the part of a target that lies between the 45° lines from the front corners."""
    pose, half, front = arc
    dx, dy = heading(pose.facing)
    part: Sequence[Vector] = target.corners
    for right, ahead, offset in (0, -1, -front), (1, -1, half - front), (-1, -1, half - front):
        nx, ny = right * dy + ahead * dx, ahead * dy - right * dx
        part = clipped(part, nx, ny, offset + 0.5 + nx * pose.x + ny * pose.y)
    return _with_middles(part)


def arc_figure(viewer: Piece, reach: int) -> Figure:
    pose, half, front = _arc_of(viewer)
    slant = reach / sqrt(2)
    left = [(-half, front), (-half - slant, front + slant), (-half, front + reach)]
    outline = [*left, *((-right, ahead) for right, ahead in reversed(left))]
    return Figure("area", tuple(whole(to_table(pose, *point)) for point in outline), tone="faint")


def _with_middles(outline: Sequence[Vector]) -> list[Vector]:
    following = [*outline[1:], *outline[:1]]
    return [((x0 + x1) / 2, (y0 + y1) / 2) for (x0, y0), (x1, y1) in zip(outline, following, strict=True)] + [
        *outline
    ]


class _Vista(NamedTuple):
    """The points of a target that a viewer may look at, and what may be in the way."""

    marks: tuple[Vector, ...]
    blockers: tuple[Patch, ...]
    woods: tuple[Patch, ...]


def _survey(board: Board, viewer: Piece, target: Piece, all_round: bool) -> _Vista:
    own, other = patch_of(viewer), patch_of(target)
    all_round = all_round or sees_all_round(viewer)
    marks = _lookouts(other) if all_round else _marks_in_arc(_arc_of(viewer), other)
    if not marks:
        return _Vista((), (), ())
    ends = centre_of(viewer), centre_of(target)
    hills = [hill for hill in board.land.hills if not any(holds(hill, end) for end in ends)]
    blockers = board.land.tall + hills
    overlooks = len(hills) < len(board.land.hills)
    if not (overlooks or has(viewer, Trait.LARGE_TARGET) or has(target, Trait.LARGE_TARGET)):
        blockers += [patch for piece, patch in board.units if piece.id not in (viewer.id, target.id)]
    return _Vista(tuple(marks), _between(own, other, blockers), _between(own, other, board.land.woods))


def _between(one: Patch, other: Patch, patches: list[Patch]) -> tuple[Patch, ...]:
    """Those that a line from the one to the other may meet."""
    left, right = min(one.left, other.left), max(one.right, other.right)
    bottom, top = min(one.bottom, other.bottom), max(one.top, other.top)
    dx, dy = other.x - one.x, other.y - one.y
    length, lane = hypot(dx, dy), max(one.span, other.span) + 1
    return tuple(
        [
            p
            for p in patches
            if left < p.right and p.left < right and bottom < p.top and p.bottom < top
            if abs((p.x - one.x) * dy - (p.y - one.y) * dx) <= (lane + p.span) * length
        ]
    )


@lru_cache(maxsize=8192)
def _look(eye: Vector, vista: _Vista) -> tuple[Point, Point] | None:
    blockers = list(vista.blockers)
    for mark in vista.marks:
        for place, patch in enumerate(blockers):
            if hides(patch, eye, mark):
                # What hides one point most likely hides the next.
                blockers[0], blockers[place] = patch, blockers[0]
                break
        else:
            if all(round(length_within(eye, mark, wood, 0)) <= SIGHT_INTO_WOODS for wood in vista.woods):
                return whole(eye), whole(mark)
    return None


def _clear_line(
    table: Table, viewer: Piece, eyes: Sequence[Vector], target: Piece, all_round: bool
) -> tuple[Point, Point] | None:
    board, key = board_of(table).with_units(viewer, target), (_Vista, viewer.id, target.id, all_round)
    if key not in board.known:
        board.known[key] = _survey(board, viewer, target, all_round)
    vista: _Vista = board.known[key]
    return next(filter(None, map(_look, eyes, repeat(vista))), None) if vista.marks else None


@lru_cache(maxsize=1024)
def _lookouts(patch: Patch) -> list[Vector]:
    return _with_middles(patch.corners)


def sight_line(
    table: Table, viewer: Piece, target: Piece, all_round: bool = False
) -> tuple[Point, Point] | None:
    """A line along which one of the viewer's models sees the target."""
    viewer, target = host(table, viewer), host(table, target)
    points = _lookouts(patch_of(viewer))
    eyes = points if all_round or sees_all_round(viewer) else [points[0], points[4], points[5]]
    return _clear_line(table, viewer, eyes, target, all_round)


def sees(table: Table, viewer: Piece, target: Piece, all_round: bool = False) -> bool:
    return sight_line(table, viewer, target, all_round) is not None


def model_sees(table: Table, viewer: Piece, eye: Vector, target: Piece, all_round: bool = False) -> bool:
    return _clear_line(table, host(table, viewer), [eye], host(table, target), all_round) is not None


def _zone_of(piece: Piece, point: Vector) -> list[Face]:
    """Both zones for a point on a 45° line."""
    right, ahead = to_local(pose_of(piece), point)
    half, depth = width_of(piece) / 2, piece.profile.base.depth
    beyond = (ahead - depth / 2, right - half, -ahead - depth * (piece.ranks - 0.5), -right - half)
    furthest = max(beyond)
    return [face for face, far in zip(FACES, beyond, strict=True) if far >= furthest - 1]


def faces_towards(piece: Piece, other: Piece) -> list[Face]:
    """The zone of a piece that holds most of the other's front rank; several if they tie."""
    votes = dict.fromkeys(FACES, 0)
    for eye in front_rank(other):
        for face in _zone_of(piece, eye):
            votes[face] += 1
    most = max(votes.values())
    return [face for face in FACES if votes[face] == most]


def face_towards(piece: Piece, other: Piece) -> Face:
    return faces_towards(piece, other)[0]


def face_touched(piece: Piece, other: Piece) -> Face:
    """The side of a piece that another is in contact with. At a corner, the one that it is facing."""
    corners, (x, y) = patch_of(other).corners, to_table(pose_of(other)._replace(x=0, y=0), 0, 1)
    edges = patch_of(piece).edges
    clearances = [min(nx * cx + ny * cy for cx, cy in corners) - offset for nx, ny, offset in edges]
    touched = [n for n, clear in enumerate(clearances) if clear >= max(clearances) - 2 * SLACK]
    # A patch's first edge ends at the front left corner: it is the left side.
    return FACES[min(touched, key=lambda n: (round(edges[n][0] * x + edges[n][1] * y, 2), (n - 1) % 4)) - 1]
