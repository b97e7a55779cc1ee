"""Exact odds from bare numbers, by way of the functions that read the real dice."""

from collections.abc import Sequence
from fractions import Fraction

from schiri_events.values import Piece, Profile

from .names import MODEL
from .procedures.hits import Hit, chance_to_burn, chance_to_harm
from .procedures.rolls import Dice, chance_to_tell, chance_to_win
from .troops.vocabulary import Stat
from .troops.weapons import Ammo


def _victim(armour: int) -> Piece:
    return Piece("", MODEL, None, Profile("", stats={Stat.ARM.value: armour, Stat.BTS.value: -armour}))


def any_wound(dice: Dice, against: Dice, ammo: Ammo, damage: int, armour: int) -> Fraction:
    def effect(critical: bool, _: bool) -> Fraction:
        return chance_to_harm(_victim(armour), Hit("", ammo, damage, critical=critical))

    return chance_to_tell(dice, against, effect)


def wounds_in_a_row(damage: int, armour: int, at_least: int) -> Fraction:
    return chance_to_burn(_victim(armour), Hit("", Ammo.FIRE, damage), at_least)


def passes_in_a_row(targets: Sequence[int], pardons: int = 0) -> Fraction:
    """That normal rolls on these targets have no more failures than are pardoned."""
    if not targets:
        return Fraction(1)
    passed = chance_to_win(Dice(targets[0]))
    pardoned = passes_in_a_row(targets[1:], pardons - 1) if pardons else 0
    return passed * passes_in_a_row(targets[1:], pardons) + (1 - passed) * pardoned
