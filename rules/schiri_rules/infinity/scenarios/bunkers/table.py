"""Going in, closing up and breathing gas, as reported from the table."""

from collections.abc import Hashable, Iterator

from schiri_rules.kit import (
    Action,
    Answer,
    Barred,
    Choices,
    Offer,
    PieceId,
    Referee,
    Refusal,
    Rulebook,
    Side,
    Situation,
)

from ...mends import NOBODY_PROPOSED
from ...names import Phase
from ...table.doubts import cannot_move
from ...table.objectives import reportable
from ...table.reports import both_sides_report, piece_labels
from ...troops.troopers import conscious
from .names import BUNKER, GAS, OPEN, Clause
from .rules import Close, Disarm, Open, ban, closable, close, enter, expose

rules = Rulebook()
reportable(rules, Disarm, Open)


class Enter(Action, frozen=True):
    kind = "bunkers.entered"
    piece: PieceId
    models: tuple[PieceId, ...]


class Breathe(Action, frozen=True):
    kind = "bunkers.breathed"
    piece: PieceId
    model: PieceId

    def counted_once(self) -> Hashable:
        return self


@rules.asides_in(Phase.ORDERS)
def entrance_reports(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    table, force = situation.table, conscious(situation.table, side)
    for bunker in table.of_kind(BUNKER):
        if not force or OPEN not in bunker.conditions:
            continue
        if able := tuple(model.id for model in force if not ban(table, model, bunker)):
            fields = (Choices("models", able, 1),)
            proposed: list[Answer] = [] if NOBODY_PROPOSED.in_force(table) else [{"models": [able[0]]}]
            yield Offer(Enter.kind, proposed, bunker.id, fields, rule=Clause.INSIDE, final=True)
        else:
            yield Barred(Enter.kind, ban(table, force[0], bunker) or Clause.INSIDE, bunker.id)
    for bunker in closable(table, side):
        yield Offer(Close.kind, [{}], bunker.id, rule=Clause.CLOSE)


@both_sides_report(rules)
def gas_reports(situation: Situation, side: Side) -> Iterator[Offer]:
    if models := tuple(model.id for model in conscious(situation.table, side)):
        answers, labels = [{"model": name} for name in models], piece_labels(models)
        for cloud in situation.table.of_kind(GAS):
            yield Offer(Breathe.kind, answers, cloud.id, labels=labels, rule=Clause.GAS_DAMAGE)


@rules.doubts(Enter)
def doubt_entering(situation: Situation, side: Side, report: Enter) -> Iterator[Refusal]:
    for model in report.models:
        yield from cannot_move(situation, model)


@rules.performs(Enter)
async def report_entering(ref: Referee, side: Side, action: Enter) -> None:
    for model in action.models:
        await enter(ref, model, action.piece)


@rules.performs(Close)
async def report_closing(ref: Referee, side: Side, action: Close) -> None:
    close(ref, side, action.piece)


@rules.performs(Breathe)
async def breathe(ref: Referee, side: Side, action: Breathe) -> None:
    await expose(ref, action.model, action.piece)
