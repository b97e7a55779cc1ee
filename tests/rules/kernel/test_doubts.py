"""Reports at the table that contradict what Schiri knows."""

from dataclasses import replace
from typing import ClassVar

import pytest

from schiri_events.outcomes import TookCasualties
from schiri_events.reasons import Ruled
from schiri_rules import registry
from schiri_rules.kernel.forms import Choice
from schiri_rules.kernel.offers import Doubted, Fact, Offer, Refusal
from schiri_rules.kernel.rulebook import Action, Rulebook
from tests.rules.kernel.toy import TOY, Show

rules = Rulebook()


class Lose(Action, frozen=True):
    kind: ClassVar[str] = "toy.lose"
    unit: str

    def counted_once(self):
        return self.unit


@rules.asides
def reports(situation, side):
    yield Offer(Lose.kind, [{"unit": unit} for unit in situation.table.pieces], aside=True)


@rules.performs(Lose)
async def lose(ref, side, report):
    ref.record(TookCasualties(report.unit, 1))


@rules.doubts(Lose)
def out_of_reach(situation, side, report):
    if report.unit == "B2":
        yield Refusal("toy.out-of-reach")


@pytest.fixture
def game(evening):
    registry.register(replace(TOY, rules=rules))
    return evening(players=2, mode="table")


def test_a_doubted_report_is_refused_under_its_rule_and_accepted_and_marked_on_insisting(game):
    offer = game.offer(1, Lose.kind)
    assert {"unit": "B2"} not in offer.suggestions
    assert [(doubt.answer, doubt.rule) for doubt in offer.doubts] == [({"unit": "B2"}, "toy.out-of-reach")]
    with pytest.raises(Doubted) as refusal:
        game.do(1, Lose.kind, unit="B2")
    assert (refusal.value.rule, game.table.pieces["B2"].models) == ("toy.out-of-reach", 5)
    game.do(1, Lose.kind, unit="B2", insist=True)
    mark = game.latest(Ruled, rule="kernel.insisted")
    assert (mark.inputs, game.table.pieces["B2"].models) == ({"side": "A", "against": "toy.out-of-reach"}, 4)


def test_insisting_where_there_is_no_doubt_marks_nothing_and_opens_no_other_door(game):
    game.do(1, Lose.kind, unit="B1", insist=True)
    with pytest.raises(Refusal):
        game.do(1, Lose.kind, unit="Z9", insist=True)
    assert game.lines(Ruled, rule="kernel.insisted") == []


def test_one_loss_reported_on_two_phones_is_noticed(game):
    game.do(1, Lose.kind, unit="B1")
    game.do(1, Lose.kind, unit="B1")
    game.do(2, Lose.kind, unit="A1")
    game.wait(120)
    with pytest.raises(Doubted) as refusal:
        game.do(2, Lose.kind, unit="B1")
    assert (refusal.value.rule, game.table.pieces["B1"].models) == ("kernel.reported-twice", 3)
    game.wait(1)
    game.do(2, Lose.kind, unit="B1")
    assert game.table.pieces["B1"].models == 2


@rules.performs(Show)
async def ask_who_leads(ref, side, _):
    def doubts(leader):
        if leader[0] != side:
            yield Refusal("toy.not-yours")

    await ref.fact(side, Fact("toy.leader", Choice("leader", ("B1", "A1")), None, doubts=doubts))


def test_a_declared_fact_is_doubted_too_and_none_is_preselected(game):
    game.do(1, Show.kind)
    offer = game.offer(1, "toy.leader")
    assert (offer.suggestions, offer.fields[0].default) == ([{"leader": "A1"}], None)
    with pytest.raises(Doubted):
        game.do(1, "toy.leader", leader="B1")
    game.do(1, "toy.leader", leader="B1", insist=True)
    assert game.latest(Ruled, rule="kernel.insisted").inputs["against"] == "toy.not-yours"
