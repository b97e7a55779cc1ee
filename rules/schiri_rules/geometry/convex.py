"""Warhammer's regiments and terrain: convex outlines, and when one that slides meets another.

Two convex outlines are apart exactly if there is a gap between them across an edge of either. A `margin` is
how wide that gap must be; a negative one lets them reach so far into each other.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import dist, hypot, inf

from schiri_events.values import Piece, Pose, Terrain
from schiri_projections.lazy import lazy

from . import ovals
from .bearings import Vector, heading
from .clipping import Band, Edge, within_bands
from .clipping import clipped as clipped
from .frames import Frame, Stretch, box_round, distance_between, frame_at, separation, slide_through
from .measure import SLACK, boxes_within, gap
from .nearby import box_round_both
from .shapes import Shape, corners, pose_of

GRAZE = 1.0 - SLACK
"""Outlines that reach no further than this into each other only touch."""
Gap = tuple[float, float, float]
"""Across an edge of either outline: the direction in which the first would widen it, and its width."""
Slab = tuple[float, float, float]
"""A direction, and how far an outline reaches along it to either side of its middle."""


class Patch(Shape):
    """A convex outline whose corners run clockwise, or a single point."""

    __slots__ = ("frame", "measures", "oval", "span", "x", "y")
    measures: tuple[Pose, float, float, float]
    """What an `oblong` was made from."""

    def __init__(self, outline: Sequence[Vector], frame: Frame | None = None, oval: Frame | None = None):
        super().__init__(outline, frames=(frame,) if frame else ())
        self.frame = self.frames[0] if self.frames else None
        self.oval = oval
        """For an oval, the rectangle round it."""
        self.x, self.y = (self.left + self.right) / 2, (self.bottom + self.top) / 2
        self.span = max([dist(corner, (self.x, self.y)) for corner in outline])
        """No corner is further than this from `x` and `y`."""

    @lazy
    def corners(self) -> Sequence[Vector]:
        return corners(*self.measures)

    @lazy
    def middles_and_corners(self) -> list[Vector]:
        return with_middles(self.corners)

    @lazy
    def parts(self) -> tuple[Sequence[Vector], ...]:
        return (self.corners,)

    @lazy
    def centre(self) -> Vector:
        return (self.x, self.y) if self.frame or self.oval else super().centre

    @lazy
    def edges(self) -> list[Edge]:
        """With their normals pointing outwards."""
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
    def rim(self) -> ovals.Oval | None:
        return ovals.oval_through(self.corners)


def with_middles(outline: Sequence[Vector]) -> list[Vector]:
    """The middle of each edge, then the corners."""
    x0, y0 = outline[0]
    middles = []
    for x1, y1 in *outline[1:], outline[0]:
        middles.append(((x0 + x1) / 2, (y0 + y1) / 2))
        x0, y0 = x1, y1
    return [*middles, *outline]


def oblong(pose: Pose, width: float, ahead: float, behind: float) -> Patch:
    """A rectangle. Most are only tried out and dropped, so their corners are left until somebody asks."""
    patch = object.__new__(Patch)
    patch.measures = pose, width, ahead, behind
    patch.frame = frame = frame_at(pose, width, ahead, behind)
    patch.frames, patch.oval, patch.radius = (frame,), None, 0.0
    patch.x, patch.y, patch.span = frame[0], frame[1], hypot(frame[4], frame[5])
    patch.left, patch.bottom, patch.right, patch.top = box_round(frame)
    return patch


_kept_oblong = lru_cache(maxsize=8192)(oblong)


def patch_of(piece: Piece, pose: Pose | None = None) -> Patch:
    """Where a piece stands, or would at another pose."""
    places, base = piece.models + piece.guests or 1, piece.profile.base
    files = piece.files if piece.files < places else places
    width, ahead, behind = base.width * files, base.depth * 0.5, base.depth * (-(-places // files) - 0.5)
    return oblong(pose, width, ahead, behind) if pose else _kept_oblong(pose_of(piece), width, ahead, behind)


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
    return Patch(ovals.oval_outline(pose, width, depth), oval=frame_at(pose, width, depth / 2, depth / 2))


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
        corner = ovals.corner_towards((nx * dy - ny * dx) * width, (nx * dx + ny * dy) * depth)
        x, y = patch.corners[corner]
        return nx * x + ny * y
    return max([nx * x + ny * y for x, y in patch.corners])


def _oval_bands(frame: Frame, way: Vector, oval: Patch, margin: float) -> list[Band]:
    """Where a rectangle's middle must lie for it to meet an oval, across the edges of both."""
    x, y, dx, dy, width, depth = frame
    ox, oy, bands = oval.x, oval.y, []
    own = [(nx, ny, _reach(oval, nx, ny) - nx * ox - ny * oy) for nx, ny in ((dx, dy), (dy, -dx))]
    for nx, ny, reach in own + oval.slabs:
        reach += abs(nx * dy - ny * dx) * width + abs(nx * dx + ny * dy) * depth + margin
        off = nx * (ox - x) + ny * (oy - y)
        bands.append((off - reach, off + reach, nx * way[0] + ny * way[1]))
    return bands


def _gaps(one: Patch, other: Patch) -> list[Gap]:
    return [(-nx, -ny, -_reach(other, -nx, -ny) - offset) for nx, ny, offset in one.edges] + [
        (nx, ny, -_reach(one, -nx, -ny) - offset) for nx, ny, offset in other.edges
    ]


def _slide_within(bands: list[Band]) -> Stretch | None:
    found = within_bands(bands, -inf, inf)
    return found if found and found[0] < found[1] else None


def meets(frame: Frame, other: Patch, margin: float = GRAZE) -> bool:
    """Like `collides`, for a rectangle that is only being tried out against a unit or terrain."""
    if other.frame:
        return separation(frame, other.frame) < margin
    assert other.oval
    # The margin makes square corners, which reach further than round ones.
    if separation(frame, other.oval) >= (2 * margin if margin > 0 else margin):
        return False
    return all(low < 0 < high for low, high, _ in _oval_bands(frame, (0, 0), other, margin))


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
        found = _slide_within(_oval_bands(frame, way, other, margin))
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
    return all(clear < margin for _, _, clear in _gaps(a, b))


def crossing(mover: Patch, way: Vector, other: Patch, margin: float = GRAZE) -> Stretch | None:
    """From how far to how far along a unit vector the mover collides with the other. It may lie behind."""
    if mover.frame and other.frame:
        return slide_through(mover.frame, way, other.frame, margin)
    gaps = _gaps(mover, other)
    return _slide_within([(-inf, margin - clear, nx * way[0] + ny * way[1]) for nx, ny, clear in gaps])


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
    bands = []
    for nx, ny, offset in patch.edges:
        before, after = nx * x0 + ny * y0 - offset - margin, nx * x1 + ny * y1 - offset - margin
        if before >= 0.0 and after >= 0.0:
            return 0
        if before > 0.0 or after > 0.0:
            bands.append((-inf, -before, after - before))
    inside = within_bands(bands, parallel=0.0)
    return (inside[1] - inside[0]) * hypot(x1 - x0, y1 - y0) if inside else 0


def runs_through(patch: Patch, start: Vector, end: Vector, most: int) -> bool:
    """Whether more than so much of a line lies inside."""
    if patch.rim:
        first, last = patch.rim.clip(start, end) or (0, 0)
        return round((last - first) * dist(start, end)) > most
    return round(length_within(start, end, patch, 0)) > most


def _past_round_ground(patch: Patch, eye: Vector, marks: Sequence[Vector]) -> list[Vector]:
    """Only a line that passes near the rim is tried against each edge."""
    if not (patch.oval and patch.rim):
        return [mark for mark in marks if not length_within(eye, mark, patch)]
    core = ovals.EDGE - 2 * SLACK / min(patch.oval[4:])
    return [
        mark
        for mark, passes_at in zip(marks, patch.rim.pass_at(eye, marks), strict=True)
        if passes_at >= 1.0 or mark == eye or (passes_at > core and not length_within(eye, mark, patch))
    ]


def unhidden(patch: Patch, eye: Vector, marks: Sequence[Vector]) -> list[Vector]:
    """The marks that the patch does not hide from the eye. A line that grazes an edge is not hidden."""
    if not patch.frame:
        return _past_round_ground(patch, eye, marks)
    x, y, dx, dy, width, depth = patch.frame
    width, depth = width - SLACK, depth - SLACK
    if width <= 0.0 or depth <= 0.0:
        return list(marks)
    (ex, ey), found = eye, []
    right, ahead = (ex - x) * dy - (ey - y) * dx, (ex - x) * dx + (ey - y) * dy
    for x, y in marks:
        run, rise = x - ex, y - ey
        across, along = run * dy - rise * dx, run * dx + rise * dy
        wide, long = abs(across), abs(along)
        # A gap across the line, or across either axis of the rectangle.
        if (
            abs(right * along - ahead * across) >= width * long + depth * wide
            or abs(right + right + across) - wide >= width + width
            or abs(ahead + ahead + along) - long >= depth + depth
        ):
            found.append((x, y))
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
    return patch.left <= x <= patch.right and patch.bottom <= y <= patch.top and clearance(patch, point) <= 0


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


def patches_between(one: Patch, other: Patch, patches: list[Patch]) -> list[Patch]:
    """The patches that a line from one outline to the other may meet, those most in the way first."""
    left, bottom, right, top = box_round_both(one, other)
    x, y = one.x, one.y
    dx, dy = other.x - x, other.y - y
    length, lane, found = hypot(dx, dy), max(one.span, other.span) + 1.0, {}
    for p in patches:
        if left < p.right and p.left < right and bottom < p.top and p.bottom < top:
            clear = abs((p.x - x) * dy - (p.y - y) * dx) - p.span * length
            if clear <= lane * length and p is not one and p is not other:
                found[p] = clear
    return sorted(found, key=found.__getitem__)
