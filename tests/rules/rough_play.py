"""Random play of any scenario, with disputes, takebacks, adjustments and restarts mixed in."""

import json
from contextlib import suppress

from schiri_events.reasons import Declared, Measured, Ruled
from schiri_events.vocabulary import encode
from schiri_projections.history import History
from schiri_rules.bots.simulation import Simulation
from schiri_rules.kernel.game import Game, RuleError
from schiri_rules.kernel.offers import Refusal


class RoughPlay:
    def __init__(self, scenario, seed, mode, players=None, dice="server", style="random", trouble=0.12):
        self.simulation = Simulation(scenario, seed, players, mode, style, dice=dice)
        self.random, self.trouble = self.simulation.random, trouble

    @property
    def game(self):
        return self.simulation.game

    def play(self, actions):
        while not self.game.ended and self.simulation.actions < actions:
            self.simulation.step()
            if (
                self.game.history.ledger.started
                and not self.game.ended
                and self.random.random() < self.trouble
            ):
                self.random.choice(
                    [self.restart, self.take_back, self.challenge, self.challenge, self.adjust]
                )()
        return self.game

    def restart(self):
        live = self.game
        loaded = Game(History(live.history.lines))
        loaded.recover()
        assert loaded.history.head == live.history.head, "the running action could not be resumed"
        assert loaded.history.table == live.history.table
        seats = [player.seat for player in live.history.ledger.players]
        assert [loaded.menu(seat) for seat in seats] == [live.menu(seat) for seat in seats]
        for menu in map(live.menu, seats):
            assert json.loads(b"".join(menu.offers_as_json())) == json.loads(encode(menu.offers))
            assert [menu.find(offer.id) for offer in menu.offers] == menu.offers
        self.simulation.adopt(loaded)

    def send(self, kind, answer, seat=None):
        seat = seat or self.random.choice(self.game.history.ledger.players).seat
        for offer in self.game.menu(seat).offers:
            if offer.kind == kind:
                try:
                    self.game.act(seat, offer.id, answer, f"r{self.game.history.seq}")
                except RuleError:
                    raise
                except Refusal:
                    pass
                break

    def settle(self):
        history = self.game.history
        while motion := history.ledger.open_motion:
            if self.random.random() < 0.2:
                self.restart()
                history = self.game.history
            if self.random.random() < 0.2:
                self.game.lapse(self.game.deadline)
            else:
                self.send("kernel.vote", {"agree": self.random.random() < 0.8}, self.game.awaited()[0].seat)
            assert history.ledger.open_motion != motion

    def take_back(self):
        self.send("kernel.take-back", {})
        self.settle()

    def change(self):
        table = self.game.history.table_for(None)
        side = self.random.choice(table.sides)
        changes = [{"kind": "points", "side": side, "points": 1}]
        changes.append(
            {"kind": "roll", "side": side, "modifier": self.random.choice([-1, 1]), "reroll": True}
        )
        with suppress(IndexError):
            piece = self.random.choice(table.pieces_of(side))
            changes.append({"kind": "casualties", "piece": piece.id, "models": 1})
            condition = self.random.choice(self.game.scenario.game.conditions)
            changes.append({"kind": "condition", "piece": piece.id, "condition": condition})
        return self.random.choice(changes)

    def adjust(self):
        self.send("kernel.adjust", {"change": self.change(), "reason": "A special rule"})

    def challenge(self):
        history = self.game.history
        recent = history.standing(max(history.ledger.started, history.seq - 40))
        lines = [seq for seq in recent if isinstance(history.events[seq - 1], Ruled | Measured | Declared)]
        if not lines:
            return
        of = self.random.choice(lines)
        event = history.events[of - 1]
        value = event.verdict if isinstance(event, Ruled) else event.value
        remedies = [{"kind": "strike"}, {"kind": "adjust", "change": self.change()}]
        if isinstance(value, int):
            other = not value if isinstance(value, bool) else max(0, value + self.random.choice([-1, 1]))
            remedies += [{"kind": "correct", "value": other}] * 4
        for setting in self.game.scenario.all_settings(history.header.mode):
            if setting.id in getattr(event, "readings", ()) and setting.choices:
                remedies.append(
                    {"kind": "reread", "setting": setting.id, "value": self.random.choice(setting.choices)}
                )
        challenge = {"kind": "challenge", "of": of, "remedy": self.random.choice(remedies)}
        self.send("kernel.challenge", {"challenge": challenge, "reason": "Look again"})
        self.settle()

    def close(self):
        """Ends the game by agreement, so that its secrets come out."""
        while not self.game.ended:
            seat = self.game.awaited()[0].seat
            if not self.game.history.table.awaiting:
                self.send("kernel.close", {}, seat)
                while self.game.history.ledger.open_motion:
                    self.send("kernel.vote", {"agree": True}, self.game.awaited()[0].seat)
            if not self.game.ended:
                self.simulation.step()
        return self.game
