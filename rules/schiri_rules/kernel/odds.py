"""Exact chances of dice. Each base game's `odds.py` applies them to its own rolls."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod

Spread = list[Fraction]
"""The chance of each number, from 0."""
Faces = tuple[int, ...]


def scores(needed: int, sides: int = 6) -> Fraction:
    """That one die shows `needed` or more."""
    return Fraction(min(sides, max(0, sides + 1 - needed)), sides)


def at_least_once(tries: int, each: Fraction) -> Fraction:
    ways = each.denominator**tries
    return Fraction(ways - (each.denominator - each.numerator) ** tries, ways)


@cache
def throws(count: int, sides: int = 6) -> tuple[tuple[Faces, int], ...]:
    """Each way that the dice can fall, lowest first, with the number of orders in which they can fall so."""
    return tuple(
        (faces, factorial(count) // prod(map(factorial, Counter(faces).values())))
        for faces in combinations_with_replacement(range(1, sides + 1), count)
    )


def chance(count: int, is_wanted: Callable[[Faces], bool], sides: int = 6) -> Fraction:
    """That so many dice fall in a wanted way."""
    return Fraction(sum(ways for faces, ways in throws(count, sides) if is_wanted(faces)), sides**count)


def successes(tries: int, each: Fraction) -> Spread:
    return [comb(tries, n) * each**n * (1 - each) ** (tries - n) for n in range(tries + 1)]


def together(spreads: Iterable[Spread]) -> Spread:
    """The spread of the sum."""
    result = [Fraction(1)]
    for spread in spreads:
        summed = [Fraction(0)] * (len(result) + len(spread) - 1)
        for n, before in enumerate(result):
            for more, added in enumerate(spread):
                summed[n + more] += before * added
        result = summed
    return result


def dice_total(count: int, sides: int = 6) -> Spread:
    return together([[Fraction(0), *[Fraction(1, sides)] * sides]] * count)


def capped(spread: Spread, most: int) -> Spread:
    """Whatever is above `most` counts as `most`."""
    return spread if len(spread) <= most else [*spread[:most], at_least(spread, most)]


def mean(spread: Sequence[Fraction]) -> Fraction:
    return sum((n * share for n, share in enumerate(spread)), Fraction(0))


def at_least(spread: Sequence[Fraction], number: int) -> Fraction:
    return sum(spread[max(0, number) :], Fraction(0))
