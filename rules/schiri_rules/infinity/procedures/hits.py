"""A hit, and what it needs in order to wound."""

from typing import NamedTuple

from schiri_events.values import Piece, PieceId, RuleId, Side, Term
from schiri_rules.kernel.dice import total

from ..names import Rule
from ..troops.troopers import stat
from ..troops.vocabulary import Stat
from ..troops.weapons import Ammo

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
    """The damage, less the armour and any bonus. A save at or below their sum is failed."""
    shield = Term(Rule.PROFILE, -abs(stat(piece, hit.shield)), hit.shield.value)
    bonuses = (Term(bonus.rule, -bonus.amount, bonus.word) for bonus in hit.bonuses)
    return Term(hit.rule, hit.damage, "damage"), shield, *bonuses


def wounds(face: int, terms: tuple[Term, ...]) -> bool:
    return face <= total(terms)


def adhesive_terms(piece: Piece) -> tuple[Term, ...]:
    return attribute(piece, Stat.PH), Term(Rule.ADHESIVE, ADHESIVE_PENALTY)
