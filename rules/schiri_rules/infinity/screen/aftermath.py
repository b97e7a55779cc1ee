"""The short moves that follow the dice: after a dodge, and after a failed guts roll."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from schiri_events.outcomes import ConditionGained, Noted
from schiri_events.values import Answer, Piece, PieceId, Pose, RuleId, Text
from schiri_projections.table import Table
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.geometry.upright import at
from schiri_rules.kernel.forms import Route
from schiri_rules.kernel.hooks import Moving
from schiri_rules.kernel.offers import Offer, Question
from schiri_rules.kernel.referee import Referee

from .. import settings
from ..board.scene import Scene
from ..board.walking import Walker, around
from ..names import Rule, Skill, State
from ..procedures.exchange import Outcome
from ..procedures.objectives import wip_terms
from ..procedures.rolling import passes
from ..procedures.rolls import FAILED, best_rank, prevailing
from ..procedures.secrets import is_led
from ..troops.order import Order
from ..troops.troopers import has, is_conscious, is_immobilised, is_locked, is_machine
from ..troops.vocabulary import Trait
from . import moving
from .pool import LIEUTENANTS_ORDER

SLIP_AWAY, GUTS, FLINCH = "inf.slip-away", "inf.guts-choice", "inf.flinch"
ROLL, DUCK, STEADIED, FEARLESS = "roll", "duck", "steadied", "fearless"
_EVERY_THIRD = 3


def outruns(dodge: Outcome, blast: Outcome) -> bool:
    """Whether a dodge beats the throw of a circle that was not aimed at the dodger."""
    against = best_rank(blast.faces, blast.throw.dice.target) if blast.succeeded else FAILED
    return bool(prevailing(dodge.faces, dodge.throw.dice.target, against))


def with_move(table: Table, order: Order, name: PieceId, route: Sequence[Pose]) -> Order:
    """The order, with a route added to a model's trail. Call it before the model is moved."""
    return replace(order, trails=order.trails | {name: (*order.trail(table, name), *route)})


def _is_free_to_move(piece: Piece) -> bool:
    return piece.side is not None and is_conscious(piece) and not is_immobilised(piece)


def _is_held(ref: Referee, name: PieceId) -> bool:
    """Whether a scenario forbids the model to move. The ruling tells why no step is offered."""
    ban = ref.forbidden(Moving(name))
    return ban is not None and not ref.rule(ban, False, piece=name)


def _escapes(scene: Scene, piece: Piece, reach: int, danger: complex) -> Iterator[tuple[Pose, ...]]:
    """Straight steps that keep the model's facing, from directly away to either side."""
    walker, pose = Walker(scene, piece), pose_of(piece)
    goals = islice(around(at(pose), reach, 2 * at(pose) - danger), 0, None, _EVERY_THIRD)
    routes = (walker.follow([goal], reach) for goal in goals)
    return ((Pose(*route[-1].point, pose.facing),) for route in routes if route)


async def _step(ref: Referee, order: Order, piece: Piece, question: Question) -> tuple[Order, bool]:
    route = moving.route_in((await ref.ask_all([question]))[question.side])
    if route:
        order = with_move(ref.table, order, piece.id, route)
        await moving.walk(ref, piece.id, route, question.offer.rule or "")
    return order, bool(route)


def _step_question(
    ref: Referee, piece: Piece, kind: str, rule: RuleId, reach: int, options: dict[str, Answer]
) -> Question:
    def check(answer: Answer) -> None:
        if route := moving.route_in(answer):
            moving.check_route(Scene(ref.table), piece, route, Skill.MOVE, reach, rule)

    offer = Offer(
        kind,
        list(options.values()),
        piece.id,
        (Route(moving.ROUTE, optional=True),),
        {"piece": piece.id},
        tuple(Text(label) for label in options),
        rule,
    )
    return Question(
        piece.side or "",
        offer,
        check,
        lambda draft: moving.drag(ref.table, piece, draft, Skill.MOVE, reach, rule),
        routine=True,
    )


async def slip_away(ref: Referee, order: Order, name: PieceId) -> Order:
    """Lets a model that has dodged take its step."""
    piece = ref.table.pieces[name]
    reach = moving.allowance(ref.table, piece, Skill.DODGE)
    if not (_is_free_to_move(piece) and reach) or _is_held(ref, name):
        return order
    options: dict[str, Answer] = {"inf.choice.stay": {}}
    foes = [ref.table.pieces[foe].pose for foe in piece.engaged]
    if foes and foes[0] and (escape := next(_escapes(Scene(ref.table), piece, reach, at(foes[0])), None)):
        options = {"inf.choice.break-away": moving.answer_for(escape)} | options
    order, _ = await _step(
        ref, order, piece, _step_question(ref, piece, SLIP_AWAY, Rule.DODGE, reach, options)
    )
    return order


def _better_cover(scene: Scene, piece: Piece, shooter: Piece | None, reach: int) -> tuple[Pose, ...]:
    if shooter is None or shooter.pose is None or not reach:
        return ()

    def exposure(pose: Pose) -> int:
        sight = scene.sight(shooter, pose_of(shooter), piece, pose, all_round=True)
        return 0 if sight is None else 1 if sight.cover else 2

    best: tuple[Pose, ...] = ()
    least, escapes = exposure(pose_of(piece)), _escapes(scene, piece, reach, at(shooter.pose))
    while least and (route := next(escapes, None)):
        if (exposed := exposure(route[-1])) < least:
            best, least = route, exposed
    return best


async def _holds_its_ground(ref: Referee, piece: Piece) -> bool:
    table, side = ref.table, piece.side or ""
    choices = [FEARLESS if has(piece, Trait.NO_WOUND_INCAPACITATION) else ROLL, DUCK]
    if side == table.active and LIEUTENANTS_ORDER in table.notes and is_led(table, side):
        choices.append(STEADIED)
    offer = Offer(
        GUTS,
        [{"nerve": choice} for choice in choices],
        piece.id,
        args={"piece": piece.id},
        labels=tuple(Text(f"inf.choice.{choice}") for choice in choices),
        rule=Rule.GUTS,
        private=True,
    )
    choice = (await ref.ask(side, offer, routine=True))["nerve"]
    if choice == STEADIED:
        ref.record(Noted(LIEUTENANTS_ORDER))
    if choice == ROLL:
        return await passes(ref, Rule.GUTS, piece.id, wip_terms(piece))
    return bool(choice != DUCK)


async def roll_guts(ref: Referee, order: Order, name: PieceId, shooter: PieceId | None) -> Order:
    """A model that was hit holds its ground, or else steps aside or drops prone."""
    piece = ref.table.pieces[name]
    if not _is_free_to_move(piece) or is_locked(ref.table, piece):
        return order
    if ref.rule(Rule.GUTS, await _holds_its_ground(ref, piece), piece=name):
        return order
    reach, scene = settings.GUTS_MOVE.of(ref.table), Scene(ref.table)
    options: dict[str, Answer] = {"inf.choice.stay" if is_machine(piece) else "inf.choice.drop": {}}
    if route := _better_cover(scene, piece, ref.table.pieces.get(shooter or ""), reach):
        options = {"inf.choice.take-cover": moving.answer_for(route)} | options
    question, moved = _step_question(ref, piece, FLINCH, Rule.GUTS, reach, options), False
    if not _is_held(ref, name):
        order, moved = await _step(ref, order, piece, question)
    if not (moved or is_machine(piece)):
        ref.record(ConditionGained(name, State.PRONE))
    return order
