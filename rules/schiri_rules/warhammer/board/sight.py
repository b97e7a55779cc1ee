"""Arcs, the sides of a unit, and lines of sight."""

from collections.abc import Sequence
from itertools import dropwhile
from math import sqrt

from msgspec import Struct

from schiri_events.values import FULL_TURN, INCH, Figure, Piece, PieceId, Point, Pose
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import Vector, heading, to_table, whole
from schiri_rules.geometry.convex import (
    Patch,
    clipped,
    holds,
    patch_of,
    patches_between,
    runs_through,
    unhidden,
    width_of,
    with_middles,
)
from schiri_rules.geometry.frames import axis
from schiri_rules.geometry.measure import SLACK
from schiri_rules.geometry.nearby import Index, box_round_both
from schiri_rules.geometry.shapes import pose_of

from ..mends import NEAREST_TARGET_FIRST
from ..names import Face
from ..troops.profiles import nature_of
from ..troops.units import frontage, host, skirmishes
from ..troops.vocabulary import Trait
from .board import Board, board_of
from .terrain import HILL, WOOD, Landscape

SIGHT_INTO_WOODS = 2 * INCH
MANY_UNITS = 48
FACES = tuple(Face)
"""Clockwise, as the edges of a block run from its front left corner."""
Line = tuple[Vector, Vector]


def sees_all_round(piece: Piece) -> bool:
    return skirmishes(piece)


def _hills_under(hills: Index[Patch], patch: Patch) -> list[Patch]:
    x, y = patch.x, patch.y
    near = hills.in_box(x, y, x, y)
    return near and [hill for hill in near if holds(hill, (x, y))]


def on_hill(table: Table, piece: Piece) -> bool:
    return bool(_hills_under(table.landscape(Landscape).hills, patch_of(host(table, piece))))


def _arc_of(viewer: Piece) -> tuple[Pose, float, float]:
    """Its pose, half its width, and how far its front edge lies ahead."""
    return pose_of(viewer), width_of(viewer) / 2, viewer.profile.base.depth / 2


def arc_figure(viewer: Piece, reach: int) -> Figure:
    pose, half, front = _arc_of(viewer)
    slant = reach / sqrt(2)
    left = [(-half, front), (-half - slant, front + slant), (-half, front + reach)]
    outline = [*left, *((-right, ahead) for right, ahead in reversed(left))]
    return Figure("area", tuple(whole(to_table(pose, *point)) for point in outline), tone="faint")


def _bounds_of_arc(viewer: Piece) -> list[tuple[float, float, float]]:
    """The front edge and the 45° lines from its corners, as `clipped` takes them."""
    pose, half, front = _arc_of(viewer)
    (dx, dy), x, y = heading(pose.facing), pose.x, pose.y
    lines = (-dx, -dy, -front), (dy - dx, -dy - dx, half - front), (-dy - dx, dx - dy, half - front)
    return [(nx, ny, offset + 0.5 + nx * x + ny * y) for nx, ny, offset in lines]


class Vista(Struct):
    """The points of a target that a viewer may look at, and what may be in the way."""

    marks: list[Vector] = []
    blockers: list[Patch] = []
    woods: list[Patch] = []

    def line_from(self, eyes: Sequence[Vector]) -> Line | None:
        """The first clear line from one of the eyes to one of the marks."""
        for eye in eyes:
            marks = self.marks
            for patch in self.blockers:
                if not (marks := unhidden(patch, eye, marks)):
                    break
            for mark in marks:
                for wood in self.woods:
                    if runs_through(wood, eye, mark, SIGHT_INTO_WOODS):
                        break
                else:
                    return eye, mark
        return None


class Lookout:
    """What one unit sees of the others."""

    def __init__(self, board: Board, name: PieceId, all_round: bool = False) -> None:
        self._units = board.units
        viewer, patch = board.units.by_id[name]
        self.patch = patch
        self._land = land = board.land
        self._hills = _hills_under(land.hills, patch)
        self._large = nature_of(viewer.profile).large
        points = patch.middles_and_corners
        if all_round or sees_all_round(viewer):
            self._eyes, self._bounds = points, []
        else:
            self._eyes, self._bounds = [points[0], points[4], points[5]], _bounds_of_arc(viewer)

    def _part_in_arc(self, other: Patch) -> Sequence[Vector]:
        cuts, spread = [], 1.5 * other.span
        for bound in self._bounds:
            beyond = bound[0] * other.x + bound[1] * other.y - bound[2]
            if beyond > spread:
                return ()
            if beyond > -spread:
                cuts.append(bound)
        part = other.corners
        for bound in cuts:
            part = clipped(part, *bound)
        return part

    def vista_of(self, name: PieceId) -> Vista:
        target, other = self._units.by_id[name]
        part = self._part_in_arc(other)
        if not part:
            return Vista()
        own, stood_on = self.patch, self._hills
        blockers: list[Patch] = []
        woods: list[Patch] = []
        box = box_round_both(own, other)
        for patch, kind in self._land.screens.in_box(*box):
            (woods if kind == WOOD else blockers).append(patch)
            if kind == HILL and holds(patch, (other.x, other.y)):
                stood_on = [*stood_on, patch]
        if stood_on:
            blockers = [patch for patch in blockers if patch not in stood_on]
        elif not (self._large or nature_of(target.profile).large):
            for unit, patch in self._units.in_box(*box):
                if patch is not own and patch is not other and Trait.LOW not in unit.profile.traits:
                    blockers.append(patch)
        return Vista(
            other.middles_and_corners if part is other.corners else with_middles(part),
            blockers and patches_between(own, other, blockers),
            woods and patches_between(own, other, woods),
        )

    def faces(self, name: PieceId) -> bool:
        """Whether any of a unit lies in the arc, seen or not."""
        return bool(self._part_in_arc(self._units.by_id[name][1]))

    def from_the_first_seen(self, units: Sequence[Piece]) -> list[Piece]:
        """The first of the units that it sees, and those after that one which it faces."""
        left = dropwhile(lambda unit: not self.line_to(unit.id), units)
        return [unit for unit in left if self.faces(unit.id)]

    def line_to(self, target: PieceId) -> Line | None:
        return self.vista_of(target).line_from(self._eyes)


def is_large_battle(table: Table) -> bool:
    """Whether offers vouch only for the nearest target. A look at every pair would hold up other games."""
    return len(board_of(table).units) > MANY_UNITS and NEAREST_TARGET_FIRST.in_force(table)


def _line(table: Table, viewer: Piece, target: Piece, all_round: bool) -> Line | None:
    """A line of sight between two pieces. A character looks, and is seen, as his unit."""
    return Lookout(board_of(table), viewer.carrier or viewer.id, all_round).line_to(
        target.carrier or target.id
    )


def sight_line(
    table: Table, viewer: Piece, target: Piece, all_round: bool = False
) -> tuple[Point, Point] | None:
    """A line along which one of the viewer's models sees the target."""
    line = _line(table, viewer, target, all_round)
    return (whole(line[0]), whole(line[1])) if line else None


def sees(table: Table, viewer: Piece, target: Piece, all_round: bool = False) -> bool:
    return _line(table, viewer, target, all_round) is not None


def _zones(right: float, ahead: float, half: float, front: float, rear: float) -> list[Face]:
    """The zone of a block that holds a point, given in the block's own axes; both on a 45° line."""
    beyond = (ahead - front, right - half, -ahead - rear, -right - half)
    least = max(beyond) - 1
    return [FACES[n] for n in range(4) if beyond[n] >= least]


def faces_towards(piece: Piece, other: Piece) -> list[Face]:
    """The zone of a piece that holds most of the other's front rank; several if they tie."""
    pose, half, front = _arc_of(piece)
    rear = front * (2 * piece.ranks - 1)
    there, base, files = pose_of(other), other.profile.base, frontage(other)
    (dx, dy), (ox, oy) = axis(pose.facing), axis(there.facing)
    x, y = there.x + ox * base.depth / 2 - pose.x, there.y + oy * base.depth / 2 - pose.y
    right, ahead = x * dy - y * dx, x * dx + y * dy
    to_right, to_ahead = (oy * dy + ox * dx) * base.width, (oy * dx - ox * dy) * base.width

    def zones_of(file: int) -> list[Face]:
        step = file - (files - 1) / 2
        return _zones(right + step * to_right, ahead + step * to_ahead, half, front, rear)

    # Zones are convex: one that alone holds both ends of the rank holds all of it.
    first = zones_of(0)
    if len(first) == 1 and zones_of(files - 1) == first:
        return first
    found = [face for file in range(files) for face in zones_of(file)]
    most = max(map(found.count, FACES))
    return [face for face in FACES if found.count(face) == most]


def face_towards(piece: Piece, other: Piece) -> Face:
    return faces_towards(piece, other)[0]


def extent_from(piece: Piece, other: Piece) -> tuple[float, float, float, float]:
    """From where to where the other reaches to the right of a piece's pose, and ahead of it."""
    pose, (x, y, ox, oy, half, deep) = pose_of(piece), patch_of(other).frames[0]
    (dx, dy), x, y = axis(pose.facing), x - pose.x, y - pose.y
    sin, cos = abs(ox * dy - oy * dx), abs(ox * dx + oy * dy)
    right, ahead = x * dy - y * dx, x * dx + y * dy
    across, along = half * cos + deep * sin, half * sin + deep * cos
    return right - across, right + across, ahead - along, ahead + along


def face_touched(piece: Piece, other: Piece) -> Face:
    """The side of a piece that another is in contact with. At a corner, the one that it is facing."""
    (pose, half, front), (left, right, back, ahead) = _arc_of(piece), extent_from(piece, other)
    clearances = (back - front, left - half, -ahead - front * (2 * piece.ranks - 1), -right - half)
    least = max(clearances) - 2 * SLACK
    touched = [n for n in range(4) if clearances[n] >= least]
    if len(touched) == 1:
        return FACES[touched[0]]
    sin, cos = axis((pose_of(other).facing - pose.facing) % FULL_TURN)
    along_normals = cos, sin, -cos, -sin
    return FACES[min(touched, key=lambda n: round(along_normals[n], 2))]
