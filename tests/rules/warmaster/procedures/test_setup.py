"""Tables, armies, deployment and the first turn."""

import pytest
from msgspec.structs import replace

from schiri_rules.kernel.engine.layouts import layout_objections
from schiri_rules.kernel.offers import Refusal
from schiri_rules.warmaster.scenarios import hill, raid, river, village
from schiri_rules.warmaster.troops.armies import check_army
from schiri_rules.warmaster.troops.samples import HORDE, LEAGUE
from tests.rules.warmaster.support import NAMES_ONLY, at, cm, drag, ground, offered, opening, place

DEPLOY, REST = "wm.deploy-piece", "wm.deploy-rest"


def zone(game, side):
    found = game.table.zone_of(side)
    return found.y / 100, (found.y + found.depth) / 100


def test_the_sample_armies_cost_a_thousand():
    assert (LEAGUE.points, HORDE.points) == (1000, 1000)


def test_units_deploy_alternately_from_the_larger_army_and_characters_last():
    game = opening(raid)
    assert not offered(game, "A", DEPLOY)
    assert game.refusal("B", DEPLOY, "B1") == "wm.deploy"
    game.act("B", DEPLOY, "B4", path=[at(90, 101, 180)])
    assert not offered(game, "B", DEPLOY)
    assert game.refusal("A", DEPLOY, "A4", path=[at(90, 19.1)]) == "wm.deploy"
    assert place(game.act("A", DEPLOY, "A4", path=[at(90, 19)]), "A4") == (90, 19)


def test_a_drag_is_held_in_the_zone_and_drawn_into_line_with_a_neighbour():
    game = opening(raid, zone_depth=cm(30)).act("B", REST)
    game.act("A", DEPLOY, "A4", **drag(game, "A4", 90, 50, DEPLOY).answer)
    assert place(game, "A4") == (90, 29)
    assert drag(game, "A5", 102.6, 28.6, DEPLOY).answer["path"] == [at(102, 29)]


@pytest.mark.parametrize(("dice", "first"), [([4, 3], "A"), ([2, 2, 1, 6], "B")])
def test_the_higher_die_plays_first_and_the_wagons_bolt_before_anything_else(dice, first):
    game = opening(raid).act("B", REST).act("A", REST, dice=[*dice, 1, 45, 1, 45])
    assert (game.table.active, game.table.phase, place(game, "wagon1")) == (first, "command", (70, 60))


def test_the_wagons_start_sixty_from_the_edges():
    game = opening(raid)
    assert (game.verdict("raid.wagons"), place(game, "wagon1"), place(game, "wagon2")) == (
        2,
        (60, 60),
        (120, 60),
    )
    game = opening(raid, wagon_count=3, wagon_inset=cm(50))
    assert [place(game, f"wagon{n}")[0] for n in (1, 2, 3)] == [50, 90, 130]


def test_the_winner_of_a_roll_off_chooses_a_role():
    game = opening(river, dice=[2, 5]).act("B", "wm.pick-role", choice="defend")
    assert game.verdict("wm.roles") == "A"


def test_the_armies_at_the_river_deploy_eighty_apart():
    game = opening(river, attacker="B")
    assert (zone(game, "B"), zone(game, "A")) == ((0, 20), (100, 120))
    assert game.refusal("B", DEPLOY, "B4", path=[at(90, 19.1)]) == "river.deploy"
    assert zone(opening(river, attacker="B", army_gap=cm(60)), "B") == (0, 30)


def test_the_attacker_deploys_first_and_the_defender_in_the_village_and_begins():
    game = opening(village, attacker="A").act("A", DEPLOY, "A4")
    assert not offered(game, "B", DEPLOY)
    game.act("A", REST)
    assert game.refusal("B", DEPLOY, "B4", path=[at(40, 105, 180)]) == "village.deploy"
    assert game.refusal("B", DEPLOY, "B9", path=[at(62, 80, 180)]) == "terrain.built-up"
    assert game.act("B", REST).table.active == "B"
    assert all(
        58 <= place(game, piece.id)[0] <= 122 and place(game, piece.id)[1] >= 76.5
        for piece in game.table.pieces_of("B")
    )


def test_the_defender_may_be_read_to_deploy_near_any_building_and_not_to_begin():
    game = opening(
        village, attacker="A", deploy_near_buildings=True, village_reach=cm(10), defender_first=False
    ).act("A", REST)
    assert game.refusal("B", DEPLOY, "B12", path=[at(20, 106.1, 180)]) == "village.deploy"
    game.act("B", DEPLOY, "B12", path=[at(20, 106, 180)])
    assert game.act("B", REST, dice=[6, 1]).table.active == "A"


def test_the_lot_gives_one_the_edge_and_the_other_the_first_turn():
    game = opening(hill, dice=[6, 1]).act("A", "hill.pick-edge", choice="top-edge")
    assert zone(game, "A") == (100, 120)
    game.act("B", REST).act("A", REST).act("B", "wm.pick-first", choice="A")
    assert game.table.order == ("A", "B")


@pytest.mark.parametrize(
    ("settings", "places"),
    [
        ({}, [30, 80, 100, 150]),
        ({"markers_on_hill": False}, [30, 60, 120, 150]),
        ({"inner_markers": 1, "marker_distance": cm(10)}, [50, 90, 130]),
    ],
)
def test_the_markers_lie_on_the_centre_line(settings, places):
    game = opening(hill, dice=[6, 1], **settings)
    assert [place(game, marker.id) for marker in game.table.of_kind("objective")] == [(x, 60) for x in places]


def objections(module, *terrain, keep=True, size=None, **chosen):
    settings = {setting.id: setting.default for setting in module.SCENARIO.all_settings("screen")}
    settings |= {name.replace("_", "-"): value for name, value in chosen.items()}
    layout = replace(
        module.LAYOUT, terrain=(*(module.LAYOUT.terrain if keep else ()), *terrain), **size or {}
    )
    return [text.key for text in layout_objections(layout, module.SCENARIO, settings)]


@pytest.mark.parametrize("module", [village, hill, river, raid])
def test_the_default_tables_obey_their_measurements(module):
    assert objections(module) == []


def test_a_table_that_breaks_a_measurement_is_told_which():
    assert objections(village, keep=False) == ["village.needs-village"]
    assert objections(village, ground("t90", "building", 90, 30, 6, 4)) == ["village.wrong-half"]
    assert objections(village, ground("t90", "built-up", 90, 62, 10, 10)) == ["village.across-centre"]
    assert objections(hill, ground("t1", "hill", 90, 80, 60, 30), keep=False) == ["hill.needs-hill"]
    assert objections(hill, ground("t1", "hill", 50, 60, 40, 30), keep=False) == []
    assert objections(hill, ground("t1", "hill", 49, 60, 40, 30), keep=False) == ["hill.no-room"]
    assert objections(river, ground("t1", "river", 80, 60, 160, 8), keep=False) == ["river.needs-river"]
    assert objections(river, ground("t1", "river", 90, 23, 180, 8), keep=False) == ["river.in-zone"]
    assert objections(river, army_gap=cm(110)) == ["river.too-shallow"]
    assert objections(river, standard_river=True) == []
    assert objections(river, ground("t90", "ford", 20, 60, 8, 8), standard_river=True) == [
        "river.not-standard"
    ]
    assert objections(raid, ground("t90", "wood", 60, 60, 10, 10)) == ["raid.blocked-start"]
    assert objections(raid, keep=False, size={"width": cm(120)}) == ["raid.too-narrow"]


def test_on_screen_an_army_needs_its_stats_and_a_general():
    check_army(NAMES_ONLY, "table")
    for army, phrase in (
        (NAMES_ONLY, "wm.army-lacks-stats"),
        (replace(LEAGUE, units=LEAGUE.units[1:]), "wm.army-needs-general"),
    ):
        with pytest.raises(Refusal) as refused:
            check_army(army, "screen")
        assert refused.value.text.key == phrase
