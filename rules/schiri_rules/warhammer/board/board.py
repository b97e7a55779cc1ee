"""What stands on the board, and where there is room."""

from collections.abc import Iterator
from copy import copy
from operator import itemgetter

from schiri_events.values import Piece
from schiri_projections.table import Table
from schiri_rules.geometry.convex import Patch, apart, collides, patch_of
from schiri_rules.geometry.measure import SLACK
from schiri_rules.geometry.nearby import near
from schiri_rules.geometry.shapes import Shape

from .terrain import Landscape


class Board:
    """The table as movement and sight see it. Markers are not part of it: they block nothing."""

    def __init__(self, table: Table) -> None:
        self.width, self.depth, self.land = table.width, table.depth, Landscape(table)
        self.units = [(piece, patch_of(piece)) for piece in table.on_board() if piece.side]

    def with_unit(self, unit: Piece) -> "Board":
        """The board as it would be with a unit somewhere else."""
        board = copy(self)
        board.units = [*(entry for entry in self.units if entry[0].id != unit.id), (unit, patch_of(unit))]
        return board

    def contains(self, patch: Patch) -> bool:
        inside = patch.right <= self.width + SLACK and patch.top <= self.depth + SLACK
        return inside and min(patch.left, patch.bottom) >= -SLACK

    def is_free(self, patch: Patch, *ignored: str) -> bool:
        """Whether no impassable ground, and no unit but those named, is in the way there."""
        units = [other for piece, other in self.units_near(patch, 0) if piece.id not in ignored]
        return not any(collides(patch, other) for other in (*units, *self.land.impassable))

    def has_room(self, patch: Patch, *ignored: str) -> bool:
        return self.contains(patch) and self.is_free(patch, *ignored)

    def units_near(self, patch: Shape, reach: float) -> list[tuple[Piece, Patch]]:
        """All units within reach, and some that are a little further."""
        return near(self.units, patch, reach, itemgetter(1))

    def enemies_within(self, unit: Piece, reach: int) -> Iterator[tuple[Piece, int]]:
        """The enemies within reach of a unit, each with its distance."""
        own = patch_of(unit)
        for other, patch in self.units_near(own, reach + 1):
            if other.side != unit.side and (distance := apart(own, patch)) <= reach:
                yield other, distance


def board_of(table: Table) -> Board:
    return table.board(Board)
