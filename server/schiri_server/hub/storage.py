"""The blocking store as the event loop sees it. Commits of all games are grouped."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import TypeVar

from schiri_events.store import Change, Damaged, Store, Unavailable

from ..process import metrics

T = TypeVar("T")
log = logging.getLogger("schiri.store")

GATHER_SECONDS = 0.025
LINGER_SECONDS = 0.002
BUSY = 4
"""After a commit of this many changes, more are taken to be on their way."""


class Storage:
    """Reads and commits on threads. Changes that arrive during one commit go into the next together."""

    def __init__(self, store: Store, executor: Executor | None = None) -> None:
        self.store = store
        # Threads of their own, so that neither waits behind an upload that is being read.
        self._writer = executor or ThreadPoolExecutor(1, "commit")
        self._readers = executor or ThreadPoolExecutor(3, "read")
        self._waiting: list[tuple[Change, asyncio.Future[None]]] = []
        self._writing: asyncio.Task[None] | None = None
        self._last_group = 0

    async def read(self, work: Callable[[Store], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._readers, work, self.store)

    async def write(self, work: Callable[[Store], T]) -> T:
        """Runs work between two commits."""
        return await asyncio.get_running_loop().run_in_executor(self._writer, work, self.store)

    def commit(self, change: Change) -> asyncio.Future[None]:
        """Done once the change is durable. Raises `Conflict` or `Unavailable`."""
        loop = asyncio.get_running_loop()
        durable: asyncio.Future[None] = loop.create_future()
        self._waiting.append((change, durable))
        if self._writing is None:
            self._writing = loop.create_task(self._write_all(loop))
        return durable

    async def _write_all(self, loop: asyncio.AbstractEventLoop) -> None:
        try:
            while self._waiting:
                await self._gather(loop)
                group, self._waiting = self._waiting, []
                self._last_group, started = len(group), time.perf_counter()
                failures = await loop.run_in_executor(self._writer, self._write, [c for c, _ in group])
                metrics.COMMIT_SECONDS.observe(time.perf_counter() - started)
                for (_, durable), failure in zip(group, failures, strict=True):
                    if durable.cancelled():
                        continue
                    if failure is None:
                        durable.set_result(None)
                    else:
                        durable.set_exception(failure)
        finally:
            self._writing = None

    async def _gather(self, loop: asyncio.AbstractEventLoop) -> None:
        """Waits only while more changes keep coming, since a commit costs as much as several actions."""
        until, known = loop.time() + GATHER_SECONDS, 0
        while len(self._waiting) > known and loop.time() < until:
            known = len(self._waiting)
            # One turn of the loop reads the sockets, and the next acts on what they said.
            await asyncio.sleep(0)
            await asyncio.sleep(0)
            if len(self._waiting) == known and max(known + 1, BUSY) <= self._last_group:
                await asyncio.sleep(LINGER_SECONDS)

    def _write(self, changes: list[Change]) -> list[Exception | None]:
        try:
            self.store.commit(*changes)
        except Exception as failure:
            if isinstance(failure, Unavailable) and (len(changes) == 1 or not isinstance(failure, Damaged)):
                metrics.STORAGE_FAILURES.inc(len(changes))
                log.error("a commit failed", extra={"cause": str(failure), "games": len(changes)})
                return [type(failure)(*failure.args) for _ in changes]
            if len(changes) == 1:
                return [failure]
            # One game's fault rolls back the whole group, and is no reason to refuse the others.
            half = len(changes) // 2
            return self._write(changes[:half]) + self._write(changes[half:])
        return [None] * len(changes)

    async def close(self) -> None:
        if self._writing:
            await self._writing
        self._writer.shutdown()
        self._readers.shutdown(cancel_futures=True)
