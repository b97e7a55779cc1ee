"""The units on the board as shapes, and the distances between them."""

from collections.abc import Iterable
from functools import lru_cache
from math import inf

from schiri_events.values import Base, Piece, PieceId, Side
from schiri_projections.lazy import lazy
from schiri_projections.table import Table
from schiri_rules.geometry import measure, shapes
from schiri_rules.geometry.nearby import Index, close_to, index_of
from schiri_rules.geometry.shapes import Shape
from schiri_rules.geometry.sliding import TOUCH, meet

from ..mends import LOOKS_IN_LOTS
from ..names import UNIT
from ..troops.pieces import flies
from .formations import Stands, connected, shapes_of
from .terrain import FLYER, Landscape, landscape_of


@lru_cache(maxsize=16384)
def apart(a: Shape, b: Shape) -> int:
    """The distance between two shapes."""
    return measure.gap(a, b)


def near(a: Shape, b: Shape, reach: int) -> bool:
    """Whether two shapes are at most `reach` apart."""
    return measure.boxes_within(a, b, reach + 1) and apart(a, b) <= reach


class Body:
    """A unit's stands as shapes: `parts` has one for each, and `shape` is the whole."""

    def __init__(self, piece: PieceId, side: Side | None, stands: Stands, base: Base) -> None:
        self.id, self.side, self.stands, self.base = piece, side, stands, base
        self.parts = shapes_of(stands, base)
        self.shape = shapes.stands(stands, base)

    @lazy
    def in_one_piece(self) -> bool:
        return connected(self.parts)

    def touches(self, shape: Shape) -> bool:
        """Whether any stand touches a convex shape."""
        if measure.boxes_within(self.shape, shape, TOUCH):
            for own in self.parts:
                if meet(own, shape):
                    return True
        return False

    def is_within(self, shape: Shape, reach: int) -> bool:
        if not measure.boxes_within(self.shape, shape, reach):
            return False
        return any(meet(own, shape, reach + 1) and near(own, shape, reach) for own in self.parts)


_body = lru_cache(maxsize=4096)(Body)


def body_of(piece: Piece) -> Body:
    return _body(piece.id, piece.side, piece.stands, piece.profile.base)


def in_contact(a: Body, b: Body) -> bool:
    return measure.boxes_within(a.shape, b.shape, TOUCH) and any(map(a.touches, b.parts))


def linked(bodies: Iterable[Body]) -> list[list[PieceId]]:
    """Sorts units into the groups that contact links."""
    left, groups = list(bodies), []
    while left:
        group = [left.pop(0)]
        for member in group:
            for other in close_to(left, member.shape, TOUCH):
                if in_contact(member, other):
                    group.append(other)
                    left.remove(other)
        groups.append([member.id for member in group])
    return groups


def going(piece: Piece) -> str:
    """The column of the terrain table that applies to a unit."""
    return FLYER if flies(piece) else piece.profile.troop


class Board:
    """The landscape, and the units that stand on it."""

    def __init__(self, land: Landscape, bodies: tuple[Body, ...]) -> None:
        self.land, self.bodies = land, index_of(bodies)
        self.by_id = {body.id: body for body in bodies}

    @lazy
    def _foes(self) -> dict[Side | None, Index[Body]]:
        sides = {body.side for body in self.bodies}
        return {side: index_of(self.enemies(side)) for side in sides}

    def enemies(self, side: Side | None) -> list[Body]:
        return [body for body in self.bodies if body.side != side]

    def enemies_near(self, side: Side | None, shape: Shape, reach: float = 0) -> list[Body]:
        """All enemies within reach of a shape, and some that are a little further."""
        return self._foes.get(side, self.bodies).near(shape, reach)

    def enemies_within(self, body: Body, reach: int) -> list[Body]:
        """The enemies within reach of a unit, the nearest first."""
        if not (foes := self.enemies_near(body.side, body.shape, reach + 1)):
            return []
        gaps = {foe: gap for foe in foes if (gap := apart(body.shape, foe.shape)) <= reach}
        return sorted(gaps, key=gaps.__getitem__)

    def threatened(self, body: Body, reach: int) -> bool:
        """Whether any enemy is within reach of a unit."""
        for foe in self.enemies_near(body.side, body.shape, reach + 1):
            if apart(body.shape, foe.shape) <= reach:
                return True
        return False

    def touching(self, shape: Shape) -> list[PieceId]:
        """The units that touch a convex shape."""
        return [body.id for body in self.bodies.near(shape, TOUCH) if body.touches(shape)]

    def near_to(self, shape: Shape, reach: int) -> list[Body]:
        return [body for body in self.bodies.near(shape, reach + 1) if apart(shape, body.shape) <= reach]

    def on_table(self, shape: Shape) -> bool:
        return measure.inside_box(shape, 0, 0, self.land.width, self.land.depth)


def _body_if_any(_: Table, piece: Piece) -> Body | None:
    return body_of(piece) if piece.stands and piece.kind == UNIT else None


def _survey(table: Table) -> Board:
    return Board(landscape_of(table), tuple(filter(None, table.by_piece(_body_if_any).values())))


def checked_at_once(table: Table) -> float:
    """For how many units near the enemy a list of offers is worked out. The others are checked when tried.

    The more units there are, the longer each takes, and a long list would hold up other games.
    """
    return max(2, 300 // (len(board_of(table).bodies) or 1)) if LOOKS_IN_LOTS.in_force(table) else inf


def board_of(table: Table) -> Board:
    return table.board(_survey)
