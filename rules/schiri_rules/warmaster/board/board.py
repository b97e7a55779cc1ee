"""The units on the board as shapes. Whatever is measured on one position is remembered with it."""

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from math import hypot, inf
from typing import Any, TypeVar

from schiri_events.values import Base, Piece, PieceId, Point, Side
from schiri_projections.lazy import lazy
from schiri_projections.table import Table
from schiri_rules.geometry import measure, shapes
from schiri_rules.geometry.frames import distance_between
from schiri_rules.geometry.nearby import close_to
from schiri_rules.geometry.shapes import Shape
from schiri_rules.geometry.sliding import TOUCH, meet

from ..memory import lasting
from ..names import UNIT
from ..troops.pieces import flies
from .formations import Stands, connected, shapes_of
from .terrain import FLYER, Landscape, landscape_of

T = TypeVar("T")
_FEW_PAIRS = 3
_TIE = 1e-6


def _nearest_parts(a: Shape, b: Shape) -> list[tuple[float, int, int]]:
    """Of two shapes made of rectangles: the pairs that may be the nearest, with their distances, in order."""
    sizes = [(x, y, hypot(width, depth)) for x, y, _, _, width, depth in b.frames]
    hopes = [
        (hypot(x - other_x, y - other_y) - size - other_size, one, other)
        for one, (x, y, _, _, width, depth) in enumerate(a.frames)
        for size in [hypot(width, depth)]
        for other, (other_x, other_y, other_size) in enumerate(sizes)
    ]
    found, least = [], inf
    for hope, one, other in sorted(hopes):
        if hope > least + _TIE:
            break
        length = distance_between(a.frames[one], b.frames[other])
        found.append((length, one, other))
        if length < least:
            least = length
    return sorted(found)


@lru_cache(maxsize=16384)
def apart(a: Shape, b: Shape) -> int:
    """The distance between two shapes that are themselves remembered."""
    if len(a.frames) * len(b.frames) <= _FEW_PAIRS:
        return measure.gap(a, b)
    return max(0, round(_nearest_parts(a, b)[0][0] - a.radius - b.radius))


def near(a: Shape, b: Shape, reach: int) -> bool:
    if not measure.boxes_within(a, b, reach + 1):
        return False
    (ax, ay), (bx, by) = a.corners[0], b.corners[0]
    return hypot(ax - bx, ay - by) <= reach or apart(a, b) <= reach


class Body:
    def __init__(self, piece: PieceId, side: Side | None, stands: Stands, base: Base) -> None:
        self.id, self.side, self.stands, self.base = piece, side, stands, base
        self.parts = shapes_of(stands, base)
        self.shape = shape = shapes.stands(stands, base)
        self.left, self.right, self.bottom, self.top = shape.left, shape.right, shape.bottom, shape.top

    @lazy
    def in_one_piece(self) -> bool:
        return connected(self.parts)

    def touches(self, shape: Shape) -> bool:
        """A convex shape."""
        if measure.boxes_within(self.shape, shape, TOUCH):
            for own in self.parts:
                if meet(own, shape):
                    return True
        return False

    def is_within(self, shape: Shape, reach: int) -> bool:
        if not measure.boxes_within(self.shape, shape, reach):
            return False
        return any(meet(own, shape, reach + 1) and near(own, shape, reach) for own in self.parts)


def _between_boxes(a: Body, b: Body) -> float:
    return hypot(max(0, a.left - b.right, b.left - a.right), max(0, a.bottom - b.top, b.bottom - a.top))


def nearest_points(a: Body, b: Body) -> tuple[Point, Point]:
    (length, one, other), *others = _nearest_parts(a.shape, b.shape)
    if length < _TIE or (others and others[0][0] < length + _TIE):
        return measure.nearest_points(a.shape, b.shape)
    return measure.nearest_points(a.parts[one], b.parts[other])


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
        self._enemies: dict[Side | None, list[Body]] = {}

    def remember(self, key: Hashable, work: Callable[[], T]) -> T:
        """For answers that depend on nothing but the key and this position."""
        if key not in self._memo:
            self._memo[key] = work()
        answer: T = self._memo[key]
        return answer

    def joined_by(self, body: Body) -> "Board":
        return Board(self.land, (*self.bodies, body))

    def enemies(self, side: Side | None) -> list[Body]:
        if side not in self._enemies:
            self._enemies[side] = [body for body in self.bodies if body.side != side]
        return self._enemies[side]

    def _around(self, body: Body, reach: int) -> list[Body]:
        """The enemies that may be within reach."""
        return close_to(self.enemies(body.side), body.shape, reach + 1)

    def enemies_within(self, body: Body, reach: int) -> Iterator[Body]:
        """The nearest first. Each waits its turn by its box, so that those not asked for are not measured."""
        foes = self._around(body, reach)
        queue = sorted([(_between_boxes(body, foe) - 1, place, False) for place, foe in enumerate(foes)])
        while queue and queue[0][0] <= reach:
            _, place, is_measured = heappop(queue)
            if is_measured:
                yield foes[place]
            else:
                heappush(queue, (apart(body.shape, foes[place].shape), place, True))

    def threatened(self, body: Body, reach: int) -> bool:
        return any(near(body.shape, foe.shape, reach) for foe in self._around(body, reach))

    def touching(self, shape: Shape) -> list[PieceId]:
        """The units that touch a convex shape."""
        return self.remember(shape, lambda: [body.id for body in self.beside(shape) if body.touches(shape)])

    def beside(self, shape: Shape) -> list[Body]:
        """The units that may touch a shape."""
        return close_to(self.bodies, shape, TOUCH)

    def near_to(self, shape: Shape, reach: int) -> list[Body]:
        def look() -> list[Body]:
            return [b for b in close_to(self.bodies, shape, reach + 1) if near(shape, b.shape, reach)]

        return self.remember((shape, reach), look)

    def on_table(self, shape: Shape) -> bool:
        return measure.inside_box(shape, 0, 0, self.land.width, self.land.depth)


_board = lru_cache(maxsize=256)(Board)


@lasting
def board_of(table: Table) -> Board:
    units = [piece for piece in table.pieces.values() if piece.stands and piece.kind == UNIT]
    return _board(landscape_of(table), tuple(map(body_of, units)))
