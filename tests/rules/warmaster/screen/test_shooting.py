import pytest

from schiri_rules.kernel.offers import Draft
from tests.rules.warmaster.support import (
    ORDER,
    PASS,
    SHOOT,
    at,
    battle,
    commanded,
    ground,
    hits,
    is_confused,
    offered,
    place,
    unit,
    verdicts,
)

ARBALESTS, RAIDERS = unit("A4", "Arbalests", 90, 20), unit("B4", "Raiders", 90, 40)
SLINGERS, GUNS = unit("B4", "Slingers", 90, 40), unit("A4", "Field Guns", 90, 20)
WOOD = ground("t1", "wood", 90, 44, 30, 10)


def shooting(*given, **settings):
    return battle(*given, phase="shooting", **settings)


def shoot(*given, dice):
    return shooting(*given).act("A", SHOOT, "A4", dice=dice)


def targets(*given):
    return [offer.args["target"] for offer in offered(shooting(*given), "A", SHOOT)]


@pytest.mark.parametrize(
    ("name", "reach", "front"), [("Arbalests", 30, 1), ("Outriders", 15, 2), ("Field Guns", 60, 2)]
)
def test_shooting_has_a_range(name, reach, front):
    shooter, y = unit("A4", name, 90, 20), 21 + front + reach
    assert targets(shooter, unit("B4", "Raiders", 90, y)) == ["B4"]
    assert targets(shooter, unit("B4", "Raiders", 90, y + 0.1)) == []


def test_the_target_is_the_nearest_visible_enemy_that_is_not_in_combat():
    near = unit("B5", "Raiders", 110, 30)
    assert targets(ARBALESTS, RAIDERS, near) == ["B5"]
    assert targets(ARBALESTS, RAIDERS, near, unit("A5", "Billmen", 110, 32, 180)) == ["B4"]
    assert targets(ARBALESTS, RAIDERS, unit("B5", "Raiders", 90, 14)) == ["B4"]
    assert targets(ARBALESTS, RAIDERS, unit("B5", "Raiders", 90, 18, 0)) == []


@pytest.mark.parametrize(("gap", "seen"), [(1.2, ["B4"]), (0.8, [])])
def test_a_shot_needs_a_lane_one_centimetre_wide(gap, seen):
    screen = unit("A5", "Billmen", 84 - gap / 2, 30), unit("A6", "Billmen", 96 + gap / 2, 30)
    assert targets(ARBALESTS, RAIDERS, *screen) == seen


def test_only_stands_in_range_shoot():
    game = shoot(ARBALESTS, unit("B4", "Raiders", 100, 52), dice=[1])
    assert game.rulings("wm.shoot")[0].inputs["stands"] == 1


def test_dice_hit_on_four_and_armour_saves():
    game = shoot(ARBALESTS, RAIDERS, dice=[3, 4, 4, 6, 5, 2])
    assert (game.verdict("wm.hit"), game.verdict("wm.save"), place(game, "B4")) == (2, 1, (90, 42))


def test_defended_stands_are_hit_on_five_and_roll_one_drive_back_die_fewer():
    game = shoot(ARBALESTS, SLINGERS, WOOD, dice=[4, 5, 4])
    assert (game.verdict("terrain.wood"), game.verdict("wm.hit"), game.verdict("wm.drive-back")) == (
        "defended",
        1,
        False,
    )


def test_exposed_stands_are_hit_and_removed_first():
    game = shoot(ARBALESTS, SLINGERS, ground("t1", "wood", 84, 44, 16, 10), dice=[4, 4, 4, 1, 1])
    assert game.verdict("wm.hit") == 3
    assert sorted(round(stand.x / 100) for stand in game.table.pieces["B4"].stands) == [86, 90]


@pytest.mark.parametrize(("count", "stands"), [(2, 3), (3, 2)])
def test_full_hits_remove_a_stand_and_the_rest_vanish(count, stands):
    target = shoot(ARBALESTS, SLINGERS, dice=hits(count, 3) + [1] * count).table.pieces["B4"]
    assert (target.models, target.wounds) == (stands, 0)


@pytest.mark.parametrize("face", [5, 6])
def test_a_six_on_a_drive_back_die_confuses(face):
    game = shoot(ARBALESTS, SLINGERS, dice=[*hits(1, 3), face])
    assert (place(game, "B4"), is_confused(game, "B4")) == ((90, 40 + face), face == 6)


@pytest.mark.parametrize(("dice", "fate"), [([5, 5], "driven-back"), ([5, 6], "routed")])
def test_a_drive_back_beyond_full_pace_destroys(dice, fate):
    game = shoot(ARBALESTS, unit("B4", "Catapult", 90, 40), dice=hits(2, 3) + dice)
    assert (game.verdict("wm.drive-back"), game.table.total("A")) == (fate, 75 if fate == "routed" else 0)


def test_slayers_are_never_driven_back():
    game = shoot(ARBALESTS, unit("B4", "Oathbound", 90, 45), dice=hits(3, 3))
    assert (game.verdict("wm.slayer"), place(game, "B4")) == (True, (90, 45))


@pytest.mark.parametrize("kind", ["lake", "river"])
@pytest.mark.parametrize("face", [5, 6])
def test_impassable_ground_halts_a_drive_back_and_confuses_on_a_six(kind, face):
    game = shoot(ARBALESTS, SLINGERS, ground("t1", kind, 90, 48, 30, 10), dice=[*hits(1, 3), 5, face])
    assert (place(game, "B4"), is_confused(game, "B4")) == ((90, 42), face == 6)


def test_a_drive_back_halts_a_centimetre_short_of_enemies_and_confuses():
    game = shoot(ARBALESTS, SLINGERS, unit("A5", "Billmen", 90, 45), dice=[*hits(1, 3), 5])
    assert (place(game, "B4"), is_confused(game, "B4")) == ((90, 42), True)


def test_friends_who_stay_put_halt_and_confuse():
    game = shoot(ARBALESTS, SLINGERS, unit("B5", "Raiders", 90, 44), dice=[*hits(1, 3), 5])
    game.act("B", "wm.step-aside", yes=False)
    assert (place(game, "B4"), is_confused(game, "B4"), is_confused(game, "B5")) == ((90, 42), True, False)


@pytest.mark.parametrize("dice", [[5, 6], [6, 5]])
def test_friends_make_way_and_both_roll_for_confusion(dice):
    game = shoot(ARBALESTS, SLINGERS, unit("B5", "Raiders", 90, 44), dice=[*hits(1, 3), 5])
    game.act("B", "wm.step-aside", yes=True, dice=dice)
    assert (place(game, "B4"), place(game, "B5")) == ((90, 45), (90, 47))
    assert [is_confused(game, piece) for piece in ("B5", "B4")] == [face == 6 for face in dice]


def off_the_edge(*dice, stands=3, more=()):
    pair = unit("A4", "Arbalests", 90, 100), unit("B4", "Slingers", 90, 117, stands=stands)
    return shoot(*pair, *more, dice=[*hits(1, 3), 5, *dice])


@pytest.mark.parametrize(
    ("face", "stands", "fates"),
    [(1, 2, ["lost"]), (3, 3, ["returns"]), (5, 2, ["returns"]), (5, 3, ["returns-ready"])],
)
def test_a_unit_driven_off_the_table_rolls_less_its_lost_stands(face, stands, fates):
    assert verdicts(off_the_edge(face, stands=stands), "wm.off-table") == fates


@pytest.mark.parametrize(("face", "may_move"), [(4, False), (5, True)])
def test_a_unit_that_stays_away_rolls_again_in_its_own_turn(face, may_move):
    game = off_the_edge(2, face, more=[unit("B1", "Chieftain", 60, 110)])
    assert (verdicts(game, "wm.off-table")[0], place(game, "B4")) == ("stays-away", (90, 119))
    assert ("B4" in [offer.subject for offer in offered(game, "B", ORDER)]) is may_move


def test_a_general_who_does_not_return_at_once_is_slain():
    game = off_the_edge(2, more=[unit("B1", "Chieftain", 90, 117, joined="B4")])
    assert game.table.result.winners == ("A",)


def test_a_cannon_allows_no_saves_and_makes_cover_one_step_worse():
    game = shoot(GUNS, RAIDERS, WOOD, dice=[4, 3, 3, 3, 2])
    assert (game.verdict("wm.hit"), game.rulings("wm.save"), place(game, "B4")) == (1, [], (90, 42))


@pytest.mark.parametrize(("gap", "dice"), [(4.9, [4, 2]), (5.2, [4])])
def test_a_cannon_ball_bounces_five_centimetres(gap, dice):
    game = shoot(GUNS, RAIDERS, unit("B5", "Raiders", 90, 42 + gap), dice=[1] * sum(dice))
    assert [ruling.inputs["dice"] for ruling in game.rulings("wm.hit")] == dice


def test_artillery_on_a_hill_shoots_over_troops():
    screen, mound = unit("A5", "Billmen", 90, 30), ground("t1", "hill", 90, 17, 20, 10)
    assert (targets(GUNS, screen, RAIDERS), targets(GUNS, screen, RAIDERS, mound)) == ([], ["B4"])


def test_a_stone_thrower_that_sees_nothing_hits_on_six():
    game = shoot(unit("A4", "Catapult", 90, 20), unit("A5", "Billmen", 90, 30), RAIDERS, dice=[5, 5, 6, 1])
    assert (game.verdict("wm.artillery"), game.verdict("wm.hit")) == ("fires-blind", 1)


def test_the_preview_of_a_shot_gives_the_known_odds():
    chances = [odds.chance for odds in shooting(ARBALESTS, RAIDERS).preview("A", SHOOT, "A4", Draft()).odds]
    assert chances == ["1385/1728", "72485/373248", "125/1728"]
    chances = [
        odds.chance for odds in shooting(ARBALESTS, RAIDERS, WOOD).preview("A", SHOOT, "A4", Draft()).odds
    ]
    assert chances == ["275/1458", "7225/209952", "125/5832"]


def test_shooting_is_optional():
    assert shooting(ARBALESTS, RAIDERS).act("A", "wm.end-shooting").table.active == "B"


def test_closing_fire_takes_stands_at_once_and_drives_nobody_back():
    game = commanded(unit("A4", "Slingers", 90, 20), unit("B4", "Arbalests", 90, 35))
    game.act("A", ORDER, "A4", dice=PASS + hits(3, 3), target="B4")
    assert (game.verdict("wm.closing-fire"), game.table.pieces["A4"].models) == (True, 2)
    assert game.table.pieces["A4"].engaged == ("B4",)


def test_no_closing_fire_from_stone_throwers_to_the_rear_or_from_stands_in_contact():
    billmen = unit("A4", "Billmen", 90, 20)
    busy = unit("B4", "Arbalests", 90, 35), unit("A5", "Billmen", 90, 37, 180)
    for foes in [unit("B4", "Catapult", 90, 35)], [unit("B4", "Arbalests", 90, 35, 0)], busy:
        assert (
            not commanded(billmen, *foes)
            .act("A", ORDER, "A4", dice=PASS, target="B4")
            .rulings("wm.closing-fire")
        )


SPARK, URGE = "wm.sample.spark", "wm.sample.urge"
ADEPT = unit("A3", "Adept", 90, 20)


@pytest.mark.parametrize(("dice", "works"), [([4], False), ([5, 4, 1, 1, 3], True)])
def test_a_bolt_is_cast_on_its_value_and_allows_no_saves(dice, works):
    game = shooting(ADEPT, RAIDERS).act("A", "wm.cast", "A3", dice=dice, spell=SPARK, target="B4")
    assert (game.verdict("wm.magic"), place(game, "B4")) == (works, (90, 43 if works else 40))


@pytest.mark.parametrize(("y", "may"), [(52.25, True), (52.35, False), (8, True)])
def test_a_wizard_casts_all_round_within_range(y, may):
    assert bool(offered(shooting(ADEPT, unit("B4", "Raiders", 90, y)), "A", "wm.cast")) is may


def test_an_urge_moves_a_unit_once_a_turn_and_a_wizard_casts_once():
    game = shooting(
        ADEPT, unit("A2", "Adept", 80, 20), unit("A4", "Billmen", 90, 25), unit("A5", "Billmen", 60, 25)
    )
    game.act("A", "wm.cast", "A3", dice=[6], spell=URGE, target="A4").act(
        "A", "wm.move-unit", "A4", path=[at(90, 45)]
    )
    assert place(game, "A4") == (90, 45)
    assert game.offer("A", "wm.cast", "A2").suggestions == [{"spell": URGE, "target": "A5"}]
    assert game.refusal("A", "wm.cast", "A3") == "wm.magic"
