"""The outline of round ground, and lines and points against it without trying each of its many edges.

Seen in its own axes, such an outline has its corners evenly on the unit circle. A line that enters the circle
between two corners can enter the outline only through the edge that joins them.
"""

from collections.abc import Sequence
from math import dist, floor, hypot, pi, sqrt
from typing import NamedTuple

from schiri_events.values import Pose

from .bearings import Vector, to_table
from .trigonometry import cosine, rough_atan2, sine_and_cosine

CORNERS = 32
STEP = 2 * pi / CORNERS
CIRCLE = [sine_and_cosine(n * STEP) for n in range(CORNERS)]
NORMALS = [sine_and_cosine((n + 0.5) * STEP) for n in range(CORNERS)]
EDGE = cosine(STEP / 2)
"""How far the edges are from the middle."""


def oval_outline(pose: Pose, width: float, depth: float) -> list[Vector]:
    """Clockwise from the front."""
    return [to_table(pose, right * width / 2, ahead * depth / 2) for right, ahead in CIRCLE]


def corner_towards(right: float, ahead: float) -> int:
    """The number of the corner that lies furthest in a direction."""
    return round(rough_atan2(right, ahead) / STEP)


def _edge_towards(right: float, ahead: float) -> Vector:
    return NORMALS[floor(rough_atan2(right, ahead) / STEP)]


class Oval(NamedTuple):
    """Its middle, and two vectors whose products with an offset give the place in the unit circle."""

    x: float
    y: float
    right_x: float
    right_y: float
    ahead_x: float
    ahead_y: float

    def holds(self, point: Vector) -> bool:
        x, y, rx, ry, ax, ay = self
        x, y = point[0] - x, point[1] - y
        u, v = x * rx + y * ry, x * ax + y * ay
        nx, ny = _edge_towards(u, v)
        return nx * u + ny * v <= EDGE

    def extent(self, nx: float, ny: float) -> tuple[float, float]:
        """From how far to how far it lies along a unit vector."""
        x, y, rx, ry, ax, ay = self
        scale = rx * ay - ry * ax
        u, v = (nx * ay - ny * ax) / scale, (ny * rx - nx * ry) / scale
        corner_u, corner_v = CIRCLE[corner_towards(u, v)]
        middle, half = nx * x + ny * y, u * corner_u + v * corner_v
        return middle - half, middle + half

    def pass_at(self, start: Vector, ends: Sequence[Vector]) -> list[float]:
        """How near each line from one point comes to the middle, where the corners are 1 away from it."""
        (x, y, rx, ry, ax, ay), (x0, y0) = self, start
        x, y = x0 - x, y0 - y
        u, v, found = x * rx + y * ry, x * ax + y * ay, []
        for x1, y1 in ends:
            dx, dy = x1 - x0, y1 - y0
            du, dv = dx * rx + dy * ry, dx * ax + dy * ay
            share = -(u * du + v * dv) / (du * du + dv * dv or 1.0)
            share = 1.0 if share > 1.0 else share if share > 0.0 else 0.0
            found.append(hypot(u + share * du, v + share * dv))
        return found

    def clip(self, start: Vector, end: Vector) -> tuple[float, float] | None:
        """The part of a line that lies in it, as fractions of the line."""
        x, y, rx, ry, ax, ay = self
        x, y, dx, dy = start[0] - x, start[1] - y, end[0] - start[0], end[1] - start[1]
        u, v, du, dv = x * rx + y * ry, x * ax + y * ay, dx * rx + dy * ry, dx * ax + dy * ay
        if not (square := du * du + dv * dv):
            return (0.0, 1.0) if self.holds(start) else None
        nearest = -(u * du + v * dv) / square
        if (room := nearest * nearest + (1 - u * u - v * v) / square) <= 0:
            return None
        enter, leave = nearest - sqrt(room), nearest + sqrt(room)
        nx, ny = _edge_towards(u + enter * du, v + enter * dv)
        mx, my = _edge_towards(u + leave * du, v + leave * dv)
        inwards, outwards = nx * du + ny * dv, mx * du + my * dv
        if not inwards < 0 < outwards:
            return None
        first = max(0.0, (EDGE - nx * u - ny * v) / inwards)
        last = min(1.0, (EDGE - mx * u - my * v) / outwards)
        return (first, last) if first <= last else None


def oval_through(corners: Sequence[Vector]) -> Oval | None:
    """The oval that has these corners, if there is one."""
    if len(corners) != CORNERS:
        return None
    front, side, rear = corners[0], corners[CORNERS // 4], corners[CORNERS // 2]
    x, y = (front[0] + rear[0]) / 2, (front[1] + rear[1]) / 2
    rx, ry, ax, ay = side[0] - x, side[1] - y, front[0] - x, front[1] - y
    expected = [(x + u * rx + v * ax, y + u * ry + v * ay) for u, v in CIRCLE]
    if not (area := rx * ay - ry * ax) or max(map(dist, corners, expected)) > 1e-6:
        return None
    return Oval(x, y, ay / area, -ax / area, -ry / area, rx / area)
