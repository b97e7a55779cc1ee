"""Trails: the poses through which a model has passed during an order."""

from collections.abc import Sequence

from schiri_events.values import Piece, Pose
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.geometry.upright import at, length_of, off_trail, spread

from .. import settings


class Track:
    """A trail as points to look from and at. None is further than `extent` from `middle`."""

    def __init__(self, trail: Sequence[Pose]) -> None:
        self.trail = trail
        self.corners = corners = list(map(at, trail))
        self.middle = middle = (corners[0] + corners[-1]) / 2
        if len(trail) == 1:
            self.poses, self.spots, self.extent = [trail[0]], corners, 0.0
        else:
            self.poses = spread(trail)
            self.spots = list(map(at, self.poses))
            self.extent = max([length_of(spot - middle) for spot in self.spots])


def in_zone_of_control(piece: Piece, trail: Sequence[Pose]) -> bool:
    return round(off_trail(trail, at(pose_of(piece)))) <= settings.ZONE_OF_CONTROL
