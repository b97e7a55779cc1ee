"""How the stands of a unit lie to each other, and to those of others."""

from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import pairwise, permutations
from math import dist

from schiri_events.values import DEGREE, FULL_TURN, Base, Pose
from schiri_rules.geometry.bearings import HALF_TURN, QUARTER_TURN, to_local, to_table, turn_between
from schiri_rules.geometry.shapes import Shape, block
from schiri_rules.geometry.sliding import TOUCH, clip, meet

Stands = tuple[Pose, ...]
_MOST_TO_PERMUTE = 4


class Formation(StrEnum):
    KEEP = "keep"
    LINE = "line"
    COLUMN = "column"
    RANKS = "ranks"
    """A brigade's units, each in line, one behind the other."""
    WRAP = "wrap"
    """A charge whose spare stands go round the flank."""


class Edge(StrEnum):
    FRONT = "front"
    LEFT = "left"
    RIGHT = "right"
    REAR = "rear"
    CORNER = "corner"


OUTWARDS = {Edge.FRONT: 0, Edge.RIGHT: QUARTER_TURN, Edge.REAR: HALF_TURN, Edge.LEFT: 3 * QUARTER_TURN}
"""The bearing of each edge from a stand's facing."""


def beside(pose: Pose, right: float, ahead: float, turn: int = 0) -> Pose:
    x, y = to_table(pose, right, ahead)
    return Pose(round(x), round(y), (pose.facing + turn) % FULL_TURN)


@lru_cache(maxsize=4096)
def in_line(centre: Pose, base: Base, count: int) -> Stands:
    return tuple(beside(centre, (n - (count - 1) / 2) * base.width, 0) for n in range(count))


def in_column(centre: Pose, base: Base, count: int) -> Stands:
    return tuple(beside(centre, 0, ((count - 1) / 2 - n) * base.depth) for n in range(count))


def centre_of(stands: Stands) -> Pose:
    x, y = sum(stand.x for stand in stands), sum(stand.y for stand in stands)
    return Pose(round(x / len(stands)), round(y / len(stands)), stands[0].facing)


def parallel(a: Pose, b: Pose) -> bool:
    return abs(turn_between(a.facing, b.facing)) <= DEGREE


@lru_cache(maxsize=4096)
def formation_of(stands: Stands, base: Base) -> Formation | None:
    """Whether stands form a line or a column; None if neither. A single stand counts as a column."""
    if not all(parallel(stands[0], stand) for stand in stands):
        return None
    places = [to_local(stands[0], stand.point) for stand in stands]
    for formation, along, step in (Formation.COLUMN, 1, base.depth), (Formation.LINE, 0, base.width):
        straight = all(abs(place[1 - along]) <= TOUCH for place in places)
        spots = sorted(place[along] for place in places)
        if straight and all(abs(b - a - step) <= TOUCH for a, b in pairwise(spots)):
            return formation
    return None


def connected(shapes: Sequence[Shape]) -> bool:
    reached, others = list(shapes[:1]), list(shapes[1:])
    for shape in reached:
        near = [other for other in others if meet(shape, other)]
        reached += near
        others = [other for other in others if other not in near]
    return not others


def shapes_of(stands: Stands, base: Base) -> list[Shape]:
    return [block(stand, base) for stand in stands]


def stride(start: Pose, end: Pose, base: Base) -> float:
    """The length of a stand's move, which is that of the corner that travels farthest."""
    if start.facing == end.facing:
        return dist(start[:2], end[:2])
    return max(map(dist, block(start, base).corners, block(end, base).corners))


def matched(stands: Stands, places: Stands, base: Base) -> Stands:
    """The places, in the order that lets the stands reach them by the shortest move."""
    if len(stands) > _MOST_TO_PERMUTE:
        return min(places, places[::-1], key=lambda order: dist(stands[0][:2], order[0][:2]))
    cost = [{place: round(stride(stand, place, base)) for place in places} for stand in stands]
    return min(
        permutations(places),
        key=lambda order: sorted((row[place] for row, place in zip(cost, order, strict=True)), reverse=True),
    )


@lru_cache(maxsize=8192)
def edge_touching(stand: Pose, base: Base, other: Shape) -> Edge | None:
    """With which of its edges a stand touches a shape."""
    own = block(stand, base)
    if not meet(own, other):
        return None
    front_left, front_right, rear_right, rear_left = own.corners
    for edge, (ax, ay), (bx, by) in (
        (Edge.FRONT, front_left, front_right),
        (Edge.LEFT, rear_left, front_left),
        (Edge.RIGHT, front_right, rear_right),
        (Edge.REAR, rear_right, rear_left),
    ):
        inset = 2 * TOUCH / dist((ax, ay), (bx, by))
        dx, dy = (bx - ax) * inset, (by - ay) * inset
        if clip((ax + dx, ay + dy), (bx - dx, by - dy), other, TOUCH):
            return edge
    return Edge.CORNER


def backs_up(stand: Pose, fighter: Pose, base: Base, *, only_behind: bool = False) -> bool:
    """Whether a stand is placed to support another: facing the same way, directly beside or behind it."""
    if abs(stand.x - fighter.x) + abs(stand.y - fighter.y) > 2 * (base.width + base.depth):
        return False
    right, ahead = to_local(fighter, stand.point)
    behind = abs(right) <= TOUCH and abs(ahead + base.depth) <= TOUCH
    alongside = abs(ahead) <= TOUCH and abs(abs(right) - base.width) <= TOUCH
    return parallel(stand, fighter) and (behind or (alongside and not only_behind))
