"""Exact chances of Warmaster's rolls."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

Spread = dict[int, Fraction]


class Attack(NamedTuple):
    """Dice that hit on `needed`, against an armour save (0 for none)."""

    dice: int
    needed: int = 4
    armour: int = 0


class Volley(NamedTuple):
    driven_back: Fraction
    confused: Fraction
    loses_stand: Fraction


class Round(NamedTuple):
    win: Fraction
    draw: Fraction
    lose: Fraction


def at_least(needed: int) -> Fraction:
    """On one D6."""
    return Fraction(min(6, max(0, 7 - needed)), 6)


def any_of(dice: int, needed: int = 6) -> Fraction:
    return 1 - (1 - at_least(needed)) ** dice


@lru_cache(maxsize=64)
def total_above(dice: int, limit: int) -> Fraction:
    totals = Counter({0: 1})
    for _ in range(dice):
        grown: Counter[int] = Counter()
        for total, ways in totals.items():
            for face in range(1, 7):
                grown[total + face] += ways
        totals = grown
    return Fraction(sum(ways for total, ways in totals.items() if total > limit), 6**dice)


def order(needed: int) -> Fraction:
    return 1 - total_above(2, needed)


def orders_running(needed: int, count: int) -> Fraction:
    chance = Fraction(1)
    for earlier in range(count):
        chance *= order(needed - earlier)
    return chance


def unsaved_hits(attacks: Iterable[Attack]) -> Spread:
    spread = {0: Fraction(1)}
    for dice, needed, armour in attacks:
        each = at_least(needed) * (1 - at_least(armour) if armour else 1)
        these = [comb(dice, hits) * each**hits * (1 - each) ** (dice - hits) for hits in range(dice + 1)]
        grown: Spread = defaultdict(Fraction)
        for before, chance in spread.items():
            for hits, further in enumerate(these):
                grown[before + hits] += chance * further
        spread = grown
    return spread


@lru_cache(maxsize=256)
def volley(attack: Attack, hits_left: int, cover: int = 0) -> Volley:
    """`cover` is the number of drive-back dice that the target's position takes away."""
    spread = unsaved_hits([attack]).items()
    return Volley(
        sum((chance for hits, chance in spread if hits > cover), Fraction()),
        sum((chance * any_of(hits - cover) for hits, chance in spread if hits > cover), Fraction()),
        sum((chance for hits, chance in spread if hits >= hits_left), Fraction()),
    )


def combat_round(
    ours: Iterable[Attack], theirs: Iterable[Attack], we_have: int, they_have: int, lead: int = 0
) -> Round:
    """`we_have` and `they_have` are the hits that each side can still take; `lead` is ours from support."""
    dealt, taken = _capped(unsaved_hits(ours), they_have), _capped(unsaved_hits(theirs), we_have)
    outcomes = {1: Fraction(), 0: Fraction(), -1: Fraction()}
    for hits, chance in dealt.items():
        for suffered, other in taken.items():
            they_die, we_die = hits == they_have, suffered == we_have
            margin = they_die - we_die if they_die or we_die else hits + lead - suffered
            outcomes[(margin > 0) - (margin < 0)] += chance * other
    return Round(outcomes[1], outcomes[0], outcomes[-1])


def _capped(spread: Spread, cap: int) -> Spread:
    capped: Spread = defaultdict(Fraction)
    for hits, chance in spread.items():
        capped[min(hits, cap)] += chance
    return capped
