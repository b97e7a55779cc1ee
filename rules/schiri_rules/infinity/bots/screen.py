"""A bot for games on the board."""

from collections.abc import Sequence
from random import Random

from schiri_events.values import Piece, PieceId, Side
from schiri_projections.table import Table
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.kernel.forms import Choice
from schiri_rules.kernel.offers import Offer, Question
from schiri_rules.kernel.rulebook import Decision, Situation

from ..board.scene import Scene
from ..names import Skill, State
from ..procedures.secrets import NAME_LIEUTENANT
from ..procedures.turns import Appoint
from ..screen import moving
from ..screen.orders import GiveOrder
from ..screen.skills import is_second_move
from ..settings import ROUNDS
from ..troops.order import Order, open_order
from ..troops.troopers import is_conscious
from .tactics import Tactics, goal_of, granted, next_to_act, route_to

_BASE_SKILLS = frozenset(Skill)


def name_lieutenant(offer: Offer, random: Random) -> Decision:
    """Picks at random, since the sample forces' own lieutenants are known to all."""
    field = offer.fields[0]
    assert isinstance(field, Choice)
    return Decision(offer, {field.name: random.choice(field.options)})


class ScreenBot:
    def __init__(self, tactics: Tactics, random: Random) -> None:
        self.tactics, self.random = tactics, random
        self._stuck: set[tuple[int, PieceId]] = set()
        """The models that got nowhere, with the turn."""

    def decide(
        self, situation: Situation, side: Side, offers: Sequence[Offer], question: Question | None
    ) -> Decision | None:
        if question:
            offer = question.offer
            return name_lieutenant(offers[0], self.random) if offer.kind == NAME_LIEUTENANT else None
        table = situation.table
        if order := open_order(table):
            return self._skill(table, order, offers)
        return self._order(table, offers)

    def _order(self, table: Table, offers: Sequence[Offer]) -> Decision | None:
        orders = {offer.subject: offer for offer in offers if offer.kind == GiveOrder.kind}
        if table.round < ROUNDS.of(table) and (appoint := [o for o in offers if o.kind == Appoint.kind]):
            return Decision(appoint[0], {})
        able = [table.pieces[name] for name in orders if name and (table.turn, name) not in self._stuck]
        if (piece := next_to_act(self.tactics, table, able, self.random)) is None:
            wishes = self.tactics.idle_wishes(table)
            return next(filter(None, (granted(wish, offers) for wish in wishes)), None)
        goal, offer = goal_of(self.tactics, table, piece), orders[piece.id]
        arrived = isinstance(goal, Piece) and Scene(table).touch(piece, goal)
        if goal is None or arrived or not offer.fields or State.PRONE in piece.conditions:
            return Decision(offer, {})
        if route := route_to(table, piece, goal, moving.speed(piece)):
            return Decision(offer, moving.answer_for(route))
        self._stuck.add((table.turn, piece.id))
        return Decision(offer, {})

    def _skill(self, table: Table, order: Order, offers: Sequence[Offer]) -> Decision | None:
        piece = table.pieces[order.waiting[0]]
        if piece.removed:
            return None
        skills = {offer.kind: offer for offer in offers if offer.subject == piece.id}
        goal = goal_of(self.tactics, table, piece)
        for kind, offer in skills.items():
            if kind not in _BASE_SKILLS or kind in (Skill.GET_UP, Skill.FIGHT, Skill.HEAL, Skill.REPAIR):
                return Decision(offer, offer.suggestions[0])
        if shot := self._shot(table, order, piece, skills):
            return shot
        if Skill.RUSH in skills:
            return Decision(skills[Skill.RUSH], {})
        if Skill.MOVE in skills and goal is not None:
            route = route_to(table, piece, goal, moving.speed(piece, is_second_move(order, piece)))
            if route or not order.spent:
                return Decision(skills[Skill.MOVE], moving.answer_for(route or [pose_of(piece)]))
        if any(piece.id in deed.targets for deed in order.reactions) and Skill.DODGE in skills:
            return Decision(skills[Skill.DODGE], {})
        return None

    def _shot(self, table: Table, order: Order, piece: Piece, skills: dict[str, Offer]) -> Decision | None:
        shooters = {deed.piece for deed in order.reactions if deed.skill == Skill.SHOOT}
        if order.spent and (offer := skills.get(Skill.SHOOT)):
            for answer in offer.suggestions:
                target = table.pieces[answer["targets"][0]]
                threat = target.id in shooters or (is_conscious(target) and self.random.random() < 0.1)
                if self.tactics.is_prize(piece, target) or (
                    threat and self.random.random() < self.tactics.aggression
                ):
                    return Decision(offer, answer)
        return None
