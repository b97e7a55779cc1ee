"""Who fights, with what, and what the blows do."""

import pytest
from msgspec.structs import replace

from schiri_events.outcomes import Engaged
from schiri_rules.kernel.dice import total
from schiri_rules.warhammer.procedures.combat.orders import Orders
from schiri_rules.warhammer.troops.blows import Who
from schiri_rules.warhammer.troops.samples import BRUTES, CAPTAIN, LANCERS, RIDERS, SPEARMEN, SWORDSMEN
from tests.rules.warhammer.fights import (
    DOWN,
    SEVENTH,
    against,
    attacks_of,
    combat,
    count_of,
    fought,
    joined,
    misses,
    parts,
    staged,
    strength_of,
    terrain,
    unit,
    verdicts,
)
from tests.rules.warhammer.menagerie import CHARIOT, DRAGON_RIDER, DUMMIES, MILITIA, but, led, machine

ROCKS = but(DUMMIES, "unbreakable")
"""Neither blows nor break tests."""


def test_models_that_touch_at_a_corner_fight():
    assert count_of(combat(unit("A1", MILITIA, 9, files=9), unit("B1", MILITIA, 5)), "A1") == 7


def test_a_millimetre_off_the_corner_does_not():
    foe = unit("B1", MILITIA, 5)
    own = against(foe, unit("A1", MILITIA, 9, files=9), shift=1)
    assert count_of(staged("combat", own, foe, Engaged("A1", "B1")), "A1") == 6


def test_a_flank_fights_with_one_model_a_rank():
    assert count_of(combat(unit("A1", MILITIA, 5), unit("B1", SPEARMEN, 15), face="left"), "B1") == 3


def test_a_model_that_touches_two_enemies_fights_once():
    middle = unit("A1", MILITIA, 15)
    ahead, beside = against(middle, unit("B1", MILITIA, 5)), against(middle, unit("B2", MILITIA, 3), "right")
    assert (
        count_of(staged("combat", middle, ahead, beside, Engaged("A1", "B1"), Engaged("A1", "B2")), "A1") == 7
    )


def test_spears_fight_in_two_ranks_but_not_on_the_charge():
    spears = {"weapons": {"A1": "spear"}}
    assert count_of(combat(unit("A1", SPEARMEN, 20), unit("B1", MILITIA, 5)), "A1") == 10
    assert count_of(combat(unit("A1", SPEARMEN, 7), unit("B1", MILITIA, 5)), "A1") == 7
    assert (
        count_of(combat(unit("A1", SPEARMEN, 20, charged=True), unit("B1", MILITIA, 5)), "A1", **spears) == 5
    )


@pytest.mark.parametrize(
    ("profile", "weapon", "charging", "first", "later"),
    [
        (LANCERS, "lance", 5, 3, 3),
        (RIDERS, "spear", 4, 3, 3),
        (MILITIA, "spear", 3, 3, 3),
        (MILITIA, "flail", 5, 5, 3),
        (MILITIA, "morning-star", 4, 4, 3),
        (MILITIA, "halberd", 4, 4, 4),
        (MILITIA, "great-weapon", 5, 5, 5),
    ],
)
def test_the_strength_of_weapons(profile, weapon, charging, first, later):
    armed = but(profile, weapons=(weapon,))
    stages = [
        combat(unit("A1", armed, 5, **state), unit("B1", MILITIA, 5))
        for state in ({"charged": True}, {}, {"fought": True})
    ]
    assert [strength_of(stage, "A1") for stage in stages] == [charging, first, later]


def test_a_scenario_can_deny_first_round_effects():
    stage = combat(unit("A1", LANCERS, 5, charged=True), unit("B1", MILITIA, 5))
    assert strength_of(stage, "A1", blunted=("A1",)) == 3


def test_mounts_attack_without_their_riders_weapons():
    stage = combat(unit("A1", LANCERS, 4, charged=True), unit("B1", MILITIA, 5))
    assert (count_of(stage, "A1", "mount"), strength_of(stage, "A1", "mount")) == (4, 3)


def test_a_riders_great_weapon_adds_1_in_the_7th_edition():
    own = unit("A1", but(RIDERS, weapons=("great-weapon",)), 4)
    assert strength_of(combat(own, unit("B1", MILITIA, 5)), "A1") == 5
    assert strength_of(combat(own, unit("B1", MILITIA, 5), settings=SEVENTH), "A1") == 4


def test_two_hand_weapons_add_an_attack():
    assert (
        count_of(
            combat(unit("A1", but(MILITIA, weapons=("two-hand-weapons",)), 5), unit("B1", MILITIA, 5)), "A1"
        )
        == 10
    )


@pytest.mark.parametrize(
    ("weapon", "state", "settings", "strengths"),
    [
        ("pistol", {}, None, [(5, 4), (5, 3)]),
        ("two-pistols", {}, None, [(10, 4)]),
        ("pistol", {"fought": True}, None, [(10, 3)]),
        ("two-pistols", {}, SEVENTH, [(5, 3)]),
    ],
)
def test_pistols_in_close_combat(weapon, state, settings, strengths):
    stage = combat(
        unit("A1", but(MILITIA, weapons=(weapon,)), 5, **state), unit("B1", MILITIA, 5), settings=settings
    )
    assert [(total(one.terms), total(one.blow.strength)) for one in attacks_of(stage, "A1")] == strengths


def test_the_weapon_chosen_holds_for_the_whole_combat():
    stage = combat(unit("A1", SPEARMEN, 10), unit("B1", ROCKS, 10))
    fought(stage, misses(5), A1=Orders(weapon="hand-weapon"))
    assert stage.verdict("wh.weapons") == "hand-weapon"
    assert count_of(stage, "A1") == 5


def test_frenzy_adds_an_attack_and_for_mounts_only_in_the_7th_edition():
    own, foe = unit("A1", but(RIDERS, "frenzy"), 4), unit("B1", MILITIA, 5)
    assert [count_of(combat(own, foe), "A1", part) for part in ("body", "mount")] == [8, 4]
    assert count_of(combat(own, foe, settings=SEVENTH), "A1", "mount") == 8
    assert count_of(combat(replace(own, conditions={"frenzy-lost": True}), foe), "A1") == 4


def test_half_of_a_stupid_unit_fights():
    assert count_of(combat(unit("A1", MILITIA, 4, stupid=True), unit("B1", MILITIA, 5)), "A1") == 2


@pytest.mark.parametrize(
    ("own", "state", "foe", "first"),
    [
        (MILITIA, {}, SWORDSMEN, "B1"),
        (MILITIA, {"charged": True}, SWORDSMEN, "A1"),
        (MILITIA, {"strikes_first": "B1"}, SWORDSMEN, "A1"),
        (MILITIA, {"strikes_first": "C1"}, SWORDSMEN, "B1"),
        (but(SWORDSMEN, weapons=("great-weapon",)), {}, MILITIA, "B1"),
        (but(MILITIA, weapons=("great-weapon",)), {"charged": True}, SWORDSMEN, "A1"),
        (MILITIA, {"won_last": True}, MILITIA, "A1"),
    ],
)
def test_who_strikes_first(own, state, foe, first):
    stage = fought(combat(unit("A1", own, **state), unit("B1", foe)), misses(2))
    assert stage.verdict("wh.strike-order") == first


@pytest.mark.parametrize(("die", "first"), [(4, "A1"), (3, "B1")])
def test_a_die_settles_equal_initiative(die, first):
    stage = fought(combat(unit("A1", MILITIA), unit("B1", MILITIA)), [die, 1, 1])
    assert stage.verdict("wh.strike-order") == first


def test_each_loss_takes_a_fighter_away_and_the_parts_add_up():
    stage = combat(unit("A1", SWORDSMEN, 5), unit("B1", but(SPEARMEN, "unbreakable"), 5))
    fought(stage, [3, 3, 3, 3, 2, 4, 4, 4, 3, 4, 3, 3, *misses(3)])
    assert verdicts(stage, "wh.who-fights") == [5, 3]
    assert (verdicts(stage, "wh.to-hit"), stage.verdict("wh.to-wound"), stage.verdict("wh.armour")) == (
        [4, 0],
        3,
        1,
    )
    assert parts(stage.rulings("wh.to-hit")[0]) == {"base": 4, "higher-skill": -1}
    assert parts(stage.rulings("wh.armour")[0]) == {
        "base": 7,
        "light-armour": -1,
        "shield": -1,
        "hand-weapon-and-shield": -1,
    }
    assert stage.table.pieces["B1"].models == 3


def test_wounds_fall_on_one_model_after_another():
    stage = fought(
        combat(unit("A1", MILITIA, 5), unit("B1", but(BRUTES, "unbreakable", A=0), 3)),
        [4] * 5 + [5, 5, 5, 5, 4],
    )
    assert (stage.table.pieces["B1"].models, stage.table.pieces["B1"].wounds) == (2, 1)


def test_a_ward_follows_failed_armour_whatever_the_strength():
    stage = fought(
        combat(unit("A1", but(MILITIA, S=10), 2), unit("B1", but(ROCKS, ward=5), 5)), [4, 4, 2, 2, 5, 4]
    )
    assert (stage.verdict("wh.ward"), stage.table.pieces["B1"].models) == (1, 4)


def test_hatred_rolls_misses_again_in_the_first_phase_only():
    stage = fought(
        combat(unit("A1", but(MILITIA, "hatred", "unbreakable"), 2), unit("B1", ROCKS, 5)), [1, 1, 4, 1, 1]
    )
    assert stage.verdict("wh.hatred") == 1
    assert not fought(stage, misses(2)).rulings("wh.hatred")


def test_poison_wounds_on_a_6_to_hit():
    stage = fought(combat(unit("A1", but(MILITIA, "poison"), 2), unit("B1", ROCKS, 5)), [6, 5, 1])
    assert (stage.verdict("wh.poison"), stage.table.pieces["B1"].models) == (1, 4)


@pytest.mark.parametrize(("settings", "poisoned"), [(None, []), (SEVENTH, [1])])
def test_poison_harms_chariots_only_in_the_7th_edition(settings, poisoned):
    chariot = but(replace(CHARIOT, parts=()), "unbreakable")
    stage = fought(
        combat(unit("A1", but(MILITIA, "poison", "unbreakable")), unit("B1", chariot), settings=settings),
        [6, 1],
    )
    assert verdicts(stage, "wh.poison") == poisoned


def test_a_killing_blow_slays_a_man_through_his_armour_but_not_a_brute():
    killer = unit("A1", but(MILITIA, "killing-blow"))
    assert fought(combat(killer, unit("B1", but(CAPTAIN, A=0))), [4, 6]).table.pieces["B1"].removed
    brutes = fought(combat(killer, unit("B1", but(BRUTES, "unbreakable", A=0))), [4, 6]).table.pieces["B1"]
    assert (brutes.removed, brutes.wounds) == (None, 1)


@pytest.mark.parametrize("settings", [None, SEVENTH])
def test_wounds_regenerate_on_4(settings):
    stage = combat(unit("A1", MILITIA, 2), unit("B1", but(ROCKS, "regenerate"), 5), settings=settings)
    assert fought(stage, [4, 4, 4, 4, 4, 3]).table.pieces["B1"].models == 4


@pytest.mark.parametrize(("settings", "for_good"), [(None, True), (SEVENTH, False)])
def test_fire_stops_regeneration(settings, for_good):
    stage = combat(
        unit("A1", but(MILITIA, "flaming")), unit("B1", but(ROCKS, "regenerate"), 5), settings=settings
    )
    trolls = fought(stage, [4, 4]).table.pieces["B1"]
    assert (trolls.models, "burnt-by-fire" in trolls.conditions) == (4, for_good)


def behind_a_wall(settings=None):
    defenders = unit("B1", ROCKS, 5)
    return combat(
        unit("A1", but(LANCERS, "unbreakable"), 2, charged=True),
        defenders,
        terrain("wall", 24, 20.6, 8, 0.4),
        settings=settings,
    )


def test_a_defended_obstacle_is_hit_on_6s_until_the_attacker_wins():
    stage = fought(behind_a_wall(), [5, 5, 5, 5])
    assert (stage.verdict("wh.defended"), verdicts(stage, "wh.to-hit")) == (True, [0, 0])
    fought(stage, [6, 6, 6, 6, 1, 1])
    assert total(attacks_of(stage, "A1")[0].blow.to_hit) == 3


def test_in_the_7th_edition_it_only_spoils_the_charge():
    (attack,) = attacks_of(behind_a_wall(SEVENTH), "A1")
    assert (total(attack.blow.to_hit), total(attack.blow.strength)) == (3, 3)


def test_the_frightened_hit_on_6s():
    assert (
        total(
            attacks_of(combat(unit("A1", SWORDSMEN, 5, afraid=True), unit("B1", MILITIA, 5)), "A1")[
                0
            ].blow.to_hit
        )
        == 6
    )


@pytest.mark.parametrize(("traits", "hits"), [((), 3), (("scythes",), 4)])
def test_a_charging_chariot_deals_impact_hits_before_all_blows(traits, hits):
    stage = combat(
        unit("A1", but(CHARIOT, "unbreakable", *traits), charged=True),
        unit("B1", but(MILITIA, "unbreakable"), 5),
    )
    fought(stage, [3, 2, 2, *misses(hits - 2), *misses(2), *misses(2), *misses(1)])
    assert (stage.verdict("wh.chariot"), stage.table.pieces["B1"].models) == (hits, 3)
    assert verdicts(stage, "wh.who-fights") == [2, 2, 1]


@pytest.mark.parametrize(("strength", "dice", "wrecked"), [(7, [4, 2], True), (6, [4, 3], False)])
def test_strength_7_wrecks_a_chariot(strength, dice, wrecked):
    stage = combat(
        unit("A1", but(MILITIA, "unbreakable", S=strength, WS=1)),
        unit("B1", but(replace(CHARIOT, parts=()), "unbreakable", WS=1)),
    )
    assert bool(fought(stage, dice).table.pieces["B1"].removed) == wrecked


def test_only_a_war_machines_crew_fight_and_fall():
    stage = combat(
        unit("A1", but(MILITIA, "unbreakable"), charged=True),
        unit("B1", but(machine("cannon"), "unbreakable")),
    )
    fought(stage, [4, 4, 1, 1])
    assert (verdicts(stage, "wh.who-fights"), stage.table.pieces["B1"].conditions["crew-lost"]) == ([1, 2], 1)


def test_a_champion_fights_with_his_own_line_in_a_troopers_place():
    stage = combat(unit("A1", led(MILITIA), 10), unit("B1", MILITIA, 5))
    assert (count_of(stage, "A1"), count_of(stage, "A1", "champion")) == (4, 2)


def test_three_models_can_single_out_a_champion_and_surplus_wounds_are_lost():
    stage = combat(unit("A1", MILITIA, 5), unit("B1", led(ROCKS, "4 3 3 3 3 1 3 0 7"), 5))
    fought(stage, [4, 4, 4, 4, 4, 4, 1, 1], A1=Orders(aim="B1/champion"))
    assert verdicts(stage, "wh.who-fights") == [3, 2]
    assert (stage.verdict("wh.champion"), stage.table.pieces["B1"].models) == ("slain", 4)


def test_a_character_meets_a_flank_attack_a_phase_later():
    for state, attacks in ({}, 0), ({"fought": True}, 3):
        host, hero = joined(unit("B1", MILITIA, 14, **state), unit("B2", CAPTAIN))
        assert count_of(combat(unit("A1", MILITIA, 3), host, hero, face="left"), "B2") == attacks


def test_a_character_outlives_his_unit_and_stays_in_the_fight():
    host, hero = joined(unit("B1", DUMMIES, 1, files=2), unit("B2", but(CAPTAIN, "unbreakable", A=0)))
    pieces = fought(combat(unit("A1", MILITIA, 2), host, hero), [4, 4, 4, 4]).table.pieces
    assert (pieces["B1"].removed, pieces["B2"].removed, pieces["B2"].engaged) == ("wiped-out", None, ("A1",))


@pytest.mark.parametrize(
    ("aim", "troop", "kind"), [("B1", "monster", "unit"), ("B1/mount", "infantry", "character")]
)
def test_the_attacker_chooses_between_rider_and_monster_and_the_other_fights_on(aim, troop, kind):
    beast = but(DRAGON_RIDER.parts[0], "unbreakable", A=0)
    rider = but(replace(DRAGON_RIDER, parts=(beast,)), "unbreakable", A=0)
    stage = combat(unit("A1", but(MILITIA, S=10, A=4)), unit("B1", rider))
    survivor = fought(stage, [4] * 8, A1=Orders(aim=aim)).table.pieces["B1"]
    assert (survivor.profile.troop, survivor.kind, survivor.wounds, survivor.removed) == (
        troop,
        kind,
        0,
        None,
    )


def test_two_opponents_do_not_strike_each_other_in_a_third_players_turn():
    middle = unit("B1", MILITIA, 15, facing=DOWN)
    own, third = against(middle, unit("A1", MILITIA, 5)), against(middle, unit("C1", MILITIA, 5), "rear")
    stage = staged("combat", own, middle, third, Engaged("A1", "B1"), Engaged("B1", "C1"))
    assert [attack.target.who for attack in attacks_of(stage, "B1")] == [Who("A1")]
    assert attacks_of(stage, "C1") == []
