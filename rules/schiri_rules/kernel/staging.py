"""Written situations with scripted dice, for tests and for `schiri case`."""

from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Mapping
from typing import Any, Self

from schiri_events.dice import DiceState
from schiri_events.outcomes import Entered, Event, OrderSet, TableLaid, TerrainPlaced, ZoneMarked
from schiri_events.proceedings import Started
from schiri_events.reasons import Began, Ruled
from schiri_events.values import (
    Answer,
    DiceMode,
    Layout,
    Mode,
    Piece,
    PieceId,
    RuleId,
    Scalar,
    Seat,
    Side,
    Terrain,
    Zone,
)
from schiri_projections.table import Table

from .engine.chance import KeyedChance
from .engine.menus import Menu
from .game import Game, RuleError
from .offers import INSIST, Draft, Offer, Preview, Refusal
from .referee import Referee
from .scenario import Scenario

_KEY = bytes(32)


class StagingError(AssertionError):
    """The situation did not go as it was written."""


class ScriptedChance(KeyedChance):
    def __init__(self) -> None:
        super().__init__(_KEY)
        self.faces: deque[int] = deque()

    def throw(self, state: DiceState, count: int, sides: int, seq: int) -> tuple[str | None, tuple[int, ...]]:
        if count > len(self.faces):
            raise StagingError(
                f"{count} D{sides} are rolled, but only {len(self.faces)} scripted dice are left"
            )
        faces = tuple(self.faces.popleft() for _ in range(count))
        if not all(1 <= face <= sides for face in faces):
            raise StagingError(f"{faces} are not faces of a D{sides}")
        return None, faces


def _as_event(given: Event | Piece | Terrain | Zone) -> Event:
    match given:
        case Piece():
            return Entered(given)
        case Terrain():
            return TerrainPlaced(given)
        case Zone():
            return ZoneMarked(given)
    return given


class Stage:
    """A started game on a bare table, in turn order A, B, C, D, after the given events.

    Each step takes the dice that it rolls; one too few or too many fails it.
    """

    def __init__(
        self,
        scenario: Scenario,
        *given: Event | Piece | Terrain | Zone,
        mode: Mode = "screen",
        dice: DiceMode = "server",
        players: int | None = None,
        settings: Mapping[str, Scalar] | None = None,
        layout: Layout | None = None,
    ) -> None:
        self._chance = ScriptedChance()
        players = players or scenario.players[0]
        self.game = Game.create(scenario, "staged", _KEY, players, mode, dice, settings, chance=self._chance)
        for seat in range(players):
            self.game.take_seat(f"Seat {seat + 1}")
        layout = layout or Layout(scenario.layout.width, scenario.layout.depth)
        self._step_began = 0
        self.given(TableLaid(layout), Started(), OrderSet(self.table.sides), *given)

    @property
    def table(self) -> Table:
        return self.game.history.table

    @property
    def events(self) -> list[Event]:
        """Those of the latest step, unsealed."""
        history = self.game.history
        return [history.event(seq) for seq in range(self._step_began + 1, history.seq + 1)]

    def given(self, *given: Event | Piece | Terrain | Zone) -> Self:
        for each in given:
            self.game.history.append(_as_event(each))
        self.game.recover()
        return self

    def _seat(self, who: Side | Seat) -> Seat:
        return who if isinstance(who, int) else self.table.sides.index(who) + 1

    def menu(self, who: Side | Seat) -> Menu:
        return self.game.menu(self._seat(who))

    def offer(self, who: Side | Seat, kind: str, piece: PieceId | None = None) -> Offer:
        """Raises the Refusal of a barred choice. Without `piece`, the first offer of that kind."""
        menu = self.menu(who)
        for offer in menu.offers:
            if offer.kind == kind and piece in (None, offer.subject):
                return offer
        for barred in menu.barred:
            if barred.kind == kind and piece in (None, barred.subject):
                raise Refusal(barred.rule)
        open_now = [(offer.kind, offer.subject) for offer in menu.offers if not offer.aside]
        raise StagingError(f"{who} is not offered {kind} for {piece}, only {open_now}")

    def preview(self, who: Side | Seat, kind: str, piece: PieceId | None, draft: Draft) -> Preview:
        return self.game.preview(self._seat(who), self.offer(who, kind, piece).id, draft)

    def act(
        self,
        who: Side | Seat,
        kind: str,
        piece: PieceId | None = None,
        /,
        *,
        dice: Iterable[int] = (),
        **answer: Any,
    ) -> Self:
        """Answers an offer or a question; without an answer, by its first suggestion."""
        return self.send(who, kind, piece, answer, dice)

    def send(
        self, who: Side | Seat, kind: str, piece: PieceId | None, answer: Answer, dice: Iterable[int]
    ) -> Self:
        """As `act`, for an answer that has a field called `dice`."""
        offer, name = self.offer(who, kind, piece), f"step-{self.game.history.seq}"
        if not answer.keys() - {INSIST}:
            answer = next(iter([*offer.suggestions, *(doubt.answer for doubt in offer.doubts)]), {}) | answer
        return self._step(lambda: self.game.act(self._seat(who), offer.id, answer, name), dice)

    def refusal(self, who: Side | Seat, kind: str, piece: PieceId | None = None, /, **answer: Any) -> RuleId:
        """The rule that bars or refuses the action."""
        try:
            self.act(who, kind, piece, **answer)
        except Refusal as refusal:
            return refusal.rule
        raise StagingError(f"{kind} was not refused")

    def run(self, procedure: Callable[[Referee], Awaitable[object]], *, dice: Iterable[int] = ()) -> Self:
        """Runs a procedure as an action, and nothing that falls due after it."""

        async def worker(ref: Referee, _: str) -> None:
            await procedure(ref)

        runner, name = self.game.runner, f"staged-{self.game.history.seq}"
        runner.rules.workers[name] = worker
        return self._step(lambda: runner.open(Began(name)), dice)

    def settle(self, *, dice: Iterable[int] = ()) -> Self:
        """Runs what is due."""
        return self._step(self.game.runner.settle, dice)

    def _step(self, step: Callable[[], object], dice: Iterable[int]) -> Self:
        self._chance.faces = deque(dice)
        self._step_began = self.game.history.seq
        try:
            step()
        except RuleError as error:
            raise error.__cause__ or error from None
        self.game.forget_menus()
        if self._chance.faces:
            raise StagingError(f"The dice {list(self._chance.faces)} were not rolled")
        return self

    def rulings(self, rule: RuleId) -> list[Ruled]:
        """Those of the latest step."""
        return [event for event in self.events if isinstance(event, Ruled) and event.rule == rule]

    def verdict(self, rule: RuleId) -> Scalar:
        """Of the latest step's only ruling under that rule."""
        rulings = self.rulings(rule)
        if len(rulings) != 1:
            ruled = [event.rule for event in self.events if isinstance(event, Ruled)]
            raise StagingError(f"Expected one ruling under {rule}, but there were {ruled}")
        return rulings[0].verdict
