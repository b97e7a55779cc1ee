"""Warmaster's rolls: heaps of D6, and the scatter die."""

from schiri_events.values import FULL_TURN, Piece, RuleId
from schiri_rules.kernel.dice import D6, Dice
from schiri_rules.kernel.referee import Referee

from ..names import Rule

SCATTER = Dice(1, 180)
"""The scatter die. Any direction is as likely as any other, in steps of two degrees."""
HOURS = 12


async def roll_faces(ref: Referee, count: int, rule: RuleId, piece: Piece) -> tuple[int, ...]:
    return (await ref.roll(count * D6, rule, piece.id, by_referee=piece.side is None)).scores


async def roll_total(ref: Referee, count: int, rule: RuleId, piece: Piece) -> int:
    return (await ref.roll(count * D6, rule, piece.id)).total


def clock_hour(direction: int) -> int:
    """A direction as the hour on a clock whose 12 points straight up the table."""
    return round(direction * HOURS / FULL_TURN) % HOURS or HOURS


async def roll_direction(ref: Referee, piece: Piece) -> int:
    face = (await ref.roll(SCATTER, Rule.SCATTER, piece.id, by_referee=True)).total
    degrees = ref.rule(Rule.SCATTER, face * 360 // SCATTER.sides % 360, piece=piece.id)
    return degrees * FULL_TURN // 360 % FULL_TURN
