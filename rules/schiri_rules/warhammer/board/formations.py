"""A unit's shape: turning on the spot, changing ranks, and making room for a character."""

from collections.abc import Iterator
from math import ceil

from msgspec.structs import replace

from schiri_events.values import FULL_TURN, Piece, Pose
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import HALF_TURN, QUARTER_TURN, distance, to_table, whole
from schiri_rules.geometry.convex import centre_of, centred, collides, patch_of, width_of
from schiri_rules.geometry.shapes import pose_of

from ..settings import FRONTAGE_STEP
from ..troops.units import frontage, seventh
from .board import board_of

TURNS = {"about": HALF_TURN, "left": -QUARTER_TURN, "right": QUARTER_TURN}


def places(unit: Piece) -> int:
    return unit.models + unit.guests


def reshaped(unit: Piece, files: int, facing: int) -> Piece:
    """The unit with another width and facing, about the same centre."""
    shaped = replace(unit, files=files)
    return replace(shaped, pose=centred(shaped, centre_of(unit), facing % FULL_TURN))


def turned(unit: Piece, angle: int) -> Piece:
    """The unit after every model has turned on the spot. After a quarter turn its ranks are files."""
    files = unit.files if angle == HALF_TURN else unit.ranks
    return reshaped(unit, files, pose_of(unit).facing + angle)


def settled(table: Table, shape: Piece) -> Pose:
    """A free pose next to a shape's own, so that rounding a turn does not push the unit into anything."""
    board, (x, y, facing) = board_of(table), pose_of(shape)
    near = (Pose(x + dx, y + dy, facing) for dx in (0, 1, -1) for dy in (0, 1, -1))
    return next((pose for pose in near if board.has_room(patch_of(shape, pose), shape.id)), pose_of(shape))


def formation_steps(table: Table, unit: Piece, files: int) -> int:
    """How many half moves a new frontage costs."""
    if files == frontage(unit):
        return 0
    if seventh(table):
        return ceil(abs(files - frontage(unit)) / FRONTAGE_STEP.of(table))
    return max(1, abs(replace(unit, files=files).ranks - unit.ranks))


def furthest_walk(before: Piece, after: Piece) -> int:
    """In a reform: how far the corner of one formation lies, at most, from the nearest model of the other."""

    def models(unit: Piece) -> list[tuple[float, float]]:
        base, files = unit.profile.base, frontage(unit)
        return [
            to_table(pose_of(unit), (file - (files - 1) / 2) * base.width, -rank * base.depth)
            for rank in range(unit.ranks)
            for file in range(files)
        ]

    def furthest(one: Piece, other: Piece) -> int:
        spots, own, files = models(other), models(one), frontage(one)
        ends = own[0], own[files - 1], own[-files], own[-1]
        return max(min(distance(end, spot) for spot in spots) for end in ends)

    return max(furthest(before, after), furthest(after, before))


def spots_beside(unit: Piece, hero: Piece) -> Iterator[Pose]:
    """Where a character could stand in touch with a unit: before it, at its sides, behind it."""
    pose, base, own = pose_of(unit), unit.profile.base, hero.profile.base
    half, ahead = width_of(unit) / 2, (base.depth + own.depth) / 2
    beside, level = half + own.width / 2, (base.depth - own.depth) / 2
    behind = -base.depth * (unit.ranks - 0.5) - own.depth / 2
    edge = half - own.width / 2
    for right, forward in (
        *((0, ahead), (-edge, ahead), (edge, ahead), (beside, level), (-beside, level)),
        *((0, behind), (-edge, behind), (edge, behind)),
    ):
        yield Pose(*whole(to_table(pose, right, forward)), pose.facing)


def step_out(table: Table, unit: Piece, hero: Piece) -> Pose | None:
    """A free place for a character who leaves a unit, out of touch with the enemy."""
    board = board_of(table)
    enemies = [patch for piece, patch in board.units if piece.side != unit.side]
    for pose in spots_beside(replace(unit, guests=max(0, unit.guests - 1)), hero):
        patch = patch_of(hero, pose)
        if board.has_room(patch, unit.id) and not any(collides(patch, enemy, 10) for enemy in enemies):
            return pose
    return None
