"""Dice as rules name and read them."""

from collections.abc import Iterable
from operator import attrgetter
from typing import NamedTuple

from msgspec import Struct

from schiri_events.values import Term

_AMOUNT = attrgetter("amount")


class Dice(Struct, frozen=True, gc=False):
    """`3 * D6` is three six-sided dice. A die has at most 256 sides."""

    count: int
    sides: int

    def __rmul__(self, count: int) -> "Dice":
        return Dice(count * self.count, self.sides)


D3 = Dice(1, 3)
D6 = Dice(1, 6)
D20 = Dice(1, 20)


class Roll(NamedTuple):
    """`modifier` is a player's adjustment. It counts once in a total, and on each die read by itself."""

    faces: tuple[int, ...]
    modifier: int = 0

    @property
    def total(self) -> int:
        return sum(self.faces) + self.modifier

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(face + self.modifier for face in self.faces)

    def at_least(self, needed: int) -> int:
        return sum(face + self.modifier >= needed for face in self.faces)


def total(terms: Iterable[Term]) -> int:
    return sum(map(_AMOUNT, terms))
