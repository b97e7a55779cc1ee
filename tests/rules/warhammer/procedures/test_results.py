"""Combat results and break tests."""

import pytest
from msgspec.structs import replace

from schiri_events.outcomes import Engaged
from schiri_rules.warhammer.procedures.combat.breaking import holds
from schiri_rules.warhammer.troops.samples import BRUTES, CAPTAIN
from tests.rules.warhammer.fights import (
    SEVENTH,
    against,
    combat,
    fought,
    joined,
    parts,
    staged,
    terrain,
    unit,
    verdicts,
)
from tests.rules.warhammer.menagerie import DUMMIES, MILITIA, but, troop

ROCKS = but(DUMMIES, "unbreakable")


DISRUPTED = {"ranks": 2, "ranks-disrupted": -2}


def bonuses(stage):
    """Of the active side and of its opponents, where nobody strikes."""
    scores = [parts(ruling) for ruling in fought(stage, []).rulings("wh.combat-score")]
    return [{word: points for word, points in score.items() if points} for score in scores]


def test_ranks_numbers_and_a_standard_each_score():
    stage = combat(unit("A1", but(ROCKS, "standard"), 20), unit("B1", ROCKS, 10))
    assert bonuses(stage) == [{"ranks": 3, "outnumbering": 1, "standard": 1}, {"ranks": 1}]
    assert stage.verdict("wh.combat-result") == 4


@pytest.mark.parametrize(
    ("face", "profile", "models", "own", "ranks"),
    [
        ("left", ROCKS, 5, {"flank-attack": 1}, DISRUPTED),
        ("rear", ROCKS, 5, {"rear-attack": 2}, DISRUPTED),
        ("left", ROCKS, 4, {}, {"ranks": 2}),
        ("left", but(ROCKS, "skirmisher"), 5, {"flank-attack": 1}, {"ranks": 2}),
    ],
)
def test_flank_and_rear_need_unit_strength_5(face, profile, models, own, ranks):
    stage = combat(unit("A1", profile, models), unit("B1", ROCKS, 15), face=face)
    assert bonuses(stage) == [own, {"outnumbering": 1} | ranks]


def test_high_ground():
    stage = combat(unit("A1", ROCKS, 5), unit("B1", ROCKS, 5), terrain("hill", 24, 17.3, 8, 6))
    assert bonuses(stage) == [{}, {"high-ground": 1}]


def test_ranks_count_before_the_blows_and_numbers_after():
    stage = fought(
        combat(unit("A1", but(MILITIA, "unbreakable"), 8), unit("B1", ROCKS, 9)), [4, 4, 1, 1, 1, 4, 4]
    )
    assert [parts(ruling) for ruling in stage.rulings("wh.combat-score")] == [
        {"wounds-caused": 2, "outnumbering": 1},
        {"wounds-caused": 0, "ranks": 1},
    ]


@pytest.mark.parametrize(("foe", "result"), [(ROCKS, 1), (but(ROCKS, "musician"), 0)])
def test_the_only_musician_wins_a_tie(foe, result):
    stage = fought(combat(unit("A1", but(ROCKS, "musician"), 5), unit("B1", foe, 5)), [])
    assert stage.verdict("wh.combat-result") == result


def test_a_side_that_is_wiped_out_loses_whatever_it_scored():
    stage = combat(unit("A1", but(MILITIA, A=5), charged=True), unit("B1", but(MILITIA, W=6)))
    (result,) = fought(stage, [4] * 12).rulings("wh.combat-result")
    assert (verdicts(stage, "wh.combat-score"), result.inputs["units"], result.verdict) == (
        [5, 2],
        ("B1",),
        1,
    )


@pytest.mark.parametrize(
    ("traits", "settings", "points"), [((), None, 1), (("standard",), None, 1), (("standard",), SEVENTH, 2)]
)
def test_a_battle_standard_adds_to_a_standard_only_in_the_7th_edition(traits, settings, points):
    host, bearer = joined(
        unit("B1", but(ROCKS, *traits), 4, files=5), unit("B2", but(CAPTAIN, "battle-standard", A=0))
    )
    assert sum(bonuses(combat(unit("A1", ROCKS, 5), host, bearer, settings=settings))[1].values()) == points


def between_two(settings=None):
    middle = unit("A1", but(DUMMIES, "standard"), 10)
    ahead, behind = (
        against(middle, unit("B1", but(ROCKS, "standard"), 5)),
        against(middle, unit("C1", but(ROCKS, "standard"), 15), "rear"),
    )
    return staged(
        "combat", middle, ahead, behind, Engaged("A1", "B1"), Engaged("A1", "C1"), settings=settings
    )


def test_opponents_are_pooled_with_each_bonus_once():
    stage = fought(between_two(), [1, 1])
    assert verdicts(stage, "wh.combat-score") == [1, 6]
    assert parts(stage.rulings("wh.break-test")[0]) == {"leadership": 7, "margin": -5}


def test_scored_in_pairs_a_unit_tests_once_on_its_worst_margin():
    stage = fought(between_two({"three-way-result": "pairs"}), [1, 1])
    assert verdicts(stage, "wh.combat-score") == [2, 1, 1, 6]
    assert [parts(ruling)["margin"] for ruling in stage.rulings("wh.break-test")] == [-5]


def after_losing(margin, dice, *pieces, to=(), settings=None):
    """Whether A1 holds, and the stage."""
    stage, result = staged("combat", *pieces, *to, settings=settings), []

    async def lose(ref):
        result.append(await holds(ref, "A1", margin, to))

    stage.run(lose, dice=dice)
    return result[0], stage


def stands(margin, dice, *pieces, **options):
    return after_losing(margin, dice, *pieces, **options)[0]


def test_a_unit_breaks_if_dice_and_margin_exceed_its_leadership():
    assert stands(3, [2, 2], unit("A1", MILITIA, 5))
    assert not stands(3, [2, 3], unit("A1", MILITIA, 5))


def test_a_double_1_holds_only_in_the_7th_edition():
    assert not stands(6, [1, 1], unit("A1", MILITIA, 5))
    assert stands(6, [1, 1], unit("A1", MILITIA, 5), settings=SEVENTH)
    assert not stands(6, [1, 2], unit("A1", MILITIA, 5), settings=SEVENTH)


def general(gap, **conditions):
    return against(unit("A1", MILITIA, 5), unit("A2", CAPTAIN, general=True, **conditions), gap=gap)


@pytest.mark.parametrize(
    ("leader", "held"), [(general(3048), True), (general(3049), False), (general(100, fleeing=True), False)]
)
def test_the_general_lends_his_leadership_within_12_inches(leader, held):
    assert stands(1, [3, 4], unit("A1", MILITIA, 5), leader) == held


def test_a_battle_standard_within_12_inches_allows_one_more_roll():
    own, bearer = unit("A1", but(MILITIA, Ld=8), 5), unit("A2", but(CAPTAIN, "battle-standard"))
    assert stands(1, [6, 6, 3, 4], own, against(own, bearer, gap=3048))
    assert not stands(1, [6, 6, 4, 4], own, against(own, bearer, gap=3048))
    assert not stands(1, [6, 6], own, against(own, bearer, gap=3049))


def test_the_cold_blooded_keep_the_lowest_two_of_three():
    assert stands(2, [6, 2, 3], unit("A1", but(MILITIA, "cold-blooded"), 5))
    assert not stands(2, [6, 3, 3], unit("A1", but(MILITIA, "cold-blooded"), 5))


def test_the_stubborn_ignore_the_margin_but_not_on_a_leaders_leadership():
    own = unit("A1", but(MILITIA, "stubborn"), 5)
    assert stands(5, [3, 4], own, general(100))
    assert not stands(5, [4, 4], own, general(100))


@pytest.mark.parametrize(("settings", "held"), [(None, False), (SEVENTH, True)])
def test_a_stubborn_character_makes_his_unit_stubborn_in_the_7th_edition(settings, held):
    pieces = joined(unit("A1", MILITIA, 5), unit("A2", but(CAPTAIN, "stubborn")))
    assert stands(5, [4, 4], *pieces, settings=settings) == held


def test_losing_to_a_stronger_fear_causer_breaks_without_a_test():
    brutes = [unit("B1", BRUTES, 2, y=30)]
    assert not stands(1, [], unit("A1", MILITIA, 5), to=brutes)
    assert stands(1, [3, 3], unit("A1", MILITIA, 6), to=brutes)
    assert stands(1, [3, 3], unit("A1", but(MILITIA, "immune-to-psychology"), 5), to=brutes)
    assert stands(1, [1, 1], unit("A1", MILITIA, 5), to=brutes, settings=SEVENTH)
    assert not stands(1, [1, 2], unit("A1", MILITIA, 5), to=brutes, settings=SEVENTH)


def test_whether_fear_breaks_the_stubborn_is_a_setting():
    own, brutes = unit("A1", but(MILITIA, "stubborn"), 5), [unit("B1", BRUTES, 2, y=30)]
    assert not stands(1, [], own, to=brutes)
    assert stands(1, [3, 4], own, to=brutes, settings={"fear-breaks-stubborn": False})


def test_the_immune_still_break_and_the_unbreakable_never_do():
    assert not stands(1, [6, 6], unit("A1", but(MILITIA, "immune-to-psychology"), 5))
    assert stands(9, [], unit("A1", ROCKS, 5))


def test_the_undead_crumble_and_their_battle_standard_saves_one():
    own = unit("A1", but(MILITIA, "undead"), 10)
    held, stage = after_losing(3, [], own)
    assert (held, stage.table.pieces["A1"].models) == (True, 7)
    _, stage = after_losing(3, [], own, unit("A2", but(CAPTAIN, "battle-standard"), x=30))
    assert stage.table.pieces["A1"].models == 8


@pytest.mark.parametrize(("settings", "wounds"), [(None, 0), (SEVENTH, 3)])
def test_a_swarm_never_breaks_but_dwindles_in_the_7th_edition(settings, wounds):
    held, stage = after_losing(
        3, [], unit("A1", replace(troop("4 3 0 2 2 5 1 5 10"), troop="swarm"), 2), settings=settings
    )
    assert (held, stage.table.pieces["A1"].wounds) == (True, wounds)


def test_losing_ends_frenzy():
    _, stage = after_losing(1, [1, 1], unit("A1", but(MILITIA, "frenzy"), 5))
    assert "frenzy-lost" in stage.table.pieces["A1"].conditions
