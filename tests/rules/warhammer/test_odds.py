"""The known values, as exact fractions."""

from fractions import Fraction as F

import pytest

from schiri_events.values import INCH, Term
from schiri_rules.kernel.dice import total
from schiri_rules.kernel.odds import mean
from schiri_rules.warhammer import odds
from schiri_rules.warhammer.board.aim import volleys
from schiri_rules.warhammer.procedures.combat.breaking import hold_chance
from schiri_rules.warhammer.screen.shooting.artillery import chance_to_strike
from schiri_rules.warhammer.troops.blows import (
    Blow,
    Target,
    Who,
    strength_of,
    target_of,
    to_hit_in_combat,
    to_wound,
)
from schiri_rules.warhammer.troops.missiles import missile_of
from schiri_rules.warhammer.troops.samples import ARCHERS, CAPTAIN, LANCERS, SPEARMEN, THRESHERS
from tests.rules.warhammer.fights import DOWN, SEVENTH, against, attacks_of, combat, staged, unit
from tests.rules.warhammer.menagerie import MILITIA, but, machine


def test_leadership_2_to_10():
    assert [odds.leadership(ld) * 36 for ld in range(2, 11)] == [1, 3, 6, 10, 15, 21, 26, 30, 33]


@pytest.mark.parametrize(
    ("margin", "settings", "chance"), [(3, None, F(1, 6)), (6, None, 0), (6, SEVENTH, F(1, 36))]
)
def test_leadership_7_holds(margin, settings, chance):
    table = staged("combat", unit("A1", MILITIA, 10), settings=settings).table
    assert hold_chance(table, table.pieces["A1"], margin) == chance


def test_the_cold_blooded():
    assert (odds.leadership(5, True), odds.leadership(8, True)) == (F(113, 216), F(193, 216))
    bearer = unit("A2", but(CAPTAIN, "battle-standard"), x=30)
    table = staged("combat", unit("A1", but(MILITIA, "cold-blooded", Ld=8), 10), bearer).table
    assert hold_chance(table, table.pieces["A1"], 3) == F(36047, 46656)


def test_pursuit():
    chances = [odds.catch_chance(*dice) for dice in ((2, 2), (3, 2), (2, 3), (3, 3))]
    assert chances == [F(721, 1296), F(1099, 1296), F(287, 1296), F(4249, 7776)]


def test_magic():
    assert [odds.miscast(dice) for dice in (2, 3, 4)] == [F(1, 36), F(16, 216), F(171, 1296)]
    assert [odds.irresistible(dice) for dice in (2, 3, 4)] == [F(1, 36), F(16, 216), F(165, 1296)]
    assert odds.takes_effect(2, 5, 2) == F(565, 1296)


def shot_at_spearmen(shooter, inches):
    archer = unit("A1", shooter)
    spearmen = against(archer, unit("B1", SPEARMEN, 20), gap=inches * INCH)
    table = staged("shooting", archer, spearmen).table
    return volleys(table, archer, spearmen, multiple=False)[0].blow, target_of(table, Who("B1"))


def test_an_archer_at_13_inches():
    assert odds.unsaved(*shot_at_spearmen(ARCHERS, 13)) == F(1, 9)


def test_poisoned_arrows_needing_5_and_needing_7():
    assert odds.unsaved(*shot_at_spearmen(but(ARCHERS, "poison"), 13)) == F(1, 6)
    assert odds.unsaved(*shot_at_spearmen(but(ARCHERS, "poison", BS=1), 13)) == F(1, 36)


def test_a_bolt_through_four_ranks():
    blow, target = shot_at_spearmen(machine("bolt-thrower"), 20)
    assert odds.bolt_kills(blow, target, 4) == [F(5, 12), F(25, 72), F(25, 108), F(25, 216)]


def test_a_charging_lancer():
    stage = combat(unit("A1", LANCERS, 5, charged=True), unit("B1", SPEARMEN, 20))
    (attack,) = attacks_of(stage, "A1")
    assert odds.unsaved(attack.blow, attack.target) == F(5, 9)


@pytest.mark.parametrize(("conditions", "chance"), [({}, F(5, 24)), ({"fought": True}, F(1, 24))])
def test_a_thresher_against_a_lancer(conditions, chance):
    (attack,) = attacks_of(combat(unit("A1", THRESHERS, 5, **conditions), unit("B1", LANCERS, 5)), "A1")
    assert odds.unsaved(attack.blow, attack.target) == chance


def test_impact_hits():
    table = staged("combat", unit("B1", SPEARMEN, 20)).table
    kills = odds.rolled_hits(1, 0, odds.unsaved(Blow(strength_of(5)), target_of(table, Who("B1"), "spear")))
    assert (mean(kills), kills[0]) == (F(35, 12), F(9331, 279936))


def test_a_cannon_ball_9_inches_beyond_the_guess():
    cannon = unit("A1", machine("cannon"), y=5)
    victim = unit("B1", MILITIA, y=5 + 200 / INCH + 19, facing=DOWN)
    missile = missile_of(staged("shooting", cannon).table, Who("A1", "crew"))
    assert odds.cannon_hit(9 * INCH) == chance_to_strike(cannon, missile, victim, 10 * INCH) == F(7, 18)


@pytest.mark.parametrize(
    ("own", "other", "needed"), [(4, 3, 3), (3, 3, 4), (3, 6, 4), (3, 7, 5), (2, 4, 4), (2, 5, 5)]
)
def test_the_table_to_hit(own, other, needed):
    assert total(to_hit_in_combat(own, other)) == needed


def test_the_table_to_wound():
    needed = [
        total(to_wound(Blow(strength_of(5)), Target(Who(""), 3, toughness, 1))) for toughness in range(1, 10)
    ]
    assert needed[:8] == [2, 2, 2, 3, 4, 5, 6, 6]
    assert needed[8] > 6


@pytest.mark.parametrize(
    ("needed", "chance"), [(0, F(5, 6)), (6, F(1, 6)), (7, F(1, 12)), (8, F(1, 18)), (9, F(1, 36)), (10, 0)]
)
def test_hard_shots(needed, chance):
    assert odds.hit(Blow(strength_of(3), (Term("wh.shoot-hit", needed),), shot=True)) == chance
