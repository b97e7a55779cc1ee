"""Circles, teardrops and random directions."""

from math import pi
from typing import NamedTuple

from schiri_events.values import FULL_TURN, MM, Base, Figure, Piece, Point, Pose
from schiri_projections.table import Table
from schiri_rules.geometry.trigonometry import asin
from schiri_rules.geometry.upright import (
    along,
    at,
    length_of,
    off_segment,
    over,
    point_of,
    polar,
    times,
    unit,
)

from .. import settings
from ..troops.weapons import Template
from .contact import radius

CIRCLE = Base(120 * MM, 120 * MM, round=True)
CIRCLE_RADIUS = CIRCLE.width // 2
_MARKS = 10
_ARC_CORNERS = 10
_ARC = [2 * step / _ARC_CORNERS - 1 for step in range(_ARC_CORNERS + 1)]


def marked_direction(first_mark: int, face: int) -> int:
    """The bearing of the mark that a die names, counted clockwise from mark 1."""
    return (first_mark + settings.MARK_ANGLE * ((face - 1) % _MARKS)) % FULL_TURN


def drift(table: Table, start: Point, direction: int, distance: int, margin: float = 0) -> Point:
    """Where a straight move ends that stops `margin` short of a table edge."""
    way, reach = along(direction), float(distance)
    for origin, step, limit in (start[0], way.real, table.width), (start[1], way.imag, table.depth):
        if abs(step) > 1e-9:
            reach = min(reach, max(0, ((limit - margin if step > 0 else margin) - origin) / step))
    return point_of(at(start) + way * reach)


def flame_size(table: Table, template: Template | None) -> tuple[int, int]:
    """A flame template's length and greatest width."""
    if template is Template.LARGE_TEARDROP:
        return settings.LARGE_FLAME.of(table), settings.LARGE_FLAME_WIDTH.of(table)
    return settings.SMALL_FLAME.of(table), settings.SMALL_FLAME_WIDTH.of(table)


class Blast(NamedTuple):
    """A cone from `tip` with a round end about `centre`; a circle where the two are one."""

    tip: complex
    centre: complex
    radius: float

    def touches(self, piece: Piece, pose: Pose) -> bool:
        spot, size = at(pose), radius(piece)
        if round(length_of(spot - self.centre) - self.radius - size) <= 0:
            return True
        axis = self.centre - self.tip
        length = length_of(axis)
        if length <= self.radius or off_segment(self.tip, self.centre, spot) > self.radius + size + 1:
            return False
        local = over(spot - self.tip, unit(axis))
        beside = over(complex(local.real, abs(local.imag)), polar(1, asin(self.radius / length)))
        if beside.real < 0:
            return length_of(local) <= size
        alongside = beside.real * beside.real <= length * length - self.radius * self.radius
        return alongside and beside.imag <= size

    def figure(self) -> Figure:
        axis = self.centre - self.tip
        if length_of(axis) <= self.radius:
            return Figure("ring", (point_of(self.centre),), round(self.radius), "bad")
        half = pi / 2 + asin(self.radius / length_of(axis))
        way, (tip, centre, size) = unit(axis), self
        arc = [centre + times(way, polar(size, half * share)) for share in _ARC]
        return Figure("area", tuple(map(point_of, (tip, *arc))), tone="bad")


def circle(spot: Point) -> Blast:
    return Blast(at(spot), at(spot), CIRCLE_RADIUS)


def teardrop(table: Table, template: Template | None, shooter: Piece, origin: Pose, aim: Pose) -> Blast:
    length, width = flame_size(table, template)
    way = unit(at(aim) - at(origin))
    tip = at(origin) + way * radius(shooter)
    return Blast(tip, tip + way * (length - width / 2), width / 2)
