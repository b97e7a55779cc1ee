"""What each kind of terrain does, and what stands on the board."""

from collections.abc import Iterator
from itertools import compress, count
from operator import attrgetter, is_not
from typing import Any

from msgspec import Struct

from schiri_events.values import Piece, PieceId, Terrain
from schiri_projections.table import Table
from schiri_rules.geometry.convex import Patch, apart, collides, patch_of, terrain_patch, vacate
from schiri_rules.geometry.measure import SLACK
from schiri_rules.geometry.shapes import Shape

from .terrain import _TALL, COST_PER_INCH, HILL, WOOD, Going, Landscape, going

_LIE = attrgetter("kind", "pose", "width", "depth", "oval", "traits")


class Board(Struct, eq=False):
    """The table as movement and sight see it. Markers are not part of it: they block nothing."""

    width: int
    depth: int
    land: Landscape
    units: list[tuple[Piece, Patch]]
    known: dict[object, Any] = {}
    """What has been worked out from where things stand. It is handed on for as long as nothing moves."""
    index: dict[PieceId, int] = {}
    """Each unit's place in `units`, on a table's own board."""

    def _holds(self, unit: Piece) -> bool:
        if unit.id not in self.index:
            return False
        piece, patch = self.units[self.index[unit.id]]
        return piece is unit or (piece.profile is unit.profile and patch is patch_of(unit))

    def with_units(self, *units: Piece) -> "Board":
        """With these units as they are given, which may be elsewhere than they stand."""
        for unit in units:
            if not self._holds(unit):
                break
        else:
            return self
        names = [unit.id for unit in units]
        others = [entry for entry in self.units if entry[0].id not in names]
        return Board(self.width, self.depth, self.land, others + [(unit, patch_of(unit)) for unit in units])

    def contains(self, patch: Patch) -> bool:
        return (
            patch.left >= -SLACK
            and patch.right <= self.width + SLACK
            and patch.bottom >= -SLACK
            and patch.top <= self.depth + SLACK
        )

    def obstruction(self, patch: Patch, *ignored: str) -> Patch | None:
        """Some impassable ground, or some unit but those named, that is in the way there."""
        left, right, bottom, top = patch.left, patch.right, patch.bottom, patch.top
        for piece, p in self.units:
            near = p.left < right and p.right > left and p.bottom < top and p.top > bottom
            if near and piece.id not in ignored and collides(patch, p):
                return p
        for ground in self.land.impassable:
            if collides(patch, ground):
                return ground
        return None

    def is_free(self, patch: Patch, *ignored: str) -> bool:
        return self.obstruction(patch, *ignored) is None

    def has_room(self, patch: Patch, *ignored: str) -> bool:
        return self.contains(patch) and self.obstruction(patch, *ignored) is None

    def units_near(self, patch: Shape, reach: float) -> list[tuple[Piece, Patch]]:
        """All within reach, and some that are a little further."""
        left, right = patch.left - reach, patch.right + reach
        bottom, top = patch.bottom - reach, patch.top + reach
        return [
            entry
            for entry in self.units
            if (p := entry[1]).left <= right and p.right >= left and p.bottom <= top and p.top >= bottom
        ]

    def enemies_within(self, unit: Piece, reach: int) -> Iterator[tuple[Piece, int]]:
        """With the distance to each."""
        own, side = patch_of(unit), unit.side
        left, right = own.left - reach - 1, own.right + reach + 1
        bottom, top = own.bottom - reach - 1, own.top + reach + 1
        for other, p in self.units:
            near = (
                other.side != side
                and p.left <= right
                and p.right >= left
                and p.bottom <= top
                and p.top >= bottom
            )
            if near and (distance := apart(own, p)) <= reach:
                yield other, distance


def patches_near(patch: Patch, reach: float, patches: list[Patch]) -> list[Patch]:
    """All within reach, and some that are a little further."""
    left, right = patch.left - reach, patch.right + reach
    bottom, top = patch.bottom - reach, patch.top + reach
    return [p for p in patches if p.left <= right and p.right >= left and p.bottom <= top and p.top >= bottom]


def survey_land(terrain: list[Terrain]) -> Landscape:
    parts = [(terrain_patch(piece), piece.kind, going(piece)) for piece in terrain]
    return Landscape(
        impassable=[patch for patch, _, kind in parts if kind == Going.IMPASSABLE],
        rough=[(patch, COST_PER_INCH[kind]) for patch, _, kind in parts if kind in COST_PER_INCH],
        obstacles=[patch for patch, _, kind in parts if kind == Going.OBSTACLE],
        hills=[patch for patch, kind, _ in parts if kind == HILL],
        woods=[patch for patch, kind, _ in parts if kind == WOOD],
        tall=[patch for patch, kind, _ in parts if kind in _TALL],
    )


class _Seen(Struct):
    terrain: dict[str, Terrain]
    pieces: list[Piece]
    board: Board


def board_of(table: Table) -> Board:
    """The fold replaces pieces and terrain instead of changing them, so identity says what to reuse."""
    last: _Seen | None = table.shared_scrap.get(_Seen)
    if last is None or (last.terrain is not table.terrain and not _lies_alike(last, table)):
        board = _set_out(table, survey_land(list(table.terrain.values())))
        table.shared_scrap[_Seen] = _Seen(table.terrain, [*table.pieces.values()], board)
        return board
    last.terrain, pieces = table.terrain, [*table.pieces.values()]
    if last.pieces != pieces:
        last.board = _updated(last.board, last.pieces, pieces) or _set_out(table, last.board.land)
        last.pieces = pieces
    return last.board


def _lies_alike(last: _Seen, table: Table) -> bool:
    """Whether nothing but the terrain's conditions has changed."""
    same_size = last.board.width == table.width and last.board.depth == table.depth
    return same_size and [*map(_LIE, last.terrain.values())] == [*map(_LIE, table.terrain.values())]


def _set_out(table: Table, land: Landscape) -> Board:
    units = [(piece, patch_of(piece)) for piece in table.pieces.values() if piece.pose and piece.side]
    return Board(table.width, table.depth, land, units, {}, {unit[0].id: n for n, unit in enumerate(units)})


def _updated(board: Board, before: list[Piece], pieces: list[Piece]) -> Board | None:
    """None if a unit has come or gone."""
    if len(before) != len(pieces):
        return None
    units, known = board.units.copy(), board.known
    for n in compress(count(), map(is_not, before, pieces)):
        old, piece = before[n], pieces[n]
        place = board.index.get(piece.id)
        if piece.id != old.id or (place is None) == bool(piece.pose and piece.side):
            return None
        if place is not None:
            if piece.pose is not old.pose:
                vacate(old.pose)
            patch = patch_of(piece)
            if patch is not units[place][1] or piece.profile is not old.profile or piece.side != old.side:
                known = {}
            units[place] = piece, patch
    return Board(board.width, board.depth, board.land, units, known, board.index)
