"""PostgreSQL, shared by any number of servers."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from itertools import starmap
from pathlib import Path
from threading import Event
from typing import Any, TypeVar

import psycopg
from eventsourcing.persistence import IntegrityError, OperationalError, PersistenceError
from eventsourcing.postgres import PostgresApplicationRecorder, PostgresDatastore
from psycopg.conninfo import conninfo_to_dict, make_conninfo
from psycopg.rows import dict_row, tuple_row
from psycopg.sql import SQL, Identifier
from psycopg_pool import PoolTimeout

from ..wording import TEXTS
from .database import (
    LIST_GAME,
    LOCK_SECONDS,
    POLL_SECONDS,
    SIDE_TABLES,
    STORE_FORMAT,
    Listing,
    Row,
    Run,
    check_format,
)
from .errors import Conflict, Damaged, DiskFull, Locked, Unavailable, failure, unusable

T = TypeVar("T")
log = logging.getLogger("schiri.store")

MESSAGES = "schiri_messages"
SET_UP_LOCK = int.from_bytes(b"Schi")
# A database that vanishes without a word is noticed in seconds rather than hours.
CONNECTION_DEFAULTS = {
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 10_000,
    "application_name": "schiri",
}
GAME_LIST = (
    "CREATE TABLE IF NOT EXISTS games "
    '(game text PRIMARY KEY, place text COLLATE "C" NOT NULL, '
    "ended boolean NOT NULL, summary bytea NOT NULL);"
    "CREATE INDEX IF NOT EXISTS games_by_place ON games (place)"
)
_GROWN = (
    "SELECT originator_id, max(originator_version), max(notification_id) "
    "FROM stored_events WHERE notification_id > %s GROUP BY originator_id"
)
_FAILURES: dict[type, type[Unavailable]] = {
    psycopg.errors.DiskFull: DiskFull,
    psycopg.errors.LockNotAvailable: Locked,
    psycopg.errors.DataCorrupted: Damaged,
    psycopg.errors.IndexCorrupted: Damaged,
}


def _run(connection: psycopg.Connection[Any], statement: str, *values: object) -> list[tuple[Any, ...]]:
    cursor = connection.cursor(row_factory=tuple_row).execute(statement.replace("?", "%s"), values)
    return cursor.fetchall() if cursor.description else []


def _has_foreign_tables(connection: psycopg.Connection[Any]) -> bool:
    """Whether another program's tables are there. An interrupted set-up leaves only an empty one."""
    games, events = connection.execute(
        "SELECT to_regclass('games'), to_regclass('stored_events')"
    ).fetchall()[0]
    return bool(games or (events and connection.execute("SELECT FROM stored_events LIMIT 1").rowcount))


class PostgresDatabase:
    shared = True
    file: Path | None = None

    def __init__(self, url: str, *, create: bool) -> None:
        try:
            parts: dict[str, Any] = CONNECTION_DEFAULTS | conninfo_to_dict(url)
        except psycopg.Error:
            # The parser's own message may quote the password.
            raise unusable("bad-url") from None
        host = parts.get("host") or TEXTS.message("store.this-machine")
        self._title = TEXTS.message("store.postgres", database=repr(parts.get("dbname", "")), host=host)
        self.name = str(self._title)
        parts["options"] = f"{parts.get('options', '')} -c synchronous_commit=on"
        self._conninfo = make_conninfo(**parts)
        try:
            with psycopg.connect(self._conninfo, autocommit=True) as connection:
                self._set_up(connection, create)
        except (psycopg.Error, PersistenceError) as error:
            raise Unavailable(
                TEXTS.message("store.cannot-open", name=self._title, detail=str(error))
            ) from error

    def _set_up(self, connection: psycopg.Connection[Any], create: bool) -> None:
        # Servers that start together would trip over each other's CREATE statements.
        connection.execute("SELECT pg_advisory_lock(%s)", (SET_UP_LOCK,))
        found = connection.execute("SELECT current_schema(), to_regclass('schiri_store')")
        schema, is_set_up = found.fetchall()[0]
        if is_set_up:
            check_format(
                connection.execute("SELECT max(format) FROM schiri_store").fetchall()[0][0], self._title
            )
        elif not create:
            raise unusable("no-tables", name=self._title)
        elif _has_foreign_tables(connection):
            raise unusable("foreign-tables", name=self._title)
        self._datastore = PostgresDatastore(
            *[""] * 5,
            schema=schema or "",
            connect_timeout=LOCK_SECONDS + 1,
            pool_size=2,
            max_overflow=4,
            lock_timeout=LOCK_SECONDS,
            # A server that hangs in mid-commit holds the table lock against all others.
            idle_in_transaction_session_timeout=10,
            originator_id_type="text",
        )
        pool = self._datastore.pool
        # The library takes five parts of a URL and would drop the rest, such as sslmode.
        pool.conninfo, pool.kwargs = self._conninfo, {"row_factory": dict_row}
        # The pool doubles its pauses until this time is up, and would sleep through the database's return.
        pool.reconnect_timeout = 2
        self._recorder = PostgresApplicationRecorder(self._datastore)
        if not is_set_up:
            self._recorder.create_table()
            with connection.transaction():
                connection.execute(GAME_LIST)
                connection.execute("CREATE TABLE schiri_store (format integer NOT NULL)")
                connection.execute("INSERT INTO schiri_store VALUES (%s)", (STORE_FORMAT,))
        self.has_side_tables = bool(connection.execute("SELECT to_regclass('set_aside')").fetchall()[0][0])
        self._opened_at = self._recorder.max_notification_id() or 0

    def _attempt(self, work: Callable[[], T]) -> T:
        try:
            try:
                return work()
            except OperationalError as error:
                if isinstance(error.__cause__, psycopg.errors.LockNotAvailable | PoolTimeout):
                    raise
                # After a restart of the database every pooled connection is dead.
                self._datastore.pool.check()
                return work()
        except IntegrityError as error:
            raise failure(Conflict, error) from error
        except PersistenceError as error:
            raise failure(_FAILURES.get(type(error.__cause__), Unavailable), error) from error

    def insert(
        self, events: Sequence[Row], listings: Sequence[Listing], then: Callable[[Run], object] | None = None
    ) -> None:
        """Runs the recorder's statements in a transaction that also changes the game list.

        Its `insert_events` commits by itself. Like its `select_events`, it also makes ten attempts, which
        would keep players waiting for up to a minute.
        """
        recorder = self._recorder
        stored = list(starmap(recorder.construct_pg_stored_event, events))

        def write() -> None:
            with self._datastore.transaction(commit=True) as cursor:
                # The table lock comes first, so two servers cannot deadlock over listings.
                for statement in recorder.lock_table_statements:
                    cursor.execute(statement, prepare=True)
                for table in () if self.has_side_tables else SIDE_TABLES:
                    cursor.execute(table, prepare=False)
                if stored:
                    cursor.execute(SQL("NOTIFY {}").format(Identifier(recorder.channel_name)))
                    cursor.execute(recorder.insert_events_statement, (stored,))
                if listings:
                    cursor.executemany(LIST_GAME.replace("?", "%s"), listings)
                if then:
                    then(partial(_run, cursor.connection))

        self._attempt(write)
        self.has_side_tables = True

    def select(self, stream: str, after: int) -> Sequence[tuple[int, bytes]]:
        return self.query(
            "SELECT originator_version, coalesce(state, '') FROM stored_events "
            "WHERE originator_id = ? AND originator_version > ? ORDER BY originator_version",
            stream,
            after,
        )

    def query(self, statement: str, *values: object) -> list[tuple[Any, ...]]:
        def read() -> list[tuple[Any, ...]]:
            with self._datastore.get_connection() as connection:
                return _run(connection, statement, *values)

        return self._attempt(read)

    def clear_listings(self) -> None:
        def clear() -> None:
            with self._datastore.transaction(commit=True) as cursor:
                cursor.execute(f"DROP TABLE IF EXISTS games; {GAME_LIST}", prepare=False)

        self._attempt(clear)

    def stream_names(self) -> set[str]:
        return {name for (name,) in self.query("SELECT DISTINCT originator_id FROM stored_events")}

    def mend(self, aside: Path) -> bool:
        """PostgreSQL's pages are its administrator's to mend."""
        return False

    def wipe(self) -> None:
        """That is left to PostgreSQL's own VACUUM."""

    def tell(self, messages: Sequence[str]) -> None:
        self.query("SELECT pg_notify(?, message) FROM unnest(?::text[]) AS message", MESSAGES, list(messages))

    def follow(
        self, heard: Callable[[str, int], None], stop: Event, told: Callable[[str | None], None] | None = None
    ) -> None:
        """Listens on the library's channel.

        Its own subscription fetches every row of every server, ends when the connection does, and misses
        what is committed between its catching up and its LISTEN.
        """
        position = self._opened_at
        while not stop.is_set():
            try:
                with psycopg.connect(self._conninfo, autocommit=True) as connection:
                    for channel in self._recorder.channel_name, MESSAGES:
                        connection.execute(SQL("LISTEN {}").format(Identifier(channel)))
                    # The database may have come back in an older state, and will then count from there.
                    [(last,)] = _run(connection, "SELECT max(notification_id) FROM stored_events")
                    position, may_have_grown = min(position, last or 0), True
                    if told:
                        told(None)
                    while not stop.is_set():
                        if may_have_grown:
                            grown = connection.execute(_GROWN, (position,), prepare=False)
                            for stream, version, notification in grown.fetchall():
                                position = max(position, notification)
                                heard(stream, version)
                        news = list(connection.notifies(timeout=POLL_SECONDS, stop_after=1))
                        messages = [each.payload for each in news if each.channel == MESSAGES]
                        may_have_grown = not messages or len(messages) < len(news)
                        for message in messages:
                            if told:
                                told(message)
            except psycopg.Error as error:
                log.warning("lost touch with the database", extra={"cause": str(error)})
                stop.wait(POLL_SECONDS)

    def close(self) -> None:
        self._datastore.close()
