"""The default table, the corner zones, and how a table or an army can break the scenario's limits."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import compress

from msgspec.structs import replace

from schiri_events.values import DEGREE, INCH, Army, Layout, Length, Pose, Terrain, Text, Zone
from schiri_rules.geometry.bearings import inches
from schiri_rules.geometry.measure import overlaps
from schiri_rules.geometry.shapes import Shape, ground, zone_shape
from schiri_rules.kernel.scenario import Settings

from ...troops.vocabulary import Slot
from .terms import HEROES, POINTS, SITE_COUNT, WIDE_TABLE, ZONE_DEPTH, ZONE_WIDTH

WIDE = 72 * INCH
CORNERS = ("north-west", "north-east", "south-east", "south-west")
"""Clockwise."""
LEAST_CORE = 2
MOST = {Slot.LORD: 0, Slot.SPECIAL: 3, Slot.RARE: 1}

_TERRAIN = (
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
)
_LABELS = {6: "hunt.west-hill", 7: "hunt.east-hill"}
LAYOUT = Layout(
    48 * INCH,
    48 * INCH,
    tuple(
        Terrain(
            f"t{n}",
            kind,
            Pose(inches(x), inches(y), turn * DEGREE),
            inches(width),
            inches(depth),
            oval,
            label=_LABELS.get(n, ""),
        )
        for n, (kind, x, y, turn, width, depth, oval) in enumerate(_TERRAIN, 1)
    ),
)


def as_played(layout: Layout, settings: Settings) -> Layout:
    """The wide table has the same terrain, spread out."""
    if not settings.get(WIDE_TABLE.id) or layout.width >= WIDE:
        return layout
    spread = (replace(t, pose=t.pose._replace(x=t.pose.x * WIDE // layout.width)) for t in layout.terrain)
    return Layout(WIDE, layout.depth, tuple(spread))


def corner_zones(width: int, depth: int, settings: Settings) -> list[Zone]:
    wide, deep = int(settings[ZONE_WIDTH.id]), int(settings[ZONE_DEPTH.id])
    origins = (0, depth - deep), (width - wide, depth - deep), (width - wide, 0), (0, 0)
    return [Zone(name, x, y, wide, deep) for name, (x, y) in zip(CORNERS, origins, strict=True)]


@lru_cache(maxsize=256)
def _clear_of(zones: tuple[Zone, ...], shapes: tuple[Shape, ...]) -> list[bool]:
    return [not any(overlaps(shape, zone_shape(zone)) for zone in zones) for shape in shapes]


def outside(terrain: Collection[Terrain], zones: Iterable[Zone]) -> list[Terrain]:
    return list(compress(terrain, _clear_of(tuple(zones), tuple(map(ground, terrain)))))


def layout_objections(layout: Layout, settings: Settings) -> Iterator[Text]:
    layout = as_played(layout, settings)
    zones = corner_zones(layout.width, layout.depth, settings)
    width, depth = 2 * zones[0].width, 2 * zones[0].depth
    if layout.width < width or layout.depth < depth:
        yield Text("hunt.table-too-small", {"width": Length(width), "depth": Length(depth)})
    found, needed = len(outside(layout.terrain, zones)), int(settings[SITE_COUNT.id])
    if found < needed:
        yield Text("hunt.too-little-terrain", {"count": found, "needed": needed})


def army_objections(army: Army, settings: Settings) -> Iterator[Text]:
    slots = Counter(unit.slot for unit in army.units)
    heroes = slots[Slot.HERO] + slots[Slot.LORD]
    if army.points > int(settings[POINTS.id]):
        yield Text("hunt.too-many-points", {"points": army.points, "most": settings[POINTS.id]})
    if heroes > int(settings[HEROES.id]):
        yield Text("hunt.too-many-heroes", {"count": heroes, "most": settings[HEROES.id]})
    if not heroes:
        yield Text("hunt.no-general")
    if slots[Slot.CORE] < LEAST_CORE:
        yield Text("hunt.too-few-core", {"count": slots[Slot.CORE], "least": LEAST_CORE})
    for slot, most in MOST.items():
        if slots[slot] > most:
            yield Text("hunt.too-many-in-slot", {"slot": slot, "count": slots[slot], "most": most})
