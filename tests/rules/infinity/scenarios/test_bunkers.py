"""Into the hole, clause by clause."""

import pytest
from msgspec.structs import replace

from schiri_events.outcomes import Removed
from schiri_events.values import Base, Piece, Profile
from schiri_rules.infinity.names import Rule, Skill
from schiri_rules.infinity.scenarios.bunkers import SCENARIO
from schiri_rules.infinity.scenarios.bunkers.names import Clause
from schiri_rules.infinity.scenarios.bunkers.rules import release
from schiri_rules.infinity.troops.vocabulary import Trait, Weapon
from tests.rules.infinity import staged
from tests.rules.infinity.scenarios.test_zombies import set_up
from tests.rules.infinity.staged import (
    BASE,
    END_TURN,
    HAIR,
    NORTH,
    ORDER,
    SOUTH,
    conditions,
    kinds,
    needed,
    place,
    pose,
    scenery,
    shoot,
    state,
    trooper,
    verdicts,
    walk,
    way,
)

DISARM, OPEN, CLOSE, ENTER = "bunkers.do.disarm", "bunkers.do.open", "bunkers.do.close", "bunkers.ask.enter"
DOOR = 24 - 1.5 * BASE
"""Where a model south of the bunker touches it."""
TOUCH = 725 / 254
"""From the centre of a cloud to that of a base at its rim."""


def battle(*given, **options):
    return staged.battle(*given, scenario="bunkers", **options)


def bunker(door, x=24):
    profile = Profile("Bunker", base=Base(500, 500), traits=("fixture",))
    return Piece("bunker1", "bunker", None, profile, pose=x and pose(x, 24), conditions={door: True})


def inside(name, *kit, **more):
    return replace(
        trooper(name, None, None, *kit, **more), removed="sheltered", conditions={"sheltered": "bunker1"}
    )


def at_door(door, *kit, given=(), **options):
    return battle(trooper("A1", 24, DOOR, *kit), bunker(door), *given, **options).act("A", ORDER, "A1")


def gassed(*given, **options):
    return battle(*given, **options).run(lambda ref: release(ref, None))


def drifted(*given, dice, **options):
    return gassed(*given, active="B", round=1, **options).act("B", END_TURN, dice=dice)


def test_three_trapped_entrances_and_two_clouds_that_look_at_the_centre():
    table = set_up(SCENARIO)
    entrances = [
        (piece.pose.point, piece.profile.base, piece.conditions) for piece in table.of_kind("bunker")
    ]
    assert entrances == [(pose(x, 24).point, Base(500, 500), {"trapped": True}) for x in (12, 24, 36)]
    assert [cloud.pose for cloud in table.of_kind("gas")] == [pose(24, 12, NORTH), pose(24, 36, SOUTH)]
    other = set_up(SCENARIO, **{"gas-start": "on-the-centre-line"})
    assert [cloud.pose for cloud in other.of_kind("gas")] == [pose(12, 24, 9000), pose(36, 24, 27000)]
    three = set_up(SCENARIO, **{"gas-clouds": 3})
    assert [cloud.pose.point for cloud in three.of_kind("gas")] == [pose(24, y).point for y in (8, 24, 40)]


def test_an_entrance_gives_cover():
    stage = battle(trooper("A1", 24, 12, Weapon.RIFLE), bunker("shut"), trooper("B1", 24, 48 - DOOR))
    assert needed(shoot(stage, "A1", Weapon.RIFLE, "B1", dice=[20] * 3), "A1") == 12


@pytest.mark.parametrize(
    ("dice", "outcome"), [([13], "standing"), ([14, 13], "standing"), ([14, 12], "dead")]
)
def test_a_trap_is_gone_either_way_but_a_failure_is_a_shock_hit(dice, outcome):
    stage = at_door("trapped", round=1).act("A", DISARM, dice=dice)
    assert (state(stage, "A1"), conditions(stage, "bunker1")) == (outcome, {"shut": True})


@pytest.mark.parametrize(("kit", "short"), [((), False), ((Trait.HACKER,), True), ((Trait.ENGINEER,), True)])
def test_only_specialists_disarm_after_moving(kit, short):
    stage = at_door("trapped", *kit).act("A", Skill.MOVE, route=way((24, DOOR)))
    assert DISARM in kinds(stage, "A") if short else stage.refusal("A", DISARM) == Rule.SKILLS


def test_a_long_skill_opens_a_disarmed_entrance_from_round_two():
    assert OPEN not in kinds(at_door("trapped"), "A")
    assert at_door("shut", round=1).refusal("A", OPEN) == Clause.OPEN
    assert at_door("shut", Trait.ENGINEER).act("A", Skill.GO_PRONE).refusal("A", OPEN) == Rule.SKILLS
    assert conditions(at_door("shut").act("A", OPEN), "bunker1") == {"open": True}


def test_impetuous_models_have_no_use_of_a_bunker():
    for door, skill in ("trapped", DISARM), ("shut", OPEN):
        assert at_door(door, Trait.IMPETUOUS).refusal("A", skill) == Clause.NO_IMPETUOUS
    stage = walk(battle(trooper("A1", 24, 20, Trait.IMPETUOUS), bunker("open")), "A1", (24, DOOR))
    assert (stage.verdict(Clause.NO_IMPETUOUS), state(stage, "A1")) == (False, "standing")


def test_a_model_that_reaches_an_open_entrance_may_go_in_if_it_is_still_conscious():
    runner, watcher = trooper("A1", 24, 20), trooper("B1", 12, 20, Weapon.RIFLE, facing=9000)
    assert ENTER not in kinds(walk(battle(runner, bunker("shut")), "A1", (24, DOOR)), "A")
    assert ENTER not in kinds(walk(battle(runner, bunker("open")), "A1", (24, DOOR - 0.1)), "A")
    shot = walk(
        battle(runner, watcher, bunker("open")), "A1", (24, DOOR), aros={"B1": "shoot rifle A1"}, dice=[15]
    )
    assert ENTER not in kinds(shot, "A")
    assert state(walk(battle(runner, bunker("open")), "A1", (24, DOOR)).act("A", ENTER), "A1") == "sheltered"


@pytest.mark.parametrize(("reading", "admitted"), [("shared", True), ("first-come", False)])
def test_both_sides_share_a_bunker(reading, admitted):
    stage = battle(trooper("A1", 24, 20), inside("B1"), bunker("open"), settings={"bunker-sharing": reading})
    assert (ENTER in kinds(walk(stage, "A1", (24, DOOR)), "A")) is admitted


def test_closing_takes_a_model_inside_and_an_order():
    given = trooper("A1", 5, 5), inside("A2"), bunker("open")
    assert CLOSE not in kinds(battle(given[0], inside("B1"), given[2]), "A")
    assert battle(*given, orders=0).refusal("A", CLOSE) == Rule.POOL
    stage = battle(*given, orders=1).act("A", CLOSE)
    assert (conditions(stage, "bunker1"), stage.refusal("A", ORDER, "A1")) == ({"shut": True}, Rule.POOL)


@pytest.mark.parametrize(("reading", "retreats"), [("starting-points", False), ("less-sheltered", True)])
def test_models_inside_give_no_orders_and_are_no_losses(reading, retreats):
    force = (
        trooper("A1", 5, 5, points=10),
        inside("A2", points=70),
        trooper("A3", 9, 5, state=["unconscious"]),
    )
    stage = battle(*force, active="B", settings={"bunker-morale": reading}).act("B", END_TURN)
    assert (stage.verdict(Rule.RETREAT), verdicts(stage, Rule.POOL)) == (retreats, [] if retreats else [1])


def test_a_lieutenant_inside_is_missed_from_the_next_turn():
    stage = walk(battle(trooper("A1", 24, 20), trooper("A2", 5, 5), bunker("open")), "A1", (24, DOOR))
    assert stage.act("A", ENTER).rulings(Clause.LIEUTENANT) == []
    stage.act("A", END_TURN).act("B", END_TURN)
    assert (stage.verdict(Clause.LIEUTENANT), stage.verdict(Rule.LOSS_OF_LIEUTENANT)) == (True, True)
    assert "inf.appoint" in kinds(stage, "A")


def test_a_side_that_is_wholly_inside_is_not_wiped_out():
    assert battle(inside("A1"), active="B").act("B", END_TURN).verdict(Rule.LENGTH) is False


def test_a_cloud_drifts_eight_inches_towards_the_mark_that_the_die_names():
    stage = drifted(dice=[4, 11])
    assert stage.table.pieces["gas1"].pose == pytest.approx(pose(31.608, 9.528), abs=1)
    assert stage.table.pieces["gas2"].pose == pose(24, 28, SOUTH)


def test_a_clouds_centre_stops_at_the_edge():
    assert place(drifted(dice=[6, 1], settings={"gas-move": 254 * 20}), "gas1") == (24, 0)


@pytest.mark.parametrize(("timing", "dice"), [("every-round", []), ("every-turn", [1, 1])])
def test_the_gas_drifts_once_a_round(timing, dice):
    stage = gassed(settings={"gas-timing": timing}).act("A", END_TURN, dice=dice)
    assert len(stage.rulings(Clause.GAS_DRIFT)) == len(dice)


@pytest.mark.parametrize(("x", "y"), [(24, 12 - TOUCH), (24 + TOUCH, 16), (24, 20 + TOUCH)])
def test_the_start_the_path_and_the_end_all_expose(x, y):
    assert drifted(trooper("A1", x, y), dice=[1, 6, 14]).verdict(Clause.GAS_DAMAGE) is True
    clear = trooper("A1", x + (x > 24) * HAIR, y + ((y > 20) - (y < 12)) * HAIR)
    assert drifted(clear, dice=[1, 6]).rulings(Clause.GAS_DAMAGE) == []


@pytest.mark.parametrize(
    ("saves", "outcome"), [([11], "standing"), ([10, 11], "unconscious"), ([10, 10], "dead")]
)
def test_gas_is_saved_on_bts_again_and_again_even_indoors(saves, outcome):
    victim = trooper("A2", 24, 16, bts=-3, arm=9)
    stage = drifted(trooper("A1", 1, 1), victim, scenery("building", 24, 16, 6, 6), dice=[1, 6, *saves])
    assert state(stage, "A2") == outcome


@pytest.mark.parametrize(("reading", "saves"), [("everyone", [20]), ("living", [])])
def test_gas_harms_machines_too(reading, saves):
    stage = drifted(
        trooper("A1", 24, 16, troop="remote"), dice=[1, 6, *saves], settings={"gas-victims": reading}
    )
    assert stage.verdict(Clause.GAS_DAMAGE) is bool(saves)


@pytest.mark.parametrize(("reading", "hides"), [("lost", False), ("revealed", True)])
def test_gas_ends_camouflage_even_if_the_save_passes(reading, hides):
    marker = trooper("A1", 24, 12, Trait.CAMOUFLAGE, marker=True)
    stage = drifted(marker, dice=[1, 6, 20], settings={"gas-camouflage": reading}).act("A", ORDER, "A1")
    assert (stage.table.pieces["A1"].kind, Skill.HIDE in kinds(stage, "A")) == ("model", hides)


def test_an_order_or_an_aro_in_a_cloud_exposes_once_but_standing_in_it_does_not():
    given = trooper("A1", 22.1, 12 - TOUCH), trooper("B1", 24, 13), trooper("B2", 25, 12)
    stage = walk(gassed(*given), "A1", (26, 12 - TOUCH), aros={"B1": "face A1"}, dice=[20, 20])
    assert [ruling.inputs["piece"] for ruling in stage.rulings(Clause.GAS_DAMAGE)] == ["A1", "B1"]


@pytest.mark.parametrize("blocks", [True, False])
def test_gas_blocks_sight(blocks):
    stage = gassed(
        trooper("A1", 24, 5, Weapon.RIFLE),
        trooper("B1", 24, 20),
        trooper("B2", 1, 1),
        settings={"gas-sight": blocks},
    )
    assert (Skill.SHOOT in kinds(stage.act("A", ORDER, "A1"), "A")) is not blocks


def final_score(*force, **settings):
    stage = battle(*force, active="B", round=3, settings=settings)
    (forecast,) = [prospect.points for prospect in stage.game.outlook().prospects if prospect.side == "A"]
    assert stage.act("B", END_TURN).table.total("A") == forecast
    return forecast


@pytest.mark.parametrize(
    ("saved", "points"), [(50, 0), (51, 1), (100, 1), (101, 2), (150, 2), (151, 3), (199, 3)]
)
def test_points_for_the_saved(saved, points):
    assert final_score(inside("A1", points=saved), trooper("A2", 5, 5, points=200 - saved)) == points


@pytest.mark.parametrize(
    ("reading", "points"),
    [("every-model", (4, 1, 1)), ("not-impetuous", (4, 4, 1)), ("survivors", (4, 1, 4))],
)
def test_the_whole_force_gives_four(reading, points):
    rests = [], [trooper("A2", 5, 5, Trait.IMPETUOUS)], [trooper("A2", 5, 5), Removed("A2", "dead")]
    scores = [final_score(inside("A1", points=60), *rest, **{"complete-army": reading}) for rest in rests]
    assert tuple(scores) == points


def test_the_steps_are_house_rules():
    force = inside("A1", points=30), trooper("A2", 5, 5)
    assert final_score(*force, **{"saved-1": 30, "saved-1-points": 7}) == 7
    assert final_score(force[0], **{"complete-points": 9}) == 9


def test_a_force_with_impetuous_models_is_warned_and_the_samples_have_none():
    stage = battle(trooper("A1", 5, 5, Trait.IMPETUOUS), round=1)
    assert "bunkers.status.incomplete" in [line.key for line in stage.game.outlook().status]
    assert not any(
        "impetuous" in unit.traits for army in SCENARIO.sample_armies.values() for unit in army.units
    )


def test_at_the_table_the_gas_phase_is_one_screen_with_two_arrows():
    stage = drifted(trooper("A1"), trooper("A2"), dice=[6, 1], mode="table")
    arrows = [
        figure.points for figure in stage.offer("A", "bunkers.ask.gas").figures if figure.shape == "arrow"
    ]
    assert arrows == [(pose(24, 12).point, pose(24, 4).point), (pose(24, 36).point, pose(24, 28).point)]
    stage.act("A", "bunkers.ask.gas", dice=[13, 14], **{"victims-gas1": ["A2"], "victims-gas2": []})
    assert (state(stage, "A2"), kinds(stage, "A")[0]) == ("unconscious", END_TURN)


def test_at_the_table_a_squad_goes_in_with_one_report():
    stage = battle(trooper("A1", points=30), trooper("A2", points=30), bunker("trapped", None), mode="table")
    stage.act("A", DISARM, dice=[13]).act("A", OPEN).act("A", "bunkers.entered", models=["A1", "A2"]).act(
        "A", CLOSE
    )
    assert [prospect.points for prospect in stage.game.outlook().prospects] == [4, 0]


def test_the_damages_and_the_doors_are_house_rules():
    trap = at_door("trapped", settings={"trap-damage": 5}).act("A", DISARM, dice=[20, 20])
    cloud = drifted(trooper("A1", 24, 16), dice=[1, 6, 20], settings={"gas-damage": 7})
    assert [stage.rulings(Rule.SAVE)[0].inputs["above"] for stage in (trap, cloud)] == [4, 7]
    assert OPEN in kinds(at_door("shut", round=1, settings={"bunker-round": 1}), "A")
    entrances = set_up(SCENARIO, **{"bunkers": 1, "bunker-size": 300}).of_kind("bunker")
    assert [piece.profile.base for piece in entrances] == [Base(300, 300)]
