import pytest

from schiri_events.outcomes import ConditionGained
from schiri_rules.kernel.offers import Draft
from tests.rules.warmaster.support import (
    ORDER,
    PASS,
    at,
    battle,
    cm,
    commanded,
    ground,
    march,
    offered,
    place,
    refusal,
    unit,
    verdicts,
)

BILLMEN = unit("A4", "Billmen", 90, 20)
CAPTAIN = unit("A2", "Captain", 80, 10)


def needed(game, piece="A4", **more):
    game.act("A", ORDER, piece, dice=PASS, formation="keep", **more)
    return game.rulings("wm.order")[0].inputs["needed"]


def away(distance):
    """Billmen whose rear edge is that far from the edge of a character at (90, 10)."""
    return unit("A4", "Billmen", 90, 12.25 + distance)


@pytest.mark.parametrize(("dice", "passed"), [([4, 5], True), ([5, 5], False)])
def test_an_order_succeeds_on_the_command_value_or_less(dice, passed):
    game = commanded(BILLMEN).act("A", ORDER, "A4", dice=dice, path=[at(90, 30)])
    assert game.verdict("wm.order") is passed
    assert place(game, "A4") == ((90, 30) if passed else (90, 20))


@pytest.mark.parametrize(("distance", "penalty"), [(20, 0), (20.1, 1), (40, 1), (40.1, 2), (65, 3)])
def test_distance_costs_one_for_each_twenty_begun_after_the_first(distance, penalty):
    assert needed(commanded(away(distance))) == 9 - penalty


@pytest.mark.parametrize(("gap", "penalty"), [(20, 1), (20.1, 0)])
def test_an_enemy_within_twenty_costs_one_even_unseen(gap, penalty):
    behind = unit("B4", "Raiders", 102 + gap, 20)
    assert needed(commanded(BILLMEN, behind)) == 9 - penalty


@pytest.mark.parametrize(("edge", "penalty"), [(95.5, 1), (96, 0)])
def test_a_stand_partly_in_dense_terrain_costs_one(edge, penalty):
    assert needed(commanded(BILLMEN, ground("t1", "wood", edge + 5, 20, 10, 10))) == 9 - penalty


def test_each_lost_stand_costs_one():
    assert needed(commanded(unit("A4", "Billmen", 90, 20, stands=1))) == 7


def test_the_preview_shows_every_penalty_and_the_exact_chance():
    game = commanded(unit("A4", "Billmen", 90, 40, stands=2), ground("t1", "wood", 90, 40, 10, 10))
    shown = game.preview("A", ORDER, "A4", Draft())
    assert [hint.args.get("reason") for hint in shown.hints] == [
        None,
        "distance",
        "dense-terrain",
        "lost-stands",
    ]
    assert shown.odds[0].chance == "5/12"


def test_each_earlier_order_costs_one_and_there_is_no_fourth():
    game = commanded(BILLMEN)
    for y, expected in (21, 9), (22, 8), (23, 7):
        assert march(game, "A4", 90, y).rulings("wm.order")[0].inputs["needed"] == expected
    assert refusal(game, "A4", 90, 24) == "wm.order"


def test_classic_has_no_cap_on_orders():
    game = commanded(BILLMEN, classic=True)
    for y in 21, 22, 23, 24:
        march(game, "A4", 90, y)
    assert game.verdict("wm.classic") == "further-order"


@pytest.mark.parametrize(("name", "reach"), [("Captain", 60), ("Adept", 20)])
def test_heroes_and_wizards_have_a_range(name, reach):
    assert offered(battle(unit("A2", name, 90, 10), away(reach)), "A", ORDER)[-1].subject == "A4"
    assert battle(unit("A2", name, 90, 10), away(reach + 0.1)).refusal("A", ORDER, "A4") == "wm.order"


def test_even_a_general_orders_flyers_only_within_twenty():
    assert needed(commanded(unit("A4", "Dusk Wings", 90, 33.25))) == 9
    assert commanded(unit("A4", "Dusk Wings", 90, 33.35)).refusal("A", ORDER, "A4") == "wm.order"


def test_engaged_and_confused_units_take_no_orders():
    assert commanded(BILLMEN, unit("B4", "Raiders", 90, 22)).refusal("A", ORDER, "A4") == "wm.order"
    assert commanded(unit("A4", "Billmen", 90, 20, confused=True)).refusal("A", ORDER, "A4") == "wm.confusion"


def test_there_is_no_going_back_to_a_unit_or_a_character():
    game = commanded(CAPTAIN, BILLMEN, unit("A5", "Billmen", 70, 20), unit("A6", "Billmen", 110, 20))
    march(march(game, "A4", 90, 25, commander="A2"), "A5", 70, 25, commander="A1")
    assert refusal(game, "A4", 90, 30) == "wm.order"
    assert refusal(game, "A6", 110, 30, commander="A2") == "wm.order"


def test_all_of_a_units_orders_come_from_one_character():
    game = march(commanded(CAPTAIN, BILLMEN), "A4", 90, 25, commander="A2")
    assert refusal(game, "A4", 90, 30, commander="A1") == "wm.order"


@pytest.mark.parametrize(("commander", "others_go_on"), [("A2", True), ("A1", False)])
def test_a_failure_ends_a_heros_orders_and_the_generals_ends_all(commander, others_go_on):
    game = commanded(CAPTAIN, BILLMEN, unit("A5", "Billmen", 70, 20))
    game.act("A", ORDER, "A4", dice=[5, 6], commander=commander).act("A", "wm.half-move")
    assert ("A5" in [offer.subject for offer in offered(game, "A", ORDER)]) is others_go_on
    assert game.refusal("A", ORDER, "A4") == "wm.failure"


def test_a_failed_first_order_allows_half_pace_but_no_charge():
    game = commanded(BILLMEN, unit("B4", "Raiders", 70, 28)).act(
        "A", ORDER, "A4", dice=[5, 6], path=[at(90, 40)]
    )
    assert game.refusal("A", "wm.half-move", path=[at(90, 30.1)]) == "wm.move"
    assert game.refusal("A", "wm.half-move", target="B4") == "wm.failure"
    assert place(game.act("A", "wm.half-move"), "A4") == (90, 30)


def test_the_half_move_may_not_end_in_support():
    fight = unit("A5", "Billmen", 90, 28), unit("B4", "Raiders", 90, 30)
    game = commanded(BILLMEN, *fight).act("A", ORDER, "A4", dice=[5, 6])
    assert game.refusal("A", "wm.half-move", path=[at(90, 26)]) == "wm.failure"
    assert place(game.act("A", "wm.half-move", path=[at(90, 25.5)]), "A4") == (90, 25.5)


def test_no_half_move_after_a_twelve_a_second_order_or_in_classic():
    assert commanded(BILLMEN).act("A", ORDER, "A4", dice=[6, 6]).verdict("wm.failure") is False
    assert (
        march(commanded(BILLMEN), "A4", 90, 21).act("A", ORDER, "A4", dice=[5, 6]).verdict("wm.failure")
        is False
    )
    assert commanded(BILLMEN, classic=True).act("A", ORDER, "A4", dice=[5, 6]).verdict("wm.failure") is False


def blunder(face, *given):
    return commanded(CAPTAIN, BILLMEN, *given).act("A", ORDER, "A4", dice=[6, 6, face], commander="A2")


def test_a_blunder_of_one_is_a_lasting_cumulative_penalty():
    game = blunder(1, ConditionGained("A4", "blundered", 1))
    assert game.table.pieces["A4"].conditions["blundered"] == 2
    assert needed(commanded(unit("A4", "Billmen", 90, 20, blundered=2))) == 7


@pytest.mark.parametrize("face", [2, 3])
def test_a_blunder_of_two_or_three_backs_away_to_beyond_a_full_move(face):
    assert place(blunder(face, unit("B4", "Raiders", 90, 37)), "A4") == (90, 14.99)
    assert place(blunder(face, unit("B4", "Raiders", 90, 42.1)), "A4") == (90, 20)


@pytest.mark.parametrize("face", [4, 5])
def test_a_blunder_of_four_or_five_is_no_move(face):
    game = blunder(face, unit("B4", "Raiders", 90, 37))
    assert (game.verdict("wm.blunder"), place(game, "A4")) == ("dither", (90, 20))
    assert game.refusal("A", ORDER, "A4") == "wm.blunder"


def test_a_blunder_of_six_rushes_at_the_enemy_and_charges_if_it_can():
    assert blunder(6, unit("B4", "Raiders", 90, 37)).table.pieces["A4"].engaged == ("B4",)
    assert place(blunder(6, unit("B4", "Raiders", 90, 60)), "A4") == (90, 40)


def row(count):
    return [unit(f"A{4 + n}", "Billmen", 90 + 12 * n, 20) for n in range(count)]


def test_a_brigade_shares_one_roll_measured_to_its_farthest_unit():
    game = march(commanded(*row(4)), "A4", 90, 40, brigade=["A5", "A6", "A7"])
    assert game.rulings("wm.order")[0].inputs["needed"] == 8
    assert (game.verdict("wm.brigade"), place(game, "A7")) == (True, (126, 40))


def test_a_brigade_has_at_most_four_units_which_touch():
    assert refusal(commanded(*row(5)), "A4", 90, 30, brigade=["A5", "A6", "A7", "A8"]) == "wm.order"
    assert refusal(commanded(*row(3)), "A4", 90, 30, brigade=["A6"]) == "wm.brigade"
    for x, mates in (102.1, [("A5",)]), (102.2, []):
        offer = commanded(BILLMEN, unit("A5", "Billmen", x, 20)).offer("A", ORDER, "A4")
        assert [field.options for field in offer.fields if field.name == "brigade"] == mates


def test_a_unit_that_forms_no_brigade_is_nobodys_mate():
    offer = commanded(BILLMEN, unit("A5", "Iron Crawler", 97, 20)).offer("A", ORDER, "A4")
    assert "brigade" not in [field.name for field in offer.fields]


def test_a_brigade_may_split_and_each_part_go_on_in_turn():
    game = march(commanded(*row(2)), "A4", 90, 25, brigade=["A5"])
    march(march(game, "A4", 90, 30), "A5", 102, 35)
    assert refusal(game, "A4", 90, 35) == "wm.order"


def test_a_brigade_may_form_ranks():
    game = march(commanded(*row(2)), "A4", 96, 30, brigade=["A5"], formation="ranks")
    assert {place(game, "A4"), place(game, "A5")} == {(96, 30), (96, 32)}


def test_after_one_unit_of_a_brigade_charges_the_rest_move_together():
    game = commanded(*row(3), unit("B4", "Raiders", 90, 35))
    game.act("A", ORDER, "A4", dice=PASS, brigade=["A5", "A6"], target="B4")
    game.act("A", "wm.move-unit", "A6", path=[at(114, 26)])
    assert (place(game, "A4"), place(game, "A5")) == ((90, 33), (102, 26))
    assert not offered(game, "A", "wm.move-unit")


def test_a_move_wholly_on_a_road_helps_the_next_order():
    def second_order(road_x):
        game = commanded(unit("A4", "Billmen", 90, 20, column=True), ground("t1", "road", road_x, 40, 5, 60))
        return verdicts(march(game, "A4", 90, 25), "wm.terrain"), needed(game)

    assert second_order(90) == (["keeps-to-road"], 9)
    assert second_order(94) == ([], 8)


def test_a_character_moves_sixty_once_and_that_ends_the_orders():
    game = commanded(BILLMEN, unit("A2", "Captain", 60, 10))
    assert game.refusal("A", "wm.move-character", "A1", path=[at(150.1, 10)]) == "wm.character"
    game.act("A", "wm.move-character", "A1", path=[at(150, 10)])
    assert game.refusal("A", "wm.move-character", "A1") == "wm.character"
    assert game.refusal("A", ORDER, "A4") == "wm.turn"


def test_a_character_goes_where_infantry_goes():
    game = commanded(ground("t1", "lake", 90, 30, 10, 10), ground("t2", "river", 120, 10, 4, 20))
    assert game.refusal("A", "wm.move-character", "A1", path=[at(90, 50)]) == "wm.terrain"
    assert place(game.act("A", "wm.move-character", "A1", path=[at(140, 10)]), "A1") == (140, 10)


def test_a_character_joins_a_unit_that_it_touches():
    game = commanded(BILLMEN)
    assert game.refusal("A", "wm.move-character", "A1", path=[at(90, 17.5)], target="A4") == "wm.character"
    answer = game.preview("A", "wm.move-character", "A1", Draft({}, (cm(90), cm(17.75)))).answer
    assert game.act("A", "wm.move-character", "A1", **answer).verdict("wm.character") == "joins"


@pytest.mark.parametrize(("gap", "fate"), [(30, "flees-to"), (30.1, "run-down-by")])
def test_a_lone_character_that_is_run_over_joins_a_unit_within_thirty_or_dies(gap, fate):
    game = commanded(BILLMEN, unit("B2", "Champion", 90, 30), unit("B4", "Raiders", 90, 32.25 + gap))
    assert march(game, "A4", 90, 40).verdict("wm.character") == fate
    assert game.table.total("A") == (0 if fate == "flees-to" else 80)


def test_confusion_clears_at_the_end_of_the_own_command_phase():
    game = commanded(
        unit("A4", "Billmen", 90, 20, confused=True), unit("B4", "Raiders", 90, 90, confused=True)
    )
    game.act("A", "wm.end-command")
    assert [ruling.inputs["unit"] for ruling in game.rulings("wm.confusion")] == ["A4"]
    assert (game.table.active, game.table.phase) == ("B", "command")
