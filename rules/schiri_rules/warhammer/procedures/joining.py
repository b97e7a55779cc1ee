"""Characters joining units."""

from schiri_events.outcomes import PickedUp, Reformed
from schiri_events.values import Piece
from schiri_rules.kernel.referee import Referee

from ..names import MoveRule
from ..troops.units import is_fleeing
from ..troops.vocabulary import Kind, Troop

_SOCIABLE = (Troop.INFANTRY, Troop.LARGE_INFANTRY, Troop.CAVALRY)


def may_join(hero: Piece, unit: Piece, unless_engaged: bool = True) -> bool:
    return (
        hero.kind == Kind.CHARACTER
        and unit.kind == Kind.UNIT
        and hero.side == unit.side
        and hero.profile.troop in _SOCIABLE
        and unit.profile.troop in _SOCIABLE
        and not ((unless_engaged and unit.engaged) or unit.removed or is_fleeing(unit))
    )


def join_ranks(ref: Referee, hero: Piece, unit: Piece) -> None:
    """Puts a character into a unit. Whatever he carries becomes the unit's load."""
    ref.rule(MoveRule.JOIN, True, hero=hero.id, unit=unit.id)
    ref.record(PickedUp(unit.id, hero.id), Reformed(unit.id, unit.files, unit.guests + 1))
    for load in ref.table.carried_by(hero.id):
        ref.record(PickedUp(unit.id, load.id))
