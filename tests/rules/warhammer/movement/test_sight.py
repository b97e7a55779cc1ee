import pytest

from schiri_events.values import INCH, Pose, Terrain
from schiri_rules.warhammer.samples import CAPTAIN, TRACKERS
from schiri_rules.warhammer.sight import face_touched, face_towards, sees
from tests.rules.warhammer.movement.field import at, facing_it, front_of, stage, strip, troops

BLOCK = troops("A1", at(24, 20))
FAR = facing_it("B1", BLOCK, 10 * INCH)


def visible(viewer, target, *between):
    table = stage(viewer, target, *between).table
    return sees(table, table.pieces[viewer.id], table.pieces[target.id])


@pytest.mark.parametrize(("beyond", "inside"), [(0, True), (3, False)])
def test_the_arc_runs_at_45_degrees_from_the_front_corners(beyond, inside):
    # The target's upper left corner lies on the line, 1000 right of the corner and 1000 ahead of it.
    pose = Pose(BLOCK.pose.x + 500 + 1000 + 100 + beyond, front_of(BLOCK) + 1000 - 100, 0)
    assert visible(BLOCK, troops("B1", pose, 1)) is inside


def test_only_skirmishers_see_behind_them():
    behind = troops("B1", at(24, 10))
    assert not visible(BLOCK, behind)
    assert visible(troops("A1", at(24, 20), 5, TRACKERS), behind)


@pytest.mark.parametrize(
    ("kind", "seen"), [("building", False), ("hill", False), ("wall", True), ("marsh", True)]
)
def test_hills_and_buildings_block_sight(kind, seen):
    assert visible(BLOCK, FAR, strip(kind, 24 * INCH, 2)) is seen


@pytest.mark.parametrize(("depth", "seen"), [(2 * INCH, True), (2 * INCH + 2, False)])
def test_sight_reaches_two_inches_into_a_wood(depth, seen):
    assert visible(BLOCK, FAR, strip("wood", FAR.pose.y - 100 - depth, 8)) is seen


def test_units_block_sight_but_not_from_or_onto_a_hill():
    screen, hill = troops("A2", at(24, 24), 20, files=20), strip("hill", 17 * INCH, 4)
    assert not visible(BLOCK, FAR, screen)
    assert visible(BLOCK, FAR, screen, hill) and visible(FAR, BLOCK, screen, hill)


@pytest.mark.parametrize(("reaching_in", "seen"), [(0, True), (3, True), (5, False)])
def test_a_line_that_grazes_a_building_is_clear_both_ways(reaching_in, seen):
    one, other = troops("A1", at(24, 20), 1, CAPTAIN), troops("B1", at(24, 30), 1, CAPTAIN)
    house = Terrain("t1", "building", Pose(24 * INCH - 900 + reaching_in, 25 * INCH), 2000, 1000)
    assert visible(one, other, house) is visible(other, one, house) is seen


@pytest.mark.parametrize(
    ("pose", "face"),
    [(at(24, 26, 180), "front"), (at(32, 20, 270), "right"), (at(16, 20, 90), "left"), (at(24, 12), "rear")],
)
def test_the_zone_of_a_charger(pose, face):
    assert face_towards(BLOCK, troops("B1", pose)) == face


def test_at_a_corner_the_side_touched_is_the_one_that_is_faced():
    x, y, _ = BLOCK.pose
    assert face_touched(BLOCK, troops("B1", Pose(x + 1000, y + 200, 18000))) == "front"
    assert face_touched(BLOCK, troops("B1", Pose(x + 600, y + 600, 27000))) == "right"
