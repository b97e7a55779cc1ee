"""Live drags, rulers and who is connected, between the servers of one database."""

import asyncio
import logging
import secrets
from collections.abc import Callable

import msgspec
from msgspec import Raw, Struct

from schiri_events.store import Unavailable

from ..messages import Presence
from .feed import Feed
from .storage import Storage

log = logging.getLogger("schiri.peers")

REPEAT_SECONDS = 10
FORGET_SECONDS = 25
"""A server that dies cannot say that its players have gone."""
MOST_WAITING = 2000


class _Word(Struct, omit_defaults=True):
    server: str
    game: str
    presence: Presence | None = None
    signal: Raw = Raw()
    deleted: bool = False


class Peers:
    """A game's signals travel only while another server has said that it has sockets of that game."""

    def __init__(self, storage: Storage, feed_of: Callable[[str], Feed | None]) -> None:
        self._storage, self._feed_of = storage, feed_of
        self._name = secrets.token_hex(8)
        self._heard_at: dict[tuple[str, str], float] = {}
        self._waiting: list[str] = []
        self._sending: asyncio.Task[None] | None = None
        self.on_deleted: Callable[[str], None] = lambda _: None

    def connect(self, game: str, feed: Feed) -> None:
        feed.on_signal = lambda frame: self._send(_Word(self._name, game, signal=Raw(frame)))
        feed.on_presence = lambda presence: self.announce(game, presence)

    def announce(self, game: str, presence: Presence) -> None:
        self._send(_Word(self._name, game, presence))

    def announce_deletion(self, game: str) -> None:
        self._send(_Word(self._name, game, deleted=True))

    def hear(self, message: str) -> None:
        word = msgspec.json.decode(message, type=_Word)
        if word.server == self._name or (feed := self._feed_of(word.game)) is None:
            return
        if word.deleted:
            self.on_deleted(word.game)
        elif word.presence is None:
            feed.show(bytes(word.signal))
        elif feed.is_watched:
            is_there = bool(word.presence.seats or word.presence.spectators)
            if is_there and (word.game, word.server) not in self._heard_at:
                self.announce(word.game, feed.own_presence())
            self._heard_at[word.game, word.server] = asyncio.get_running_loop().time()
            if not is_there:
                del self._heard_at[word.game, word.server]
            feed.set_elsewhere(word.server, word.presence if is_there else None)

    async def keep_in_touch(self) -> None:
        while True:
            await asyncio.sleep(REPEAT_SECONDS)
            now = asyncio.get_running_loop().time()
            for (game, server), at in list(self._heard_at.items()):
                feed = self._feed_of(game)
                if feed and feed.is_watched and now - at < FORGET_SECONDS:
                    self.announce(game, feed.own_presence())
                    continue
                del self._heard_at[game, server]
                if feed:
                    feed.set_elsewhere(server, None)

    def _send(self, word: _Word) -> None:
        if len(self._waiting) < MOST_WAITING:
            self._waiting.append(msgspec.json.encode(word).decode())
        if self._sending is None:
            self._sending = asyncio.get_running_loop().create_task(self._send_all())

    async def _send_all(self) -> None:
        try:
            while self._waiting:
                words, self._waiting = self._waiting, []
                await self._storage.read(lambda store: store.database.tell(words))  # noqa: B023
        except (Unavailable, RuntimeError) as error:
            # The latter once the server is stopping.
            log.debug("other servers were not told", extra={"cause": str(error)})
        finally:
            self._sending = None
