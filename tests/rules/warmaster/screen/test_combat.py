from fractions import Fraction

import pytest

from schiri_rules.kernel.offers import Draft
from schiri_rules.warmaster.screen.combat.blows import blows_of, combats, supports_of
from tests.rules.warmaster.support import (
    FIGHT,
    at,
    battle,
    bent,
    ground,
    hits,
    is_confused,
    offered,
    place,
    unit,
    verdicts,
)

FOLLOW_UP, FALL_BACK = "wm.follow-up", "wm.fall-back-to"
SLINGERS, RAIDERS = unit("B4", "Slingers", 90, 41), unit("B4", "Raiders", 90, 41)
ARBALESTS = unit("A4", "Arbalests", 90, 39)
"""Nine dice and no armour, against the Slingers' six dice and no armour."""


def combat(*given, **settings):
    return battle(*given, phase="combat", **settings)


def dice_of(*given):
    table = combat(*given).table
    return sum(blow.dice for blow in blows_of(table, table.pieces["A4"]))


def lancers(**conditions):
    return unit("A4", "Lancers", 90, 38, **conditions)


def fight(won, lost, *given, then=(), foe=SLINGERS, **settings):
    game = combat(ARBALESTS, foe, *given, **settings)
    return game.act("A", FIGHT, dice=[*hits(won, 9), *hits(lost, 6), *then])


def deeds(game):
    return {answer["deed"] for answer in game.offer("A", FOLLOW_UP).suggestions}


def test_charging_adds_one_and_another_for_chariots_and_monsters_unless_the_target_has_cover():
    assert (dice_of(lancers(), RAIDERS), dice_of(lancers(charged="front"), RAIDERS)) == (9, 12)
    assert dice_of(unit("A4", "Scythe Carts", 90, 38, charged="front"), RAIDERS) == 15
    assert dice_of(lancers(charged="front"), RAIDERS, ground("t1", "field", 90, 45, 20, 10)) == 9


@pytest.mark.parametrize(("retreated", "dice"), [(2, 12), (3, 15), (7, 18)])
def test_pursuit_adds_one_and_another_for_each_three_centimetres(retreated, dice):
    assert dice_of(lancers(pursuing=retreated), RAIDERS) == dice


def test_terror_costs_one_but_not_for_slayers_who_gain_one_against_monsters():
    brute = unit("B4", "Crag Brute", 90, 42)
    assert dice_of(unit("A4", "Billmen", 90, 39), brute) == 2
    assert dice_of(unit("A4", "Oathbound", 90, 39), brute) == 6
    assert dice_of(unit("A4", "Crag Brute", 90, 38), brute) == 6


def test_an_enemy_front_on_the_rear_and_confusion_cost_one_each_down_to_one_die():
    assert dice_of(unit("A4", "Billmen", 90, 39, 180), RAIDERS) == 6
    assert dice_of(unit("A4", "Billmen", 90, 39, confused=True), RAIDERS) == 6
    assert dice_of(unit("A4", "Field Guns", 90, 38, confused=True), RAIDERS) == 1


def test_only_the_best_joined_character_adds_its_bonus():
    heroes = unit("A1", "Marshal", 90, 37, joined="A4"), unit("A2", "Captain", 86, 37, joined="A4")
    assert dice_of(ARBALESTS, RAIDERS, *heroes) == 11


def test_a_stand_strikes_its_front_before_its_rear():
    table = combat(ARBALESTS, RAIDERS, unit("B5", "Raiders", 90, 37, 0)).table
    assert [blow.target for blow in blows_of(table, table.pieces["A4"])] == ["B4"]


def test_corner_contact_and_support_link_a_combat():
    table = combat(ARBALESTS, RAIDERS, unit("A5", "Billmen", 102, 39), unit("A6", "Billmen", 90, 37)).table
    assert [sorted(members) for members in combats(table)] == [["A4", "A5", "A6", "B4"]]


@pytest.mark.parametrize(
    ("friend", "count"),
    [
        (unit("A5", "Billmen", 90, 37), 3),
        (unit("A5", "Billmen", 94, 37), 2),
        (unit("A5", "Billmen", 90.5, 37), 0),
        (unit("A5", "Billmen", 90, 37, 180), 0),
        (unit("A5", "Billmen", 90, 37, confused=True), 0),
        (unit("A5", "Lancers", 90, 36), 0),
    ],
)
def test_aligned_infantry_supports(friend, count):
    table = combat(ARBALESTS, RAIDERS, friend).table
    assert len(supports_of(table, [table.pieces["A4"], table.pieces["B4"]])) == count


def test_lancers_charging_raiders_have_the_known_odds():
    shown = combat(lancers(charged="front"), RAIDERS).preview("A", FIGHT, "A4", Draft())
    assert [round(float(Fraction(odds.chance)), 6) for odds in shown.odds] == [0.747257, 0.117444, 0.135298]


def test_the_loser_retreats_by_the_margin():
    game = fight(2, 1)
    assert (game.verdict("wm.result"), game.verdict("wm.retreat"), place(game, "B4")) == ("A", 1, (90, 42))


def test_nine_hits_against_two_and_three_support_push_two_units_two_centimetres():
    game = combat(ARBALESTS, SLINGERS, unit("B5", "Raiders", 90, 43)).act(
        "A", FIGHT, dice=hits(9, 9) + hits(2, 6)
    )
    assert (game.verdict("wm.support"), game.verdict("wm.retreat"), place(game, "B5")) == (3, 2, (90, 45))


def test_classic_counts_support_after_losses():
    assert verdicts(fight(6, 0, unit("B5", "Raiders", 90, 43), classic=True), "wm.support") == [1]


def test_hits_count_only_up_to_what_the_victim_had_left_and_the_wiped_out_lose():
    game = combat(ARBALESTS, unit("B4", "Slingers", 90, 41, stands=1, pursuing=6))
    game.act("A", FIGHT, dice=hits(9, 9) + hits(5, 5))
    assert game.rulings("wm.result")[0].inputs == {"higher": 5, "lower": 3}
    assert game.verdict("wm.result") == "A"


def test_closing_fire_counts_in_the_first_result():
    game = combat(unit("A4", "Arbalests", 90, 39, closing_hits=2), SLINGERS)
    assert game.act("A", FIGHT, dice=hits(1, 9) + hits(0, 6)).verdict("wm.result") == "B"


def test_in_a_draw_both_fall_back_up_to_three_dice_and_end_clear():
    game = fight(1, 1, then=[1, 2, 3])
    assert game.refusal("A", FALL_BACK, path=[at(90, 32.9)]) == "wm.fall-back"
    assert game.refusal("A", FALL_BACK, path=[at(90, 38.2)]) == "wm.fall-back"
    game.act("A", FALL_BACK, path=[at(90, 33)], dice=[1, 1, 1]).act("B", FALL_BACK, path=[at(90, 44, 180)])
    assert (place(game, "A4"), place(game, "B4")) == ((90, 33), (90, 44))


def test_a_unit_that_cannot_fall_back_clear_is_confused():
    game = fight(1, 1, ground("t1", "lake", 90, 32.5, 40, 10), then=[1, 2, 3]).act(
        "A", FALL_BACK, dice=[1, 1, 1]
    )
    assert (game.verdict("wm.fall-back"), is_confused(game, "A4")) == (False, True)


def test_a_unit_in_cover_may_stay_after_a_draw():
    game = fight(1, 1, ground("t1", "wood", 90, 35, 40, 10), then=[1, 2, 3])
    assert game.offer("A", FALL_BACK).suggestions[0] == {}
    assert {} not in fight(1, 1, then=[1, 2, 3]).offer("A", FALL_BACK).suggestions


def test_a_unit_retreats_from_the_side_with_most_enemy_stands():
    game = combat(ARBALESTS, unit("B4", "Slingers", 90, 41, 0)).act("A", FIGHT, dice=hits(2, 9) + hits(0, 3))
    assert place(game, "B4") == (90, 43)


def test_retreating_artillery_is_destroyed():
    game = combat(ARBALESTS, unit("B4", "Catapult", 90, 42)).act("A", FIGHT, dice=[*hits(1, 3), 1])
    assert (game.verdict("wm.artillery"), game.table.total("A")) == ("overrun", 75)


@pytest.mark.parametrize(("margin", "stands"), [(1, 3), (2, 2)])
def test_a_stand_whose_retreat_is_blocked_is_destroyed(margin, stands):
    game = fight(margin, 0, ground("t1", "building", 94, 45, 4, 4))
    assert game.table.pieces["B4"].models == stands


def test_a_unit_split_by_its_retreat_loses_another_stand():
    game = fight(2, 0, ground("t1", "building", 90, 45, 4, 4)).act("A", FOLLOW_UP, deed="stand")
    assert (game.verdict("wm.blocked"), game.table.pieces["B4"].models) == ("split", 1)


@pytest.mark.parametrize(
    ("kind", "margin", "settings", "drowned"),
    [("river", 1, {}, 0), ("river", 2, {}, 3), ("ford", 2, {}, 3), ("ford", 2, {"fords_drown": False}, 0)],
)
def test_a_stand_pushed_into_the_river_is_destroyed(kind, margin, settings, drowned):
    game = fight(margin, 0, ground("t1", kind, 90, 47.5, 60, 8), **settings)
    assert len(game.rulings("terrain.river-retreat")) == drowned


def test_a_retreat_off_the_table_destroys_the_unit_and_its_characters():
    pair = (
        unit("A4", "Arbalests", 90, 116),
        unit("B4", "Slingers", 90, 118),
        unit("B2", "Champion", 90, 118, joined="B4"),
    )
    game = combat(*pair).act("A", FIGHT, dice=hits(2, 9) + hits(0, 7))
    assert (game.verdict("wm.off-table"), game.verdict("wm.character")) == ("retreats-off", "dies-with")
    assert game.table.total("A") == 35 + 80


def test_a_joined_character_follows_a_retreat():
    game = combat(ARBALESTS, SLINGERS, unit("B2", "Champion", 90, 43, joined="B4"))
    assert place(game.act("A", FIGHT, dice=hits(2, 9) + hits(0, 7)), "B2") == (90, 45)


def pursue(game, *dice):
    return game.act("A", FOLLOW_UP, deed="pursue", target="B4", wrap=False, dice=dice)


def test_after_a_second_pursuit_the_combat_waits_for_the_next_turn_and_keeps_its_hits():
    game = pursue(fight(1, 0), *hits(1, 12), *hits(0, 6))
    assert game.verdict("wm.engagement") == 2
    pursue(game)
    assert (game.verdict("wm.rounds"), game.table.active) == (False, "B")
    assert (game.table.pieces["B4"].wounds, game.table.pieces["A4"].conditions["pursuing"]) == (2, 1)


def test_classic_has_no_cap_on_rounds():
    game = pursue(fight(1, 0, classic=True), *hits(1, 12), *hits(0, 6))
    assert pursue(game, *hits(1, 12), *hits(0, 6)).verdict("wm.engagement") == 3


def test_units_out_of_combat_lose_their_leftover_hits():
    assert fight(2, 0).act("A", FOLLOW_UP, deed="stand").table.pieces["B4"].wounds == 0


def against_riders(*given, own=ARBALESTS, foe=None, dice=None, **settings):
    game = combat(own, foe or unit("B4", "Outriders", 90, 42), *given, **settings)
    return deeds(game.act("A", FIGHT, dice=dice or [*hits(1, 9), 1, *hits(0, 6)]))


def test_infantry_pursues_cavalry_only_from_the_flank_or_when_it_is_irregular():
    assert against_riders() == {"stand", "fall-back"}
    flanker = unit("A4", "Arbalests", 90, 39, charged="left")
    assert "pursue" in against_riders(own=flanker, dice=[*hits(1, 12), 1, *hits(0, 6)])
    assert "pursue" in against_riders(
        foe=bent(unit("B4", "Outriders", 90, 42)), dice=[*hits(1, 6), 1, *hits(0, 4)]
    )


@pytest.mark.parametrize("name", ["Outriders", "Dusk Wings"])
def test_infantry_pursues_cavalry_and_flyers_in_a_field(name):
    foe, partly = unit("B4", name, 90, 42), ground("t1", "field", 90, 48.5, 30, 10)
    assert "pursue" in against_riders(partly, foe=foe)
    assert "pursue" not in against_riders(partly, foe=foe, field_pursuit_partly=False)
    assert "pursue" not in against_riders(ground("t1", "field", 90, 49, 30, 10), foe=foe)


def test_nobody_pursues_into_ground_that_they_cannot_enter():
    game = combat(lancers(), SLINGERS, ground("t1", "wood", 90, 45, 30, 10))
    assert "pursue" not in deeds(game.act("A", FIGHT, dice=hits(2, 9) + hits(0, 6)))


def test_artillery_never_pursues_and_slayers_must():
    game = combat(unit("A4", "Field Guns", 90, 38), SLINGERS).act("A", FIGHT, dice=hits(1, 2) + hits(0, 6))
    assert deeds(game) == {"stand", "fall-back"}
    game = combat(unit("A4", "Oathbound", 90, 39), SLINGERS)
    game.act("A", FIGHT, dice=[*hits(1, 15), *hits(0, 6), *hits(1, 18), *hits(0, 6)])
    assert verdicts(game, "wm.pursuit") == [True, True]


@pytest.mark.parametrize(("gap", "may"), [(20, True), (20.1, False)])
def test_a_unit_whose_opponents_all_died_may_advance_twenty(gap, may):
    assert ("advance" in deeds(fight(9, 0, unit("B5", "Raiders", 90, 41 + gap)))) is may


def test_an_advance_is_fought_next_without_a_charge_bonus_and_only_once():
    game = fight(9, 0, unit("B5", "Oathbound", 90, 50, stands=1), unit("B6", "Raiders", 90, 60))
    game.act("A", FOLLOW_UP, dice=hits(4, 9) + hits(0, 5))
    assert (game.verdict("wm.advance"), verdicts(game, "wm.attacks")[0]) == (True, 9)
    assert deeds(game) == {"stand", "fall-back"}


def test_classic_advances_only_ten_after_a_second_round():
    def may_advance(gap, **settings):
        game = fight(1, 0, unit("B5", "Raiders", 90, 42 + gap), classic=True, **settings)
        return "advance" in deeds(pursue(game, *hits(12, 12), *hits(0, 6)))

    assert (may_advance(10), may_advance(10.1), may_advance(10.1, classic_advance=1500)) == (
        True,
        False,
        True,
    )


def test_the_active_player_picks_the_order_of_combats():
    game = combat(ARBALESTS, SLINGERS, unit("A5", "Billmen", 50, 39), unit("B5", "Raiders", 50, 41))
    assert [offer.subject for offer in offered(game, "A", FIGHT)] == ["A4", "A5"]
    assert not offered(game, "B", FIGHT)
