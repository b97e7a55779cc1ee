from itertools import pairwise
from random import Random

import pytest
import shapely

from schiri_events.values import INCH, Pose, Terrain
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import to_local, to_table
from schiri_rules.geometry.convex import patch_of
from schiri_rules.geometry.measure import gap, length_inside, line_is_clear, overlaps
from schiri_rules.geometry.shapes import footprint, ground
from schiri_rules.warhammer.board.aim import is_in_reach
from schiri_rules.warhammer.board.sight import (
    FACES,
    extent_from,
    face_touched,
    face_towards,
    faces_towards,
    sees,
)
from schiri_rules.warhammer.troops.samples import CAPTAIN, TRACKERS
from tests.rules.warhammer.field import at, facing_it, front_of, stage, strip, troops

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


def anywhere(random):
    return Pose(random.randrange(20 * INCH), random.randrange(20 * INCH), random.randrange(36000))


def scattered(random, count):
    units = []
    while len(units) < count:
        unit = troops(f"A{len(units)}", anywhere(random), random.randint(1, 24), files=random.randint(1, 8))
        if not any(overlaps(footprint(unit), footprint(other)) for other in units):
            units.append(unit)
    return units


def with_middles(ring):
    return ring + [((x0 + x1) / 2, (y0 + y1) / 2) for (x0, y0), (x1, y1) in pairwise(ring)]


def plainly_sees(viewer, target, all_round, units, hill, wood):
    own, other = footprint(viewer), footprint(target)
    eyes, part = with_middles([*own.corners, own.corners[0]]), other.area
    if not all_round:
        (left, front), (right, _) = (to_local(viewer.pose, corner) for corner in own.corners[:2])
        far = 100 * INCH
        arc = (left, front), (right, front), (right + far, front + far), (left - far, front + far)
        part = part.intersection(shapely.Polygon([to_table(viewer.pose, *point) for point in arc]))
        eyes = with_middles(list(own.corners[:2]))
    marks = with_middles([(x, y) for x, y in shapely.get_coordinates(part).tolist()])
    overlooks = any(shapely.contains_xy(hill.area, *shape.centre) for shape in (own, other))
    blockers = (
        [] if overlooks else [hill, *(footprint(unit) for unit in units if unit not in (viewer, target))]
    )
    return any(
        line_is_clear(eye, mark, blockers) and length_inside(eye, mark, wood) <= 2 * INCH
        for eye in eyes
        for mark in marks
    )


def test_sight_is_what_trying_every_line_gives():
    random, answers = Random(1), []
    for _ in range(20):
        units = scattered(random, 10)
        hill, wood = (
            Terrain(kind, kind, anywhere(random), 2000, 1200, oval=True) for kind in ("hill", "wood")
        )
        table = Table(terrain={"hill": hill, "wood": wood}, pieces={unit.id: unit for unit in units})
        for target in units[1:]:
            for all_round in False, True:
                answers.append(sees(table, units[0], target, all_round))
                assert answers[-1] == plainly_sees(
                    units[0], target, all_round, units, ground(hill), ground(wood)
                )
    assert 100 < sum(answers) < len(answers) - 100


def test_extents_zones_and_ranges_are_what_the_corners_give():
    random = Random(2)
    for _ in range(300):
        unit, other = scattered(random, 2)
        rights, aheads = zip(
            *(to_local(unit.pose, corner) for corner in footprint(other).corners), strict=True
        )
        assert extent_from(unit, other) == pytest.approx((min(rights), max(rights), min(aheads), max(aheads)))

        (left, front), _, (right, rear), _ = (
            to_local(unit.pose, corner) for corner in footprint(unit).corners
        )
        votes, files = dict.fromkeys(FACES, 0), other.files
        for file in range(files):
            x, y = to_local(unit.pose, to_table(other.pose, 200 * file - 100 * (files - 1), 100))
            beyond = y - front, x - right, rear - y, left - x
            for face, far in zip(FACES, beyond, strict=True):
                votes[face] += far >= max(beyond) - 1
        assert faces_towards(unit, other) == [face for face in FACES if votes[face] == max(votes.values())]

        length = gap(footprint(unit), footprint(other))
        for reach in length - 1, length, random.randrange(20 * INCH):
            assert is_in_reach(patch_of(unit), patch_of(other), reach) == (length <= reach)
