"""Victory points, for two to four armies. A scenario that counts them includes these rules."""

from collections.abc import Iterator

from schiri_events.outcomes import ConditionGained
from schiri_events.values import Piece, Side
from schiri_projections.table import Table
from schiri_rules.kernel.forms import Choices
from schiri_rules.kernel.hooks import About
from schiri_rules.kernel.offers import Fact, Measurement, Prospect
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook

from ..happenings import Destroyed, Fleeing, Weakened
from ..mends import BELOW_HALF
from ..names import Cause, Condition
from ..troops.units import has, host, is_fleeing, seventh
from ..troops.vocabulary import Stat, Trait

UNITS, GENERAL, STANDARD = "wh.victory-points", "wh.slain-general", "wh.taken-standard"
BONUS = 100
HARMED_BY = "harmed-by"
"""Among three or four: the condition that names the side which last harmed a piece."""
MARCHED_OFF = "marched-off"
"""Why a unit has left the table that is no loss."""
_NO_LOSS = (None, MARCHED_OFF, Cause.NO_ROOM)

rules = Rulebook()
"""They only keep track. `prospects` and `award` give the points."""


@rules.on(Weakened, Fleeing, Destroyed)
async def note_the_culprit(ref: Referee, happening: About) -> None:
    """Whoever struck, else the player whose turn it is, else an enemy in contact."""
    table, piece = ref.table, ref.table.pieces[happening.piece]
    foes = (table.pieces[foe].side for foe in host(table, piece).engaged)
    own_doing = getattr(happening, "cause", "") == Cause.WITHDRAWN
    suspects = () if own_doing else (getattr(happening, "by", None), table.active, *foes)
    culprit = next((side for side in suspects if side not in (None, piece.side)), None)
    if culprit and len(table.sides) > 2 and piece.conditions.get(HARMED_BY) != culprit:
        ref.record(ConditionGained(piece.id, HARMED_BY, culprit))


def credited(table: Table, piece: Piece) -> tuple[Side, ...]:
    """Who last harmed a piece, or the unit that it is in. If nobody has, all its enemies."""
    culprit = piece.conditions.get(HARMED_BY) or host(table, piece).conditions.get(HARMED_BY)
    return (str(culprit),) if culprit else tuple(side for side in table.sides if side != piece.side)


def is_destroyed(piece: Piece) -> bool:
    return piece.removed not in _NO_LOSS


def _is_halved(table: Table, piece: Piece) -> bool:
    """In the 6th edition less than half of it must be left. In the 7th, exactly half will do."""
    whole, left = piece.profile.models, piece.models
    if whole <= 1:
        whole = piece.profile.stats.get(Stat.W, 1)
        left = whole - piece.wounds
    if left == whole:
        return False
    return 2 * left < whole if BELOW_HALF.in_force(table) and not seventh(table) else 2 * left <= whole


def _worth(table: Table, piece: Piece) -> list[tuple[int, str, str]]:
    """Points, their rule, and the piece's fate."""
    fate = "wiped-out" if is_destroyed(piece) else "on-the-run" if is_fleeing(host(table, piece)) else ""
    worth = []
    if fate:
        worth.append((piece.profile.points, UNITS, fate))
    elif _is_halved(table, piece):
        worth.append((-(-piece.profile.points // 2), UNITS, "halved"))
    if fate and Condition.GENERAL in piece.conditions:
        worth.append((BONUS, GENERAL, fate))
    if Condition.STANDARD_LOST in piece.conditions or (fate and has(piece, Trait.BATTLE_STANDARD)):
        worth.append((BONUS, STANDARD, "taken"))
    return worth


def prospects(table: Table) -> Iterator[Prospect]:
    """Enemies that share the credit share the points, rounded down."""
    for piece in table.pieces.values():
        for points, rule, fate in _worth(table, piece) if piece.side else ():
            sides = credited(table, piece)
            for side in sides:
                if side not in table.out and points >= len(sides):
                    yield Prospect(side, points // len(sides), rule, {"unit": piece.id, "cause": fate})


def _taken(bearers: tuple[str, ...], table: Table) -> tuple[str, ...]:
    return tuple(name for name in bearers if Condition.STANDARD_LOST in table.pieces[name].conditions)


async def award(ref: Referee) -> None:
    """At the table, the players first say whose standards have been captured."""
    table = ref.table
    bearers = tuple(p.id for p in table.pieces.values() if p.side and Trait.STANDARD in p.profile.traits)
    if bearers:
        field = Choices("standards", bearers, default=list(_taken(bearers, table)))
        fact = Fact("wh.whose-standards", field, lambda board: Measurement(_taken(bearers, board)))
        taken = await ref.fact(table.in_play()[0], fact)
        for name in (name for name in bearers if isinstance(taken, tuple)):
            if name not in taken:
                ref.clear(name, Condition.STANDARD_LOST)
            elif Condition.STANDARD_LOST not in table.pieces[name].conditions:
                ref.record(ConditionGained(name, Condition.STANDARD_LOST))
    for prospect in list(prospects(table)):
        ref.score(prospect.side, prospect.points, prospect.rule, **prospect.inputs)
