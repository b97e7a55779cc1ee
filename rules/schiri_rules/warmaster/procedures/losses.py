"""Losing units, and what the losses are worth."""

from schiri_events.outcomes import ConditionGained, Removed
from schiri_events.values import Piece, PieceId, RuleId, Side
from schiri_projections.table import Table
from schiri_rules.kernel.offers import Prospect
from schiri_rules.kernel.pieces import opponent
from schiri_rules.kernel.referee import Referee

from .. import settings as setting
from ..happenings import UnitLeaving
from ..names import UNIT, Fate, Mark, Rule
from ..settings import is_on
from ..troops.pieces import companions, has, is_a, marked
from ..troops.vocabulary import STANDS, Trait, Troop

HALF_POINTS_STEP = 5


def is_destroyed(piece: Piece) -> bool:
    return piece.removed not in (None, Fate.OFF_TABLE)


def is_remnant(unit: Piece) -> bool:
    return unit.models == 1 and unit.profile.models >= STANDS


def worth(piece: Piece) -> tuple[int, RuleId, str]:
    """What the enemy would get for a piece as it is now: points, the rule, and the reason."""
    cost = piece.profile.points
    if has(piece, Trait.SLAYER):
        return (0, Rule.SLAYER, "died-well") if is_destroyed(piece) else (cost, Rule.SLAYER, "survived")
    if is_destroyed(piece):
        return cost, Rule.VP, Fate.DESTROYED
    if is_remnant(piece):
        return -(-cost // (2 * HALF_POINTS_STEP)) * HALF_POINTS_STEP, Rule.VP, "remnant"
    return 0, Rule.VP, "still-in-play"


def owed_for(table: Table, piece: Piece) -> Prospect:
    """What has not been scored for it yet. Negative if an adjustment has brought it back."""
    points, rule, fate = worth(piece)
    inputs = {"unit": piece.id, "fate": fate}
    return Prospect(opponent(table, piece.side), points - marked(piece, Mark.SCORED), rule, dict(inputs))


def award(ref: Referee, prospect: Prospect) -> None:
    ref.score(prospect.side, prospect.points, prospect.rule, **prospect.inputs)


def settle(ref: Referee, piece_id: PieceId) -> None:
    piece = ref.table.pieces[piece_id]
    owed = owed_for(ref.table, piece)
    if owed.points or (owed.rule == Rule.SLAYER and Mark.SCORED not in piece.conditions):
        award(ref, owed)
        ref.record(ConditionGained(piece_id, Mark.SCORED, worth(piece)[0]))


async def destroy(ref: Referee, piece_id: PieceId) -> None:
    """The characters that have joined a unit die with it."""
    piece = ref.table.pieces[piece_id]
    if piece.kind == UNIT and piece.removed is None:
        await ref.announce(UnitLeaving(piece_id))
    ref.record(Removed(piece_id, Fate.DESTROYED, opponent(ref.table, piece.side)))
    settle(ref, piece_id)
    for hero in companions(ref.table, piece):
        if ref.rule(Rule.CHARACTER, "dies-with", character=hero.id, unit=piece_id) == "dies-with":
            await destroy(ref, hero.id)


def breaking(table: Table, side: Side) -> tuple[int, int]:
    """An army's losses and its break point, both in half units."""
    halves = not (is_on(table, setting.CLASSIC) and is_on(table, setting.CLASSIC_BREAK))
    units = [piece for piece in table.pieces.values() if piece.side == side and piece.kind == UNIT]
    hurt = [unit for unit in units if unit.removed or unit.models == 1]
    lost = sum(2 if is_destroyed(unit) else int(halves and is_remnant(unit)) for unit in hurt)
    return lost, 2 * -(-len(units) // 2)


def slain_generals(table: Table) -> list[Side | None]:
    """Their sides."""
    return [p.side for p in table.pieces.values() if p.removed and is_a(p, Troop.GENERAL)]
