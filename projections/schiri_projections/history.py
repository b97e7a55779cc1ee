"""A game's lines with both folds over them."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct

from schiri_events import seals
from schiri_events.chain import GENESIS, Line, chain, digest
from schiri_events.outcomes import Event
from schiri_events.proceedings import Branched, Created, Revealed, Rewound, Sealed
from schiri_events.reasons import Input, Rolled
from schiri_events.values import RuleId, Side
from schiri_events.vocabulary import decode_event

from .lazy import lazy
from .ledger import LEDGER_EVENTS, Ledger
from .table import Table
from .timeline import CHECKPOINT_EVERY, Timeline

RollKey = tuple[int, RuleId, str, int]
"""Turn, rule, subject and occurrence."""


class KeptRoll(NamedTuple):
    since: int
    seq: int
    roll: Rolled


class Savepoint(Struct, frozen=True):
    seq: int
    head: str
    ledger: Ledger


class History:
    """Line `seq` is `lines[seq - 1]` and `events[seq - 1]`."""

    def __init__(self, lines: Iterable[Line] = ()) -> None:
        self._lines = list(lines)
        self.events: list[Event] = [decode_event(line.data) for line in self._lines]
        self._head = digest(self._lines[-1].data) if self._lines else GENESIS
        self._unwritten_secrets: dict[int, bytes] = {}
        self.ledger = Ledger()
        self._ledgers = {0: Ledger()}
        self.key: bytes | None = None
        self.secrets: dict[int, Event] = {}
        """What each sealed line stands for, where that is known here."""
        self.plain_texts: dict[int, bytes] = {}
        self.unrevealed: dict[int, Sealed] = {}
        self.unreadable: set[int] = set()
        """The sealed lines whose secrets are not known here."""
        self.action_ids: dict[str, int] = {}
        self.undone: dict[int, int] = {}
        """The rewind that undid each line."""
        self._kept: dict[RollKey, list[KeptRoll]] = {}
        self._hides_state = False
        self._audiences: dict[Side | None, Timeline] = {}
        self.truth = Timeline(self.events, self.secrets, lambda _: True)
        # The table is folded last, since a record tells its secrets only after the lines that rest on them.
        for line, event in zip(self._lines, self.events, strict=True):
            if type(event) in _NOTEWORTHY or not line.seq % CHECKPOINT_EVERY:
                self._index(line.seq, event, line.secret)
        self.truth.catch_up()

    @property
    def seq(self) -> int:
        return len(self.events)

    @property
    def lines(self) -> list[Line]:
        if len(self._lines) < len(self.events):
            self.write_out()
        return self._lines

    @property
    def head(self) -> str:
        if len(self._lines) < len(self.events):
            self.write_out()
        return self._head

    @property
    def table(self) -> Table:
        """With every secret in it: for the referee's eyes only."""
        return self.truth.table

    @lazy
    def header(self) -> Created:
        first = self.events[0]
        assert isinstance(first, Created)
        return first

    @lazy
    def edition(self) -> str | None:
        """Names the text of the scenario's file, if the first line holds one."""
        definition = self.header.definition
        return digest(definition.encode())[:16] if definition else None

    @property
    def has_hidden_state(self) -> bool:
        return self._hides_state and self.truth.table.result is None

    def event(self, seq: int) -> Event:
        """The event of a line, unsealed if that is possible here."""
        return self.secrets.get(seq) or self.events[seq - 1]

    def append(self, event: Event, secret: bytes | None = None) -> int:
        self.events.append(event)
        seq = len(self.events)
        if secret is not None:
            self._unwritten_secrets[seq] = secret
        if type(event) in _NOTEWORTHY or not seq % CHECKPOINT_EVERY:
            self._index(seq, event, secret)
        self.truth.take(event, seq)
        return seq

    def write_out(self) -> None:
        """Encodes and chains the events that have no line yet. All in one go, that takes half the time."""
        lines, secrets = self._lines, self._unwritten_secrets
        for seq, event in enumerate(self.events[len(lines) :], len(lines) + 1):
            data = chain(seq, self._head, event)
            lines.append(Line(seq, data, secrets.pop(seq, None)))
            self._head = digest(data)

    def extend(self, lines: Iterable[Line]) -> None:
        """Takes in lines that were stored elsewhere."""
        self.write_out()
        for line in lines:
            event = decode_event(line.data)
            self._lines.append(line)
            self.events.append(event)
            self._head = digest(line.data)
            self._index(line.seq, event, line.secret)
            self.truth.take(event, line.seq)

    def _index(self, seq: int, event: Event, beside: bytes | None) -> None:
        kind = type(event)
        if kind in LEDGER_EVENTS:
            self.ledger.fold(event, seq)
        if seq % CHECKPOINT_EVERY == 0:
            self._ledgers[seq] = self.ledger.copy()
        if kind not in _INDEXED:
            return
        if action := getattr(event, "id", None):
            self.action_ids[action] = seq
        if kind in _INPUTS:
            return
        match event:
            case Sealed():
                self.unrevealed[seq] = event
                self.unreadable.add(seq)
                self._learn(seq, beside)
                if isinstance(secret := self.secrets.get(seq), Input):
                    self.ledger.clock(secret)
            case Revealed():
                self.unrevealed.pop(event.of, None)
                self._learn(event.of, seals.secret_of(event))
            case Rewound():
                self._undo(event.to, seq)
            case Created() | Branched():
                self.key = beside

    def _learn(self, seq: int, secret: bytes | None) -> None:
        if secret is not None and seq not in self.secrets:
            self.unreadable.discard(seq)
            self.plain_texts[seq] = secret
            self.secrets[seq] = event = seals.unseal(secret)
            self._hides_state = self._hides_state or not isinstance(event, Input)

    def _undo(self, to: int, rewind: int) -> None:
        for seq in range(to + 1, rewind):
            if seq not in self.undone:
                self.undone[seq] = rewind
                roll = self.events[seq - 1]
                if isinstance(roll, Rolled) and roll.motion is None:
                    key = roll.turn, roll.rule, roll.subject, roll.occurrence
                    self._kept.setdefault(key, []).append(KeptRoll(rewind, seq, roll))

    def kept_roll(self, key: RollKey, sides: int, before: int) -> KeptRoll | None:
        """The undone roll whose faces a roll at line `before` keeps."""
        branched = self.ledger.origin_seq if before > self.ledger.origin_seq else 0
        known = [k for k in self._kept.get(key, ()) if branched < k.since < before and k.roll.sides == sides]
        # The longest, so that rolling fewer dice in between does not free the others.
        return max(known, key=lambda kept: (len(kept.roll.faces), kept.seq), default=None)

    def standing(self, first: int) -> list[int]:
        """The lines from `first` on that no rewind has undone."""
        return [seq for seq in range(first, len(self.events) + 1) if seq not in self.undone]

    def table_for(self, side: Side | None, at: int | None = None) -> Table:
        """The table as a side, or the public, may know it. Not to be changed or kept without a copy."""
        timeline = self.truth
        if self._hides_state and timeline.table.result is None:
            if side not in self._audiences:
                self._audiences[side] = Timeline(self.events, self.secrets, lambda seal: seal.side == side)
            timeline = self._audiences[side]
            if timeline.seq < self.truth.seq:
                timeline.catch_up()
        return timeline.table if at is None else timeline.at(at)

    def ledger_at(self, seq: int) -> Ledger:
        start = seq - seq % CHECKPOINT_EVERY
        ledger = self._ledgers[start].copy()
        for line in range(start + 1, seq + 1):
            if type(event := self.events[line - 1]) in LEDGER_EVENTS:
                ledger.fold(event, line)
        return ledger

    def savepoint(self) -> Savepoint:
        return Savepoint(len(self.events), self.head, self.ledger.copy())

    def since(self, point: Savepoint) -> list[tuple[Line, Event]]:
        """Up to the first event that cannot be written."""
        with suppress(Exception):
            self.write_out()
        return list(zip(self._lines[point.seq :], self.events[point.seq :], strict=False))

    def roll_back(self, point: Savepoint) -> None:
        """Drops lines that were never committed."""
        if any(isinstance(event, Sealed | Revealed | Rewound) for event in self.events[point.seq :]):
            self.__dict__ = History(self._lines[: point.seq]).__dict__
            return
        for event in self.events[point.seq :]:
            if isinstance(event, Input) and event.id is not None:
                del self.action_ids[event.id]
        del self._lines[point.seq :], self.events[point.seq :]
        self._head, self.ledger, self._unwritten_secrets = point.head, point.ledger, {}
        self.truth.cut(point.seq)
        self._audiences.clear()


_INPUTS = frozenset(Input.__subclasses__())
_INDEXED = _INPUTS | {Sealed, Revealed, Rewound, Created, Branched}
_NOTEWORTHY = _INDEXED | LEDGER_EVENTS
