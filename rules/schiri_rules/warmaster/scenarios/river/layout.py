"""The usual table, and what any other must have."""

from collections.abc import Iterable, Iterator, Sequence

from schiri_rules.geometry.sliding import meet
from schiri_rules.kit import CM, Layout, Length, Settings, Shape, Terrain, Text, ground

from ...battlefield import TOLERANCE, lay_out, of_kind
from ...board.terrain import WATER, Kind
from .settings import GAP, STANDARD_RIVER

STANDARD_WIDTH, STANDARD_BRIDGES, STANDARD_FORDS = 8 * CM, 1, 2
LEAST_ZONE = 6 * CM


LAYOUT = lay_out(
    (Kind.RIVER, 90, 60, 180, 8),
    (Kind.BRIDGE, 90, 60, 8, 12),
    (Kind.FORD, 42, 60, 14, 8),
    (Kind.FORD, 138, 60, 14, 8),
    (Kind.WOOD, 14, 86, 20, 16),
    (Kind.WOOD, 166, 34, 20, 16),
    (Kind.HILL, 116, 88, 26, 14),
    (Kind.HILL, 64, 32, 26, 14),
    (Kind.MARSH, 166, 72, 18, 10),
    (Kind.FIELD, 14, 46, 18, 10),
)


def _spans_the_table(rivers: Sequence[Shape], width: int) -> bool:
    reached = [river for river in rivers if river.left <= TOLERANCE]
    for river in reached:
        reached += [other for other in rivers if other not in reached and meet(river, other, TOLERANCE)]
    return any(river.right >= width - TOLERANCE for river in reached)


def _is_standard(terrain: Iterable[Terrain], depth: int) -> bool:
    rivers, bridges, fords = (of_kind(terrain, kind) for kind in (Kind.RIVER, Kind.BRIDGE, Kind.FORD))
    banks = (depth - STANDARD_WIDTH) / 2, (depth + STANDARD_WIDTH) / 2
    straight = all(
        abs(shape.bottom - banks[0]) <= TOLERANCE and abs(shape.top - banks[1]) <= TOLERANCE
        for shape in map(ground, rivers)
    )
    return straight and (len(bridges), len(fords)) == (STANDARD_BRIDGES, STANDARD_FORDS)


def objections(layout: Layout, settings: Settings) -> Iterator[Text]:
    apart, water = GAP.of(settings), of_kind(layout.terrain, *WATER)
    zone = (layout.depth - apart) // 2
    if zone < LEAST_ZONE:
        yield Text("river.too-shallow", {"distance": Length(apart), "least": Length(apart + 2 * LEAST_ZONE)})
    if not _spans_the_table([ground(piece) for piece in water], layout.width):
        yield Text("river.needs-river")
    for piece in water:
        if ground(piece).bottom < zone or ground(piece).top > layout.depth - zone:
            yield Text("river.in-zone", {"ground": piece.id, "distance": Length(apart)})
    if STANDARD_RIVER.of(settings) and not _is_standard(layout.terrain, layout.depth):
        yield Text("river.not-standard", {"width": Length(STANDARD_WIDTH)})
