"""SQLite in WAL mode, synced to the disk at every commit."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from threading import Event
from typing import Any, cast

from eventsourcing.persistence import IntegrityError, PersistenceError
from eventsourcing.sqlite import (
    SQLiteApplicationRecorder,
    SQLiteConnection,
    SQLiteConnectionPool,
    SQLiteCursor,
    SQLiteDatastore,
)

from .database import LIST_GAME, LOCK_SECONDS, POLL_SECONDS, STORE_FORMAT, Listing, Row, check_format
from .errors import Conflict, DiskFull, Locked, Unavailable, Unusable

FILE_NAME = "schiri.sqlite"
APPLICATION_ID = int.from_bytes(b"Schi")
MOST_ROWS, ROUND_ROWS = 240, 16
_ROW = "(?,?,?,?)"
_FAILURES = {sqlite3.SQLITE_FULL: DiskFull, sqlite3.SQLITE_BUSY: Locked}


class _DurablePool(SQLiteConnectionPool):
    def _create_connection(self) -> SQLiteConnection:
        # The library's connections keep a single prepared statement, so each commit would be parsed anew.
        connection = sqlite3.connect(
            self.db_name, LOCK_SECONDS, isolation_level=None, check_same_thread=False, uri=True
        )
        # Without `fullfsync`, macOS leaves a commit in the drive's cache.
        for setting in "journal_mode=WAL", "synchronous=FULL", "fullfsync=ON":
            connection.execute(f"PRAGMA {setting}")
        return SQLiteConnection(connection, self.max_age)

    def get_connection(self, timeout: float | None = None, **_: object) -> SQLiteConnection:
        # Without the library's lock for writers, which stays locked for ever once a connection fails to open.
        return super().get_connection(timeout)


def _datastore(file: Path) -> SQLiteDatastore:
    datastore = SQLiteDatastore(file.as_uri(), originator_id_type="text")
    datastore.pool = _DurablePool(db_name=file.as_uri())
    return datastore


def _insert(cursor: SQLiteCursor, statement: str, rows: Sequence[Sequence[object]]) -> None:
    """Many rows to a statement: after each statement this thread must win the GIL back from a busy server."""
    while rows:
        # Round numbers of rows make few different statements, which then stay prepared.
        count = min(MOST_ROWS, len(rows) - len(rows) % ROUND_ROWS) or len(rows)
        values = list(chain.from_iterable(rows[:count]))
        cursor.execute(statement.replace(_ROW, ",".join([_ROW] * count)), values)
        rows = rows[count:]


class _Recorder(SQLiteApplicationRecorder):
    def construct_create_table_statements(self) -> list[str]:
        return [
            *super().construct_create_table_statements(),
            "CREATE TABLE IF NOT EXISTS games "
            "(game TEXT PRIMARY KEY, place TEXT NOT NULL, ended BOOLEAN NOT NULL, summary BLOB NOT NULL)",
            "CREATE INDEX IF NOT EXISTS games_by_place ON games (place)",
            f"PRAGMA application_id={APPLICATION_ID}",
            f"PRAGMA user_version={STORE_FORMAT}",
        ]

    def _insert_events(self, c: SQLiteCursor, stored_events: Sequence[Any], **more: Any) -> range:
        _insert(c, self.insert_events_statement, stored_events)
        last: int = c.lastrowid or 0
        _insert(c, LIST_GAME, more["listings"])
        return range(last - len(stored_events) + 1, last + 1)


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except IntegrityError as error:
        raise Conflict(str(error)) from error
    except (PersistenceError, sqlite3.Error) as error:
        # The low byte of an extended result code is the primary one.
        code = getattr(error.__cause__ or error, "sqlite_errorcode", 0) & 0xFF
        raise _FAILURES.get(code, Unavailable)(str(error)) from error


def _is_set_up(file: Path) -> bool:
    """Looks read-only, since the library switches whatever it opens to WAL."""
    if not file.exists():
        return False
    # Even a reader would create the log and its index, and could not remove them again.
    access = "mode=ro" if Path(f"{file}-wal").exists() else "immutable=1"
    try:
        with closing(sqlite3.connect(f"{file.as_uri()}?{access}", uri=True)) as connection:
            (owner,) = connection.execute("PRAGMA application_id").fetchone()
            (found,) = connection.execute("PRAGMA user_version").fetchone()
            (tables,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    except sqlite3.Error as error:
        raise Unusable(f"{file} cannot be opened as a store: {error}.") from error
    if tables and owner != APPLICATION_ID:
        raise Unusable(f"{file} is the database of another program.")
    check_format(found, str(file))
    return bool(tables)


class SQLiteDatabase:
    shared = False

    def __init__(self, place: Path, *, create: bool) -> None:
        place = place.expanduser().resolve()
        is_file = place.is_file() or (place.suffix == ".sqlite" and not place.is_dir())
        self.file = place if is_file else place / FILE_NAME
        self.name = str(self.file)
        is_set_up = _is_set_up(self.file)
        if not is_set_up:
            if not create:
                raise Unusable(f"There is no store at {self.file}.")
            try:
                self.file.parent.mkdir(parents=True, exist_ok=True)
                self.file.touch(mode=0o600)
            except OSError as error:
                raise Unusable(f"{self.file} cannot be created: {error.strerror}.") from error
        # Apart, since a connection empties its cache of pages whenever another one has written.
        self.datastore, self._reading = _datastore(self.file), _datastore(self.file)
        self._recorder = _Recorder(self.datastore)
        with _translated():
            if not is_set_up:
                self._recorder.create_table()
            self._known_row = self._recorder.max_notification_id() or 0

    def insert(self, events: Sequence[Row], listings: Sequence[Listing]) -> None:
        with _translated():
            rows = self._recorder.insert_events(cast(Any, events), listings=listings)
        # If no other process has written in between, there is nothing to follow.
        if rows and rows[0] == self._known_row + 1:
            self._known_row = rows[-1]

    def select(self, stream: str, after: int) -> Sequence[tuple[int, bytes]]:
        # The library's own events would take half of the time that opening a game does.
        return self.query(
            "SELECT originator_version, state FROM stored_events "
            "WHERE originator_id = ? AND originator_version > ? ORDER BY originator_version",
            stream,
            after,
        )

    def query(self, statement: str, *values: object) -> list[tuple[Any, ...]]:
        with _translated(), self._reading.transaction(commit=False) as cursor:
            cursor.execute(statement, values)
            return list(cursor.fetchall())

    def clear_listings(self) -> None:
        with _translated(), self.datastore.transaction(commit=True) as cursor:
            cursor.execute("DROP TABLE IF EXISTS games")
            self._recorder._create_table(cursor)

    def follow(self, heard: Callable[[str, int], None], stop: Event) -> None:
        """For `schiri restore` during play, and for a second server started by mistake."""
        while not stop.wait(POLL_SECONDS):
            with suppress(Unavailable):
                for stream, version, row in self.query(
                    "SELECT originator_id, max(originator_version), max(rowid) "
                    "FROM stored_events NOT INDEXED WHERE rowid > ? GROUP BY originator_id",
                    self._known_row,
                ):
                    self._known_row = max(self._known_row, row)
                    heard(stream, version)

    def close(self) -> None:
        self._reading.close()
        self.datastore.close()
