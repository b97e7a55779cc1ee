import pytest

from schiri_events.outcomes import PhaseBegan, TurnBegan
from schiri_events.values import INCH, MM
from schiri_rules.kernel.hooks import TurnEnding
from schiri_rules.warhammer.troops.samples import CAPTAIN, LANCERS
from tests.rules.warhammer.fights import (
    SEVENTH,
    against,
    announced,
    joined,
    misses,
    parts,
    staged,
    unit,
    verdicts,
)
from tests.rules.warhammer.menagerie import MILITIA, MONSTER, but, machine

BOMBARD, FIRE = "wh.bombard", "wh.open-fire"
BLOCK = unit("B1", MILITIA, 20)
MISFIRE = 6


def battery(weapon, foe=BLOCK, *more, settings=None, **conditions):
    """The target's front is 20 inches from the muzzle."""
    gun = unit("A1", machine(weapon), y=5, **conditions)
    return staged("shooting", gun, against(gun, foe, gap=20 * INCH), *more, settings=settings)


def models(stage):
    return stage.table.pieces["B1"].models


def next_turn(stage):
    announced(stage, TurnEnding("A"))
    return stage.given(TurnBegan(stage.table.round + 1, "A"), PhaseBegan("shooting"))


def test_a_bolt_weakens_from_rank_to_rank_until_it_fails_to_kill():
    stage = battery("bolt-thrower").act("A", FIRE, dice=[4, 2, 2, 3, 3])
    assert [ruling.inputs["strength"] for ruling in stage.rulings("wh.to-wound")] == [6, 5, 4, 3]
    assert models(stage) == 17


def test_a_bolt_ignores_armour_and_deals_d3_wounds():
    assert models(battery("bolt-thrower", unit("B1", LANCERS, 5)).act("A", FIRE, dice=[4, 2])) == 4
    assert (
        battery("bolt-thrower", unit("B1", MONSTER)).act("A", FIRE, dice=[4, 3, 5]).table.pieces["B1"].wounds
        == 3
    )


def test_a_machine_moves_or_fires():
    assert battery("cannon", moved=True).refusal("A", BOMBARD, "A1") == "wh.machine"


def test_the_last_man_fires_every_other_turn():
    stage = battery("bolt-thrower", crew_lost=2).act("A", FIRE, dice=[1])
    assert next_turn(stage).refusal("A", FIRE, "A1") == "wh.machine"
    assert next_turn(stage).offer("A", FIRE)


def test_a_cannon_ball_strikes_one_model_in_each_rank_on_its_way():
    stage = battery("cannon").act("A", BOMBARD, target="B1", guess=14 * INCH, dice=[2, 2, 2, 2, 1])
    assert (stage.verdict("wh.cannon"), models(stage)) == (3, 18)


@pytest.mark.parametrize(
    ("guess", "dice", "struck"), [(16 * INCH + 10 * MM, [2, MISFIRE, 2], 1), (15 * INCH, [2, MISFIRE], 0)]
)
def test_a_ball_that_does_not_bounce_strikes_only_where_it_lands(guess, dice, struck):
    assert (
        battery("cannon").act("A", BOMBARD, target="B1", guess=guess, dice=dice).verdict("wh.cannon")
        == struck
    )


@pytest.mark.parametrize(("weapon", "wounds"), [("cannon", 2), ("great-cannon", 3)])
def test_a_cannon_deals_d3_wounds_and_a_great_cannon_d6(weapon, wounds):
    stage = battery(weapon, unit("B1", MONSTER)).act(
        "A", BOMBARD, target="B1", guess=14 * INCH, dice=[2, 2, 2, 3]
    )
    assert stage.table.pieces["B1"].wounds == wounds


@pytest.mark.parametrize(
    ("weapon", "settings", "limits"),
    [
        ("cannon", None, (0, 48)),
        ("great-cannon", None, (0, 60)),
        ("stone-thrower", None, (0, 60)),
        ("stone-thrower", SEVENTH, (12, 60)),
    ],
)
def test_the_limits_of_a_guess(weapon, settings, limits):
    guess = battery(weapon, settings=settings).offer("A", BOMBARD).fields[1]
    assert (guess.least / INCH, guess.most / INCH) == limits


@pytest.mark.parametrize(("die", "fate"), [(1, "blown-up"), (2, "jammed"), (3, "jammed"), (4, "dud")])
def test_misfires(die, fate):
    stage = battery("cannon").act("A", BOMBARD, dice=[MISFIRE, die])
    assert (stage.verdict("wh.misfire"), bool(stage.table.pieces["A1"].removed)) == (fate, die == 1)


def test_a_jam_costs_the_next_turn_only():
    stage = battery("stone-thrower").act("A", BOMBARD, dice=[MISFIRE, 2])
    assert next_turn(stage).refusal("A", BOMBARD, "A1") == "wh.misfire"
    assert next_turn(stage).offer("A", BOMBARD)


def test_a_stone_hits_those_under_it_and_those_at_its_edge_on_4():
    # On the middle of 25 bases of 20 mm, the disc covers four neighbours and touches all but the corners.
    stage = battery("stone-thrower", unit("B1", MILITIA, 25))
    stage.act(
        "A", BOMBARD, target="B1", guess=20 * INCH + 50 * MM, dice=[1, 5, 4, 3, *misses(14), 2, 3, 2, 2, 2, 2]
    )
    assert parts(stage.rulings("wh.stone-thrower")[0]) == {
        "under-the-centre": 1,
        "covered": 4,
        "partly-covered": 1,
    }
    assert [ruling.inputs["strength"] for ruling in stage.rulings("wh.to-wound")] == [8, 4]
    assert models(stage) == 23


def test_a_stone_drifts_by_the_artillery_die():
    stage = battery("stone-thrower").act("A", BOMBARD, target="B1", guess=21 * INCH, dice=[5, 4, 3])
    (ruling,) = stage.rulings("wh.stone-thrower")
    assert (ruling.verdict, ruling.inputs["drift"].length) == (0, 10 * INCH)


@pytest.mark.parametrize(("dice", "warned"), [([2, 2], True), ([1, 2, 1], False)])
def test_a_character_among_5_troopers_is_warned_on_2(dice, warned):
    host, hero = joined(unit("B1", MILITIA, 6, files=7), unit("B2", but(CAPTAIN)))
    stage = battery("cannon", host, hero).act("A", BOMBARD, target="B1", guess=14 * INCH, dice=[2, 2, *dice])
    assert (verdicts(stage, "wh.champion"), stage.table.pieces["B2"].wounds) == ([warned], 0 if warned else 1)
