"""Remembering what pure functions of the table come to. Offers are listed after every action, and most stay.

The fold replaces pieces, terrain and settings instead of changing them, so comparing them is quick.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, ParamSpec, TypeVar, TypeVarTuple

from schiri_events.values import Piece
from schiri_projections.table import Table

MOST_REMEMBERED = 4096

P = ParamSpec("P")
R = TypeVar("R")
Arguments = TypeVarTuple("Arguments")


def steady(function: Callable[[Table, *Arguments], R]) -> Callable[[Table, *Arguments], R]:
    """Remembers results while only time passes: the function must not read round, turn, phase or scores.

    Its further arguments must be hashable.
    """

    @wraps(function)
    def recall(table: Table, *args: *Arguments) -> R:
        results, key = _results(table), (function, table.active, args)
        if key not in results:
            results[key] = function(table, *args)
        result: R = results[key]
        return result

    return recall


def _results(table: Table) -> dict[Hashable, Any]:
    state = table.terrain, table.settings, table.counters, table.notes, table.zones, table.order, table.out
    grounds = table.snapshot, state
    scrap = table.scrap
    if not scrap or scrap[0] != grounds:
        scrap[:] = grounds, {}
    results: dict[Hashable, Any] = scrap[1]
    return results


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
