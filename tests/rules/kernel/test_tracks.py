from dataclasses import replace

import pytest

from schiri_projections.view import view_of
from schiri_rules import registry
from schiri_rules.kernel.offers import Prospect
from schiri_rules.kernel.rulebook import Rulebook
from tests.rules.kernel.toy import TOY, Show

rules = Rulebook()
rules.forecast(lambda situation: [Prospect("A", 1, "toy.flag"), Prospect("B", 9, "toy.score")])


@rules.performs(Show)
async def raise_the_flag(ref, side, _):
    ref.score(side, 1, "toy.flag")


def play(evening, tracks, flags):
    """Side A scores two kills, and the sides in `flags` an objective each."""
    registry.register(replace(TOY, rules=rules, tracks=tracks))
    game = evening(players=2, rounds=1, needed=2)
    game.attack(1, "A1")
    game.attack(1, "A2")
    prospects = [(prospect.rule, prospect.track) for prospect in game.game.outlook().prospects]
    for seat, side in (1, "A"), (2, "B"):
        if side in flags:
            game.do(seat, Show.kind)
        game.do(seat, "toy.pass")
    return view_of(game.history, None), prospects


@pytest.mark.parametrize(("flags", "winner"), [("B", "B"), ("AB", "A")])
def test_a_later_track_only_breaks_ties(evening, flags, winner):
    view, prospects = play(evening, (("toy.flag",), None), flags)
    assert (view.result.winners, view.scores["B"], view.tracks) == ((winner,), 1, ({"A": 2, "B": 0},))
    assert prospects == [("toy.flag", 0), ("toy.score", 1)]


def test_rules_on_no_track_score_nothing(evening):
    view, prospects = play(evening, (("toy.flag",),), "AB")
    assert (view.result.winners, view.scores, view.tracks) == ((), {"A": 1, "B": 1}, ())
    assert prospects == [("toy.flag", 0)]
