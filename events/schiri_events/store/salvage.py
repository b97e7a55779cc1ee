"""Getting what can still be read out of an SQLite file with damaged pages."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import Any

STEP = 500
GIVE_UP_AFTER = 40
"""So many steps without a readable row end the search, if the file cannot tell where its rows end."""


def is_sound(connection: sqlite3.Connection) -> bool:
    try:
        return bool(connection.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok")
    except sqlite3.DatabaseError:
        return False


def _rows(connection: sqlite3.Connection, table: str, first: int, last: int) -> list[Sequence[Any]]:
    with suppress(sqlite3.DatabaseError):
        wanted = f"SELECT * FROM {table} WHERE rowid BETWEEN ? AND ?"
        return connection.execute(wanted, (first, last)).fetchall()
    found = []
    for rowid in range(first, last + 1):
        with suppress(sqlite3.DatabaseError):
            found += connection.execute(f"SELECT * FROM {table} WHERE rowid = ?", (rowid,)).fetchall()
    return found


def readable_rows(connection: sqlite3.Connection, table: str) -> Iterator[Sequence[Any]]:
    """A table's rows in their order, but for those on damaged pages."""
    end, barren = None, 0
    # The second asks the index.
    for last_row in "max(rowid)", "max(+rowid)":
        with suppress(sqlite3.DatabaseError):
            end = connection.execute(f"SELECT {last_row} FROM {table}").fetchone()[0] or 0
            break
    for first in count(1, STEP):
        if barren == GIVE_UP_AFTER if end is None else first > end:
            return
        found = _rows(connection, table, first, first + STEP - 1)
        barren = 0 if found else barren + 1
        yield from found
