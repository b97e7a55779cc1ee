"""Upright things with a flat top: scenery, bases and clouds."""

from cmath import rect
from collections.abc import Iterable
from functools import lru_cache
from math import hypot, inf
from typing import Protocol, TypeVar

from schiri_events.values import Piece, PieceId, Point, Pose, Terrain

from .bearings import RADIANS
from .measure import SLACK


def at(point: Point | Pose) -> complex:
    return complex(point[0], point[1])


def point_of(spot: complex) -> Point:
    return round(spot.real), round(spot.imag)


def unit(vector: complex) -> complex:
    return vector / abs(vector) if vector else 1j


@lru_cache(maxsize=1024)
def along(bearing: int) -> complex:
    return 1j * rect(1, -bearing * RADIANS)


def share_nearest(start: complex, end: complex, spot: complex) -> float:
    """How far along a segment, from 0 to 1, it passes closest to a spot."""
    if start == end:
        return 0
    share = ((spot - start) / (end - start)).real
    return 0 if share < 0 else 1 if share > 1 else share


def off_segment(start: complex, end: complex, spot: complex) -> float:
    way = end - start
    share = ((spot - start) / way).real if way else 0.0
    return abs((start if share <= 0.0 else end if share >= 1.0 else start + way * share) - spot)


class Block:
    """A rectangle grown by `rim`, so a disc is one without width or depth."""

    __slots__ = ("centre", "half_depth", "half_width", "id", "kind", "reach", "rim", "top", "turn")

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
        self.turn = rect(1, pose.facing * RADIANS)
        self.rim, self.half_width, self.half_depth = rim, half_width, half_depth
        self.reach = hypot(half_width, half_depth) + rim

    def _local(self, spot: complex) -> complex:
        return (spot - self.centre) * self.turn

    def corners(self, margin: float = 0) -> list[complex]:
        x, y = self.half_width + self.rim + margin, self.half_depth + self.rim + margin
        return [self.centre + complex(a, b) / self.turn for a, b in ((x, y), (x, -y), (-x, -y), (-x, y))]

    def gap(self, spot: complex) -> float:
        """From a spot to the edge; negative inside."""
        local = (spot - self.centre) * self.turn
        x, y = abs(local.real) - self.half_width, abs(local.imag) - self.half_depth
        return (hypot(x, y) if x > 0 and y > 0 else x if x > y else y) - self.rim

    def beside(self, spot: complex, radius: float) -> complex:
        """Where a base that comes from a spot outside first touches it."""
        local = self._local(spot)
        x = max(-self.half_width, min(self.half_width, local.real))
        y = max(-self.half_depth, min(self.half_depth, local.imag))
        core = complex(x, y)
        if core == local:
            core = complex(x, self.half_depth)
            local = core + 1j
        return self.centre + (core + unit(local - core) * (self.rim + radius)) / self.turn

    def span(self, start: complex, end: complex) -> tuple[float, float] | None:
        """The shares of a line between which it is inside. Grazing the edge is not."""
        if self.rim:
            if not self.blocks(start, end, 0):
                return None
            middle, half = share_nearest(start, end, self.centre), self.rim / (abs(end - start) or 1)
            return max(0, middle - half), min(1, middle + half)
        return self.clip(start, end, SLACK)

    def clip(self, start: complex, end: complex, inset: float) -> tuple[float, float] | None:
        """The shares of a line between which it is at least so deep inside the rectangle."""
        a, b = (start - self.centre) * self.turn, (end - self.centre) * self.turn
        first, last = 0.0, 1.0
        origin, half = a.real, self.half_width - inset
        if step := b.real - origin:
            one, other = (-half - origin) / step, (half - origin) / step
            if one > other:
                one, other = other, one
            if one > 1.0 or other < 0.0:
                return None
            first, last = one if one > 0.0 else 0.0, other if other < 1.0 else 1.0
        elif abs(origin) >= half:
            return None
        origin, half = a.imag, self.half_depth - inset
        if step := b.imag - origin:
            one, other = (-half - origin) / step, (half - origin) / step
            if one > other:
                one, other = other, one
            first, last = one if one > first else first, other if other < last else last
        elif abs(origin) >= half:
            return None
        return (first, last) if first <= last else None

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
        a, b = self._local(start), self._local(end)
        for corner in complex(x, y), complex(x, -y), complex(-x, y), complex(-x, -y):
            if off_segment(a, b, corner) < room:
                return True
        return False


class _Round(Protocol):
    centre: complex
    reach: float


R = TypeVar("R", bound=_Round)


def near_line(start: complex, end: complex, width: float, blocks: Iterable[R]) -> list[R]:
    """Those that may come within `width` of a line."""
    way = end - start
    length = abs(way)
    turn, end_room = way.conjugate() / length if length else -1j, length + width
    return [
        block
        for block in blocks
        if abs((local := (block.centre - start) * turn).imag) < block.reach + width
        and -width - block.reach < local.real < end_room + block.reach
    ]


@lru_cache(maxsize=4096)
def _block(id: PieceId, kind: str, pose: Pose, top: float, width: int, depth: int, rounded: bool) -> Block:
    rim = min(width, depth) / 2 if rounded else 0
    return Block(id, kind, pose, top, rim, width / 2 - rim, depth / 2 - rim)


def terrain_block(terrain: Terrain, height: int) -> Block:
    return _block(terrain.id, terrain.kind, terrain.pose, height, terrain.width, terrain.depth, terrain.oval)


def piece_block(piece: Piece, pose: Pose, top: float = inf) -> Block:
    base = piece.profile.base
    return _block(piece.id, piece.kind, pose, top, base.width, base.depth, base.round)
