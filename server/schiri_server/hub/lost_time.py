"""Time that must not count against players: no server was up, the laptop slept, or its clock was set.

The servers of a store keep one running total of it. Each timed game notes how much of that it has been told.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress

import msgspec
from msgspec import Struct

from schiri_events.store import Store
from schiri_events.store.database import Run
from schiri_events.store.notes import read_note, write_notes
from schiri_rules.kernel.game import Game

from .storage import Storage

PULSE_SECONDS = 3
NOTICEABLE_SECONDS = 10
"""A shorter break, or a smaller jump, counts as any other time."""
_NOTE = "clock"


class Total(Struct, frozen=True, array_like=True):
    """Seconds are negative for a clock that was set back."""

    times: int = 0
    seconds: int = 0


class _Pulse(Struct):
    at: float
    lost: Total


def told_to(store: Store, game: str) -> Total | None:
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(store.note(f"timed/{game}") or b"", type=Total)
    return None


def is_served(store: Store) -> bool:
    """Whether some server has left a sign of life just now."""
    with suppress(msgspec.DecodeError):
        pulse = msgspec.json.decode(store.note(_NOTE) or b"", type=_Pulse)
        return abs(time.time() - pulse.at) < NOTICEABLE_SECONDS
    return False


class LostTime:
    """Without a `monotonic` clock to hold the wall clock against, all time counts."""

    def __init__(
        self, storage: Storage, clock: Callable[[], float], monotonic: Callable[[], float] | None = None
    ) -> None:
        self._storage, self._clock, self._monotonic = storage, clock, monotonic
        self._last: tuple[float, float] | None = None
        """Both clocks at the latest pulse."""
        self._beating = asyncio.Lock()
        self.total = Total()
        self.is_new_store = False
        """Whether no server had left a sign of life on the store before this one."""

    def now(self) -> int:
        return int(self._clock())

    async def beat(self) -> None:
        """Leaves a sign of life in the store, and adds to the total what has been lost since the last."""
        if monotonic := self._monotonic:
            async with self._beating:
                self._last, self.total = await self._storage.write(
                    lambda store: store.transact(lambda run: self._beat(run, monotonic()))
                )

    def _beat(self, run: Run, ticks: float) -> tuple[tuple[float, float], Total]:
        now = self._clock()
        try:
            pulse = msgspec.json.decode(read_note(run, _NOTE) or b"", type=_Pulse)
        except msgspec.DecodeError:
            pulse, self.is_new_store = _Pulse(now, self.total), True
        lost, silence = 0.0, now - pulse.at
        if self._last is None:
            lost = silence
        elif pulse.lost == self.total and abs(jump := self._jump(now, ticks)) >= NOTICEABLE_SECONDS:
            # Otherwise another server on this machine has counted the same jump.
            lost = jump
        elif silence > 0:
            # On Windows the monotonic clock runs on while the laptop sleeps.
            lost = silence - PULSE_SECONDS if silence > PULSE_SECONDS else 0
        total = pulse.lost
        if abs(lost) >= NOTICEABLE_SECONDS:
            total = Total(total.times + 1, total.seconds + round(lost))
        write_notes(run, {_NOTE: msgspec.json.encode(_Pulse(now, total))})
        return (now, ticks), total

    def _jump(self, now: float, ticks: float) -> float:
        assert self._last
        return (now - self._last[0]) - (ticks - self._last[1])

    def _is_steady(self) -> bool:
        if self._monotonic is None or self._last is None:
            return self._monotonic is None
        now = self._clock()
        is_recent = now - self._last[0] < NOTICEABLE_SECONDS
        return is_recent and abs(self._jump(now, self._monotonic())) < NOTICEABLE_SECONDS

    def may_owe(self, game: Game, told: Total | None) -> bool:
        """Of a game that is timed."""
        if self._monotonic is None:
            return False
        is_ahead = game.history.ledger.time - self._clock() >= NOTICEABLE_SECONDS
        return told is None or told.times < self.total.times or is_ahead or not self._is_steady()

    async def owed(self, game: Game, told: Total | None) -> tuple[int, Total]:
        """The seconds that the game has yet to skip, and what it will then have been told."""
        if not self._is_steady():
            await self.beat()
        latest = game.history.ledger.time
        idle = self.now() - latest if latest else 0
        if told is None:
            # It comes from a backup, a file or an older Schiri, and was last served at its last line.
            seconds, told = idle, self.total
        elif told.times < self.total.times:
            seconds, told = min(self.total.seconds - told.seconds, idle), self.total
        else:
            # The clock was set back before the game was timed.
            seconds = min(0, idle)
        return seconds if abs(seconds) >= NOTICEABLE_SECONDS else 0, told
