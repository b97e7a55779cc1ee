"""Bans that hang on a condition, and asking about a whole army at once."""

from collections.abc import Callable, Sequence

from schiri_events.values import Piece, PieceId, RuleId
from schiri_projections.table import Table
from schiri_rules.kernel.rulebook import Situation

from ..happenings import About

Ban = Callable[[Table, About], bool]
_conditions: dict[Ban, str] = {}


def units_that_are(condition: str) -> Ban:
    """A ban on units with a condition, and on the characters in them."""

    def ban(table: Table, attempt: About) -> bool:
        piece = table.pieces[attempt.piece]
        return condition in (table.pieces[piece.carrier] if piece.carrier else piece).conditions

    _conditions[ban] = condition
    return ban


def forbidden_among(
    situation: Situation, attempt: type[About], units: Sequence[Piece]
) -> dict[PieceId, RuleId]:
    """What `situation.forbidden` says of each. None of them may be carried."""
    found: dict[PieceId, RuleId] = {}
    for rule, ban in situation.rules.bans.get(attempt, ()):
        condition = _conditions.get(ban)
        for unit in units:
            if condition in unit.conditions if condition else ban(situation.table, attempt(unit.id)):
                found.setdefault(unit.id, rule)
    return found
