"""The ground that pieces and terrain cover.

A shape is a core grown by a radius, so round bases measure exactly. Most questions are settled by bounding
boxes or by `frames`, so shapely's form of the core is built on first use.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import pi

import shapely
from shapely.geometry.base import BaseGeometry

from schiri_events.values import Base, Piece, Point, Pose, Terrain, Zone
from schiri_projections.lazy import lazy

from . import ovals
from .bearings import Vector, heading, whole
from .frames import Frame, frame_along, frame_at
from .trigonometry import atan2, sine_and_cosine, total

OVAL_CORNERS = ovals.CORNERS
_ARC_STEP = pi / 32
"""The angle from corner to corner where a round edge is drawn as a polygon."""


class Shape:
    """One or more convex parts, each a point, a segment or an outline, grown by `radius`."""

    __slots__ = ("__dict__", "bottom", "frames", "left", "radius", "right", "top")

    def __init__(self, *parts: Sequence[Vector], radius: float = 0, frames: tuple[Frame, ...] = ()) -> None:
        self.parts, self.radius = parts, radius
        self.corners = parts[0] if len(parts) == 1 else [corner for part in parts for corner in part]
        left, bottom = right, top = self.corners[0]
        for x, y in self.corners:
            if x < left:
                left = x
            elif x > right:
                right = x
            if y < bottom:
                bottom = y
            elif y > top:
                top = y
        self.left: float = left - radius
        self.right: float = right + radius
        self.bottom: float = bottom - radius
        self.top: float = top + radius
        if not frames and len(parts) == 1 and len(parts[0]) <= 2:
            frames = (frame_along(parts[0][0], parts[0][-1]),)
        self.frames = frames
        """One for each part if all are known to be rectangles, else none."""

    @lazy
    def core(self) -> BaseGeometry:
        cores = [_core(part) for part in self.parts]
        return cores[0] if len(cores) == 1 else shapely.GeometryCollection(cores)

    @lazy
    def area(self) -> BaseGeometry:
        """The ground covered, with round edges as polygons: for clipping and drawing, not for distances."""
        if not self.radius:
            return self.core if len(self.parts) == 1 else shapely.union_all(self.core)
        grown = [_core(_grown(part, self.radius)) for part in self.parts]
        return grown[0] if len(grown) == 1 else shapely.union_all(grown)

    @lazy
    def centre(self) -> Vector:
        xs, ys = zip(*self.corners, strict=True)
        return total(xs) / len(xs), total(ys) / len(ys)

    def outline(self) -> tuple[Point, ...]:
        """The convex hull, for a figure."""
        return tuple(whole((x, y)) for x, y in shapely.get_coordinates(self.area.convex_hull).tolist())


def _core(part: Sequence[Vector]) -> BaseGeometry:
    core: BaseGeometry
    if len(part) == 1:
        core = shapely.points(*part[0])
    else:
        core = shapely.linestrings(part) if len(part) == 2 else shapely.polygons(part)
    return core


def _grown(part: Sequence[Vector], radius: float) -> list[Vector]:
    """An arc round each corner. Shapely's `buffer` would take its sines from the system's maths library."""
    hull = _hull([part[0], *part])
    outline = []
    for (x0, y0), (x, y), (x1, y1) in zip(hull[-1:] + hull[:-1], hull, hull[1:] + hull[:1], strict=True):
        start, end = atan2(x - x0, y0 - y), atan2(x1 - x, y - y1)
        turn = (start - end) % (2 * pi) if len(hull) > 1 else 2 * pi
        steps = max(1, round(turn / _ARC_STEP))
        for step in range(steps + (len(hull) > 1)):
            dy, dx = sine_and_cosine(start - step * (turn / steps))
            outline.append((x + radius * dx, y + radius * dy))
    return outline


def disc(centre: Vector, radius: float) -> Shape:
    return Shape([centre], radius=radius)


def segment(start: Vector, end: Vector, radius: float = 0) -> Shape:
    return Shape([start] if start == end else [start, end], radius=radius)


def corners(pose: Pose, width: float, ahead: float, behind: float) -> list[Vector]:
    """Front left, front right, rear right, rear left."""
    dx, dy = heading(pose.facing)
    rx, ry = dy * width / 2, -dx * width / 2
    x, y = pose.x, pose.y
    fx, fy, bx, by = x + dx * ahead, y + dy * ahead, x - dx * behind, y - dy * behind
    return [(fx - rx, fy - ry), (fx + rx, fy + ry), (bx + rx, by + ry), (bx - rx, by - ry)]


def rectangle(pose: Pose, width: float, ahead: float, behind: float) -> Shape:
    return Shape(corners(pose, width, ahead, behind), frames=(frame_at(pose, width, ahead, behind),))


@lru_cache(maxsize=8192)
def block(pose: Pose, base: Base, files: int = 1, ranks: int = 1) -> Shape:
    """Ranks of bases behind the centre of the front one. A short last rank counts as full, like a tray."""
    if base.round and files == ranks == 1:
        return disc(pose.point, base.width / 2)
    return rectangle(pose, base.width * files, base.depth / 2, base.depth * (ranks - 0.5))


@lru_cache(maxsize=4096)
def stands(poses: tuple[Pose, ...], base: Base) -> Shape:
    parts = [block(pose, base) for pose in poses]
    frames = tuple([part.frames[0] for part in parts])
    return Shape(*[part.corners for part in parts], radius=parts[0].radius, frames=frames)


def pose_of(piece: Piece) -> Pose:
    if piece.pose is None:
        raise ValueError(f"{piece.id} is not on the board")
    return piece.pose


def footprint(piece: Piece, pose: Pose | None = None) -> Shape:
    """Where a piece stands, or where its block would at another pose."""
    if piece.stands and pose is None:
        return stands(piece.stands, piece.profile.base)
    pose = pose or pose_of(piece)
    files = max(1, min(piece.files, piece.models + piece.guests))
    return block(pose, piece.profile.base, files, piece.ranks)


def ground(terrain: Terrain) -> Shape:
    return _ground(terrain.pose, terrain.width, terrain.depth, terrain.oval)


@lru_cache(maxsize=2048)
def _ground(pose: Pose, width: int, depth: int, oval: bool) -> Shape:
    if not oval:
        return rectangle(pose, width, depth / 2, depth / 2)
    if width == depth:
        return disc(pose.point, width / 2)
    return Shape(ovals.oval_outline(pose, width, depth))


@lru_cache(maxsize=256)
def zone_shape(zone: Zone) -> Shape:
    right, top = zone.x + zone.width, zone.y + zone.depth
    frame = zone.x + zone.width / 2, zone.y + zone.depth / 2, 0.0, 1.0, zone.width / 2, zone.depth / 2
    return Shape([(zone.x, top), (right, top), (right, zone.y), (zone.x, zone.y)], frames=(frame,))


def sweep(start: Shape, end: Shape) -> Shape:
    """The ground crossed in a straight slide from one place to another."""
    hulls = [_hull([*before, *after]) for before, after in zip(start.parts, end.parts, strict=True)]
    return Shape(*hulls, radius=start.radius)


def _hull(points: list[Vector]) -> list[Vector]:
    """Clockwise."""
    if len(points) == 2:
        return list(dict.fromkeys(points))
    ring = shapely.get_coordinates(shapely.convex_hull(shapely.linestrings(points))).tolist()
    return [(x, y) for x, y in (ring[:-1] if len(ring) > 2 else ring)]
