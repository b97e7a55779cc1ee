"""The order calculator. Players use it when they like, so the form asks how many orders came before."""

from functools import lru_cache
from typing import ClassVar

import msgspec

from schiri_events.values import Piece, PieceId, Side, Term, Text
from schiri_projections.table import Table
from schiri_rules.kernel.forms import Choice, Field, Number, YesNo
from schiri_rules.kernel.offers import Barred, Draft, Offer, Preview, Refusal
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from ..memory import lasting
from ..names import Mark, Phase, Rule
from ..procedures.ordering import (
    BAND,
    Circumstances,
    Outcome,
    able_commanders,
    check_range,
    explained,
    has_had_enough,
    order_terms,
    roll_blunder,
    roll_order,
)
from ..troops.pieces import characters_of, marked, stat, units_of
from ..troops.vocabulary import Stat, Troop

rules = Rulebook()

USUAL_COMMAND: dict[str, int] = {Troop.GENERAL: 9, Troop.HERO: 8, Troop.WIZARD: 7}
UNKNOWN_COMMAND = 8
_BANDS = ("up-to-20", "up-to-40", "up-to-60", "up-to-80", "up-to-100", "up-to-120", "up-to-140", "up-to-160")
_DISTANCE = Choice("band", _BANDS, optional=True, default=_BANDS[0])
_CIRCUMSTANCES = tuple(YesNo(name, optional=True, default=False) for name in ("near", "dense", "road"))
_COMMAND = Number("command", 2, 11, optional=True)
_MOST_EARLIER = 9
_PLAIN = (Text("wm.order-plain"),)


class Calculate(Action, frozen=True):
    kind: ClassVar[str] = "wm.roll-order"
    piece: PieceId
    commander: PieceId = ""
    command: int | None = None
    band: str = _BANDS[0]
    earlier: int | None = None
    near: bool = False
    dense: bool = False
    road: bool = False


@rules.offers_in(Phase.WHOLE_TURN)
def calculator_offers(situation: Situation, side: Side) -> list[Offer | Barred]:
    return _calculators(situation.table, side)


@lasting
def _calculators(table: Table, side: Side) -> list[Offer | Barred]:
    heroes, unnamed = able_commanders(table, side), not characters_of(table, side)
    ids = tuple(hero.id for hero in heroes)
    asks_command = not heroes or not all(stat(hero, Stat.COMMAND) for hero in heroes)
    entries: list[Offer | Barred] = []
    for unit in units_of(table, side):
        earlier = marked(unit, Mark.ORDERS) if unit.conditions else 0
        if unit.conditions and (halted := unit.conditions.get(Mark.HALTED)):
            entries.append(Barred(Calculate.kind, str(halted), unit.id))
        elif earlier and has_had_enough(table, earlier):
            entries.append(Barred(Calculate.kind, Rule.ORDER, unit.id))
        elif not heroes and not unnamed:
            entries.append(Barred(Calculate.kind, Rule.FAILURE, unit.id))
        else:
            entries.append(_form(unit.id, ids, asks_command, earlier))
    return entries


@lru_cache(maxsize=4096)
def _form(unit: PieceId, commanders: tuple[PieceId, ...], asks_command: bool, earlier: int) -> Offer:
    who = [Choice("commander", commanders, optional=True, default=commanders[0])] if commanders else []
    count = Number("earlier", 0, _MOST_EARLIER, optional=True, default=min(earlier, _MOST_EARLIER))
    fields: tuple[Field, ...] = (*who, *[_COMMAND] * asks_command, _DISTANCE, count, *_CIRCUMSTANCES)
    return Offer(Calculate.kind, [{}], unit, fields, labels=_PLAIN, rule=Rule.ORDER)


def _commander(table: Table, unit: Piece, order: Calculate) -> Piece | None:
    return next(
        (hero for hero in able_commanders(table, unit.side) if order.commander in ("", hero.id)), None
    )


def _sum(situation: Situation, order: Calculate) -> tuple[Piece | None, list[Term], int]:
    table = situation.table
    unit = table.pieces[order.piece]
    commander = _commander(table, unit, order)
    earlier = marked(unit, Mark.ORDERS) if order.earlier is None else order.earlier
    if order.band not in _BANDS or earlier < 0 or has_had_enough(table, earlier):
        raise Refusal(Rule.ORDER)
    distance = (_BANDS.index(order.band) + 1) * BAND
    check_range(commander, unit, distance)
    known = stat(commander, Stat.COMMAND) or USUAL_COMMAND.get(commander.profile.troop) if commander else None
    state = Circumstances(distance, earlier, order.near, order.dense, order.road)
    return (
        commander,
        order_terms(situation, order.command or known or UNKNOWN_COMMAND, [unit], state),
        earlier,
    )


@rules.performs(Calculate)
async def calculate(ref: Referee, side: Side, order: Calculate) -> None:
    commander, terms, earlier = _sum(ref, order)
    if await roll_order(ref, commander, [ref.table.pieces[order.piece]], terms, earlier) is Outcome.BLUNDERED:
        await roll_blunder(ref, [order.piece])


@rules.previews(Calculate)
def preview_sum(situation: Situation, side: Side, piece: PieceId | None, draft: Draft) -> Preview:
    answer = {key: value for key, value in draft.answer.items() if value is not None}
    try:
        hints, odds = explained(_sum(situation, msgspec.convert(answer | {"piece": piece}, Calculate))[1])
    except msgspec.ValidationError:
        return Preview(rule=Rule.ORDER)
    except Refusal as refusal:
        return Preview(hints=(refusal.text,), rule=refusal.rule)
    return Preview(answer, hints=hints, odds=odds)
