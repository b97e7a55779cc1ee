"""At the table, bots fight the battle on a board of their own and report what happens there."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from random import Random

from schiri_events.values import Answer, PieceId, Side
from schiri_projections.table import Table
from schiri_rules.kernel.engine.facts import as_answer
from schiri_rules.kernel.engine.gate import admit
from schiri_rules.kernel.offers import Offer, Question, Refusal
from schiri_rules.kernel.rulebook import Decision, Rulebook, Situation

from .dry_run import DryRun

Script = Iterator[Decision | None]
"""A turn's reports, each worked out once the game has taken the one before. None is passed over."""


def on_offer(offers: Iterable[Offer], kind: str, subject: PieceId | None, answer: Answer) -> Decision | None:
    """The answer as a decision, if one of the offers takes it."""
    for offer in offers:
        if (offer.kind, offer.subject) == (kind, subject):
            with suppress(Refusal):
                return Decision(offer, admit(offer, answer))
    return None


def within_limits(screen: Rulebook, game: Rulebook) -> Rulebook:
    """Rules of the screen, under the bans and amendments of the game at the table."""
    rules = Rulebook(screen)
    for query, amenders in game.amenders.items():
        rules.amenders[query] += [amender for amender in amenders if amender not in rules.amenders[query]]
    for attempt, bans in game.bans.items():
        rules.bans[attempt] += [ban for ban in bans if ban not in rules.bans[attempt]]
    return rules


class HiddenBoard(ABC):
    """A base game says how its pieces are made playable, and what it reports of a turn."""

    battle: DryRun
    game: Situation
    """The real game, as last seen."""

    def __init__(self, random: Random) -> None:
        self.random, self.turn = random, 0
        self.offers: Sequence[Offer] = ()
        self._script: Script = iter(())
        self._is_set_up = False
        self.place_markers: Callable[[Table, Table], None] = lambda table, board: None
        """Given the game's table, puts a scenario's markers on the board once that has caught up."""

    @abstractmethod
    def set_up(self) -> DryRun:
        """The battle, with the armies deployed."""

    @abstractmethod
    def catch_up(self) -> None:
        """Brings to the board what only the game knows: the scenario's doings, and players' reports."""

    @abstractmethod
    def play_turn(self, side: Side) -> Script: ...

    def prepare(self, offer: Offer, question: Question | None) -> Decision | None:
        """Before the first turn, when there is no board yet."""
        return Decision(offer, self.random.choice(offer.suggestions))

    def as_asked(self) -> Table:
        """The board on which the referee's questions are measured."""
        return self.battle.table

    def believed(self, decision: Decision | None) -> Decision | None:
        """None for a report that the referee would doubt, since a bot never insists."""
        if decision is None:
            return None
        report = self.game.rules.action(decision.offer.kind, decision.offer.subject, decision.answer)
        return None if any(self.game.doubts(self.game.table.active or "", report)) else decision

    def report(self, kind: str, answer: Answer, subject: PieceId | None = None) -> Decision | None:
        """None if the game has no use for it."""
        return self.believed(on_offer(self.offers, kind, subject, answer))

    def answer(self, offer: Offer, question: Question) -> Decision | None:
        """Facts are measured on the board, and other questions get the first suggestion."""
        board = self.as_asked()
        facts = {fact.field.name: as_answer(fact.measure(board).value) for fact in question.facts}
        return Decision(offer, facts) if facts else None

    def decide(
        self, situation: Situation, side: Side, offers: Sequence[Offer], question: Question | None
    ) -> Decision | None:
        table, self.game, self.offers = situation.table, situation, offers
        if not table.round:
            return self.prepare(offers[0], question)
        if not self._is_set_up:
            self.battle, self._is_set_up = self.set_up(), True
        self.catch_up()
        self.place_markers(table, self.battle.table)
        if question:
            return self.answer(offers[0], question)
        if side != table.active:
            return None
        if self.turn != table.turn:
            self.turn, self._script = table.turn, self.play_turn(side)
        return next(filter(None, self._script), None)
