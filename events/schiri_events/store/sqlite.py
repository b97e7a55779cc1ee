"""SQLite in WAL mode, synced to the disk at every commit."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path, PurePath
from threading import Event
from typing import Any
from urllib.parse import quote
from weakref import WeakSet

from eventsourcing.persistence import IntegrityError, PersistenceError
from eventsourcing.sqlite import SQLiteApplicationRecorder, SQLiteConnection, SQLiteCursor, SQLiteDatastore

from .database import (
    LIST_GAME,
    LOCK_SECONDS,
    MOST_ROWS,
    POLL_SECONDS,
    SIDE_TABLES,
    STORE_FORMAT,
    Listing,
    Row,
    Run,
    check_format,
    for_all,
)
from .errors import Conflict, Damaged, DiskFull, Locked, Unavailable, failure, unusable
from .salvage import is_sound, readable_rows

__all__ = ["FILE_NAME", "MOST_ROWS", "SQLiteDatabase"]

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
_TABLES = ("stored_events", "games", "tallies", "notes", "set_aside")
_ROW = "(?,?,?,?)"
_FAILURES = {sqlite3.SQLITE_FULL: DiskFull, sqlite3.SQLITE_BUSY: Locked, sqlite3.SQLITE_CORRUPT: Damaged}
_SELECT = (
    "SELECT originator_version, CAST(coalesce(state, '') AS BLOB) FROM stored_events {} "
    "WHERE originator_id = ? AND originator_version > ? ORDER BY originator_version"
)


def uri_of(file: PurePath) -> str:
    """SQLite takes no host in a URI, so that of a Windows share goes into the path."""
    path = file.as_posix()
    return f"file://{'' if path.startswith('/') else '/'}{quote(os.fsencode(path), '/:')}"


def _run(cursor: SQLiteCursor, statement: str, *values: object) -> list[tuple[Any, ...]]:
    cursor.execute(statement, values)
    return list(map(tuple, cursor.fetchall()))


def _has_log(file: Path) -> bool:
    return Path(f"{file}-wal").exists()


def _reading_uri(file: Path) -> str:
    # Even a reader would create the log and its index, and could not remove them again.
    return f"{uri_of(file)}?{'mode=ro' if _has_log(file) else 'immutable=1'}"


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
    try:
        with closing(sqlite3.connect(_reading_uri(file), uri=True)) as connection:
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
        self.file: Path = place if is_file else place / FILE_NAME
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
        self._is_writable = os.access(self.file, os.W_OK) and os.access(self.file.parent, os.W_OK)
        # Apart, since a connection empties its cache of pages whenever another one has written.
        self.datastore, self._reading = self._datastore(), self._datastore()
        self._recorder = SQLiteApplicationRecorder(self._reading)
        self._durable: WeakSet[SQLiteConnection] = WeakSet()
        self._known_row, self.has_side_tables = 0, False
        with _translated():
            if not is_set_up:
                with self._writing() as cursor:
                    for statement in (*GAME_LIST, *MARKS):
                        cursor.execute(statement)
            self._recorder.create_table()
        self.has_side_tables = bool(self.query("SELECT 1 FROM sqlite_master WHERE name = 'tallies'"))
        with suppress(Damaged):
            self._known_row = self._last_row()

    def _datastore(self) -> SQLiteDatastore:
        uri = uri_of(self.file) if self._is_writable else _reading_uri(self.file)
        datastore = SQLiteDatastore(uri, lock_timeout=LOCK_SECONDS, originator_id_type="text")
        # Or the library would try to switch it on.
        datastore.pool.is_journal_mode_wal = not self._is_writable
        return datastore

    def _last_row(self) -> int:
        return self.query("SELECT max(rowid) FROM stored_events")[0][0] or 0

    def _connect(self, file: Path | None = None) -> closing[sqlite3.Connection]:
        uri = uri_of(file or self.file) if file or self._is_writable else _reading_uri(self.file)
        return closing(sqlite3.connect(uri, LOCK_SECONDS, isolation_level=None, uri=True))

    @contextmanager
    def _writing(self) -> Iterator[SQLiteCursor]:
        """A transaction that is on the disk when it ends."""
        if not self._is_writable:
            raise unusable("read-only", name=self.name)
        # Not as the pool's one writer, whose lock stays locked for ever once a connection fails to open.
        connection = self.datastore.pool.get_connection()
        try:
            if connection not in self._durable:
                for statement in (*DURABILITY, "PRAGMA secure_delete=ON"):
                    connection.cursor().execute(statement)
                for statement in SIDE_TABLES:
                    connection.cursor().execute(statement)
                self.has_side_tables = True
                self._durable.add(connection)
            with connection.transaction(commit=True) as cursor:
                yield cursor
        finally:
            self.datastore.pool.put_connection(connection)

    def insert(
        self, events: Sequence[Row], listings: Sequence[Listing], then: Callable[[Run], object] | None = None
    ) -> None:
        # The recorder's `insert_events` commits by itself, and the game list must change with the lines.
        with _translated(), self._writing() as cursor:
            run = partial(_run, cursor)
            for_all(run, self._recorder.insert_events_statement.replace(_ROW, "{}"), events)
            last_row = cursor.lastrowid
            for_all(run, LIST_GAME.replace(_ROW, "{}"), listings)
            if not events:
                # A transaction takes the lock with its first statement that could write.
                run("DELETE FROM notes WHERE 0")
            if then:
                then(run)
        # If no other process has written in between, there is nothing to follow.
        if events and last_row == self._known_row + len(events):
            self._known_row = last_row

    def select(self, stream: str, after: int) -> Sequence[tuple[int, bytes]]:
        try:
            return self.query(_SELECT.format(""), stream, after)
        except Damaged:
            # It may be only the index.
            return self.query(_SELECT.format("NOT INDEXED"), stream, after)

    def query(self, statement: str, *values: object) -> list[tuple[Any, ...]]:
        with _translated(), self._reading.get_connection(commit=False) as connection:
            return _run(connection.cursor(), statement, *values)

    def clear_listings(self) -> None:
        with _translated(), self._writing() as cursor:
            for statement in ("DROP TABLE IF EXISTS games", *GAME_LIST):
                cursor.execute(statement)

    def stream_names(self) -> set[str]:
        with suppress(Damaged):
            return {name for (name,) in self.query("SELECT DISTINCT originator_id FROM stored_events")}
        with _translated(), self._connect() as connection:
            return {row[0] for row in readable_rows(connection, "stored_events")}

    def mend(self, aside: Path) -> bool:
        """In place and in one transaction, so that a server on this file may go on."""
        if not self._is_writable:
            raise unusable("read-only", name=self.name)
        with _translated(), self._connect() as old, self._connect() as new:
            if is_sound(old):
                return False
            aside.parent.mkdir(exist_ok=True)
            aside.touch(mode=0o600)
            with self._connect(aside) as copy:
                old.backup(copy)
            for statement in (*DURABILITY, "BEGIN IMMEDIATE"):
                new.execute(statement)
            schema = new.execute("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL").fetchall()
            (version,) = new.execute("PRAGMA schema_version").fetchone()
            # DROP would walk through the damaged pages. This forgets them, and VACUUM clears them away.
            new.execute("PRAGMA writable_schema=ON")
            new.execute("DELETE FROM sqlite_master")
            new.execute(f"PRAGMA schema_version={version + 1}")
            new.execute("PRAGMA writable_schema=RESET")
            for name, definition in schema:
                new.execute(definition)
                for row in readable_rows(old, name) if name in _TABLES else ():
                    new.execute(f"INSERT OR IGNORE INTO {name} VALUES ({','.join('?' * len(row))})", row)
            new.execute("COMMIT")
            new.execute("VACUUM")
        return True

    def wipe(self) -> None:
        """Deleted rows are overwritten in the file, but the log still has their old pages."""
        self.query("PRAGMA wal_checkpoint(TRUNCATE)")

    def tell(self, messages: Sequence[str]) -> None:
        """A file passes nothing on."""

    def follow(
        self, heard: Callable[[str, int], None], stop: Event, told: Callable[[str | None], None] | None = None
    ) -> None:
        """Polls for the lines of `schiri restore` during play, or of a second server on the same file."""
        while not stop.wait(POLL_SECONDS):
            with suppress(Unavailable):
                known = self._known_row
                if (last := self._last_row()) < known:
                    # Rows have been deleted, and their numbers will be used again.
                    self._known_row = last
                    if told:
                        told(None)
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
