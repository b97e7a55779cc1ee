"""SQLite in WAL mode, synced to the disk at every commit."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from threading import Event
from typing import Any
from weakref import WeakSet

from eventsourcing.persistence import IntegrityError, PersistenceError
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteConnection, SQLiteCursor, SQLiteDatastore

from .database import LIST_GAME, LOCK_SECONDS, POLL_SECONDS, STORE_FORMAT, Listing, Row, check_format
from .errors import Conflict, DiskFull, Locked, Unavailable, failure, unusable

FILE_NAME = "schiri.sqlite"
APPLICATION_ID = int.from_bytes(b"Schi")
MARKS = f"PRAGMA application_id={APPLICATION_ID}", f"PRAGMA user_version={STORE_FORMAT}"
# The library turns on WAL, but leaves syncing to SQLite's build. macOS needs `fullfsync` to reach the disk.
DURABILITY = "PRAGMA synchronous=FULL", "PRAGMA fullfsync=ON"
GAME_LIST = (
    "CREATE TABLE IF NOT EXISTS games "
    "(game TEXT PRIMARY KEY, place TEXT NOT NULL, ended BOOLEAN NOT NULL, summary BLOB NOT NULL)",
    "CREATE INDEX IF NOT EXISTS games_by_place ON games (place)",
)
MOST_ROWS = 240
_ROW = "(?,?,?,?)"
_FAILURES = {sqlite3.SQLITE_FULL: DiskFull, sqlite3.SQLITE_BUSY: Locked}


def _datastore(file: Path) -> SQLiteDatastore:
    return SQLiteDatastore(file.as_uri(), lock_timeout=LOCK_SECONDS, originator_id_type="text")


def _insert(cursor: SQLiteCursor, statement: str, rows: Sequence[Sequence[object]]) -> None:
    """Inserts many rows with each statement, since after each this thread must win the GIL back."""
    for start in range(0, len(rows), MOST_ROWS):
        some = rows[start : start + MOST_ROWS]
        cursor.execute(statement.replace(_ROW, ",".join([_ROW] * len(some))), list(chain.from_iterable(some)))


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except IntegrityError as error:
        raise failure(Conflict, error) from error
    except (PersistenceError, sqlite3.Error) as error:
        # The low byte of an extended result code is the primary one.
        code = getattr(error.__cause__ or error, "sqlite_errorcode", 0) & 0xFF
        raise failure(_FAILURES.get(code, Unavailable), error) from error


def _is_set_up(file: Path) -> bool:
    """Whether the file is a store already. It is only read, since the library switches a file to WAL."""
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
        raise unusable("bad-file", file=file, detail=str(error)) from error
    if tables and owner != APPLICATION_ID:
        raise unusable("foreign-file", file=file)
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
                raise unusable("no-file", file=self.file)
            try:
                self.file.parent.mkdir(parents=True, exist_ok=True)
                self.file.touch(mode=0o600)
            except OSError as error:
                raise unusable("cannot-create", file=self.file, detail=error.strerror) from error
        # Apart, since a connection empties its cache of pages whenever another one has written.
        self.datastore, self._reading = _datastore(self.file), _datastore(self.file)
        self._recorder = SQLiteApplicationRecorder(self._reading)
        self._durable: WeakSet[SQLiteConnection] = WeakSet()
        with _translated():
            if not is_set_up:
                with self._writing() as cursor:
                    for statement in (*GAME_LIST, *MARKS):
                        cursor.execute(statement)
            self._recorder.create_table()
            self._known_row = self._recorder.max_notification_id() or 0

    @contextmanager
    def _writing(self) -> Iterator[SQLiteCursor]:
        """A transaction that is on the disk when it ends."""
        # Not as the pool's one writer, whose lock stays locked for ever once a connection fails to open.
        connection = self.datastore.pool.get_connection()
        try:
            if connection not in self._durable:
                for statement in DURABILITY:
                    connection.cursor().execute(statement)
                self._durable.add(connection)
            with connection.transaction(commit=True) as cursor:
                yield cursor
        finally:
            self.datastore.pool.put_connection(connection)

    def insert(self, events: Sequence[Row], listings: Sequence[Listing]) -> None:
        # The recorder's `insert_events` commits by itself, and the game list must change with the lines.
        with _translated(), self._writing() as cursor:
            _insert(cursor, self._recorder.insert_events_statement, events)
            last_row = cursor.lastrowid
            _insert(cursor, LIST_GAME, listings)
        # If no other process has written in between, there is nothing to follow.
        if events and last_row == self._known_row + len(events):
            self._known_row = last_row

    def select(self, stream: str, after: int) -> Sequence[tuple[int, bytes]]:
        with _translated():
            events = self._recorder.select_events(stream, gt=after)
        return [(event.originator_version, event.state) for event in events]

    def query(self, statement: str, *values: object) -> list[tuple[Any, ...]]:
        with _translated(), self._reading.transaction(commit=False) as cursor:
            cursor.execute(statement, values)
            return list(map(tuple, cursor.fetchall()))

    def clear_listings(self) -> None:
        with _translated(), self._writing() as cursor:
            for statement in ("DROP TABLE IF EXISTS games", *GAME_LIST):
                cursor.execute(statement)

    def follow(self, heard: Callable[[str, int], None], stop: Event) -> None:
        """Polls for the lines of `schiri restore` during play, or of a second server on the same file."""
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
