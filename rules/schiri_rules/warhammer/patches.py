"""Convex outlines, and when one that slides meets another.

Regiments only ever slide and pivot, so separating axes answer nearly every question about them, several
times faster than general polygon operations.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import repeat
from math import cos, dist, hypot, inf, pi, sin

from schiri_events.values import Piece, Pose, Terrain
from schiri_rules.geometry.bearings import Vector, to_table
from schiri_rules.geometry.measure import SLACK, boxes_within, gap
from schiri_rules.geometry.shapes import OVAL_CORNERS, Shape, corners
from schiri_rules.kernel.pieces import pose_of

GRAZE = 1 - SLACK
"""Outlines that reach no further than this into each other only touch."""
Stretch = tuple[float, float]


class Patch(Shape):
    """A convex outline whose corners run clockwise, or a single point."""

    def __init__(self, outline: Sequence[Vector]) -> None:
        super().__init__(outline)
        self.x, self.y = (self.left + self.right) / 2, (self.bottom + self.top) / 2
        self.span = max(map(dist, outline, repeat((self.x, self.y))))
        """No corner is further than this from `x` and `y`."""

    @cached_property
    def edges(self) -> list[tuple[float, float, float]]:
        """Each edge's outward normal, and how far along it the edge lies."""
        edges = []
        x0, y0 = self.corners[-1]
        for x1, y1 in self.corners:
            if length := hypot(x1 - x0, y1 - y0):
                nx, ny = (y0 - y1) / length, (x1 - x0) / length
                edges.append((nx, ny, nx * x1 + ny * y1))
            x0, y0 = x1, y1
        return edges

    @cached_property
    def heart(self) -> float:
        """No edge is nearer than this to `x` and `y`. Most lines either miss the span or cross the heart."""
        return -clearance(self, (self.x, self.y))


@lru_cache(maxsize=8192)
def tray(pose: Pose, width: int, rank_depth: int, ranks: int) -> Patch:
    return Patch(corners(pose, width, rank_depth / 2, rank_depth * (ranks - 0.5)))


def patch_of(piece: Piece, pose: Pose | None = None, ranks: int = 0) -> Patch:
    """Where a piece stands, or would at another pose; with `ranks`, only so many of them."""
    places = piece.models + piece.guests or 1
    files = piece.files if piece.files < places else places
    base = piece.profile.base
    return tray(
        pose or piece.pose or pose_of(piece), base.width * files, base.depth, ranks or -(-places // files)
    )


def width_of(piece: Piece) -> int:
    return piece.profile.base.width * max(1, min(piece.files, piece.models + piece.guests))


def terrain_patch(terrain: Terrain) -> Patch:
    return _terrain_patch(terrain.pose, terrain.width, terrain.depth, terrain.oval)


@lru_cache(maxsize=2048)
def _terrain_patch(pose: Pose, width: int, depth: int, oval: bool) -> Patch:
    if not oval:
        return Patch(corners(pose, width, depth / 2, depth / 2))
    angles = [2 * pi * step / OVAL_CORNERS for step in range(OVAL_CORNERS)]
    return Patch([to_table(pose, sin(angle) * width / 2, cos(angle) * depth / 2) for angle in angles])


@lru_cache(maxsize=16384)
def apart(a: Patch, b: Patch) -> int:
    """Between the nearest edges. Most units stand still from one measurement to the next."""
    return gap(a, b)


def is_within(a: Patch, b: Patch, reach: int) -> bool:
    return boxes_within(a, b, reach + 1) and apart(a, b) <= reach


def collides(a: Patch, b: Patch, margin: float = GRAZE) -> bool:
    """Whether no edge of either has the other at least `margin` outside it."""
    if (
        a.left - b.right >= margin
        or b.left - a.right >= margin
        or a.bottom - b.top >= margin
        or b.bottom - a.top >= margin
    ):
        return False
    for one, other in (a, b), (b, a):
        for nx, ny, offset in one.edges:
            limit = offset + margin
            for x, y in other.corners:
                if nx * x + ny * y < limit:
                    break
            else:
                return False
    return True


def crossing(mover: Patch, way: Vector, other: Patch, margin: float = GRAZE) -> Stretch | None:
    """From how far to how far along a unit vector the mover collides with the other. It may lie behind."""
    enter, leave = -inf, inf
    dx, dy = way
    for one, points, sign in (mover, other.corners, -1), (other, mover.corners, 1):
        for nx, ny, offset in one.edges:
            nearest = inf
            for x, y in points:
                if nx * x + ny * y < nearest:
                    nearest = nx * x + ny * y
            clear, rate = nearest - offset - margin, sign * (nx * dx + ny * dy)
            if rate < -1e-9:
                enter = enter if enter > -clear / rate else -clear / rate
            elif rate > 1e-9:
                leave = leave if leave < -clear / rate else -clear / rate
            elif clear >= 0:
                return None
            if enter >= leave:
                return None
    return enter, leave


def passage(mover: Patch, way: Vector, length: float, other: Patch, margin: float = GRAZE) -> Stretch | None:
    """Like `crossing`, if any of it lies on a slide of that length."""
    dx, dy = way[0] * length, way[1] * length
    if (
        mover.left + (dx if dx < 0 else 0) - other.right >= margin
        or other.left - mover.right - (dx if dx > 0 else 0) >= margin
        or mover.bottom + (dy if dy < 0 else 0) - other.top >= margin
        or other.bottom - mover.top - (dy if dy > 0 else 0) >= margin
    ):
        return None
    # The margin makes square corners, which reach further than round ones.
    reach = mover.span + other.span + (2 * margin if margin > 0 else 0)
    if abs((other.x - mover.x) * way[1] - (other.y - mover.y) * way[0]) > reach:
        return None
    found = crossing(mover, way, other, margin)
    return found if found and found[0] < length and found[1] > 0 else None


def length_within(start: Vector, end: Vector, patch: Patch, margin: float = -SLACK) -> float:
    """How much of a line lies inside. One that grazes an edge does not."""
    (x0, y0), (x1, y1) = (start, end) if start <= end else (end, start)
    spare = 1.5 * margin if margin > 0 else 0
    if x1 + spare < patch.left or x0 - spare > patch.right:
        return 0
    if (y0 + spare < patch.bottom > y1 + spare) or (y0 - spare > patch.top < y1 - spare):
        return 0
    if abs((patch.x - x0) * (y1 - y0) - (patch.y - y0) * (x1 - x0)) > (patch.span + spare) * dist(start, end):
        return 0
    enter, leave = 0.0, 1.0
    for nx, ny, offset in patch.edges:
        before, after = nx * x0 + ny * y0 - offset - margin, nx * x1 + ny * y1 - offset - margin
        if before >= 0 and after >= 0:
            return 0
        if before > 0:
            enter = max(enter, before / (before - after))
        elif after > 0:
            leave = min(leave, before / (before - after))
    return max(0.0, leave - enter) * hypot(x1 - x0, y1 - y0)


def hides(patch: Patch, start: Vector, end: Vector) -> bool:
    """Whether any of a line lies inside. One that grazes an edge does not."""
    x0, y0 = start[0] - patch.x, start[1] - patch.y
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = -(x0 * dx + y0 * dy) / (dx * dx + dy * dy or 1)
    along = 0 if along < 0 else 1 if along > 1 else along
    miss = hypot(x0 + along * dx, y0 + along * dy)
    if miss > patch.span:
        return False
    return (miss < patch.heart - 2 * SLACK and start != end) or length_within(start, end, patch) > 0


def clearance(patch: Patch, point: Vector) -> float:
    """How far a point lies outside the edge that it is furthest beyond; negative within."""
    x, y = point
    return max([nx * x + ny * y - offset for nx, ny, offset in patch.edges])


def holds(patch: Patch, point: Vector) -> bool:
    x, y = point
    if not (patch.left <= x <= patch.right and patch.bottom <= y <= patch.top):
        return False
    off_centre = hypot(x - patch.x, y - patch.y)
    return off_centre < patch.heart or (off_centre <= patch.span + 1 and clearance(patch, point) <= 0)


def clipped(outline: Sequence[Vector], nx: float, ny: float, offset: float) -> list[Vector]:
    """The part of a convex outline on the inner side of a line."""
    kept: list[Vector] = []
    for (x0, y0), (x1, y1) in zip([*outline[-1:], *outline], outline, strict=False):
        before, after = nx * x0 + ny * y0 - offset, nx * x1 + ny * y1 - offset
        if (before < 0 < after) or (after < 0 < before):
            share = before / (before - after)
            kept.append((x0 + (x1 - x0) * share, y0 + (y1 - y0) * share))
        if after <= 0:
            kept.append((x1, y1))
    return kept


def centred(piece: Piece, centre: Vector, facing: int) -> Pose:
    """The pose at which the middle of a piece's block lies on a point."""
    ahead = piece.profile.base.depth * (piece.ranks - 1) / 2
    dx, dy = to_table(Pose(0, 0, facing), 0, ahead)
    return Pose(round(centre[0] + dx), round(centre[1] + dy), facing)


def centre_of(piece: Piece, pose: Pose | None = None) -> Vector:
    return to_table(pose or pose_of(piece), 0, -piece.profile.base.depth * (piece.ranks - 1) / 2)
