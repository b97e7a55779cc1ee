"""A player's changes, applied so that wounds, markers and engagements stay in step."""

from schiri_events.outcomes import Deployed, TookCasualties
from schiri_events.proceedings import Casualties, Condition

from ..kernel.referee import Referee
from ..kernel.rulebook import Adjusting, Rulebook
from .harm import set_wounds
from .names import State
from .secrets import unmask
from .troopers import stat, wounds_left
from .vocabulary import Stat

rules = Rulebook()


@rules.on(Adjusting)
async def adjust_wounds(ref: Referee, adjusting: Adjusting) -> None:
    change = adjusting.change
    if not isinstance(change, Casualties | Condition) or change.piece not in ref.table.pieces:
        return
    piece = ref.table.pieces[change.piece]
    if isinstance(change, Condition):
        if change.condition != State.UNCONSCIOUS or piece.removed:
            return
        left = 0 if change.present else max(1, wounds_left(piece))
    elif piece.removed:
        adjusting.done = True
        if change.models < 0:
            ref.record(Deployed(piece.id), TookCasualties(piece.id, 0, 0))
            await set_wounds(ref, piece.id, max(1, stat(piece, Stat.W)))
        return
    else:
        most = max(1, stat(piece, Stat.W))
        left = -1 if change.models > 0 else min(most, wounds_left(piece) - change.wounds)
    adjusting.done = True
    unmask(ref, piece.id)
    await set_wounds(ref, piece.id, left, viral=isinstance(change, Condition))
