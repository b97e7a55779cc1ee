"""The referee's pen: it writes new lines or, while an action is resumed, retraces the recorded ones."""

from collections import deque
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeVar, cast

from schiri_events import seals
from schiri_events.dice import LINKS
from schiri_events.outcomes import Event
from schiri_events.proceedings import DiceCommitted, Rewound, Sealed
from schiri_events.reasons import Measured, Ruled
from schiri_events.values import Side
from schiri_events.vocabulary import encode, is_flow
from schiri_projections.history import History
from schiri_projections.table import Table

from ..mends import Mend, as_recorded, is_unchecked
from .chance import Chance
from .ties import OWN_TRIGONOMETRY, with_recorded_ties

Decided = TypeVar("Decided", Ruled, Measured)


class Seal(NamedTuple):
    side: Side
    topic: str


class Diverged(Exception):
    """Today's rules no longer lead to the lines that were recorded."""


class Journal:
    def __init__(self, history: History, chance: Chance, mends: Sequence[Mend] = ()) -> None:
        self.history, self.chance, self._mends = history, chance, mends
        self.record: Mapping[int, Event] = {}
        """In an audit, the events that are being checked, by line."""
        self.unchecked: set[int] = set()
        """The lines that today's rules cannot decide as the game's own did."""
        self._script: deque[int] = deque()
        self._retraced = Table()

    @property
    def retracing(self) -> bool:
        return bool(self._script)

    @property
    def table(self) -> Table:
        return self._retraced if self._script else self.history.table

    @property
    def next_seq(self) -> int:
        return self._script[0] if self._script else self.history.seq + 1

    def upcoming(self) -> Event | None:
        return self.history.event(self._script[0]) if self._script else None

    def retrace_from(self, opener: int) -> None:
        self._retraced = self.history.truth.at(opener - 1)
        self._script = deque(self.history.standing(opener))

    def abandon(self) -> None:
        self._script.clear()

    def write(self, event: Event, seal: Seal | None = None) -> int:
        if self._script:
            seq = self._script[0]
            was_sealed = isinstance(self.history.events[seq - 1], Sealed)
            if was_sealed != (seal is not None) or encode(event) != encode(self.history.event(seq)):
                raise Diverged
            return self.accept()
        if seal is None:
            return self.history.append(event)
        return self.history.append(*seals.seal(event, *seal, self.chance.salt(self.next_seq)))

    def decided(self, ours: Decided) -> Decided:
        """A ruling or a measurement as it is to be written: ours, unless its rule of that time is gone."""
        recorded = self.upcoming() or self.record.get(self.next_seq)
        if not isinstance(recorded, type(ours)):
            return ours
        if is_unchecked(ours, self._mends, self.table):
            self.unchecked.add(self.next_seq)
            return ours if ours.corrects else cast(Decided, as_recorded(ours, recorded))
        return (
            ours
            if OWN_TRIGONOMETRY.in_force(self.table)
            else cast(Decided, with_recorded_ties(ours, recorded))
        )

    def accept(self) -> int:
        """Takes the upcoming line as it stands, and passes the asides behind it."""
        events, truth, table = self.history.events, self.history.truth, self._retraced
        accepted = self._script.popleft()
        truth.step(table, events[accepted - 1], accepted)
        while self._script and not is_flow(events[self._script[0] - 1]):
            seq = self._script.popleft()
            if isinstance(events[seq - 1], Rewound):
                table.settings = truth.at(seq).settings
            else:
                truth.step(table, events[seq - 1], seq)
        if not self._script:
            # Rules hold on to the table across awaits, so the one they retraced on becomes the live one.
            truth.table = table
        return accepted

    def reveal(self, seq: int) -> None:
        self.write(seals.reveal(seq, self.history.plain_texts[seq]))

    def commit_to_dice(self, replace: bool = False) -> None:
        """Keeps a chain in reserve, so that none is chosen when the players' entropy for it is known."""
        while replace or len(self.history.ledger.dice.chains) < 2:
            anchor = self.chance.anchor(self.history.ledger.dice, self.next_seq)
            self.history.append(DiceCommitted(anchor, LINKS, replace))
            replace = False

    def throw(self, count: int, sides: int) -> tuple[str | None, tuple[int, ...]]:
        self.commit_to_dice()
        return self.chance.throw(self.history.ledger.dice, count, sides, self.next_seq)
