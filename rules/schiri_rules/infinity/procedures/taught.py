"""What taught rules add to a model's rolls."""

from schiri_events.values import PieceId, Term
from schiri_projections.table import Table
from schiri_rules.kernel.dice import total
from schiri_rules.teaching.lessons import lessons_for, named_only

from ..names import Skill
from ..troops.teachable import TEACHABLE, Taught

_ROLLS: dict[str, Taught] = {
    Skill.SHOOT: Taught.SHOOT,
    Skill.THROW: Taught.SHOOT,
    Skill.LOB: Taught.SHOOT,
    Skill.FIGHT: Taught.HIT,
    Skill.DODGE: Taught.DODGE,
}
_THEIRS = {Taught.SHOOT: Taught.BE_SHOT, Taught.HIT: Taught.BE_HIT}


def added_to(table: Table, piece: PieceId, roll: Taught, terms: tuple[Term, ...]) -> tuple[Term, ...]:
    """The modifiers of a roll without a target, and the rules behind the attributes among its `terms`."""
    if piece not in table.pieces:
        return ()
    taught = lessons_for(table, TEACHABLE, table.pieces[piece])
    return taught.added(roll) + taught.included("", *(term.word for term in terms)) if taught else ()


def for_a_skill(
    table: Table, piece: PieceId, skill: str, weapon: str, target: PieceId, terms: tuple[Term, ...]
) -> tuple[tuple[Term, ...], int]:
    """The terms to add to a declared skill's, and the further dice."""
    model, foe, roll = table.pieces[piece], table.pieces.get(target), _ROLLS.get(skill, Taught.SKILL)
    taught = lessons_for(table, TEACHABLE, model, against=foe)
    more = taught.dice(roll)
    added = taught.added(roll) + named_only(more) + taught.included(weapon, *(term.word for term in terms))
    if foe and roll in _THEIRS:
        added += lessons_for(table, TEACHABLE, foe, against=model).added(_THEIRS[roll])
    return added, total(more)
