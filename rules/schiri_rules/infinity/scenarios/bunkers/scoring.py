"""Points for those who made it underground."""

from collections.abc import Iterator

from schiri_rules.kit import Piece, Prospect, Referee, Rulebook, Side, Situation, Table, Text

from ...happenings import Finishing
from ...names import DEAD, Inputs
from ...troops.troopers import has, starting_force
from ...troops.vocabulary import Trait
from . import settings as clauses
from .entrances import SHELTERED, points_saved, sheltered
from .settings import Clause

rules = Rulebook()
_NOBODY_SAVED: Inputs = {"saved": 0, "complete": False}


def _must_be_saved(table: Table, side: Side) -> list[Piece]:
    force = starting_force(table, side)
    match clauses.COMPLETE_ARMY.of(table):
        case "not-impetuous":
            return [piece for piece in force if not has(piece, Trait.IMPETUOUS)]
        case "survivors":
            return [piece for piece in force if piece.removed != DEAD]
    return force


def _prospect(table: Table, side: Side) -> Prospect:
    saved, wanted = points_saved(table, side), _must_be_saved(table, side)
    complete = bool(wanted) and all(piece.removed == SHELTERED for piece in wanted)
    steps = zip(clauses.THRESHOLDS, clauses.AWARDS, strict=True)
    awards = [award.of(table) for threshold, award in steps if saved >= threshold.of(table)]
    best = max((clauses.COMPLETE_POINTS.of(table) * complete, *awards))
    return Prospect(side, best, Clause.SCORE, {"saved": saved, "complete": complete})


@rules.forecast
def prospects(situation: Situation) -> list[Prospect]:
    table = situation.table
    inside = {piece.side for piece in sheltered(table)}
    return [
        _prospect(table, side) if side in inside else Prospect(side, 0, Clause.SCORE, _NOBODY_SAVED)
        for side in table.in_play()
    ]


@rules.on(Finishing)
async def score(ref: Referee, _: Finishing) -> None:
    for prospect in prospects(ref):
        ref.score(prospect.side, prospect.points, prospect.rule, **prospect.inputs)


@rules.status
def saved_so_far(situation: Situation) -> Iterator[Text]:
    table = situation.table
    inside, warns = sheltered(table), table.round <= 1 and clauses.COMPLETE_ARMY.of(table) == "every-model"
    impetuous = Trait.IMPETUOUS
    rash = [piece for piece in table.pieces.values() if impetuous in piece.profile.traits] if warns else []
    for side in table.in_play() if inside or rash else ():
        if saved := sum(piece.profile.points for piece in inside if piece.side == side):
            yield Text("bunkers.status.saved", {"side": side, "saved": saved})
        if members := tuple(piece.id for piece in rash if piece.side == side):
            yield Text("bunkers.status.incomplete", {"side": side, "members": members})
