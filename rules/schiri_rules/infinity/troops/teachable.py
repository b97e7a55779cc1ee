"""What players can teach Infinity's rules."""

from enum import StrEnum

from schiri_events.values import INCH, ExtraDice, RollModifier
from schiri_rules.teaching.lessons import rules_for_single_uses
from schiri_rules.teaching.vocabulary import AGAINST, Teachable, TeachableRoll

from ..names import Phase, Rule
from .vocabulary import ATTRIBUTES, Weapon

TAUGHT = Rule.TAUGHT.value


class Taught(StrEnum):
    """The rolls that a meaning may name."""

    HIT = "hit"
    SHOOT = "shoot"
    BE_HIT = "be-hit"
    BE_SHOT = "be-shot"
    DODGE = "dodge"
    SAVE = "armour-save"
    SKILL = "skill"


_FOR_OTHERS = ("army", "within", "once")
_PLAIN = TeachableRoll((RollModifier,), _FOR_OTHERS)
_OPPOSED = TeachableRoll((RollModifier,), (*_FOR_OTHERS, *AGAINST))
_ATTACK = _OPPOSED._replace(kinds=(RollModifier, ExtraDice))
TEACHABLE = Teachable(
    TAUGHT,
    INCH,
    rolls={
        Taught.SHOOT: _ATTACK,
        Taught.HIT: _ATTACK,
        Taught.BE_SHOT: _OPPOSED,
        Taught.BE_HIT: _OPPOSED,
        Taught.DODGE: _PLAIN,
        Taught.SAVE: _PLAIN,
        Taught.SKILL: _PLAIN,
    },
    stats=dict.fromkeys(ATTRIBUTES, ()),
    moments=(Phase.DEPLOYMENT, Phase.TURN_START, Phase.ORDERS),
    weapons=frozenset(Weapon),
    unit_of=lambda _, piece: piece.id,
)
rules = rules_for_single_uses(TEACHABLE)
