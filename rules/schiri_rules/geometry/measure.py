"""Distances, contact and free paths between shapes."""

from collections.abc import Callable, Iterable
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from schiri_events.values import Figure, Point

from .bearings import Vector, whole
from .shapes import Shape, segment

SLACK = 3
"""Poses are rounded, so bases within 0.3 mm touch, and may reach that far into each other."""


def boxes_within(a: Shape, b: Shape, reach: float = 0) -> bool:
    """A quick test that is true whenever the shapes are within reach, and sometimes when they are not."""
    return (
        a.left - reach <= b.right
        and b.left - reach <= a.right
        and a.bottom - reach <= b.top
        and b.bottom - reach <= a.top
    )


def _clearance(a: Shape, b: Shape) -> float:
    if len(a.corners) == len(b.corners) == 1:
        (ax, ay), (bx, by) = a.corners[0], b.corners[0]
        return abs(complex(ax - bx, ay - by)) - a.radius - b.radius
    return float(shapely.distance(a.core, b.core)) - a.radius - b.radius


def gap(a: Shape, b: Shape) -> int:
    """Between the nearest edges."""
    return max(0, round(_clearance(a, b)))


def within(a: Shape, b: Shape, reach: int) -> bool:
    return boxes_within(a, b, reach + 1) and gap(a, b) <= reach


def touches(a: Shape, b: Shape) -> bool:
    """In contact or overlapping."""
    return within(a, b, SLACK)


@lru_cache(maxsize=4096)
def _inside(shape: Shape) -> BaseGeometry:
    return shapely.buffer(shape.area, -SLACK, join_style="mitre")


def overlaps(a: Shape, b: Shape) -> bool:
    """Deeper than contact. Pass the shape that moves first: work on the second is remembered."""
    if not boxes_within(a, b, -SLACK):
        return False
    if a.radius + b.radius > SLACK:
        return _clearance(a, b) < -SLACK
    thin, solid = (a, b) if len(b.parts[0]) > 2 else (b, a)
    return bool(shapely.intersects(thin.core, _inside(solid)))


def covers(outer: Shape, inner: Shape) -> bool:
    """Whether the inner shape lies wholly in the convex outer one."""
    if not boxes_within(outer, inner):
        return False
    return bool(shapely.covers(_outside(outer), inner.area))


@lru_cache(maxsize=1024)
def _outside(shape: Shape) -> BaseGeometry:
    return shapely.buffer(shape.area, SLACK, join_style="mitre")


def contains(shape: Shape, point: Vector) -> bool:
    x, y = point
    if not (shape.left <= x <= shape.right and shape.bottom <= y <= shape.top):
        return False
    return _clearance(shape, Shape([point])) <= 0


def inside_box(shape: Shape, left: float, bottom: float, right: float, top: float) -> bool:
    """For the table's edges and for zones."""
    return (
        shape.left >= left - SLACK
        and shape.right <= right + SLACK
        and shape.bottom >= bottom - SLACK
        and shape.top <= top + SLACK
    )


def nearest_points(a: Shape, b: Shape) -> tuple[Point, Point]:
    (ax, ay), (bx, by) = shapely.get_coordinates(shapely.shortest_line(a.core, b.core)).tolist()
    start, end = complex(ax, ay), complex(bx, by)
    way = (end - start) / (abs(end - start) or 1)
    start, end = start + way * a.radius, end - way * b.radius
    return whole((start.real, start.imag)), whole((end.real, end.imag))


def gap_figure(a: Shape, b: Shape) -> Figure:
    """The measurement, drawn."""
    return Figure("line", nearest_points(a, b), length=gap(a, b))


def line_is_clear(start: Vector, end: Vector, blockers: Iterable[Shape]) -> bool:
    """Grazing an edge does not block, and swapping the ends never changes the answer."""
    line = segment(min(start, end), max(start, end))
    return not any(overlaps(line, blocker) for blocker in blockers)


def length_inside(start: Vector, end: Vector, shape: Shape) -> int:
    line = segment(start, end)
    return round(shapely.intersection(line.core, shape.area).length) if boxes_within(line, shape) else 0


def furthest(limit: int, allowed: Callable[[int], bool]) -> int:
    """The greatest whole number up to `limit` that is allowed, given that all below an allowed one are."""
    if allowed(limit):
        return limit
    low, high = 0, limit
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if allowed(middle) else (low, middle)
    return low
