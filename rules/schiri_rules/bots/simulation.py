"""Whole games played by bots."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Literal

from schiri_events.values import Army, DiceMode, Mode, RuleId, Scalar
from schiri_rules.kernel.engine import gate, lobby
from schiri_rules.kernel.game import Game, RuleError
from schiri_rules.kernel.offers import INSIST, Doubted, Refusal
from schiri_rules.kernel.rulebook import Decision
from schiri_rules.kernel.scenario import Scenario

from ..kernel.engine.doubts import TWICE
from .player import BotPlayer, FirstSuggestions, RandomPlay, first_suggestion, open_offers

Style = Literal["objective", "random", "first"]
MOST_ACTIONS = 20_000


class DeadEnd(Exception):
    """The game has not ended, and waits for nobody."""


@dataclass
class Simulation:
    """One seeded game. A fault in a rule, a dead end, or a refusal of what was called legal is raised."""

    scenario: Scenario
    seed: int = 0
    players: int | None = None
    mode: Mode = "screen"
    style: Style = "objective"
    armies: Sequence[Army] = ()
    """One for each side in turn; without them, sample armies drawn by lot."""
    settings: Mapping[str, Scalar] | None = None
    dice: DiceMode = "server"
    actions: int = 0
    objections: Counter[RuleId] = field(default_factory=Counter)
    """Refusals, and the choices that were greyed out when a bot decided."""

    def __post_init__(self) -> None:
        self.random = random = Random(f"{self.scenario.id}:{self.seed}")
        players = self.players or self.scenario.players[1 if self.scenario.sides is None else 0]
        name, key = f"simulated-{self.scenario.id}-{self.seed}", random.randbytes(32)
        game = Game.create(self.scenario, name, key, players, self.mode, self.dice, self.settings)
        for seat in range(1, players + 1):
            game.take_seat(f"Bot {seat}")
        self._samples = random.sample(list(self.scenario.sample_armies), len(self.scenario.sample_armies))
        self.adopt(game)

    def adopt(self, game: Game) -> None:
        """Goes on with this game, such as the same one loaded again."""
        strategies = {"random": RandomPlay(self.random), "first": FirstSuggestions()}
        self.game, self._bots = game, BotPlayer(game, self.random, strategies.get(self.style))  # type: ignore[arg-type]

    def _decide(self, seat: int) -> Decision:
        offer = open_offers(self.game, seat)[0]
        if offer.kind != lobby.ARMY or self.style == "first":
            return self._bots.decide(seat) or first_suggestion(self.game, seat)
        if self.armies:
            return Decision(offer, {"army": gate.as_json(self.armies[(seat - 1) % len(self.armies)])})
        return Decision(offer, {"sample": self._samples[(seat - 1) % len(self._samples)]})

    def step(self) -> None:
        game = self.game
        awaited = game.awaited()
        if not awaited:
            raise DeadEnd(f"Seed {self.seed}: nobody has an offer after line {game.history.seq}")
        seat = awaited[self.actions % len(awaited)].seat
        self.objections.update(barred.rule for barred in game.menu(seat).barred)
        self.actions += 1
        decision = self._decide(seat)
        try:
            self._send(seat, decision)
        except RuleError:
            raise
        except Doubted as doubt:
            # Simulated players have seen every earlier report, so none of theirs is made twice.
            if doubt.rule != TWICE and self.style != "objective":
                raise
            self.objections[doubt.rule] += 1
            insisting = Decision(decision.offer, decision.answer | {INSIST: True})
            self._send(seat, insisting if doubt.rule == TWICE else first_suggestion(game, seat))
        except Refusal as refusal:
            if self.style != "objective" or not game.history.ledger.started:
                raise
            self.objections[refusal.rule] += 1
            self._send(seat, first_suggestion(game, seat))

    def _send(self, seat: int, decision: Decision) -> None:
        self.game.act(seat, decision.offer.id, decision.answer, f"a{self.game.history.seq}")

    def play(self, most_actions: int = MOST_ACTIONS) -> Game:
        while not self.game.ended and self.actions < most_actions:
            self.step()
        return self.game
