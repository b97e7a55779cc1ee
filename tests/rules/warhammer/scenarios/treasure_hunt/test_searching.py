from fractions import Fraction

import pytest
from msgspec.structs import replace

from schiri_events.outcomes import ConditionGained, Disengaged, Removed
from schiri_events.values import INCH, Pose
from schiri_rules.kernel.hooks import Casting, Shooting
from schiri_rules.kernel.rulebook import Situation
from schiri_rules.warhammer.procedures.flight import start_flight
from schiri_rules.warhammer.scenarios.treasure_hunt.treasure import chance_to_find
from schiri_rules.warhammer.troops.samples import LANCERS, MAGE
from tests.rules.warhammer.field import ahead, at, offered, piece, troops
from tests.rules.warhammer.scenarios.treasure_hunt.hunting import (
    BOTH_MODES,
    SEEKERS,
    holder,
    hunt,
    next_turn_of,
)

WAITS = {"search-roll-waits": True}
CLAIM = ConditionGained("t1", "claimed", "A1")
BEHIND = troops("B1", at(24, 16), 5)


def search(game, *dice, side="A", unit="A1"):
    return game.act(side, "hunt.search", unit, site="t1", dice=dice)


@BOTH_MODES
@pytest.mark.parametrize(("searched", "needed"), [(0, 6), (1, 5), (2, 4), (3, 3), (4, 2)])
def test_each_search_needs_one_less_than_the_last(mode, searched, needed):
    assert holder(search(hunt(SEEKERS, mode=mode, searched=searched), needed)) == "A1"
    game = search(hunt(SEEKERS, mode=mode, searched=searched), needed - 1)
    assert game.verdict("hunt.search-roll") is False and "searched" in game.table.terrain["t1"].conditions


@BOTH_MODES
def test_the_sixth_site_needs_no_roll(mode):
    assert holder(search(hunt(SEEKERS, mode=mode, searched=5))) == "A1"


def test_known_chances_of_finding_it_on_each_search():
    unfound, chances = Fraction(1), []
    for searched in range(6):
        chances.append(unfound * chance_to_find(hunt(searched=searched).table))
        unfound -= chances[-1]
    assert chances == [Fraction(n, 324) for n in (54, 90, 90, 60, 25, 5)]
    assert sum(n * chance for n, chance in enumerate(chances, 1)) == Fraction(899, 324)


@BOTH_MODES
def test_searching_takes_unit_strength_five(mode):
    assert hunt(replace(SEEKERS, models=4), mode=mode).refusal("A", "hunt.search", "A1") == "hunt.search"
    with_hero = replace(SEEKERS, models=4, guests=1), troops("A2", None, 1, MAGE, carrier="A1")
    assert search(hunt(*with_hero, mode=mode), 1).verdict("hunt.search")


@pytest.mark.parametrize(("horses", "may"), [(2, False), (3, True)])
def test_cavalry_counts_double(horses, may):
    assert offered(hunt(troops("A1", at(24, 20), horses, LANCERS)), "A", "hunt.search") is may


def test_a_unit_must_touch_the_site_and_may_have_marched_there():
    short = replace(SEEKERS, pose=at(24, 12))
    assert not offered(
        hunt(short).act("A", "wh.move", "A1", route=ahead(short, 8 * INCH - 4)), "A", "hunt.search"
    )
    assert offered(hunt(short).act("A", "wh.move", "A1", route=ahead(short, 8 * INCH)), "A", "hunt.search")


def test_nobody_searches_outside_their_own_movement_phase():
    assert not offered(hunt(SEEKERS, active="B"), "A", "hunt.search")
    assert not offered(hunt(SEEKERS, phase="shooting"), "A", "hunt.search")


@BOTH_MODES
def test_a_site_is_searched_once_and_a_find_ends_all_searches(mode):
    game = next_turn_of(search(hunt(SEEKERS, mode=mode), 1), "A")
    assert not [o for o in game.menu("A").offers if {"site": "t1"} in o.suggestions]
    assert not offered(next_turn_of(search(hunt(SEEKERS, mode=mode), 6), "A"), "A", "hunt.search")


def test_the_first_to_arrive_keeps_the_site_until_it_flees():
    rival = troops("B1", Pose(24 * INCH, SEEKERS.pose.y + 3 * INCH + 200, 18000), 5)
    game = (
        hunt(replace(SEEKERS, pose=at(24, 19))).act("A", "wh.move", "A1", route=[SEEKERS.pose]).given(rival)
    )
    assert next_turn_of(game, "B").refusal("B", "hunt.search", "B1") == "hunt.search"
    game.run(lambda ref: start_flight(ref, "A1", "panic"))
    assert search(game, 1, side="B", unit="B1").verdict("hunt.search")


@pytest.mark.parametrize("still_there", [True, False])
def test_at_the_table_the_first_comer_is_asked_whether_it_still_stands_there(still_there):
    game = search(hunt(SEEKERS, BEHIND, CLAIM, mode="table", active="B"), side="B", unit="B1")
    game.act("A", "wh.still-touching", touching=still_there, dice=[] if still_there else [1])
    assert game.verdict("hunt.search") is not still_there


@BOTH_MODES
def test_the_searcher_and_its_heroes_do_nothing_else_until_their_next_turn(mode):
    game = search(hunt(replace(SEEKERS, guests=1), troops("A2", None, 1, MAGE, carrier="A1"), mode=mode), 1)
    assert game.verdict("hunt.search-busy")

    def bars():
        situation = Situation(game.table, game.game.runner.rules)
        return {situation.forbidden(Shooting("A1")), situation.forbidden(Casting("A2"))}

    assert bars() == {"hunt.search-busy"}
    if mode == "screen":
        assert game.refusal("A", "wh.move", "A1") == "hunt.search-busy"
    next_turn_of(game, "A")
    assert bars() == {None}


def charge_the_seekers(game):
    """B1 reaches their rear, and its turn stops short of the combat."""
    game.act("A", "wh.end-phase").act("B", "wh.charge", "B1", target="A1")
    return game.act("A", "wh.react", choice="hold") if offered(game, "A", "wh.react") else game


def test_a_searcher_holds_when_charged():
    assert charge_the_seekers(search(hunt(SEEKERS, BEHIND), 1)).verdict("wh.react") == "hold"


def test_a_charge_interrupts_a_unit_at_an_unsearched_site():
    assert charge_the_seekers(hunt(SEEKERS, BEHIND, CLAIM)).verdict("hunt.search-interrupted") is True


def test_a_failed_charge_interrupts_nothing():
    game = hunt(SEEKERS, replace(BEHIND, pose=at(24, 10)), CLAIM, settings={"declare-first": True})
    assert not charge_the_seekers(game).rulings("hunt.search-interrupted")


def interrupted(**options):
    unit = replace(SEEKERS, conditions={"search-interrupted": True})
    foe = replace(BEHIND, pose=Pose(SEEKERS.pose.x, SEEKERS.pose.y - 200, 0))
    return hunt(unit, foe, CLAIM, fights=[("A1", "B1")], **options)


def test_it_searches_again_in_an_own_turn_in_which_it_is_unengaged():
    assert interrupted().refusal("A", "hunt.search", "A1") == "hunt.search-interrupted"
    game = search(interrupted().given(Removed("B1", "wiped-out")), 6)
    assert game.verdict("hunt.search-interrupted") is False and holder(game) == "A1"


def test_a_setting_lets_it_search_while_still_engaged():
    assert holder(search(interrupted(settings={"search-while-engaged": True}), 6)) == "A1"


@pytest.mark.parametrize("fighting", [True, False])
def test_at_the_table_a_reported_charge_interrupts_and_the_combat_is_asked_about_later(fighting):
    game = hunt(SEEKERS, BEHIND, mode="table", active="B").act(
        "B", "wh.report-charge", charger="B1", target="A1"
    )
    assert game.act("A", "hunt.at-which-site", thing="t1").verdict("hunt.search-interrupted") is True
    search(next_turn_of(game, "A")).act(
        "A", "wh.still-fighting", fighting=fighting, dice=[] if fighting else [6]
    )
    assert holder(game) == (None if fighting else "A1")


def test_a_roll_that_waits_is_made_as_the_next_own_turn_starts_and_the_unit_then_acts_freely():
    game = search(hunt(SEEKERS, settings=WAITS)).act("A", "wh.end-phase").act("B", "wh.end-phase")
    assert holder(game.act("C", "wh.end-phase", dice=[6])) == "A1" and offered(game, "A", "wh.move", "A1")


def test_a_charge_comes_before_a_roll_that_waits():
    game = charge_the_seekers(search(hunt(SEEKERS, BEHIND, settings=WAITS)))
    assert game.verdict("hunt.search-interrupted") is True
    game.given(Disengaged("A1"))
    assert "searching" not in piece(next_turn_of(game, "A"), "A1").conditions and holder(game) is None
