"""What each kind of terrain does, and what stands on the board."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import compress
from operator import is_not
from typing import Any, NamedTuple

from schiri_events.values import Piece, Terrain
from schiri_projections.table import Table
from schiri_rules.geometry.measure import inside_box

from .patches import Patch, collides, patch_of, terrain_patch


class Going(StrEnum):
    """A terrain piece that has one of these among its traits is that, whatever its kind."""

    OPEN = "open"
    DIFFICULT = "difficult"
    VERY_DIFFICULT = "very-difficult"
    OBSTACLE = "obstacle"
    IMPASSABLE = "impassable"


HILL = "hill"
WOOD = "wood"
GOING = {
    HILL: Going.OPEN,
    WOOD: Going.DIFFICULT,
    "marsh": Going.DIFFICULT,
    "rubble": Going.DIFFICULT,
    "ruin": Going.DIFFICULT,
    "rocks": Going.VERY_DIFFICULT,
    "field": Going.OPEN,
    "road": Going.OPEN,
    "wall": Going.OBSTACLE,
    "hedge": Going.OBSTACLE,
    "building": Going.IMPASSABLE,
    "tower": Going.IMPASSABLE,
    "high-wall": Going.IMPASSABLE,
    "lake": Going.IMPASSABLE,
}
COST_PER_INCH = {Going.DIFFICULT: 2, Going.VERY_DIFFICULT: 4}
_TALL = ("building", "tower", "high-wall")


def going(terrain: Terrain) -> Going:
    stated = [kind for kind in Going if kind in terrain.traits]
    return stated[0] if stated else GOING.get(terrain.kind, Going.OPEN)


class Landscape(NamedTuple):
    impassable: list[Patch]
    rough: list[tuple[Patch, int]]
    """With what an inch costs there."""
    obstacles: list[Patch]
    hills: list[Patch]
    woods: list[Patch]
    tall: list[Patch]


@dataclass(frozen=True, eq=False)
class Board:
    """The table as movement and sight see it. Markers are not part of it: they block nothing."""

    width: int
    depth: int
    land: Landscape
    units: list[tuple[Piece, Patch]]
    known: dict[object, Any] = field(default_factory=dict)
    """What has been worked out from where things stand. It is handed on for as long as nothing moves."""

    def _holds(self, unit: Piece) -> bool:
        for piece, patch in self.units:
            if piece.id == unit.id:
                return piece is unit or (piece.profile is unit.profile and patch is patch_of(unit))
        return False

    def with_units(self, *units: Piece) -> "Board":
        """With these units as they are given, which may be elsewhere than they stand."""
        if all(map(self._holds, units)):
            return self
        names = [unit.id for unit in units]
        others = [entry for entry in self.units if entry[0].id not in names]
        return replace(self, known={}, units=[*others, *((unit, patch_of(unit)) for unit in units)])

    def contains(self, patch: Patch) -> bool:
        return inside_box(patch, 0, 0, self.width, self.depth)

    def is_free(self, patch: Patch, *ignored: str) -> bool:
        """Clear of impassable ground and of all units but those named."""
        for piece, other in self.units:
            if collides(patch, other) and piece.id not in ignored:
                return False
        return not any(collides(patch, ground) for ground in self.land.impassable)

    def has_room(self, patch: Patch, *ignored: str) -> bool:
        return self.contains(patch) and self.is_free(patch, *ignored)

    def near(self, patch: Patch, reach: float) -> "Board":
        """Only what may lie within reach, so that many tries there are cheap."""
        left, right = patch.left - reach, patch.right + reach
        bottom, top = patch.bottom - reach, patch.top + reach

        def close(patches: list[Patch]) -> list[Patch]:
            return [
                p
                for p in patches
                if p.left <= right and p.right >= left and p.bottom <= top and p.top >= bottom
            ]

        land = self.land
        rough = [(patch, cost) for patch, cost in land.rough if close([patch])]
        land = Landscape(
            close(land.impassable), rough, close(land.obstacles), land.hills, land.woods, land.tall
        )
        return Board(self.width, self.depth, land, self.units_near(patch, reach))

    def units_near(self, patch: Patch, reach: float) -> list[tuple[Piece, Patch]]:
        """All within reach, and some that are a little further."""
        left, right = patch.left - reach, patch.right + reach
        bottom, top = patch.bottom - reach, patch.top + reach
        return [
            (unit, p)
            for unit, p in self.units
            if p.left <= right and p.right >= left and p.bottom <= top and p.top >= bottom
        ]


def _survey(terrain: list[Terrain]) -> Landscape:
    parts = [(terrain_patch(piece), piece.kind, going(piece)) for piece in terrain]
    return Landscape(
        impassable=[patch for patch, _, kind in parts if kind == Going.IMPASSABLE],
        rough=[(patch, COST_PER_INCH[kind]) for patch, _, kind in parts if kind in COST_PER_INCH],
        obstacles=[patch for patch, _, kind in parts if kind == Going.OBSTACLE],
        hills=[patch for patch, kind, _ in parts if kind == HILL],
        woods=[patch for patch, kind, _ in parts if kind == WOOD],
        tall=[patch for patch, kind, _ in parts if kind in _TALL],
    )


class _Seen(NamedTuple):
    terrain: dict[str, Terrain]
    pieces: dict[str, Piece]
    places: dict[str, tuple[Piece, Patch]]
    board: Board


_REMEMBERED = 2048
_seen: dict[int, _Seen] = {}


def board_of(table: Table) -> Board:
    """The fold replaces pieces and terrain instead of changing them, so identity says what to reuse."""
    pieces, last = table.pieces, _seen.get(id(table.terrain))
    if last and (last.board.width != table.width or last.board.depth != table.depth):
        last = None
    if last and last.pieces == pieces:
        return last.board
    if len(_seen) >= _REMEMBERED:
        _seen.clear()
    land = last.board.land if last else _survey(list(table.terrain.values()))
    places, has_moved = _places(pieces, last)
    known = last.board.known if last and not has_moved else {}
    board = Board(table.width, table.depth, land, list(places.values()), known)
    _seen[id(table.terrain)] = _Seen(table.terrain, pieces.copy(), places, board)
    return board


def _places(pieces: dict[str, Piece], last: _Seen | None) -> tuple[dict[str, tuple[Piece, Patch]], bool]:
    """Where each unit stands, and whether any has moved since."""
    if last and last.pieces.keys() == pieces.keys():
        places, has_moved = last.places.copy(), False
        for name in compress(pieces, map(is_not, pieces.values(), map(last.pieces.get, pieces))):
            piece, before = pieces[name], places.get(name)
            patch = _patch(piece)
            if before and patch:
                has_moved = has_moved or patch is not before[1] or piece.profile is not before[0].profile
                places[name] = piece, patch
            elif before or patch:
                break
        else:
            return places, has_moved
    return {name: (piece, patch) for name, piece in pieces.items() if (patch := _patch(piece))}, True


def _patch(piece: Piece) -> Patch | None:
    return patch_of(piece) if piece.pose and piece.side else None
