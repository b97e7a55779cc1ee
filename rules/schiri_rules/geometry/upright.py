"""Infinity's scenery, bases and clouds: upright things with a flat top.

A spot is a complex number. Add and subtract spots, and scale them by floats, with the usual signs. For the
rest use `length_of`, `times` and `over`, since the last bit of Python's own differs among computers.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, hypot, inf
from operator import attrgetter
from typing import Protocol, TypeVar

from schiri_events.values import INCH, Piece, PieceId, Point, Pose, Terrain

from .bearings import Vector, heading
from .clipping import within_bands
from .frames import Stretch, box_round
from .measure import SLACK
from .nearby import Bounds, Index
from .trigonometry import cosine, sine

_SPARE = 3 * SLACK
"""No formula here takes a block to reach this far beyond its box."""


def at(point: Point | Pose) -> complex:
    return complex(point[0], point[1])


def point_of(spot: complex) -> Point:
    return round(spot.real), round(spot.imag)


def length_of(vector: complex) -> float:
    return hypot(vector.real, vector.imag)


def times(a: complex, b: complex) -> complex:
    """The product: `a` turned anticlockwise by the angle of `b`, and scaled by its length."""
    return complex(a.real * b.real - a.imag * b.imag, a.real * b.imag + a.imag * b.real)


def over(a: complex, b: complex) -> complex:
    """The quotient: how far `a` goes along `b`, and how far to its left, in lengths of `b`."""
    x, y, u, v = a.real, a.imag, b.real, b.imag
    if abs(u) < abs(v):
        x, y, u, v = y, -x, v, -u
    slope = v / u
    scale = u + v * slope
    return complex((x + y * slope) / scale, (y - x * slope) / scale)


def unit(vector: complex) -> complex:
    return vector / length_of(vector) if vector else 1j


def along(bearing: int) -> complex:
    return complex(*heading(bearing))


def polar(length: float, angle: float) -> complex:
    """The vector at an angle to the x axis, anticlockwise and in radians."""
    return complex(length * cosine(angle), length * sine(angle))


def share_nearest(start: complex, end: complex, spot: complex) -> float:
    """How far along a segment, from 0 to 1, it passes closest to a spot."""
    if start == end:
        return 0
    share = over(spot - start, end - start).real
    return 0 if share < 0 else 1 if share > 1 else share


def off_segment(start: complex, end: complex, spot: complex) -> float:
    """From a spot to the nearest point of a segment."""
    share = share_nearest(start, end, spot)
    return length_of((end if share == 1 else start + (end - start) * share) - spot)


class Block:
    """A rectangle grown by `rim`, so a disc is one without width or depth."""

    __slots__ = (
        "_ahead",
        "box",
        "centre",
        "half_depth",
        "half_width",
        "id",
        "kind",
        "reach",
        "rim",
        "top",
        "turn",
    )

    def __init__(
        self,
        id: PieceId,
        kind: str,
        pose: Pose,
        top: float,
        rim: float,
        half_width: float = 0,
        half_depth: float = 0,
    ) -> None:
        self.id, self.kind, self.centre, self.top = id, kind, complex(pose[0], pose[1]), top
        dx, dy = self._ahead = heading(pose.facing)
        self.turn = complex(dy, dx)
        self.rim, self.half_width, self.half_depth = rim, half_width, half_depth
        self.reach = hypot(half_width, half_depth) + rim
        self.box = Bounds(*box_round((pose[0], pose[1], dx, dy, half_width + rim, half_depth + rim)))

    def _local(self, spot: complex) -> Vector:
        """How far a spot lies to the right of the centre, and how far ahead."""
        off, (dx, dy) = spot - self.centre, self._ahead
        x, y = off.real, off.imag
        return x * dy - y * dx, x * dx + y * dy

    def _on_table(self, local: complex) -> complex:
        return self.centre + over(local, self.turn)

    def corners(self, margin: float = 0) -> list[complex]:
        x, y = self.half_width + self.rim + margin, self.half_depth + self.rim + margin
        return [self._on_table(complex(a, b)) for a, b in ((x, y), (x, -y), (-x, -y), (-x, y))]

    def gap(self, spot: complex) -> float:
        """From a spot to the edge; negative inside."""
        right, ahead = self._local(spot)
        x, y = abs(right) - self.half_width, abs(ahead) - self.half_depth
        return (hypot(x, y) if x > 0 and y > 0 else x if x > y else y) - self.rim

    def beside(self, spot: complex, radius: float) -> complex:
        """Where a base that comes from a spot outside first touches it."""
        local = complex(*self._local(spot))
        x = max(-self.half_width, min(self.half_width, local.real))
        y = max(-self.half_depth, min(self.half_depth, local.imag))
        core = complex(x, y)
        if core == local:
            core = complex(x, self.half_depth)
            local = core + 1j
        return self._on_table(core + unit(local - core) * (self.rim + radius))

    def span(self, start: complex, end: complex) -> Stretch | None:
        """The shares of a line between which it is inside. Grazing the edge is not."""
        if self.rim:
            if not self.blocks(start, end, 0):
                return None
            middle, half = share_nearest(start, end, self.centre), self.rim / (length_of(end - start) or 1)
            return max(0, middle - half), min(1, middle + half)
        return self.clip(start, end, SLACK)

    def clip(self, start: complex, end: complex, inset: float) -> Stretch | None:
        """The shares of a line between which it is at least so deep inside the rectangle."""
        (ax, ay), (bx, by) = self._local(start), self._local(end)
        dx, dy, x, y = bx - ax, by - ay, self.half_width - inset, self.half_depth - inset
        # Inset beyond its middle, a thin block's edges change places, and a line across it is still between.
        if x < 0 and dx:
            x = -x
        if y < 0 and dy:
            y = -y
        return within_bands(((-x - ax, x - ax, dx), (-y - ay, y - ay, dy)), parallel=0.0)

    def blocks(self, start: complex, end: complex, radius: float) -> bool:
        """Whether a base that slides from start to end would reach into it."""
        room = radius + self.rim - SLACK
        if off_segment(start, end, self.centre) >= self.reach + radius - SLACK:
            return False
        x, y = self.half_width, self.half_depth
        if not (x or y):
            return True
        if min(self.gap(start), self.gap(end)) < radius - SLACK:
            return True
        if self.clip(start, end, 0):
            return True
        a, b = complex(*self._local(start)), complex(*self._local(end))
        for corner in complex(x, y), complex(x, -y), complex(-x, y), complex(-x, -y):
            if off_segment(a, b, corner) < room:
                return True
        return False


class _Round(Protocol):
    centre: complex
    reach: float
    box: Bounds


R = TypeVar("R", bound=_Round)
_BOX = attrgetter("box")


def near_line(start: complex, end: complex, width: float, blocks: Iterable[R]) -> list[R]:
    """Those that may come within `width` of a line."""
    way = end - start
    dx, dy = way.real, way.imag
    length = hypot(dx, dy)
    dx, dy = (dx / length, dy / length) if length else (0.0, 1.0)
    found = []
    for block in blocks:
        off, room = block.centre - start, block.reach + width
        x, y = off.real, off.imag
        if -room < y * dx - x * dy < room and -room < x * dx + y * dy < length + width + block.reach:
            found.append(block)
    return found


class Uprights(Index[R]):
    """Blocks or bases, of which only those nearby are looked at."""

    def __init__(self, things: Iterable[R]) -> None:
        super().__init__(things, _BOX)

    def round(self, spot: complex, reach: float = 0) -> list[R]:
        """Those that may come within reach of a spot."""
        x, y, reach = spot.real, spot.imag, reach + _SPARE
        return self.in_box(x - reach, y - reach, x + reach, y + reach)

    def near_line(self, start: complex, end: complex, width: float) -> list[R]:
        nearby = self.along((start.real, start.imag), (end.real, end.imag), width + _SPARE)
        return nearby and near_line(start, end, width, nearby)


@lru_cache(maxsize=4096)
def _block(id: PieceId, kind: str, pose: Pose, top: float, width: int, depth: int, rounded: bool) -> Block:
    rim = min(width, depth) / 2 if rounded else 0
    return Block(id, kind, pose, top, rim, width / 2 - rim, depth / 2 - rim)


def terrain_block(terrain: Terrain, height: int) -> Block:
    return _block(terrain.id, terrain.kind, terrain.pose, height, terrain.width, terrain.depth, terrain.oval)


def piece_block(piece: Piece, pose: Pose, top: float = inf) -> Block:
    base = piece.profile.base
    return _block(piece.id, piece.kind, pose, top, base.width, base.depth, base.round)


def spread(trail: Sequence[Pose]) -> list[Pose]:
    """Poses along a trail, at most an inch apart."""
    poses = [trail[0]]
    for start, end in pairwise(trail):
        a, b = at(start), at(end)
        steps = max(1, ceil(length_of(b - a) / INCH))
        for n in range(1, steps + 1):
            spot = a + (b - a) * n / steps
            poses.append(Pose(round(spot.real), round(spot.imag), end.facing))
    return poses


def off_trail(trail: Sequence[Pose], spot: complex) -> float:
    """The distance from a spot to the nearest point of a trail."""
    if len(trail) == 1:
        return length_of(at(trail[0]) - spot)
    return min([off_segment(start, end, spot) for start, end in pairwise(map(at, trail))])


def reaches_into(block: Block, spot: complex, size: float = 0) -> bool:
    """Whether a spot, or a base of that radius around it, lies in the block at all."""
    off = spot - block.centre
    return hypot(off.real, off.imag) < block.reach + size and block.gap(spot) < size
