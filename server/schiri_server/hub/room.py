"""One running game. Whoever has entered the room finds no uncommitted line in it."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from schiri_events.chain import Line
from schiri_events.store import Change, Conflict, Damaged, Store, Unavailable
from schiri_events.store.annex import Annex, Entry, Granted, Revoked
from schiri_events.store.errors import damaged
from schiri_events.store.integrity import check_chain
from schiri_events.store.notes import Notes
from schiri_events.values import UMPIRE
from schiri_projections.game_list import summary_grounds, summary_of
from schiri_rules.kernel.game import Game
from schiri_rules.kernel.offers import Refusal
from schiri_rules.registry import UnknownScenario

from ..errors import (
    DAMAGED,
    NO_SUCH_GAME,
    OUTPACED,
    SCENARIO_GONE,
    TOO_MANY_LINKS,
    ServerError,
    storage_error,
)
from ..limits import Limits
from ..messages import SEAT_FREED, Closing
from ..process import metrics
from ..records.listings import checked_history, listing_of
from .feed import Feed
from .line_limit import check_lines
from .lost_time import LostTime, Total, told_to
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


class _SetBack(Exception):
    """The store lacks something that was committed."""


class Room:
    """A game with its lock: `async with room as game`.

    `on_change` is told of each committed state, and whether this server has just written lines. `notes_of`
    is asked before each commit what a server that starts afterwards would have to take up.
    """

    def __init__(
        self,
        id: str,
        storage: Storage,
        limits: Limits,
        on_change: "Callable[[Room, Game, bool], None]",
        notes_of: "Callable[[Room, Game], Notes]" = lambda _, __: {},
        lost_time: LostTime | None = None,
    ) -> None:
        self.id = id
        self.annex = Annex()
        self.feed = Feed()
        self._storage, self._limits, self._on_change = storage, limits, on_change
        self._notes_of, self._lost_time = notes_of, lost_time
        self._noted: dict[str, bytes | None] = {}
        self._told: Total | None = None
        """How much lost time the game has been told of, if it is timed."""
        self._tip: Line | None = None
        """The latest line that anyone here has seen."""
        self._had_ended = False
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
            game = await self._catch_up() if self._behind or self._game is None else self._game
            if self._is_owed_time(game):
                # Reading goes on where writing cannot.
                with suppress(ServerError):
                    await self._skip_lost_time(game)
                return self._game or await self._catch_up()
            return game
        except BaseException:
            self._door.release()
            raise

    async def __aexit__(self, *_: object) -> None:
        self._door.release()

    def fresh(self) -> "Room":
        """The room, which on entering first reads what other servers have committed."""
        self._behind = True
        return self

    def heard(self, seq: int, annex_version: int) -> None:
        """Catches up if some server has committed more of the game than is known here."""

        def is_news() -> bool:
            return seq > self.feed.seq or annex_version > self.annex.version

        if is_news():
            self.in_background(self._look_again(is_news))

    def doubt(self) -> None:
        """Makes sure that the store still has the game as it is known here."""
        self.in_background(self._look_again(lambda: True))

    async def _look_again(self, is_needed: Callable[[], bool]) -> None:
        async with self._door:
            if is_needed() and (self._game is not None or self.feed.is_watched):
                await self._catch_up()

    def _is_owed_time(self, game: Game) -> bool:
        return game.is_timed and self._lost_time is not None and self._lost_time.may_owe(game, self._told)

    async def _skip_lost_time(self, game: Game) -> bool:
        """False if another server was first."""
        assert self._lost_time
        before = game.history.seq
        try:
            seconds, told = await self._lost_time.owed(game, self._told)
        except Unavailable as failure:
            raise storage_error(failure) from failure
        # Neither a fault in a rule nor a game at its limit may keep it shut.
        with suppress(Refusal):
            if seconds and before < self._limits.lines:
                game.skip_time(self._lost_time.now(), seconds)
        return await self._commit(game, before, ExtraWrites(), told)

    async def write(self, step: Step[T]) -> T:
        """Runs a step, again if it loses a race, and returns once its lines are durable and published.

        After `Unavailable` it is not known whether they were stored; after any other error they were not.
        """
        async with self as game:
            may_be_behind = True
            for _ in range(ATTEMPTS):
                if self._is_owed_time(game) and not await self._skip_lost_time(game):
                    game = self._game or await self._catch_up()
                    continue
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
                        if self._is_owed_time(game):
                            self.in_background(self.visit())
                        return result
                assert self._game is not None
                game = self._game
        raise ServerError(OUTPACED)

    async def visit(self) -> None:
        """Opens the game, so that it hears of lost time, and its bots and its clock go on."""
        async with self:
            pass

    async def _commit(self, game: Game, before: int, extra: ExtraWrites, told: Total | None = None) -> bool:
        """Stores the new lines. False if another server was first; the game has then been reloaded."""
        lines = game.history.lines[before:]
        if not lines and not extra.entries and told in (None, self._told):
            return True
        annex_version = self.annex.version
        try:
            self._check_size(game, lines, extra)
            summary_key = summary_grounds(game.history)
            listing = None if summary_key == self._listed_on else listing_of(summary_of(game.history))
            total = self._lost_time.total if self._lost_time and game.is_timed else None
            told = total and (told or self._told or total)
            mark = msgspec.json.encode(told) if told else None
            notes = {f"timed/{self.id}": mark, **self._notes_of(self, game)}
            news = {name: value for name, value in notes.items() if self._noted.get(name, b"") != value}
            await self._storage.commit(
                Change(
                    self.id,
                    lines,
                    extra.entries,
                    annex_version,
                    extra.photos,
                    listing,
                    onto=game.history.lines[before - 1] if lines else None,
                    notes=news,
                )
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
        self._listed_on, self._noted, self._told = summary_key, notes, told
        self._take_in(game, extra.entries, wrote=bool(lines))
        return True

    def _check_size(self, game: Game, lines: list[Line], extra: ExtraWrites) -> None:
        if lines and game.history.seq > self._limits.lines:
            check_lines(game, lines[0].seq, self._had_ended, self._limits.lines)
        # A step with lines seats someone or is the operator's, and must not be crowded out by links.
        grows = not lines and any(not isinstance(entry, Revoked) for entry in extra.entries)
        if grows and self.annex.version >= self._limits.annex_entries:
            raise ServerError(TOO_MANY_LINKS, most=self._limits.annex_entries)

    def _forget(self, game: Game, committed: int) -> None:
        self._game, self._kept = None, game.history.lines[:committed]

    async def _catch_up(self) -> Game:
        """Reads what the store has beyond what is known here."""
        self._behind = False
        game, closing = self._game, Closing.AWAY
        try:
            while True:
                try:
                    game, is_news, entries = await self._read(game)
                except _SetBack:
                    self._game, self._kept, self._tip, self.annex, self.feed.seq = None, [], None, Annex(), 0
                    game, closing = None, Closing.SET_BACK
                    continue
                committed = game.history.seq
                if is_news and self._lost_time and game.is_timed:
                    # After the lines, so that it is never older than they are.
                    self._told = await self._storage.read(lambda store: told_to(store, self.id))
                elif is_news:
                    self._told = None
                if not is_news or await self._recover(game):
                    break
                self._forget(game, committed)
                game = None
        except BaseException as error:
            self._behind = True
            if isinstance(error, Damaged):
                log.error("a game is damaged", extra={"game": self.id, "cause": str(error)})
                self.hang_up(Closing.AWAY)
                raise ServerError(DAMAGED) from error
            is_gone = isinstance(error, ServerError) and error.cause is NO_SUCH_GAME
            self.hang_up(Closing.BAD_TOKEN if is_gone else closing)
            raise
        if closing == Closing.SET_BACK:
            log.error("the store has set a game back", extra={"game": self.id, "line": game.history.seq})
            self.hang_up(closing)
        self._game, self._kept = game, []
        if is_news or entries:
            self._listed_on, self._noted = summary_grounds(game.history), {}
            self._take_in(game, entries)
        if self._idle_timer is None:
            self._rest_later()
        return game

    async def _read(self, game: Game | None) -> tuple[Game, bool, list[Entry]]:
        known, annex_version = game.history.lines if game else self._kept, self.annex.version
        tip = known[-1] if known else self._tip

        def read(store: Store) -> tuple[Game, list[Line], list[Entry]]:
            # With the last of what is known, which must still be there.
            lines, entries = store.read(self.id, max(0, len(known) - 1), max(0, annex_version - 1))
            if (tip and all(line.data != tip.data for line in lines)) or (annex_version and not entries):
                raise _SetBack
            if not lines:
                raise damaged("broken", line=1) if entries else ServerError(NO_SUCH_GAME)
            lines, entries = lines[bool(known) :], entries[bool(annex_version) :]
            if game:
                check_chain(lines, tip)
                return game, lines, entries
            try:
                return Game(checked_history([*known, *lines])), [], entries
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
                    Change(
                        self.id,
                        lines,
                        listing=listing_of(summary_of(game.history)),
                        onto=game.history.lines[committed - 1],
                    )
                )
            except Conflict:
                return False
        return True

    def _take_in(self, game: Game, entries: list[Entry], wrote: bool = False) -> None:
        self._tip, self._had_ended = game.history.lines[-1], game.ended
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
