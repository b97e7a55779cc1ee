"""What stands on the board, and where there is room."""

from collections.abc import Iterator
from copy import copy
from operator import itemgetter

from schiri_events.values import Piece, PieceId
from schiri_projections.table import Table
from schiri_rules.geometry.convex import Patch, apart, collides, patch_of
from schiri_rules.geometry.measure import SLACK
from schiri_rules.geometry.nearby import Index
from schiri_rules.geometry.shapes import Shape

from .terrain import Landscape

Standing = tuple[Piece, Patch]
_PATCH = itemgetter(1)


class Units(Index[Standing]):
    def __init__(self, by_id: dict[PieceId, Standing]) -> None:
        super().__init__(by_id.values(), _PATCH)
        self.by_id = by_id


def _standing(_: Table, piece: Piece) -> Standing | None:
    return (piece, patch_of(piece)) if piece.pose and piece.side else None


class Board:
    """The table as movement and sight see it. Markers are not part of it: they block nothing."""

    def __init__(self, table: Table) -> None:
        self.width, self.depth, self.land = table.width, table.depth, table.landscape(Landscape)
        self.units = Units({name: unit for name, unit in table.by_piece(_standing).items() if unit})

    def with_unit(self, unit: Piece) -> "Board":
        """The board as it would be with a unit somewhere else."""
        board = copy(self)
        others = {name: other for name, other in self.units.by_id.items() if name != unit.id}
        board.units = Units(others | {unit.id: (unit, patch_of(unit))})
        return board

    def contains(self, patch: Patch) -> bool:
        inside = patch.right <= self.width + SLACK and patch.top <= self.depth + SLACK
        return inside and patch.left >= -SLACK and patch.bottom >= -SLACK

    def is_free(self, patch: Patch, *ignored: str) -> bool:
        """Whether no impassable ground, and no unit but those named, is in the way there."""
        for piece, other in self.units.near(patch):
            if piece.id not in ignored and collides(patch, other):
                return False
        return not any(collides(patch, ground) for ground in self.land.impassable.near(patch))

    def has_room(self, patch: Patch, *ignored: str) -> bool:
        return self.contains(patch) and self.is_free(patch, *ignored)

    def units_near(self, patch: Shape, reach: float) -> list[tuple[Piece, Patch]]:
        """All units within reach, and some that are a little further."""
        return self.units.near(patch, reach)

    def enemies_within(self, unit: Piece, reach: int) -> Iterator[tuple[Piece, int]]:
        """The enemies within reach of a unit, each with its distance."""
        own = patch_of(unit)
        for other, patch in self.units.near(own, reach + 1):
            if other.side != unit.side and (distance := apart(own, patch)) <= reach:
                yield other, distance


def board_of(table: Table) -> Board:
    return table.board(Board)
