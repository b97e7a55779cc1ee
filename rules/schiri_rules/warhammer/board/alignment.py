"""Setting a unit's front flush against a side of another."""

from math import hypot

from schiri_events.values import FULL_TURN, Piece, Pose
from schiri_rules.geometry.bearings import HALF_TURN, QUARTER_TURN, Vector, heading, to_local, to_table
from schiri_rules.geometry.convex import GRAZE, crossing, patch_of, width_of
from schiri_rules.geometry.shapes import pose_of

from ..names import Face
from .board import Board
from .sight import FACES

ROUNDING = 0.71
"""How far rounding a pose to whole numbers can move it."""


def face_of(piece: Piece, face: Face) -> tuple[Pose, float]:
    """The middle of one side of a block, looking outwards, and that side's length."""
    index, outline = FACES.index(face), patch_of(piece).corners
    (x0, y0), (x1, y1) = outline[index], outline[(index + 1) % 4]
    facing = (pose_of(piece).facing + index * QUARTER_TURN) % FULL_TURN
    return Pose(round((x0 + x1) / 2), round((y0 + y1) / 2), facing), hypot(x1 - x0, y1 - y0)


def _flush_against(mover: Piece, middle: Pose, offset: float) -> Pose:
    """The mover's front on a side of a block, `offset` from its middle."""
    x, y = to_table(middle, offset, mover.profile.base.depth / 2)
    return Pose(round(x), round(y), (middle.facing + HALF_TURN) % FULL_TURN)


def line_up(board: Board, mover: Piece, other: Piece, face: Face, near: Vector) -> Pose | None:
    """The free place on a side of the other that is nearest to a point."""
    middle, length = face_of(other, face)
    reach, step = (length + width_of(mover)) / 2, mover.profile.base.width / 2
    overlap = min(mover.profile.base.width, length)
    wish = max(overlap - reach, min(reach - overlap, to_local(middle, near)[0]))
    pose = _flush_against(mover, middle, wish)
    body = patch_of(mover, pose)
    if board.has_room(body, mover.id):
        return pose
    # All places lie on one line, so those that are deep in something can be passed over untried.
    dx, dy = heading(middle.facing)
    others = [patch for piece, patch in board.units_near(body, 2 * reach) if piece.id != mover.id]
    taken = [found for patch in others if (found := crossing(body, (dy, -dx), patch, GRAZE - 2 * ROUNDING))]
    offsets = {-reach, reach} | {n * step - reach for n in range(int(2 * reach / step) + 1)}
    for _, offset in sorted([(abs(offset - wish), offset) for offset in offsets]):
        for enter, leave in taken:
            if enter < offset - wish < leave:
                break
        else:
            pose = _flush_against(mover, middle, offset)
            if board.has_room(patch_of(mover, pose), mover.id):
                return pose
    return None
