"""What the store needs of a database."""

from collections.abc import Callable, Sequence
from threading import Event
from typing import Any, NamedTuple, Protocol

from .errors import Unusable

STORE_FORMAT = 1
POLL_SECONDS = 0.5
LOCK_SECONDS = 2
"""How long a write waits for a locked database before it is refused."""

LIST_GAME = (
    "INSERT INTO games (game, place, ended, summary) VALUES (?,?,?,?) ON CONFLICT (game) "
    "DO UPDATE SET ended = excluded.ended, summary = excluded.summary"
)


Row = tuple[str, int, str, bytes]
"""Stream, version, topic and state. The library's `StoredEvent` takes many times as long to make."""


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
        """One durable transaction."""

    def select(self, stream: str, after: int) -> Sequence[tuple[int, bytes]]:
        """Versions and states."""

    def query(self, statement: str, *values: object) -> list[tuple[Any, ...]]:
        """Reads. `?` stands for a value."""

    def clear_listings(self) -> None: ...

    def follow(self, heard: Callable[[str, int], None], stop: Event) -> None:
        """Reports each stream that another process adds to, with its version, until `stop` is set."""

    def close(self) -> None: ...


def check_format(found: int, name: str) -> None:
    if found > STORE_FORMAT:
        raise Unusable(
            f"{name} is a store of format {found}, and this Schiri knows format {STORE_FORMAT}. "
            "Install a newer Schiri. Nothing was changed."
        )
