"""When a line or a sliding stand meets a convex shape.

Shapely tells whether two shapes meet, but not how far one slides before it does; and a sight line asks
hundreds of such questions, each cheaper here than a call into it.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import cos, hypot, inf, pi, sin

import shapely

from schiri_rules.geometry.bearings import Vector
from schiri_rules.geometry.measure import boxes_within
from schiri_rules.geometry.shapes import Shape

TOUCH = 10
"""Stands within a millimetre of each other touch."""
GIVE = 6
"""How far they may reach into each other, since every turn of a unit rounds each of its stands anew."""
_DISC_CORNERS = 32

Axis = tuple[float, float, float, float]
"""A unit normal, and how far the shape extends along it from and to."""


def outline(shape: Shape) -> Sequence[Vector]:
    if len(shape.corners) > 1:
        return shape.corners
    (x, y), step = shape.corners[0], 2 * pi / _DISC_CORNERS
    return [
        (x + shape.radius * sin(n * step), y + shape.radius * cos(n * step)) for n in range(_DISC_CORNERS)
    ]


@lru_cache(maxsize=8192)
def _axes(shape: Shape) -> tuple[Sequence[Vector], list[Axis]]:
    points = outline(shape)
    axes: list[Axis] = []
    for (ax, ay), (bx, by) in zip(points, [*points[1:], points[0]], strict=True):
        if size := hypot(bx - ax, by - ay):
            nx, ny = (by - ay) / size, (ax - bx) / size
            if all(abs(nx * axis[1] - ny * axis[0]) > 1e-6 for axis in axes):
                along = [nx * x + ny * y for x, y in points]
                axes.append((nx, ny, min(along), max(along)))
    return points, axes


def clip(start: Vector, end: Vector, shape: Shape, grow: float = 0) -> tuple[float, float] | None:
    """The part of a line that lies in the shape, as fractions of the line."""
    (x, y), (ex, ey) = start, end
    if x < ex:
        if ex < shape.left - grow or x > shape.right + grow:
            return None
    elif x < shape.left - grow or ex > shape.right + grow:
        return None
    if y < ey:
        if ey < shape.bottom - grow or y > shape.top + grow:
            return None
    elif y < shape.bottom - grow or ey > shape.top + grow:
        return None
    first, last = 0.0, 1.0
    for nx, ny, low, high in _axes(shape)[1]:
        at, rate = nx * x + ny * y, nx * (ex - x) + ny * (ey - y)
        if -1e-9 < rate < 1e-9:
            if not low - grow <= at <= high + grow:
                return None
            continue
        enter, leave = (low - grow - at) / rate, (high + grow - at) / rate
        if rate < 0:
            enter, leave = leave, enter
        if enter > first:
            first = enter
        if leave < last:
            last = leave
        if first > last:
            return None
    return first, last


def holds(shape: Shape, point: Vector, grow: float = 0) -> bool:
    return clip(point, point, shape, grow) is not None


def _apart_by(a: Shape, b: Shape, margin: float) -> bool:
    (a_points, a_axes), (b_points, b_axes) = _axes(a), _axes(b)
    for axes, points in (a_axes, b_points), (b_axes, a_points):
        for nx, ny, low, high in axes:
            beyond = before = True
            for x, y in points:
                along = nx * x + ny * y
                beyond, before = beyond and along - high > margin, before and low - along > margin
                if not (beyond or before):
                    break
            else:
                return True
    return False


def collide(a: Shape, b: Shape) -> bool:
    """Deeper than contact."""
    return boxes_within(a, b, -GIVE) and not _apart_by(a, b, -GIVE)


def meet(a: Shape, b: Shape, reach: float = TOUCH) -> bool:
    """In contact or overlapping."""
    return boxes_within(a, b, reach) and not _apart_by(a, b, reach)


def free_run(mover: Shape, way: Vector, obstacle: Shape, limit: float) -> float:
    """How far a shape slides along a unit vector before it runs into another; infinite beyond `limit`."""
    dx, dy = way[0] * limit, way[1] * limit
    if (
        mover.left + min(0, dx) > obstacle.right
        or mover.right + max(0, dx) < obstacle.left
        or mover.bottom + min(0, dy) > obstacle.top
        or mover.top + max(0, dy) < obstacle.bottom
    ):
        return inf
    (own_points, own_axes), (other_points, other_axes) = _axes(mover), _axes(obstacle)
    contact, enter, leave = -inf, -inf, inf
    for axes, points, sign in (other_axes, own_points, 1), (own_axes, other_points, -1):
        for nx, ny, low, high in axes:
            along = [nx * x + ny * y for x, y in points]
            near, far, rate = low - max(along), high - min(along), sign * (nx * way[0] + ny * way[1])
            if abs(rate) < 1e-6:
                if near > -GIVE or far < GIVE:
                    return inf
                continue
            if rate < 0:
                near, far, rate = -far, -near, -rate
            contact = max(contact, near / rate)
            enter, leave = max(enter, (near + GIVE) / rate), min(leave, (far - GIVE) / rate)
    return max(0.0, contact) if enter < min(leave, limit) and leave > 0 else inf


def without(shape: Shape, holes: Sequence[Shape]) -> list[Shape]:
    """What is left of a shape, in convex parts."""
    cuts = [shapely.Polygon(outline(hole)) for hole in holes if collide(shape, hole)]
    if not cuts:
        return [shape]
    left = shapely.Polygon(outline(shape)).difference(shapely.union_all(cuts))
    parts = []
    for part in shapely.get_parts(left):
        convex = part.convex_hull.area - part.area < 1
        parts += [part] if convex else list(shapely.get_parts(shapely.constrained_delaunay_triangles(part)))
    rings = [shapely.get_coordinates(part).tolist()[:-1] for part in parts if part.area > TOUCH**2]
    return [Shape([(x, y) for x, y in ring]) for ring in rings]
