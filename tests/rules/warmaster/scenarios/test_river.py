"""The river's clauses on screen."""

from schiri_events.outcomes import Noted, Removed
from schiri_rules.warmaster.scenarios import river
from tests.rules.warmaster.support import (
    battle,
    ground,
    unit,
)

A_ATTACKS = Noted("attacking-side", "A")


def taken_back(crosser, **settings):
    water = ground("t1", "river", 90, 60, 180, 8), ground("t2", "bridge", 40, 60, 14, 12)
    game = battle(
        A_ATTACKS, *water, crosser, Removed("A20", "destroyed"), scenario=river.SCENARIO, **settings
    )
    return [prospect.points for prospect in game.game.outlook().prospects if prospect.rule == "river.theft"]


def test_a_crosser_is_wholly_beyond_the_water_and_off_the_bridge():
    assert (
        taken_back(unit("A4", "Billmen", 90, 65, confused=True))
        == taken_back(unit("A4", "Billmen", 40, 67))
        == [-45]
    )
    assert taken_back(unit("A4", "Billmen", 90, 64.8)) == taken_back(unit("A4", "Billmen", 40, 66)) == []
    assert taken_back(unit("A4", "Billmen", 90, 50)) == []
    assert taken_back(unit("A4", "Billmen", 90, 64.8), wholly_across=False) == [-45]


def test_a_crosser_has_two_stands_and_is_no_flyer():
    assert taken_back(unit("A4", "Billmen", 90, 70, stands=2)) == [-45]
    assert (
        taken_back(unit("A4", "Billmen", 90, 70, stands=1))
        == taken_back(unit("A4", "Dusk Wings", 90, 70))
        == []
    )
    assert taken_back(unit("A4", "Billmen", 90, 70, stands=1), crosser_stands=1) == [-45]
