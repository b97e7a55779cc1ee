"""Prints a hash of the bits of each kind of geometry, to compare between computers."""

from hashlib import sha256
from math import dist, hypot
from random import Random

import shapely

from schiri_events.values import FULL_TURN, Base, Pose, Terrain
from schiri_rules.geometry.bearings import heading
from schiri_rules.geometry.shapes import block, disc, ground, segment
from schiri_rules.geometry.trigonometry import asin, atan2, rough_atan2
from schiri_rules.geometry.upright import Block, off_segment


def corners(geometries):
    return shapely.get_coordinates(geometries).tolist()


def samples():
    random = Random(1)
    points = [(random.random() * 9000 - 4500, random.random() * 9000 - 4500) for _ in range(6000)]
    poses = [Pose(round(x), round(y), n * 1500 % FULL_TURN) for n, (x, y) in enumerate(points[:300])]
    blocks = [block(pose, Base(200, 200), 5, 4) for pose in poses]
    areas = [shape.area for shape in blocks]
    areas += [ground(Terrain("t", "wood", pose, 900, 600, True)).area for pose in poses]
    rounded = [shape.area for p in points[:60] for shape in (disc(p, 125), segment((0, 0), p, 125))]
    yield "headings", [heading(facing) for facing in range(FULL_TURN)]
    yield "angles", [(atan2(y, x), rough_atan2(y, x), asin(x / 4500)) for x, y in points]
    yield "lengths", [(hypot(*point), dist(point, points[0])) for point in points]
    yield "round-edges", corners(rounded)
    yield "mitres", [corners(shapely.buffer(areas + rounded, by, join_style="mitre")) for by in (3, -3)]
    yield "shortest-lines", [corners(shapely.shortest_line(areas[n:300], areas[: 300 - n])) for n in (1, 6)]
    spots = [complex(*point) for point in points]
    walls = [Block("t", "wall", pose, 1, 0, 900, 300) for pose in poses]
    pairs = zip(walls, spots, spots[1:], strict=False)
    yield "upright", [(w.beside(a, 125), w.span(a, b), off_segment(a, b, 0j)) for w, a, b in pairs]


def fingerprints():
    return [f"{name} {sha256(repr(values).encode()).hexdigest()[:16]}" for name, values in samples()]


if __name__ == "__main__":
    print(*fingerprints(), sep="\n")
