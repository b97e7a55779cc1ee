"""Where the clouds are and whom they touch. Schiri keeps their place in both modes, to draw their way."""

from collections.abc import Sequence

from schiri_rules.geometry.upright import at, off_segment, off_trail
from schiri_rules.kit import (
    INCH,
    Fact,
    Figure,
    Length,
    Measurement,
    Piece,
    PieceId,
    Point,
    Pose,
    Table,
    distance,
    pose_of,
)

from ...board.contact import radius
from ...board.templates import CIRCLE_RADIUS
from ...procedures.rolling import victims_fact
from ...troops.troopers import troopers
from . import settings


def starting_spots(table: Table) -> list[Point]:
    """The clouds' places: each in the middle of an equal share of the table's depth, or of its width."""
    shares = 2 * settings.CLOUDS.of(table)
    if settings.GAS_START.of(table) == "in-each-half":
        return [(table.width // 2, table.depth * middle // shares) for middle in range(1, shares, 2)]
    return [(table.width * middle // shares, table.depth // 2) for middle in range(1, shares, 2)]


def touches(cloud: Piece, model: Piece, trail: Sequence[Pose]) -> bool:
    return round(off_trail(trail, at(pose_of(cloud))) - radius(model)) <= CIRCLE_RADIUS


def way_figures(start: Point, end: Point) -> tuple[Figure, ...]:
    rings = Figure("ring", (start,), CIRCLE_RADIUS, "faint"), Figure("ring", (end,), CIRCLE_RADIUS, "bad")
    return *rings, Figure("arrow", (start, end), tone="bad", length=distance(start, end))


def _by_tape(length: int) -> Length:
    """A length to the nearest half inch."""
    return Length(round(length * 2 / INCH) * INCH // 2)


def swept_fact(table: Table, cloud: PieceId, start: Point, end: Point) -> Fact:
    """The question of which models a cloud has passed over."""

    def measure(board: Table) -> Measurement:
        gaps = {
            m.id: off_segment(at(start), at(end), at(m.pose)) - radius(m) for m in troopers(board) if m.pose
        }
        swept = tuple(name for name, gap in gaps.items() if round(gap) <= CIRCLE_RADIUS)
        return Measurement(swept, way_figures(start, end))

    lengths = {"distance": _by_tape(distance(start, end)), "x": _by_tape(end[0]), "y": _by_tape(end[1])}
    return victims_fact(table, "bunkers.fact.swept", cloud, measure, {"piece": cloud, **lengths})
