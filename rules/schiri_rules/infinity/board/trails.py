"""Trails: the poses through which a model has passed during an order."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

from schiri_events.values import INCH, Piece, Pose
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.geometry.upright import at, length_of, off_segment

from .. import settings

_STEP = INCH


def spread(trail: Sequence[Pose]) -> list[Pose]:
    """Poses along a trail, at most an inch apart."""
    poses = [trail[0]]
    for start, end in pairwise(trail):
        a, b = at(start), at(end)
        steps = max(1, ceil(length_of(b - a) / _STEP))
        for n in range(1, steps + 1):
            spot = a + (b - a) * n / steps
            poses.append(Pose(round(spot.real), round(spot.imag), end.facing))
    return poses


class Track:
    """A trail as points to look from and at. None is further than `extent` from `middle`."""

    def __init__(self, trail: Sequence[Pose]) -> None:
        self.poses = spread(trail)
        self.corners, self.spots = list(map(at, trail)), list(map(at, self.poses))
        self.middle = (self.corners[0] + self.corners[-1]) / 2
        self.extent = max(length_of(spot - self.middle) for spot in self.spots)


def off_trail(trail: Sequence[Pose], spot: complex) -> float:
    """The distance from a spot to the nearest point of a trail."""
    legs = pairwise(trail) if len(trail) > 1 else [(trail[0], trail[0])]
    return min(off_segment(at(start), at(end), spot) for start, end in legs)


def in_zone_of_control(piece: Piece, trail: Sequence[Pose]) -> bool:
    return round(off_trail(trail, at(pose_of(piece)))) <= settings.ZONE_OF_CONTROL
