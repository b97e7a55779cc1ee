"""A battle that is played by the rules of the screen but recorded nowhere: the bots' hidden board."""

from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from random import Random
from typing import Any, TypeVar

import msgspec

from schiri_events.outcomes import Event
from schiri_events.values import Answer, RuleId, Side
from schiri_projections.fold import fold
from schiri_projections.table import Table
from schiri_rules.kernel.dice import Dice, Roll
from schiri_rules.kernel.offers import Offer, Question, Refusal
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Decision, Rulebook, Situation

from .general import General

V = TypeVar("V", bool, int, str)


class DryRun(Referee):
    """A referee that records nothing. It rolls its own dice and has a bot answer, so nothing ever waits."""

    def __init__(self, table: Table, rules: Rulebook, general: General, random: Random) -> None:
        Situation.__init__(self, table, rules)
        self._general, self._random, self.last_ruling = general, random, 0

    def record(self, *events: Event) -> None:
        for event in events:
            fold(self.table, event, 0)

    def rule(self, rule: RuleId, verdict: V, /, **_: Any) -> V:
        return verdict

    async def roll(self, dice: Dice, rule: RuleId, subject: str = "", **_: Any) -> Roll:
        return Roll(tuple(self._random.randint(1, dice.sides) for _ in range(dice.count)))

    async def ask(self, side: Side, offer: Offer, **_: Any) -> Answer:
        decision = self._general.decide(self, side, [offer], Question(side, offer))
        return decision.answer if decision else offer.suggestions[0]

    @staticmethod
    def run(procedure: Coroutine[Any, Any, object]) -> None:
        with suppress(StopIteration):
            procedure.send(None)

    def _perform(self, side: Side, offer: Offer, answer: Answer) -> None:
        kind, performer = self.rules.performers[offer.kind]
        action = msgspec.convert(answer | ({"piece": offer.subject} if offer.subject else {}), kind)
        self.run(_awaited(performer(self, side, action)))

    def _offers(self, side: Side) -> list[Offer]:
        return [entry for entry in self.listed(side) if isinstance(entry, Offer)]

    def play(self, sides: Iterable[Side], until: Callable[[str | None], bool]) -> None:
        """Plays on until `until` is true of the task that is due next, or of None when a player is to act."""
        sides = list(sides)
        while True:
            task = self.scheduled()
            if until(task.name if task else None):
                return
            if task:
                self.run(_awaited(self.rules.workers[task.name](self, task.subject)))
                continue
            side, offers = next((side, offers) for side in sides if (offers := self._offers(side)))
            first = Decision(offers[0], offers[0].suggestions[0])
            try:
                self._perform(side, *(self._general.decide(self, side, offers, None) or first))
            except Refusal:
                self._perform(side, *first)


async def _awaited(step: Any) -> None:
    await step
