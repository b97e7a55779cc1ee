"""The offers to pick up the treasure and to hand it over."""

from collections.abc import Iterator

from schiri_rules.kernel.offers import Refusal
from schiri_rules.kit import (
    Action,
    Barred,
    Moving,
    Offer,
    Piece,
    PieceId,
    Referee,
    Rulebook,
    RuleId,
    Side,
    Situation,
    Table,
)

from ...board.contact import may_touch, surely_engaged
from ...names import MOVEMENT, WHOLE_TURN, Condition, Mark
from ...procedures.rolling import mark
from ...table.knowledge import banned, spent, tied_down
from ...troops.units import is_fleeing, unit_strength, units_of
from .names import LIFTING, TREASURE, Clause
from .settings import HANDING_OVER
from .treasure import can_lift, is_dropped, take

rules = Rulebook()


class PickUp(Action, frozen=True):
    kind = "hunt.pick-up"
    piece: PieceId


class HandOver(Action, frozen=True):
    kind = "hunt.hand-over"
    piece: PieceId
    to: PieceId


def _bar_on_lifting(table: Table, unit: Piece) -> RuleId | None:
    driven = Mark.HALTED in unit.conditions or Condition.STUPID in unit.conditions
    return Clause.PICK_UP if driven or surely_engaged(unit) or not can_lift(table, unit) else None


def lift(ref: Referee, unit: Piece, able: bool = True) -> None:
    if ref.rule(Clause.PICK_UP, able, unit=unit.id, unit_strength=unit_strength(ref.table, unit)):
        mark(ref, unit.id, LIFTING)
        take(ref, unit.id)


@rules.offers_in(MOVEMENT, WHOLE_TURN)
def handling(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    table = situation.table
    carrier = table.pieces.get(table.carrier_of(TREASURE) or "")
    if is_dropped(table):
        for unit in units_of(table, side):
            if not is_fleeing(unit) and may_touch(table, unit, TREASURE):
                rule, args = _bar_on_lifting(table, unit), {"unit": unit.id}
                if rule:
                    yield Barred(PickUp.kind, rule, unit.id, {**args})
                else:
                    yield Offer(PickUp.kind, [{}], unit.id, args={**args}, rule=Clause.PICK_UP)
    elif carrier and carrier.side == side and HANDING_OVER.of(table):
        able = [u for u in units_of(table, side) if u.id != carrier.id and not _bar_on_lifting(table, u)]
        takers = [{"to": unit.id} for unit in able if may_touch(table, unit, carrier.id)]
        if takers and (rule := situation.forbidden(Moving(carrier.id))):
            yield Barred(HandOver.kind, rule, carrier.id, {"unit": carrier.id})
        elif takers and not surely_engaged(carrier):
            yield Offer(HandOver.kind, takers, carrier.id, args={"unit": carrier.id}, rule=Clause.CARRY)


@rules.doubts(PickUp)
def too_late_to_lift(situation: Situation, side: Side, report: PickUp) -> Iterator[Refusal]:
    if situation.table.phase == WHOLE_TURN:
        yield from spent(situation.table.pieces[report.piece])


@rules.doubts(HandOver)
def no_hands_free(situation: Situation, side: Side, report: HandOver) -> Iterator[Refusal]:
    table = situation.table
    for name in (report.piece, report.to) if table.phase == WHOLE_TURN else ():
        yield from banned(situation, Moving(name))
        yield from tied_down(table.pieces[name], Clause.CARRY)
        yield from spent(table.pieces[name])
