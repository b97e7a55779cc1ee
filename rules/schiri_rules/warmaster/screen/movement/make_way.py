"""Friends step aside or back for a unit that is driven back or retreats."""

from collections.abc import Sequence

from schiri_events.values import CM, Piece, PieceId
from schiri_rules.geometry.bearings import QUARTER_TURN, heading
from schiri_rules.geometry.sliding import collide, free_run
from schiri_rules.kernel.pieces import owner
from schiri_rules.kernel.referee import Referee

from ...board.board import board_of, body_of
from ...board.formations import Stands, shapes_of
from ...board.routes import Mover
from ...board.sliding import Bump, clear_run, slid
from ...board.terrain import Gait
from ...names import Rule
from ...procedures.moving import confuse, relocate, straight
from ...procedures.rolling import roll_faces
from ...troops.pieces import full_pace

CONFUSING_FACE = 6


def _out_of_the_way(ref: Referee, friend: Piece, unit: Piece, direction: int, distance: int) -> Stands | None:
    """The shortest slide to either side, or back beyond where the unit will end."""
    board, way, pace = board_of(ref.table), heading(direction), full_pace(friend)
    mover, coming = Mover(ref.table, board, friend, Gait.DRIVEN, pace), body_of(unit).parts
    ending = shapes_of(slid(unit.stands, direction, distance), unit.profile.base)
    bearings = (direction - QUARTER_TURN, direction + QUARTER_TURN, direction)
    room = {aside: clear_run(board, friend, aside, pace, Gait.DRIVEN) for aside in bearings}
    for step in range(CM // 2, max(room.values()) + 1, CM // 2):
        for aside in (aside for aside in bearings if step <= room[aside]):
            place = slid(friend.stands, aside, step)
            pairs = [
                (own, part) for own in range(len(coming)) for part in shapes_of(place, friend.profile.base)
            ]
            blocks = any(
                collide(ending[own], part) or free_run(coming[own], way, part, distance) < distance
                for own, part in pairs
            )
            if not blocks and not mover.foe_within(place):
                return place
    return None


async def roll_confusion(ref: Referee, unit_id: PieceId, dice: int, cause: Rule) -> None:
    faces = await roll_faces(ref, dice, cause, ref.table.pieces[unit_id])
    if max(faces) >= CONFUSING_FACE and ref.rule(Rule.CONFUSION, True, unit=unit_id, cause=cause):
        confuse(ref, unit_id)


async def clear_the_way(
    ref: Referee, unit_id: PieceId, met: Sequence[Bump], direction: int, distance: int
) -> None:
    """Lets each free friend in the way step aside: the farthest first, which leaves room for the nearer."""
    unit, displaced = ref.table.pieces[unit_id], 0
    friends = dict.fromkeys(bump.unit.id for bump in met if bump.unit and bump.unit.side == unit.side)
    for friend in (ref.table.pieces[friend] for friend in reversed(friends)):
        place = None if friend.engaged else _out_of_the_way(ref, friend, unit, direction, distance)
        if not place:
            continue
        willing = await ref.confirm(
            owner(unit), "wm.step-aside", subject=friend.id, rule=Rule.MAKE_WAY, routine=True, other=unit_id
        )
        if ref.rule(Rule.MAKE_WAY, willing, unit=friend.id, other=unit_id):
            await relocate(ref, straight(friend, place), Rule.MAKE_WAY)
            await roll_confusion(ref, friend.id, 1, Rule.MAKE_WAY)
            displaced += 1
    if displaced:
        await roll_confusion(ref, unit_id, displaced, Rule.MAKE_WAY)
