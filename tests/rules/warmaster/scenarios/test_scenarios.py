"""The scenarios' clauses on screen."""

import pytest

from schiri_events.outcomes import Noted, PickedUp, Removed
from schiri_events.values import Piece, Pose, Profile
from schiri_rules.warmaster.happenings import TurnStarted
from schiri_rules.warmaster.scenarios import hill, raid, river, village
from tests.rules.warmaster.support import (
    FIGHT,
    ORDER,
    PASS,
    SHOOT,
    at,
    battle,
    cm,
    commanded,
    drag,
    ground,
    hits,
    march,
    offered,
    place,
    refusal,
    unit,
)

A_ATTACKS, FIRE = Noted("attacking-side", "A"), "village.set-fire"
HOUSE = ground("t1", "building", 88, 42, 6, 4)


def at_the_house(*given, **settings):
    return battle(A_ATTACKS, HOUSE, *given, phase="shooting", scenario=village.SCENARIO, **settings)


@pytest.mark.parametrize(
    ("dice", "settings", "burns"), [([5, 5], {}, False), ([1, 6], {}, True), ([1, 5], {"burn_roll": 5}, True)]
)
def test_each_touching_stand_burns_a_building_on_a_six(dice, settings, burns):
    game = at_the_house(unit("A4", "Billmen", 90, 39), **settings).act("A", FIRE, "A4", dice=dice)
    assert (game.verdict("village.burn"), game.table.total("A")) == (burns, 100 * burns)
    assert ("burnt" in game.table.terrain["t1"].conditions) is burns


def test_only_attackers_that_touch_set_fires():
    assert offered(at_the_house(unit("A4", "Billmen", 90, 38.9)), "A", FIRE)
    assert not offered(at_the_house(unit("A4", "Billmen", 90, 38.8)), "A", FIRE)
    assert not offered(at_the_house(unit("B4", "Raiders", 90, 39), active="B"), "B", FIRE)


def test_flyers_and_units_in_or_supporting_a_combat_set_no_fires():
    assert at_the_house(unit("A4", "Dusk Wings", 90, 38)).refusal("A", FIRE, "A4") == "village.no-flyers"
    billmen = unit("A4", "Billmen", 90, 39, 180)
    assert at_the_house(billmen, unit("B4", "Raiders", 90, 37, 0)).refusal("A", FIRE, "A4") == "village.burn"
    fight = unit("A5", "Billmen", 90, 37, 180), unit("B4", "Raiders", 90, 35, 0)
    assert at_the_house(billmen, *fight).refusal("A", FIRE, "A4") == "village.burn"


def test_confused_units_set_fires_unless_read_otherwise():
    billmen = unit("A4", "Billmen", 90, 39, confused=True)
    assert offered(at_the_house(billmen), "A", FIRE)
    assert at_the_house(billmen, confused_burn=False).refusal("A", FIRE, "A4") == "village.burn"


@pytest.mark.parametrize(("settings", "shots"), [({}, 1), ({"burn_and_shoot": True}, 3)])
def test_a_stand_that_tries_to_burn_does_not_shoot(settings, shots):
    game = at_the_house(unit("A4", "Arbalests", 90, 39, 180), unit("B4", "Raiders", 90, 20), **settings)
    game.act("A", FIRE, "A4", dice=[1, 1])
    assert game.refusal("A", FIRE, "A4") == "village.burn"
    assert game.act("A", SHOOT, "A4", dice=[1] * shots).rulings("wm.shoot")[0].inputs["stands"] == shots


def test_a_burnt_building_scores_once():
    game = at_the_house(unit("A4", "Billmen", 90, 39), unit("A5", "Billmen", 90, 45)).act(
        "A", FIRE, "A4", dice=[6, 6]
    )
    assert (game.table.total("A"), game.table.active) == (100, "B")


def holder(*given, **settings):
    marker = Piece("marker1", "objective", None, Profile("", base=hill.MARKER), pose=Pose(*at(90, 60)))
    game = battle(marker, *given, active="A", **settings)
    game.act("A", "kernel.close").act("B", "kernel.vote", agree=True)
    (ruling,) = game.rulings("hill.control") or game.rulings("hill.no-control")
    return ruling.rule if ruling.verdict is True else ruling.verdict or ruling.inputs["touching"]


def test_an_unconfused_unit_that_touches_a_marker_controls_it():
    assert holder(unit("A4", "Billmen", 90, 57.66)) == "A"
    assert holder(unit("A4", "Billmen", 90, 57.6)) == "nobody"
    assert (
        holder(unit("A4", "Billmen", 90, 59, confused=True))
        == holder(unit("A1", "Marshal", 90, 60))
        == "nobody"
    )


def test_an_unconfused_enemy_contests_a_marker():
    billmen = unit("A4", "Billmen", 90, 59)
    assert holder(billmen, unit("B4", "Raiders", 90, 61)) == "contested"
    assert holder(billmen, unit("B4", "Raiders", 90, 61, confused=True)) == "A"


@pytest.mark.parametrize("name", ["Dusk Wings", "Catapult", "Iron Crawler"])
def test_flyers_artillery_and_machines_do_not_control_but_contest(name):
    unfit, billmen = unit("B4", name, 90, 63), unit("A4", "Billmen", 90, 58)
    assert holder(unfit) == "hill.no-control"
    assert (holder(unfit, billmen), holder(unfit, billmen, all_contest=False)) == ("contested", "A")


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


def wagon(x, y, number=1):
    return Piece(f"wagon{number}", "wagon", None, Profile("", base=raid.WAGON_BASE), pose=Pose(*at(x, y)))


def bolt(*given, dice, **settings):
    """A direction is given in degrees, and rolled in steps of two."""
    faces = [face // 2 or 180 if n % 2 else face for n, face in enumerate(dice)]
    game = battle(*given, scenario=raid.SCENARIO, **settings)
    return game.run(lambda ref: ref.announce(TurnStarted("A")), dice=faces)


@pytest.mark.parametrize(("face", "distance"), [(1, 10), (2, 10), (3, 20), (4, 20), (5, 30), (6, 30)])
def test_a_wagon_bolts_d3_times_ten(face, distance):
    game = bolt(wagon(60, 60), dice=[face, 90])
    assert (game.verdict("wm.scatter"), place(game, "wagon1")) == (90, (60 + distance, 60))


def test_the_die_and_the_step_are_settings():
    assert place(bolt(wagon(60, 60), dice=[5, 0], wagon_die="d6", wagon_step=cm(4)), "wagon1") == (60, 80)


def test_each_wagon_rolls_for_itself_the_left_one_first_and_halts_at_the_other():
    game = bolt(wagon(75, 60, 1), wagon(60, 60, 2), dice=[6, 90, 1, 0])
    assert (place(game, "wagon2"), place(game, "wagon1")) == ((71, 60), (75, 70))


def test_a_wagon_stops_at_the_side_edge():
    game = bolt(wagon(15, 60), dice=[6, 270])
    assert (game.verdict("raid.edge"), place(game, "wagon1")) == (True, (2, 60))
    assert place(bolt(wagon(15, 60), dice=[6, 270], long_edges_halt=False), "wagon1") == (2, 60)


def test_a_long_edge_halts_a_wagon_unless_read_otherwise():
    assert place(bolt(wagon(60, 110), dice=[6, 0]), "wagon1") == (60, 118)
    assert (
        bolt(wagon(60, 110), dice=[6, 0], long_edges_halt=False).table.pieces["wagon1"].removed == "escaped"
    )


def test_terrain_that_bars_chariots_halts_a_wagon_unless_read_otherwise():
    field = ground("t1", "field", 60, 80, 20, 10)
    assert place(bolt(wagon(60, 60), field, dice=[6, 0]), "wagon1") == (60, 73)
    assert place(bolt(wagon(60, 60), field, dice=[6, 0], terrain_halts_wagons=False), "wagon1") == (60, 90)


@pytest.mark.parametrize(
    "name", ["Raiders", "Outriders", "Scythe Carts", "Catapult", "Crag Brute", "Iron Crawler", "Dusk Wings"]
)
def test_a_wagon_halts_at_any_unit_but_only_some_capture_it(name):
    game, captures = (
        bolt(wagon(60, 60), unit("B4", name, 60, 75), dice=[6, 0]),
        name in ("Raiders", "Outriders", "Scythe Carts"),
    )
    assert game.table.carrier_of("wagon1") == ("B4" if captures else None)
    assert game.verdict("raid.capture" if captures else "raid.no-capture") is True


def raiding(*given, **settings):
    return commanded(*given, scenario=raid.SCENARIO, **settings)


BILLMEN = unit("A4", "Billmen", 90, 20)
HELD = wagon(0, 0), PickedUp("A4", "wagon1")


def test_touching_a_wagon_captures_it_and_ends_the_movement():
    game = raiding(BILLMEN, wagon(90, 30))
    assert refusal(game, "A4", 90, 38) == "raid.capture"
    game.act("A", ORDER, "A4", dice=PASS, **drag(game, "A4", 90, 38).answer)
    assert (game.table.carrier_of("wagon1"), game.refusal("A", ORDER, "A4")) == ("A4", "raid.capture")
    assert march(raiding(BILLMEN, wagon(90, 30)), "A4", 90, 26.8).table.carrier_of("wagon1") is None


def test_a_wagon_ends_even_a_charge():
    game = raiding(BILLMEN, wagon(90, 30), unit("B4", "Raiders", 90, 38)).act(
        "A", "wm.initiative-charge", "A4"
    )
    assert (game.table.carrier_of("wagon1"), game.table.pieces["A4"].engaged) == ("A4", ())


def test_other_troops_pass_a_wagon_by():
    assert place(march(raiding(unit("A4", "Crag Brute", 90, 20), wagon(90, 30)), "A4", 90, 38), "A4") == (
        90,
        38,
    )


@pytest.mark.parametrize(("limit", "carrier"), [(1, None), (2, "A4")])
def test_a_unit_holds_one_wagon(limit, carrier):
    game = raiding(BILLMEN, *HELD, wagon(90, 30, 2), wagons_per_unit=limit)
    assert march(game, "A4", 90, 27).table.carrier_of("wagon2") == carrier


@pytest.mark.parametrize(
    ("settings", "needed"), [({}, 8), ({"wagon_penalty": 3}, 6), ({"wagon_penalty": 0}, 9)]
)
def test_a_wagon_slows_its_carrier_and_its_brigade(settings, needed):
    game = march(
        raiding(BILLMEN, unit("A5", "Billmen", 102, 20), *HELD, **settings), "A5", 102, 25, brigade=["A4"]
    )
    assert game.rulings("wm.order")[0].inputs["needed"] == needed


def test_an_abandoned_wagon_stays_and_the_penalty_ends():
    game = raiding(BILLMEN, *HELD).act("A", "raid.leave-wagon", "A4")
    assert march(game, "A4", 90, 21).rulings("wm.order")[0].inputs["needed"] == 9
    assert (game.table.carrier_of("wagon1"), place(game, "wagon1")) == (None, (90, 20))
    assert march(march(game, "A4", 90, 30), "A4", 90, 23).table.carrier_of("wagon1") == "A4"


@pytest.mark.parametrize(("again", "dice", "y"), [(False, [], 20), (True, [1, 180], 30)])
def test_an_abandoned_wagon_stands_still_unless_read_otherwise(again, dice, y):
    game = raiding(BILLMEN, *HELD, wagons_flee_again=again).act("A", "raid.leave-wagon", "A4")
    assert place(game.act("A", "wm.end-command", dice=dice), "wagon1") == (90, y)


def test_a_wagon_may_be_left_in_the_enemys_turn_and_a_held_one_never_bolts():
    game = raiding(BILLMEN, *HELD).act("A", "wm.end-command")
    assert game.offer("A", "raid.leave-wagon", "A4").aside
    assert game.act("A", "raid.leave-wagon", "A4").verdict("raid.abandon") is True


@pytest.mark.parametrize(("count", "carrier"), [(8, "B4"), (9, "A4")])
def test_only_destroying_the_carrier_takes_its_wagon(count, carrier):
    pair = (
        unit("A4", "Arbalests", 90, 39),
        unit("B4", "Slingers", 90, 41),
        wagon(0, 0),
        PickedUp("B4", "wagon1"),
    )
    game = battle(*pair, phase="combat", scenario=raid.SCENARIO).act(
        "A", FIGHT, dice=hits(count, 9) + hits(0, 6)
    )
    assert game.table.carrier_of("wagon1") == carrier


def test_a_wagon_stays_at_the_edge_when_its_carrier_is_driven_off_the_side():
    carrier = unit("B4", "Slingers", 177, 90, 270), wagon(0, 0), PickedUp("B4", "wagon1")
    game = battle(unit("A4", "Arbalests", 160, 90, 90), *carrier, phase="shooting", scenario=raid.SCENARIO)
    game.act("A", SHOOT, "A4", dice=[*hits(1, 3), 5, 1, 1])
    assert (game.table.carrier_of("wagon1"), place(game, "wagon1")) == (None, (178, 90))
