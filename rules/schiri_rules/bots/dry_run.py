"""A battle that is played by the rules of the screen but recorded nowhere."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from pathlib import Path
from random import Random

from schiri_events.outcomes import Event
from schiri_events.proceedings import Created
from schiri_events.reasons import Began
from schiri_events.values import Answer, Layout, Side
from schiri_projections.fold import fold
from schiri_projections.history import History
from schiri_projections.table import Table
from schiri_rules.kernel.engine.chance import KeyedChance
from schiri_rules.kernel.engine.journal import Journal, Seal
from schiri_rules.kernel.offers import Offer, Question, Refusal
from schiri_rules.kernel.referee import Referee, Reply
from schiri_rules.kernel.rulebook import Decision, Rulebook, Task
from schiri_rules.kernel.scenario import BaseGame, Scenario, Strategy

from .player import FirstSuggestions

_NO_GAME = BaseGame("", "", "inch", Path(), {}, {}, (), ())
_NO_SCENARIO = Scenario(
    "", _NO_GAME, (), (0, 0), None, Rulebook(), Layout(0, 0), lambda *_: FirstSuggestions()
)
"""A dry run cites no readings, and nobody looks at its score."""


class Unrecorded(Journal):
    """A journal that changes its table and keeps no lines. Its dice are the bots' own."""

    def __init__(self, table: Table, random: Random) -> None:
        super().__init__(History(), KeyedChance(b""))
        self.history.append(Created(0, "", "", "", 0, "screen", "server", table.sides, {}))
        self.history.truth.table, self._random, self._seq = table, random, table.phase_line
        table.adjustments, table.sealed, table.queue = {}, {}, ()

    def write(self, event: Event, seal: Seal | None = None) -> int:
        self._seq += 1
        fold(self.table, event, self._seq)
        return self._seq

    def throw(self, count: int, sides: int) -> tuple[str | None, tuple[int, ...]]:
        return None, tuple(self._random.randint(1, sides) for _ in range(count))


class DryRun(Referee):
    """A referee whose questions are all answered by one bot, so that nothing ever waits."""

    def __init__(self, table: Table, rules: Rulebook, general: Strategy, random: Random) -> None:
        super().__init__(Unrecorded(table, random), _NO_SCENARIO, rules)
        self._general = general

    def run(self, procedure: Awaitable[object]) -> None:
        steps = procedure.__await__()
        with suppress(StopIteration):
            pause = next(steps)
            while True:
                pause = steps.send([Reply(self._answer(question), 0) for question in pause.questions])

    def _answer(self, question: Question) -> Answer:
        decision = self._general.decide(self, question.side, [question.offer], question)
        return decision.answer if decision else question.offer.suggestions[0]

    def offers(self, side: Side) -> list[Offer]:
        """What the side can do here. A scenario's own actions are left to the real game."""
        entries = (entry for lister in self.listers(side, False) for entry in self.entries(lister, side))
        return [e for e in entries if isinstance(e, Offer) and e.kind in self.rules.performers]

    def perform(self, side: Side, decision: Decision) -> None:
        offer, answer = decision
        _, performer = self.rules.performers[offer.kind]
        self.run(performer(self, side, self.rules.action(offer.kind, offer.subject, answer)))

    def due(self) -> Task | None:
        queue = self.table.queue
        return Task(queue[0].task, queue[0].subject) if queue else self.scheduled()

    def step(self, sides: Iterable[Side], task: Task | None) -> None:
        """Works off the task or, without one, lets the first of the sides act that can."""
        if task:
            self.record(Began(*task))
            self.run(self.rules.workers[task.name](self, task.subject))
            return
        side, offers = next((side, offers) for side in sides if (offers := self.offers(side)))
        first = Decision(offers[0], offers[0].suggestions[0])
        try:
            self.perform(side, self._general.decide(self, side, offers, None) or first)
        except Refusal:
            self.perform(side, first)

    def play(self, sides: Iterable[Side], until: Callable[[str | None], bool]) -> None:
        """Plays on until `until` is true of the task that is due next, or of None when a player is to act."""
        sides = list(sides)
        while not until(task.name if (task := self.due()) else None):
            self.step(sides, task)
