"""The rules move on, with invented mends, and games that were played before stay provable."""

from dataclasses import replace

import pytest

from schiri_events import outcomes as out
from schiri_events import proceedings as pro
from schiri_events.reasons import Ruled
from schiri_rules import registry
from schiri_rules.kernel import version
from schiri_rules.kernel.audit import audit
from schiri_rules.kernel.dice import D6
from schiri_rules.kernel.mends import Mend
from schiri_rules.kernel.rulebook import Rulebook
from tests.rules.forgery import rechained, rows
from tests.rules.kernel.toy import TOY, Attack, Evening

OLD, NEW = version.RULES, version.RULES + 1
DOUBLE_POINTS = Mend("a-hit-scores-two", NEW)
EVERY_BLOW_HITS = Mend("every-blow-hits", NEW, unchecked=("toy.hit",))


def attack_that(hits, points):
    async def attack(ref, side, action):
        await ref.confirm(ref.table.pieces[action.target].side, "toy.duck")
        roll = await ref.roll(D6, "toy.hit", action.piece)
        if ref.rule("toy.hit", hits(roll), roll=roll.total):
            ref.score(side, points(ref.table), "toy.score")

    rules = Rulebook()
    rules.performs(Attack)(attack)
    return rules


def on_four(roll):
    return roll.total >= 4


def play_a_round(game):
    for piece in ["A1", "A2"] * 6:
        game.attack(1, piece)


@pytest.fixture
def old_game():
    registry.register(replace(TOY, rules=attack_that(on_four, lambda table: 1)))
    game = Evening(players=2)
    play_a_round(game)
    assert {game.history.event(seq).verdict for seq in game.lines(Ruled, rule="toy.hit")} == {True, False}
    return game


@pytest.fixture
def release(monkeypatch):
    def with_mend(mend):
        monkeypatch.setattr(version, "RULES", NEW)
        if mend is DOUBLE_POINTS:
            rules = attack_that(on_four, lambda table: 2 if DOUBLE_POINTS.in_force(table) else 1)
        else:
            rules = attack_that(lambda roll: True, lambda table: 1)
        registry.register(replace(TOY, rules=rules, mends=(mend,)))

    return with_mend


def points(game):
    return [score.points for score in game.table.scores]


def test_an_honest_old_record_verifies_exactly(old_game, release):
    old_game.finish()
    release(DOUBLE_POINTS)
    report = audit(old_game.record())
    assert (report.ok, report.notes, report.unchecked, report.rules_differ) == (True, [], [], False)
    assert (report.rules, report.rulings_checked) == ([OLD], len(old_game.lines(Ruled)))


@pytest.mark.parametrize("mend", [DOUBLE_POINTS, EVERY_BLOW_HITS])
def test_an_old_record_with_points_added_and_the_winner_swapped_fails(old_game, release, mend):
    old_game.finish()
    release(mend)
    score, end = old_game.last(out.Scored), old_game.last(out.Ended)
    for seq, field, value in (score, "points", 5001), (end, "winners", ["B"]):
        events = rows(old_game.history.lines)
        events[seq - 1][field] = value
        report = audit(rechained(events))
        assert (report.ok, [problem.seq for problem in report.problems]) == (False, [seq])


def test_an_old_record_may_not_borrow_from_the_new_rules(old_game, release):
    release(DOUBLE_POINTS)
    events, seq = rows(old_game.history.lines), old_game.last(out.Scored)
    events[seq - 2]["verdict"] = events[seq - 1]["points"] = 2
    assert audit(rechained(events)).problems[0].seq == seq - 1


def test_claiming_the_older_version_gains_only_its_rules(old_game, release):
    release(DOUBLE_POINTS)
    game = Evening(players=2)
    play_a_round(game)
    assert set(points(game)) == {2}
    events = rows(game.history.lines)
    events[0]["rules"] = OLD
    assert audit(rechained(events)).problems[0].seq == game.lines(Ruled, rule="toy.score")[0]


def test_a_running_game_ends_its_action_by_the_old_rules_and_goes_on_by_the_new(release):
    registry.register(replace(TOY, rules=attack_that(lambda roll: True, lambda table: 1)))
    game = Evening(players=2)
    game.do(1, "toy.attack", "A1", target="B1")
    release(DOUBLE_POINTS)
    mended = attack_that(lambda roll: True, lambda table: 2 if DOUBLE_POINTS.in_force(table) else 1)
    registry.register(replace(TOY, rules=mended))
    game.restart()
    game.do(1, "kernel.chat", text="Still there?")
    game.do(2, "toy.duck")
    first = game.last(Ruled, rule="toy.hit")
    game.attack()
    assert (points(game), game.lines(pro.Rewound), len(game.lines(pro.RulesUpdated))) == ([1, 2], [], 1)

    # A dispute returns to the older action, which is decided again as it was then.
    game.challenge(1, first + 1, "correct", value=3)
    game.all_agree()
    game.attack()
    report = audit(game.record())
    assert (points(game), report.problems, report.notes, report.rules) == ([3, 2], [], [], [OLD, NEW])


@pytest.mark.parametrize("claimed", [OLD, NEW])
def test_a_record_cannot_go_back_to_older_rules_or_repeat_its_own(old_game, release, claimed):
    release(DOUBLE_POINTS)
    events = [*rows(Evening(players=2).history.lines), {"type": "rules-updated", "rules": claimed}]
    assert [problem.seq for problem in audit(rechained(events)).problems] == [len(events)]


def test_the_rules_cannot_change_in_the_middle_of_an_action(old_game, release):
    old_game.do(1, "toy.attack", "A1", target="B1")
    asked = old_game.history.seq
    old_game.do(2, "toy.duck")
    release(DOUBLE_POINTS)
    events = rows(old_game.history.lines)
    events.insert(asked, {"type": "rules-updated", "rules": NEW})
    assert audit(rechained(events)).problems[0].seq == asked + 1


def test_a_mend_that_keeps_no_old_behaviour_leaves_its_own_lines_unchecked_and_no_others(old_game, release):
    release(EVERY_BLOW_HITS)
    hits = old_game.lines(Ruled, rule="toy.hit")
    old_game.restart()
    old_game.do(1, "toy.step", "A1")
    old_game.attack()
    report = audit(old_game.record())
    assert len(hits) > 10 and (report.ok, report.unchecked, report.superseded) == (True, hits, hits)
    assert report.rulings_checked == report.rulings - len(hits)

    events, newest = rows(old_game.history.lines), old_game.last(Ruled, rule="toy.hit")
    events[newest - 1]["verdict"] = False
    assert audit(rechained(events)).problems[0].seq == newest
