"""What a hit needs in order to wound, and the exact odds that it does."""

from fractions import Fraction
from typing import NamedTuple

from schiri_events.values import Piece, PieceId, RuleId, Side, Term
from schiri_rules.kernel.dice import total

from ..names import Rule
from ..troops.troopers import stat
from ..troops.vocabulary import Stat
from ..troops.weapons import Ammo
from .rolls import D20, FACES, succeeds

ADHESIVE_PENALTY = -6
_AGAINST_BTS = frozenset((Ammo.VIRAL, Ammo.EM, Ammo.GAS))
LINGERING = frozenset((Ammo.FIRE, Ammo.GAS))
"""After each wound the model saves again."""


class Hit(NamedTuple):
    piece: PieceId
    ammo: Ammo
    damage: int
    by: PieceId | None = None
    critical: bool = False
    bonuses: tuple[Term, ...] = ()
    melee: bool = False
    rule: RuleId = Rule.SAVE
    """The rule that the damage comes from."""
    side: Side | None = None

    @property
    def saves(self) -> int:
        return 2 if self.ammo is Ammo.VIRAL else 1

    @property
    def shield(self) -> Stat:
        """The attribute that resists it."""
        return Stat.PH if self.ammo is Ammo.ADHESIVE else Stat.BTS if self.ammo in _AGAINST_BTS else Stat.ARM


def attribute(piece: Piece, name: Stat) -> Term:
    return Term(Rule.PROFILE, stat(piece, name), name.value)


def save_terms(piece: Piece, hit: Hit) -> tuple[Term, ...]:
    """A save at or below their sum is failed."""
    shield = Term(Rule.PROFILE, -abs(stat(piece, hit.shield)), hit.shield.value)
    bonuses = (Term(bonus.rule, -bonus.amount, bonus.word) for bonus in hit.bonuses)
    return Term(hit.rule, hit.damage, "damage"), shield, *bonuses


def wounds(face: int, terms: tuple[Term, ...]) -> bool:
    return face <= total(terms)


def adhesive_terms(piece: Piece) -> tuple[Term, ...]:
    return attribute(piece, Stat.PH), Term(Rule.ADHESIVE, ADHESIVE_PENALTY)


def _chance_to_fail_save(piece: Piece, hit: Hit) -> Fraction:
    terms = save_terms(piece, hit)
    return Fraction(sum(wounds(face, terms) for face in FACES), D20)


def chance_to_harm(piece: Piece, hit: Hit) -> Fraction:
    """That the hit wounds at least once, or has its other effect."""
    if hit.critical or hit.ammo is Ammo.HACKING:
        return Fraction(1)
    if hit.ammo is Ammo.ADHESIVE:
        return Fraction(sum(not succeeds(face, total(adhesive_terms(piece))) for face in FACES), D20)
    return 1 - (1 - _chance_to_fail_save(piece, hit)) ** hit.saves


def chance_to_burn(piece: Piece, hit: Hit, at_least: int) -> Fraction:
    """That fire or gas deals so many wounds in a row."""
    return _chance_to_fail_save(piece, hit) ** at_least
