"""The quick answers about outlines, against shapely's."""

from random import Random

import pytest
import shapely

from schiri_events.values import Pose, Terrain
from schiri_rules.geometry.bearings import heading
from schiri_rules.geometry.convex import (
    Patch,
    apart,
    clearance,
    collides,
    hides,
    holds,
    length_within,
    passage,
    runs_through,
    terrain_patch,
)
from schiri_rules.geometry.measure import SLACK
from schiri_rules.geometry.shapes import sweep

CASES = 1500


def spot(random):
    return random.randrange(3000), random.randrange(3000)


def patch(random):
    pose, size = Pose(*spot(random), random.randrange(36000)), (random.randint(50, 2000) for _ in range(2))
    return terrain_patch(Terrain("t1", "wood", pose, *size, oval=random.random() < 0.5))


def test_a_line_is_hidden_by_what_it_enters_deeper_than_contact():
    random, hidden = Random(1), 0
    for _ in range(CASES):
        ground, start, end = patch(random), spot(random), spot(random)
        line, inside = shapely.LineString([start, end]), ground.core.buffer(-SLACK, join_style="mitre")
        assert hides(ground, start, end) == line.intersects(inside)
        assert holds(ground, start) == ground.core.covers(shapely.Point(start))
        assert length_within(start, end, ground, 0) == pytest.approx(line.intersection(ground.core).length)
        most = random.randrange(600)
        assert runs_through(ground, start, end, most) == (round(line.intersection(ground.core).length) > most)
        hidden += line.intersects(inside)
    assert CASES / 5 < hidden < CASES * 4 / 5


def test_a_slide_meets_what_its_sweep_comes_within_the_margin_of():
    random, met = Random(2), 0
    for _ in range(CASES // 3):
        mover, other, way, length = patch(random), patch(random), heading(random.randrange(36000)), 1500
        end = Patch([(x + way[0] * length, y + way[1] * length) for x, y in mover.corners])
        distance, margin = sweep(mover, end).core.distance(other.core), random.choice((1, 254))
        stretch = passage(mover, way, length, other, margin)
        # Between the two, square corners may reach what round ones would not.
        assert stretch if distance < margin else stretch is None or distance < 2 * margin
        met += distance < margin
    assert CASES / 15 < met < CASES * 4 / 15


def test_rectangles_and_ovals_behave_like_any_outline_with_their_corners():
    random = Random(3)
    for _ in range(CASES // 2):
        one, other, way = patch(random), patch(random), heading(random.randrange(36000))
        plain, margin = (Patch(one.corners), Patch(other.corners)), random.choice((-2, 0, 4, 254))
        assert collides(one, other, margin) == collides(*plain, margin)
        assert apart(one, other) == apart(*plain)
        stretch = passage(plain[0], way, 900, plain[1], margin)
        assert passage(one, way, 900, other, margin) == (stretch and pytest.approx(stretch))
        assert clearance(one, other.centre) == pytest.approx(clearance(plain[0], plain[1].centre))
