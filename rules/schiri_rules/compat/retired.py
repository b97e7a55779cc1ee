"""Released names that Schiri itself no longer uses."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from schiri_events.values import Scalar
from schiri_projections.table import Table
from schiri_rules.kernel.settings import Setting

F = TypeVar("F")
Arguments = TypeVarTuple("Arguments")

MOST_DIFFERENCES = 10
MOST_REMEMBERED = 4096


def steady(function: F) -> F:
    """Stands for the decorators that cached a rule's results. A rule is now always worked out afresh."""
    return function


def remembered(grounds: object) -> Callable[[F], F]:
    return steady


def value_of(table: Table, setting: Setting) -> Scalar:
    return setting.of(table)


def amount(table: Table, setting: Setting) -> int:
    return int(setting.of(table))


def holds(table: Table, setting: Setting) -> bool:
    return bool(setting.of(table))


def by_default(table: Table, setting: Setting) -> bool:
    return setting.of(table) == setting.default
