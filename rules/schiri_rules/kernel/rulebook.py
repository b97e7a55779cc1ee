"""How rules join the kernel: each module keeps a `Rulebook` and registers its functions with it."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from schiri_events.values import Answer, PieceId, RuleId, Side, Term, Text, Value
from schiri_projections.table import Table

from .engine import gate
from .engine.mended import DOUBTED_REPORTS
from .engine.phased import Phased
from .engine.phased import Phases as Phases
from .offers import Barred, Doubt, Draft, Offer, Preview, Prospect, Refusal
from .picture import Exhibit

if TYPE_CHECKING:
    from .referee import Referee


class Action(Struct, frozen=True):
    """A decoded answer to an offer of kind `kind`. The offer's subject arrives in the field `piece`."""

    kind: ClassVar[str]

    def counted_once(self) -> Hashable | None:
        """What a report tells of, such as a unit's loss, if two devices must not both report that."""
        return None


class Task(NamedTuple):
    name: str
    subject: str = ""


A = TypeVar("A", bound=Action)
H = TypeVar("H")
Lister = Callable[["Situation", Side], Iterable[Offer | Barred]]
Performer = Callable[["Referee", Side, A], Awaitable[None]]
Previewer = Callable[["Situation", Side, PieceId | None, Draft], Preview]
Listener = Callable[["Referee", H], Awaitable[None]]
Doubter = Callable[["Situation", Side, A], Iterable[Refusal]]
Worker = Callable[["Referee", str], Awaitable[None]]
Scheduler = Callable[["Situation"], Task | None]
Reporter = Callable[["Situation"], Iterable[Text]]
Forecaster = Callable[["Situation"], Iterable[Prospect]]
Painter = Callable[["Situation"], Iterable[Exhibit]]
Citer = Callable[[Table, RuleId, dict[str, Value]], Iterable[Term]]


class Rulebook:
    """Hooks run in the order of registration: a base game's before its scenario's."""

    def __init__(self, *parts: "Rulebook") -> None:
        self.listers = Phased[Lister]()
        self.brief_listers = Phased[Lister]()
        """Those of what carries play on."""
        self.performers: dict[str, tuple[type[Any], Performer[Any]]] = {}
        self.previewers: dict[str, Previewer] = {}
        self.workers: dict[str, Worker] = {}
        self.schedulers = Phased[Scheduler]()
        self.reporters: list[Reporter] = []
        self.forecasters: list[Forecaster] = []
        self.painters: list[Painter] = []
        self.citers: dict[RuleId, Citer] = {}
        self.listeners: dict[type, list[Listener[Any]]] = defaultdict(list)
        self.amenders: dict[type, list[Callable[[Table, Any], None]]] = defaultdict(list)
        self.bans: dict[type, list[tuple[RuleId, Callable[[Table, Any], bool]]]] = defaultdict(list)
        self.doubters: dict[type, list[Doubter[Any]]] = defaultdict(list)
        self.checked: dict[str, None] = {}
        """The kinds of action that can be banned or doubted."""
        for part in parts:
            self._include(part)

    def _include(self, part: "Rulebook") -> None:
        for name, hooks in vars(part).items():
            own = getattr(self, name)
            if isinstance(hooks, defaultdict):
                for kind, functions in hooks.items():
                    own[kind] += functions
            elif isinstance(hooks, dict):
                own |= hooks
            else:
                own += hooks

    def offers(self, lister: Lister) -> Lister:
        """Lists what a side may start while no action runs. Called for every side after every action."""
        return self._add_lister(lister, None, is_brief=True)

    def offers_in(self, *phases: str) -> Callable[[Lister], Lister]:
        """Like `offers`, for the active side in these phases alone."""
        return lambda lister: self._add_lister(lister, frozenset(phases), is_brief=True)

    def asides(self, lister: Lister) -> Lister:
        """Like `offers`, for what play does not need in order to go on. It is called only on request."""
        return self._add_lister(lister, None, is_brief=False)

    def asides_in(self, *phases: str) -> Callable[[Lister], Lister]:
        """Like `asides`, for the active side in these phases alone."""
        return lambda lister: self._add_lister(lister, frozenset(phases), is_brief=False)

    def _add_lister(self, lister: Lister, phases: Phases, is_brief: bool) -> Lister:
        self.listers.append((lister, phases))
        if is_brief:
            self.brief_listers.append((lister, phases))
        return lister

    def suggested(self, offer: Offer) -> list[Action]:
        """An offer's suggestions, as its performer would take them."""
        about = {"piece": offer.subject} if offer.subject else {}
        answers = [answer | about for answer in offer.suggestions] if about else offer.suggestions
        return gate.decode_each(answers, self.performers[offer.kind][0])

    def action(self, kind: str, subject: PieceId | None, answer: Answer) -> Action:
        """An answer to an offer, as its performer takes it."""
        action: Action = gate.decode(
            answer | ({"piece": subject} if subject else {}), self.performers[kind][0]
        )
        return action

    def performs(self, action: type[A]) -> Callable[[Performer[A]], Performer[A]]:
        def register(performer: Performer[A]) -> Performer[A]:
            self.performers[action.kind] = action, performer
            return performer

        return register

    def previews(self, *actions: type[Action]) -> Callable[[Previewer], Previewer]:
        def register(previewer: Previewer) -> Previewer:
            self.previewers |= {action.kind: previewer for action in actions}
            return previewer

        return register

    def task(self, name: str) -> Callable[[Worker], Worker]:
        """An action of the referee's own, started by `ref.later` or by a `due` function."""

        def register(worker: Worker) -> Worker:
            self.workers[name] = worker
            return worker

        return register

    def due(self, scheduler: Scheduler) -> Scheduler:
        """Names the task to start next, once the queue is empty. The task must change that answer."""
        self.schedulers.append((scheduler, None))
        return scheduler

    def due_in(self, *phases: str) -> Callable[[Scheduler], Scheduler]:
        """Like `due`, in these phases alone."""

        def register(scheduler: Scheduler) -> Scheduler:
            self.schedulers.append((scheduler, frozenset(phases)))
            return scheduler

        return register

    def on(self, *happenings: type[H]) -> Callable[[Listener[H]], Listener[H]]:
        """Runs within the action that announces the happening."""

        def register(listener: Listener[H]) -> Listener[H]:
            for happening in happenings:
                self.listeners[happening].append(listener)
            return listener

        return register

    def amends(self, query: type[H]) -> Callable[[Callable[[Table, H], None]], Callable[[Table, H], None]]:
        """Changes, in place, a query that a base game passes to `consult`."""

        def register(amender: Callable[[Table, H], None]) -> Callable[[Table, H], None]:
            self.amenders[query].append(amender)
            return amender

        return register

    def forbids(
        self, *attempts: type[H], rule: RuleId
    ) -> Callable[[Callable[[Table, H], bool]], Callable[[Table, H], bool]]:
        """Bans an action or an attempt, which is then greyed out. The ban may read anything on the table."""

        def register(ban: Callable[[Table, H], bool]) -> Callable[[Table, H], bool]:
            for attempt in attempts:
                self.bans[attempt].append((rule, ban))
                if issubclass(attempt, Action) and hasattr(attempt, "kind"):
                    self.checked[attempt.kind] = None
            return ban

        return register

    def cites(self, *rules: RuleId) -> Callable[[Citer], Citer]:
        """Adds terms of 0 to every ruling under these rules: what else it rests on, given its inputs."""

        def register(citer: Citer) -> Citer:
            self.citers |= dict.fromkeys(rules, citer)
            return citer

        return register

    def doubts(self, *reports: type[A]) -> Callable[[Doubter[A]], Doubter[A]]:
        """Yields each way in which a report contradicts the table. The player may then insist on it."""

        def register(doubter: Doubter[A]) -> Doubter[A]:
            for report in reports:
                self.doubters[report].append(doubter)
                self.checked[report.kind] = None
            return doubter

        return register

    def status(self, reporter: Reporter) -> Reporter:
        """Lines for the scenario's state and standing reminders, from the public table.

        Those registered last are shown first, so a scenario's come before its base game's.
        """
        self.reporters.append(reporter)
        return reporter

    def picture(self, painter: Painter) -> Painter:
        """What a game at the table shows of the scenario, from the public table."""
        self.painters.append(painter)
        return painter

    def forecast(self, forecaster: Forecaster) -> Forecaster:
        """What would still be scored if the game ended now."""
        self.forecasters.append(forecaster)
        return forecaster


def _without(offer: Offer, objections: Sequence[object]) -> Offer:
    """Less the suggestions that meet an objection. Play cannot wait for an offer that has none left."""
    return replace(
        offer,
        suggestions=[answer for answer, out in zip(offer.suggestions, objections, strict=True) if not out],
        labels=tuple(label for label, out in zip(offer.labels, objections, strict=False) if not out),
        aside=offer.aside or all(objections),
    )


class Situation:
    """A table with the rules in force: all that is needed to look, without changing anything."""

    def __init__(self, table: Table, rules: Rulebook) -> None:
        self.table, self.rules = table, rules

    def forbidden(self, attempt: object) -> RuleId | None:
        for rule, ban in self.rules.bans.get(type(attempt), ()):
            if ban(self.table, attempt):
                return rule
        return None

    def require(self, attempt: object) -> None:
        if rule := self.forbidden(attempt):
            raise Refusal(rule)

    def doubts(self, side: Side, report: Action) -> Iterator[Refusal]:
        for doubter in self.rules.doubters.get(type(report), ()):
            yield from doubter(self, side, report)

    def consult(self, query: H) -> H:
        for amender in self.rules.amenders.get(type(query), ()):
            amender(self.table, query)
        return query

    def listers(self, side: Side, with_asides: bool = True) -> list[Lister]:
        listers = self.rules.listers if with_asides else self.rules.brief_listers
        return listers.during(self.table.phase if side == self.table.active else None)

    def entries(self, lister: Lister, side: Side) -> list[Offer | Barred]:
        checked = self.rules.checked
        return [
            self._checked(entry, side) if entry.kind in checked else entry for entry in lister(self, side)
        ]

    def _checked(self, entry: Offer | Barred, side: Side) -> Offer | Barred:
        action, _ = self.rules.performers.get(entry.kind, (Action, None))
        if action in self.rules.bans and isinstance(entry, Offer):
            entry = self._under_bans(entry, action)
        if action in self.rules.doubters and isinstance(entry, Offer) and entry.suggestions:
            return self._with_doubts(entry, side) if DOUBTED_REPORTS.in_force(self.table) else entry
        return entry

    def _first_doubt(self, side: Side, report: Action) -> Refusal | None:
        for doubter in self.rules.doubters[type(report)]:
            for doubt in doubter(self, side, report):
                return doubt
        return None

    def _with_doubts(self, offer: Offer, side: Side) -> Offer:
        found = [self._first_doubt(side, report) for report in self.rules.suggested(offer)]
        if not any(found):
            return offer
        doubts = [
            Doubt(answer, doubt.rule, doubt.text, label)
            for answer, doubt, label in zip_longest(gate.as_json(offer.suggestions), found, offer.labels)
            if doubt
        ]
        return replace(_without(offer, found), doubts=tuple(doubts))

    def _under_bans(self, offer: Offer, action: type[Action]) -> Offer | Barred:
        """An offer loses its banned suggestions, and is barred if no answer is left to it."""
        if rule := self._bans_every_answer(action, offer.subject):
            return Barred(offer.kind, rule, offer.subject, offer.args)
        bans = list(map(self.forbidden, self.rules.suggested(offer)))
        if not (rule := next(filter(None, bans), None)):
            return offer
        if all(bans) and not offer.fields:
            return Barred(offer.kind, rule, offer.subject, offer.args)
        return _without(offer, bans)

    def _bans_every_answer(self, action: type[Action], subject: PieceId | None) -> RuleId | None:
        """The rule of a ban that holds without a look at the answer."""
        unanswered = SimpleNamespace(kind=action.kind, piece=subject)
        for rule, ban in self.rules.bans[action]:
            with suppress(AttributeError):
                if ban(self.table, unanswered):
                    return rule
        return None

    def lists(self, side: Side) -> list[list[Offer | Barred]]:
        """Each lister's entries apart."""
        return [self.entries(lister, side) for lister in self.listers(side)]

    def listed(self, side: Side) -> list[Offer | Barred]:
        return [entry for entries in self.lists(side) for entry in entries]

    def scheduled(self) -> Task | None:
        for scheduler in self.rules.schedulers.during(self.table.phase):
            if task := scheduler(self):
                return task
        return None

    def prospects(self) -> Iterator[Prospect]:
        for forecaster in self.rules.forecasters:
            yield from forecaster(self)


class Decision(NamedTuple):
    offer: Offer
    answer: Answer
