"""What a unit does when an order goes badly wrong."""

from collections.abc import Sequence

from schiri_events.outcomes import ConditionGained
from schiri_events.values import CM, FULL_TURN, Piece, PieceId
from schiri_rules.geometry.bearings import advance, bearing
from schiri_rules.geometry.measure import furthest
from schiri_rules.geometry.nearby import close_to
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.geometry.shapes import stands as shape_of
from schiri_rules.kernel.offers import Refusal
from schiri_rules.kernel.referee import Referee

from ...board.board import Board, board_of, body_of, near
from ...board.sight import SIGHT_RANGE, nearest_visible
from ...board.sliding import bumps, slid
from ...board.terrain import Gait
from ...names import Mark, Rule
from ...procedures.moving import march, straight
from ...procedures.ordering import Blunder, roll_blunder
from ...troops.pieces import full_pace
from ..movement.off_table import leave_table
from ..movement.steering import Plan, Steering, carry_out

_DIRECTIONS = 16
_CLEARANCE = CM // 2


def _way_out(board: Board, unit: Piece, direction: int) -> tuple[bool, int, bool]:
    """How a unit would back off in one direction.

    Returns whether it gets more than a full move from all enemies, how far it goes, and whether it ends at
    the table's edge.
    """
    pace, foes = full_pace(unit), board.enemies(unit.side)
    met = bumps(board, unit, direction, 2 * pace, Gait.INITIATIVE)
    room = max(0, int(met[0].distance) - (_CLEARANCE if met[0].unit else 0)) if met else 2 * pace

    def too_near(distance: int) -> bool:
        shape = shape_of(slid(unit.stands, direction, distance), unit.profile.base)
        return any(near(shape, foe.shape, pace) for foe in close_to(foes, shape, pace + 1))

    if too_near(room):
        return False, room, bool(met) and met[0].at_edge
    return True, furthest(room, too_near) + 1, False


async def _back_off(ref: Referee, unit: Piece) -> None:
    board, body = board_of(ref.table), body_of(unit)
    if not (foe := nearest_visible(board, body, full_pace(unit))):
        return
    away = bearing(foe.shape.centre, body.shape.centre)
    directions = [(away + n * FULL_TURN // _DIRECTIONS) % FULL_TURN for n in range(_DIRECTIONS)]
    ways = {direction: _way_out(board, unit, direction) for direction in directions}
    direction = min((way for way in directions if ways[way][0]), key=lambda way: ways[way][1], default=away)
    _, distance, at_edge = ways[direction]
    await march(ref, straight(unit, slid(unit.stands, direction, distance)), Gait.INITIATIVE, Rule.BLUNDER)
    if at_edge:
        await leave_table(ref, unit.id)


async def _rush(ref: Referee, unit: Piece) -> None:
    board, body = board_of(ref.table), body_of(unit)
    if not (foe := nearest_visible(board, body, SIGHT_RANGE)):
        return
    try:
        await carry_out(ref, Steering(ref, [unit], Gait.FORCED).charging(foe), Gait.FORCED)
    except Refusal:
        goal = advance(pose_of(unit), full_pace(unit), bearing(body.shape.centre, foe.shape.centre))
        if moves := Steering(ref, [unit], Gait.ORDERED, full_pace(unit)).toward([goal])[1]:
            await carry_out(ref, Plan(moves), Gait.ORDERED)


async def blunder(ref: Referee, units: Sequence[PieceId]) -> None:
    result = await roll_blunder(ref, units)
    for unit_id in units:
        unit = ref.table.pieces[unit_id]
        ref.record(ConditionGained(unit_id, Mark.HALTED, Rule.BLUNDER, "turn"))
        if result == Blunder.BACK_OFF and not unit.engaged:
            await _back_off(ref, unit)
        elif result == Blunder.RUSH and not unit.engaged:
            await _rush(ref, unit)
