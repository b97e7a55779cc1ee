"""Orders, and the moves that they grant.

A player usually drags a unit first and then rolls, so an order carries its move. Rolled without one, it
leaves the units marked as free to move: chargers then go one by one, and the rest of a brigade together.
"""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from msgspec.structs import replace

from schiri_events.outcomes import ConditionGained, ConditionLost
from schiri_events.values import FULL_TURN, Answer, Piece, PieceId, RuleId, Side, Text
from schiri_projections.table import Table
from schiri_rules.geometry.measure import gap_figure
from schiri_rules.geometry.shapes import footprint, pose_of
from schiri_rules.kernel.forms import Choice, Choices, Data, Field
from schiri_rules.kernel.hooks import Charging, Moving
from schiri_rules.kernel.offers import Barred, Draft, Offer, Preview, Refusal
from schiri_rules.kernel.pieces import owner
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from ...board.board import board_of, body_of
from ...board.formations import Formation
from ...board.terrain import Gait
from ...mends import DRAG_USES_INITIATIVE
from ...names import Mark, Phase, Rule
from ...procedures.ordering import (
    Outcome,
    check_range,
    explained,
    lessons_for_an_order,
    order_terms,
    roll_order,
)
from ...troops.pieces import stat
from ...troops.vocabulary import Stat
from ..movement.steering import Intent, Steering, as_answer, carry_out, charge_range, move_fields, read_intent
from .blunders import blunder
from .chain_of_command import LARGEST_BRIGADE, ChainOfCommand, distance_between, touching_chain
from .initiative import ChargeOnInitiative, charge_on_initiative, free_charge, is_open

rules = Rulebook()
HALF_MOVE = "wm.half-move"
_BY_DRAG = (Data("initiative", "drawn", optional=True),)
_ROLL_FIRST = (Text("wm.roll-first"),)


class Order(Intent, frozen=True, kw_only=True):
    kind: ClassVar[str] = "wm.order-unit"
    piece: PieceId
    commander: PieceId = ""
    brigade: tuple[PieceId, ...] = ()
    initiative: bool = False
    """Set by a drag onto the enemy that the unit may charge on its initiative. Then no order is given."""


class MoveOn(Intent, frozen=True, kw_only=True):
    kind: ClassVar[str] = "wm.move-unit"
    piece: PieceId


class Stay(Action, frozen=True):
    kind: ClassVar[str] = "wm.stay"


def _may_charge(situation: Situation, unit: Piece) -> bool:
    in_range = board_of(situation.table).threatened(body_of(unit), charge_range(unit))
    return in_range and not situation.forbidden(Charging(unit.id))


def _ban(situation: Situation, unit: Piece) -> RuleId | None:
    """The rule that forbids a unit to move, if it has no charge to make either."""
    ban = situation.forbidden(Moving(unit.id))
    return ban if ban and not _may_charge(situation, unit) else None


def order_offers(situation: Situation, chain: ChainOfCommand) -> Iterator[Offer | Barred]:
    by_drag = DRAG_USES_INITIATIVE.in_force(situation.table) and is_open(situation.table, chain.side)
    for unit, bar in chain.bars:
        commanders = () if bar else tuple([hero.id for hero in chain.commanders_for(unit)])
        if not commanders:
            rule, reason = bar or (Rule.ORDER, "out-of-range")
            yield Barred(Order.kind, rule, unit.id, {"unit": unit.id, "reason": reason})
        elif ban := _ban(situation, unit):
            yield Barred(Order.kind, ban, unit.id)
        else:
            fields: tuple[Field, ...] = (
                Choice("commander", commanders, optional=True, default=commanders[0]),
            )
            if mates := tuple(chain.brigade_mates(unit)):
                fields += (Choices("brigade", mates, most=LARGEST_BRIGADE - 1, optional=True),)
            fields += move_fields(bool(mates), _may_charge(situation, unit))
            fields += _BY_DRAG if by_drag else ()
            yield Offer(Order.kind, [{}], unit.id, fields, labels=_ROLL_FIRST, rule=Rule.ORDER)


def _addressed(
    chain: ChainOfCommand, unit: PieceId, by: str, mates: Sequence[str]
) -> tuple[Piece, list[Piece]]:
    """Checks who gives an order to whom, and returns the commander and the units."""
    lead = chain.table.pieces[unit]
    if not set(mates) <= set(chain.brigade_mates(lead)) or len(set(mates)) != len(mates):
        raise Refusal(Rule.BRIGADE)
    units = [lead, *(chain.table.pieces[mate] for mate in mates)]
    if len(units) > LARGEST_BRIGADE or len(touching_chain(units)) < len(units):
        raise Refusal(Rule.BRIGADE)
    commander = next((hero for hero in chain.commanders_for(lead) if by in ("", hero.id)), None)
    if commander is None:
        raise Refusal(Rule.ORDER)
    for member in units:
        check_range(commander, member, distance_between(commander, member))
    return commander, units


def grant_move(ref: Referee, units: Sequence[Piece]) -> None:
    ref.record(*(ConditionGained(unit.id, Mark.MAY_MOVE, until="phase") for unit in units))


async def _charge_without_an_order(ref: Referee, side: Side, order: Order) -> None:
    free = free_charge(ref, ref.table.pieces[order.piece], order.formation)
    if not free or free[0] != order.target or order.path or order.stands or order.brigade:
        raise Refusal(Rule.INITIATIVE, unit=order.piece)
    await charge_on_initiative(ref, side, ChargeOnInitiative(order.piece, **free[1].answer or {}))


@rules.performs(Order)
async def give_order(ref: Referee, side: Side, order: Order) -> None:
    if order.initiative:
        await _charge_without_an_order(ref, side, order)
        return
    chain = ChainOfCommand(ref.table, side)
    commander, units = _addressed(chain, order.piece, order.commander, order.brigade)
    for unit in units:
        if ban := _ban(ref, unit):
            raise Refusal(ban, unit=unit.id)
    plan = None if order.is_empty else Steering(ref, units, Gait.ORDERED).plan(order)
    state = chain.circumstances(commander, units)
    terms = order_terms(ref, stat(commander, Stat.COMMAND), units, state)
    if len(units) > 1:
        ref.rule(Rule.BRIGADE, True, unit=tuple(unit.id for unit in units))
    farthest = max(units, key=lambda unit: distance_between(commander, unit))
    figure = gap_figure(footprint(commander), body_of(farthest).shape)
    ref.record(chain.with_order(commander, units))
    ref.record(*(ConditionLost(unit.id, Mark.ON_ROAD) for unit in units if Mark.ON_ROAD in unit.conditions))
    outcome = await roll_order(ref, commander, units, terms, state.earlier, (figure,))
    if outcome is Outcome.PASSED:
        moved = [move.piece for move in plan.moves] if plan else []
        if plan:
            await carry_out(ref, plan, Gait.ORDERED)
        others = [ref.table.pieces[unit.id] for unit in units if unit.id not in moved]
        grant_move(ref, [unit for unit in others if Mark.HALTED not in unit.conditions])
    elif outcome is Outcome.FALTERED:
        await _half_move(ref, units, order)
    elif outcome is Outcome.BLUNDERED:
        await blunder(ref, [unit.id for unit in units])


async def _half_move(ref: Referee, units: Sequence[Piece], order: Order) -> None:
    """Offers the half move that a failed first order leaves, suggesting part of the way that was drawn."""
    lead, steering = units[0], Steering(ref, units, Gait.FALTERING)
    suggestions: list[Answer] = [{}]
    labels = [Text(Stay.kind)]
    wanted = order.path[:1] or ([pose_of(ref.table.pieces[order.target])] if order.target else [])
    if wanted:
        formation = Formation.KEEP if order.formation == Formation.WRAP else order.formation
        facing = pose_of(lead).facing if order.target else wanted[0].facing
        path, moves, _ = steering.toward([wanted[0]._replace(facing=facing % FULL_TURN)], formation)
        if moves and moves[0].length:
            suggestions.insert(0, as_answer(path=path) | {"formation": formation})
            labels.insert(0, Text("wm.part-of-the-way"))

    def check(answer: Answer) -> None:
        if not (intent := read_intent(answer)).is_empty:
            steering.plan(intent)

    fields = move_fields(brigade=True)
    offer = Offer(
        HALF_MOVE,
        suggestions,
        lead.id,
        fields,
        labels=tuple(labels),
        rule=Rule.FAILURE,
        hints=(Text("wm.order-failed"),),
    )
    intent = read_intent(await ref.ask(owner(lead), offer, check=check, preview=steering.preview))
    if not intent.is_empty:
        await carry_out(ref, steering.plan(intent), Gait.FALTERING)


def _on_initiative(situation: Situation, unit: Piece, answer: Answer) -> Preview | None:
    """The free charge in place of an ordered one, unless there are waypoints or a brigade."""
    is_plain = answer.get("target") and not (answer.get("path") or answer.get("brigade"))
    if not (is_plain and DRAG_USES_INITIATIVE.in_force(situation.table)):
        return None
    free = free_charge(situation, unit, str(answer.get("formation")))
    if not free or free[0] != answer["target"]:
        return None
    return replace(free[1], answer=(free[1].answer or {}) | {"target": free[0], "initiative": True})


@rules.previews(Order)
def preview_order(situation: Situation, side: Side, unit: PieceId | None, draft: Draft) -> Preview:
    draft = replace(draft, answer={key: value for key, value in draft.answer.items() if key != "initiative"})
    chain, mates = ChainOfCommand(situation.table, side), draft.answer.get("brigade")
    try:
        mates = [str(mate) for mate in mates] if isinstance(mates, list) else []
        commander, units = _addressed(chain, str(unit), str(draft.answer.get("commander") or ""), mates)
    except Refusal as refusal:
        return Preview(hints=(refusal.text,), rule=refusal.rule)
    if ban := next(filter(None, (_ban(situation, member) for member in units)), None):
        return Preview(rule=ban)
    terms = order_terms(
        situation, stat(commander, Stat.COMMAND), units, chain.circumstances(commander, units)
    )
    hints, odds = explained(terms, lessons_for_an_order(situation.table, commander, units))
    if chain.current not in (None, commander.id) and any(
        hero.id == chain.current for hero in chain.commanders
    ):
        hints += (Text("wm.ends-orders-of", {"character": chain.current}),)
    shown = Steering(situation, units, Gait.ORDERED).preview(draft)
    if free := _on_initiative(situation, units[0], shown.answer or {}):
        return free
    if draft.target is None and draft.facing is None and shown.answer is None and shown.rule is None:
        shown = replace(shown, answer=draft.answer)  # The roll comes first, and the move after it.
    line = replace(gap_figure(footprint(commander), body_of(units[0]).shape), tone="faint")
    return replace(shown, hints=shown.hints + hints, odds=odds, figures=(*shown.figures, line))


def waiting_to_move(table: Table, side: Side | None) -> list[Piece]:
    """The units that have been granted a move and have not yet made it."""
    return [unit for unit in table.pieces_of(side) if Mark.MAY_MOVE in unit.conditions]


def _led_by(situation: Situation, lead: PieceId) -> list[Piece]:
    """A unit, and the others that are waiting to move along with it."""
    unit = situation.table.pieces[lead]
    others = [other for other in waiting_to_move(situation.table, unit.side) if other.id != lead]
    return [unit, *(other for other in others if not situation.forbidden(Moving(other.id)))]


@rules.offers_in(Phase.COMMAND, Phase.SHOOTING)
def granted_moves(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    units = waiting_to_move(situation.table, side)
    if units:
        yield Offer(Stay.kind, [{}])
    for unit in units:
        if ban := _ban(situation, unit):
            yield Barred(MoveOn.kind, ban, unit.id)
        else:
            fields = move_fields(len(units) > 1, may_charge=True)
            yield Offer(MoveOn.kind, [{}], unit.id, fields, labels=(Text("wm.leave-out"),), rule=Rule.MOVE)


@rules.performs(MoveOn)
async def move_on(ref: Referee, side: Side, action: MoveOn) -> None:
    if action.is_empty:
        ref.record(ConditionLost(action.piece, Mark.MAY_MOVE))
        return
    plan = Steering(ref, _led_by(ref, action.piece), Gait.ORDERED).plan(action)
    await carry_out(ref, plan, Gait.ORDERED)
    moved = [move.piece for move in plan.moves]
    done = [
        unit
        for unit in waiting_to_move(ref.table, side)
        if unit.id in moved or Mark.HALTED in unit.conditions
    ]
    ref.record(*(ConditionLost(unit.id, Mark.MAY_MOVE) for unit in done))


@rules.previews(MoveOn)
def preview_move(situation: Situation, side: Side, unit: PieceId | None, draft: Draft) -> Preview:
    return Steering(situation, _led_by(situation, str(unit)), Gait.ORDERED).preview(draft)


@rules.performs(Stay)
async def stay(ref: Referee, side: Side, action: Stay) -> None:
    ref.record(*(ConditionLost(unit.id, Mark.MAY_MOVE) for unit in waiting_to_move(ref.table, side)))
