"""Where bots think: in processes of their own, so that no other game waits for them."""

import asyncio
import logging
import os
import zlib
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from random import Random
from typing import NamedTuple, Protocol, TypeVar

import msgspec

from schiri_events.chain import Line
from schiri_events.store.integrity import first_break
from schiri_events.values import Answer, Seat
from schiri_projections.history import History
from schiri_rules.bots.player import BotPlayer
from schiri_rules.kernel.game import Game
from schiri_rules.registry import find_scenario, scenario_ids

from ..process.workers import new_worker

T = TypeVar("T")
log = logging.getLogger("schiri.bots")
REPLICAS = 64
"""How many games each process keeps a copy of."""


class Move(NamedTuple):
    offer: str
    answer: Answer


class Bots(Protocol):
    """Whatever decides the bots' moves for a hub."""

    async def decide(self, game: str, lines: list[Line], seat: Seat) -> Move | None:
        """The seat's move after these committed lines. None leaves the move to the first suggestion."""

    async def run(self, work: Callable[[], T]) -> T:
        """Does long work of bots in such a way that no game's bot waits for it."""

    def get_ready(self) -> None:
        """A bot may soon be needed."""

    def close(self) -> None: ...


def awaited_bots(game: Game) -> list[Seat]:
    bots = [player.seat for player in game.history.ledger.players if player.bot]
    return bots and [each.seat for each in game.awaited() if each.seat in bots]


class _NoReplica(Exception):
    pass


def _continues(news: list[Line], last: Line) -> bool:
    """Not so if the store has been set back."""
    if news[0].seq == last.seq + 1:
        return first_break(news[:1], last) is None
    return any(line.data == last.data for line in news)


class Replicas:
    """Copies of games, kept up to date with new lines, and the bot that plays in each."""

    def __init__(self) -> None:
        self._players: dict[str, BotPlayer] = {}

    def decide(self, game: str, news: list[Line], seat: Seat) -> Move | None:
        """Adds the lines to the game's copy and decides a move. After an error the copy is dropped."""
        player = self._players.pop(game, None)
        if player and not _continues(news, player.game.history.lines[-1]):
            player = None
        known = player.game.history.seq if player else 0
        if news[0].seq > known + 1:
            raise _NoReplica
        if player is None:
            history = History(news)
            player = BotPlayer(Game(history), Random(history.head))
        else:
            player.game.history.extend(line for line in news if line.seq > known)
        player.game.recover()
        decision = player.decide(seat)
        self._players[game] = player
        if len(self._players) > REPLICAS:
            del self._players[next(iter(self._players))]
        if decision is None:
            return None
        return Move(decision.offer.id, msgspec.json.decode(msgspec.json.encode(decision.answer)))


_replicas = Replicas()


def _decide(game: str, news: list[Line], seat: Seat) -> Move | None:
    return _replicas.decide(game, news, seat)


def _load_scenarios() -> None:
    for name in scenario_ids():
        find_scenario(name)


class BotPool:
    """The bots' processes. A game always goes to the same one."""

    def __init__(self) -> None:
        self._size = max(1, min(4, (os.cpu_count() or 1) - 1))
        self._workers: dict[int, ProcessPoolExecutor] = {}
        self._sent: dict[str, int] = {}

    def _worker(self, number: int) -> ProcessPoolExecutor:
        if number not in self._workers:
            self._workers[number] = new_worker()
        return self._workers[number]

    def get_ready(self) -> None:
        for number in set(range(self._size)) - self._workers.keys():
            self._worker(number).submit(_load_scenarios)

    async def decide(self, game: str, lines: list[Line], seat: Seat) -> Move | None:
        number, loop = zlib.crc32(game.encode()) % self._size, asyncio.get_running_loop()
        worker, sent = self._worker(number), min(self._sent.pop(game, 0), len(lines) - 1)
        try:
            try:
                move = await loop.run_in_executor(worker, _decide, game, lines[sent:], seat)
            except _NoReplica:
                move = await loop.run_in_executor(worker, _decide, game, lines, seat)
        except Exception as error:
            log.exception("a bot could not decide", extra={"game": game})
            if isinstance(error, BrokenExecutor) and self._workers.get(number) is worker:
                del self._workers[number]
            return None
        self._sent[game] = len(lines)
        if len(self._sent) > REPLICAS * self._size:
            del self._sent[next(iter(self._sent))]
        return move

    async def run(self, work: Callable[[], T]) -> T:
        """In one more process, which has no game to look after."""
        try:
            return await asyncio.get_running_loop().run_in_executor(self._worker(self._size), work)
        except BrokenExecutor:
            self._workers.pop(self._size, None)
            raise

    def close(self) -> None:
        for worker in self._workers.values():
            worker.shutdown(cancel_futures=True)
