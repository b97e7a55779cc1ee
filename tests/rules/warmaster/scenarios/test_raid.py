"""The raid's clauses on screen."""

import pytest

from schiri_events.outcomes import PickedUp
from schiri_events.values import Piece, Pose, Profile
from schiri_rules.kernel.hooks import TurnStarted
from schiri_rules.warmaster.scenarios import raid
from schiri_rules.warmaster.scenarios.raid.wagons import WAGON_BASE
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
    place,
    refusal,
    unit,
)


def wagon(x, y, number=1):
    return Piece(f"wagon{number}", "wagon", None, Profile("", base=WAGON_BASE), pose=Pose(*at(x, y)))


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
