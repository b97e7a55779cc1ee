"""The board at one moment: who stands where, and who sees whom."""

from collections.abc import Sequence
from copy import copy
from itertools import compress, pairwise
from math import ceil, hypot
from operator import attrgetter, is_not
from typing import NamedTuple

from msgspec import Struct

from schiri_events.values import INCH, Piece, PieceId, Pose, Terrain
from schiri_projections.table import Table
from schiri_rules.compat.retired import amount, holds
from schiri_rules.geometry.measure import SLACK
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.geometry.upright import (
    Block,
    along,
    at,
    near_line,
    off_segment,
    piece_block,
    terrain_block,
    unit,
)

from .. import settings
from ..names import SMOKE, State
from ..troops.vocabulary import LARGE_BASE, Trait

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
_PRONE = State.PRONE.value
_HAIR = 2 * SLACK
_SPOTS_KEPT = 512
_PIECE = attrgetter("piece")


class Sight(Struct, frozen=True):
    """A line of fire between two poses."""

    origin: Pose
    aim: Pose
    cover: bool

    @property
    def range(self) -> int:
        return round(hypot(self.aim.x - self.origin.x, self.aim.y - self.origin.y))


def radius(piece: Piece) -> float:
    return piece.profile.base.width / 2


def spread(trail: Sequence[Pose]) -> list[Pose]:
    """Poses along a trail, at most an inch apart."""
    poses = [trail[0]]
    for start, end in pairwise(trail):
        a, b = at(start), at(end)
        steps = max(1, ceil(abs(b - a) / _STEP))
        for n in range(1, steps + 1):
            spot = a + (b - a) * n / steps
            poses.append(Pose(round(spot.real), round(spot.imag), end.facing))
    return poses


class Track:
    """A trail, prepared for the many who may look at it."""

    __slots__ = ("corners", "extent", "middle", "poses", "spots")

    def __init__(self, trail: Sequence[Pose]) -> None:
        if len(trail) == 1:
            self.poses, self.middle, self.extent = trail, at(trail[0]), 0.0
            self.corners = self.spots = [self.middle]
            return
        self.poses = spread(trail)
        self.corners, self.spots = list(map(at, trail)), list(map(at, self.poses))
        self.middle = (self.corners[0] + self.corners[-1]) / 2
        self.extent = max([abs(spot - self.middle) for spot in self.spots])


class Footing(Struct):
    """Where a base is, and the radius of a circle that holds it."""

    centre: complex
    reach: float
    piece: Piece


def _footing(piece: Piece) -> Footing:
    base = piece.profile.base
    reach = base.width / 2 if base.round else hypot(base.width, base.depth) / 2
    return Footing(at(pose_of(piece)), reach, piece)


def _is_body(piece: Piece) -> bool:
    traits = piece.profile.traits
    return FIXTURE not in traits and CLOUD not in traits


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
    """Make a new one after anything has moved, or ask `scene_of`."""

    def __init__(self, table: Table) -> None:
        self.table, self._terrain, self._settings = table, table.terrain, table.settings
        self._pieces = list(table.pieces.values())
        ground = _ground(table.terrain)
        self.hollow = ground.hollow
        self.bodies: list[Piece] = []
        self.bases: list[Footing] = []
        self.clouds: list[Block] = []
        fixtures = []
        for piece in self._pieces:
            if (pose := piece.pose) is None:
                continue
            traits = piece.profile.traits
            if FIXTURE in traits:
                fixtures.append(piece_block(piece, pose, _FIXTURE_HEIGHT))
            elif CLOUD not in traits:
                self.bodies.append(piece)
                self.bases.append(_footing(piece))
            elif piece.kind == SMOKE or OPAQUE in traits:
                self.clouds.append(piece_block(piece, pose))
        self.solid = (*ground.solid, *fixtures)
        self._scenery = (*self.solid, *self.hollow)
        self._screens = (*self.clouds, *self._scenery)
        self._elevations: dict[complex, float] = {}
        self._silhouettes: dict[PieceId, Block] = {}
        self._neighbours: list[tuple[Piece, Piece]] | None = None
        self._tracks: dict[tuple[Pose, ...], Track] = {}

    def brought_up_to_date(self) -> "Scene":
        """What is known of the scenery, and of the models that have not changed, carries over."""
        table = self.table
        pieces = list(table.pieces.values())
        if table.terrain is not self._terrain or table.settings is not self._settings:
            return Scene(table)
        if pieces == self._pieces:
            return self
        if len(pieces) != len(self._pieces) or len(self._elevations) > _SPOTS_KEPT:
            return Scene(table)
        later = object.__new__(Scene)
        vars(later).update(vars(self))
        later._pieces, later._neighbours, later._tracks = pieces, None, {}
        later._silhouettes = self._silhouettes.copy()
        bases = {base.piece.id: base for base in self.bases}
        for before, piece in compress(
            zip(self._pieces, pieces, strict=True), map(is_not, self._pieces, pieces)
        ):
            if before.id != piece.id or not (_is_body(before) and _is_body(piece)):
                return Scene(table)
            later._silhouettes.pop(piece.id, None)
            if piece.pose:
                bases[piece.id] = _footing(piece)
            else:
                bases.pop(piece.id, None)
        later.bases = list(filter(None, map(bases.get, table.pieces)))
        later.bodies = list(map(_PIECE, later.bases))
        return later

    def without_smoke(self) -> "Scene":
        clear = copy(self)
        clear.clouds, clear._screens = [], self._scenery
        return clear

    def track(self, trail: Sequence[Pose]) -> Track:
        if (track := self._tracks.get(key := tuple(trail))) is None:
            track = self._tracks[key] = Track(key)
        return track

    def _silhouette(self, body: Footing) -> Block:
        piece = body.piece
        if (block := self._silhouettes.get(piece.id)) is None:
            top = self.elevation(body.centre) + self._height(piece)
            block = self._silhouettes[piece.id] = piece_block(piece, pose_of(piece), top)
        return block

    def platform(self, spot: complex) -> Block | None:
        """The solid scenery that a model at this spot stands on."""
        for block in self.solid:
            if abs(spot - block.centre) < block.reach and block.gap(spot) < 0:
                return block
        return None

    def elevation(self, spot: complex) -> float:
        if (level := self._elevations.get(spot)) is None:
            level = self._elevations[spot] = platform.top if (platform := self.platform(spot)) else 0
        return level

    def _height(self, piece: Piece) -> int:
        if _PRONE in piece.conditions:
            return amount(self.table, settings.PRONE_HEIGHT)
        large = piece.profile.base.width >= LARGE_BASE.width
        return amount(self.table, settings.LARGE_HEIGHT if large else settings.SMALL_HEIGHT)

    def neighbours(self) -> list[tuple[Piece, Piece]]:
        """The pairs of bases that may touch, from left to right."""
        if self._neighbours is None:
            self._neighbours = []
            bases = sorted(self.bases, key=attrgetter("centre.real"))
            widest = max([base.reach for base in bases], default=0) + SLACK
            for place, one in enumerate(bases, 1):
                for other in bases[place:]:
                    if other.centre.real - one.centre.real > one.reach + widest:
                        break
                    if abs(other.centre - one.centre) <= one.reach + other.reach + 2 * SLACK:
                        self._neighbours.append((one.piece, other.piece))
        return self._neighbours

    def is_indoors(self, pose: Pose) -> bool:
        spot = at(pose)
        for block in self.hollow:
            if abs(spot - block.centre) < block.reach and block.kind == BUILDING and block.gap(spot) < 0:
                return True
        return False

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
        near = near_line(eye, spot, size, self._screens)
        screens = _screens(near, eye, radius(viewer), spot, size)
        if screens is None:
            return None
        high, feet = self.elevation(eye) + self._height(viewer), self.elevation(spot)
        top, edges = feet + self._height(target), _edges(eye, spot, size)
        blockers = screens + self._between(viewer, eye, target, spot, size)
        if all(_is_hidden(eye, high, edge, top, blockers) for edge in edges):
            return None
        if Trait.IMPETUOUS in target.profile.traits:
            return Sight(origin, aim, False)
        cover = False
        for block in near:
            if (gap := block.gap(spot)) > size + SLACK or block in self.clouds:
                continue
            if block in screens:
                cover = cover or any(_is_hidden(eye, high, edge, feet + _HAIR, [block]) for edge in edges)
            else:
                cover = cover or gap < 0 <= block.gap(eye)
        if not cover and _PRONE in target.conditions and holds(self.table, settings.PRONE_COVER):
            cover = feet > self.elevation(eye)
        return Sight(origin, aim, cover)

    def _between(
        self, viewer: Piece, eye: complex, target: Piece, spot: complex, width: float
    ) -> list[Block]:
        """The other models that may come within `width` of a line."""
        return [
            self._silhouette(body)
            for body in near_line(eye, spot, width, self.bases)
            if body.piece.id != viewer.id and body.piece.id != target.id
        ]

    def sees(self, viewer: Piece, target: Piece, trail: Sequence[Pose]) -> bool:
        """Whether a model that stands still has line of fire to any point of a trail."""
        return self.glimpses(viewer, self.track((pose_of(viewer),)), target, self.track(trail))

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
            if all_round or ((spot - eye) / ahead).real >= -size
        ]
        if not lines:
            return False
        width = size + max(own.extent, other.extent)
        near = near_line(own.middle, other.middle, width, self._screens)
        tall, other_tall = self._height(viewer), self._height(target)
        if near and self._eclipsed(near, own, tall, other, other_tall, max(size, own_size)):
            return False
        models = None
        for eye, spot in reversed(lines):
            if (screens := _screens(near, eye, own_size, spot, size)) is None:
                continue
            high, top = self.elevation(eye) + tall, self.elevation(spot) + other_tall
            for edge in _edges(eye, spot, size):
                if not _is_hidden(eye, high, edge, top, screens):
                    if models is None:
                        models = self._between(viewer, own.middle, target, other.middle, width)
                    if not _is_hidden(eye, high, edge, top, models):
                        return True
        return False

    def _eclipsed(
        self, near: list[Block], own: Track, tall: int, other: Track, other_tall: int, margin: float
    ) -> bool:
        """A quick test that one tall piece of scenery stands between the whole of two tracks.

        A shadow is convex, so if it holds the corners of a track, it holds every point between them.
        """
        ends = [(eye, spot) for eye in own.corners for spot in other.corners]
        for block in near:
            if block.half_width <= margin or block.half_depth <= margin:
                continue
            for eye, spot in ends:
                if not block.clip(eye, spot, margin):
                    break
            else:
                if self._towers_over(block, own, tall) and self._towers_over(block, other, other_tall):
                    return True
        return False

    def _towers_over(self, block: Block, track: Track, height: int) -> bool:
        """Over a model anywhere on a track, which stays outside the block."""
        if block.gap(track.middle) < track.extent and any(block.gap(spot) < 0 for spot in track.spots):
            return False
        return block.top >= height + max(map(self.elevation, track.corners))

    def in_smoke(self, start: complex, end: complex) -> bool:
        return bool(self.clouds) and any(cloud.blocks(start, end, 0) for cloud in self.clouds)

    def shielded(self, start: complex, piece: Piece, pose: Pose) -> bool:
        """Whether scenery keeps a template that spreads from `start` off the whole of a base."""
        spot, size = at(pose), radius(piece)
        walls = [
            block
            for block in near_line(start, spot, size, self._scenery)
            if block.gap(start) >= 0
            if block.kind not in HOLLOW or block.gap(spot) >= 0 or _buried(block, spot, start, size)
        ]
        source = self.elevation(start) + amount(self.table, settings.SMALL_HEIGHT)
        top = self.elevation(spot) + self._height(piece)
        return all(_is_hidden(start, source, edge, top, walls) for edge in _edges(start, spot, size))


def scene_of(table: Table) -> Scene:
    """One scene for as long as nothing changes. A drag, whose trails are countless, makes its own."""
    last: Scene | None = table.scrap.get(Scene)
    scene = table.scrap[Scene] = last.brought_up_to_date() if last else Scene(table)
    return scene


def _edges(eye: complex, spot: complex, size: float) -> tuple[complex, ...]:
    side = unit(spot - eye) * 1j * (size - _HAIR)
    return spot, spot + side, spot - side


def _screens(
    near: list[Block], eye: complex, own_size: float, spot: complex, size: float
) -> list[Block] | None:
    """Those of the blocks that neither model is in. None if one is too deep inside to see or be seen."""
    screens = []
    for block in near:
        if block.kind in HOLLOW:
            mine = abs(eye - block.centre) < block.reach and block.gap(eye) < 0
            theirs = abs(spot - block.centre) < block.reach and block.gap(spot) < 0
            if mine != theirs and (
                _buried(block, eye, spot, own_size) if mine else _buried(block, spot, eye, size)
            ):
                return None
            if mine or theirs:
                continue
        screens.append(block)
    return screens


def _buried(block: Block, inner: complex, outer: complex, size: float) -> bool:
    """Whether a base inside hollow terrain is too far from the edge at which a line from outside comes in."""
    span = None if block.rim else block.span(inner, outer)
    depth = span[1] * abs(outer - inner) + SLACK if span else -block.gap(inner)
    return round(depth - size) > WINDOW


def _is_hidden(eye: complex, high: float, spot: complex, low: float, blocks: list[Block]) -> bool:
    """Whether a block hides a spot from the eye, given the heights of the two."""
    least, rise = high if high < low else low, low - high
    for block in blocks:
        if (
            block.top >= least
            and (span := block.span(eye, spot))
            and block.top >= high + rise * (span[1] if rise < 0 else span[0])
        ):
            return True
    return False


def off_trail(trail: Sequence[Pose], spot: complex) -> float:
    """From a spot to the nearest point of a trail."""
    if len(trail) <= 2:
        return off_segment(at(trail[0]), at(trail[-1]), spot)
    return min([off_segment(at(start), at(end), spot) for start, end in pairwise(trail)])


def in_zone_of_control(piece: Piece, trail: Sequence[Pose]) -> bool:
    return round(off_trail(trail, at(pose_of(piece)))) <= settings.ZONE_OF_CONTROL


def apart(one: Piece, other: Piece) -> int:
    """Centre to centre."""
    here, there = pose_of(one), pose_of(other)
    return round(hypot(here.x - there.x, here.y - there.y))
