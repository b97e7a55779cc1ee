"""What the store needs of a database."""

from collections.abc import Callable, Sequence
from itertools import chain
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple, Protocol

from ..wording import Message
from .errors import unusable

STORE_FORMAT = 1
POLL_SECONDS = 0.5
LOCK_SECONDS = 2
"""How long a write waits for a locked database before it is refused."""

LIST_GAME = (
    "INSERT INTO games (game, place, ended, summary) VALUES (?,?,?,?) ON CONFLICT (game) "
    "DO UPDATE SET ended = excluded.ended, summary = excluded.summary"
)
SIDE_TABLES = (
    "CREATE TABLE IF NOT EXISTS tallies "
    "(stream text PRIMARY KEY, earliest bigint NOT NULL, latest bigint NOT NULL, checksum bigint NOT NULL)",
    "CREATE TABLE IF NOT EXISTS notes (name text PRIMARY KEY, value bytea NOT NULL)",
    "CREATE TABLE IF NOT EXISTS set_aside (stream text NOT NULL, version bigint, state bytea, since bigint)",
)
"""A store need not have them, and gets them when it is first written to."""
MOST_ROWS = 240
"""In one statement."""


Row = tuple[str, int, str, bytes]
"""Stream, version, topic and state: a row of the library's table of events."""


class Listing(NamedTuple):
    """A row of the game list, which is a projection and can be made anew."""

    game: str
    place: str
    """Unique, and sorts as the games were created."""
    ended: bool
    summary: bytes


class Run(Protocol):
    def __call__(self, statement: str, /, *values: object) -> list[tuple[Any, ...]]:
        """The rows that a statement gives. `?` stands for a value."""


def for_all(run: Run, statement: str, rows: Sequence[Sequence[object]]) -> list[tuple[Any, ...]]:
    """Puts many rows in the place of `{}`, since after each statement a thread must win the GIL back."""
    found = []
    for start in range(0, len(rows), MOST_ROWS):
        some = rows[start : start + MOST_ROWS]
        places = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
        found += run(statement.format(places), *chain.from_iterable(some))
    return found


class Database(Protocol):
    """Every call blocks, and may come from any thread."""

    name: str
    """For people to read: without a password."""
    shared: bool
    """Whether it is meant for several servers, and passes on what they `tell` each other."""
    has_side_tables: bool

    @property
    def file(self) -> Path | None:
        """None where a database server keeps the files."""

    def insert(
        self, events: Sequence[Row], listings: Sequence[Listing], then: Callable[[Run], object] | None = None
    ) -> None:
        """Stores both and runs `then`, in one durable transaction, while nobody else writes."""

    def select(self, stream: str, after: int) -> Sequence[tuple[int, bytes]]:
        """The versions and states of a stream that follow version `after`."""

    def query(self, statement: str, *values: object) -> list[tuple[Any, ...]]:
        """The rows of a SELECT. `?` stands for a value."""

    def clear_listings(self) -> None: ...

    def stream_names(self) -> set[str]:
        """Of all streams, also where a part of the database is damaged."""

    def mend(self, aside: Path) -> bool:
        """Whether pages were damaged. If so, it keeps a copy at `aside` and rewrites all that is readable."""

    def wipe(self) -> None:
        """Leaves as little as it can of deleted rows on the disk."""

    def tell(self, messages: Sequence[str]) -> None:
        """Passes short messages to all who `follow`. They are not stored, and may get lost."""

    def follow(
        self, heard: Callable[[str, int], None], stop: Event, told: Callable[[str | None], None] | None = None
    ) -> None:
        """Reports each stream that another process adds to, with its version, until `stop` is set.

        `told` gets the messages, and None after a break, in which anything may have happened.
        """

    def close(self) -> None: ...


def check_format(found: int, name: str | Message) -> None:
    if found > STORE_FORMAT:
        raise unusable("newer", name=name, found=found, known=STORE_FORMAT)
