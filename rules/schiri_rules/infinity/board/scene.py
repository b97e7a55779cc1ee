"""Who sees whom."""

from collections.abc import Sequence
from copy import copy
from itertools import product

from schiri_events.values import Piece, Pose
from schiri_rules.geometry.measure import SLACK
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.geometry.upright import Block, along, at, near_line, over, piece_block

from .. import settings
from ..names import State
from ..troops.vocabulary import Trait
from .contact import Board, level_at, radius
from .sight import HAIR, Sight, aiming_points, is_deep_inside, is_hidden, screens_between
from .terrain import HOLLOW
from .trails import Track


class Scene(Board):
    """The board with its lines of fire. Make a new one after anything has moved."""

    def _scenery(self, start: complex, end: complex, width: float) -> list[Block]:
        return self.solid.near_line(start, end, width) + self.hollow.near_line(start, end, width)

    def _screens(self, start: complex, end: complex, width: float) -> tuple[list[Block], list[Block]]:
        """All that may block sight within `width` of a line, and the solid scenery among that."""
        clouds = self.clouds and near_line(start, end, width, self.clouds)
        solid = self.solid.near_line(start, end, width)
        return clouds + solid + self.hollow.near_line(start, end, width), solid

    def without_smoke(self) -> "Scene":
        clear = copy(self)
        clear.clouds = []
        return clear

    def sight(
        self, viewer: Piece, origin: Pose, target: Piece, aim: Pose, *, all_round: bool = False
    ) -> Sight | None:
        """The line of fire from the centre of the viewer to the middle or either edge of the target."""
        eye, spot, size = at(origin), at(aim), radius(target)
        if not all_round and over(spot - eye, along(origin.facing)).real < -size:
            return None
        near, solid = self._screens(eye, spot, size)
        screens = screens_between(near, eye, radius(viewer), spot, size)
        if screens is None:
            return None
        high, feet = level_at(eye, solid) + self.height(viewer), level_at(spot, solid)
        top, edges = feet + self.height(target), aiming_points(eye, spot, size)
        blockers = screens + self._between(viewer, eye, target, spot, size)
        if all(is_hidden(eye, high, edge, top, blockers) for edge in edges):
            return None
        if Trait.IMPETUOUS in target.profile.traits:
            return Sight(origin, aim, False)
        cover = False
        for block in near:
            if (gap := block.gap(spot)) > size + SLACK or block in self.clouds:
                continue
            if block in screens:
                cover = cover or any(is_hidden(eye, high, edge, feet + HAIR, [block]) for edge in edges)
            else:
                cover = cover or gap < 0 <= block.gap(eye)
        if not cover and State.PRONE in target.conditions and settings.PRONE_COVER.of(self.table):
            cover = feet > self.elevation(eye)
        return Sight(origin, aim, cover)

    def _between(
        self, viewer: Piece, eye: complex, target: Piece, spot: complex, width: float
    ) -> list[Block]:
        """The other models that may come within `width` of a line."""
        return [
            piece_block(
                body.piece, pose_of(body.piece), self.elevation(body.centre) + self.height(body.piece)
            )
            for body in self.bases.near_line(eye, spot, width)
            if body.piece.id != viewer.id and body.piece.id != target.id
        ]

    def sees(self, viewer: Piece, target: Piece, trail: Sequence[Pose]) -> bool:
        """Whether a model that stands still has line of fire to any point of a trail."""
        return self.watches(viewer, target, Track(trail))

    def watches(self, viewer: Piece, target: Piece, track: Track) -> bool:
        """`sees`, for a trail that many models look at."""
        return self.glimpses(viewer, Track((pose_of(viewer),)), target, track)

    def glimpses(
        self, viewer: Piece, own: Track, target: Piece, other: Track, all_round: bool = False
    ) -> bool:
        """Whether there is `sight` between any two points of two tracks. What lies between is sought once."""
        size, own_size = radius(target), radius(viewer)
        lines = [
            (eye, spot)
            for eye, pose in zip(own.spots, own.poses, strict=True)
            for ahead in [along(pose.facing)]
            for spot in other.spots
            if all_round or over(spot - eye, ahead).real >= -size
        ]
        if not lines:
            return False
        width = size + max(own.extent, other.extent)
        near, solid = self._screens(own.middle, other.middle, width)
        tall, other_tall = self.height(viewer), self.height(target)
        if near and _eclipsed(near, solid, own, tall, other, other_tall, max(size, own_size)):
            return False
        models = None
        for eye, spot in reversed(lines):
            if (screens := screens_between(near, eye, own_size, spot, size)) is None:
                continue
            high, top = level_at(eye, solid) + tall, level_at(spot, solid) + other_tall
            for edge in aiming_points(eye, spot, size):
                if not is_hidden(eye, high, edge, top, screens):
                    if models is None:
                        models = self._between(viewer, own.middle, target, other.middle, width)
                    if not is_hidden(eye, high, edge, top, models):
                        return True
        return False

    def in_smoke(self, start: complex, end: complex) -> bool:
        return bool(self.clouds) and any(cloud.blocks(start, end, 0) for cloud in self.clouds)

    def shielded(self, start: complex, piece: Piece, pose: Pose) -> bool:
        """Whether scenery keeps a template that spreads from `start` off the whole of a base."""
        spot, size = at(pose), radius(piece)
        walls = [
            block
            for block in self._scenery(start, spot, size)
            if block.gap(start) >= 0
            if block.kind not in HOLLOW or block.gap(spot) >= 0 or is_deep_inside(block, spot, start, size)
        ]
        source = self.elevation(start) + settings.SMALL_HEIGHT.of(self.table)
        top = self.elevation(spot) + self.height(piece)
        return all(is_hidden(start, source, edge, top, walls) for edge in aiming_points(start, spot, size))


def _eclipsed(
    near: list[Block], solid: list[Block], own: Track, tall: int, other: Track, other_tall: int, margin: float
) -> bool:
    """A quick test that one tall piece of scenery stands between the whole of two tracks.

    A shadow is convex, so if it holds the corners of a track, it holds every point between them.
    """
    ends = list(product(own.corners, other.corners))
    for block in near:
        if block.half_width <= margin or block.half_depth <= margin:
            continue
        for eye, spot in ends:
            if not block.clip(eye, spot, margin):
                break
        else:
            if _towers_over(block, own, tall, solid) and _towers_over(block, other, other_tall, solid):
                return True
    return False


def _towers_over(block: Block, track: Track, height: int, solid: list[Block]) -> bool:
    """Whether a track stays outside a block that is taller than a model anywhere on it."""
    for corner in track.corners:
        if block.top < height + level_at(corner, solid):
            return False
    return block.gap(track.middle) >= track.extent or not any(block.gap(spot) < 0 for spot in track.spots)
