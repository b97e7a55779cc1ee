"""Remaining moves. Spearmen have M4, and five of them are 100 mm wide."""

from math import ceil, pi

import pytest
from msgspec.structs import replace

from schiri_events.values import INCH, Base, Pose
from schiri_rules.geometry.bearings import advance, pivot
from schiri_rules.geometry.measure import SLACK, inside_box
from schiri_rules.geometry.shapes import footprint
from schiri_rules.kernel.hooks import Shooting, TurnStarted
from schiri_rules.kernel.offers import Draft
from schiri_rules.kernel.rulebook import Situation
from schiri_rules.warhammer.troops.samples import (
    ARCHERS,
    BRUTES,
    CAPTAIN,
    LANCERS,
    RIDERS,
    SPEARMEN,
    TRACKERS,
)
from schiri_rules.warhammer.troops.vocabulary import Trait, Troop
from tests.rules.warhammer.field import (
    MOVE,
    ahead,
    apart,
    at,
    facing_it,
    front_of,
    offered,
    piece,
    stage,
    strip,
    troops,
)

BLOCK = troops("A1", at(24, 20))
HEMMED_IN = {"hemmed-in": True}
SLOW_BLOCK = replace(BLOCK, conditions=HEMMED_IN)
CHARIOT = replace(
    SPEARMEN, troop=Troop.CHARIOT, base=Base(500, 1000), stats=SPEARMEN.stats | {"M": 8, "T": 5, "W": 4}
)


def shooting_bar(game, name):
    return Situation(game.table, game.game.runner.rules).forbidden(Shooting(name))


def start_turn(game, dice=()):
    return game.run(lambda ref: ref.announce(TurnStarted("A")), dice=dice)


def wheel_right(pose, radians):
    return pivot(pose, (pose.x + 500, pose.y + 100), round(radians * 18000 / pi))


def test_a_move_of_exactly_the_allowance_is_legal_and_the_smallest_step_more_is_not():
    assert stage(SLOW_BLOCK).act("A", "wh.move", "A1", route=ahead(BLOCK, MOVE)).verdict("wh.move")
    assert stage(SLOW_BLOCK).refusal("A", "wh.move", "A1", route=ahead(BLOCK, MOVE + 1)) == "wh.march"


@pytest.mark.parametrize("degrees", [17, 45, 133.33, 251, 359.5])
def test_the_same_holds_on_any_diagonal(degrees):
    unit = replace(SLOW_BLOCK, pose=at(24, 20, degrees))
    assert stage(unit).act("A", "wh.move", "A1", route=[advance(unit.pose, MOVE)]).verdict("wh.move")
    assert stage(unit).refusal("A", "wh.move", "A1", route=[advance(unit.pose, MOVE + 2)]) == "wh.march"


def test_a_wheel_costs_the_path_of_the_outer_corner_and_legs_add_up():
    turned = wheel_right(BLOCK.pose, 0.5)
    game = stage(SLOW_BLOCK).act("A", "wh.move", "A1", route=[turned, advance(turned, MOVE - 500)])
    assert game.rulings("wh.move")[0].inputs["distance"].length == MOVE
    assert stage(SLOW_BLOCK).refusal("A", "wh.move", "A1", route=[turned, advance(turned, MOVE - 498)])


def test_a_block_neither_sidesteps_nor_backs_off_nor_spins():
    x, y, _ = BLOCK.pose
    assert stage(BLOCK).refusal("A", "wh.move", "A1", route=[[x + 100, y, 0]]) == "wh.move"
    assert stage(BLOCK).refusal("A", "wh.move", "A1", route=[[x, y - 100, 0]]) == "wh.move"
    assert stage(BLOCK).refusal("A", "wh.move", "A1", route=[[x, y, 2000]]) == "wh.wheel"


def test_a_unit_moves_once_a_turn():
    assert not offered(stage(BLOCK).act("A", "wh.move", "A1", route=ahead(BLOCK, 100)), "A", "wh.move", "A1")


def test_a_march_is_twice_the_move_and_forbids_shooting():
    archers = troops("A1", at(24, 20), kind=ARCHERS)
    game = stage(archers).act("A", "wh.move", "A1", route=ahead(archers, 2 * MOVE))
    assert game.verdict("wh.march") and shooting_bar(game, "A1") == "wh.march"
    assert stage(archers).refusal("A", "wh.move", "A1", route=ahead(archers, 2 * MOVE + 1)) == "wh.march"
    assert shooting_bar(stage(archers).act("A", "wh.move", "A1", route=ahead(archers, MOVE)), "A1") is None


@pytest.mark.parametrize(("distance", "marches"), [(8 * INCH, False), (8 * INCH + 1, True)])
def test_an_enemy_within_eight_inches_at_the_start_of_the_turn_bars_a_march(distance, marches):
    game = start_turn(stage(BLOCK, facing_it("B1", BLOCK, distance)))
    assert ({"ahead": "march"} in game.offer("A", "wh.move", "A1").suggestions) is marches


@pytest.mark.parametrize("bars", [False, True])
def test_whether_a_fleeing_enemy_bars_a_march_is_a_setting(bars):
    enemy = facing_it("B1", BLOCK, 7 * INCH, conditions={"fleeing": True})
    game = start_turn(stage(BLOCK, enemy, settings={"fleeing-bar-march": bars}))
    assert ({"ahead": "march"} in game.offer("A", "wh.move", "A1").suggestions) is not bars


@pytest.mark.parametrize(("edition", "runs"), [("6th", True), ("7th", False)])
def test_skirmishers_run_near_the_enemy_only_in_the_sixth_edition(edition, runs):
    scouts = troops("A1", at(24, 20), 5, TRACKERS)
    game = start_turn(stage(scouts, facing_it("B1", scouts, 6 * INCH), settings={"edition": edition}))
    assert ({"ahead": "march"} in game.offer("A", "wh.move", "A1").suggestions) is runs


def test_a_unit_keeps_an_inch_from_enemies_but_may_touch_friends():
    enemy, friend = facing_it("B1", BLOCK, 3 * INCH), facing_it("A2", BLOCK, 3 * INCH)
    assert (
        apart(stage(BLOCK, enemy).act("A", "wh.move", "A1", route=ahead(BLOCK, 2 * INCH)), "A1", "B1") == INCH
    )
    assert stage(BLOCK, enemy).refusal("A", "wh.move", "A1", route=ahead(BLOCK, 2 * INCH + 1)) == "wh.move"
    assert (
        apart(stage(BLOCK, friend).act("A", "wh.move", "A1", route=ahead(BLOCK, 3 * INCH)), "A1", "A2") == 0
    )
    assert stage(BLOCK, friend).refusal("A", "wh.move", "A1", route=ahead(BLOCK, 3 * INCH + 4)) == "wh.bases"


def test_a_unit_does_not_jump_over_another():
    friend = facing_it("A2", BLOCK, INCH, models=5)
    assert stage(BLOCK, friend).refusal("A", "wh.move", "A1", route=ahead(BLOCK, 2 * MOVE)) == "wh.bases"


@pytest.mark.parametrize(("kind", "reach"), [("hill", 4), ("wood", 2.5), ("marsh", 2.5), ("rocks", 1.75)])
def test_ground_an_inch_ahead_shortens_the_move(kind, reach):
    ground, most = strip(kind, front_of(BLOCK) + INCH, 10), int(reach * INCH)
    assert stage(SLOW_BLOCK, ground).act("A", "wh.move", "A1", route=ahead(BLOCK, most)).verdict("wh.move")
    assert stage(SLOW_BLOCK, ground).refusal("A", "wh.move", "A1", route=ahead(BLOCK, most + 1))


def test_a_wall_costs_half_a_move_and_cannot_be_marched_over():
    wall = strip("wall", front_of(BLOCK) + INCH, 0.5)
    assert stage(BLOCK, wall).act("A", "wh.move", "A1", route=ahead(BLOCK, 2 * INCH)).verdict("wh.move")
    assert stage(BLOCK, wall).refusal("A", "wh.move", "A1", route=ahead(BLOCK, 2 * INCH + 1)) == "wh.move"


def test_impassable_ground_and_the_table_edge_are_barred():
    house = strip("building", front_of(BLOCK) + INCH, 1)
    assert stage(BLOCK, house).refusal("A", "wh.move", "A1", route=ahead(BLOCK, 2 * MOVE)) == "wh.terrain"
    near_edge = troops("A1", at(24, 46))
    assert (
        stage(near_edge).refusal("A", "wh.move", "A1", route=ahead(near_edge, 2 * INCH)) == "wh.leave-table"
    )


def test_skirmishers_go_any_way_and_ignore_difficult_ground():
    scouts, wood = troops("A1", at(24, 20), 5, TRACKERS), strip("wood", 0, 19)
    game = stage(scouts, wood).act("A", "wh.move", "A1", route=[at(24, 15)])
    assert game.verdict("wh.skirmish") and shooting_bar(game, "A1") is None
    assert shooting_bar(stage(scouts, wood).act("A", "wh.move", "A1", route=[at(24, 10)]), "A1") == "wh.march"
    assert stage(scouts, wood).refusal("A", "wh.move", "A1", route=[at(24, 9.99)]) == "wh.skirmish"


def test_fast_cavalry_turns_for_nothing_and_shoots_after_a_march():
    riders = troops("A1", at(24, 20), 5, RIDERS, traits=[Trait.FAST_CAVALRY])
    game = stage(riders).act("A", "wh.move", "A1", route=[at(40, 20, 90)])
    assert game.verdict("wh.march") and shooting_bar(game, "A1") is None


def test_a_flyer_goes_twenty_inches_over_anything_but_does_not_land_in_a_wood():
    flyer, house = troops("A1", at(24, 10), 1, BRUTES, traits=[Trait.FLY]), strip("building", 14 * INCH, 2)
    assert stage(flyer, house).act("A", "wh.move", "A1", route=[at(24, 30)]).verdict("wh.fly")
    assert stage(flyer, house).refusal("A", "wh.move", "A1", route=[at(24, 30.01)]) == "wh.fly"
    wood = strip("wood", 28 * INCH, 4, "t2")
    assert stage(flyer, house, wood).refusal("A", "wh.move", "A1", route=[at(24, 30)]) == "wh.fly"


def test_a_chariot_pivots_freely_never_marches_enters_no_wood_and_suffers_in_leaving_one():
    chariot = troops("A1", at(24, 20), 1, CHARIOT)
    assert stage(chariot).act("A", "wh.move", "A1", route=[at(32, 20, 90)]).verdict("wh.move")
    assert stage(chariot).refusal("A", "wh.move", "A1", route=[at(33, 20, 90)]) == "wh.chariot"
    before_a_wood = stage(chariot, strip("wood", 23 * INCH, 5))
    assert before_a_wood.refusal("A", "wh.move", "A1", route=[at(24, 23)]) == "wh.chariot"
    game = stage(replace(chariot, profile=replace(chariot.profile, weapons=())), strip("wood", 20 * INCH, 5))
    game.act("A", "wh.move", "A1", route=[at(24, 23)], dice=[2, 3, 2])
    assert piece(game, "A1").wounds == 1


@pytest.mark.parametrize(("distance", "marches"), [(12 * INCH, True), (12 * INCH + 1, False)])
def test_the_undead_march_only_near_their_general(distance, marches):
    dead = troops("A1", at(24, 20), traits=[Trait.UNDEAD])
    general = facing_it("A2", dead, distance, models=1, kind=CAPTAIN)
    assert ({"ahead": "march"} in stage(dead, general).offer("A", "wh.move", "A1").suggestions) is marches


def test_a_turn_on_the_spot_costs_a_quarter_move_and_rules_out_a_march():
    game = stage(BLOCK).act("A", "wh.manoeuvre", "A1", turn="about")
    x, y, facing = piece(game, "A1").pose
    assert (x, y, facing) == (BLOCK.pose.x, BLOCK.pose.y - 200, 18000)
    assert game.refusal("A", "wh.move", "A1", route=[[x, y - 3 * INCH - 1, facing]]) == "wh.march"
    assert game.act("A", "wh.move", "A1", route=[[x, y - 3 * INCH, facing]]).verdict("wh.move")


@pytest.mark.parametrize("degrees", range(5, 90, 7))
def test_facing_about_at_the_very_edge_stays_on_the_table(degrees):
    unit = troops("A1", at(24, 20, degrees), 20)
    flush = unit.pose._replace(y=ceil(unit.pose.y - footprint(unit).bottom - SLACK))
    game = stage(replace(unit, pose=flush)).act("A", "wh.manoeuvre", "A1", turn="about")
    assert inside_box(footprint(piece(game, "A1")), 0, 0, 48 * INCH, 48 * INCH)


def test_after_a_quarter_turn_the_ranks_are_files():
    unit = piece(stage(BLOCK).act("A", "wh.manoeuvre", "A1", turn="right"), "A1")
    assert (unit.files, unit.ranks, unit.pose.facing) == (2, 5, 9000)


@pytest.mark.parametrize(("moved", "may_turn"), [(3 * INCH, True), (3 * INCH + 1, False)])
def test_a_unit_may_turn_after_moving_with_what_is_left(moved, may_turn):
    game = stage(BLOCK).act("A", "wh.move", "A1", route=ahead(BLOCK, moved))
    assert offered(game, "A", "wh.manoeuvre", "A1") is may_turn


def test_one_rank_more_costs_half_a_move_and_two_all_of_it():
    twenty = troops("A1", at(24, 20), 20)
    for files, cost in (4, MOVE // 2), (10, MOVE):
        game = stage(twenty).act("A", "wh.manoeuvre", "A1", files=files)
        assert game.rulings("wh.formation")[0].inputs["distance"].length == cost
    assert stage(twenty).refusal("A", "wh.manoeuvre", "A1", files=3) == "wh.formation"


def test_in_the_seventh_edition_half_a_move_changes_the_front_by_five():
    twenty = troops("A1", at(24, 20), 20)
    for files, cost in (10, MOVE // 2), (11, MOVE):
        game = stage(twenty, settings={"edition": "7th"}).act("A", "wh.manoeuvre", "A1", files=files)
        assert game.rulings("wh.formation")[0].inputs["distance"].length == cost


def test_a_reform_keeps_the_centre_takes_the_whole_move_and_forbids_shooting():
    game = stage(BLOCK).act("A", "wh.reform", "A1", route=[at(0, 0, 90)], files=10)
    assert piece(game, "A1").pose == Pose(BLOCK.pose.x, BLOCK.pose.y - 100, 9000)
    assert not offered(game, "A", "wh.move", "A1") and shooting_bar(game, "A1") == "wh.reform"


def test_in_a_reform_no_model_goes_over_twice_its_move():
    horde = troops("A1", at(24, 20), 40)
    assert stage(horde).act("A", "wh.reform", "A1", files=20).verdict("wh.reform")
    assert stage(horde).refusal("A", "wh.reform", "A1", files=40) == "wh.reform"


def test_a_character_joins_by_touch_and_the_unit_keeps_only_his_unspent_share():
    captain = troops("A2", Pose(BLOCK.pose.x + 600 + INCH, BLOCK.pose.y, 0), 1, CAPTAIN)
    game = stage(SLOW_BLOCK, captain)
    assert game.refusal("A", "wh.move", "A2", route=[], join="A1") == "wh.join"
    game.act("A", "wh.move", "A2", route=[[BLOCK.pose.x + 600, BLOCK.pose.y, 0]], join="A1")
    assert (piece(game, "A2").carrier, piece(game, "A1").guests) == ("A1", 1)
    assert game.refusal("A", "wh.move", "A1", route=ahead(BLOCK, 3 * INCH + 1))
    assert game.act("A", "wh.move", "A1", route=ahead(BLOCK, 3 * INCH)).verdict("wh.move")


def test_a_character_leaves_a_free_unit_but_not_an_engaged_one():
    host, captain = replace(BLOCK, guests=1), troops("A2", None, 1, CAPTAIN, carrier="A1")
    game = stage(host, captain).act("A", "wh.leave", "A2")
    assert (piece(game, "A1").guests, apart(game, "A1", "A2")) == (0, 0)
    assert not offered(
        stage(host, captain, facing_it("B1", BLOCK, 0), fights=[("A1", "B1")]), "A", "wh.leave"
    )


def test_a_unit_moves_at_the_pace_of_its_slowest_model():
    lancers = troops("A1", at(24, 20), 5, LANCERS, guests=1, conditions=HEMMED_IN)
    game = stage(lancers, troops("A2", None, 1, CAPTAIN, carrier="A1")).act(
        "A", "wh.move", "A1", ahead="walk"
    )
    assert piece(game, "A1").pose == at(24, 24)


@pytest.mark.parametrize("base", [200, 250, 400, 500])
@pytest.mark.parametrize("target", [(24, 40), (40, 40), (20, 22), (26, 20), (10, 5)])
def test_what_a_drag_shows_is_what_is_ruled(base, target):
    unit = troops("A1", at(24, 20), 6, replace(SPEARMEN, base=Base(base, base)), files=3)
    game = stage(unit, strip("wood", 23 * INCH, 2, x=30, width=6))
    preview = game.preview("A", "wh.move", "A1", Draft(target=at(*target).point))
    game.act("A", "wh.move", "A1", **preview.answer)
    (ruling,) = game.rulings("wh.move") + game.rulings("wh.march")
    assert ruling.inputs["distance"].length == preview.used <= preview.allowance
    assert piece(game, "A1").pose == preview.ghosts[0].pose


def test_a_drag_snaps_to_the_limit_and_names_the_rule():
    preview = stage(BLOCK).preview("A", "wh.move", "A1", Draft(target=at(24.1, 40).point))
    assert (preview.ghosts[0].pose, preview.used, preview.rule) == (at(24, 28), 2 * MOVE, "wh.march")


def test_the_reach_ring_ends_where_the_ruling_does():
    rings = [f for f in stage(BLOCK).preview("A", "wh.move", "A1", Draft()).figures if f.shape == "ring"]
    assert [(ring.points, ring.radius) for ring in rings] == [((BLOCK.pose.point,), n * MOVE) for n in (1, 2)]


def test_a_drag_snaps_to_contact_with_a_friend():
    game = stage(BLOCK, facing_it("A2", BLOCK, 2 * INCH))
    preview = game.preview("A", "wh.move", "A1", Draft(target=at(24, 24).point))
    assert preview.rule == "wh.bases"
    assert apart(game.act("A", "wh.move", "A1", **preview.answer), "A1", "A2") == 0


def test_a_second_drag_adds_a_leg_to_the_first():
    game = stage(BLOCK)
    first = game.preview("A", "wh.move", "A1", Draft(target=at(24, 21).point))
    second = game.preview("A", "wh.move", "A1", Draft(first.answer, facing=2865))
    assert second.answer["route"][0] == first.answer["route"][0]
    assert (second.used, second.ghosts[0].pose.facing) == (INCH + 500, 2865)


def test_dragging_a_character_onto_a_unit_joins_it():
    game = stage(BLOCK, troops("A2", at(29, 20), 1, CAPTAIN))
    preview = game.preview("A", "wh.move", "A2", Draft(target=BLOCK.pose.point))
    assert piece(game.act("A", "wh.move", "A2", **preview.answer), "A2").carrier == "A1"


@pytest.mark.parametrize(
    "route", ["north", [[1, 2]], [["a", 2, 3]], [[0, 0, 0]] * 40, [[10**9, 0, 0]], {"a": 1}]
)
@pytest.mark.parametrize("kind", ["wh.move", "wh.reform"])
def test_a_garbled_draft_never_yields_an_illegal_answer(kind, route):
    game = stage(BLOCK)
    preview = game.preview("A", kind, "A1", Draft({"route": route, "files": "x"}, at(24, 30).point))
    assert (
        preview.rule if preview.answer is None else game.act("A", kind, "A1", **preview.answer).verdict(kind)
    )


def test_a_stupid_unit_shambles_half_a_move_and_does_nothing_else():
    trolls = troops("A1", at(24, 20), traits=[Trait.STUPIDITY])
    assert "stupid" not in piece(start_turn(stage(trolls, phase="start"), dice=[3, 4]), "A1").conditions
    game = start_turn(stage(trolls, phase="start"), dice=[4, 4]).settle()
    assert piece(game, "A1").pose == at(24, 22)
    assert game.refusal("A", "wh.move", "A1") == shooting_bar(game, "A1") == "wh.stupidity"


def test_engaged_units_test_for_stupidity_only_in_the_sixth_edition():
    given = troops("A1", at(24, 20), traits=[Trait.STUPIDITY]), facing_it("B1", BLOCK, 0)
    assert start_turn(stage(*given, fights=[("A1", "B1")]), dice=[6, 6]).verdict("wh.stupidity") is False
    seventh = stage(*given, fights=[("A1", "B1")], settings={"edition": "7th"})
    assert not start_turn(seventh).rulings("wh.stupidity")


def test_phases_with_nothing_to_do_are_skipped():
    game = stage(BLOCK).act("A", "wh.end-phase")
    assert (game.table.active, game.table.phase, game.table.round) == ("B", "movement", 1)
    game.act("B", "wh.end-phase").act("C", "wh.end-phase")
    assert (game.table.active, game.table.round) == ("A", 2)
