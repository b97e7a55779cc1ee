import pytest

from schiri_events.outcomes import Engaged
from schiri_events.values import INCH
from schiri_rules.kernel.hooks import TurnStarted
from schiri_rules.warhammer.happenings import ChargeComing, ChargeDeclared, FledThrough, PhaseClosing
from schiri_rules.warhammer.procedures.casualties import lose_wounds
from schiri_rules.warhammer.procedures.flight import start_flight
from schiri_rules.warhammer.procedures.leadership import leadership_test
from schiri_rules.warhammer.procedures.removal import destroy
from schiri_rules.warhammer.troops.samples import BRUTES, CAPTAIN
from tests.rules.warhammer.fights import SEVENTH, against, announced, staged, unit, verdicts
from tests.rules.warhammer.menagerie import DRAGON_RIDER, MILITIA, MONSTER, but

HORROR = but(MONSTER, "terror")
PASS, FAIL, FLIGHT = [3, 4], [4, 4], [1, 1]
OWN = unit("A1", MILITIA, 5)


def fleeing(stage, name="A1"):
    return "fleeing" in stage.table.pieces[name].conditions


def facing(foe, own=OWN, gap=5 * INCH, phase="charges", **options):
    return staged(phase, own, against(own, foe, gap=gap), **options)


@pytest.mark.parametrize(("dice", "passed"), [(PASS, True), (FAIL, False)])
def test_a_test_is_passed_on_no_more_than_the_leadership(dice, passed):
    stage = staged("start", OWN).run(lambda ref: leadership_test(ref, "A1", "wh.ld-test"), dice=dice)
    assert stage.verdict("wh.ld-test") is passed


@pytest.mark.parametrize(("dice", "charges"), [(PASS, True), (FAIL, False)])
def test_charging_a_fear_causer_takes_a_test(dice, charges):
    stage = facing(unit("B1", BRUTES, 3))
    assert announced(stage, ChargeDeclared("A1", "B1"), dice).goes_ahead is charges
    assert not fleeing(stage)


@pytest.mark.parametrize("trait", ["fear", "immune-to-psychology", "unbreakable", "frenzy", "undead"])
def test_some_know_no_fear(trait):
    stage = facing(unit("B1", BRUTES, 3), unit("A1", but(MILITIA, trait), 5))
    assert announced(stage, ChargeDeclared("A1", "B1")).goes_ahead


def test_the_frightened_flee_only_if_they_are_weaker():
    weaker, equal = (facing(unit("B1", BRUTES, 2), unit("A1", MILITIA, models)) for models in (5, 6))
    announced(weaker, ChargeComing("B1", "A1", "front"), FAIL + FLIGHT)
    announced(equal, ChargeComing("B1", "A1", "front"), FAIL)
    assert fleeing(weaker)
    assert equal.table.pieces["A1"].conditions == {"afraid": True}


def test_terror_puts_even_a_charger_to_flight():
    stage = facing(unit("B1", HORROR))
    assert not announced(stage, ChargeDeclared("A1", "B1"), FAIL + FLIGHT).goes_ahead
    assert fleeing(stage)


def test_terror_is_tested_once_a_game_and_is_fear_after_that():
    stage = facing(unit("B1", HORROR))
    announced(stage, ChargeComing("B1", "A1", "front"), PASS)
    assert stage.verdict("wh.terror")
    announced(stage, TurnStarted("A"))
    announced(stage, ChargeComing("B1", "A1", "front"), PASS)
    assert stage.verdict("wh.fear")


@pytest.mark.parametrize(("gap", "dice"), [(6 * INCH, PASS), (6 * INCH + 1, [])])
def test_terror_reaches_6_inches_as_a_turn_starts(gap, dice):
    stage = facing(unit("B1", HORROR), gap=gap)
    announced(stage, TurnStarted("A"), dice)
    assert len(stage.rulings("wh.terror")) == bool(dice)


@pytest.mark.parametrize(
    ("name", "models", "gap", "settings", "dice"),
    [
        ("A2", 6, 4 * INCH, None, PASS),
        ("A2", 6, 4 * INCH + 1, None, []),
        ("A2", 5, INCH, None, []),
        ("B2", 6, INCH, None, []),
        ("A2", 6, INCH, SEVENTH, []),
    ],
)
def test_stronger_friends_fleeing_within_4_inches(name, models, gap, settings, dice):
    stage = facing(unit(name, MILITIA, models, fleeing=True), gap=gap, settings=settings)
    announced(stage, TurnStarted("A"), dice)
    assert len(stage.rulings("wh.panic")) == bool(dice)


@pytest.mark.parametrize(
    ("models", "gap", "settings", "dice"),
    [
        (4, 6 * INCH, None, PASS),
        (5, 6 * INCH + 1, None, []),
        (5, 6 * INCH, SEVENTH, PASS),
        (4, INCH, SEVENTH, []),
    ],
)
def test_friends_broken_within_6_inches(models, gap, settings, dice):
    stage = facing(unit("A2", MILITIA, models), gap=gap, phase="combat", settings=settings)
    stage.run(lambda ref: start_flight(ref, "A2", "broken")).settle(dice=dice)
    assert len(stage.rulings("wh.panic")) == bool(dice)


@pytest.mark.parametrize(
    ("phase", "cause", "reach"),
    [("combat", "wiped-out", 6), ("shooting", "wiped-out", 4), ("charges", "run-down", 4)],
)
def test_friends_destroyed_nearby(phase, cause, reach):
    for gap, dice in (reach * INCH, FAIL + FLIGHT), (reach * INCH + 1, []):
        stage = facing(unit("A2", MILITIA, 5), gap=gap, phase=phase, active="B")
        stage.run(lambda ref: destroy(ref, "A2", cause))
        if phase == "shooting":
            announced(stage.settle(), PhaseClosing(phase, "B"), dice)
        else:
            stage.settle(dice=dice)
        assert fleeing(stage) == bool(dice)


@pytest.mark.parametrize(("settings", "dice"), [(None, []), (SEVENTH, PASS)])
def test_friends_fleeing_through_cause_panic_in_the_7th_edition(settings, dice):
    stage = facing(unit("A2", MILITIA, 5, fleeing=True), settings=settings)
    announced(stage, FledThrough("A2", ("A1",)))
    assert len(stage.settle(dice=dice).rulings("wh.panic")) == bool(dice)


def outflanked(models=5, **options):
    foes = (
        against(OWN, unit("B1", MILITIA, 5)),
        against(OWN, unit("C1", MILITIA, models), "left", gap=3 * INCH),
    )
    return staged("charges", OWN, *foes, Engaged("A1", "B1"), active="C", **options)


@pytest.mark.parametrize(
    ("models", "face", "settings", "dice"),
    [(5, "left", None, PASS), (4, "left", None, []), (5, "front", None, []), (5, "left", SEVENTH, [])],
)
def test_a_charge_in_the_flank_while_fighting(models, face, settings, dice):
    stage = outflanked(models, settings=settings)
    announced(stage, ChargeComing("C1", "A1", face), dice)
    assert len(stage.rulings("wh.panic")) == bool(dice)


def test_a_unit_tests_for_panic_once_a_phase():
    stage = outflanked()
    announced(stage, ChargeComing("C1", "A1", "left"), PASS)
    announced(stage, ChargeComing("C1", "A1", "left"))
    assert not stage.rulings("wh.panic")


@pytest.mark.parametrize("breaks", [True, False])
def test_whether_panic_in_combat_lets_the_enemy_pursue_is_a_setting(breaks):
    stage = outflanked(settings={"panic-breaks": breaks})
    announced(stage, ChargeComing("C1", "A1", "left"), FAIL + FLIGHT)
    assert any(offer.kind == "wh.pursue" for offer in stage.menu("B").offers) == breaks


def test_the_undead_crumble_when_their_general_dies_and_in_each_turn_after():
    stage = staged(
        "shooting",
        unit("A1", but(MILITIA, "undead", Ld=3), 10),
        unit("A2", but(CAPTAIN, "undead"), x=5, general=True),
    )
    stage.run(lambda ref: destroy(ref, "A2", "wiped-out")).settle(dice=[3, 3])
    assert stage.table.pieces["A1"].models == 7
    announced(stage, TurnStarted("A"), [1, 2])
    assert verdicts(stage, "wh.undead") == [0]


def test_an_army_with_a_hierophant_outlasts_its_general():
    leaders = unit("A2", CAPTAIN, x=5, general=True), unit("A3", but(CAPTAIN, "hierophant"), x=40)
    stage = staged("shooting", unit("A1", but(MILITIA, "undead", Ld=3), 10), *leaders)
    stage.run(lambda ref: destroy(ref, "A2", "wiped-out")).settle()
    assert (
        stage.run(lambda ref: destroy(ref, "A3", "wiped-out")).settle(dice=[2, 2]).verdict("wh.undead") == 1
    )


@pytest.mark.parametrize(
    ("die", "fate"), [(2, "wanders-off"), (3, "rampages"), (4, "rampages"), (5, "guards")]
)
def test_a_riderless_monster_that_fails_its_test(die, fate):
    stage = staged("start", unit("A1", MONSTER, riderless=True))
    announced(stage, TurnStarted("A"), [3, 4, die])
    assert verdicts(stage, "wh.monster") == [False, fate]


def test_unsavable_wounds_take_the_monster_before_its_rider():
    stage = staged("combat", unit("A1", DRAGON_RIDER)).run(lambda ref: lose_wounds(ref, "A1", 3))
    assert (stage.table.pieces["A1"].wounds, stage.table.pieces["A1"].conditions["part-wounds"]) == (0, 3)
