"""The losers of a round give ground, and lose the stands that cannot."""

from collections import Counter
from collections.abc import Mapping

from schiri_events.outcomes import ConditionGained
from schiri_events.values import CM, FULL_TURN, Piece, PieceId, RuleId, Value
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import HALF_TURN, bearing, heading, turn_between
from schiri_rules.kernel.referee import Referee

from ...board.board import board_of
from ...board.formations import OUTWARDS, Edge, centre_of
from ...board.sliding import Bump, bumps, slid
from ...board.terrain import Gait
from ...names import Mark, Rule
from ...procedures.casualties import lose_stands
from ...procedures.losses import destroy
from ...procedures.moving import arrow, relocate, straight
from ...troops.pieces import is_a
from ...troops.vocabulary import Troop
from ..movement.make_way import clear_the_way
from .blows import touches_of

_SAME_WAY = 100


def way_back(table: Table, unit: Piece) -> int:
    """The direction of a unit's retreat: away from the side that most enemy stands touch.

    Among equals, the front counts first.
    """
    pressing = {
        (touch.foe.id, touch.stand, (stand.facing + OUTWARDS[touch.edge]) % FULL_TURN)
        for index, stand in enumerate(unit.stands)
        for touch in touches_of(table, unit, index)
        if touch.edge is not Edge.CORNER
    }
    facing = unit.stands[0].facing
    if not pressing:
        foes = [centre_of(table.pieces[foe].stands).point for foe in unit.engaged]
        edge = min(OUTWARDS.values(), key=lambda out: _off(facing + out, centre_of(unit.stands).point, foes))
        return (facing + edge + HALF_TURN) % FULL_TURN
    sides = Counter(side for _, _, side in pressing)
    side = max(sorted(sides), key=lambda side: (sides[side], -abs(turn_between(facing, side))))
    return (side + HALF_TURN) % FULL_TURN


def _off(direction: int, centre: tuple[int, int], foes: list[tuple[int, int]]) -> int:
    return sum(abs(turn_between(direction, bearing(centre, foe))) for foe in foes)


def _lose(ref: Referee, unit: PieceId, bump: Bump) -> bool:
    rule: RuleId = Rule.RIVER_RETREAT if bump.rule == Rule.RIVER_RETREAT else Rule.BLOCKED
    obstacle: Value = bump.unit.id if bump.unit else bump.ground
    return ref.rule(rule, True, unit=unit, other=obstacle)


async def _withdraw(ref: Referee, unit: Piece, direction: int, distance: int, fellows: list[PieceId]) -> None:
    def meeting() -> list[Bump]:
        return bumps(board_of(ref.table), unit, direction, distance, Gait.RETREATING, fellows)

    await clear_the_way(ref, unit.id, meeting(), direction, distance)
    first: dict[int, Bump] = {}
    for bump in meeting():
        first.setdefault(bump.stand, bump)
    if any(bump.at_edge for bump in first.values()):
        ref.rule(Rule.OFF_TABLE, "retreats-off", unit=unit.id)
        await destroy(ref, unit.id)
        return
    if fallen := [index for index, bump in first.items() if _lose(ref, unit.id, bump)]:
        await lose_stands(ref, unit.id, fallen, unit.wounds)
    unit = ref.table.pieces[unit.id]
    if unit.removed is None:
        ref.record(ConditionGained(unit.id, Mark.EXPOSED))
        await relocate(ref, straight(unit, slid(unit.stands, direction, distance)), Rule.RETREAT)


async def retreat(
    ref: Referee, directions: Mapping[PieceId, int], margin: int, losers: int
) -> dict[PieceId, int]:
    """Moves the losers back, the rearmost first, and returns how many centimetres each has retreated."""

    def rearmost(unit: PieceId) -> float:
        (dx, dy), centre = heading(directions[unit]), centre_of(ref.table.pieces[unit].stands)
        return -(centre.x * dx + centre.y * dy)

    waiting, retreated = sorted(directions, key=rearmost), {}
    while waiting:
        unit, length = ref.table.pieces[waiting.pop(0)], max(1, -(-margin // losers))
        direction, foes = (
            directions[unit.id],
            unit.engaged or tuple(side for side in ref.table.sides if side != unit.side),
        )
        figures = (arrow(unit, straight(unit, slid(unit.stands, direction, length * CM))),)
        length = max(
            0, ref.rule(Rule.RETREAT, length, figures=figures, unit=unit.id, margin=margin, losers=losers)
        )
        if (
            is_a(unit, Troop.ARTILLERY)
            and ref.rule(Rule.ARTILLERY, "overrun", unit=unit.id, target=foes) == "overrun"
        ):
            await destroy(ref, unit.id)
            continue
        fellows = [other for other in waiting if abs(turn_between(directions[other], direction)) <= _SAME_WAY]
        await _withdraw(ref, unit, direction, length * CM, fellows)
        retreated[unit.id] = length
    return retreated
