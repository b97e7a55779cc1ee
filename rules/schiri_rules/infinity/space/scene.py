"""The board at one moment: who stands where, and who sees whom."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from schiri_events.values import INCH, Piece, PieceId, Pose, Terrain
from schiri_projections.table import Table

from ...geometry.measure import SLACK
from ...kernel.pieces import pose_of
from ...kernel.settings import amount, holds
from .. import settings
from ..names import SMOKE, State
from ..vocabulary import LARGE_BASE, Trait
from .blocks import Block, along, at, off_segment, piece_block, point_of, terrain_block, unit

BUILDING = "building"
HOLLOW = frozenset((BUILDING, "ruin", "wood"))
"""Walked into from any side. Sight never passes through, and gets in or out only by a model at the edge."""
FLAT = frozenset(("road", "field", "marsh", "river", "ford", "bridge", "lake", "rubble"))
HEIGHTS = {BUILDING: 4, "ruin": 3, "wood": 4, "tower": 2, "high-wall": 3, "tree": 4}
"""In inches, for terrain that states none; any other kind is 1."""
FIXTURE = "fixture"
"""The trait of a piece that counts as solid scenery."""
CLOUD = "cloud"
"""The trait of a piece that is a template, not a body."""
OPAQUE = "opaque"
"""The trait of a cloud that blocks sight. Smoke always does."""
WINDOW = INCH
"""How near the edge of hollow terrain a base must be to see out and be seen."""
_FIXTURE_HEIGHT = INCH
_STEP = INCH
_HAIR = 2 * SLACK


class Sight(NamedTuple):
    """A line of fire between two poses."""

    origin: Pose
    aim: Pose
    cover: bool

    @property
    def range(self) -> int:
        return round(abs(at(self.aim) - at(self.origin)))


def radius(piece: Piece) -> float:
    return piece.profile.base.width / 2


def spread(trail: Sequence[Pose]) -> list[Pose]:
    """Poses along a trail, at most an inch apart."""
    poses = [trail[0]]
    for start, end in pairwise(trail):
        a, b = at(start), at(end)
        steps = max(1, ceil(abs(b - a) / _STEP))
        poses += [Pose(*point_of(a + (b - a) * n / steps), end.facing) for n in range(1, steps + 1)]
    return poses


class _Ground(NamedTuple):
    terrain: dict[PieceId, Terrain]
    solid: tuple[Block, ...]
    hollow: tuple[Block, ...]


_grounds: dict[int, _Ground] = {}
_GROUNDS_KEPT = 512


def _ground(terrain: dict[PieceId, Terrain]) -> _Ground:
    """A table's terrain is replaced, never changed, so it is known by its identity while we hold it."""
    if (known := _grounds.get(id(terrain))) is None:
        blocks = [
            terrain_block(piece, piece.height or HEIGHTS.get(piece.kind, 1) * INCH)
            for piece in terrain.values()
            if piece.kind not in FLAT
        ]
        if len(_grounds) >= _GROUNDS_KEPT:
            _grounds.clear()
        solid = tuple(block for block in blocks if block.kind not in HOLLOW)
        known = _grounds[id(terrain)] = _Ground(terrain, solid, tuple(b for b in blocks if b.kind in HOLLOW))
    return known


class Scene:
    """Make a new one after anything has moved."""

    def __init__(self, table: Table) -> None:
        self.table = table
        ground = _ground(table.terrain)
        self.hollow = ground.hollow
        self.bodies: list[Piece] = []
        self.clouds: list[Block] = []
        fixtures = []
        for piece in table.pieces.values():
            if piece.pose is None:
                continue
            traits = piece.profile.traits
            if FIXTURE in traits:
                fixtures.append(piece_block(piece, piece.pose, _FIXTURE_HEIGHT))
            elif CLOUD not in traits:
                self.bodies.append(piece)
            elif piece.kind == SMOKE or OPAQUE in traits:
                self.clouds.append(piece_block(piece, piece.pose))
        self.solid = (*ground.solid, *fixtures)
        self._scenery = (*self.solid, *self.hollow)
        self._heights: dict[PieceId, int] = {}
        self._elevations: dict[complex, float] = {}

    def without_smoke(self) -> "Scene":
        clear = copy(self)
        clear.clouds = []
        return clear

    @cached_property
    def _bases(self) -> list[Block]:
        return [piece_block(piece, piece.pose) for piece in self.bodies if piece.pose]

    def _silhouette(self, name: PieceId) -> Block:
        piece = self.table.pieces[name]
        return piece_block(piece, pose_of(piece), self._top(piece, at(pose_of(piece))))

    def platform(self, spot: complex) -> Block | None:
        """The solid scenery that a model at this spot stands on."""
        for block in self.solid:
            if abs(spot - block.centre) < block.reach and block.gap(spot) < 0:
                return block
        return None

    def elevation(self, spot: complex) -> float:
        if spot not in self._elevations:
            self._elevations[spot] = platform.top if (platform := self.platform(spot)) else 0
        return self._elevations[spot]

    def _top(self, piece: Piece, spot: complex) -> float:
        if piece.id not in self._heights:
            large = piece.profile.base.width >= LARGE_BASE.width
            upright = settings.LARGE_HEIGHT if large else settings.SMALL_HEIGHT
            height = settings.PRONE_HEIGHT if State.PRONE in piece.conditions else upright
            self._heights[piece.id] = amount(self.table, height)
        return self.elevation(spot) + self._heights[piece.id]

    def is_indoors(self, pose: Pose) -> bool:
        return any(block.kind == BUILDING and block.gap(at(pose)) < 0 for block in self.hollow)

    def gap(self, one: Piece, other: Piece, pose: Pose | None = None) -> float:
        """Between two bases, the first of them round and perhaps at another pose."""
        return piece_block(other, pose_of(other)).gap(at(pose or pose_of(one))) - radius(one)

    def beside(self, other: Piece, spot: complex, size: float) -> complex:
        """Where a base of that radius touches a piece, on the side of a spot."""
        return piece_block(other, pose_of(other)).beside(spot, size)

    def touch(self, one: Piece, other: Piece, pose: Pose | None = None) -> bool:
        if self.gap(one, other, pose) > SLACK:
            return False
        level = self.elevation(at(pose or pose_of(one)))
        return FIXTURE in other.profile.traits or abs(level - self.elevation(at(pose_of(other)))) <= INCH

    def sight(
        self, viewer: Piece, origin: Pose, target: Piece, aim: Pose, *, all_round: bool = False
    ) -> Sight | None:
        """From the centre of the viewer's base to the middle or either edge of the target."""
        eye, spot, size = at(origin), at(aim), radius(target)
        if not all_round and ((spot - eye) / along(origin.facing)).real < -size:
            return None
        near = self._near(eye, spot, size, (*self.clouds, *self._scenery))
        screens, cover = [], False
        for block in near:
            if block.kind in HOLLOW:
                mine, theirs = block.gap(eye) < 0, block.gap(spot) < 0
                if mine and theirs:
                    continue
                if mine or theirs:
                    if _buried(block, eye, spot, radius(viewer)) if mine else _buried(block, spot, eye, size):
                        return None
                    cover = cover or theirs
                    continue
            screens.append(block)
        side = unit(spot - eye) * 1j * (size - _HAIR)
        edges = spot, spot + side, spot - side
        high, top = self._top(viewer, eye), self._top(target, spot)
        open_lines = [edge for edge in edges if not _hidden(eye, high, edge, top, screens)]
        if not open_lines:
            return None
        between = self._near(eye, spot, size, self._bases)
        others = [self._silhouette(base.id) for base in between if base.id not in (viewer.id, target.id)]
        if others and all(_hidden(eye, high, edge, top, others) for edge in open_lines):
            return None
        if not cover:
            touched = [b for b in screens if b.gap(spot) <= size + SLACK and b not in self.clouds]
            feet = self.elevation(spot) + _HAIR
            cover = bool(touched) and any(_hidden(eye, high, edge, feet, touched) for edge in edges)
        if not cover and State.PRONE in target.conditions and holds(self.table, settings.PRONE_COVER):
            cover = self.elevation(spot) > self.elevation(eye)
        return Sight(origin, aim, cover and Trait.IMPETUOUS not in target.profile.traits)

    @staticmethod
    def _near(start: complex, end: complex, width: float, blocks: Sequence[Block]) -> list[Block]:
        length = abs(end - start)
        turn = unit(end - start).conjugate()
        near = []
        for block in blocks:
            local, room = (block.centre - start) * turn, block.reach + width
            if -room < local.imag < room and -room < local.real < length + room:
                near.append(block)
        return near

    def sees(self, viewer: Piece, target: Piece, trail: Sequence[Pose]) -> bool:
        """Whether a model that stands still has line of fire to any point of a trail."""
        origin = pose_of(viewer)
        if self.eclipsed(viewer, target, trail):
            return False
        return any(self.sight(viewer, origin, target, aim) for aim in reversed(spread(trail)))

    def eclipsed(self, still: Piece, mover: Piece, trail: Sequence[Pose]) -> bool:
        """A quick test that one tall piece of scenery stands between a model and the whole of a trail.

        A shadow is convex, so if it holds the corners of the trail, it holds every point between them.
        """
        eye, spots = at(pose_of(still)), [at(pose) for pose in trail]
        margin = max(radius(still), radius(mover))
        for block in self._near(eye, spots[-1], 0, self._scenery):
            if (
                all(block.pierced(eye, spot, margin) for spot in spots)
                and block.top >= max(self._top(still, eye), *(self._top(mover, spot) for spot in spots))
                and block.gap(eye) >= 0
                and not any(block.blocks(a, b, SLACK) for a, b in pairwise((spots[0], *spots)))
            ):
                return True
        return False

    def in_smoke(self, start: complex, end: complex) -> bool:
        return any(cloud.blocks(start, end, 0) for cloud in self.clouds)

    def shielded(self, start: complex, piece: Piece, pose: Pose) -> bool:
        """Whether scenery keeps a template that spreads from `start` off the whole of a base."""
        spot, size = at(pose), radius(piece)
        walls = [
            block
            for block in self._near(start, spot, size, self._scenery)
            if block.gap(start) >= 0
            if block.kind not in HOLLOW or block.gap(spot) >= 0 or _buried(block, spot, start, size)
        ]
        side = unit(spot - start) * 1j * (size - _HAIR)
        source = self.elevation(start) + amount(self.table, settings.SMALL_HEIGHT)
        top = self._top(piece, spot)
        return all(_hidden(start, source, edge, top, walls) for edge in (spot, spot + side, spot - side))


def _buried(block: Block, inner: complex, outer: complex, size: float) -> bool:
    """Whether a base inside hollow terrain is too far from the edge at which a line from outside comes in."""
    span = None if block.rim else block.span(inner, outer)
    depth = span[1] * abs(outer - inner) + SLACK if span else -block.gap(inner)
    return round(depth - size) > WINDOW


def _hidden(eye: complex, high: float, spot: complex, low: float, blocks: Sequence[Block]) -> bool:
    for block in blocks:
        span = block.span(eye, spot) if block.top >= min(high, low) else None
        if span and block.top >= min(high + (low - high) * share for share in span):
            return True
    return False


def off_trail(trail: Sequence[Pose], spot: complex) -> float:
    """From a spot to the nearest point of a trail."""
    legs = list(pairwise(trail)) or [(trail[0], trail[0])]
    return min(off_segment(at(start), at(end), spot) for start, end in legs)


def in_zone_of_control(piece: Piece, trail: Sequence[Pose]) -> bool:
    return round(off_trail(trail, at(pose_of(piece)))) <= settings.ZONE_OF_CONTROL


def apart(one: Piece, other: Piece) -> int:
    """Centre to centre."""
    return round(abs(at(pose_of(one)) - at(pose_of(other))))
