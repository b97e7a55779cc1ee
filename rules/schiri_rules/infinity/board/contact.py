"""Who stands where, how high, and in contact with whom."""

from collections.abc import Iterable
from functools import lru_cache
from math import hypot, inf

from msgspec import Struct

from schiri_events.values import INCH, Piece, Pose
from schiri_projections.table import Table
from schiri_rules.geometry.measure import SLACK
from schiri_rules.geometry.nearby import Bounds
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.geometry.upright import Block, Uprights, at, length_of, piece_block, reaches_into

from .. import settings
from ..names import SMOKE, State
from ..troops.vocabulary import LARGE_BASE
from .terrain import BUILDING, CLOUD, FIXTURE, OPAQUE, Landscape


def radius(piece: Piece) -> float:
    return piece.profile.base.width / 2


def apart(one: Piece, other: Piece) -> int:
    """The distance from centre to centre."""
    here, there = pose_of(one), pose_of(other)
    return round(hypot(here.x - there.x, here.y - there.y))


class Footing(Struct):
    """Where a base is, and the radius of a circle that holds it."""

    centre: complex
    reach: float
    box: Bounds
    piece: Piece


def _footing(piece: Piece) -> Footing:
    base = piece.profile.base
    reach = base.width / 2 if base.round else hypot(base.width, base.depth) / 2
    x, y, _ = pose_of(piece)
    return Footing(complex(x, y), reach, Bounds(x - reach, y - reach, x + reach, y + reach), piece)


def _stand_in(_: Table, piece: Piece) -> Footing | Block | None:
    """What a piece is to a model that moves or looks: a base, a fixture, or a cloud that has no top."""
    traits = piece.profile.traits
    if piece.pose is None:
        return None
    if FIXTURE in traits:
        return piece_block(piece, piece.pose, INCH)
    if CLOUD not in traits:
        return _footing(piece)
    return piece_block(piece, piece.pose) if piece.kind == SMOKE or OPAQUE in traits else None


@lru_cache(maxsize=128)
def _with_fixtures(landscape: Landscape, *fixtures: Block) -> Uprights[Block]:
    return Uprights((*landscape.solid, *fixtures))


class _Survey:
    def __init__(self, table: Table) -> None:
        landscape, pieces = table.landscape(Landscape), table.by_piece(_stand_in).values()
        blocks = [piece for piece in pieces if type(piece) is Block]
        self.solid = _with_fixtures(landscape, *[block for block in blocks if block.top < inf])
        self.hollow, self.clouds = landscape.hollow, [block for block in blocks if block.top == inf]
        self.bases = Uprights([piece for piece in pieces if type(piece) is Footing])
        self.bodies = [base.piece for base in self.bases]


def level_at(spot: complex, solid: Iterable[Block]) -> float:
    """How high a model at a spot stands, given all the solid scenery that is near it."""
    for block in solid:
        if reaches_into(block, spot):
            return block.top
    return 0


class Board:
    """The pieces and scenery as they stand now. Make a new one after anything has moved."""

    def __init__(self, table: Table) -> None:
        survey = table.board(_Survey)
        self.table, self.solid, self.hollow = table, survey.solid, survey.hollow
        self.bodies, self.clouds, self.bases = survey.bodies, survey.clouds, survey.bases

    def platform(self, spot: complex) -> Block | None:
        """The solid scenery that a model at this spot stands on."""
        for block in self.solid.round(spot):
            if reaches_into(block, spot):
                return block
        return None

    def elevation(self, spot: complex) -> float:
        return level_at(spot, self.solid.round(spot))

    def height(self, piece: Piece) -> int:
        if State.PRONE in piece.conditions:
            return settings.PRONE_HEIGHT.of(self.table)
        large = piece.profile.base.width >= LARGE_BASE.width
        return (settings.LARGE_HEIGHT if large else settings.SMALL_HEIGHT).of(self.table)

    def is_indoors(self, pose: Pose) -> bool:
        spot = at(pose)
        return any(block.kind == BUILDING and reaches_into(block, spot) for block in self.hollow.round(spot))

    def neighbours(self) -> list[tuple[Piece, Piece]]:
        """The pairs of models that are near enough to touch, from left to right."""
        bases, pairs = sorted(self.bases, key=lambda base: base.centre.real), []
        widest = max([base.reach for base in bases], default=0)
        for place, one in enumerate(bases, 1):
            room = one.reach + widest + 3 * SLACK
            for other in bases[place:]:
                off = other.centre - one.centre
                if off.real > room:
                    break
                if -room < off.imag < room and length_of(off) <= one.reach + other.reach + 2 * SLACK:
                    pairs.append((one.piece, other.piece))
        return pairs

    def gap(self, one: Piece, other: Piece, pose: Pose | None = None) -> float:
        """The gap between two bases. The first is round, and may be tried at another pose."""
        return piece_block(other, pose_of(other)).gap(at(pose or pose_of(one))) - radius(one)

    def beside(self, other: Piece, spot: complex, size: float) -> complex:
        """Where a base of that radius touches a piece, on the side of a spot."""
        return piece_block(other, pose_of(other)).beside(spot, size)

    def touch(self, one: Piece, other: Piece, pose: Pose | None = None) -> bool:
        """Whether two bases touch, with at most an inch of height between them."""
        if self.gap(one, other, pose) > SLACK:
            return False
        level = self.elevation(at(pose or pose_of(one)))
        return FIXTURE in other.profile.traits or abs(level - self.elevation(at(pose_of(other)))) <= INCH
