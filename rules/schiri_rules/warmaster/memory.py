"""Remembering what follows from the armies and the ground, which outlast most notes, wagons and turns."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

from schiri_events.values import Piece
from schiri_projections.table import Table

R = TypeVar("R")
Arguments = TypeVarTuple("Arguments")


def _armies(table: Table) -> list[Piece]:
    return [piece for piece in table.pieces.values() if piece.side]


class _Memory:
    """Kept with a table, so it is gone with it. The fold replaces what it changes, so comparing is quick."""

    __slots__ = ("armies", "of_all", "of_armies", "pieces", "settings", "terrain")

    def __init__(self, table: Table) -> None:
        self.terrain, self.settings = table.terrain, table.settings
        self.pieces, self.armies = table.snapshot, _armies(table)
        self.of_armies: dict[Hashable, Any] = {}
        self.of_all: dict[Hashable, Any] = {}

    def catch_up(self, table: Table) -> None:
        armies = _armies(table)
        if armies != self.armies:
            self.of_armies = {}
        self.pieces, self.armies, self.of_all = table.snapshot, armies, {}


def _remembering(
    function: Callable[[Table, *Arguments], R], of_all: bool
) -> Callable[[Table, *Arguments], R]:
    @wraps(function)
    def recall(table: Table, *args: *Arguments) -> R:
        memory = table.scrap.get(_Memory)
        if memory is None or memory.terrain is not table.terrain or memory.settings is not table.settings:
            memory = table.scrap[_Memory] = _Memory(table)
        elif memory.pieces is not table.snapshot:
            memory.catch_up(table)
        results, key = memory.of_all if of_all else memory.of_armies, (function, args) if args else function
        if key not in results:
            results[key] = function(table, *args)
        result: R = results[key]
        return result

    return recall


def lasting(function: Callable[[Table, *Arguments], R]) -> Callable[[Table, *Arguments], R]:
    """Remembers results until a unit, a character, the terrain or a setting changes.

    Whatever else the function reads of the table, its further arguments must name. They must be hashable,
    and the result must not be changed.
    """
    return _remembering(function, False)


def arranged(function: Callable[[Table, *Arguments], R]) -> Callable[[Table, *Arguments], R]:
    """Like `lasting`, for a function that also reads markers or wagons."""
    return _remembering(function, True)
