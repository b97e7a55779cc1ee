"""What follows from the players' own changes: losses, positions and conditions."""

from msgspec.structs import replace

from schiri_events.outcomes import Disengaged, TookCasualties
from schiri_events.proceedings import Casualties, Position
from schiri_events.proceedings import Condition as ConditionChange
from schiri_events.values import Piece
from schiri_rules.geometry.convex import patch_of
from schiri_rules.kernel.hooks import Adjusting
from schiri_rules.kernel.hooks import ChangeApplied as Adjusted
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook

from ..board.board import board_of
from ..board.contact import close_up, engage_touching
from ..happenings import Fleeing
from ..names import Cause, Condition, MoveRule
from ..troops.units import is_fleeing
from ..troops.vocabulary import Stat
from .removal import destroy, weakened

ADJUSTED = "adjustment"


rules = Rulebook()


async def take_losses(ref: Referee, piece: Piece, models: int, wounds: int = 0) -> None:
    """Losses that players state. Wounds add up to models, and negative numbers bring them back."""
    each = max(1, piece.profile.stats.get(Stat.W, 1))
    left = max(0, min(piece.profile.models * each, (piece.models - models) * each - piece.wounds - wounds))
    standing = -(-left // each)
    ref.record(TookCasualties(piece.id, piece.models - standing, standing * each - left))
    if not standing:
        await destroy(ref, piece.id, Cause.WIPED_OUT)
    elif standing < piece.models:
        await weakened(ref, piece.id)


@rules.on(Adjusting)
async def adjust_with_care(ref: Referee, adjusting: Adjusting) -> None:
    change = adjusting.change
    piece = ref.table.pieces.get(getattr(change, "piece", ""))
    if piece is None or piece.side is None or piece.removed or adjusting.done:
        return
    if isinstance(change, Casualties):
        adjusting.done = True
        if _has_room_for(ref, piece, change) or ref.rule(MoveRule.BASES, False, unit=piece.id):
            await take_losses(ref, piece, change.models, change.wounds)
    elif isinstance(change, Position):
        fits = piece.pose is not None and board_of(ref.table).has_room(patch_of(piece, change.pose), piece.id)
        adjusting.done = not (fits or ref.rule(MoveRule.BASES, False, unit=piece.id))
        if not adjusting.done and piece.engaged:
            ref.record(Disengaged(piece.id))


def _has_room_for(ref: Referee, piece: Piece, change: Casualties) -> bool:
    each = max(1, piece.profile.stats.get(Stat.W, 1))
    models = min(piece.profile.models, piece.models - change.models - (piece.wounds + change.wounds) // each)
    if piece.pose is None or models <= piece.models:
        return True
    return board_of(ref.table).has_room(patch_of(replace(piece, models=models)), piece.id)


@rules.on(Adjusted)
async def follow_up(ref: Referee, adjusted: Adjusted) -> None:
    change = adjusted.change
    piece = ref.table.pieces.get(getattr(change, "piece", ""))
    if piece is None or piece.side is None or piece.removed:
        return
    if isinstance(change, Position):
        engage_touching(ref, piece.id)
    elif isinstance(change, ConditionChange) and change.condition == Condition.FLEEING and is_fleeing(piece):
        if piece.engaged:
            ref.record(Disengaged(piece.id))
        await ref.announce(Fleeing(piece.id, ADJUSTED))
    close_up(ref)
