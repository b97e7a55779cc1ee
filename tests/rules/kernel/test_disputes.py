import pytest

from schiri_events import proceedings as pro
from schiri_events.reasons import Answered, Declared, Measured, Rolled, Ruled
from schiri_rules.kernel.offers import Refusal


def outcome(game):
    settled = game.latest(pro.Settled)
    return settled.carried, settled.method


def test_an_overturn_three_actions_back_returns_there_and_keeps_the_dice(evening):
    game = evening(needed=13)
    ruling = game.attack()
    game.attack(1, "A2", "C1")
    game.do(1, "toy.step", "A1")
    game.do(1, "toy.pass")
    game.challenge(1, ruling, "correct", value=True)
    assert game.awaited() == [2, 3]
    game.all_agree()
    assert outcome(game) == (True, "agreement")
    assert game.latest(Ruled, rule="toy.hit").corrects == ruling
    assert (game.table.active, game.table.total("A"), game.table.pieces["B1"].models) == ("A", 1, 4)
    game.attack(1, "A2", "D1")
    _, second, again = game.faces()
    assert second == again
    with pytest.raises(Refusal, match="settled"):
        game.challenge(2, game.last(Ruled, corrects=ruling), "correct", value=False)


def test_the_remedy_can_be_foreseen_without_changing_anything(evening):
    game = evening(needed=13)
    ruling = game.attack()
    later = game.do(1, "toy.pass")
    head = game.history.head
    foresight = game.game.foresee(2, pro.Challenge(ruling, pro.Correct(True)))
    assert (foresight.undoes, foresight.view.scores["A"], foresight.complete) == ((later,), 1, True)
    assert game.history.head == head


def test_foresight_stops_short_of_new_dice(evening):
    game = evening(mode="table")
    game.do(2, "kernel.automatic")
    game.do(1, "toy.attack", "A1", target="B1")
    game.do(1, "toy.near", near=False)
    foresight = game.game.foresee(1, pro.Challenge(game.last(Declared), pro.Correct(True)))
    assert not foresight.complete
    assert not any(isinstance(event, Rolled) for event in foresight.events)


def test_without_agreement_the_umpire_decides(evening):
    game = evening(needed=13)
    game.game.issue_link(0)
    game.challenge(1, game.attack(), "correct", value=True)
    game.do(2, "kernel.vote", agree=False)
    assert game.awaited() == [0]
    game.do(0, "kernel.vote", agree=False)
    assert (outcome(game), game.table.total("A"), game.awaited()) == ((False, "umpire"), 0, [1])


@pytest.mark.parametrize(("votes", "method"), [((True, True), "vote"), ((True, False), "roll-off")])
def test_without_an_umpire_the_uninvolved_vote_and_a_tie_is_rolled_off(evening, votes, method):
    game = evening(needed=13)
    game.challenge(1, game.attack(), "reread", setting="needed", value=2)
    game.do(2, "kernel.vote", agree=False)
    assert game.awaited() == [3, 4]
    for seat, agree in zip((3, 4), votes, strict=True):
        game.do(seat, "kernel.vote", agree=agree)
    assert outcome(game)[1] == method
    assert game.table.settings["needed"] == (2 if outcome(game)[0] else 13)


@pytest.mark.parametrize("key", [b"a", b"b", b"c", b"d"])
def test_a_roll_off_goes_to_the_higher_die(evening, key):
    game = evening(needed=13, disputes="roll-off", key=key)
    game.challenge(1, game.attack(), "reread", setting="needed", value=2)
    game.do(2, "kernel.vote", agree=False)
    ours, theirs = (game.latest(Rolled, rule="kernel.roll-off", side=side).faces for side in "AB")
    assert ours != theirs and outcome(game) == (ours > theirs, "roll-off")


def test_absent_players_cannot_block_a_challenge(evening):
    game = evening(needed=13)
    game.game.issue_link(0)
    game.challenge(1, game.attack(), "reread", setting="needed", value=2)
    for _ in range(3):
        game.restart()
        game.wait(180)
    assert (outcome(game)[1], game.awaited()) == ("roll-off", [1])


def test_a_stubborn_player_cannot_block_the_game(evening):
    game = evening()
    ruling = game.attack()
    for _ in range(3):
        game.challenge(2, ruling, "strike")
        game.do(2, "kernel.withdraw-motion")
    with pytest.raises(Refusal, match="too-many"):
        game.challenge(2, ruling, "strike")
    assert game.offer(2, "kernel.take-back").suggestions == []
    game.do(1, "toy.pass")
    assert game.offer(2, "kernel.take-back").suggestions == [{}]


def test_a_reading_once_decided_holds_through_rewinds_and_is_cited(evening):
    game = evening(needed=13)
    game.do(1, "toy.step", "A1")
    game.challenge(1, game.attack(), "reread", setting="needed", value=2)
    game.all_agree()
    decided = game.last(pro.SettingsChanged)
    game.restart()
    game.do(2, "toy.duck")
    assert game.table.total("A") == 1
    for _ in range(2):
        game.do(1, "kernel.take-back")
        game.all_agree()
    ruling = game.history.event(game.attack())
    assert (ruling.readings, ruling.precedents) == ({"needed": 2}, (decided,))


def test_an_action_that_the_new_reading_forbids_is_chosen_again(evening):
    game = evening()
    game.do(1, "toy.step", "A1", length=400)
    game.challenge(2, game.last(Ruled), "reread", setting="pace", value=300)
    game.all_agree()
    assert (game.table.pieces["A1"].pose.y, game.awaited()) == (1000, [1])


def test_a_corrected_measurement_and_a_corrected_declaration_resume_the_action(evening):
    game = evening()
    game.attack()
    game.challenge(2, game.last(Measured), "correct", value=False)
    game.all_agree()
    assert (game.latest(Measured).value, game.table.total("A"), game.awaited()) == (False, 0, [1])

    game = evening(mode="table")
    game.do(1, "toy.attack", "A1", target="B1")
    game.do(1, "toy.near", near=False)
    game.challenge(1, game.last(Declared), "correct", value=True)
    game.all_agree()
    game.restart()
    assert (game.latest(Declared).value, game.kinds(2)) == (True, {"toy.duck"})


def test_mistyped_dice_can_be_corrected_but_the_servers_cannot(evening):
    game = evening(dice="physical")
    game.do(1, "toy.attack", "A1", target="B1")
    game.do(2, "toy.duck")
    game.do(1, "kernel.throw", faces=[1, 1])
    with pytest.raises(Refusal, match="faces"):
        game.challenge(1, game.last(Rolled), "correct", value=[9, 9])
    game.challenge(1, game.last(Rolled), "correct", value=[6, 1])
    game.all_agree()
    assert (game.faces(), game.table.total("A")) == ([(1, 1), (6, 1)], 1)

    game = evening()
    game.attack()
    with pytest.raises(Refusal, match="wrong-type"):
        game.challenge(1, game.last(Rolled), "correct", value=[6, 6])


def test_one_of_several_simultaneous_answers_can_be_corrected(evening):
    game = evening(players=3)
    game.do(1, "toy.shout")
    game.do(2, "toy.reply", word="aye")
    game.do(3, "toy.reply", word="aye")
    game.challenge(3, game.last(Answered), "reanswer", answer={"word": "nay"})
    game.all_agree()
    assert game.latest(Ruled).verdict == "B:aye C:nay"


def test_an_adjustment_now_rewinds_nothing_and_can_itself_be_struck(evening):
    game = evening(needed=13)
    game.challenge(1, game.attack(), "adjust", change={"kind": "points", "side": "A", "points": 5})
    game.all_agree()
    assert (game.table.total("A"), game.lines(pro.Rewound)) == (5, [])
    game.challenge(2, game.last(Ruled, rule="kernel.adjust"), "strike")
    game.all_agree()
    assert game.table.total("A") == 0


def test_s3_the_others_retire_an_absent_seat_and_finish(evening):
    game = evening()
    game.do(1, "toy.attack", "A1", target="D1")
    game.do(1, "kernel.replace", seat=4, by="nobody")
    for seat in 2, 3:
        game.do(seat, "kernel.vote", agree=True)
    assert (game.table.out, game.table.in_play(), len(game.faces())) == (("D",), ["A", "B", "C"], 1)
    game.finish()


def test_s3_a_lone_opponent_may_object_to_being_replaced(evening):
    game = evening(players=2)
    game.do(1, "kernel.replace", seat=2, by="bot")
    game.do(2, "kernel.vote", agree=False)
    assert not game.history.ledger.players[1].bot
    game.do(1, "kernel.replace", seat=2, by="bot")
    game.wait(180)
    assert game.history.ledger.players[1].bot


def test_s2_a_new_link_for_a_seat_is_on_record_and_a_name_takes_none(evening):
    game = evening()
    with pytest.raises(Refusal, match=r"seats\.full"):
        game.game.take_seat("Player 2")
    game.game.issue_link(2, 2000)
    assert game.latest(pro.LinkIssued) == pro.LinkIssued(2, 2000)


def test_players_may_end_an_action_where_it_stands(evening):
    game = evening()
    game.do(1, "toy.attack", "A1", target="B1")
    game.do(1, "kernel.end-action")
    game.all_agree()
    game.restart()
    assert (game.awaited(), game.faces(), game.table.pieces["A1"].conditions) == ([1], [], {"tired": True})


def test_the_round_that_runs_at_closing_time_is_the_last(evening):
    game = evening(closing_time=1600)
    assert game.game.deadline == 1600
    game.wait(600)
    game.finish()
    assert game.table.round == 1


def test_all_sides_may_close_the_game_on_the_points_so_far(evening):
    game = evening(needed=2)
    game.attack()
    game.do(3, "kernel.close")
    game.all_agree()
    assert (game.table.result.rule, game.table.result.winners) == ("kernel.close", ("A",))


def test_a_week_later_all_sides_or_the_umpire_amend_the_result(evening):
    game = evening()
    game.finish()
    game.do(
        2,
        "kernel.amend",
        verdict={"kind": "amend", "winners": ["B"], "points": {"B": 2}},
        reason="Miscounted",
    )
    game.wait(7 * 24 * 3600)
    game.restart()
    assert game.table.result.winners == ()
    game.all_agree()
    assert (game.table.result.winners, game.table.total("B")) == (("B",), 2)
    game.game.issue_link(0)
    game.do(0, "kernel.amend", verdict={"kind": "amend"}, reason="Well played")
    assert (len(game.table.result.amendments), game.table.result.winners, game.lines(pro.Rewound)) == (
        2,
        ("B",),
        [],
    )


def test_one_opponent_and_a_silent_third_cannot_throw_out_a_player_who_objects(evening):
    game = evening(players=3)
    game.do(1, "kernel.replace", seat=2, by="nobody")
    game.do(2, "kernel.vote", agree=False)
    game.wait(180)
    assert (outcome(game), game.table.out) == ((False, "lapsed"), ())


def test_no_one_tap_takeback_undoes_the_umpires_verdict(evening):
    game = evening()
    game.game.issue_link(0)
    game.do(1, "toy.step", "A1")
    game.challenge(0, game.last(Ruled), "correct", value=False)
    game.do(1, "kernel.take-back")
    assert game.awaited() == [2, 3, 4]


def test_a_challenge_that_was_won_cannot_be_won_again(evening):
    game = evening()
    ruling, change = game.attack(), {"kind": "points", "side": "A", "points": 5}
    game.challenge(1, ruling, "adjust", change=change)
    game.all_agree()
    with pytest.raises(Refusal, match="settled"):
        game.challenge(1, ruling, "adjust", change=change)
