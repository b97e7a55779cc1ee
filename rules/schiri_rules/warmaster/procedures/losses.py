"""Losing units, and what the losses are worth."""

from collections.abc import Iterable

from schiri_events.outcomes import ConditionGained, Removed
from schiri_events.values import Piece, PieceId, RuleId, Side
from schiri_projections.table import Table
from schiri_rules.kernel.hooks import Leaving
from schiri_rules.kernel.offers import Prospect
from schiri_rules.kernel.pieces import opponent
from schiri_rules.kernel.referee import Referee

from .. import settings as setting
from ..names import UNIT, Fate, Mark, Rule
from ..troops.pieces import companions, has, is_a, marked
from ..troops.vocabulary import STANDS, Trait, Troop

HALF_POINTS_STEP = 5


def with_losses(pieces: Iterable[Piece]) -> list[Piece]:
    """Those that have left play, or are not at their full strength."""
    return [piece for piece in pieces if piece.removed is not None or piece.models != piece.profile.models]


def is_destroyed(piece: Piece) -> bool:
    return piece.removed not in (None, Fate.OFF_TABLE)


def is_remnant(unit: Piece) -> bool:
    """Whether a unit of three or more stands is down to its last."""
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
    """The points that the enemy has yet to get for a piece; negative if an adjustment has brought it back."""
    points, rule, fate = worth(piece)
    inputs = {"unit": piece.id, "fate": fate}
    return Prospect(opponent(table, piece.side), points - marked(piece, Mark.SCORED), rule, dict(inputs))


def award(ref: Referee, prospect: Prospect) -> None:
    ref.score(prospect.side, prospect.points, prospect.rule, **prospect.inputs)


def settle(ref: Referee, piece_id: PieceId) -> None:
    """Scores what is owed for a piece."""
    piece = ref.table.pieces[piece_id]
    owed = owed_for(ref.table, piece)
    if owed.points or (owed.rule == Rule.SLAYER and Mark.SCORED not in piece.conditions):
        award(ref, owed)
        ref.record(ConditionGained(piece_id, Mark.SCORED, worth(piece)[0]))


async def destroy(ref: Referee, piece_id: PieceId) -> None:
    """Removes a piece and scores it. The characters that have joined a unit die with it."""
    piece = ref.table.pieces[piece_id]
    if piece.removed is None:
        await ref.announce(Leaving(piece_id))
    ref.record(Removed(piece_id, Fate.DESTROYED, opponent(ref.table, piece.side)))
    settle(ref, piece_id)
    for hero in companions(ref.table, piece):
        if ref.rule(Rule.CHARACTER, "dies-with", character=hero.id, unit=piece_id) == "dies-with":
            await destroy(ref, hero.id)


def breaking(table: Table, side: Side) -> tuple[int, int]:
    """An army's losses and its break point, both in half units. Without a break point, that is 0."""
    units = [piece for piece in table.pieces.values() if piece.side == side and piece.kind == UNIT]
    lost = 0
    for unit in with_losses(units):
        if is_destroyed(unit):
            lost += 2
        elif is_remnant(unit) and not (setting.CLASSIC.of(table) and setting.CLASSIC_BREAK.of(table)):
            lost += 1
    return lost, 2 * -(-len(units) // 2) if setting.BREAK_POINT.of(table) else 0


def slain_generals(table: Table) -> list[Side | None]:
    """The sides whose generals are gone."""
    return [p.side for p in table.pieces.values() if p.removed and is_a(p, Troop.GENERAL)]
