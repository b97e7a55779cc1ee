import pytest

from schiri_events import proceedings as pro
from schiri_events.reasons import Acted, Rolled
from schiri_projections.dice_stats import dice_stats
from schiri_projections.view import view_of
from schiri_rules.kernel.offers import Refusal


def test_i3_ending_a_turn_is_taken_back_with_one_tap(evening):
    game = evening()
    game.do(1, "toy.pass")
    game.do(1, "kernel.take-back")
    assert (game.table.active, game.awaited()) == ("A", [1])


def test_i3_conceding_needs_confirmation(evening):
    game = evening()
    with pytest.raises(Refusal, match="missing-field"):
        game.do(1, "kernel.concede")
    with pytest.raises(Refusal, match="unconfirmed"):
        game.do(1, "kernel.concede", confirm=False)
    game.do(1, "kernel.concede", confirm=True)
    assert (game.table.out, game.awaited()) == (("A",), [2])


def test_t1_t4_seats_whose_actions_are_cancelled_must_agree_and_all_stays_on_record(evening):
    game = evening()
    game.do(1, "toy.pass")
    theirs = game.do(2, "toy.step", "B1")
    game.do(1, "kernel.take-back")
    assert (game.awaited(), game.kinds(2)) == ([2], {"kernel.vote"})
    game.do(2, "kernel.vote", agree=True)
    assert (game.latest(pro.Proposed).seat, game.latest(pro.Voted).seat) == (1, 2)
    assert theirs in game.latest(pro.Proposed).undoes and theirs in game.history.undone
    assert {view_of(game.history, side).active for side in "ABCD"} == {"A"}
    game.do(1, "toy.step", "A1")
    assert game.table.pieces["B1"].pose.y == 1000


def test_a_takeback_that_is_refused_or_unanswered_undoes_nothing(evening):
    game = evening()
    game.do(1, "toy.pass")
    game.do(2, "toy.step", "B1")
    game.do(1, "kernel.take-back")
    game.do(2, "kernel.vote", agree=False)
    game.do(1, "kernel.take-back")
    game.wait(179)
    assert game.history.ledger.open_motion
    game.wait(1)
    assert (game.lines(pro.Rewound), game.table.active, game.awaited()) == ([], "B", [2])


def test_t2_t3_after_a_roll_everyone_must_agree_and_all_reverts_but_the_dice(evening):
    game = evening(needed=2)
    game.attack()
    assert (game.table.pieces["B1"].models, game.table.total("A")) == (4, 1)
    game.do(1, "kernel.take-back")
    assert game.latest(pro.Proposed).seen == (game.last(Rolled),)
    assert game.awaited() == [2, 3, 4]
    game.all_agree()
    assert (game.table.pieces["B1"].models, game.table.total("A"), game.table.pieces["A1"].conditions) == (
        5,
        0,
        {},
    )
    game.restart()
    game.attack(target="C1")
    first, again = game.faces()
    assert first == again and game.latest(Rolled).link is None
    assert [sum(tally.counts) for tally in dice_stats(game.history)] == [2]


def test_t3_a_takeback_after_a_reveal_is_never_unilateral(evening):
    game = evening()
    game.do(1, "toy.hide")
    game.do(1, "toy.show")
    game.do(1, "kernel.take-back")
    assert game.awaited() == [2, 3, 4]


def test_i2_a_choice_made_before_a_takeback_is_stale_though_still_legal(evening):
    game = evening(teams=True)
    game.do(1, "toy.step", "A1")
    chosen = game.offer(3, "toy.step", "A2").id
    game.do(1, "kernel.take-back")
    with pytest.raises(Refusal, match=r"kernel\.stale"):
        game.game.act(3, chosen, {"length": 10}, "late")


def test_takebacks_reach_back_action_by_action_but_not_into_the_lobby(evening):
    game = evening()
    for length in 10, 20:
        game.do(1, "toy.step", "A1", length=length)
    game.do(1, "kernel.take-back")
    assert game.table.pieces["A1"].pose.y == 1010
    with pytest.raises(Refusal, match="no-action"):
        game.do(1, "kernel.take-back", action=game.last(Acted, kind="kernel.ready"))
    game.do(1, "kernel.take-back")
    assert game.table.pieces["A1"].pose.y == 1000
    assert all(offer.kind != "kernel.take-back" for offer in game.game.menu(1).offers)


def test_r3_every_step_of_a_replay_shows_what_was_then(evening):
    game = evening(needed=2)
    before, ruling = game.history.seq, game.attack()
    after = game.history.seq
    game.do(1, "kernel.take-back")
    game.all_agree()
    game.restart()
    steps = (before, ruling, after, game.history.seq)
    assert [view_of(game.history, None, at).pieces["B1"].models for at in steps] == [5, 5, 4, 5]
