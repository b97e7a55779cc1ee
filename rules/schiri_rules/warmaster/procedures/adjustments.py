"""Players' adjustments, carried out in Warmaster's own terms."""

from schiri_events.outcomes import TookCasualties
from schiri_events.proceedings import Casualties, Position
from schiri_events.values import Piece
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.kernel.hooks import Adjusting
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook

from ..board.formations import beside
from ..board.manoeuvres import shifted
from ..troops.pieces import stat
from ..troops.vocabulary import Stat
from .casualties import lose_end_stands
from .losses import destroy
from .moving import relocate, straight, update_contacts

rules = Rulebook()


async def _casualties(ref: Referee, piece: Piece, change: Casualties) -> None:
    each = stat(piece, Stat.HITS)
    further, wounds = divmod(max(0, piece.wounds + change.wounds), each) if each else (0, 0)
    lost = max(piece.models - piece.profile.models, change.models + further)
    if lost >= piece.models:
        await destroy(ref, piece.id)
    elif lost > 0 and piece.stands:
        await lose_end_stands(ref, piece.id, lost, wounds)
    else:
        depth = piece.profile.base.depth
        regained = (
            tuple(beside(piece.stands[-1], 0, -depth * n) for n in range(1, 1 - lost)) if piece.stands else ()
        )
        ref.record(TookCasualties(piece.id, lost, wounds, stands=piece.stands + regained))
        if piece.stands:
            update_contacts(ref, piece.id)


@rules.on(Adjusting)
async def adjust(ref: Referee, adjusting: Adjusting) -> None:
    change = adjusting.change
    piece = ref.table.pieces.get(change.piece) if isinstance(change, Casualties | Position) else None
    if piece and piece.side and isinstance(change, Casualties):
        await _casualties(ref, piece, change)
        adjusting.done = True
    elif piece and piece.stands and isinstance(change, Position):
        await relocate(ref, straight(piece, shifted(piece.stands, pose_of(piece), change.pose)), "adjusted")
        adjusting.done = True
