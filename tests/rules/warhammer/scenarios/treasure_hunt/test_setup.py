"""From the lobby to the first turn."""

import pytest
from msgspec.structs import replace

from schiri_events.outcomes import Mustered, PhaseBegan
from schiri_events.values import INCH, Layout, Zone
from schiri_rules.geometry.measure import gap
from schiri_rules.geometry.shapes import zone_shape
from schiri_rules.kernel.hooks import GameStarted
from schiri_rules.kernel.offers import Draft
from schiri_rules.kernel.staging import Stage
from schiri_rules.warhammer.scenarios.treasure_hunt import SCENARIO
from schiri_rules.warhammer.scenarios.treasure_hunt.limits import (
    LAYOUT,
    army_objections,
    corner_zones,
    layout_objections,
)
from schiri_rules.warhammer.troops.samples import (
    BRUTES,
    CAPTAIN,
    LANCERS,
    MAGE,
    SAMPLES,
    SPEARMEN,
    TRACKERS,
    unit,
)
from tests.rules.warhammer.field import at, choices, offered, piece, strip, troops

DEFAULTS = {setting.id: setting.default for setting in SCENARIO.settings}
CORE = unit(10, SPEARMEN)
BOTH_MODES = pytest.mark.parametrize("mode", ["screen", "table"])


def army(*units):
    return replace(SAMPLES["ashford-levy"], units=units)


def objections(*units):
    return [text.key for text in army_objections(army(*units), DEFAULTS)]


ARMIES = {
    "A": army(CAPTAIN, MAGE, CORE, CORE),
    "B": army(CAPTAIN, CORE, CORE, unit(5, TRACKERS)),
    "C": army(CAPTAIN, CORE, CORE),
}


def started(zone_dice=(6, 4, 2), armies=ARMIES, layout=LAYOUT, **options):
    game = Stage(SCENARIO, *(Mustered(side, each) for side, each in armies.items()), layout=layout, **options)
    return game.run(lambda ref: ref.announce(GameStarted())).settle(dice=zone_dice)


def zones_chosen(dice=(2, 3, 5), **options):
    """A is south-west, B north-west and C south-east. The turn order is C, B, A."""
    game = started(**options).act("A", "hunt.choose-zone", choice="south-west")
    return game.act("B", "hunt.choose-zone", choice="north-west").act(
        "C", "hunt.choose-zone", choice="south-east", dice=dice
    )


def deployed(mode="screen", dice=(), **options):
    game = zones_chosen(mode=mode, **options)
    if mode == "table":
        return game.act("B", "wh.armies-deployed", dice=dice)
    return game.act("B", "wh.deploy-rest").act("C", "wh.deploy-rest").act("A", "wh.deploy-rest", dice=dice)


def test_an_army_may_have_750_points_and_two_heroes_but_no_more():
    assert objections(CAPTAIN, MAGE, CORE, replace(CORE, points=750 - 60 - 95 - 70)) == []
    assert objections(CAPTAIN, MAGE, CORE, replace(CORE, points=751 - 60 - 95 - 70)) == [
        "hunt.too-many-points"
    ]
    assert objections(CAPTAIN, MAGE, CAPTAIN, CORE, CORE) == ["hunt.too-many-heroes"]


def test_the_usual_limits_below_2000_points_hold():
    special, rare = unit(1, LANCERS), unit(1, BRUTES)
    assert objections(CAPTAIN, CORE, CORE, *[special] * 3, rare) == []
    assert objections(CAPTAIN, CORE) == ["hunt.too-few-core"]
    assert objections(CORE, CORE) == ["hunt.no-general"]
    for excess in [special] * 4, [rare] * 2, [replace(CAPTAIN, slot="lord")]:
        assert objections(CAPTAIN, CORE, CORE, *excess) == ["hunt.too-many-in-slot"]


def test_the_sample_armies_and_the_default_table_are_within_the_limits():
    assert not [text for each in SAMPLES.values() for text in army_objections(each, DEFAULTS)]
    assert not list(layout_objections(LAYOUT, DEFAULTS))


def test_a_table_needs_room_for_the_zones_and_six_terrain_pieces_outside_them():
    six, in_a_corner = LAYOUT.terrain[:6], replace(LAYOUT.terrain[0], pose=at(14, 11))
    assert not list(layout_objections(replace(LAYOUT, terrain=six), DEFAULTS))
    found = layout_objections(replace(LAYOUT, terrain=(in_a_corner, *six[1:])), DEFAULTS)
    assert [text.key for text in found] == ["hunt.too-little-terrain"]
    for width, objects in (30 * INCH, False), (30 * INCH - 1, True):
        keys = [text.key for text in layout_objections(Layout(width, 48 * INCH), DEFAULTS)]
        assert ("hunt.table-too-small" in keys) is objects


@pytest.mark.parametrize(("width", "gaps"), [(48, (18, 24)), (72, (42, 24))])
def test_known_gaps_between_neighbouring_zones(width, gaps):
    north_west, north_east, _, south_west = map(zone_shape, corner_zones(width * INCH, 48 * INCH, DEFAULTS))
    assert (gap(north_west, north_east) / INCH, gap(north_west, south_west) / INCH) == gaps


def test_the_wide_table_is_a_setting():
    assert started(settings={"wide-table": True}).table.width == 72 * INCH


@BOTH_MODES
def test_zones_are_chosen_from_the_highest_roll_down_and_ties_roll_again(mode):
    game = started((4, 6, 4, 1, 2), mode=mode)
    for side, left in ("B", 4), ("C", 3), ("A", 2):
        assert [each for each in "ABC" if offered(game, each, "hunt.choose-zone")] == [side]
        assert len(choices(game, side, "hunt.choose-zone")) == left
        game.act(side, "hunt.choose-zone", dice=[1, 2, 3] if side == "A" else [])
    assert game.table.zone_of("B") == Zone("north-west", 0, 36 * INCH, 15 * INCH, 12 * INCH, "B")


@BOTH_MODES
def test_a_second_roll_sets_the_order_of_turns(mode):
    assert zones_chosen(mode=mode).table.order == ("C", "B", "A")


def test_the_highest_roll_may_pick_a_slot_instead():
    game = zones_chosen(settings={"turn-order": "pick-a-slot"})
    game.act("C", "hunt.choose-slot", choice="slot-3").act("B", "hunt.choose-slot", choice="slot-2")
    assert game.table.order == ("A", "B", "C")


@BOTH_MODES
def test_whoever_has_most_units_deploys_first_and_heroes_do_not_count(mode):
    (ruling,) = zones_chosen(mode=mode).rulings("hunt.deploy-order")
    assert (ruling.verdict, ruling.inputs["order"]) == ("B", ("B", "C", "A"))


def test_a_tie_for_most_units_is_rolled_off():
    game = zones_chosen((2, 3, 5, 1, 2, 6), armies=ARMIES | {"B": ARMIES["C"]})
    assert game.verdict("hunt.deploy-order") == "C"


def test_units_go_down_one_at_a_time_clockwise_and_heroes_together_at_the_end():
    game, sides = zones_chosen(), ""
    while game.table.phase == "deployment":
        sides += game.table.active
        game.act(game.table.active, "wh.deploy")
    assert sides == "BCA" + "BCA" + "BCAA" + "B"


def test_a_unit_must_stand_wholly_in_its_zone():
    x, y = 15 * INCH - 500, 36 * INCH + 100
    assert piece(zones_chosen().act("B", "wh.deploy", "B2", route=[[x, y, 18000]]), "B2").pose == (
        x,
        y,
        18000,
    )
    assert zones_chosen().refusal("B", "wh.deploy", "B2", route=[[x + 4, y, 18000]]) == "hunt.zones"


def test_a_drag_beyond_the_zone_snaps_into_it():
    game = zones_chosen()
    preview = game.preview("B", "wh.deploy", "B2", Draft(target=at(30, 20).point, facing=18000))
    assert preview.answer["route"] == [[15 * INCH - 500, 36 * INCH + 100, 18000]]


@BOTH_MODES
def test_scouts_are_told_to_deploy_like_anyone_else(mode):
    assert [ruling.inputs["unit"] for ruling in zones_chosen(mode=mode).rulings("hunt.no-scouts")] == ["B4"]


def test_scouts_cannot_deploy_outside_the_zone():
    assert zones_chosen().refusal("B", "wh.deploy", "B4", route=[at(24, 30)]) == "hunt.zones"


@pytest.mark.parametrize(("distance", "allowed"), [(18 * INCH, True), (18 * INCH - 1, False)])
def test_a_unit_is_placed_at_least_eighteen_inches_from_the_enemy(distance, allowed):
    layout = replace(LAYOUT, depth=36 * INCH)
    game = zones_chosen(layout=layout).given(troops("A7", at(5, 10)))
    route = [[5 * INCH, 10 * INCH + 200 + distance, 18000]]
    if allowed:
        assert piece(game.act("B", "wh.deploy", "B2", route=route), "B2").pose
    else:
        assert game.refusal("B", "wh.deploy", "B2", route=route) == "hunt.deploy-gap"


def test_at_the_table_the_gap_is_asked_about_only_where_it_can_bind():
    assert deployed("table").verdict("hunt.deploy-gap") is True
    game = deployed("table", layout=replace(LAYOUT, depth=41 * INCH))
    assert game.act("C", "hunt.armies-apart", apart=False).verdict("hunt.deploy-gap") is False


def test_a_unit_for_which_the_zone_has_no_room_asks_the_players():
    lake = strip("lake", 36 * INCH, 12, "t20", x=7.5, width=15)
    game = zones_chosen(layout=replace(LAYOUT, terrain=(*LAYOUT.terrain, lake))).act("B", "wh.deploy", "B2")
    assert choices(game, "B", "wh.no-room-to-deploy") == ["place-outside-zone", "leave-out"]
    assert piece(game.act("B", "wh.no-room-to-deploy"), "B2").pose


def sites(game):
    return [terrain.id for terrain in game.table.terrain.values() if "site" in terrain.conditions]


@BOTH_MODES
def test_six_sites_are_named_in_turn_order_after_deployment_and_then_play_begins(mode):
    game = deployed(mode)
    for side, site in zip("CBACBA", ("t9", "t2", "t3", "t4", "t5", "t6"), strict=True):
        assert game.table.round == 0
        assert game.act(side, "hunt.name-site", site=site).verdict("hunt.sites") == site
    assert (len(sites(game)), game.table.round, game.table.active) == (6, 1, "C")


def test_terrain_in_a_zone_that_is_in_use_is_no_site():
    used, unused = (
        strip("wood", INCH, 2, "t20", x=2, width=2),
        strip("wood", 44 * INCH, 2, "t21", x=44, width=2),
    )
    game = deployed("table", layout=replace(LAYOUT, terrain=(*LAYOUT.terrain, used, unused)))
    named = [answer["site"] for answer in game.offer("C", "hunt.name-site").suggestions]
    assert "t21" in named and "t20" not in named


def test_the_host_or_the_dice_may_name_the_sites():
    game = deployed("table", settings={"site-naming": "host"}).act("A", "hunt.name-site")
    assert offered(game, "A", "hunt.name-site")
    game = deployed("table", dice=[9, 1, 1, 1, 1, 1], settings={"site-naming": "random"})
    assert sites(game) == ["t1", "t2", "t3", "t4", "t5", "t9"]


def test_deployment_goes_on_without_a_player_who_concedes():
    game = zones_chosen().act("B", "kernel.concede", confirm=True)
    assert game.table.active == "C" and not game.table.pieces_of("B")
    assert PhaseBegan("deployment", "C") in game.events


def test_the_character_with_the_highest_leadership_is_general():
    game = started(armies=ARMIES | {"A": army(MAGE, CAPTAIN, CORE, CORE)})
    assert [p.id for p in game.table.pieces_of("A") if "general" in p.conditions] == ["A2"]
