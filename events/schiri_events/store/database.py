"""What the store needs of a database."""

from collections.abc import Callable, Sequence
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


Row = tuple[str, int, str, bytes]
"""Stream, version, topic and state: a row of the library's table of events."""


class Listing(NamedTuple):
    """A row of the game list, which is a projection and can be made anew."""

    game: str
    place: str
    """Unique, and sorts as the games were created."""
    ended: bool
    summary: bytes


class Database(Protocol):
    """Every call blocks, and may come from any thread."""

    name: str
    """For people to read: without a password."""
    shared: bool
    """Whether it is meant for several servers, which must then look before they answer."""

    def insert(self, events: Sequence[Row], listings: Sequence[Listing]) -> None:
        """Stores both in one durable transaction."""

    def select(self, stream: str, after: int) -> Sequence[tuple[int, bytes]]:
        """The versions and states of a stream that follow version `after`."""

    def query(self, statement: str, *values: object) -> list[tuple[Any, ...]]:
        """The rows of a SELECT. `?` stands for a value."""

    def clear_listings(self) -> None: ...

    def follow(self, heard: Callable[[str, int], None], stop: Event) -> None:
        """Reports each stream that another process adds to, with its version, until `stop` is set."""

    def close(self) -> None: ...


def check_format(found: int, name: str | Message) -> None:
    if found > STORE_FORMAT:
        raise unusable("newer", name=name, found=found, known=STORE_FORMAT)
