import pytest

from schiri_events.values import Pose
from schiri_rules.geometry.shapes import block
from schiri_rules.kernel.catalogue import catalogue
from schiri_rules.warmaster.board.board import board_of
from schiri_rules.warmaster.board.cover import Threat, cover_of
from schiri_rules.warmaster.board.sight import view_of
from schiri_rules.warmaster.board.terrain import GROUNDS, landscape_of
from schiri_rules.warmaster.scenarios import hill
from tests.rules.warmaster.support import (
    ORDER,
    PASS,
    at,
    battle,
    commanded,
    drag,
    ground,
    march,
    offered,
    place,
    refusal,
    unit,
)

TROOPS = {
    "infantry": "Billmen",
    "cavalry": "Lancers",
    "monster": "Crag Brute",
    "chariot": "Scythe Carts",
    "artillery": "Field Guns",
    "machine": "Iron Crawler",
    "flyer": "Dusk Wings",
}
LEGS = {"infantry", "cavalry", "monster"}
ACCESS = {
    "river": ({"infantry"}, "terrain.river-crossing"),
    "ford": (LEGS, "terrain.river-crossing"),
    "bridge": (set(TROOPS), None),
    "hill": (set(TROOPS), None),
    "rocks": ({"infantry"}, "terrain.rocks"),
    "built-up": ({"infantry", "flyer"}, "terrain.built-up"),
    "ramp": (set(TROOPS) - {"chariot"}, "terrain.ramps"),
    "wood": ({"infantry"}, "terrain.wood"),
    "field": (LEGS | {"flyer"}, "terrain.field-swamp"),
    "marsh": (LEGS | {"flyer"}, "terrain.field-swamp"),
    "wall": (LEGS | {"flyer"}, "wm.terrain"),
    "tree": (set(), "terrain.wood"),
}
RIVER = ground("t1", "river", 90, 34, 180, 8)
FORD, BRIDGE = ground("t2", "ford", 90, 34, 14, 8), ground("t2", "bridge", 90, 34, 14, 10)
CHARGE = "wm.initiative-charge"


def stopped_by(troop, *terrain, **settings):
    """The rule that keeps a unit from stepping 5 cm into the ground at its front."""
    front = 1 if troop == "infantry" else 2
    game = commanded(unit("A4", TROOPS[troop], 90, 30 - front), *terrain, **settings)
    return drag(game, "A4", 90, 35 - front).rule


@pytest.mark.parametrize("kind", ACCESS)
def test_the_terrain_table_says_who_enters(kind):
    admitted, rule = ACCESS[kind]
    found = {troop: stopped_by(troop, ground("t1", kind, 90, 40, 30, 20)) for troop in TROOPS}
    assert found == {troop: None if troop in admitted else rule for troop in TROOPS}


@pytest.mark.parametrize("kind", GROUNDS)
def test_what_a_player_reads_on_tapping_terrain_is_what_the_table_says(kind):
    text, admits = catalogue(hill.SCENARIO, "en").phrases[f"terrain.{kind}"], GROUNDS[kind].admits
    access = text.split(".")[0]
    assert {troop for troop in TROOPS if troop in access or access == "Open to all"} == admits
    assert ("Dense" in text) is GROUNDS[kind].dense
    assert ("inside" in text) is GROUNDS[kind].shelters


@pytest.mark.parametrize("kind", ["building", "lake", "cliff"])
def test_buildings_lakes_and_cliffs_stop_everyone(kind):
    found = {troop: stopped_by(troop, ground("t1", kind, 90, 40, 30, 20)) for troop in TROOPS}
    assert found == dict.fromkeys(TROOPS, "wm.terrain") | {"flyer": "wm.flyer"}


def test_a_ramp_opens_built_up_ground_but_not_to_chariots():
    town = ground("t1", "built-up", 90, 40, 30, 20), ground("t2", "ramp", 90, 40, 8, 20)
    assert stopped_by("cavalry", *town) is None
    assert stopped_by("chariot", *town) == "terrain.ramps"
    assert stopped_by("chariot", *town, ramp_chariots=True) is None


def test_built_up_ground_may_be_read_as_open_to_all_but_never_in_classic():
    town = ground("t1", "built-up", 90, 40, 30, 20)
    assert stopped_by("cavalry", town, built_up_open=True) is None
    assert stopped_by("cavalry", town, built_up_open=True, classic=True) == "terrain.built-up"


def test_a_road_carries_a_column_through_a_wood_but_not_a_line():
    lane = ground("t1", "wood", 90, 40, 30, 20), ground("t2", "road", 90, 40, 7, 60)
    assert drag(commanded(unit("A4", "Lancers", 90, 20, column=True), *lane), "A4", 90, 40).rule is None
    assert drag(commanded(unit("A4", "Lancers", 90, 20), *lane), "A4", 90, 40).rule == "terrain.wood"


def test_a_fixed_tree_forces_an_irregular_formation():
    game = commanded(unit("A4", "Billmen", 90, 20), ground("t1", "tree", 94, 31, 1, 1, oval=True))
    assert refusal(game, "A4", 90, 30) == "terrain.wood"
    game.act("A", ORDER, "A4", dice=PASS, stands=[at(86, 30), at(90, 30), at(94, 29)])
    assert game.verdict("wm.move") is True


def test_a_unit_halts_at_the_river_and_crosses_on_a_further_order():
    game = commanded(unit("A4", "Billmen", 90, 20), RIVER)
    assert refusal(game, "A4", 90, 29.2) == "terrain.river-halt"
    game.act("A", ORDER, "A4", dice=PASS, **drag(game, "A4", 90, 39).answer)
    assert game.verdict("terrain.river-halt") is True
    assert march(game, "A4", 90, 45).verdict("terrain.river-crossing") == "wades"


def test_cavalry_halts_at_a_ford_but_not_at_a_bridge():
    lancers = unit("A4", "Lancers", 90, 20)
    assert refusal(commanded(lancers, RIVER, FORD), "A4", 90, 45) == "terrain.river-halt"
    assert (
        march(commanded(lancers, RIVER, BRIDGE), "A4", 90, 45).verdict("terrain.river-crossing")
        == "takes-bridge"
    )
    at_the_ford = commanded(unit("A4", "Lancers", 90, 28), RIVER, FORD)
    assert march(at_the_ford, "A4", 90, 45).verdict("terrain.river-crossing") == "fords"


def test_the_half_move_of_a_failed_order_does_not_cross():
    game = commanded(unit("A4", "Billmen", 90, 29), RIVER).act("A", ORDER, "A4", dice=[5, 6])
    assert game.refusal("A", "wm.half-move", path=[at(90, 33)]) == "terrain.river-halt"


def test_a_move_may_end_in_the_water_unless_read_otherwise():
    assert stopped_by("infantry", RIVER) is None
    assert stopped_by("infantry", RIVER, end_in_river=False) == "terrain.river-crossing"


def test_initiative_crosses_only_at_fords_and_bridges_unless_the_unit_is_forced():
    foe = unit("B4", "Raiders", 90, 44)
    billmen = unit("A4", "Billmen", 90, 26)
    assert commanded(billmen, foe, RIVER).refusal("A", CHARGE, "A4") == "terrain.river-initiative"
    assert offered(commanded(billmen, foe, RIVER, initiative_wades=True), "A", CHARGE)
    for piece, way, word in (
        (billmen, [FORD], "fords"),
        (billmen, [BRIDGE], "takes-bridge"),
        (unit("A4", "Oathbound", 90, 26), [], "wades"),
    ):
        game = commanded(piece, foe, RIVER, *way).act("A", CHARGE, "A4")
        assert (game.verdict("terrain.river-initiative"), place(game, "A4")) == (word, (90, 42))


def cover(
    name, y, *terrain, enemy_y=10, shooting=True, first_round=True, climbed=None, marks=None, **settings
):
    game = battle(unit("B4", name, 90, y, **marks or {}), *terrain, **settings)
    piece, enemy = game.table.pieces["B4"], Pose(*at(90, enemy_y))
    threat = Threat(enemy, block(enemy, piece.profile.base), shooting, first_round, climbed)
    found = cover_of(
        game.table, landscape_of(game.table), piece, piece.stands[len(piece.stands) // 2], threat
    )
    return (found.grade, found.rule) if found.grade else None


def test_the_bank_is_dry_ground_within_a_centimetre_of_the_water():
    assert cover("Raiders", 40, RIVER) == cover("Raiders", 39, RIVER) == (1, "terrain.river-bank")
    assert cover("Raiders", 40.1, RIVER) is cover("Raiders", 38.5, RIVER) is None


def test_the_bank_defends_all_troops_from_all_sides_unless_read_otherwise():
    assert cover("Outriders", 40, RIVER, enemy_y=60) == (1, "terrain.river-bank")
    assert cover("Outriders", 40, RIVER, all_defended=False) is None
    assert cover("Raiders", 39, RIVER, enemy_y=60, bank_all_round=False) is None
    assert cover("Raiders", 39, RIVER, bank_all_round=False) == (1, "terrain.river-bank")


def test_a_bridge_defends_against_shooting_only():
    assert cover("Outriders", 34, RIVER, BRIDGE) == (1, "terrain.bridge")
    assert cover("Raiders", 34, RIVER, BRIDGE, shooting=False) is None


def test_a_hill_defends_foot_that_stands_higher_against_shots_and_in_the_first_round():
    mound, defended = ground("t1", "hill", 90, 40, 30, 20), (1, "terrain.hill-defended")
    assert cover("Raiders", 31, mound) == cover("Catapult", 32, mound, shooting=False) == defended
    assert cover("Raiders", 31, mound, shooting=False, first_round=False) is None
    assert cover("Outriders", 32, mound) is cover("Raiders", 29.9, mound) is None
    assert cover("Raiders", 40, mound, enemy_y=38, climbed=0) is None
    assert cover("Raiders", 40, mound, enemy_y=38, climbed=0, height_along_charge=True) == defended


@pytest.mark.parametrize(
    ("kind", "rule", "setting"),
    [
        ("wood", "terrain.wood", None),
        ("rocks", "terrain.rocks", "rocks_dense"),
        ("marsh", "terrain.field-swamp", "fields_as_woods"),
    ],
)
def test_dense_ground_defends_infantry_inside(kind, rule, setting):
    area = ground("t1", kind, 90, 40, 30, 20)
    assert cover("Raiders", 31, area) == (1, rule)
    assert cover("Raiders", 29, area) is cover("Outriders", 35, area) is None
    assert cover("Raiders", 31, area, marks={"exposed": True}) is None
    if setting:
        assert cover("Raiders", 31, area, **{setting: False}) is None


def test_built_up_ground_defends_everyone_all_over():
    town = ground("t1", "built-up", 90, 40, 30, 20)
    assert cover("Raiders", 40, town, enemy_y=38) == cover("Dusk Wings", 40, town) == (1, "terrain.built-up")


def test_a_ramp_defends_whoever_stands_higher():
    ramp = ground("t1", "ramp", 90, 40, 10, 20, height=200)
    assert cover("Outriders", 40, ramp) == (1, "terrain.ramps")
    assert cover("Outriders", 40, ramp, ramps_fortify=True) == (2, "terrain.ramps")
    assert cover("Outriders", 40, ramp, enemy_y=36) is None


def test_walls_shelter_those_behind_them():
    low, high = ground("t1", "wall", 90, 38.5, 30, 1), ground("t1", "high-wall", 90, 38.5, 30, 1)
    assert (cover("Raiders", 40, low), cover("Raiders", 40, high)) == ((1, "wm.terrain"), (2, "wm.terrain"))
    assert cover("Raiders", 40, low, enemy_y=60) is None


def test_only_infantry_attacks_fortified_stands_and_leaving_the_wall_is_at_half_pace():
    fort = ground("t1", "ramp", 90, 45, 20, 12, height=200), unit("B4", "Raiders", 90, 40)
    assert (
        commanded(unit("A4", "Lancers", 90, 25), *fort, ramps_fortify=True).refusal(
            "A", ORDER, "A4", target="B4"
        )
        == "wm.cover"
    )
    assert drag(commanded(unit("A4", "Billmen", 90, 25), *fort, ramps_fortify=True), "A4", 90, 40).answer == {
        "target": "B4",
        "initiative": True,
    }
    wall = ground("t1", "high-wall", 90, 21.5, 30, 1)
    assert drag(commanded(unit("A4", "Billmen", 90, 20), wall), "A4", 90, 50).allowance == 1000


def hidden_by(viewer_y, target_y, *given, back=False, **settings):
    game = battle(
        unit("A4", "Billmen", 90, viewer_y), unit("B4", "Raiders", 90, target_y), *given, **settings
    )
    board = board_of(game.table)
    viewer, target = (board.by_id[name] for name in (("B4", "A4") if back else ("A4", "B4")))
    return view_of(board, viewer, target).hidden_by


def test_sight_reaches_sixty_forwards_and_is_blocked_by_stands_but_not_characters():
    assert (hidden_by(20, 82), hidden_by(20, 82.1), hidden_by(20, 15)) == (None, "wm.sight", "wm.sight")
    assert hidden_by(20, 40, unit("A5", "Billmen", 90, 30)) == "wm.sight"
    assert hidden_by(20, 40, unit("A1", "Marshal", 90, 30)) is None


@pytest.mark.parametrize(
    ("kind", "rule"),
    [
        ("wood", "terrain.wood"),
        ("field", "terrain.field-swamp"),
        ("built-up", "terrain.built-up"),
        ("hill", "terrain.hill-sight"),
    ],
)
@pytest.mark.parametrize("back", [False, True])
def test_one_sees_two_centimetres_into_dense_ground_and_past_a_crest(kind, rule, back):
    area = ground("t1", kind, 90, 50, 40, 20)
    assert (hidden_by(20, 43, area, back=back), hidden_by(20, 43.1, area, back=back)) == (None, rule)


def test_a_hill_between_two_lower_stands_blocks_sight_and_rocks_do_not():
    assert hidden_by(20, 40, ground("t1", "hill", 90, 30, 40, 1)) == "terrain.hill-sight"
    assert hidden_by(20, 40, ground("t1", "rocks", 90, 30, 40, 10)) is None


def test_a_crest_may_be_read_as_hiding_one_way():
    mound = ground("t1", "hill", 90, 50, 40, 20)
    assert hidden_by(20, 50, mound, back=True, crest_mutual=False) is None
    assert hidden_by(20, 50, mound, crest_mutual=False) == "terrain.hill-sight"


def test_how_far_one_sees_past_a_crest_is_a_setting():
    mound = ground("t1", "hill", 90, 50, 40, 20)
    assert [hidden_by(20, y, mound, crest_depth=500) for y in (46, 46.1)] == [None, "terrain.hill-sight"]
