"""A game that belongs to a tournament."""

import pytest

from schiri_events import proceedings as pro
from schiri_events.reasons import Measured
from schiri_events.values import Layout
from schiri_rules.kernel.game import Game
from tests.rules.kernel.toy import TOY, Evening


@pytest.fixture
def lobby():
    game = Evening(players=2, begin=False)
    terms, settings = pro.Terms("autumn", fixed_armies=True), {"disputes": "roll-off"}
    game.game = Game.create(
        TOY, "table-1", b"k" * 32, 2, settings=settings, terms=terms, layout=Layout(9000, 9000)
    )
    for seat in 1, 2:
        game.do(game.game.take_seat(f"Player {seat}", game.now), "kernel.army")
    yield game
    assert game.problems() == []


@pytest.fixture
def game(lobby):
    lobby.do(1, "kernel.ready")
    lobby.do(2, "kernel.ready")
    return lobby


def kinds(game, seat):
    return [offer.kind for offer in game.game.menu(seat).offers]


def test_rules_table_seats_and_armies_are_fixed(lobby):
    assert (kinds(lobby, 1), lobby.table.width) == (["kernel.ready", "kernel.chat"], 9000)


def test_only_the_umpire_changes_the_result(game):
    game.finish()
    assert (kinds(game, 1), kinds(game, 0)) == (
        ["kernel.chat"],
        ["kernel.chat", "kernel.amend", "kernel.take-back"],
    )


@pytest.mark.parametrize("is_heard", [True, False])
def test_only_the_umpire_changes_a_reading(game, is_heard):
    game.challenge(1, game.attack(), "reread", setting="needed", value=2)
    assert game.awaited() == [0]
    game.do(0, "kernel.vote", agree=True) if is_heard else game.wait(180)
    assert (game.table.settings["needed"], game.history.ledger.open_motion) == (2 if is_heard else 7, None)


def test_no_roll_off_decides_while_the_umpire_is_called(game):
    game.attack()
    game.challenge(1, game.last(Measured), "correct", value=False)
    game.game.call_umpire(True, game.now)
    game.do(2, "kernel.vote", agree=False)
    game.wait(3600)
    assert (game.awaited(), game.lines(pro.Settled)) == ([0], [])
    game.game.call_umpire(False, game.now)
    game.wait(1)
    assert game.latest(pro.Settled).method == "roll-off"


def test_the_round_clock_calls_the_last_round_and_an_extension_calls_it_off(game):
    game.game.decree({"closing-time": game.now + 60}, game.now)
    game.wait(60)
    assert game.table.is_last_round(0)
    game.game.decree({"closing-time": game.now + 600}, game.now)
    game.restart()
    assert (game.table.is_last_round(0), game.game.deadline) == (False, game.now + 600)
