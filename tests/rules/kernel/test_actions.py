import pytest

from schiri_events import proceedings as pro
from schiri_events.proof import check_chain
from schiri_events.reasons import Acted, Answered, Declared, Measured, Rolled, Ruled
from schiri_projections.view import view_of
from schiri_rules.bots.simulation import Simulation
from schiri_rules.kernel import version
from schiri_rules.kernel.audit import audit
from schiri_rules.kernel.dice import D6
from schiri_rules.kernel.game import RuleError
from schiri_rules.kernel.offers import Refusal
from schiri_rules.registry import find_scenario
from tests.rules.kernel.toy import Attack, Evening, Step


def refusal(game, *args, **answer):
    before = game.history.head
    with pytest.raises(Refusal) as raised:
        game.do(*args, **answer)
    assert game.history.head == before
    return raised.value


def test_an_illegal_action_is_refused_with_its_rule_and_changes_nothing(evening):
    game = evening()
    assert refusal(game, 1, "toy.step", "A1", length=501).rule == "toy.step"
    game.do(1, "toy.step", "A1", length=500)
    assert game.table.pieces["A1"].pose.y == 1500


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ({"length": 1.5}, "whole-number"),
        ({"length": True}, "number"),
        ({"length": 1001}, "number"),
        ({"length": None}, "missing-field"),
        ({"length": 1, "piece": "B1"}, "unknown-field"),
        ({"length": "\x00"}, "unprintable"),
        ({"length": "a\u2028b"}, "unprintable"),
        ({"length": [[[[[[[[[[[[[1]]]]]]]]]]]]]}, "too-deep"),
    ],
)
def test_a_malformed_answer_names_its_cause(evening, answer, cause):
    assert refusal(evening(), 1, "toy.step", "A1", **answer).text.key == f"kernel.malformed.{cause}"


def test_another_seats_offer_and_a_spent_one_are_stale(evening):
    game = evening()
    offer = game.offer(1, "toy.step", "A1").id
    with pytest.raises(Refusal, match=r"kernel\.stale"):
        game.game.act(2, offer, {"length": 1}, "theirs")
    game.game.act(1, offer, {"length": 1}, "first")
    with pytest.raises(Refusal, match=r"kernel\.stale"):
        game.game.act(1, offer, {"length": 1}, "second")


def test_i1_a_resent_attack_counts_once_even_after_a_restart(evening):
    game = evening()
    offer = game.offer(1, "toy.attack", "A1").id
    seq = game.game.act(1, offer, {"target": "B1"}, "tap")
    game.do(2, "toy.duck")
    game.restart()
    assert game.game.act(1, offer, {"target": "B1"}, "tap") == seq
    assert len(game.lines(Rolled)) == 1
    with pytest.raises(Refusal, match="id-taken"):
        game.game.act(2, offer, {}, "tap")


def test_s1_a_question_outlasts_chat_and_a_restart_under_the_same_id(evening):
    game = evening()
    game.do(1, "toy.attack", "A1", target="C1")
    asked = game.offer(3, "toy.duck").id
    game.do(4, "kernel.chat", text="Anyone there?")
    lines = game.history.seq
    game.restart()
    assert (game.awaited(), game.history.seq) == ([3], lines)
    game.game.act(3, asked, {"yes": True}, "late")
    assert game.latest(Ruled, rule="toy.hit").inputs["needed"] == 8


def test_simultaneous_answers_stay_sealed_and_come_back_in_side_order(evening):
    game = evening()
    game.do(1, "toy.shout")
    game.do(4, "toy.reply", word="nay")
    game.do(2, "toy.reply", word="aye")
    assert not any(b"nay" in line.data for line in game.history.lines)
    assert audit(game.record()).unchecked == [game.history.seq - 1, game.history.seq]
    game.restart()
    assert game.awaited() == [3]
    game.do(3, "toy.reply", word="aye")
    assert game.latest(Ruled).verdict == "B:aye C:aye D:nay"


def test_a_fact_is_measured_on_screen_and_declared_at_the_table(evening):
    on_screen, at_table = evening(), evening(mode="table")
    for game in on_screen, at_table:
        game.do(1, "toy.attack", "A1", target="B1")
    assert on_screen.latest(Measured).value is True
    at_table.do(1, "toy.near", near=False)
    assert (at_table.latest(Declared).value, at_table.lines(Rolled)) == (False, [])


def test_physical_dice_are_typed_or_left_to_the_server(evening):
    game = evening(dice="physical")
    game.do(1, "toy.attack", "A1", target="B1")
    game.do(2, "toy.duck")
    assert refusal(game, 1, "kernel.throw", faces=[7, 1]).text.key == "kernel.malformed.faces"
    game.do(1, "kernel.throw", faces=[3, 3], modifier=1)
    assert game.latest(Ruled, rule="toy.hit").verdict is True
    game.do(1, "toy.attack", "A2", target="B1")
    game.do(2, "toy.duck")
    game.do(1, "kernel.throw")
    assert [game.history.event(seq).link is None for seq in game.lines(Rolled)] == [True, False]


def test_d3_a_ruling_holds_its_terms_dice_and_reading(evening):
    game = evening()
    game.do(1, "toy.attack", "A1", target="B1")
    game.do(2, "toy.duck", yes=True)
    ruling = game.latest(Ruled, rule="toy.hit")
    assert [(term.rule, term.amount) for term in ruling.terms] == [("toy.hit", 7), ("toy.duck", 1)]
    assert [type(game.history.event(seq)) for seq in ruling.grounds] == [Measured, Answered, Rolled]
    assert ruling.readings == {"needed": 7}
    assert ruling.verdict == (sum(game.faces()[0]) >= 8)


def test_a_routine_answer_is_given_for_a_seat_that_asked_for_that(evening):
    game = evening()
    game.do(2, "kernel.automatic")
    game.do(1, "toy.attack", "A1", target="B1")
    assert (game.latest(Answered).id, game.awaited()) == (None, [1])


def test_r1_acting_for_another_seat_is_recorded_and_needs_the_setting(evening):
    game = evening(mode="table")
    game.do(1, "toy.pass", sender=3)
    game.restart()
    assert (game.latest(Acted).seat, game.latest(Acted).by) == (1, 3)
    assert refusal(game, 2, "toy.hide", sender=3).rule == "kernel.stale"
    assert refusal(game, 2, "kernel.concede", sender=3, confirm=True).rule == "kernel.stale"
    assert refusal(evening(), 1, "toy.pass", sender=3).rule == "kernel.stale"


def test_the_first_teammate_binds_and_claimed_pieces_are_one_seats(evening):
    game = evening(teams=True)
    game.do(3, "kernel.claim", pieces=["A2"])
    assert {offer.subject for offer in game.game.menu(1).offers} == {None, "A1"}
    game.do(3, "toy.attack", "A2", target="B1")
    assert game.awaited() == [2, 4]
    late = game.offer(2, "toy.duck").id
    game.do(4, "toy.duck")
    with pytest.raises(Refusal, match=r"kernel\.stale"):
        game.game.act(2, late, {"yes": True}, "late")


def test_r4_an_umpires_adjustment_waits_for_the_running_action_and_then_lasts(evening):
    game = evening(needed=13)
    game.game.issue_link(0)
    game.do(1, "toy.attack", "A1", target="B1")
    game.do(0, "kernel.adjust", change={"kind": "casualties", "piece": "B1", "models": 2}, reason="Trap")
    game.restart()
    assert game.table.pieces["B1"].models == 5
    game.do(2, "toy.duck")
    game.do(1, "toy.pass")
    assert {view_of(game.history, side).pieces["B1"].models for side in (None, "A", "B")} == {3}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"kind": "casualties", "piece": "B1", "models": 6}, "amount"),
        ({"kind": "casualties", "piece": "Z9", "models": 1}, "no-piece"),
        ({"kind": "condition", "piece": "B1", "condition": "blessed"}, "condition"),
        ({"kind": "position", "piece": "B1", "pose": [0, 0, 0]}, "off-table"),
        ({"kind": "position", "piece": "B1", "pose": [1050, 1000, 0]}, "overlap"),
        ({"kind": "points", "side": "E", "points": 1}, "no-side"),
    ],
)
def test_an_impossible_adjustment_is_refused(evening, change, cause):
    assert (
        refusal(evening(), 1, "kernel.adjust", change=change, reason="Why").text.key
        == f"kernel.adjust.{cause}"
    )


def test_an_adjustment_modifies_and_repeats_the_pending_roll_once(evening):
    game = evening(needed=13)
    game.do(1, "toy.attack", "A1", target="B1")
    game.do(
        1,
        "kernel.adjust",
        change={"kind": "roll", "side": "A", "modifier": 11, "reroll": True},
        reason="Rune",
    )
    game.do(2, "toy.duck")
    game.restart()
    game.do(1, "kernel.reroll", dice=["1"])
    assert [len(faces) for faces in game.faces()] == [2, 1]
    assert game.latest(Ruled, rule="toy.hit").verdict is True
    assert game.history.event(game.attack(1, "A2")).verdict is False


def test_a_fault_in_a_rule_fails_the_action_and_keeps_its_dice(monkeypatch):
    async def faulty(ref, side, action):
        await ref.roll(2 * D6, "toy.hit", action.piece)
        raise ZeroDivisionError

    game = Evening()
    monkeypatch.setitem(game.game.runner.rules.performers, "toy.step", (Step, faulty))
    offer = game.offer(1, "toy.step", "A1").id
    for _ in range(2):
        with pytest.raises(RuleError):
            game.game.act(1, offer, {"length": 1}, "doomed")
    assert game.latest(pro.Rewound).cause == "error"
    game.attack()
    first, second = game.faces()
    assert first == second


def test_a_ruling_that_cannot_be_written_fails_the_action_and_keeps_the_dice_before_it(monkeypatch):
    async def faulty(ref, side, action):
        await ref.roll(2 * D6, "toy.hit", action.piece)
        ref.rule("toy.hit", True, nonsense=object())
        ref.rule("toy.hit", False)

    game = Evening()
    monkeypatch.setitem(game.game.runner.rules.performers, "toy.step", (Step, faulty))
    with pytest.raises(RuleError):
        game.do(1, "toy.step", "A1", length=1)
    assert [type(event) for event in game.history.events[-3:]] == [Acted, Rolled, pro.Rewound]
    game.attack()
    first, second = game.faces()
    assert (first, list(check_chain(game.history.lines))) == (second, [])


def test_r2_after_a_change_of_rules_the_running_action_begins_again(evening, monkeypatch):
    async def stricter(ref, side, action):
        ref.rule("toy.truce", True)

    game = evening(needed=2)
    game.attack()
    game.do(1, "toy.attack", "A2", target="B1")
    monkeypatch.setitem(game.game.scenario.rulebooks["screen"].performers, "toy.attack", (Attack, stricter))
    monkeypatch.setattr(version, "RULES", version.RULES + 1)
    game.restart()
    assert (game.latest(pro.Rewound).cause, game.awaited(), game.table.total("A")) == (
        "rules-changed",
        [1],
        1,
    )
    game.finish()
    report = audit(game.record())
    assert report.ok and report.rules_differ
    assert "rules version" in report.notes[0].message


def test_a_report_being_typed_outlasts_anothers_turn_but_not_a_second_tap():
    simulation = Simulation(find_scenario("treasure-hunt"), players=4, mode="table", style="first")
    game = simulation.game
    while not game.history.table.round:
        simulation.step()
    seat = game.awaited()[0].seat % 4 + 1
    report = next(offer.id for offer in game.menu(seat).offers if offer.kind == "wh.report-losses")
    turn, (unit, models) = (
        game.history.table.turn,
        max(
            ((piece.id, piece.models) for piece in game.history.table.pieces.values()),
            key=lambda pair: pair[1],
        ),
    )
    simulation.step()
    game.act(seat, report, {"unit": unit, "lost": 1}, "first")
    with pytest.raises(Refusal, match=r"kernel\.stale"):
        game.act(seat, report, {"unit": unit, "lost": 1}, "second")
    assert (game.history.table.turn, game.history.table.pieces[unit].models) == (turn + 1, models - 1)
