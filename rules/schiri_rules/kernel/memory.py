"""Remembering what pure functions of the table come to. Offers are listed after every action, and most stay.

The fold replaces pieces, terrain and settings instead of changing them, so comparing them is quick.
"""

from collections.abc import Callable, Hashable
from functools import wraps
from operator import attrgetter
from typing import Any, ParamSpec, TypeVar, TypeVarTuple

from schiri_projections.table import Table

MOST_REMEMBERED = 4096
_STATE = attrgetter(
    "snapshot", "terrain", "settings", "counters", "notes", "zones", "order", "out", "width", "depth"
)

P = ParamSpec("P")
R = TypeVar("R")
Arguments = TypeVarTuple("Arguments")


def steady(function: Callable[[Table, *Arguments], R]) -> Callable[[Table, *Arguments], R]:
    """Remembers results while only time passes: the function must not read round, turn, phase or scores.

    Its further arguments must be hashable.
    """

    @wraps(function)
    def recall(table: Table, *args: *Arguments) -> R:
        grounds, known = _STATE(table), table.scrap.get(steady)
        if known is None or known[0] != grounds:
            known = table.scrap[steady] = grounds, {}
        results: dict[Hashable, R] = known[1]
        key = function, table.active, args
        if key not in results:
            results[key] = function(table, *args)
        return results[key]

    return recall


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
