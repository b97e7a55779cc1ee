"""A player's changes, applied so that a model's state follows its wounds."""

from schiri_events.proceedings import Casualties, Condition
from schiri_rules.kernel.hooks import Adjusting
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook

from ..names import DEAD, State
from ..troops.troopers import full_wounds, is_marker, wounds_left
from .harm import set_wounds, take_out

rules = Rulebook()


@rules.on(Adjusting)
async def adjust_wounds(ref: Referee, adjusting: Adjusting) -> None:
    change = adjusting.change
    if (
        not isinstance(change, Casualties | Condition)
        or (piece := ref.table.pieces.get(change.piece)) is None
    ):
        return
    if is_marker(piece):
        # Anyone can adjust, so this must not turn on the W of the model that a marker hides.
        if isinstance(change, Casualties) and change.models > 0:
            await take_out(ref, piece.id, DEAD)
            adjusting.done = True
    elif isinstance(change, Casualties):
        left = -1 if change.models > 0 else min(full_wounds(piece), wounds_left(piece) - change.wounds)
        await set_wounds(ref, piece.id, left)
        adjusting.done = True
    elif change.condition == State.UNCONSCIOUS:
        await set_wounds(ref, piece.id, 0 if change.present else max(1, wounds_left(piece)), viral=True)
        adjusting.done = True
