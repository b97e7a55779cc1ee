"""Remembering what pure functions of the table come to.

The fold replaces pieces, terrain and settings instead of changing them. So while they are the same objects,
whatever was worked out from them still holds. Offers are listed after every action, and most of them stay.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from schiri_events.values import Piece
from schiri_projections.table import Table

MOST_REMEMBERED = 4096

P = ParamSpec("P")
R = TypeVar("R")


def remembered(grounds: Callable[..., tuple[Any, ...]]) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """`grounds` takes the function's arguments, and names every object that its result depends on."""

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        results: dict[tuple[int, ...], tuple[R, object]] = {}

        @wraps(function)
        def recall(*args: P.args, **kwargs: P.kwargs) -> R:
            objects = grounds(*args, **kwargs)
            key = tuple(map(id, objects))
            known = results.get(key)
            if known is None:
                if len(results) >= MOST_REMEMBERED:
                    results.clear()
                # Holding on to the objects keeps their ids from being given to others.
                known = results[key] = function(*args, **kwargs), objects
            return known[0]

        return recall

    return decorate


def the_unit(table: Table, unit: Piece, *more: object) -> tuple[object, ...]:
    """Grounds: a unit with those who have joined it, the settings, and any further arguments."""
    if unit.guests:
        return unit, table.settings, *more, *table.carried_by(unit.id)
    return unit, table.settings, *more


def the_armies(table: Table, *more: object) -> tuple[object, ...]:
    """Grounds: all pieces and terrain, who is in play and whose turn it is, and any further arguments."""
    state = table.terrain, table.settings, table.counters, table.order, table.out, table.active
    return *state, *more, *table.pieces.values()
