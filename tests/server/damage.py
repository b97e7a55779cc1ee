"""Ways in which an SQLite store gets damaged."""

import sqlite3
from contextlib import closing
from pathlib import Path

PAGE = 4096


def sql(folder, statement: str, *values) -> list:
    with closing(sqlite3.connect(Path(folder, "schiri.sqlite"), isolation_level=None)) as connection:
        return connection.execute(statement, values).fetchall()


def change_row(folder, stream: str, version: int) -> None:
    """One digit becomes another, so the row is as readable as before."""
    where = "WHERE originator_id = ? AND originator_version = ?"
    [(state,)] = sql(folder, f"SELECT state FROM stored_events {where}", stream, version)
    at = max(state.rfind(b"%d" % digit) for digit in range(10))
    changed = state[:at] + (b"2" if state[at : at + 1] == b"1" else b"1") + state[at + 1 :]
    sql(folder, f"UPDATE stored_events SET state = ? {where}", changed, stream, version)


def delete_row(folder, stream: str, version: int) -> None:
    where = "WHERE originator_id = ? AND originator_version = ?"
    sql(folder, f"DELETE FROM stored_events {where}", stream, version)


def zero_page(folder, number: int) -> None:
    """Of a store that nobody has open. Pages count from 1."""
    with Path(folder, "schiri.sqlite").open("r+b") as file:
        file.seek((number - 1) * PAGE)
        file.write(bytes(PAGE))


def page_with(folder, line: bytes) -> int:
    sql(folder, "VACUUM")
    return Path(folder, "schiri.sqlite").read_bytes().index(line) // PAGE + 1
