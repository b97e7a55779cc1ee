"""How rules join the kernel: each module keeps a `Rulebook` and registers its functions with it."""

from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeVar

from msgspec import Struct

from schiri_events.proceedings import Change
from schiri_events.values import Answer, PieceId, RuleId, Side, Text
from schiri_projections.table import Table

from .offers import Barred, Draft, Offer, Preview, Prospect, Refusal

if TYPE_CHECKING:
    from .referee import Referee


class Action(Struct, frozen=True):
    """A decoded answer to an offer of kind `kind`. The offer's subject arrives in the field `piece`."""

    kind: ClassVar[str]


class Task(NamedTuple):
    name: str
    subject: str = ""


class GameStarted(Struct):
    """Everyone is ready; the armies are in `table.armies`."""


class SideLeft(Struct):
    """A side has conceded or been retired, and is in `table.out`. If one side remains, end the game."""

    side: Side


class GameClosed(Struct):
    """The players agreed to stop now. Score and end the game; otherwise the points so far decide."""


class Adjusting(Struct):
    """A player's change is about to be applied. Set `done` after applying it by the base game's own means."""

    change: Change
    done: bool = False


class Adjusted(Struct):
    """A player's change has been applied: see to what follows from it."""

    change: Change


class MayMeasure(Struct):
    """Whether rulers, rings and odds may be shown now."""

    allowed: bool = True


A = TypeVar("A", bound=Action)
H = TypeVar("H")
Lister = Callable[["Situation", Side], Iterable[Offer | Barred]]
Performer = Callable[["Referee", Side, A], Awaitable[None]]
Previewer = Callable[["Situation", Side, PieceId | None, Draft], Preview]
Listener = Callable[["Referee", H], Awaitable[None]]
Worker = Callable[["Referee", str], Awaitable[None]]
Scheduler = Callable[["Situation"], Task | None]
Reporter = Callable[["Situation"], Iterable[Text]]
Forecaster = Callable[["Situation"], Iterable[Prospect]]
Phases = frozenset[str] | None
"""None for a hook that is always called."""


class Rulebook:
    """Hooks run in the order of registration: a base game's before its scenario's."""

    def __init__(self, *parts: "Rulebook") -> None:
        self.listers: list[tuple[Lister, Phases]] = []
        self.performers: dict[str, tuple[type[Any], Performer[Any]]] = {}
        self.previewers: dict[str, Previewer] = {}
        self.workers: dict[str, Worker] = {}
        self.schedulers: list[tuple[Scheduler, Phases]] = []
        self.reporters: list[Reporter] = []
        self.forecasters: list[Forecaster] = []
        self.listeners: dict[type, list[Listener[Any]]] = defaultdict(list)
        self.amenders: dict[type, list[Callable[[Table, Any], None]]] = defaultdict(list)
        self.bans: dict[type, list[tuple[RuleId, Callable[[Table, Any], bool]]]] = defaultdict(list)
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
        """Lists what a side may start while no action runs. Called for every side after every action.

        A list that it has returned must not be changed afterwards.
        """
        self.listers.append((lister, None))
        return lister

    def offers_in(self, *phases: str) -> Callable[[Lister], Lister]:
        """Like `offers`, for the active side in these phases alone."""

        def register(lister: Lister) -> Lister:
            self.listers.append((lister, frozenset(phases)))
            return lister

        return register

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
        """Bans an action, or any other attempt that a base game passes to `forbidden`."""

        def register(ban: Callable[[Table, H], bool]) -> Callable[[Table, H], bool]:
            for attempt in attempts:
                self.bans[attempt].append((rule, ban))
            return ban

        return register

    def status(self, reporter: Reporter) -> Reporter:
        """Lines for the scenario's state and standing reminders, from the public table.

        Those registered last are shown first, so a scenario's come before its base game's.
        """
        self.reporters.append(reporter)
        return reporter

    def forecast(self, forecaster: Forecaster) -> Forecaster:
        """What would still be scored if the game ended now."""
        self.forecasters.append(forecaster)
        return forecaster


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

    def consult(self, query: H) -> H:
        for amender in self.rules.amenders.get(type(query), ()):
            amender(self.table, query)
        return query

    def lists(self, side: Side) -> list[list[Offer | Barred]]:
        """Each lister's entries apart. A list that a lister has kept is passed on as it is."""
        own_phase = self.table.phase if side == self.table.active else None
        lists = []
        for lister, phases in self.rules.listers:
            if phases is None or own_phase in phases:
                entries = lister(self, side)
                lists.append(entries if type(entries) is list else [*entries])
        return lists

    def listed(self, side: Side) -> list[Offer | Barred]:
        return [entry for entries in self.lists(side) for entry in entries]

    def scheduled(self) -> Task | None:
        phase = self.table.phase
        for scheduler, phases in self.rules.schedulers:
            if (phases is None or phase in phases) and (task := scheduler(self)):
                return task
        return None

    def prospects(self) -> Iterator[Prospect]:
        for forecaster in self.rules.forecasters:
            yield from forecaster(self)


class Decision(NamedTuple):
    offer: Offer
    answer: Answer
