"""The usual table, and what any other must have."""

from collections.abc import Iterable, Iterator

from schiri_rules.geometry.sliding import clip
from schiri_rules.kit import Layout, Length, Settings, Terrain, Text, ground

from ...battlefield import lay_out, of_kind
from ...board.terrain import Kind
from .settings import DISTANCE

LAYOUT = lay_out(
    (Kind.HILL, 90, 60, 60, 36),
    (Kind.ROCKS, 90, 60, 5, 12),
    (Kind.WOOD, 48, 84, 20, 14),
    (Kind.WOOD, 132, 36, 20, 14),
    (Kind.FIELD, 14, 38, 18, 12),
    (Kind.FIELD, 166, 82, 18, 12),
)


def hill_span(terrain: Iterable[Terrain], width: int, depth: int) -> tuple[int, int] | None:
    """Where the centre line enters and leaves the widest hill on it."""
    parts = [clip((0, depth / 2), (width, depth / 2), ground(hill)) for hill in of_kind(terrain, Kind.HILL)]
    spans = [(round(part[0] * width), round(part[1] * width)) for part in parts if part]
    return max(spans, key=lambda span: span[1] - span[0], default=None)


def objections(layout: Layout, settings: Settings) -> Iterator[Text]:
    span = hill_span(layout.terrain, layout.width, layout.depth)
    if span is None:
        yield Text("hill.needs-hill")
    elif (room := min(span[0], layout.width - span[1])) < DISTANCE.of(settings):
        yield Text("hill.no-room", {"distance": Length(DISTANCE.of(settings)), "room": Length(room)})
