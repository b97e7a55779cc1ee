"""A design's default table, its set-up diagram, and why a table will not do for it."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from msgspec.structs import replace

from schiri_events.values import CM, DEGREE, Layout, Length, Piece, Pose, Terrain, Text, Value, Zone
from schiri_projections.table import Table
from schiri_rules.geometry.measure import gap, overlaps
from schiri_rules.geometry.shapes import zone_shape
from schiri_rules.kernel.scenario import Settings

from ..design.frame import Design
from ..design.objectives import Marker
from ..reading.problems import KeyPath
from ..vocabulary import BEYOND_RIVER
from .frame import free_zones
from .places import banks, outlines, point_at
from .placing import candidates, has_room, next_marker, proposed_spot, starting_spots
from .plan import Plan

SMALLEST_ZONE = 10 * CM
SMALLEST_AREA = CM
MARKER_SIZES = CM, 30 * CM

Misfits = Iterator[tuple[KeyPath, Text]]


def default_layout(plan: Plan) -> Layout:
    """The base game's usual terrain is spread over a table of another size, and gives way to markers."""
    stated, usual = plan.design.table, plan.vocabulary.layout
    width = usual.width if stated.width is None else plan.length(stated.width)
    depth = usual.depth if stated.depth is None else plan.length(stated.depth)
    table, terrain = Table(width=width, depth=depth), list[Terrain]()
    for n, piece in enumerate(stated.terrain or (), 1):
        pose, (wide, deep) = (
            Pose(*point_at(plan, table, piece.at), piece.turn * DEGREE),
            map(plan.length, piece.size),
        )
        label = plan.rule("terrain", str(n)) if piece.name else ""
        terrain.append(Terrain(piece.id or f"t{n}", piece.kind, pose, wide, deep, piece.oval, label=label))
    fixed = [marker for marker in plan.design.marker if marker.place in ("measured", "scattered")]
    spots = [
        (spot, plan.length(marker.size)) for marker in fixed for spot in starting_spots(plan, table, marker)
    ]
    for each in usual.terrain if stated.terrain is None else ():
        moved = replace(
            each, pose=Pose(each.pose.x * width // usual.width, each.pose.y * depth // usual.depth)
        )
        alone = Table(width=width, depth=depth, terrain={moved.id: moved})
        terrain += [moved] if all(has_room(plan, alone, *spot) for spot in spots) else []
    return Layout(width, depth, tuple(terrain))


def _is_on(table: Table, zone: Zone, least: int) -> bool:
    fits = min(zone.x, zone.y, table.width - zone.x - zone.width, table.depth - zone.y - zone.depth) >= 0
    return fits and min(zone.width, zone.depth) >= least


def _zones(plan: Plan, table: Table, zones: list[Zone]) -> Misfits:
    least = plan.length(plan.of(table).setup.gap)
    if not all(_is_on(table, zone, SMALLEST_ZONE) for zone in zones):
        yield ("setup",), Text("blocks.unfit.zone", {"least": Length(SMALLEST_ZONE)})
        return
    for one, other in combinations(zones, 2):
        room = min(one.width, one.depth, other.width, other.depth) - SMALLEST_ZONE
        if overlaps(zone_shape(one), zone_shape(other)):
            yield ("setup",), Text("blocks.unfit.zones-overlap")
        elif (most := gap(zone_shape(one), zone_shape(other)) + room) < least:
            yield ("setup", "gap"), Text("blocks.unfit.gap", {"most": Length(most)})


def _markers(plan: Plan, table: Table, marker: Marker, path: KeyPath) -> Misfits:
    name, size = {"objective": plan.rule("objective", marker.id)}, plan.length(marker.size)
    if not MARKER_SIZES[0] <= size <= MARKER_SIZES[1]:
        yield (
            (*path, "size"),
            Text("blocks.unfit.size", {"least": Length(MARKER_SIZES[0]), "most": Length(MARKER_SIZES[1])}),
        )
    elif marker.place == "in-turn":
        trial = table.copy()
        for placed in range(marker.number):
            if (spot := proposed_spot(plan, trial, marker)) is None:
                yield path, Text("blocks.unfit.crowded", {**name, "count": placed})
                return
            trial.put(next_marker(plan, trial, marker, spot))
    elif marker.place != "given":
        for x, y in dict.fromkeys(starting_spots(plan, table, marker)):
            if not has_room(plan, table, (x, y), size):
                yield (*path, "at"), Text("blocks.unfit.spot", {**name, "x": Length(x), "y": Length(y)})


def misfits(plan: Plan, layout: Layout, settings: Settings) -> Misfits:
    """Each with the key of the file that it bears on."""
    terrain = {piece.id: piece for piece in layout.terrain}
    table = Table(settings=dict(settings), width=layout.width, depth=layout.depth, terrain=terrain)
    design, (fewest, most) = plan.of(table), plan.design.players or (2, 2)
    for sides in dict.fromkeys((min(fewest, 3), min(most, 3))):
        zones = free_zones(plan, table, sides)
        if faults := list(_zones(plan, table, zones)):
            yield faults[0]
            return
        table.zones = {zone.id: zone for zone in zones}
    for place, marker in enumerate(design.marker):
        yield from _markers(plan, table, marker, ("marker", place))
    for place, site in enumerate(design.site):
        if (found := len(candidates(table, site))) < (site.count or 1):
            args: dict[str, Value] = {
                "objective": plan.rule("objective", site.id),
                "count": found,
                "least": site.count or 1,
            }
            yield ("site", place, "terrain"), Text("blocks.unfit.sites", args)
    for place, area in enumerate(design.area):
        if not all(_is_on(table, part, SMALLEST_AREA) for part in outlines(plan, table, area, zones)):
            yield ("area", place), Text("blocks.unfit.area", {"objective": plan.rule("objective", area.id)})
    places = [*(action.at for action in design.action), *(line.inside for line in design.score)]
    if (BEYOND_RIVER in places or any(area.shape == "banks" for area in design.area)) and not banks(table):
        yield ("table",), Text("blocks.unfit.river")


class Sketch(NamedTuple):
    """What a set-up diagram shows besides the terrain."""

    zones: list[Zone]
    """For deployment. Nobody has chosen one yet."""
    areas: list[Zone]
    markers: list[Piece]
    """Those that are placed by measurement before the game."""


def sketch(design: Design, layout: Layout, settings: Settings, sides: int = 2) -> Sketch:
    """Where a design's zones and objectives lie on a table, before any game."""
    plan, table = Plan(design), Table(settings=dict(settings), width=layout.width, depth=layout.depth)
    table.terrain, areas = {piece.id: piece for piece in layout.terrain}, list[Zone]()
    zones = free_zones(plan, table, sides)
    for area in design.area:
        parts = enumerate(outlines(plan, table, area, zones), 1)
        areas += [replace(part, id=f"{area.id}-{n}") for n, part in parts]
    for marker in design.marker:
        for spot in (
            starting_spots(plan, table, marker) if marker.place == "measured" and not marker.appears else ()
        ):
            table.put(next_marker(plan, table, marker, spot))
    return Sketch(zones, areas, list(table.pieces.values()))
