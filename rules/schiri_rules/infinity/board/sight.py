"""A line of fire, and what blocks one."""

from math import hypot

from msgspec import Struct

from schiri_events.values import INCH, Pose
from schiri_rules.geometry.measure import SLACK
from schiri_rules.geometry.upright import Block, length_of, near_line, reaches_into, times, unit

from .terrain import HOLLOW

WINDOW = INCH
"""How near the edge of hollow terrain a base must be to see out and be seen."""
HAIR = 2 * SLACK


class Sight(Struct, frozen=True):
    """A line of fire between two poses."""

    origin: Pose
    aim: Pose
    cover: bool

    @property
    def range(self) -> int:
        return round(hypot(self.aim.x - self.origin.x, self.aim.y - self.origin.y))


def aiming_points(eye: complex, spot: complex, size: float) -> tuple[complex, ...]:
    """The middle and the two edges of a base, as the eye sees it."""
    side = times(unit(spot - eye), 1j) * (size - HAIR)
    return spot, spot + side, spot - side


def screens_between(
    near: list[Block], eye: complex, own_size: float, spot: complex, size: float
) -> list[Block] | None:
    """Those of the blocks that neither model is in. None if one is too deep inside to see or be seen."""
    screens = []
    for block in near:
        if block.kind in HOLLOW:
            mine, theirs = reaches_into(block, eye), reaches_into(block, spot)
            if mine != theirs and (
                is_deep_inside(block, eye, spot, own_size) if mine else is_deep_inside(block, spot, eye, size)
            ):
                return None
            if mine or theirs:
                continue
        screens.append(block)
    return screens


def is_deep_inside(block: Block, inner: complex, outer: complex, size: float) -> bool:
    """Whether a base inside hollow terrain is too far from the edge at which a line from outside comes in."""
    span = None if block.rim else block.span(inner, outer)
    depth = span[1] * length_of(outer - inner) + SLACK if span else -block.gap(inner)
    return round(depth - size) > WINDOW


def is_hidden(eye: complex, high: float, spot: complex, low: float, blocks: list[Block]) -> bool:
    """Whether a block hides a spot from the eye, given the heights of the two."""
    least, rise = min(high, low), low - high
    for block in near_line(eye, spot, HAIR, blocks):
        if (
            block.top >= least
            and (span := block.span(eye, spot))
            and block.top >= high + rise * (span[1] if rise < 0 else span[0])
        ):
            return True
    return False
