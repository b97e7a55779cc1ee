"""What each kind of terrain does."""

from enum import StrEnum

from msgspec import Struct

from schiri_events.values import Terrain
from schiri_rules.geometry.convex import Patch


class Going(StrEnum):
    """A terrain piece that has one of these among its traits is that, whatever its kind."""

    OPEN = "open"
    DIFFICULT = "difficult"
    VERY_DIFFICULT = "very-difficult"
    OBSTACLE = "obstacle"
    IMPASSABLE = "impassable"


HILL = "hill"
WOOD = "wood"
GOING = {
    HILL: Going.OPEN,
    WOOD: Going.DIFFICULT,
    "marsh": Going.DIFFICULT,
    "rubble": Going.DIFFICULT,
    "ruin": Going.DIFFICULT,
    "rocks": Going.VERY_DIFFICULT,
    "field": Going.OPEN,
    "road": Going.OPEN,
    "wall": Going.OBSTACLE,
    "hedge": Going.OBSTACLE,
    "building": Going.IMPASSABLE,
    "tower": Going.IMPASSABLE,
    "high-wall": Going.IMPASSABLE,
    "lake": Going.IMPASSABLE,
}
COST_PER_INCH = {Going.DIFFICULT: 2, Going.VERY_DIFFICULT: 4}
_TALL = ("building", "tower", "high-wall")


def going(terrain: Terrain) -> Going:
    stated = [kind for kind in Going if kind in terrain.traits] if terrain.traits else ()
    return stated[0] if stated else GOING.get(terrain.kind, Going.OPEN)


class Landscape(Struct, eq=False):
    impassable: list[Patch]
    rough: list[tuple[Patch, int]]
    """With what an inch costs there."""
    obstacles: list[Patch]
    hills: list[Patch]
    woods: list[Patch]
    tall: list[Patch]
