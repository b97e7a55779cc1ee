"""Which of the shared attempts each skill is, so that a scenario's bans reach it."""

from schiri_events.values import PieceId, RuleId
from schiri_rules.kernel.hooks import About, Charging, Moving, Shooting
from schiri_rules.kernel.rulebook import Situation

from ..names import Skill

_ATTEMPTS: dict[str, type[About]] = {
    **dict.fromkeys((Skill.MOVE, Skill.CLIMB, Skill.JUMP, Skill.RUSH), Moving),
    **dict.fromkeys((Skill.SHOOT, Skill.THROW, Skill.LOB), Shooting),
    Skill.FIGHT: Charging,
}


def ban_on(situation: Situation, piece: PieceId, skill: str) -> RuleId | None:
    """The rule by which a scenario forbids a model that skill, in an order or as an ARO."""
    return situation.forbidden(_ATTEMPTS[skill](piece)) if skill in _ATTEMPTS else None
