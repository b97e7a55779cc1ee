"""A side is charged the time for which it keeps the game waiting, and no other."""

import pytest

from schiri_events import proceedings as pro

WEEK = 7 * 24 * 3600


def charged_for_the_turn(game, after):
    game.wait(after)
    game.do(1, "toy.pass")
    return game.history.ledger.thinking


@pytest.mark.parametrize("is_answered", [True, False])
def test_a_motion_neither_refunds_nor_charges_anyone(evening, is_answered):
    game = evening(players=2, clock=60)
    game.wait(100)
    game.do(1, "kernel.last-round")
    game.wait(50 if is_answered else 180)
    if is_answered:
        game.do(2, "kernel.vote", agree=False)
    assert charged_for_the_turn(game, 7) == {"A": 107}


@pytest.mark.parametrize("is_ended", [True, False])
def test_a_pause_stops_the_clocks_until_it_is_ended_or_play_goes_on(evening, is_ended):
    game = evening(players=2, clock=60)
    game.wait(100)
    game.do(2, "kernel.pause")
    game.wait(900)
    assert game.history.ledger.paused
    if is_ended:
        game.do(1, "kernel.pause")
    assert (charged_for_the_turn(game, 7), game.history.ledger.paused) == ({"A": 100 + 7 * is_ended}, False)


@pytest.mark.parametrize("jump", [WEEK, -600])
def test_time_that_the_server_lost_or_made_up_counts_for_no_clock_and_no_deadline(evening, jump):
    game = evening(players=2, clock=60)
    game.wait(100)
    game.do(1, "kernel.last-round")
    game.now += jump
    game.game.skip_time(game.now, jump)
    game.restart()
    assert game.game.deadline == game.now + 180
    game.wait(180)
    assert (game.latest(pro.Settled).method, charged_for_the_turn(game, 7)) == ("lapsed", {"A": 107})


def test_a_game_without_a_clock_or_a_vote_records_no_lost_time(evening):
    game = evening()
    game.game.skip_time(game.now + WEEK, WEEK)
    assert game.lines(pro.ClockJumped) == []
