"""The order calculator. Players use it when they like, so the form asks how many orders came before."""

from collections.abc import Iterator
from typing import ClassVar

import msgspec

from schiri_events.values import Piece, PieceId, Side, Term, Text
from schiri_projections.table import Table
from schiri_rules.kernel.forms import Choice, Field, Number, YesNo
from schiri_rules.kernel.offers import Barred, Draft, Offer, Preview, Refusal
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from ..names import Mark, Phase, Rule
from ..procedures.ordering import (
    BAND,
    Circumstances,
    Outcome,
    able_commanders,
    ban_on_orders,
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
def calculator_offers(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    table = situation.table
    heroes = able_commanders(table, side)
    all_have_failed = not heroes and characters_of(table, side)
    asked = _about_the_commander(heroes)
    for unit in units_of(table, side):
        earlier = marked(unit, Mark.ORDERS)
        if halted := unit.conditions.get(Mark.HALTED):
            yield Barred(Calculate.kind, str(halted), unit.id)
        elif has_had_enough(table, earlier):
            yield Barred(Calculate.kind, Rule.ORDER, unit.id)
        elif all_have_failed:
            yield Barred(Calculate.kind, Rule.FAILURE, unit.id)
        elif ban := ban_on_orders(situation, unit.id):
            yield Barred(Calculate.kind, ban, unit.id)
        else:
            count = Number("earlier", 0, _MOST_EARLIER, optional=True, default=min(earlier, _MOST_EARLIER))
            fields = (*asked, _DISTANCE, count, *_CIRCUMSTANCES)
            yield Offer(Calculate.kind, [{}], unit.id, fields, labels=_PLAIN, rule=Rule.ORDER)


def _about_the_commander(heroes: list[Piece]) -> list[Field]:
    """Who gives the order, and the Command value where the army's list does not have it."""
    ids = tuple(hero.id for hero in heroes)
    who: list[Field] = [Choice("commander", ids, optional=True, default=ids[0])] if ids else []
    return who if heroes and all(stat(hero, Stat.COMMAND) for hero in heroes) else [*who, _COMMAND]


def _commander(table: Table, unit: Piece, order: Calculate) -> Piece | None:
    return next(
        (hero for hero in able_commanders(table, unit.side) if order.commander in ("", hero.id)), None
    )


def _sum(situation: Situation, order: Calculate) -> tuple[Piece | None, list[Term], int]:
    """The commander, the terms of the order's sum, and the number of earlier orders."""
    table = situation.table
    unit = table.pieces[order.piece]
    commander = _commander(table, unit, order)
    earlier = marked(unit, Mark.ORDERS) if order.earlier is None else order.earlier
    if order.band not in _BANDS or earlier < 0 or has_had_enough(table, earlier):
        raise Refusal(Rule.ORDER)
    if ban := ban_on_orders(situation, unit.id):
        raise Refusal(ban)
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
