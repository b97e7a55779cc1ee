"""The bot on screen. It deploys, charges and moves by a scenario's aims."""

from collections.abc import Sequence
from random import Random

from schiri_events.values import Side
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.kernel.offers import Offer, Question
from schiri_rules.kernel.rulebook import Decision, Situation

from ..names import CHARGES, MOVEMENT
from ..procedures.pursuit import RESTRAIN
from ..procedures.rolling import CHOICE
from ..screen.deployment import DeployRest
from ..screen.movement.declarations import Charge
from ..screen.movement.manoeuvres import ABOUT, Manoeuvre, Reform
from ..screen.movement.moves import Move
from ..screen.phases import EndPhase
from . import fighting
from .aims import Aims
from .marching import plan_move


class General:
    def __init__(self, aims: Aims, random: Random) -> None:
        self._aims, self._random = aims, random
        self._phase = 0
        self._done: set[str] = set()
        """The units that it has thought about in this phase."""

    def decide(
        self, situation: Situation, side: Side, offers: Sequence[Offer], question: Question | None
    ) -> Decision | None:
        table = situation.table
        if self._phase != table.phase_line:
            self._phase, self._done = table.phase_line, set()
        may_hold_back = question and {CHOICE: RESTRAIN} in offers[0].suggestions
        if may_hold_back and self._aims.holds_back(table, offers[0].subject or ""):
            return Decision(offers[0], {CHOICE: RESTRAIN})
        if question is None:
            if offer := _first(offers, DeployRest.kind, *self._aims.set_up):
                return Decision(offer, self._random.choice(offer.suggestions))
            if table.phase == CHARGES:
                return self._charge(situation, offers) or _end_phase(offers)
            if table.phase == MOVEMENT:
                if offer := _first(offers, *self._aims.actions):
                    return Decision(offer, offer.suggestions[0])
                return self._move(situation, offers) or _end_phase(offers)
        return fighting.decide(situation, side, offers, question, self._random)

    def _charge(self, situation: Situation, offers: Sequence[Offer]) -> Decision | None:
        table = situation.table
        for offer in offers:
            if offer.kind == Charge.kind and offer.subject and offer.subject not in self._done:
                self._done.add(offer.subject)
                for answer in sorted(
                    offer.suggestions, key=lambda a: not self._aims.is_prized(table, a["target"])
                ):
                    unit, enemy = table.pieces[offer.subject], table.pieces[answer["target"]]
                    if self._aims.worth_charging(situation, unit, enemy):
                        return Decision(offer, answer)
        return None

    def _move(self, situation: Situation, offers: Sequence[Offer]) -> Decision | None:
        table, by_unit = situation.table, {(offer.kind, offer.subject): offer for offer in offers}
        for offer in offers:
            if offer.kind != Move.kind or not offer.subject or offer.subject in self._done:
                continue
            unit = table.pieces[offer.subject]
            goal = self._aims.goal(table, unit)
            plan = plan_move(situation, unit, goal) if goal else None
            if plan and plan.about and (turn := by_unit.get((Manoeuvre.kind, unit.id))):
                return Decision(turn, {"turn": ABOUT})
            self._done.add(unit.id)
            if plan and plan.shape and (reform := by_unit.get((Reform.kind, unit.id))):
                return Decision(reform, {"route": [list(pose_of(plan.shape))], "files": plan.shape.files})
            if plan and plan.route:
                return Decision(offer, {"route": [list(pose) for pose in plan.route]})
        return None


def _first(offers: Sequence[Offer], *kinds: str) -> Offer | None:
    return next((offer for kind in kinds for offer in offers if offer.kind == kind), None)


def _end_phase(offers: Sequence[Offer]) -> Decision | None:
    offer = _first(offers, EndPhase.kind)
    return Decision(offer, {}) if offer else None
