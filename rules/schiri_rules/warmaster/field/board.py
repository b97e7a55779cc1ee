"""The units on the board as shapes. Whatever is measured on one position is remembered with it."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from math import hypot
from typing import Any, TypeVar

from schiri_events.values import Base, Piece, PieceId, Side
from schiri_projections.table import Table
from schiri_rules.geometry import measure, shapes
from schiri_rules.geometry.shapes import Shape

from ..names import UNIT
from ..troops import flies
from .convex import TOUCH, meet
from .formations import Stands, shapes_of
from .terrain import FLYER, Landscape, landscape_of

T = TypeVar("T")

apart = lru_cache(maxsize=16384)(measure.gap)
"""The distance between two shapes that are themselves remembered."""


def near(a: Shape, b: Shape, reach: int) -> bool:
    if not measure.boxes_within(a, b, reach + 1):
        return False
    (ax, ay), (bx, by) = a.corners[0], b.corners[0]
    return hypot(ax - bx, ay - by) <= reach or apart(a, b) <= reach


class Body:
    def __init__(self, piece: PieceId, side: Side | None, stands: Stands, base: Base) -> None:
        self.id, self.side, self.stands, self.base = piece, side, stands, base
        self.parts = shapes_of(stands, base)
        self.shape = shapes.stands(stands, base)

    def touches(self, shape: Shape) -> bool:
        """A convex shape."""
        return measure.boxes_within(self.shape, shape, TOUCH) and any(meet(own, shape) for own in self.parts)


_body = lru_cache(maxsize=4096)(Body)


def body_of(piece: Piece) -> Body:
    return _body(piece.id, piece.side, piece.stands, piece.profile.base)


@lru_cache(maxsize=8192)
def _in_contact(a: Body, b: Body) -> bool:
    return any(a.touches(part) for part in b.parts)


def in_contact(a: Body, b: Body) -> bool:
    return measure.boxes_within(a.shape, b.shape, TOUCH) and _in_contact(a, b)


def going(piece: Piece) -> str:
    """The column of the terrain table that applies to a unit."""
    return FLYER if flies(piece) else piece.profile.troop


class Board:
    def __init__(self, land: Landscape, bodies: tuple[Body, ...]) -> None:
        self.land, self.bodies = land, bodies
        self.by_id = {body.id: body for body in bodies}
        self._memo: dict[Hashable, Any] = {}

    def remember(self, key: Hashable, work: Callable[[], T]) -> T:
        """For answers that depend on nothing but the key and this position."""
        if key not in self._memo:
            self._memo[key] = work()
        answer: T = self._memo[key]
        return answer

    def enemies(self, side: Side | None) -> list[Body]:
        return [body for body in self.bodies if body.side != side]

    def enemies_within(self, body: Body, reach: int) -> list[Body]:
        """The nearest first."""
        found = [foe for foe in self.bodies if foe.side != body.side and near(body.shape, foe.shape, reach)]
        return sorted(found, key=lambda foe: apart(body.shape, foe.shape)) if len(found) > 1 else found

    def threatened(self, body: Body, reach: int) -> bool:
        return any(foe.side != body.side and near(body.shape, foe.shape, reach) for foe in self.bodies)

    def on_table(self, shape: Shape) -> bool:
        return measure.inside_box(shape, 0, 0, self.land.width, self.land.depth)


_board = lru_cache(maxsize=256)(Board)


def board_of(table: Table) -> Board:
    bodies = [body_of(piece) for piece in table.pieces.values() if piece.stands and piece.kind == UNIT]
    return _board(landscape_of(table), tuple(bodies))
