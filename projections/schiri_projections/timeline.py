"""The table at every line of a game, as one audience knows it."""

from bisect import bisect_right
from collections.abc import Callable

from schiri_events.outcomes import Event
from schiri_events.proceedings import Revealed, Rewound, Sealed
from schiri_events.reasons import Input

from .fold import FOLDS, fold
from .table import Table

CHECKPOINT_EVERY = 256
_UNUSUAL = frozenset([Sealed, Revealed, Rewound])


class Timeline:
    """`events` and `secrets` are the history's own; `may_read` says which seals this audience can open."""

    def __init__(
        self, events: list[Event], secrets: dict[int, Event], may_read: Callable[[Sealed], bool]
    ) -> None:
        self._events, self._secrets, self._may_read = events, secrets, may_read
        self._marks = [0]
        self._checkpoints = [Table()]
        self.table = Table()
        self.seq = 0

    def __del__(self) -> None:
        # What the rules keep with a table may refer to it, and would wait long for the cycle collector.
        self.table.scrap.clear()

    def catch_up(self) -> Table:
        for seq, event in enumerate(self._events[self.seq :], self.seq + 1):
            if type(event) in _UNUSUAL or not seq % CHECKPOINT_EVERY:
                self._take_unusual(event, seq)
            elif step := FOLDS.get(type(event)):
                step(self.table, event, seq)
        self.seq = len(self._events)
        return self.table

    def take(self, event: Event, seq: int) -> None:
        """The next line."""
        self.seq = seq
        if type(event) in _UNUSUAL or not seq % CHECKPOINT_EVERY:
            self._take_unusual(event, seq)
        elif step := FOLDS.get(type(event)):
            step(self.table, event, seq)

    def _take_unusual(self, event: Event, seq: int) -> None:
        if type(event) is Rewound:
            # A reading once decided holds for the rest of the game.
            settings, self.table = self.table.settings, self.at(event.to)
            self.table.settings = settings
        else:
            self.step(self.table, event, seq)
        if type(event) is Rewound or not seq % CHECKPOINT_EVERY:
            self._marks.append(seq)
            self._checkpoints.append(self.table.copy())

    def step(self, table: Table, event: Event, seq: int) -> None:
        if type(event) is Sealed:
            if self._may_read(event) and seq in self._secrets:
                fold(table, self._secrets[seq], seq)
        elif type(event) is Revealed and event.of in table.sealed and table.result is None:
            seal, secret = self._events[event.of - 1], self._secrets[event.of]
            if isinstance(seal, Sealed) and not self._may_read(seal) and not isinstance(secret, Input):
                fold(table, secret, seq)
        fold(table, event, seq)

    def at(self, seq: int) -> Table:
        """A table of the caller's own, as it stood after that line."""
        index = bisect_right(self._marks, seq) - 1
        table = self._checkpoints[index].copy()
        for line in range(self._marks[index] + 1, seq + 1):
            self.step(table, self._events[line - 1], line)
        return table

    def cut(self, seq: int) -> None:
        """Forgets the lines after `seq`."""
        keep = bisect_right(self._marks, seq)
        del self._marks[keep:], self._checkpoints[keep:]
        self.seq, self.table = seq, self.at(seq)
