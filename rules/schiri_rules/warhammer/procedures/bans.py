"""Bans that hang on a condition."""

from collections.abc import Callable

from schiri_projections.table import Table
from schiri_rules.kernel.hooks import About

from ..troops.units import host


def units_that_are(condition: str) -> Callable[[Table, About], bool]:
    """A ban on units with a condition, and on the characters in them."""
    return lambda table, attempt: condition in host(table, table.pieces[attempt.piece]).conditions
