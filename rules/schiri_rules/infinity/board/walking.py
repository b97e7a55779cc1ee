"""Where a model can stand, and the shortest way there."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, count, pairwise
from math import hypot, pi, sqrt

from schiri_events.values import INCH, Figure, Piece, Pose
from schiri_rules.geometry.bearings import bearing
from schiri_rules.geometry.measure import SLACK
from schiri_rules.geometry.paths import shortest_way
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.geometry.trigonometry import total
from schiri_rules.geometry.upright import (
    Block,
    at,
    length_of,
    near_line,
    off_segment,
    over,
    piece_block,
    point_of,
    polar,
    reaches_into,
    times,
    unit,
)

from ..names import State
from ..troops.troopers import are_hostile, is_conscious
from .contact import radius
from .scene import Scene

_CLEARANCE = 2 * SLACK
_BACK_OFF = INCH // 8
_PLACES_ROUND_A_BASE = 24
_DETOURS_TRIED = 6
_CORNERS_OF_A_YARD = 32


class _NoWay(Exception):
    pass


def route_length(start: Pose, route: Sequence[Pose]) -> int:
    return round(total(hypot(b.x - a.x, b.y - a.y) for a, b in pairwise((start, *route))))


def route_arrow(start: Pose, route: Sequence[Pose]) -> Figure:
    """The arrow that shows the move of a neutral piece."""
    way = tuple(pose.point for pose in (start, *route))
    return Figure("arrow", way, tone="bad", length=route_length(start, route))


def facing_towards(start: Pose, spot: complex) -> int:
    return bearing(start.point, point_of(spot)) if at(start) != spot else start.facing


def around(centre: complex, distance: float, towards: complex) -> Iterator[complex]:
    """The places on a circle, from the one that looks `towards` a spot outwards to either side."""
    first = unit(towards - centre) * distance
    for step in range(_PLACES_ROUND_A_BASE):
        turns = (step + 1) // 2 * (1 if step % 2 else -1)
        yield centre + times(first, polar(1, 2 * pi * turns / _PLACES_ROUND_A_BASE))


class Walker:
    """A model among the others. It passes through friends and the fallen, but never ends on a base."""

    def __init__(self, scene: Scene, piece: Piece, start: Pose | None = None) -> None:
        self.scene, self.piece, self.size = scene, piece, radius(piece)
        self.start = start or pose_of(piece)
        self.platform = scene.platform(at(self.start))

    def _minds(self, other: Piece) -> bool:
        return other.id != self.piece.id and other.conditions.get(State.FOLLOWS) != self.piece.id

    def _foes(self, start: complex, end: complex) -> list[tuple[complex, float]]:
        """The enemies near a leg that bar the way, each as its centre and the distance of contact."""
        return [
            (base.centre, radius(base.piece) + self.size)
            for base in near_line(start, end, self.size, self.scene.bases)
            if self._minds(base.piece) and _bars_way(self.piece, base.piece)
        ]

    def is_free(self, spot: complex, platform: Block | None = None) -> bool:
        """Whether the base would be on the table, and off all bases and scenery but the platform."""
        table, size = self.scene.table, self.size - SLACK
        if not (size <= spot.real <= table.width - size and size <= spot.imag <= table.depth - size):
            return False
        for base in self.scene.bases:
            if length_of(spot - base.centre) < radius(base.piece) + size and self._minds(base.piece):
                return False
        return not any(
            block is not platform and reaches_into(block, spot, size) for block in self.scene.solid
        )

    def is_open(self, start: complex, end: complex) -> bool:
        """Whether a straight leg has no scenery in its way, and no edge to fall from."""
        if self.platform:
            return self.platform.gap(end) < 0
        for block in near_line(start, end, self.size, self.scene.solid):
            if block.blocks(start, end, self.size):
                return False
        return True

    def meets_foe(self, start: complex, end: complex) -> bool:
        for centre, room in self._foes(start, end):
            if off_segment(start, end, centre) < min(room, length_of(start - centre)) - SLACK:
                return True
        return False

    def can_walk(self, route: Sequence[Pose]) -> bool:
        if all(pose.point == self.start.point for pose in route):
            return True
        return self._is_passable(route) and self.is_free(at(route[-1]), self.platform)

    def _is_passable(self, route: Sequence[Pose]) -> bool:
        for a, b in pairwise(map(at, (self.start, *route))):
            if a != b and (not self.is_open(a, b) or self.meets_foe(a, b)):
                return False
        return True

    def can_leap(self, end: Pose, rise: float) -> bool:
        """Whether it can go straight over or onto scenery at most `rise` higher, or down from it."""
        start, spot = at(self.start), at(end)
        level = self.scene.elevation(start)
        crossed = [block for block in self.scene.solid if block.blocks(start, spot, self.size)]
        if any(block.top - level > rise for block in crossed) or self.meets_foe(start, spot):
            return False
        return self.is_free(spot, self.scene.platform(spot))

    def way_to(self, goal: complex) -> list[complex] | None:
        """The corners of the shortest way round scenery, ending with the goal."""
        start = at(self.start)
        if self.is_open(start, goal):
            return [goal]
        if self.platform or not self.is_open(goal, goal):
            return None
        table = self.scene.table
        corners = _corners(self.scene.solid, self.size, table.width, table.depth)
        here, *spots = [(spot.real, spot.imag) for spot in (start, *corners, goal)]
        legs_tried = count(1)

        def is_open(a: tuple[float, float], b: tuple[float, float]) -> bool:
            # A search would try every leg on the table before it gave up.
            if next(legs_tried) == 2 * len(spots) and self._is_walled_off(goal, (start, *corners)):
                raise _NoWay
            return self.is_open(complex(*a), complex(*b))

        try:
            way = shortest_way(here, spots[-1], lambda _: spots, is_open)
        except _NoWay:
            return None
        return [complex(*corner) for corner in way.corners] if way else None

    def _is_walled_off(self, goal: complex, spots: Sequence[complex]) -> bool:
        """Whether only a few of the spots lead to the goal, and the first spot is not among them."""
        inside, outside = [goal], list(spots)
        for place in inside:
            found = {spot for spot in outside if self.is_open(spot, place)}
            inside += found
            if spots[0] in found or len(inside) > _CORNERS_OF_A_YARD:
                return False
            outside = [spot for spot in outside if spot not in found]
        return True

    def _until_contact(self, way: Sequence[complex]) -> float:
        walked = 0.0
        for a, b in pairwise((at(self.start), *way)):
            stops = []
            for centre, room in self._foes(a, b):
                if off_segment(a, b, centre) < min(room, length_of(a - centre)) - SLACK:
                    local = over(centre - a, unit(b - a))
                    stops.append(max(0, local.real - sqrt(max(0, room * room - local.imag * local.imag))))
            if stops:
                return walked + float(min(stops))
            walked += length_of(b - a)
        return walked

    def follow(self, way: Sequence[complex], allowance: int) -> tuple[Pose, ...]:
        """As much of a way as is legal, facing the way it goes. Empty if that is nothing."""
        budget = min(allowance, self._until_contact(way))
        # Rounding the last pose can cost a hair, so a hair less is tried before a real step back.
        for shortfall in chain((0, 1, 2), range(_BACK_OFF, allowance, _BACK_OFF)):
            if budget <= shortfall:
                break
            route = _cut(self.start, way, budget - shortfall)
            if not route or not self.is_free(at(route[-1]), self.platform):
                continue
            if route_length(self.start, route) <= allowance and self._is_passable(route):
                return route
        return ()

    def towards(self, goal: complex, allowance: int) -> tuple[Pose, ...]:
        """The route towards a spot or, if scenery covers it, towards the side of that scenery."""
        table = self.scene.table
        x = min(max(goal.real, self.size), table.width - self.size)
        goal = complex(x, min(max(goal.imag, self.size), table.depth - self.size))
        for block in self.scene.solid:
            if not self.platform and (gap := block.gap(goal)) < self.size:
                goal = block.beside(goal if gap > 0 else at(self.start), self.size + 1)
        return self.follow(self.way_to(goal) or [goal], allowance)

    def places_touching(self, other: Piece) -> Iterator[complex]:
        """The free places in contact with a piece, nearest first."""
        block = piece_block(other, pose_of(other))
        for spot in around(block.centre, block.reach + self.size + INCH, at(self.start)):
            if self.is_free(place := block.beside(spot, self.size), self.platform):
                yield place

    def up_to(self, other: Piece, allowance: int) -> tuple[Pose, ...]:
        """The shortest route into contact with a piece, as far as the allowance goes."""
        if self.scene.touch(self.piece, other, self.start):
            return ()
        for place, _ in zip(self.places_touching(other), range(_DETOURS_TRIED), strict=False):
            if way := self.way_to(place):
                return self.follow(self._round(other, way), allowance)
        return self.towards(at(pose_of(other)), allowance)

    def _round(self, other: Piece, way: list[complex]) -> list[complex]:
        """Adds a corner if the last leg would brush the very base that it is meant to reach."""
        centre, last = at(pose_of(other)), way[-2] if len(way) > 1 else at(self.start)
        if off_segment(last, way[-1], centre) >= radius(other) + self.size - SLACK:
            return way
        corner = centre + unit(way[-1] - centre) * 2 * (radius(other) + self.size)
        usable = self.is_open(last, corner) and self.is_open(corner, way[-1])
        return [*way[:-1], corner, way[-1]] if usable else way


def _bars_way(piece: Piece, other: Piece) -> bool:
    """Whether the other bars the way, as conscious enemies and armed neutral pieces do."""
    return are_hostile(piece, other) and is_conscious(other) and bool(other.side or other.profile.weapons)


@lru_cache(maxsize=256)
def _corners(solid: tuple[Block, ...], size: float, width: int, depth: int) -> tuple[complex, ...]:
    return tuple(
        corner
        for block in solid
        for corner in (at(point_of(spot)) for spot in block.corners(size + _CLEARANCE))
        if size <= corner.real <= width - size and size <= corner.imag <= depth - size
        if all(other.gap(corner) >= size for other in solid)
    )


def _cut(start: Pose, way: Sequence[complex], budget: float) -> tuple[Pose, ...]:
    route, last = [], start
    for spot in way:
        leg = length_of(spot - at(last))
        if leg >= 1 and budget >= 1:
            end = spot if leg <= budget else at(last) + unit(spot - at(last)) * budget
            last = Pose(*point_of(end), facing_towards(last, spot))
            route.append(last)
        budget -= leg
    return tuple(route)
