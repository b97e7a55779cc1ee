"""The units on the board as shapes. Whatever is measured on one position is remembered with it."""

from collections.abc import Callable, Hashable
from functools import cached_property, lru_cache
from math import hypot
from typing import Any, TypeVar

from schiri_events.values import Base, Piece, PieceId, Side
from schiri_projections.table import Table
from schiri_rules.geometry import measure, shapes
from schiri_rules.geometry.shapes import Shape
from schiri_rules.kernel.memory import steady

from ..names import UNIT
from ..troops import flies
from .convex import TOUCH, meet
from .formations import Stands, connected, shapes_of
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

    @cached_property
    def in_one_piece(self) -> bool:
        return connected(self.parts)

    def touches(self, shape: Shape) -> bool:
        """A convex shape."""
        return measure.boxes_within(self.shape, shape, TOUCH) and any(meet(own, shape) for own in self.parts)

    def is_within(self, shape: Shape, reach: int) -> bool:
        if not measure.boxes_within(self.shape, shape, reach):
            return False
        return any(meet(own, shape, reach + 1) and near(own, shape, reach) for own in self.parts)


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

    def _around(self, body: Body, reach: int) -> list[Body]:
        """The enemies that may be within reach."""
        own = body.shape
        left, right, bottom, top = own.left - reach, own.right + reach, own.bottom - reach, own.top + reach
        return [
            foe
            for foe in self.bodies
            if foe.side != body.side
            and foe.shape.bottom - 1 <= top
            and foe.shape.top + 1 >= bottom
            and foe.shape.left - 1 <= right
            and foe.shape.right + 1 >= left
        ]

    def enemies_within(self, body: Body, reach: int) -> list[Body]:
        """The nearest first."""
        found = [foe for foe in self._around(body, reach) if near(body.shape, foe.shape, reach)]
        return sorted(found, key=lambda foe: apart(body.shape, foe.shape)) if len(found) > 1 else found

    def threatened(self, body: Body, reach: int) -> bool:
        return any(near(body.shape, foe.shape, reach) for foe in self._around(body, reach))

    def touching(self, shape: Shape) -> list[PieceId]:
        """The units that touch a convex shape."""
        return self.remember(shape, lambda: [body.id for body in self.bodies if body.touches(shape)])

    def near_to(self, shape: Shape, reach: int) -> list[Body]:
        return self.remember((shape, reach), lambda: [b for b in self.bodies if near(shape, b.shape, reach)])

    def on_table(self, shape: Shape) -> bool:
        return measure.inside_box(shape, 0, 0, self.land.width, self.land.depth)


_board = lru_cache(maxsize=256)(Board)


@steady
def board_of(table: Table) -> Board:
    units = [piece for piece in table.pieces.values() if piece.stands and piece.kind == UNIT]
    return _board(landscape_of(table), tuple(map(body_of, units)))
