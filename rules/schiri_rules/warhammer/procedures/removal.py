"""Units that leave play, and the characters who outlive them."""

from collections.abc import Iterator

from schiri_events.outcomes import ConditionGained, Dropped, Moved, Reformed, Removed
from schiri_events.values import INCH, Piece, PieceId, Pose, Side
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import QUARTER_TURN, advance, to_table, whole
from schiri_rules.geometry.convex import patch_of
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.kernel.hooks import Leaving
from schiri_rules.kernel.referee import Referee

from ..board.alignment import line_up
from ..board.board import board_of
from ..board.contact import engage_touching
from ..board.sight import face_touched
from ..happenings import Destroyed, Weakened
from ..names import Cause, Condition, MoveRule
from ..troops.units import characters_in

_NO_SURVIVORS = (
    Cause.RUN_DOWN,
    Cause.CAUGHT,
    Cause.LEFT_TABLE,
    Cause.TRAPPED,
    Cause.WITHDRAWN,
    Cause.NO_ROOM,
)
_INHERITED = (Condition.FLEEING, Condition.CHARGED, Condition.FOUGHT)


async def weakened(ref: Referee, piece: PieceId) -> None:
    unit = ref.table.pieces[piece]
    await ref.announce(Weakened(unit.carrier or piece))


async def destroy(ref: Referee, piece: PieceId, cause: str, by: Side | None = None) -> None:
    if ref.table.pieces[piece].removed:
        return
    await ref.announce(Destroyed(piece, cause, by))
    if not ref.table.pieces[piece].removed:
        await ref.announce(Leaving(piece))
    unit = ref.table.pieces[piece]
    if unit.removed:
        return
    heroes = characters_in(ref.table, unit)
    ref.record(Removed(piece, cause, by))
    if unit.carrier:
        host = ref.table.pieces[unit.carrier]
        ref.record(Reformed(host.id, host.files, max(0, host.guests - 1)))
        if not host.removed:
            await ref.announce(Weakened(host.id))
    for hero in heroes:
        if cause in _NO_SURVIVORS:
            await destroy(ref, hero.id, cause, by)
        else:
            _stand_alone(ref, unit, hero)


def _spots(unit: Piece, hero: Piece) -> Iterator[Pose]:
    """Places for a survivor: in the front rank of his lost unit, then ever further from there."""
    pose, base = pose_of(unit), hero.profile.base
    level = (unit.profile.base.depth - base.depth) / 2
    for file in 0, 1, -1, 2, -2:
        yield Pose(*whole(to_table(pose, file * base.width, level)), pose.facing)
    for radius in range(1, 96):
        for step in range(8):
            yield advance(pose, radius * INCH / 2, pose.facing + (step + 4) * QUARTER_TURN // 2)


def _place_for(table: Table, unit: Piece, hero: Piece) -> Pose:
    board = board_of(table)
    return next((pose for pose in _spots(unit, hero) if board.has_room(patch_of(hero, pose))), pose_of(unit))


def _stand_alone(ref: Referee, unit: Piece, hero: Piece) -> None:
    """Sets down a character who has outlived his unit. `unit` is as it was before its removal."""
    ref.record(Dropped(unit.id, hero.id, _place_for(ref.table, unit, hero) if unit.pose else None))
    for condition in _INHERITED:
        if condition in unit.conditions:
            ref.record(ConditionGained(hero.id, condition, unit.conditions[condition]))
    foes = [foe for name in unit.engaged if (foe := ref.table.pieces[name]).pose]
    if not foes:
        return
    engage_touching(ref, hero.id)
    alone = ref.table.pieces[hero.id]
    if not alone.engaged:
        pose = line_up(board_of(ref.table), alone, foes[0], face_touched(foes[0], unit), pose_of(alone).point)
        if pose:
            ref.record(Moved(hero.id, (pose,), MoveRule.ALIGN))
            engage_touching(ref, hero.id)
