"""Repeats the shared happenings about a piece as Warmaster's own about a unit."""

from schiri_rules.kernel.hooks import Leaving, MoveEnded
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook

from ..happenings import UnitLeaving, UnitMoved
from ..names import UNIT

rules = Rulebook()


@rules.on(MoveEnded)
async def unit_moved(ref: Referee, moved: MoveEnded) -> None:
    if ref.table.pieces[moved.piece].kind == UNIT:
        await ref.announce(UnitMoved(moved.piece))


@rules.on(Leaving)
async def unit_leaving(ref: Referee, leaving: Leaving) -> None:
    if ref.table.pieces[leaving.piece].kind == UNIT:
        await ref.announce(UnitLeaving(leaving.piece))
