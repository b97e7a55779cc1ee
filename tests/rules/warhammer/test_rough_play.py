"""Bots survive any adjustment, and a preview's answer is legal."""

import pytest

from schiri_events.values import FULL_TURN
from schiri_rules.kernel import forms
from schiri_rules.kernel.game import RuleError
from schiri_rules.kernel.offers import Draft, Refusal
from schiri_rules.warhammer.scenarios.treasure_hunt import SCENARIO
from tests.rules.rough_play import RoughPlay
from tests.rules.warhammer.menagerie import ARMIES
from tests.rules.warhammer.scenarios.treasure_hunt.hunting import BOTH_MODES


class Meddling(RoughPlay):
    def __init__(self, seed, mode):
        super().__init__(SCENARIO, seed, mode, 4, style="objective")
        self.simulation.armies = ARMIES if seed % 2 else ()

    def change(self):
        random, table = self.random, self.game.history.table
        about = {"piece": random.choice([p.id for p in table.pieces.values() if not p.removed])}
        pose = [random.randrange(table.width), random.randrange(table.depth), random.randrange(FULL_TURN)]
        condition = {"condition": random.choice(SCENARIO.game.conditions), "present": random.random() < 0.7}
        return about | random.choice(
            [
                {
                    "kind": "casualties",
                    "models": random.choice([-3, 0, 1, 40]),
                    "wounds": random.choice([0, 1]),
                },
                {"kind": "position", "pose": pose},
                {"kind": "condition", **condition},
            ]
        )

    def value(self, field):
        match field:
            case forms.Choice():
                return self.random.choice(field.options)
            case forms.Number():
                return self.random.randint(field.least, min(field.most, field.least + 8))
            case forms.YesNo():
                return self.random.random() < 0.3

    def send_a_preview(self):
        """Returns whether a preview had an answer. One that is refused raises."""
        game, random, table = self.game, self.random, self.game.history.table
        seat = game.awaited()[0].seat
        if not (offers := [o for o in game.menu(seat).offers if o.previews]):
            return False
        offer = random.choice(offers)
        answer = {f.name: value for f in offer.fields if (value := self.value(f)) is not None}
        spot = random.randrange(table.width), random.randrange(table.depth)
        draft = Draft(answer, random.choice([spot, None]), random.choice([random.randrange(FULL_TURN), None]))
        if (legal := game.preview(seat, offer.id, draft).answer) is not None:
            try:
                game.act(seat, offer.id, legal, f"p{game.history.seq}", at=1000 * game.history.seq)
            except RuleError:
                raise
            except Refusal as refusal:
                pytest.fail(f"{offer.kind} {legal} is refused under {refusal.rule}")
        return legal is not None


@BOTH_MODES
@pytest.mark.parametrize("seed", [1, 2])
def test_bots_survive_any_adjustment_and_every_previewed_answer_is_accepted(mode, seed):
    play, previews = Meddling(seed, mode), 0
    while not play.game.ended and play.simulation.actions < 130:
        play.simulation.step()
        if play.game.history.ledger.started and not play.game.ended:
            chance = play.random.random()
            if chance < 0.2:
                play.adjust()
            elif chance < 0.6:
                previews += play.send_a_preview()
    assert previews and play.game.history.table.round
