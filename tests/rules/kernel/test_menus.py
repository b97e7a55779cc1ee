"""Brief menus, and bans on actions."""

from dataclasses import replace

import pytest

from schiri_rules import registry
from schiri_rules.kernel.game import RuleError
from schiri_rules.kernel.offers import Barred, Draft, Offer, Preview, Refusal
from schiri_rules.kernel.rulebook import Rulebook
from tests.rules.kernel.toy import TOY, Hide, Pass, Show, Step


@pytest.fixture
def rules():
    return Rulebook()


@pytest.fixture
def begin(rules, evening):
    def with_the_rules():
        registry.register(replace(TOY, rules=rules))
        return evening(players=2)

    return with_the_rules


def test_asides_are_listed_only_on_request_and_can_then_be_taken(rules, begin):
    calls = []

    @rules.asides
    def extras(situation, side):
        calls.append(side)
        if side != situation.table.active:
            yield Offer(Show.kind, [{}], aside=True)

    game = begin()
    brief = game.game.menu(1, brief=True)
    game.game.act(1, brief.offers[0].id, {}, "a-pass")
    assert (calls, game.game.menu(1, brief=True).offers) == ([], [])
    assert game.game.menu(2, brief=True).offers == [o for o in game.game.menu(2).offers if not o.aside]
    assert game.do(1, Show.kind) and calls[:2] == ["B", "A"]


def test_a_vote_carries_play_on(begin):
    game = begin()
    game.do(1, "kernel.close")
    assert [[offer.kind for offer in game.game.menu(seat, brief=True).offers] for seat in (1, 2)] == [
        [],
        ["kernel.vote"],
    ]


def test_a_fault_in_listing_asides_does_not_stop_play(rules, begin):
    rules.asides(lambda situation, side: [1 / 0] if situation.table.turn == 2 else [])
    game = begin()
    game.do(1, Pass.kind)
    with pytest.raises(RuleError):
        game.game.menu(2)
    game.game.act(2, "kernel.chat", {"text": "Still here"}, "a-word")
    game.game.act(2, game.game.menu(2, brief=True).offers[0].id, {}, "a-pass")
    assert game.table.turn == 3


def test_a_ban_from_round_two_greys_the_action_out_though_no_piece_has_changed(rules, begin):
    rules.forbids(Step, rule="toy.night")(lambda table, step: table.round >= 2 and step.piece == "A1")
    game = begin()
    assert game.offer(1, Step.kind, "A1") and game.game.menu(1).barred == []
    game.do(1, Pass.kind)
    game.do(2, Pass.kind)
    menu = game.game.menu(1)
    assert menu.barred == [Barred(Step.kind, "toy.night", "A1")]
    assert [offer.subject for offer in menu.offers if offer.kind == Step.kind] == ["A2"]


def test_a_ban_on_some_answers_takes_only_those_away(rules, begin):
    rules.forbids(Hide, rule="toy.cliffs")(lambda table, hide: hide.word == "north")
    rules.forbids(Step, rule="toy.hurry")(lambda table, step: step.length < 100)
    game = begin()
    assert game.offer(1, Hide.kind).suggestions == [{"word": "south"}]
    assert game.offer(1, Step.kind, "A1").suggestions == []
    with pytest.raises(Refusal) as refusal:
        game.do(1, Step.kind, "A1", length=99)
    game.do(1, Step.kind, "A1", length=100)
    assert (refusal.value.rule, game.table.pieces["A1"].pose.y) == ("toy.hurry", 1100)


@pytest.mark.parametrize(("length", "rule"), [(100, None), (99, "toy.hurry"), (1001, "kernel.malformed")])
def test_a_preview_gives_no_answer_that_the_form_or_a_ban_would_refuse(rules, begin, length, rule):
    rules.forbids(Step, rule="toy.hurry")(lambda table, step: step.length < 100)
    rules.previews(Step)(lambda situation, side, piece, draft: Preview(draft.answer))
    game = begin()
    preview = game.game.preview(1, game.offer(1, Step.kind).id, Draft({"length": length}))
    assert (preview.answer, preview.rule) == (None if rule else {"length": length}, rule)
