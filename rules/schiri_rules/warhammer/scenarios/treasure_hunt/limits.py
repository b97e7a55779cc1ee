"""The default table, the corner zones, and how a table or an army can break the scenario's limits."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from schiri_rules.geometry.nearby import boxes
from schiri_rules.kit import (
    INCH,
    Army,
    Layout,
    Length,
    Settings,
    Terrain,
    Text,
    Zone,
    ground,
    overlaps,
    zone_shape,
)

from ...battlefield import lay_out
from ...troops.vocabulary import Slot
from .settings import HEROES, POINTS, SITE_COUNT, WIDE_TABLE, ZONE_DEPTH, ZONE_WIDTH

WIDE = 72 * INCH
CORNERS = ("north-west", "north-east", "south-east", "south-west")
"""Clockwise."""
LEAST_CORE = 2
MOST = {Slot.LORD: 0, Slot.SPECIAL: 3, Slot.RARE: 1}

LAYOUT = lay_out(
    48,
    48,
    # kind, x, y, bearing, width, depth, oval
    ("tower", 24, 24, 45, 2.5, 2.5, False),
    ("wood", 24, 39, 0, 7, 5, True),
    ("ruin", 39, 24, 15, 4, 5, False),
    ("marsh", 24, 9, 0, 7, 4.5, True),
    ("rubble", 9, 24, 345, 4, 5, False),
    ("hill", 16.5, 29.5, 325, 7, 4.5, True),
    ("hill", 31.5, 18.5, 325, 7, 4.5, True),
    ("hedge", 31, 30, 45, 4, 0.5, False),
    ("wall", 17, 18, 45, 4, 0.5, False),
    labels={"t6": "hunt.west-hill", "t7": "hunt.east-hill"},
)


def as_played(layout: Layout, settings: Settings) -> Layout:
    """The layout as it is played. On the wide table the same terrain is spread out."""
    if not WIDE_TABLE.of(settings) or layout.width >= WIDE:
        return layout
    spread = (replace(t, pose=t.pose._replace(x=t.pose.x * WIDE // layout.width)) for t in layout.terrain)
    return Layout(WIDE, layout.depth, tuple(spread))


def corner_zones(width: int, depth: int, settings: Settings) -> list[Zone]:
    wide, deep = ZONE_WIDTH.of(settings), ZONE_DEPTH.of(settings)
    origins = (0, depth - deep), (width - wide, depth - deep), (width - wide, 0), (0, 0)
    return [Zone(name, x, y, wide, deep) for name, (x, y) in zip(CORNERS, origins, strict=True)]


def outside(terrain: Iterable[Terrain], zones: Collection[Zone]) -> list[Terrain]:
    """The terrain pieces that reach into none of the zones."""
    shapes, found = boxes(map(zone_shape, zones)), []
    for piece in terrain:
        own = ground(piece)
        if not any(overlaps(own, zone) for zone in shapes.near(own)):
            found.append(piece)
    return found


def layout_objections(layout: Layout, settings: Settings) -> Iterator[Text]:
    layout = as_played(layout, settings)
    zones = corner_zones(layout.width, layout.depth, settings)
    width, depth = 2 * zones[0].width, 2 * zones[0].depth
    if layout.width < width or layout.depth < depth:
        yield Text("hunt.table-too-small", {"width": Length(width), "depth": Length(depth)})
    found, needed = len(outside(layout.terrain, zones)), SITE_COUNT.of(settings)
    if found < needed:
        yield Text("hunt.too-little-terrain", {"count": found, "needed": needed})


def army_objections(army: Army, settings: Settings) -> Iterator[Text]:
    slots = Counter(unit.slot for unit in army.units)
    heroes = slots[Slot.HERO] + slots[Slot.LORD]
    if army.points > POINTS.of(settings):
        yield Text("hunt.too-many-points", {"points": army.points, "most": POINTS.of(settings)})
    if heroes > HEROES.of(settings):
        yield Text("hunt.too-many-heroes", {"count": heroes, "most": HEROES.of(settings)})
    if not heroes:
        yield Text("hunt.no-general")
    if slots[Slot.CORE] < LEAST_CORE:
        yield Text("hunt.too-few-core", {"count": slots[Slot.CORE], "least": LEAST_CORE})
    for slot, most in MOST.items():
        if slots[slot] > most:
            yield Text("hunt.too-many-in-slot", {"slot": slot, "count": slots[slot], "most": most})
