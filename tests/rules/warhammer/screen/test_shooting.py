from random import Random

import pytest
from msgspec.structs import replace

from schiri_events.outcomes import Engaged
from schiri_events.values import INCH, Pose
from schiri_rules.geometry.convex import patch_of
from schiri_rules.geometry.measure import gap
from schiri_rules.kernel.dice import total
from schiri_rules.kernel.hooks import MayMeasure
from schiri_rules.kernel.offers import Draft
from schiri_rules.kernel.rulebook import Situation
from schiri_rules.warhammer.board.aim import missiles_in, ranges, volleys
from schiri_rules.warhammer.board.places import bases
from schiri_rules.warhammer.happenings import MayStandAndShoot, PhaseClosing, StandingAndShooting
from schiri_rules.warhammer.troops.samples import ARBALESTERS, ARCHERS, CAPTAIN, SPEARMEN, TRACKERS
from tests.rules.warhammer.fights import (
    DOWN,
    SEVENTH,
    against,
    announced,
    joined,
    misses,
    parts,
    staged,
    terrain,
    unit,
    verdicts,
)
from tests.rules.warhammer.menagerie import DRAGON_RIDER, MILITIA, MONSTER, but, machine

FIRE = "wh.open-fire"
BOWS = unit("A1", ARCHERS, 5, y=5)
FOE = unit("B1", MILITIA, 20)


def aiming(own=BOWS, foe=FOE, *more, gap=10 * INCH, **options):
    return staged("shooting", own, against(own, foe, gap=gap), *more, **options)


def volleys_of(stage, multiple=False):
    pieces = stage.table.pieces
    return volleys(stage.table, pieces["A1"], pieces["B1"], multiple)


def needed(stage, multiple=False):
    (volley,) = volleys_of(stage, multiple)
    return total(volley.blow.to_hit)


def armed(weapon, models=1, **conditions):
    return unit("A1", but(MILITIA, weapons=(weapon,)), models, y=5, **conditions)


def test_a_volley_is_rolled_in_one_go_and_only_once():
    stage = aiming(BOWS, unit("B1", SPEARMEN, 20)).act("A", FIRE, dice=[4, 4, 4, 3, 1, 4, 4, 3, 5, 4])
    assert [stage.verdict(rule) for rule in ("wh.shoot", "wh.shoot-hit", "wh.to-wound", "wh.armour")] == [
        5,
        3,
        2,
        1,
    ]
    assert stage.table.pieces["B1"].models == 19
    assert not [offer for offer in stage.menu("A").offers if offer.kind == FIRE]


@pytest.mark.parametrize(
    ("weapon", "inches", "strength"),
    [
        ("short-bow", 16, 3),
        ("bow", 24, 3),
        ("longbow", 30, 3),
        ("crossbow", 30, 4),
        ("handgun", 24, 4),
        ("pistol", 8, 4),
        ("javelin", 8, 3),
        ("throwing-axe", 6, 4),
        ("throwing-knife", 6, 3),
    ],
)
def test_range_and_strength(weapon, inches, strength):
    (volley,) = volleys_of(aiming(armed(weapon), gap=inches * INCH))
    assert total(volley.blow.strength) == strength
    assert aiming(armed(weapon), gap=inches * INCH + 1).refusal("A", FIRE, "A1") == "wh.shoot"


def test_a_list_can_describe_its_own_weapon():
    blowpipes = unit("A1", but(MILITIA, weapons=("missile-weapon",), range=12, missile_strength=3, shots=2))
    (missile, *_) = missiles_in(staged("shooting", blowpipes).table, blowpipes)
    assert (missile.reach, missile.strength, missile.shots) == (12 * INCH, 3, 2)


def test_long_range_begins_beyond_half():
    assert [needed(aiming(gap=gap)) for gap in (12 * INCH, 12 * INCH + 1)] == [4, 5]


@pytest.mark.parametrize(
    ("foe", "number"),
    [(unit("B1", TRACKERS, 5), 5), (unit("B1", CAPTAIN), 5), (unit("B1", but(MONSTER, "large-target")), 3)],
)
def test_the_target_matters(foe, number):
    assert needed(aiming(BOWS, foe)) == number


@pytest.mark.parametrize(
    ("cover", "number"),
    [
        (terrain("wood", 24, 18, 8, 5), 5),
        (terrain("rubble", 24, 18, 8, 5), 6),
        (terrain("hedge", 24, 15, 8, 0.4), 5),
        (terrain("wall", 24, 15, 8, 0.4), 6),
        (terrain("wall", 24, 10, 8, 0.4), 4),
    ],
)
def test_cover(cover, number):
    assert needed(aiming(BOWS, FOE, cover)) == number


@pytest.mark.parametrize("weapon", ["javelin", "pistol"])
def test_neither_moving_nor_range_hinders_handy_weapons(weapon):
    assert needed(aiming(armed(weapon, moved=True), gap=7 * INCH)) == 4


def test_moving_hinders_a_bow_and_bars_a_crossbow():
    assert needed(aiming(armed("bow", moved=True))) == 5
    assert aiming(unit("A1", ARBALESTERS, 5, y=5, moved=True)).refusal("A", FIRE, "A1") == "wh.missiles"


def test_a_handgun_takes_a_further_point_off_armour():
    stage = aiming(armed("handgun"), unit("B1", CAPTAIN)).act("A", FIRE, dice=[5, 4, 5])
    assert stage.rulings("wh.armour")[0].inputs["needed"] == 6


@pytest.mark.parametrize(("second", "hits"), [(4, [4, 1]), (3, [3])])
def test_needing_7_takes_a_6_and_then_a_4(second, hits):
    stage = aiming(unit("A1", but(ARCHERS, BS=1), 2, y=5, moved=True)).act("A", FIRE, dice=[6, 5, *hits])
    assert stage.verdict("wh.shoot-hit") == (second == 4)
    assert parts(stage.rulings("wh.shoot-hit")[0]) == {"base": 7, "ballistic-skill": -1, "shooter-moved": 1}


def test_multiple_shots_are_each_one_harder():
    stage = aiming(armed("repeater-crossbow", 5))
    assert [
        (one.shots, total(one.blow.to_hit)) for way in (False, True) for one in volleys_of(stage, way)
    ] == [(5, 4), (10, 5)]
    assert stage.act("A", FIRE, target="B1", multiple=True, dice=misses(10)).verdict("wh.multiple-shots") == 2


@pytest.mark.parametrize(("settings", "shots"), [(None, 1), (SEVENTH, 2)])
def test_a_pair_of_pistols_fires_twice_in_the_7th_edition(settings, shots):
    assert (
        volleys_of(aiming(armed("two-pistols"), gap=INCH, settings=settings), multiple=True)[0].shots == shots
    )


def test_one_rank_shoots_or_two_from_a_hill():
    deep = unit("A1", ARCHERS, 15, y=5)
    assert volleys_of(aiming(deep))[0].shots == 5
    assert volleys_of(aiming(deep, FOE, terrain("hill", 24, 4, 8, 6)))[0].shots == 10


def test_each_model_needs_range():
    stage = aiming(unit("A1", ARCHERS, 9, y=5, files=9), unit("B1", MILITIA), gap=24 * INCH)
    assert volleys_of(stage)[0].shots == 3


def test_only_fast_cavalry_and_skirmishers_shoot_behind_them():
    behind = unit("B1", MILITIA, 5, y=10)
    assert staged("shooting", unit("A1", ARCHERS, 5), behind).refusal("A", FIRE, "A1") == "wh.shoot"
    for trait in "fast-cavalry", "skirmisher":
        assert volleys_of(staged("shooting", unit("A1", but(ARCHERS, trait), 5), behind))[0].shots == 5


@pytest.mark.parametrize(
    ("third", "allowed", "offered"), [("C1", False, False), ("C1", True, True), ("A2", True, False)]
)
def test_shots_into_combat_only_between_two_opponents_and_only_if_allowed(third, allowed, offered):
    other = against(against(BOWS, FOE, gap=10 * INCH), unit(third, MILITIA, 5), "rear")
    stage = aiming(BOWS, FOE, other, Engaged("B1", third), settings={"shoot-into-combat": allowed})
    assert any(offer.kind == FIRE for offer in stage.menu("A").offers) == offered


@pytest.mark.parametrize(("troopers", "dice", "on_hero"), [(5, misses(5), []), (4, misses(5), [1])])
def test_a_character_is_hit_only_among_fewer_than_5_troopers(troopers, dice, on_hero):
    host, hero = joined(unit("B1", MILITIA, troopers, files=5), unit("B2", CAPTAIN))
    stage = aiming(BOWS, host, hero).act("A", FIRE, dice=[6] * 5 + dice)
    assert verdicts(stage, "wh.target-character") == on_hero


@pytest.mark.parametrize(
    ("beside", "settings", "targets"),
    [(5 * INCH, None, ("B1",)), (5 * INCH + 1, None, ("B1", "B2")), (INCH, SEVENTH, ("B1", "B2"))],
)
def test_a_lone_character_near_troops_is_safe_unless_closest(beside, settings, targets):
    hero = against(against(BOWS, FOE, gap=10 * INCH), unit("B2", CAPTAIN), "left", shift=25, gap=beside)
    assert aiming(BOWS, FOE, hero, settings=settings).offer("A", FIRE).fields[0].options == targets


def test_the_closest_target_may_be_a_character():
    assert aiming(BOWS, FOE, unit("B2", CAPTAIN, x=27, y=13, facing=DOWN)).offer("A", FIRE).fields[
        0
    ].options == ("B2", "B1")


def test_shots_at_a_war_machine_hit_the_crew_on_5():
    stage = aiming(armed("bow", 2), unit("B1", machine("cannon"))).act("A", FIRE, dice=[4, 4, 4, 5, 4])
    assert (stage.verdict("wh.machine"), stage.table.pieces["B1"].conditions["crew-lost"]) == (1, 1)


@pytest.mark.parametrize(("settings", "test"), [(None, []), (SEVENTH, [1, 1])])
def test_shots_at_a_monster_hit_its_rider_on_5_and_in_the_7th_edition_it_tests_at_once(settings, test):
    stage = aiming(armed("bow", 2), replace(unit("B1", DRAGON_RIDER), wounds=1), settings=settings)
    stage.act("A", FIRE, dice=[4, 4, 4, 5, 5, 5, 1, *test])
    assert verdicts(stage, "wh.monster") == ["riderless", *[True] * bool(test)]


@pytest.mark.parametrize(("models", "test"), [(8, [3, 3]), (9, [])])
def test_losing_a_quarter_causes_panic_as_the_phase_ends(models, test):
    stage = aiming(BOWS, unit("B1", MILITIA, models)).act("A", FIRE, dice=[4, 4, 1, 1, 1, 4, 4])
    announced(stage, PhaseClosing("shooting", "A"), test)
    assert len(stage.rulings("wh.panic")) == bool(test)


def may_stand_and_shoot(stage, far):
    situation = Situation(stage.table, stage.game.runner.rules)
    return situation.consult(MayStandAndShoot(situation, "A1", "B1", far)).allowed


def test_standing_and_shooting_needs_time_except_with_pistols_in_the_7th_edition():
    assert [may_stand_and_shoot(aiming(), far) for far in (True, False)] == [True, False]
    assert not may_stand_and_shoot(aiming(unit("A1", MILITIA, 5, y=5)), True)
    assert not may_stand_and_shoot(aiming(armed("pistol")), False)
    assert may_stand_and_shoot(aiming(armed("pistol"), settings=SEVENTH), False)


def test_shots_at_a_charger_are_one_harder_and_can_stop_the_charge():
    stage = aiming(BOWS, unit("B1", MILITIA, 4))
    announced(stage, StandingAndShooting("A1", "B1"), [5, 4, 1, 1, 1, 4, 6, 6, 1, 1])
    assert (stage.verdict("wh.shoot-hit"), stage.verdict("wh.panic")) == (1, False)


def test_the_preview_gives_exact_odds():
    stage = aiming(armed("bow"), unit("B1", SPEARMEN, 20), gap=13 * INCH)
    assert stage.preview("A", FIRE, "A1", Draft({"target": "B1"})).odds[0].chance == "1/9"


def test_declaring_first_hides_range_and_odds_and_a_short_shot_is_wasted():
    stage = aiming(gap=25 * INCH, settings={"declare-first": True})
    preview = stage.preview("A", FIRE, "A1", Draft({"target": "B1"}))
    assert (preview.odds, preview.figures) == ((), ())
    assert not Situation(stage.table, stage.game.runner.rules).consult(MayMeasure()).allowed
    assert stage.act("A", FIRE).verdict("wh.shoot") is False


def test_each_archer_measures_from_his_own_base():
    random = Random(3)
    for _ in range(100):
        poses = [
            Pose(random.randrange(5000), random.randrange(5000), random.randrange(36000)) for _ in range(2)
        ]
        archers = replace(unit("A1", ARCHERS, random.randint(6, 10), files=5), pose=poses[0])
        target, rank = patch_of(replace(unit("B1", MILITIA, 12), pose=poses[1])), random.randrange(2)
        for (eye, length), base in zip(ranges(archers, rank, target), bases(archers, rank), strict=True):
            (x0, y0), (x1, y1) = base.corners[:2]
            assert eye == pytest.approx(((x0 + x1) / 2, (y0 + y1) / 2))
            assert length == gap(base, target)
