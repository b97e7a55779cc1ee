"""How games are laid out as streams. This is store format 1.

    stream               version   topic        state
    GAME                 seq       line         the line; then, if it has one, a line feed and its secret
    GAME/annex           from 1    annex        an entry, as JSON
    GAME/photo/SHA256    1         photo        the picture
    /code/CODE           1         code         the game's id
    /tournament/ID       seq       tournament   as for a game's line
    /scenario/ID         from 1    scenario     a version of an uploaded scenario file, as JSON

The unique key of stream and version is the only lock.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import starmap
from threading import Event

import msgspec
from msgspec import Struct

from ..chain import Line
from .annex import CodeIssued, Entry, decode_entry
from .database import Database, Listing, Row

__all__ = ["Change", "Listing", "Store"]

PAGE = 500
_LAST_PLACE = "~"


class Change(Struct, frozen=True):
    """What one game adds in a commit. `entries` follow version `annex_version` of its annex."""

    game: str
    lines: Sequence[Line] = ()
    entries: Sequence[Entry] = ()
    annex_version: int = 0
    photos: Mapping[str, bytes] = {}
    listing: Listing | None = None
    topic: str = "line"
    """With another topic the lines are no game's, and `game` is the name of their stream."""


def _rows(change: Change) -> list[Row]:
    game, topic = change.game, change.topic
    rows: list[Row] = [
        (game, line.seq, topic, line.data if line.secret is None else b"%b\n%b" % (line.data, line.secret))
        for line in change.lines
    ]
    for version, entry in enumerate(change.entries, change.annex_version + 1):
        rows.append((f"{game}/annex", version, "annex", msgspec.json.encode(entry)))
        if isinstance(entry, CodeIssued):
            rows.append((f"/code/{entry.code}", 1, "code", game.encode()))
    for digest, picture in change.photos.items():
        rows.append((f"{game}/photo/{digest}", 1, "photo", picture))
    return rows


def _line(seq: int, state: bytes) -> Line:
    data, has_secret, secret = state.partition(b"\n")
    return Line(seq, data, secret if has_secret else None)


class Store:
    """Every call blocks, may come from any thread, and may raise `Unavailable`."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def __enter__(self) -> "Store":
        return self

    def __exit__(self, *_: object) -> None:
        self.database.close()

    def commit(self, *changes: Change) -> None:
        """All or nothing, and durable on return. Raises `Conflict`."""
        rows = [row for change in changes for row in _rows(change)]
        self.database.insert(rows, [change.listing for change in changes if change.listing])

    def lines(self, game: str, after: int = 0) -> list[Line]:
        return list(starmap(_line, self.database.select(game, after)))

    def entries(self, game: str, after: int = 0) -> list[Entry]:
        return [decode_entry(state) for _, state in self.database.select(f"{game}/annex", after)]

    def read(self, game: str, seq: int = 0, annex_version: int = 0) -> tuple[list[Line], list[Entry]]:
        """What follows those versions of a game and its annex, as both stood at one moment."""
        entries = self.entries(game, annex_version)
        lines = self.lines(game, seq)
        while later := self.entries(game, annex_version + len(entries)):
            entries += later
            lines += self.lines(game, seq + len(lines))
        return lines, entries

    def photo(self, game: str, digest: str) -> bytes | None:
        return self._single(f"{game}/photo/{digest}")

    def game_with_code(self, code: str) -> str | None:
        game = self._single(f"/code/{code}")
        return game.decode() if game else None

    def _single(self, stream: str) -> bytes | None:
        return next((state for _, state in self.database.select(stream, 0)), None)

    def games(self) -> list[str]:
        """From the events, not from the game list."""
        return self.streams("line")

    def streams(self, topic: str) -> list[str]:
        first_lines = "SELECT originator_id FROM stored_events WHERE originator_version = 1 AND topic = ?"
        return sorted(stream for (stream,) in self.database.query(first_lines, topic))

    def lengths(self, streams: Sequence[str]) -> dict[str, int]:
        """The latest version of each stream, or 0."""
        lengths: dict[str, int] = {}
        for start in range(0, len(streams), PAGE):
            some = streams[start : start + PAGE]
            latest = (
                "SELECT column1, (SELECT coalesce(max(originator_version), 0) FROM stored_events "
                f"WHERE originator_id = column1) FROM (VALUES {','.join(['(?)'] * len(some))}) AS wanted"
            )
            lengths.update(self.database.query(latest, *some))
        return lengths

    def count(self) -> int:
        return int(self.database.query("SELECT count(*) FROM games")[0][0])

    def listings(self, before: str | None = None, limit: int = PAGE) -> list[Listing]:
        """Newest first."""
        rows = self.database.query(
            "SELECT game, place, ended, summary FROM games WHERE place < ? ORDER BY place DESC LIMIT ?",
            before or _LAST_PLACE,
            limit,
        )
        return [Listing(game, place, bool(ended), summary) for game, place, ended, summary in rows]

    def all_listings(self) -> Iterator[Listing]:
        page = self.listings()
        while page:
            yield from page
            page = self.listings(page[-1].place)

    def follow(self, heard: Callable[[str, int, int], None], stop: Event) -> None:
        """Until `stop`, reports a game, a seq and an annex version that it has at least reached.

        What was committed through this very store may be left out.
        """

        def grown(stream: str, version: int) -> None:
            game, _, part = stream.partition("/")
            if not part:
                heard(game, version, 0)
            elif part == "annex":
                heard(game, 0, version)

        self.database.follow(grown, stop)
