"""A bot for the hunt on screen."""

from collections.abc import Sequence
from random import Random

from schiri_events.values import Mode, Side
from schiri_projections.table import Table
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.kernel.offers import Offer, Question
from schiri_rules.kernel.rulebook import Decision, Situation
from schiri_rules.kernel.scenario import Strategy

from ..names import CHARGES, MOVEMENT
from ..procedures.pursuit import RESTRAIN
from ..procedures.rolling import CHOICE
from ..scenarios.treasure_hunt.bot import goal_of, worth_charging
from ..scenarios.treasure_hunt.carrying import PickUp
from ..scenarios.treasure_hunt.searching import Search
from ..scenarios.treasure_hunt.setup import NameSite
from ..scenarios.treasure_hunt.treasure import carries, is_dropped
from ..screen.deployment import DeployRest
from ..screen.movement.declarations import Charge
from ..screen.movement.manoeuvres import ABOUT, Manoeuvre, Reform
from ..screen.movement.moves import Move
from ..screen.phases import EndPhase
from . import fighting as advice
from .hidden_board import TableBot
from .marching import plan_move


class ScreenBot:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._phase = 0
        self._done: set[str] = set()
        """The units that it has thought about in this phase."""

    def decide(
        self, situation: Situation, side: Side, offers: Sequence[Offer], question: Question | None
    ) -> Decision | None:
        table = situation.table
        if self._phase != table.phase_line:
            self._phase, self._done = table.phase_line, set()
        if question and (held := _hold_back(table, offers[0])):
            return held
        first = {offer.kind: offer for offer in reversed(offers)}
        if question is None:
            if offer := first.get(DeployRest.kind) or first.get(NameSite.kind):
                return Decision(offer, self._random.choice(offer.suggestions))
            if table.phase == CHARGES:
                return self._charge(situation, offers) or Decision(first[EndPhase.kind], {})
            if table.phase == MOVEMENT:
                if offer := first.get(PickUp.kind) or first.get(Search.kind):
                    return Decision(offer, offer.suggestions[0])
                return self._move(situation, offers) or Decision(first[EndPhase.kind], {})
        return advice.decide(situation, side, offers, question, self._random)

    def _charge(self, situation: Situation, offers: Sequence[Offer]) -> Decision | None:
        table = situation.table
        for offer in offers:
            if offer.kind == Charge.kind and offer.subject and offer.subject not in self._done:
                self._done.add(offer.subject)
                for answer in sorted(offer.suggestions, key=lambda a: not carries(table, a["target"])):
                    if worth_charging(situation, table.pieces[offer.subject], table.pieces[answer["target"]]):
                        return Decision(offer, answer)
        return None

    def _move(self, situation: Situation, offers: Sequence[Offer]) -> Decision | None:
        table, by_unit = situation.table, {(offer.kind, offer.subject): offer for offer in offers}
        for offer in offers:
            if offer.kind != Move.kind or not offer.subject or offer.subject in self._done:
                continue
            unit = table.pieces[offer.subject]
            goal = goal_of(table, unit)
            plan = plan_move(situation, unit, goal) if goal else None
            if plan and plan.about and (turn := by_unit.get((Manoeuvre.kind, unit.id))):
                return Decision(turn, {"turn": ABOUT})
            self._done.add(unit.id)
            if plan and plan.shape and (reform := by_unit.get((Reform.kind, unit.id))):
                return Decision(reform, {"route": [list(pose_of(plan.shape))], "files": plan.shape.files})
            if plan and plan.route:
                return Decision(offer, {"route": [list(pose) for pose in plan.route]})
        return None


def _hold_back(table: Table, offer: Offer) -> Decision | None:
    """Pursuit leads away from the treasure."""
    answer = {CHOICE: RESTRAIN}
    wanted = answer in offer.suggestions and (is_dropped(table) or carries(table, offer.subject or ""))
    return Decision(offer, answer) if wanted else None


def make_bot(mode: Mode, random: Random) -> Strategy:
    return ScreenBot(random) if mode == "screen" else TableBot(random)
