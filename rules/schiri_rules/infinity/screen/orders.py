"""What the active side may do with its orders."""

from collections.abc import Iterator

from msgspec.structs import replace

from schiri_events.outcomes import ConditionLost, Noted
from schiri_events.values import Answer, Piece, PieceId, Pose, Side, Text
from schiri_projections.table import Table
from schiri_rules.kernel.forms import Choices, Route
from schiri_rules.kernel.hooks import Moving
from schiri_rules.kernel.offers import Barred, Draft, Offer, Preview, Refusal
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from ..mends import NOBODY_PROPOSED
from ..names import Phase, Rule, Skill, State
from ..procedures import secrets
from ..procedures.turns import Appoint, EndTurn, appoint_successor, ends_the_game, may_appoint
from ..troops.order import Order, open_order
from ..troops.troopers import conscious, is_conscious, is_immobilised, is_locked, is_marker
from . import aros, declaring, moving, pool, sequence
from .skills import Skills

rules = Rulebook()

MOST_COORDINATED = 4
_ROUTE, _SKILLS = (Route(moving.ROUTE, optional=True),), (Text("inf.choice.skills"),)


class GiveOrder(Action, frozen=True):
    """Spends an order on a model. With a route, its first skill is that Move."""

    kind = "inf.order"
    piece: PieceId
    route: tuple[Pose, ...] | None = None


class Coordinate(Action, frozen=True):
    kind = "inf.coordinate"
    members: tuple[PieceId, ...]


class GoOn(Action, frozen=True):
    """In a coordinated order, the members that have not declared the present skill do without it."""

    kind = "inf.go-on"


class FinishOrder(Action, frozen=True):
    kind = "inf.finish-order"


class ImpetuousOrder(Action, frozen=True):
    kind = "inf.impetuous-order"
    piece: PieceId


class Restrain(Action, frozen=True):
    kind = "inf.restrain"
    piece: PieceId


class TakeLieutenantsOrder(Action, frozen=True):
    kind = "inf.lieutenants-order"


@rules.offers_in(Phase.IMPETUOUS, Phase.ORDERS)
def orders(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    table = situation.table
    if order := open_order(table):
        yield from _skills(situation, order)
    elif rushers := pool.rushers(table, side):
        yield from _impetuous(situation, rushers)
    else:
        yield from _idle(situation, side)


def _skills(situation: Situation, order: Order) -> Iterator[Offer | Barred]:
    threats = aros.threats(situation, order)
    hints, figures = tuple(threats.hints), tuple(threats.figures)
    kind = GoOn.kind if order.skill else FinishOrder.kind
    yield Offer(kind, [{}], rule=Rule.SEQUENCE, hints=hints, figures=figures)
    for name in order.waiting:
        piece = situation.table.pieces[name]
        if piece.side and is_conscious(piece):
            for entry in Skills(situation, order, piece).listed():
                # A move has a preview, which tells the dangers of that very way.
                if isinstance(entry, Offer) and not any(isinstance(one, Route) for one in entry.fields):
                    entry.hints = (*hints, *entry.hints)
                yield entry


def _must_pay_to_restrain(situation: Situation, name: PieceId) -> bool:
    """Holding an impetuous model back costs an order, unless a scenario forbids its impetuous order."""
    return not situation.forbidden(ImpetuousOrder(name))


def _impetuous(situation: Situation, rushers: list[Piece]) -> Iterator[Offer | Barred]:
    for piece in rushers:
        yield Offer(ImpetuousOrder.kind, [{}], piece.id, rule=Rule.IMPETUOUS)
        if pool.orders_for(situation.table, piece) or not _must_pay_to_restrain(situation, piece.id):
            yield Offer(Restrain.kind, [{}], piece.id, rule=Rule.IMPETUOUS)
        else:
            yield Barred(Restrain.kind, Rule.POOL, piece.id)
    yield Barred(EndTurn.kind, Rule.IMPETUOUS)


def _idle(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    table = situation.table
    yield Offer(EndTurn.kind, [{}], hints=tuple(pool.orders_left(table)), final=ends_the_game(situation))
    able = []
    for piece in conscious(table, side):
        if not pool.orders_for(table, piece):
            yield Barred(GiveOrder.kind, Rule.POOL, piece.id)
            continue
        able.append(piece)
        if ban := situation.forbidden(Moving(piece.id)):
            yield Barred(Skill.MOVE, ban, piece.id)
        rooted = ban or is_immobilised(piece) or is_locked(table, piece)
        fields = () if rooted else _ROUTE
        yield Offer(GiveOrder.kind, [{}], piece.id, fields, labels=_SKILLS, private=is_marker(piece))
    if len(able) > 1 and _can_pay(table, able[:2]):
        field = Choices("members", tuple(piece.id for piece in able), 2, MOST_COORDINATED)
        pair: Answer = {"members": list(field.options[:2])}
        proposed = [] if NOBODY_PROPOSED.in_force(table) else [pair]
        yield Offer(Coordinate.kind, proposed, fields=(field,), rule=Rule.COORDINATED)
    if pool.LIEUTENANTS_ORDER in table.notes and secrets.is_led(table, side):
        hints = (Text("inf.hint.lieutenants-order"),)
        yield Offer(
            TakeLieutenantsOrder.kind, [{}], rule=Rule.LIEUTENANT, hints=hints, private=True, final=True
        )
    if may_appoint(table, side) and pool.in_pool(table) >= pool.APPOINTMENT:
        yield Offer(Appoint.kind, [{}], rule=Rule.LOSS_OF_LIEUTENANT)


def _can_pay(table: Table, members: list[Piece]) -> bool:
    drawn = [pool.pool_of(table, piece) for piece in members if not pool.own_orders(piece)]
    return all(drawn.count(name) <= pool.in_pool(table, name) for name in drawn)


@rules.performs(GiveOrder)
async def give_order(ref: Referee, side: Side, action: GiveOrder) -> None:
    pool.pay(ref, action.piece)
    order = sequence.begin(ref, [action.piece])
    if action.route:
        ref.require(declaring.Move(action.piece, action.route))
        await declaring.travel(ref, order, action.piece, Skill.MOVE, action.route)
    else:
        sequence.wait_for_skill(ref, order)


@rules.previews(GiveOrder)
def preview_order(situation: Situation, side: Side, name: PieceId | None, draft: Draft) -> Preview:
    piece = situation.table.pieces[name or ""]
    if is_immobilised(piece) or is_locked(situation.table, piece):
        return Preview(rule=Rule.IMMOBILISED if is_immobilised(piece) else Rule.CLOSE_COMBAT)
    if ban := situation.forbidden(Moving(piece.id)):
        return Preview(rule=ban)
    preview = declaring.preview_move(situation, piece, draft, Skill.MOVE)
    ban = (
        situation.forbidden(declaring.Move(piece.id, moving.route_in(preview.answer)))
        if preview.answer
        else None
    )
    return replace(preview, answer=None, rule=ban) if ban else preview


@rules.performs(Coordinate)
async def coordinate(ref: Referee, side: Side, action: Coordinate) -> None:
    if not _can_pay(ref.table, [ref.table.pieces[name] for name in action.members]):
        raise Refusal(Rule.POOL)
    if ref.rule(Rule.COORDINATED, True, members=action.members):
        for name in action.members:
            pool.pay(ref, name)
        sequence.wait_for_skill(ref, sequence.begin(ref, action.members))


async def go_on(ref: Referee, side: Side, _: Action) -> None:
    await sequence.close_skill(ref, sequence.present_order(ref))


rules.performs(GoOn)(go_on)
rules.performs(FinishOrder)(go_on)


@rules.performs(ImpetuousOrder)
async def impetuous_order(ref: Referee, side: Side, action: ImpetuousOrder) -> None:
    ref.record(ConditionLost(action.piece, State.MUST_RUSH))
    await declaring.rush(ref, sequence.begin(ref, [action.piece], impetuous=True), action.piece)


@rules.performs(Restrain)
async def restrain(ref: Referee, side: Side, action: Restrain) -> None:
    if not ref.rule(Rule.IMPETUOUS, False, piece=action.piece):
        if _must_pay_to_restrain(ref, action.piece):
            pool.pay(ref, action.piece)
        ref.record(ConditionLost(action.piece, State.MUST_RUSH))
        sequence.end_impetuous_phase(ref)


@rules.performs(TakeLieutenantsOrder)
async def take_lieutenants_order(ref: Referee, side: Side, _: TakeLieutenantsOrder) -> None:
    if leader := secrets.lieutenant(ref.table, side):
        secrets.disclose_lieutenant(ref, side)
        if ref.rule(Rule.LIEUTENANT, True, piece=leader.id):
            ref.record(Noted(pool.LIEUTENANTS_ORDER))
            pool.set_own_orders(ref, leader.id, pool.own_orders(leader) + 1)


@rules.performs(Appoint)
async def appoint(ref: Referee, side: Side, _: Appoint) -> None:
    pool.draw(ref, pool.APPOINTMENT)
    await appoint_successor(ref, side)
