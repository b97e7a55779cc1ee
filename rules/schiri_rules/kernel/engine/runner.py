"""The trampoline: it runs one action at a time, and starts whatever falls due after it.

The live coroutine is only a cache. `resume` rebuilds it from the action's recorded lines.
"""

from collections.abc import Coroutine
from copy import copy
from typing import Any

from msgspec.structs import replace

from schiri_events.proceedings import NextRoll, Rewound, RulesUpdated, Sealed
from schiri_events.reasons import Acted, Answered, Asked, Began
from schiri_events.values import Answer, Side
from schiri_projections.fold import ADJUSTMENT
from schiri_projections.history import History

from .. import version
from ..offers import Offer, Question, Refusal
from ..referee import Correction, GameOver, Pause, Referee, Reply
from ..rulebook import Situation, Task
from ..scenario import Scenario
from . import gate
from .chance import Chance
from .doubts import hear_doubts
from .journal import Diverged, Journal, Seal
from .tasks import DUTIES, WITHDRAW

MOST_STEPS = 5000
"""Tasks and automatic answers that one input may set off, before the rules are taken to be in a loop."""
SIMULTANEOUS = "kernel.simultaneous"


def seal_for(offer: Offer, side: Side | None) -> Seal | None:
    return Seal(side, offer.subject or offer.kind) if offer.sealed and side else None


async def _perform(ref: Referee, opener: Acted | Began, is_bots: bool) -> None:
    """It holds no runner, so that a game which is let go in the middle of an action leaves memory at once."""
    if isinstance(opener, Began):
        return await ref.rules.workers[opener.task](ref, opener.subject)
    _, performer = ref.rules.performers[opener.kind]
    action = ref.rules.action(opener.kind, opener.subject, opener.answer)
    ref.require(action)
    hear_doubts(ref, opener, action, is_bots)
    return await performer(ref, opener.side or "", action)


class Runner:
    def __init__(self, history: History, scenario: Scenario, chance: Chance) -> None:
        self.history, self.scenario = history, scenario
        self.rules = copy(scenario.rulebooks[history.header.mode])
        self.rules.workers = DUTIES.workers | self.rules.workers
        self.journal = Journal(history, chance, (*scenario.game.mends, *scenario.mends))
        self.questions: dict[Side, Question] = {}
        """All that the running action has put at once; `replies` holds those that are answered."""
        self.replies: dict[Side, Reply] = {}
        self._action: Coroutine[Pause, Any, None] | None = None
        self._referee: Referee | None = None

    def situation(self, side: Side | None) -> Situation:
        """Built on what the side may know, so that nothing derived from it can tell a secret."""
        return Situation(self.history.table_for(side), self.rules)

    def question_for(self, side: Side) -> Question | None:
        return None if side in self.replies else self.questions.get(side)

    def open(self, opener: Acted | Began, seal: Seal | None = None) -> None:
        self.journal.write(opener, seal)
        self._start(opener, None)

    def answer(self, answered: Answered) -> None:
        self._take(answered)
        self.go_on()

    def drop(self) -> None:
        if self._action:
            self._action.close()
        self._action, self._referee, self.questions, self.replies = None, None, {}, {}
        self.journal.abandon()

    def resume(self, correction: Correction | None = None) -> None:
        """Runs the latest action again along its standing lines, and on from where they end."""
        self.drop()
        self.journal.retrace_from(self.history.table.action)
        opener = self.journal.upcoming()
        try:
            if not isinstance(opener, Acted | Began):
                raise Diverged
            self.journal.accept()
            self._start(opener, correction)
            if self.journal.retracing:
                raise Diverged
        except Exception as error:
            was_retracing = self.journal.retracing
            self.drop()
            if was_retracing:
                raise Diverged from error
            raise

    def reload(self) -> None:
        """Finds the running action again, or returns to its start if the rules have changed under it."""
        self.drop()
        if self.history.table.awaiting:
            try:
                self.resume()
            except Diverged:
                self.history.append(RulesUpdated(max(self.history.ledger.rules, version.RULES)))
                self.history.append(Rewound(self.history.table.action - 1, "rules-changed"))
                self.settle()

    def settle(self) -> None:
        """Starts the tasks that are due, until one waits for a player or none is left."""
        for _ in range(MOST_STEPS):
            if self._action or not (task := self._due()):
                break
            self.open(Began(*task))
        else:
            raise RuntimeError(f"The task {task} keeps falling due")
        if self.history.table.result:
            for seq in [seq for seq in self.history.unrevealed if seq in self.history.plain_texts]:
                self.journal.reveal(seq)

    def _due(self) -> Task | None:
        table, ledger = self.history.table, self.history.ledger
        if table.result or not ledger.started:
            return None
        for seq, adjusted in table.adjustments.items():
            if not isinstance(adjusted.change, NextRoll):
                return Task(ADJUSTMENT, str(seq))
        for player in ledger.players:
            if player.left and player.side not in table.out and not ledger.seats_of(player.side):
                return Task(WITHDRAW, player.side)
        if table.queue:
            return Task(table.queue[0].task, table.queue[0].subject)
        return Situation(table, self.rules).scheduled()

    def _start(self, opener: Acted | Began, correction: Correction | None) -> None:
        self._referee = Referee(self.journal, self.scenario, self.rules)
        self._referee.correction = correction
        seat = opener.seat if isinstance(opener, Acted) else None
        self._action = _perform(
            self._referee, opener, bool(seat and self.history.ledger.players[seat - 1].bot)
        )
        self.questions, self.replies = {}, {}
        self.go_on()

    def go_on(self) -> None:
        """Drives the action until it ends, or waits for an answer that only a player can give."""
        for _ in range(MOST_STEPS):
            if self._action is None or (self.questions and not self._gather()):
                return
            try:
                pause = self._action.send(self._opened_replies() if self.questions else None)
            except (StopIteration, GameOver):
                self._action, self._referee, self.questions, self.replies = None, None, {}, {}
                return
            self.questions, self.replies = {question.side: question for question in pause.questions}, {}
            self.journal.write(Asked(tuple(self.questions), pause.questions[0].offer.kind))
        raise RuntimeError("The action keeps asking questions that nobody is there to answer")

    def _opened_replies(self) -> list[Reply]:
        replies = []
        for side, question in self.questions.items():
            replies.append(reply := self.replies[side])
            if type(self.history.events[reply.seq - 1]) is Sealed and not question.offer.sealed:
                self.journal.reveal(reply.seq)
        return replies

    def _gather(self) -> bool:
        """Takes the answers that need no player: recorded, corrected and automatic ones."""
        while len(self.replies) < len(self.questions) and (recorded := self.journal.upcoming()):
            if not isinstance(recorded, Answered) or not (question := self.question_for(recorded.side or "")):
                raise Diverged
            self.check(question, recorded.answer)
            self.replies[question.side] = Reply(recorded.answer, self.journal.accept())
        if len(self.replies) < len(self.questions):
            self._correct_an_answer()
            for side, question in self.questions.items():
                if side not in self.replies and self._answers_itself(question):
                    offer = question.offer
                    answer = gate.as_json(offer.suggestions[0])
                    self._take(
                        Answered(
                            side=side, kind=offer.kind, subject=offer.subject, args=offer.args, answer=answer
                        )
                    )
        return len(self.replies) == len(self.questions)

    def _correct_an_answer(self) -> None:
        if self._referee and (correction := self._referee.correction):
            self._referee.correction = None
            old = self.history.event(correction.of)
            assert isinstance(old, Answered) and old.side
            answer = self.check(self.questions[old.side], correction.value)
            self._take(
                replace(old, id=None, by=None, entropy=None, at=0, answer=answer, corrects=correction.of)
            )

    def _answers_itself(self, question: Question) -> bool:
        for player in self.history.ledger.players:
            if player.side == question.side and not (player.left or (question.routine and player.automatic)):
                return question.side in self.history.table.out
        return True

    def check(self, question: Question, answer: Answer) -> Answer:
        answer = (gate.admit_report if question.may_insist else gate.admit)(question.offer, answer)
        if question.check:
            question.check(answer)
        return answer

    def _take(self, answered: Answered) -> None:
        question = self.question_for(answered.side or "")
        if question is None:
            raise Refusal("kernel.stale")
        seal = seal_for(question.offer, question.side)
        if seal is None and answered.id is not None and len(self.questions) > 1:
            seal = Seal(question.side, SIMULTANEOUS)
        self.replies[question.side] = Reply(answered.answer, self.journal.write(answered, seal))
