"""One running game. Whoever has entered the room finds no uncommitted line in it."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from msgspec import Struct

from schiri_events.chain import Line
from schiri_events.store import Change, Conflict, Store, Unavailable
from schiri_events.store.annex import Annex, Entry, Granted, Revoked
from schiri_events.values import UMPIRE
from schiri_projections.game_list import summary_grounds, summary_of
from schiri_projections.history import History
from schiri_rules.kernel.game import Game
from schiri_rules.kernel.offers import Refusal
from schiri_rules.registry import UnknownScenario

from ..errors import (
    NO_SUCH_GAME,
    OUTPACED,
    SCENARIO_GONE,
    TOO_MANY_LINES,
    TOO_MANY_LINKS,
    ServerError,
    storage_error,
)
from ..limits import Limits
from ..messages import SEAT_FREED, Closing
from ..process import metrics
from ..records.listings import listing_of
from .feed import Feed
from .storage import Storage

T = TypeVar("T")
log = logging.getLogger("schiri.game")

ATTEMPTS = 8
IDLE_SECONDS = 60
WATCHED_IDLE_SECONDS = 600


class ExtraWrites(Struct):
    """The annex entries and photos that a step commits together with its lines."""

    entries: list[Entry] = []
    photos: dict[str, bytes] = {}


Step = Callable[[Game, ExtraWrites], T]


class Room:
    """A game with its lock: `async with room as game`.

    `on_change` is told of each committed state, and whether this server has just written lines.
    """

    def __init__(
        self, id: str, storage: Storage, limits: Limits, on_change: "Callable[[Room, Game, bool], None]"
    ) -> None:
        self.id = id
        self.annex = Annex()
        self.feed = Feed()
        self._storage, self._limits, self._on_change = storage, limits, on_change
        self._shared = storage.store.database.shared
        self._game: Game | None = None
        self._kept: list[Line] = []
        """The committed lines, while there is no game to hold them."""
        self._listed_on: object = None
        self._door = asyncio.Lock()
        self._behind = False
        self._idle_seconds = 0
        self._idle_timer: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()

    @property
    def is_in_memory(self) -> bool:
        return self._game is not None

    async def __aenter__(self) -> Game:
        await self._door.acquire()
        try:
            self._idle_seconds = 0
            return await self._catch_up() if self._behind or self._game is None else self._game
        except BaseException:
            self._door.release()
            raise

    async def __aexit__(self, *_: object) -> None:
        self._door.release()

    def fresh(self) -> "Room":
        """The room, which on entering first reads what other servers have committed."""
        self._behind = self._behind or self._shared
        return self

    def heard(self, seq: int, annex_version: int) -> None:
        """Catches up if some server has committed more of the game than is known here."""

        def is_news() -> bool:
            return seq > self.feed.seq or annex_version > self.annex.version

        async def follow() -> None:
            async with self._door:
                if is_news() and (self._game is not None or self.feed.is_watched):
                    await self._catch_up()

        if is_news():
            self.in_background(follow())

    async def write(self, step: Step[T]) -> T:
        """Runs a step, again if it loses a race, and returns once its lines are durable and published.

        After `Unavailable` it is not known whether they were stored; after any other error they were not.
        """
        async with self as game:
            may_be_behind = self._shared
            for _ in range(ATTEMPTS):
                before, extra = game.history.seq, ExtraWrites()
                try:
                    result = step(game, extra)
                except (Refusal, ServerError):
                    if game.history.seq > before:
                        # Dice that were rolled before a rule failed stay rolled.
                        if await self._commit(game, before, ExtraWrites()):
                            raise
                    elif may_be_behind:
                        may_be_behind, annex_version = False, self.annex.version
                        game = await self._catch_up()
                        if (game.history.seq, self.annex.version) == (before, annex_version):
                            raise
                    else:
                        raise
                except BaseException:
                    self._forget(game, before)
                    raise
                else:
                    if await self._commit(game, before, extra):
                        return result
                assert self._game is not None
                game = self._game
        raise ServerError(OUTPACED)

    async def _commit(self, game: Game, before: int, extra: ExtraWrites) -> bool:
        """Stores the new lines. False if another server was first; the game has then been reloaded."""
        lines = game.history.lines[before:]
        if not lines and not extra.entries:
            return True
        annex_version = self.annex.version
        try:
            self._check_size(game, lines, extra)
            summary_key = summary_grounds(game.history)
            listing = None if summary_key == self._listed_on else listing_of(summary_of(game.history))
            await self._storage.commit(
                Change(self.id, lines, extra.entries, annex_version, extra.photos, listing)
            )
        except (Conflict, Unavailable) as failure:
            self._forget(game, before)
            game = await self._catch_up()
            # If only the database's reply was lost, the commit is there all the same.
            granted = {entry.digest for entry in extra.entries if isinstance(entry, Granted)}
            is_there = game.history.lines[before : before + len(lines)] == lines
            if lines and is_there and granted <= self.annex.grants.keys():
                return True
            if isinstance(failure, Unavailable) and self.annex.version == annex_version:
                raise storage_error(failure) from failure
            metrics.CONFLICTS.inc()
            return False
        except BaseException:
            self._forget(game, before)
            raise
        self._listed_on = summary_key
        self._take_in(game, extra.entries, wrote=bool(lines))
        return True

    def _check_size(self, game: Game, lines: list[Line], extra: ExtraWrites) -> None:
        if lines and game.history.seq > self._limits.lines:
            raise ServerError(TOO_MANY_LINES, most=self._limits.lines)
        # A step with lines seats someone or is the operator's, and must not be crowded out by links.
        grows = not lines and any(not isinstance(entry, Revoked) for entry in extra.entries)
        if grows and self.annex.version >= self._limits.annex_entries:
            raise ServerError(TOO_MANY_LINKS, most=self._limits.annex_entries)

    def _forget(self, game: Game, committed: int) -> None:
        self._game, self._kept = None, game.history.lines[:committed]

    async def _catch_up(self) -> Game:
        """Reads what the store has beyond what is known here."""
        self._behind = False
        game = self._game
        try:
            while True:
                game, is_news, entries = await self._read(game)
                committed = game.history.seq
                if not is_news or await self._recover(game):
                    break
                self._forget(game, committed)
                game = None
        except BaseException:
            self._behind = True
            self.hang_up(Closing.AWAY)
            raise
        self._game, self._kept = game, []
        if is_news or entries:
            self._listed_on = summary_grounds(game.history)
            self._take_in(game, entries)
        if self._idle_timer is None:
            self._rest_later()
        return game

    async def _read(self, game: Game | None) -> tuple[Game, bool, list[Entry]]:
        known, annex_version = game.history.lines if game else self._kept, self.annex.version

        def read(store: Store) -> tuple[Game, list[Line], list[Entry]]:
            lines, entries = store.read(self.id, len(known), annex_version)
            if not known and not lines:
                raise ServerError(NO_SUCH_GAME)
            try:
                return (game, lines, entries) if game else (Game(History([*known, *lines])), [], entries)
            except UnknownScenario as error:
                raise ServerError(SCENARIO_GONE, name=error.name[:80]) from error

        loaded, lines, entries = await self._storage.read(read)
        if game is None or lines:
            self._game = None
            loaded.history.extend(lines)
        return loaded, game is None or bool(lines), entries

    async def _recover(self, game: Game) -> bool:
        """Resumes the running action, and stores any lines that this adds. False if another server won."""
        committed = game.history.seq
        game.recover()
        if lines := game.history.lines[committed:]:
            try:
                await self._storage.commit(
                    Change(self.id, lines, listing=listing_of(summary_of(game.history)))
                )
            except Conflict:
                return False
        return True

    def _take_in(self, game: Game, entries: list[Entry], wrote: bool = False) -> None:
        if entries:
            self.annex.extend(entries)
            held = (None, UMPIRE, *(player.seat for player in game.history.ledger.players if player.taken))
            for watcher in self.feed.watchers():
                if watcher.grant.digest in self.annex.revoked:
                    self.feed.remove(watcher)
                    watcher.wire.hang_up(Closing.BAD_TOKEN, "" if watcher.grant.seat in held else SEAT_FREED)
        try:
            self.feed.publish(game)
            self._on_change(self, game, wrote)
        except Exception:
            # The commit stands. Sockets may have missed its update, so they must say hello again.
            metrics.ERRORS.inc()
            log.exception("an update failed", extra={"game": self.id})
            self.hang_up(Closing.ERROR)

    def hang_up(self, code: Closing) -> None:
        for watcher in self.feed.watchers():
            self.feed.remove(watcher)
            watcher.wire.hang_up(code)

    def _rest_later(self) -> None:
        # The hub holds rooms weakly. While no socket or request does, this timer keeps the room alive.
        self._idle_timer = asyncio.get_running_loop().call_later(IDLE_SECONDS / 2, self._rest_if_idle)

    def _rest_if_idle(self) -> None:
        self._idle_seconds += IDLE_SECONDS // 2
        patience = WATCHED_IDLE_SECONDS if self.feed.is_watched else IDLE_SECONDS
        if self._idle_seconds <= patience or self._door.locked() or self._tasks:
            self._rest_later()
        else:
            self._game, self._kept, self._idle_timer = None, [], None

    def in_background(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.get_running_loop().create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, ServerError | Unavailable):
            log.warning("a game could not go on", extra={"game": self.id, "cause": str(error)})
        elif error:
            metrics.ERRORS.inc()
            log.error("a game could not go on", extra={"game": self.id}, exc_info=error)

    async def close(self) -> None:
        """Lets the step that is under way finish."""
        async with self._door:
            self.hang_up(Closing.STOPPING)
            for task in self._tasks:
                task.cancel()
