"""Cutting lines and outlines at straight edges."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from .bearings import Vector
from .frames import PARALLEL, Stretch
from .trigonometry import total

Band = tuple[float, float, float]
"""The ground between two parallel edges, seen from the start of a line and measured across the edges:
how far off the one and the other lie, and how far one step along the line goes."""
Edge = tuple[float, float, float]
"""A straight line: its unit normal, and how far along that it lies."""


def within_bands(
    bands: Iterable[Band],
    first: float = 0.0,
    last: float = 1.0,
    *,
    parallel: float = PARALLEL,
    grazing: bool = False,
) -> Stretch | None:
    """The steps from `first` to `last` at which a line is in all the bands, and so in a convex shape.

    A line that crosses a band by no more than `parallel` a step runs alongside it. If it then lies exactly on
    an edge, it is inside only with `grazing`.
    """
    for low, high, rate in bands:
        if rate > parallel:
            enter, leave = low / rate, high / rate
        elif rate < -parallel:
            enter, leave = high / rate, low / rate
        elif (low <= 0 <= high) if grazing else (low < 0 < high):
            continue
        else:
            return None
        if enter > first:
            first = enter
        if leave < last:
            last = leave
        if first > last:
            return None
    return first, last


def cross(a: Vector, b: Vector, c: Vector, d: Vector) -> bool:
    """Whether two lines cross between their ends."""

    def side(start: Vector, end: Vector, point: Vector) -> float:
        return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])

    return side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0


def clipped(outline: Sequence[Vector], nx: float, ny: float, offset: float) -> list[Vector]:
    """The part of a convex outline where `nx * x + ny * y <= offset`."""
    kept: list[Vector] = []
    for (x0, y0), (x1, y1) in pairwise((*outline[-1:], *outline)):
        before, after = nx * x0 + ny * y0 - offset, nx * x1 + ny * y1 - offset
        if (before < 0 < after) or (after < 0 < before):
            share = before / (before - after)
            kept.append((x0 + (x1 - x0) * share, y0 + (y1 - y0) * share))
        if after <= 0:
            kept.append((x1, y1))
    return kept


def area_beyond(corners: Sequence[Vector], lines: Sequence[Edge]) -> float:
    """The area of the part of a convex outline where `nx * x + ny * y >= least` for each line."""
    for nx, ny, least in lines:
        if not (corners := clipped(corners, -nx, -ny, -least)):
            return 0.0
    return abs(total([ax * by - bx * ay for (ax, ay), (bx, by) in pairwise((*corners, corners[0]))])) / 2
