"""Convex outlines, and when one that slides meets another.

Regiments only ever slide and pivot, so separating axes answer nearly every question about them, several
times faster than general polygon operations. For rectangles there are closed formulas.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import repeat
from math import atan2, cos, dist, hypot, inf, pi, sin, sqrt
from operator import itemgetter

from schiri_events.values import Piece, Pose, Terrain
from schiri_projections.lazy import lazy

from .bearings import Vector, heading, to_table
from .frames import (
    PARALLEL,
    Frame,
    Stretch,
    axis,
    distance_between,
    frame_at,
    nearest_on,
    separation,
    slide_through,
)
from .measure import SLACK, boxes_within, gap
from .shapes import OVAL_CORNERS, Shape, corners, pose_of

GRAZE = 1.0 - SLACK
"""Outlines that reach no further than this into each other only touch."""
MOST_STANDING = 8192
Gap = tuple[float, float, float]
"""Across an edge of either outline: the direction in which the first would widen it, and its width."""
Slab = tuple[float, float, float]
"""A direction, and how far an outline reaches along it to either side of its middle."""
_WIDTH = itemgetter(2)
_OVAL_STEP = 2 * pi / OVAL_CORNERS
_OVAL_HEART = cos(_OVAL_STEP / 2)
"""The share of its radius at which the edges of an oval come nearest to its middle."""


class Patch(Shape):
    """A convex outline whose corners run clockwise, or a single point."""

    __slots__ = ("frame", "measures", "oval", "piece", "span", "x", "y")
    measures: tuple[Pose, float, float, float]
    """Of an `oblong`."""
    piece: Piece
    """For `patch_of`: who was last found to stand here."""

    def __init__(self, outline: Sequence[Vector], frame: Frame | None = None, oval: Frame | None = None):
        super().__init__(outline, frames=(frame,) if frame else ())
        self.frame = self.frames[0] if self.frames else None
        self.oval = oval
        """For an oval, the rectangle round it."""
        self.x, self.y = (self.left + self.right) / 2, (self.bottom + self.top) / 2
        self.span = max(map(dist, outline, repeat((self.x, self.y))))
        """No corner is further than this from `x` and `y`."""

    @lazy
    def corners(self) -> Sequence[Vector]:
        return corners(*self.measures)

    @lazy
    def parts(self) -> tuple[Sequence[Vector], ...]:
        return (self.corners,)

    @lazy
    def centre(self) -> Vector:
        return (self.x, self.y) if self.frame or self.oval else super().centre

    @lazy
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

    @lazy
    def slabs(self) -> list[Slab]:
        """For an oval, whose edges are parallel in pairs."""
        x, y, edges = self.x, self.y, self.edges
        return [(nx, ny, offset - nx * x - ny * y) for nx, ny, offset in edges[: len(edges) // 2]]

    @lazy
    def heart(self) -> float:
        """No edge is nearer than this to `x` and `y`. Most lines either miss the span or cross the heart."""
        return -clearance(self, (self.x, self.y))


def oblong(pose: Pose, width: float, ahead: float, behind: float) -> Patch:
    """Most are only tried out and dropped, so their corners are left until somebody asks."""
    dx, dy = axis(pose.facing)
    half, deep, shift = width * 0.5, (ahead + behind) * 0.5, (ahead - behind) * 0.5
    x, y = pose.x + dx * shift, pose.y + dy * shift
    across, up = abs(dy) * half + abs(dx) * deep, abs(dx) * half + abs(dy) * deep
    patch = object.__new__(Patch)
    patch.measures = pose, width, ahead, behind
    patch.frame = frame = x, y, dx, dy, half, deep
    patch.frames, patch.oval, patch.radius = (frame,), None, 0.0
    patch.x, patch.y, patch.span = x, y, hypot(half, deep)
    patch.left, patch.right = x - across, x + across
    patch.bottom, patch.top = y - up, y + up
    return patch


_standing: dict[int, Patch] = {}
"""By the id of the pose. The patch holds on to that, so the id is not given to another."""


def patch_of(piece: Piece, pose: Pose | None = None) -> Patch:
    """Where a piece stands, or would at another pose."""
    known = None if pose else _standing.get(id(piece.pose))
    if known and known.piece is piece:
        return known
    places, base = piece.models + piece.guests or 1, piece.profile.base
    files = piece.files if piece.files < places else places
    width, ahead, behind = base.width * files, base.depth * 0.5, base.depth * (-(-places // files) - 0.5)
    if pose:
        return oblong(pose, width, ahead, behind)
    measures = piece.pose or pose_of(piece), width, ahead, behind
    if not known or known.measures != measures:
        if len(_standing) >= MOST_STANDING:
            _standing.clear()
        known = _standing[id(piece.pose)] = oblong(*measures)
    known.piece = piece
    return known


def vacate(pose: Pose | None) -> None:
    """Lets go of the patch of a piece that has moved on."""
    _standing.pop(id(pose), None)


def frame_of(piece: Piece, pose: Pose | None = None) -> Frame:
    frame = patch_of(piece, pose).frame
    assert frame
    return frame


def width_of(piece: Piece) -> int:
    places = piece.models + piece.guests
    return piece.profile.base.width * ((piece.files if piece.files < places else places) or 1)


def terrain_patch(terrain: Terrain) -> Patch:
    return _terrain_patch(terrain.pose, terrain.width, terrain.depth, terrain.oval)


@lru_cache(maxsize=2048)
def _terrain_patch(pose: Pose, width: int, depth: int, oval: bool) -> Patch:
    if not oval:
        return oblong(pose, width, depth / 2, depth / 2)
    angles = [2 * pi * step / OVAL_CORNERS for step in range(OVAL_CORNERS)]
    outline = [to_table(pose, sin(angle) * width / 2, cos(angle) * depth / 2) for angle in angles]
    return Patch(outline, oval=frame_at(pose, width, depth / 2, depth / 2))


def apart(a: Patch, b: Patch) -> int:
    """Between the nearest edges."""
    return round(distance_between(a.frame, b.frame)) if a.frame and b.frame else gap(a, b)


def is_within(a: Patch, b: Patch, reach: int) -> bool:
    return boxes_within(a, b, reach + 1) and apart(a, b) <= reach


def _reach(patch: Patch, nx: float, ny: float) -> float:
    """How far it extends along a direction."""
    if patch.frame:
        x, y, dx, dy, width, depth = patch.frame
        return nx * x + ny * y + abs(nx * dy - ny * dx) * width + abs(nx * dx + ny * dy) * depth
    if patch.oval:
        # Stretched to a circle, it is a regular polygon.
        _, _, dx, dy, width, depth = patch.oval
        angle = atan2((nx * dy - ny * dx) * width, (nx * dx + ny * dy) * depth)
        x, y = patch.corners[round(angle / _OVAL_STEP)]
        return nx * x + ny * y
    return max([nx * x + ny * y for x, y in patch.corners])


def _slabs(frame: Frame, oval: Patch) -> list[Slab]:
    """The oval along the rectangle's two axes, and then along its own."""
    _, _, dx, dy, _, _ = frame
    x, y = oval.x, oval.y
    return [
        (dx, dy, _reach(oval, dx, dy) - dx * x - dy * y),
        (dy, -dx, _reach(oval, dy, -dx) - dy * x + dx * y),
        *oval.slabs,
    ]


def _slide_through_oval(frame: Frame, way: Vector, oval: Patch, margin: float) -> Stretch | None:
    x, y, dx, dy, width, depth = frame
    x, y, (wx, wy), enter, leave = oval.x - x, oval.y - y, way, -inf, inf
    for nx, ny, reach in _slabs(frame, oval):
        reach += abs(nx * dy - ny * dx) * width + abs(nx * dx + ny * dy) * depth + margin
        off, rate = nx * x + ny * y, nx * wx + ny * wy
        if -PARALLEL <= rate <= PARALLEL:
            if abs(off) >= reach:
                return None
            continue
        middle, half = off / rate, reach / abs(rate)
        if middle - half > enter:
            enter = middle - half
        if middle + half < leave:
            leave = middle + half
    return (enter, leave) if enter < leave else None


def _gaps(one: Patch, other: Patch) -> list[Gap]:
    return [(-nx, -ny, -_reach(other, -nx, -ny) - offset) for nx, ny, offset in one.edges] + [
        (nx, ny, -_reach(one, -nx, -ny) - offset) for nx, ny, offset in other.edges
    ]


def _closed(gaps: list[Gap], way: Vector, margin: float) -> Stretch | None:
    """Where on a slide all the gaps are below the margin."""
    (dx, dy), enter, leave = way, -inf, inf
    for nx, ny, clear in gaps:
        rate = nx * dx + ny * dy
        if rate < -PARALLEL:
            if (at := (margin - clear) / rate) > enter:
                enter = at
        elif rate > PARALLEL:
            if (at := (margin - clear) / rate) < leave:
                leave = at
        elif clear >= margin:
            return None
    return (enter, leave) if enter < leave else None


def meets(frame: Frame, other: Patch, margin: float = GRAZE) -> bool:
    """Like `collides`, for a rectangle that is only being tried out against a unit or terrain."""
    if other.frame:
        return separation(frame, other.frame) < margin
    assert other.oval
    # The margin makes square corners, which reach further than round ones.
    if separation(frame, other.oval) >= (2 * margin if margin > 0 else margin):
        return False
    if dist(nearest_on(frame, other.centre), other.centre) < other.heart + margin:
        return True
    x, y, dx, dy, width, depth = frame
    x, y = other.x - x, other.y - y
    for nx, ny, reach in _slabs(frame, other):
        reach += abs(nx * dy - ny * dx) * width + abs(nx * dx + ny * dy) * depth
        if abs(nx * x + ny * y) - reach >= margin:
            return False
    return True


def sweeps(frame: Frame, way: Vector, length: float, other: Patch, margin: float = GRAZE) -> Stretch | None:
    """Like `passage`, for a rectangle that is only being tried out against a unit or terrain."""
    if other.frame:
        found = slide_through(frame, way, other.frame, margin)
    else:
        assert other.oval
        if margin < 0:
            found = slide_through(frame, way, other.oval, margin)
            if not found or found[0] >= length or found[1] <= 0.0:
                return None
        found = _slide_through_oval(frame, way, other, margin)
    return found if found and found[0] < length and found[1] > 0.0 else None


def collides(a: Patch, b: Patch, margin: float = GRAZE) -> bool:
    """Whether no edge of either has the other at least `margin` outside it."""
    if (
        a.left - b.right >= margin
        or b.left - a.right >= margin
        or a.bottom - b.top >= margin
        or b.bottom - a.top >= margin
    ):
        return False
    if a.frame and (b.frame or b.oval):
        return meets(a.frame, b, margin)
    return max(_gaps(a, b), key=_WIDTH)[2] < margin


def crossing(mover: Patch, way: Vector, other: Patch, margin: float = GRAZE) -> Stretch | None:
    """From how far to how far along a unit vector the mover collides with the other. It may lie behind."""
    if mover.frame and other.frame:
        return slide_through(mover.frame, way, other.frame, margin)
    return _closed(_gaps(mover, other), way, margin)


def passage(mover: Patch, way: Vector, length: float, other: Patch, margin: float = GRAZE) -> Stretch | None:
    """Like `crossing`, if any of it lies on a slide of that length."""
    dx, dy = way[0] * length, way[1] * length
    if (
        mover.left + (dx if dx < 0.0 else 0.0) - other.right >= margin
        or other.left - mover.right - (dx if dx > 0.0 else 0.0) >= margin
        or mover.bottom + (dy if dy < 0.0 else 0.0) - other.top >= margin
        or other.bottom - mover.top - (dy if dy > 0.0 else 0.0) >= margin
    ):
        return None
    if mover.frame and (other.frame or other.oval):
        return sweeps(mover.frame, way, length, other, margin)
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
        if before >= 0.0 and after >= 0.0:
            return 0
        if before > 0.0:
            if (at := before / (before - after)) > enter:
                enter = at
        elif after > 0.0 and (at := before / (before - after)) < leave:
            leave = at
    return max(0.0, leave - enter) * hypot(x1 - x0, y1 - y0)


def runs_through(patch: Patch, start: Vector, end: Vector, most: int) -> bool:
    """Whether more than so much of a line lies inside."""
    if patch.oval:
        # Stretched so that the oval lies between two circles, their chords mostly decide.
        x, y, dx, dy, width, depth = patch.oval
        x, y, run, rise = start[0] - x, start[1] - y, end[0] - start[0], end[1] - start[1]
        right, ahead = (x * dy - y * dx) / width, (x * dx + y * dy) / depth
        across, along = (run * dy - rise * dx) / width, (run * dx + rise * dy) / depth
        square = across * across + along * along or 1.0
        share, miss = (
            -(right * across + ahead * along) / square,
            (right * along - ahead * across) ** 2 / square,
        )

        def chord(radius: float) -> float:
            half = sqrt(max(0.0, radius * radius - miss) / square)
            return (min(1.0, share + half) - max(0.0, share - half)) * hypot(run, rise)

        if chord(1.0) <= most:
            return False
        if chord(_OVAL_HEART) >= most + 1:
            return True
    return round(length_within(start, end, patch, 0)) > most


def unhidden(patch: Patch, eye: Vector, marks: Sequence[Vector]) -> list[Vector]:
    """Those to which no part of the line lies inside. One that grazes an edge does not."""
    frame = patch.frame or patch.oval
    if not frame:
        return [mark for mark in marks if not length_within(eye, mark, patch)]
    x, y, dx, dy, width, depth = frame
    ex, ey = eye
    x, y, found = ex - x, ey - y, []
    right, ahead = x * dy - y * dx, x * dx + y * dy
    if patch.frame:
        width, depth = width - SLACK, depth - SLACK
        if width <= 0.0 or depth <= 0.0:
            return list(marks)
        for x, y in marks:
            run, rise = x - ex, y - ey
            across, along = run * dy - rise * dx, run * dx + rise * dy
            wide, long = abs(across), abs(along)
            if (
                abs(right * along - ahead * across) >= width * long + depth * wide
                or abs(right + right + across) - wide >= width + width
                or abs(ahead + ahead + along) - long >= depth + depth
            ):
                found.append((x, y))
        return found
    # Stretched so that the oval is a circle of radius 1, only lines near its rim need a closer look.
    right, ahead, deep = right / width, ahead / depth, _OVAL_HEART - 2 * SLACK / min(width, depth)
    for mark in marks:
        run, rise = mark[0] - ex, mark[1] - ey
        across, along = (run * dy - rise * dx) / width, (run * dx + rise * dy) / depth
        share = -(right * across + ahead * along) / (across * across + along * along or 1.0)
        share = 0.0 if share < 0.0 else 1.0 if share > 1.0 else share
        miss = hypot(right + share * across, ahead + share * along)
        if miss > 1.0 or not ((miss < deep and eye != mark) or length_within(eye, mark, patch)):
            found.append(mark)
    return found


def hides(patch: Patch, start: Vector, end: Vector) -> bool:
    return not unhidden(patch, start, (end,))


def clearance(patch: Patch, point: Vector) -> float:
    """How far a point lies outside the edge that it is furthest beyond; negative within."""
    x, y = point
    if patch.frame:
        cx, cy, dx, dy, width, depth = patch.frame
        x, y = x - cx, y - cy
        beside, before = abs(x * dy - y * dx) - width, abs(x * dx + y * dy) - depth
        return beside if beside > before else before
    return max([nx * x + ny * y - offset for nx, ny, offset in patch.edges])


def holds(patch: Patch, point: Vector) -> bool:
    x, y = point
    if not (patch.left <= x <= patch.right and patch.bottom <= y <= patch.top):
        return False
    if patch.oval:
        cx, cy, dx, dy, width, depth = patch.oval
        x, y = x - cx, y - cy
        off_centre = hypot((x * dy - y * dx) / width, (x * dx + y * dy) / depth)
        if not _OVAL_HEART < off_centre < 1.001:
            return off_centre < 1.0
    return clearance(patch, point) <= 0.0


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


def _rear_ranks(piece: Piece) -> float:
    """How far the middle of a block lies behind its pose."""
    return piece.profile.base.depth * (((piece.models + piece.guests or 1) - 1) // piece.files) * 0.5


def centred(piece: Piece, centre: Vector, facing: int) -> Pose:
    """The pose at which the middle of a piece's block lies on a point."""
    (dx, dy), ahead = heading(facing), _rear_ranks(piece)
    return Pose(round(centre[0] + ahead * dx), round(centre[1] + ahead * dy), facing)


def centre_of(piece: Piece, pose: Pose | None = None) -> Vector:
    pose = pose or piece.pose or pose_of(piece)
    (dx, dy), behind = heading(pose.facing), _rear_ranks(piece)
    return pose.x - behind * dx, pose.y - behind * dy
