"""What is kept of a game from one action to the next. It is always checked against the table before use."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from msgspec import Struct

from schiri_events.values import Piece, PieceId, Side
from schiri_projections.table import Table

from .troops.units import characters_in

R = TypeVar("R")


class _Results(Struct):
    terrain: object
    settings: object
    units: dict[PieceId, tuple[Piece, list[Piece] | None, Any]] = {}


def for_each_unit(function: Callable[[Table, Piece], R]) -> Callable[[Table, Side], list[tuple[Piece, R]]]:
    """Turns it into a function of a side: its units that have a result, each with that.

    A result may depend on the unit, the characters in it, the terrain and the settings. It is worked out
    again only when one of those has changed.
    """

    @wraps(function)
    def recall(table: Table, side: Side) -> list[tuple[Piece, R]]:
        results: _Results | None = table.shared_scrap.get(function)
        if results is None or results.terrain is not table.terrain or results.settings is not table.settings:
            results = table.shared_scrap[function] = _Results(table.terrain, table.settings)
        found, units = [], results.units
        for unit in table.pieces.values():
            if unit.side == side and unit.removed is None and unit.carrier is None:
                known, heroes = units.get(unit.id), characters_in(table, unit) if unit.guests else None
                if known is None or known[0] is not unit or known[1] != heroes:
                    known = units[unit.id] = unit, heroes, function(table, unit)
                if known[2]:
                    found.append((unit, known[2]))
        return found

    return recall
