"""Characters joining and leaving units."""

from collections.abc import Iterator

from msgspec.structs import replace

from schiri_events.outcomes import Dropped, Reformed
from schiri_events.values import Piece, PieceId, Side, Value
from schiri_projections.table import Table
from schiri_rules.geometry.convex import patch_of
from schiri_rules.kernel.hooks import Moving
from schiri_rules.kernel.offers import Offer
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from ...board.board import board_of
from ...board.formations import step_out
from ...happenings import Weakened
from ...names import MOVEMENT, Condition, Mark, MoveRule
from ...procedures.joining import join_ranks
from ...procedures.rolling import mark
from ...troops.units import allowance
from ...troops.vocabulary import Troop

_STIRRED = frozenset((Condition.FLEEING, Condition.MOVED, Mark.HALTED, Mark.CHARGING))

rules = Rulebook()


class Leave(Action, frozen=True):
    kind = "wh.leave"
    piece: PieceId


def has_room_for(table: Table, unit: Piece, hero: Piece) -> bool:
    return board_of(table).has_room(patch_of(replace(unit, guests=unit.guests + 1)), unit.id, hero.id)


def join(ref: Referee, hero: Piece, unit: Piece, used: int) -> None:
    """A character joins after moving `used` this turn. The unit loses the same share of its own move."""
    own = allowance(ref.table, hero)
    join_ranks(ref, hero, unit)
    share = used * allowance(ref.table, ref.table.pieces[unit.id]) // max(1, own)
    if share > int(unit.conditions.get(Mark.SPENT, 0)):
        mark(ref, unit.id, Mark.SPENT, share)
    mark(ref, hero.id, Mark.HALTED, MoveRule.JOIN)


async def leave(ref: Referee, hero: Piece) -> bool:
    """He steps out of the ranks, if there is room beside them. Stepping out counts against his move."""
    unit = ref.table.pieces[hero.carrier or ""]
    pose = step_out(ref.table, unit, hero)
    if pose is None:
        ref.rule(MoveRule.JOIN, False, hero=hero.id, unit=unit.id)
        return False
    ref.rule(MoveRule.JOIN, "leaves", hero=hero.id, unit=unit.id)
    ref.record(Reformed(unit.id, unit.files, unit.guests - 1), Dropped(unit.id, hero.id, pose))
    mark(ref, hero.id, Mark.SPENT, hero.profile.base.depth)
    mark(ref, hero.id, Condition.MOVED)
    if Mark.HEMMED_IN in unit.conditions and hero.profile.troop != Troop.INFANTRY:
        mark(ref, hero.id, Mark.HEMMED_IN)
    await ref.announce(Weakened(unit.id))
    return True


def could_leave(table: Table, hero: Piece) -> bool:
    """Whether a character could step out of his unit, bans aside: only before the unit has moved."""
    unit = table.pieces[hero.carrier or ""]
    return not unit.engaged and _STIRRED.isdisjoint(unit.conditions) and Mark.HALTED not in hero.conditions


def may_leave(situation: Situation, hero: Piece) -> bool:
    return could_leave(situation.table, hero) and not situation.forbidden(Moving(hero.carrier or ""))


@rules.offers_in(MOVEMENT)
def departures(situation: Situation, side: Side) -> Iterator[Offer]:
    for hero in situation.table.pieces_of(side):
        if hero.carrier and may_leave(situation, hero):
            args: dict[str, Value] = {"hero": hero.id, "unit": hero.carrier}
            yield Offer(Leave.kind, [{}], hero.id, args=args, rule=MoveRule.JOIN)


@rules.performs(Leave)
async def step_aside(ref: Referee, side: Side, action: Leave) -> None:
    if not await leave(ref, ref.table.pieces[action.piece]):
        mark(ref, action.piece, Mark.HALTED, MoveRule.JOIN)
