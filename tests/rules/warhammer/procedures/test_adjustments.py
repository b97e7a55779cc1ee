"""What players state or correct has the same consequences as what Schiri rolls."""

import pytest
from msgspec.structs import replace

from schiri_events.values import INCH
from schiri_rules.kernel.offers import Refusal
from schiri_rules.warhammer.procedures.muster import check_army
from schiri_rules.warhammer.troops.samples import BRUTES, CAPTAIN, SAMPLES, SPEARMEN
from tests.rules.warhammer.field import at, facing_it, piece, strip, troops
from tests.rules.warhammer.scenarios.treasure_hunt.hunting import holder, hunt

BLOCK = troops("A1", at(10, 26), 5, started=10)


def adjust(game, kind, **change):
    return game.act("A", "kernel.adjust", change={"kind": kind, "piece": "A1", **change}, reason="House rule")


def test_stated_wounds_add_up_to_models():
    brutes = piece(adjust(hunt(troops("A1", at(10, 26), 3, BRUTES)), "casualties", wounds=4), "A1")
    assert (brutes.models, brutes.wounds) == (2, 1)


def test_stated_losses_and_a_stated_flight_drop_the_treasure():
    assert holder(adjust(hunt(BLOCK, carrier="A1"), "casualties", models=1)) is None
    assert holder(adjust(hunt(BLOCK, carrier="A1"), "condition", condition="fleeing")) is None


def test_models_return_only_where_there_is_room():
    assert piece(adjust(hunt(BLOCK), "casualties", models=-1), "A1").models == 6
    behind = troops("A2", BLOCK.pose._replace(y=BLOCK.pose.y - 200))
    game = adjust(hunt(BLOCK, behind), "casualties", models=-1)
    assert game.verdict("wh.bases") is False and piece(game, "A1").models == 5


def test_a_stated_position_in_touch_with_an_enemy_engages_it():
    pose = BLOCK.pose._replace(y=BLOCK.pose.y + INCH)
    unit = piece(adjust(hunt(BLOCK, facing_it("B1", BLOCK, INCH)), "position", pose=pose), "A1")
    assert (unit.engaged, unit.pose) == (("B1",), pose)


def test_a_stated_position_in_impassable_ground_changes_nothing():
    game = adjust(hunt(BLOCK, strip("lake", 29 * INCH, 3, "t7", x=10, width=6)), "position", pose=at(10, 30))
    assert game.verdict("wh.bases") is False and piece(game, "A1").pose == BLOCK.pose


def test_at_the_table_a_hero_counts_towards_the_unit_that_he_is_reported_in():
    game = hunt(BLOCK, troops("A2", None, 1, CAPTAIN), carrier="A1", mode="table")
    game.act("A", "wh.report-hero", hero="A2", unit="A1").act("A", "wh.report-losses", unit="A1", lost=1)
    assert holder(game) == "A1"
    assert holder(game.act("A", "wh.report-hero", hero="A2", unit="alone")) is None


def test_a_list_without_profiles_can_be_played_at_the_table_only():
    army = replace(SAMPLES["ashford-levy"], units=(replace(SPEARMEN, stats={}),))
    assert check_army(army, "table") is None
    with pytest.raises(Refusal, match="no-profile"):
        check_army(army, "screen")
