from math import inf
from random import Random

import pytest
import shapely

from schiri_events.values import Base, Pose
from schiri_rules.geometry.clipping import area_beyond, clipped, within_bands
from schiri_rules.geometry.nearby import near
from schiri_rules.geometry.shapes import Shape, block, disc, segment

SQUARE = [(0, 10), (10, 10), (10, 0), (0, 0)]


def test_a_line_is_inside_where_it_is_in_every_band():
    assert within_bands([(2, 6, 8), (-4, 4, -8)]) == (0.25, 0.5)
    assert within_bands([(2, 6, 8), (-1, 4, -8)]) is None
    assert within_bands([(-6, -2, 1)]) is None
    assert within_bands([(-6, -2, 1)], -inf, inf) == (-6, -2)


def test_a_line_along_an_edge_is_inside_only_if_grazing_counts():
    assert (within_bands([(0, 6, 0)]), within_bands([(0, 6, 0)], grazing=True)) == (None, (0, 1))


def test_an_outline_is_cut_at_a_line():
    assert sorted(clipped(SQUARE, 1, 0, 4)) == [(0, 0), (0, 10), (4, 0), (4, 10)]
    assert (area_beyond(SQUARE, [(1, 0, 4), (0, 1, 5)]), area_beyond(SQUARE, [(1, 0, 11)])) == (30, 0)


def test_near_keeps_what_is_just_within_reach():
    assert near([129, 130, 131], disc((0, 0), 10), 100, lambda x: disc((x, 0), 20)) == [129, 130]


def test_round_edges_are_the_polygons_that_shapely_draws():
    random = Random(1)
    for _ in range(40):
        start, end = [(random.randrange(2000), random.randrange(2000)) for _ in range(2)]
        outline = block(Pose(*start, random.randrange(36000)), Base(400, 200)).corners
        for shape in disc(start, 125), segment(start, end, 125), Shape(outline, radius=125):
            drawn = shape.core.buffer(125)
            assert shapely.hausdorff_distance(shape.area, drawn) == pytest.approx(0, abs=1e-6)
            assert shape.outline() == Shape(drawn.exterior.coords[:-1]).outline()
