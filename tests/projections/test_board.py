from msgspec.structs import replace

from schiri_events.values import Piece, Pose, Profile, Terrain
from schiri_projections.table import Table

SCOUT = Piece("A1", "unit", "A", Profile("Scout"), pose=Pose(0, 0))


def all_that_it_sees(table):
    return list(table.pieces.values()), list(table.terrain), table.settings, table.round, table.notes


def test_a_board_follows_pieces_terrain_and_settings_and_can_read_nothing_that_it_would_miss():
    table = Table(round=3, notes={"night": True})
    assert table.board(all_that_it_sees) == ([], [], {}, 0, {})
    table.put(SCOUT)
    assert table.board(all_that_it_sees)[0] == [SCOUT]
    table.terrain = {"t1": Terrain("t1", "wood", Pose(0, 0), 10, 10)}
    assert table.board(all_that_it_sees)[1] == ["t1"]
    table.settings = {"edition": "7th"}
    assert table.board(all_that_it_sees) == ([SCOUT], ["t1"], {"edition": "7th"}, 0, {})


def test_a_copy_that_is_changed_has_a_board_of_its_own_and_the_same_landscape():
    def lie_of_the_land(table):
        return all_that_it_sees(table)

    table = Table()
    board, landscape = table.board(all_that_it_sees), table.landscape(lie_of_the_land)
    twin = table.copy()
    twin.put(SCOUT)
    assert twin.board(all_that_it_sees)[0] == [SCOUT] and table.board(all_that_it_sees) is board
    assert twin.landscape(lie_of_the_land) is landscape


def test_a_piece_is_surveyed_again_when_it_or_the_landscape_changes_and_cannot_see_the_others():
    def survey(table, piece):
        return [piece.pose, list(table.terrain), list(table.pieces), table.round]

    table = Table(round=3)
    table.put(SCOUT)
    table.put(replace(SCOUT, id="A2"))
    before, twin = table.by_piece(survey), table.copy()
    table.put(replace(SCOUT, pose=Pose(5, 0)))
    assert table.by_piece(survey)["A1"] == [Pose(5, 0), [], [], 0]
    assert table.board(lambda bare: bare.by_piece(survey))["A2"] is before["A2"]
    assert twin.by_piece(survey)["A1"] == [Pose(0, 0), [], [], 0]
    table.terrain = {"t1": Terrain("t1", "wood", Pose(0, 0), 10, 10)}
    assert table.by_piece(survey)["A2"] == [Pose(0, 0), ["t1"], [], 0]
