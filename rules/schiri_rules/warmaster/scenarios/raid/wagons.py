"""The wagons as pieces: where they start, and who touches them."""

from schiri_rules.kit import CM, Base, Piece, PieceId, Pose, Settings, Table, footprint

from ...board.board import board_of, body_of
from .settings import COUNT, INSET

WAGON = "wagon"
WAGON_BASE = Base(4 * CM, 4 * CM, round=True)
STILL = "standing-still"
"""The condition of an abandoned wagon that does not bolt."""
LEFT_BY = "left-by"
"""The condition that names the unit which has left a wagon and has not yet moved away from it."""


def starting_places(width: int, depth: int, settings: Settings) -> list[Pose]:
    """The wagons' places on the centre line, spread evenly between the two outer ones."""
    count, inset = COUNT.of(settings), INSET.of(settings)
    spread = (
        [inset + (width - 2 * inset) * n // (count - 1) for n in range(count)] if count > 1 else [width // 2]
    )
    return [Pose(min(width, max(0, x)), depth // 2) for x in spread]


def touches_wagon(unit: Piece, wagon: Piece) -> bool:
    return bool(unit.stands and wagon.pose) and body_of(unit).touches(footprint(wagon))


def at_wagon(table: Table, wagon: Piece) -> list[PieceId]:
    """The units that touch a wagon."""
    return board_of(table).touching(footprint(wagon)) if wagon.pose else []


def dropping_place(table: Table, carrier: Piece) -> Pose | None:
    """Where a unit leaves a wagon: under its middle stand, and wholly on the table."""
    if not carrier.stands:
        return None
    (x, y, facing), margin = carrier.stands[len(carrier.stands) // 2], WAGON_BASE.width // 2
    return Pose(min(table.width - margin, max(margin, x)), min(table.depth - margin, max(margin, y)), facing)
