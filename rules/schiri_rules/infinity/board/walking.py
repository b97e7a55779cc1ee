"""Where a model can stand, and the shortest way there."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from math import hypot, pi, sqrt

from schiri_events.values import INCH, Figure, Piece, Pose
from schiri_projections.lazy import lazy
from schiri_rules.geometry.bearings import Vector, bearing
from schiri_rules.geometry.measure import SLACK
from schiri_rules.geometry.paths import Way, shortest_way, way_round
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.geometry.trigonometry import total
from schiri_rules.geometry.upright import (
    Block,
    at,
    length_of,
    off_segment,
    over,
    piece_block,
    point_of,
    polar,
    reaches_into,
    times,
    unit,
)

from ..mends import BOUNDED_SEARCH
from ..names import State
from ..troops.troopers import are_hostile, is_conscious
from .contact import radius
from .scene import Scene

_CLEARANCE = 2 * SLACK
_BACK_OFF = INCH // 8
_PLACES_ROUND_A_BASE = 24
_DETOURS_TRIED = 6
LEGS_TRIED = 300
"""For one move, in the search for a way round scenery."""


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
        self.gave_up = False
        """Whether a search has ended before it found a way, or found that there is none."""
        self._steps = iter(range(LEGS_TRIED))

    @lazy
    def platform(self) -> Block | None:
        return self.scene.platform(at(self.start))

    def _minds(self, other: Piece) -> bool:
        return other.id != self.piece.id and other.conditions.get(State.FOLLOWS) != self.piece.id

    def _foes(self, start: complex, end: complex) -> list[tuple[complex, float]]:
        """The enemies near a leg that bar the way, each as its centre and the distance of contact."""
        return [
            (base.centre, radius(base.piece) + self.size)
            for base in self.scene.bases.near_line(start, end, self.size)
            if self._minds(base.piece) and _bars_way(self.piece, base.piece)
        ]

    def is_free(self, spot: complex, platform: Block | None = None) -> bool:
        """Whether the base would be on the table, and off all bases and scenery but the platform."""
        table, size = self.scene.table, self.size - SLACK
        if not (size <= spot.real <= table.width - size and size <= spot.imag <= table.depth - size):
            return False
        for base in self.scene.bases.round(spot, size):
            if length_of(spot - base.centre) < radius(base.piece) + size and self._minds(base.piece):
                return False
        for block in self.scene.solid.round(spot, size):
            if block is not platform and reaches_into(block, spot, size):
                return False
        return True

    def is_open(self, start: complex, end: complex) -> bool:
        """Whether a straight leg has no scenery in its way, and no edge to fall from."""
        if self.platform:
            return self.platform.gap(end) < 0
        return self._first_in_the_way(start, end) is None

    def _first_in_the_way(self, start: complex, end: complex) -> Block | None:
        nearby = self.scene.solid.near_line(start, end, self.size)
        for block in sorted(nearby, key=lambda block: length_of(block.centre - start)):
            if block.blocks(start, end, self.size):
                return block
        return None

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
        nearby = self.scene.solid.near_line(start, spot, self.size)
        crossed = [block for block in nearby if block.blocks(start, spot, self.size)]
        if any(block.top - level > rise for block in crossed) or self.meets_foe(start, spot):
            return False
        return self.is_free(spot, self.scene.platform(spot))

    def way_to(self, goal: complex) -> list[complex] | None:
        """The corners of the shortest way round scenery, ending with the goal.

        If the search gives up, they end as near to the goal as it had come.
        """
        start = at(self.start)
        if self.is_open(start, goal):
            return [goal]
        if self.platform or not self.is_open(goal, goal):
            return None
        search = self._feel_a_way if BOUNDED_SEARCH.in_force(self.scene.table) else self._try_every_corner
        way = search((start.real, start.imag), (goal.real, goal.imag))
        self.gave_up = way is not None and not way.arrives
        return [complex(*corner) for corner in way.corners] if way else None

    def _feel_a_way(self, start: Vector, goal: Vector) -> Way | None:
        ways_past: dict[Block, list[Vector]] = {}

        def detours(a: Vector, b: Vector) -> list[Vector] | None:
            if not (block := self._first_in_the_way(complex(*a), complex(*b))):
                return None
            if block not in ways_past:
                ways_past[block] = list(filter(self._is_on_table, self._corners(block)))
            return ways_past[block]

        return way_round(start, goal, detours, self._steps)

    def _try_every_corner(self, start: Vector, goal: Vector) -> Way | None:
        solid = self.scene.solid
        spots = [
            corner
            for block in solid
            for corner in filter(self._is_on_table, self._corners(block))
            if all(
                other.gap(complex(*corner)) >= self.size for other in solid.round(complex(*corner), self.size)
            )
        ]
        spots.append(goal)
        return shortest_way(start, goal, lambda _: spots, lambda a, b: self.is_open(complex(*a), complex(*b)))

    def _corners(self, block: Block) -> Iterator[Vector]:
        """Where the model's centre is as it walks round a block."""
        return map(point_of, block.corners(self.size + _CLEARANCE))

    def _is_on_table(self, centre: Vector) -> bool:
        table, size = self.scene.table, self.size
        return size <= centre[0] <= table.width - size and size <= centre[1] <= table.depth - size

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
                return self.follow(way if self.gave_up else self._round(other, way), allowance)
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
