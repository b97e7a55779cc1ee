"""Reading twenty-sided dice, and the exact odds that follow from that reading."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

D20 = 20
FACES = range(1, D20 + 1)
_CRITICAL_RANK = D20 + 1

Rank = tuple[int, int]
FAILED: Rank = (0, 0)


class Dice(NamedTuple):
    """So many dice, each to come up at or below the target."""

    target: int
    number: int = 1


NO_DICE = Dice(0, 0)


def succeeds(face: int, target: int) -> bool:
    return face <= target


def is_critical(face: int, target: int) -> bool:
    return face == target if target <= D20 else face >= 2 * D20 - target


def rank(face: int, target: int) -> Rank:
    if not succeeds(face, target):
        return FAILED
    return _CRITICAL_RANK if is_critical(face, target) else face, target


def best_rank(faces: Sequence[int], target: int) -> Rank:
    return max((rank(face, target) for face in faces), default=FAILED)


def prevailing(faces: Sequence[int], target: int, against: Rank = FAILED) -> list[int]:
    """The dice that take effect against the opponent's best; without one, those of a normal roll."""
    return [face for face in faces if rank(face, target) > against]


@lru_cache(maxsize=512)
def _best_ranks(dice: Dice) -> tuple[tuple[Rank, Fraction], ...]:
    chances, below = [], Fraction(0)
    for best in sorted({FAILED, *(rank(face, dice.target) for face in FACES)}):
        at_most = Fraction(D20 - len(prevailing(FACES, dice.target, best)), D20) ** dice.number
        chances.append((best, at_most - below))
        below = at_most
    return tuple(chances)


Effect = Callable[[bool, bool], Fraction]
"""The chance that a prevailing die tells, given whether it is critical and whether the opponent succeeded."""


def chance_to_tell(dice: Dice, against: Dice, effect: Effect) -> Fraction:
    """That at least one die prevails and then has its effect."""
    effects = {(crit, opposed): effect(crit, opposed) for crit in (False, True) for opposed in (False, True)}
    total = Fraction(0)
    for best, chance in _best_ranks(against):
        faces = prevailing(FACES, dice.target, best)
        criticals = sum(is_critical(face, dice.target) for face in faces)
        opposed = best != FAILED
        one = (criticals * effects[True, opposed] + (len(faces) - criticals) * effects[False, opposed]) / D20
        total += chance * (1 - (1 - one) ** dice.number)
    return total


@lru_cache(maxsize=4096)
def chance_to_win(dice: Dice, against: Dice = NO_DICE) -> Fraction:
    return chance_to_tell(dice, against, lambda critical, opposed: Fraction(1))


def face_to_face_odds(first: Dice, second: Dice) -> tuple[Fraction, Fraction, Fraction]:
    """The first wins, neither does, the second wins."""
    one, other = chance_to_win(first, second), chance_to_win(second, first)
    return one, 1 - one - other, other
