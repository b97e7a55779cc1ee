"""What each kind of terrain does."""

from enum import StrEnum
from operator import itemgetter

from schiri_events.values import Terrain
from schiri_projections.table import Table
from schiri_rules.geometry.convex import terrain_patch
from schiri_rules.geometry.nearby import Index, boxes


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
    return next((kind for kind in Going if kind in terrain.traits), GOING.get(terrain.kind, Going.OPEN))


class Landscape:
    """The outlines of the terrain, sorted by what it does."""

    def __init__(self, table: Table) -> None:
        parts = [(terrain_patch(piece), piece.kind, going(piece)) for piece in table.terrain.values()]
        self.impassable = boxes(patch for patch, _, kind in parts if kind == Going.IMPASSABLE)
        rough = [(patch, COST_PER_INCH[kind]) for patch, _, kind in parts if kind in COST_PER_INCH]
        self.rough = Index(rough, itemgetter(0))
        """Each with what an inch costs there."""
        self.obstacles = boxes(patch for patch, _, kind in parts if kind == Going.OBSTACLE)
        self.hills = boxes(patch for patch, kind, _ in parts if kind == HILL)
        self.woods = boxes(patch for patch, kind, _ in parts if kind == WOOD)
        screens = [(patch, kind) for patch, kind, _ in parts if kind in (HILL, WOOD, *_TALL)]
        self.screens = Index(screens, itemgetter(0))
        """What may block sight, each with its kind."""
