"""The usual table, and what any other must have."""

from collections.abc import Iterator

from schiri_rules.geometry.shapes import block
from schiri_rules.geometry.sliding import collide
from schiri_rules.kit import Layout, Length, Settings, Text, ground

from ...battlefield import lay_out
from ...board.terrain import GROUNDS, Kind
from ...troops.vocabulary import Troop
from .settings import COUNT, INSET, TERRAIN_HALTS
from .wagons import WAGON_BASE, starting_places

LAYOUT = lay_out(
    (Kind.ROAD, 90, 60, 180, 5),
    (Kind.WOOD, 22, 86, 22, 16),
    (Kind.WOOD, 158, 34, 22, 16),
    (Kind.HILL, 140, 88, 28, 16),
    (Kind.HILL, 40, 32, 28, 16),
    (Kind.FIELD, 90, 78, 16, 10),
    (Kind.MARSH, 90, 42, 16, 10),
)


def objections(layout: Layout, settings: Settings) -> Iterator[Text]:
    inset, between = INSET.of(settings), (COUNT.of(settings) - 1) * WAGON_BASE.width
    if between and layout.width < 2 * inset + between:
        yield Text("raid.too-narrow", {"distance": Length(inset), "least": Length(2 * inset + between)})
        return
    places = [block(place, WAGON_BASE) for place in starting_places(layout.width, layout.depth, settings)]
    for piece in layout.terrain if TERRAIN_HALTS.of(settings) else ():
        barred = piece.kind in GROUNDS and Troop.CHARIOT not in GROUNDS[piece.kind].admits
        if barred and any(collide(place, ground(piece)) for place in places):
            yield Text("raid.blocked-start", {"ground": piece.id, "distance": Length(inset)})
