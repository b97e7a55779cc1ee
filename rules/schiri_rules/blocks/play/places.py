"""Where the objectives are, and the parts of the table that have names."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from schiri_events.values import CM, INCH, Figure, Piece, Point, Scalar, Side, Terrain, Zone
from schiri_projections.table import Table
from schiri_rules.geometry.measure import gap
from schiri_rules.geometry.nearby import Index
from schiri_rules.geometry.shapes import Shape, disc, footprint, ground, zone_shape

from ..design.objectives import Area, Marker, Objective, Site
from ..design.own import OwnMarker, OwnSite
from ..design.values import Position, Size, coordinate
from ..vocabulary import BEYOND_RIVER
from .plan import Plan

MARKER = "objective"
"""The kind of piece that a marker is."""
EDGE = INCH
"""A unit this near to a table edge has reached it."""
STRIPS = 3


class Thing(Struct, frozen=True):
    """One marker, terrain piece or area. It has no shapes where only the players know its place."""

    id: str
    shapes: tuple[Shape, ...]
    conditions: Mapping[str, Scalar] = {}

    @property
    def figures(self) -> tuple[Figure, ...]:
        return tuple(Figure("area", shape.outline()) for shape in self.shapes)


def site_mark(site: Site) -> str:
    return f"objective.{site.id}"


def state_mark(objective: str, state: str) -> str:
    return f"state.{objective}.{state}"


def state_marks(objective: Objective) -> dict[str, str]:
    """Each state's condition, in their order."""
    is_own = isinstance(objective, OwnMarker | OwnSite)
    states = objective.states if isinstance(objective, Marker | Site) else ()
    return {state.id: state.id if is_own else state_mark(objective.id, state.id) for state in states}


def is_in(objective: Objective, thing: Thing, state: str) -> bool:
    marks = state_marks(objective)
    if isinstance(objective, OwnSite) and not thing.conditions.keys() & marks.values():
        return state == next(iter(marks))
    return marks[state] in thing.conditions


def fits(site: Site, terrain: Terrain) -> bool:
    return terrain.id in site.terrain or terrain.kind in site.terrain


def evenly(start: int, end: int, count: int) -> list[int]:
    """So many places that divide a stretch into equal parts."""
    return [start + (end - start) * n // (count + 1) for n in range(1, count + 1)]


def markers(table: Table, marker: Marker) -> list[Piece]:
    """All of a kind that have come into play, whatever has become of them."""
    if isinstance(marker, OwnMarker):
        return [piece for piece in table.pieces.values() if piece.kind == marker.kind]
    names = (f"{marker.id}-{n}" for n in range(1, marker.number + 1))
    return [table.pieces[name] for name in names if name in table.pieces]


def as_thing(piece: Piece) -> Thing:
    return Thing(piece.id, (footprint(piece),) if piece.pose else (), piece.conditions)


def _ground_of(terrain: Terrain) -> Thing:
    return Thing(terrain.id, (ground(terrain),), terrain.conditions)


def _marked(table: Table) -> dict[str, list[Thing]]:
    """The terrain that bears each condition."""
    found: dict[str, list[Thing]] = {}
    for terrain in table.terrain.values():
        for mark in terrain.conditions:
            found.setdefault(mark, []).append(_ground_of(terrain))
    return found


def things(table: Table, objective: Objective) -> list[Thing]:
    """Those of an objective that are on the table. A marker that is carried is not."""
    if isinstance(objective, Marker):
        return [
            as_thing(piece) for piece in markers(table, objective) if not (piece.removed or piece.carrier)
        ]
    if isinstance(objective, OwnSite):
        return [_ground_of(piece) for piece in table.terrain.values() if fits(objective, piece)]
    if isinstance(objective, Site):
        return list(table.landscape(_marked).get(site_mark(objective), ()))
    return list(areas(table).get(objective.id, ()))


def _areas(table: Table) -> dict[str, Index[Thing]]:
    parts: dict[str, list[Thing]] = {}
    for zone in (zone for zone in table.zones.values() if zone.id[-1].isdigit()):
        parts.setdefault(zone.id.rpartition("-")[0], []).append(Thing(zone.id, (zone_shape(zone),)))
    return {area: Index(parts[area], lambda part: part.shapes[0]) for area in parts}


def areas(table: Table) -> dict[str, Index[Thing]]:
    """The parts of each area, by its id."""
    return table.landscape(_areas)


def things_at(plan: Plan, table: Table, place: str, side: Side) -> list[Thing]:
    """`place` is an objective's id, or a part of the table as that side sees it."""
    if objective := plan.of(table).objectives.get(place):
        return things(table, objective)
    sides = table.after(side) if place.startswith("enemy") else [side]
    zones = [part for each in sides if (zone := table.zone_of(each)) for part in _parts(table, place, zone)]
    return [Thing(place, tuple(map(zone_shape, zones)))]


def _parts(table: Table, place: str, zone: Zone) -> list[Zone]:
    is_north = 2 * zone.y + zone.depth > table.depth
    if place == BEYOND_RIVER:
        return banks(table)[not is_north :][:1]
    if place.endswith("half"):
        return [_halves(table)[is_north]]
    if place.endswith("edge"):
        return [Zone("", zone.x, table.depth - EDGE if is_north else 0, zone.width, EDGE)]
    return [zone]


def _halves(table: Table) -> list[Zone]:
    return _grid(0, table.width, table.depth, 1, 2)


def _grid(bottom: int, width: int, depth: int, across: int, up: int) -> list[Zone]:
    wide, deep = width // across, depth // up
    return [Zone("", x * wide, bottom + y * deep, wide, deep) for y in range(up) for x in range(across)]


def banks(table: Table) -> list[Zone]:
    """The ground below and above all of the river. There is none unless the river leaves some of each."""
    river = [ground(piece) for piece in table.terrain.values() if piece.kind == "river"]
    low = round(min((shape.bottom for shape in river), default=0))
    high = round(max((shape.top for shape in river), default=0))
    if low <= 0 or high >= table.depth:
        return []
    return [Zone("", 0, 0, table.width, low), Zone("", 0, high, table.width, table.depth - high)]


def point_at(plan: Plan, table: Table, position: Position) -> Point:
    return coordinate(position[0], plan.unit, table.width), coordinate(position[1], plan.unit, table.depth)


def rectangle_at(plan: Plan, table: Table, position: Position, size: Size) -> Zone:
    (x, y), (width, depth) = point_at(plan, table, position), map(plan.length, size)
    return Zone("", x - width // 2, y - depth // 2, width, depth)


def outlines(plan: Plan, table: Table, area: Area, zones: Iterable[Zone]) -> list[Zone]:
    """An area's parts, from the lower left. `zones` are those of deployment."""
    match area.shape:
        case "quarters":
            margin = plan.zone_depth.of(table) if area.outside_zones else 0
            return _grid(margin, table.width, table.depth - 2 * margin, 2, 2)
        case "halves":
            return _halves(table)
        case "zones":
            return sorted(zones, key=lambda zone: (zone.y, zone.x))
        case "banks":
            return banks(table)
        case "strips":
            depth = table.depth if area.depth is None else plan.length(area.depth)
            return _grid((table.depth - depth) // 2, table.width, depth, area.count or STRIPS, 1)
    return [rectangle_at(plan, table, position, area.size or (0, 0)) for position in area.at]


def home_of(table: Table, thing: Thing) -> Side | None:
    """The side whose zone is nearest to the thing's centre, by more than a centimetre."""
    if not thing.shapes:
        return None
    centre = disc(thing.shapes[0].centre, 0)
    away = sorted((gap(centre, zone_shape(zone)), zone.side) for zone in table.zones.values() if zone.side)
    return away[0][1] if len(away) > 1 and away[0][0] + CM < away[1][0] else None


def secret_note(objective: str, side: Side) -> str:
    return f"secret.{objective}.{side}"


def belongs(table: Table, thing: Thing, whose: str | None, side: Side, objective: str) -> bool:
    if whose == "secret":
        return table.notes.get(secret_note(objective, side)) == thing.id
    if whose is None:
        return True
    home = home_of(table, thing)
    return whose == ("neutral" if home is None else "own" if home == side else "enemy")
