from random import Random

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from schiri_events.values import DEGREE, Base, Piece, Pose, Profile
from schiri_rules.geometry.bearings import advance, bearing, distance, follow, heading, pivot
from schiri_rules.geometry.frames import box_round, closest_approach, point_of_contact, slid, slide_through
from schiri_rules.geometry.measure import gap, line_is_clear, nearest_points, overlaps, touches
from schiri_rules.geometry.shapes import Shape, block, disc, footprint, segment, stands, sweep

SQUARE = Base(200, 200)
SEEDED = settings(derandomize=True, max_examples=80, deadline=None, database=None)
spots = st.integers(-2000, 2000)
poses = st.builds(Pose, spots, spots, st.integers(0, 35999))


def test_bearings_run_clockwise_from_up_the_table():
    assert [bearing((0, 0), end) for end in ((0, 5), (5, 0), (0, -5), (-5, 5))] == [0, 9000, 18000, 31500]
    assert advance(Pose(0, 0, 30 * DEGREE), 1000) == Pose(500, 866, 3000)
    assert pivot(Pose(0, 0), (100, 0), 90 * DEGREE) == Pose(100, 100, 9000)
    assert follow(Pose(100, 0), Pose(0, 0), Pose(0, 0, 9000)) == Pose(0, -100, 9000)


def test_a_block_grows_backwards_from_its_front_rank():
    shape = footprint(Piece("A1", "unit", "A", Profile("Spears"), 11, pose=Pose(0, 0), files=5))
    assert (shape.left, shape.right, shape.top, shape.bottom) == (-500, 500, 100, -500)


def test_round_bases_measure_exactly_from_edge_to_edge():
    one, other = disc((0, 0), 125), disc((3000, 4000), 200)
    assert (gap(one, other), nearest_points(one, other)) == (4675, ((75, 100), (2880, 3840)))


def test_m4_touching_is_contact_and_no_overlap():
    here = block(Pose(0, 0), SQUARE)
    places = [block(Pose(x, 0), SQUARE) for x in (204, 200, 190)]
    assert [(touches(here, there), overlaps(here, there)) for there in places] == [
        (False, False),
        (True, False),
        (True, True),
    ]


def test_a_sweep_meets_what_lies_between_its_ends():
    path = sweep(block(Pose(0, 0), SQUARE), block(Pose(0, 2000), SQUARE))
    assert overlaps(path, disc((150, 1000), 60)) and not overlaps(path, disc((160, 1000), 60))


def test_m5_a_line_that_grazes_an_edge_is_clear():
    wall = [block(Pose(0, 0), SQUARE)]
    assert line_is_clear((100, -900), (100, 900), wall) and not line_is_clear((90, -900), (90, 900), wall)


@SEEDED
@given(poses, poses, poses)
def test_m5_swapping_the_ends_changes_neither_sight_nor_distance(a, b, between):
    wall = [block(between, Base(900, 300))]
    assert line_is_clear(a.point, b.point, wall) == line_is_clear(b.point, a.point, wall)
    one, other = block(a, SQUARE, 3, 2), block(b, Base(250, 250, round=True))
    assert gap(one, other) == gap(other, one)
    assert gap(one, other) == 0 or abs(distance(*nearest_points(one, other)) - gap(one, other)) <= 2


def some_shape(random):
    """Often square to the table and on a coarse grid, where ties and exact contact are common."""
    coarse = random.random() < 0.4
    x, y = (random.randrange(0, 1500, 50 if coarse else 1) for _ in range(2))
    pose = Pose(x, y, random.randrange(0, 36000, 4500 if coarse else 1))
    return random.choice(
        (
            block(pose, SQUARE, random.randint(1, 5), random.randint(1, 4)),
            block(pose, Base(250, 500)),
            stands((pose, advance(pose, 200)), Base(400, 200)),
            disc(pose.point, random.choice((0, 125))),
            segment(pose.point, advance(pose, 900).point),
        )
    )


def test_the_formulas_for_rectangles_agree_with_shapely():
    random, met = Random(1), 0
    for _ in range(1500):
        a, b = some_shape(random), some_shape(random)
        plain = [Shape(*shape.parts, radius=shape.radius) for shape in (a, b)]
        plain[0].frames = plain[1].frames = ()
        assert a.frames and b.frames
        assert (gap(a, b), overlaps(a, b)) == (gap(*plain), overlaps(*plain))
        # A point half way between two whole numbers may be rounded to either.
        assert max(map(distance, nearest_points(a, b), nearest_points(*plain))) <= 1
        met += overlaps(a, b)
    assert 100 < met < 1000


def some_block(random):
    pose = Pose(
        random.randrange(3000), random.randrange(3000), random.randrange(0, 36000, random.choice((1, 4500)))
    )
    return pose, random.randint(1, 5), random.randint(1, 4)


def test_a_sliding_rectangle_comes_as_near_as_its_sweep_and_first_touches_at_a_corner():
    random, met = Random(2), 0
    for _ in range(600):
        (pose, *size), (there, *other_size) = some_block(random), some_block(random)
        mover, other = block(pose, SQUARE, *size), block(there, SQUARE, *other_size)
        (own,), (theirs,), way = mover.frames, other.frames, heading(random.randrange(0, 36000, 500))
        assert box_round(own) == pytest.approx((mover.left, mover.bottom, mover.right, mover.top))

        def after(length, mover=mover, way=way):
            return Shape([(x + way[0] * length, y + way[1] * length) for x, y in mover.corners])

        least = sweep(mover, after(1500)).core.distance(other.core)
        assert closest_approach(own, way, 1500, theirs) == pytest.approx(least, abs=1e-6)
        if stretch := slide_through(own, way, theirs, 0.0):
            point = shapely.Point(point_of_contact(slid(own, way, stretch[0]), theirs))
            assert max(point.distance(other.core), point.distance(after(stretch[0]).core)) < 1e-6
            met += 1
    assert met > 100
