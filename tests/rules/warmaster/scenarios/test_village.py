"""The village's clauses on screen."""

import pytest

from schiri_events.outcomes import Noted
from schiri_rules.warmaster.scenarios import village
from tests.rules.warmaster.support import (
    SHOOT,
    battle,
    ground,
    offered,
    unit,
)

A_ATTACKS, FIRE = Noted("attacking-side", "A"), "village.set-fire"
HOUSE = ground("t1", "building", 88, 42, 6, 4)


def at_the_house(*given, **settings):
    return battle(A_ATTACKS, HOUSE, *given, phase="shooting", scenario=village.SCENARIO, **settings)


@pytest.mark.parametrize(
    ("dice", "settings", "burns"), [([5, 5], {}, False), ([1, 6], {}, True), ([1, 5], {"burn_roll": 5}, True)]
)
def test_each_touching_stand_burns_a_building_on_a_six(dice, settings, burns):
    game = at_the_house(unit("A4", "Billmen", 90, 39), **settings).act("A", FIRE, "A4", dice=dice)
    assert (game.verdict("village.burn"), game.table.total("A")) == (burns, 100 * burns)
    assert ("burnt" in game.table.terrain["t1"].conditions) is burns


def test_only_attackers_that_touch_set_fires():
    assert offered(at_the_house(unit("A4", "Billmen", 90, 38.9)), "A", FIRE)
    assert not offered(at_the_house(unit("A4", "Billmen", 90, 38.8)), "A", FIRE)
    assert not offered(at_the_house(unit("B4", "Raiders", 90, 39), active="B"), "B", FIRE)


def test_flyers_and_units_in_or_supporting_a_combat_set_no_fires():
    assert at_the_house(unit("A4", "Dusk Wings", 90, 38)).refusal("A", FIRE, "A4") == "village.no-flyers"
    billmen = unit("A4", "Billmen", 90, 39, 180)
    assert at_the_house(billmen, unit("B4", "Raiders", 90, 37, 0)).refusal("A", FIRE, "A4") == "village.burn"
    fight = unit("A5", "Billmen", 90, 37, 180), unit("B4", "Raiders", 90, 35, 0)
    assert at_the_house(billmen, *fight).refusal("A", FIRE, "A4") == "village.burn"


def test_confused_units_set_fires_unless_read_otherwise():
    billmen = unit("A4", "Billmen", 90, 39, confused=True)
    assert offered(at_the_house(billmen), "A", FIRE)
    assert at_the_house(billmen, confused_burn=False).refusal("A", FIRE, "A4") == "village.burn"


@pytest.mark.parametrize(("settings", "shots"), [({}, 1), ({"burn_and_shoot": True}, 3)])
def test_a_stand_that_tries_to_burn_does_not_shoot(settings, shots):
    game = at_the_house(unit("A4", "Arbalests", 90, 39, 180), unit("B4", "Raiders", 90, 20), **settings)
    game.act("A", FIRE, "A4", dice=[1, 1])
    assert game.refusal("A", FIRE, "A4") == "village.burn"
    assert game.act("A", SHOOT, "A4", dice=[1] * shots).rulings("wm.shoot")[0].inputs["stands"] == shots


def test_a_burnt_building_scores_once():
    game = at_the_house(unit("A4", "Billmen", 90, 39), unit("A5", "Billmen", 90, 45)).act(
        "A", FIRE, "A4", dice=[6, 6]
    )
    assert (game.table.total("A"), game.table.active) == (100, "B")


@pytest.mark.parametrize("settings", [{}, {"burn_and_shoot": True}])
def test_a_stand_that_touches_two_buildings_rolls_only_once(settings):
    game = at_the_house(ground("t2", "building", 94, 42, 6, 4), unit("A4", "Billmen", 90, 39), **settings)
    assert [chance.chance for chance in game.offer("A", FIRE, "A4").odds] == ["11/36", "11/36"]
    game.act("A", FIRE, "A4", building="t1", dice=[1, 1])
    assert game.offer("A", FIRE, "A4").suggestions == [{"building": "t2"}]
    assert game.act("A", FIRE, "A4", building="t2", dice=[6]).table.total("A") == 100
