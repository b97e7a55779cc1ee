"""Bots at the table. They play on a board of their own, moving as the rules allow, and report what happens.

Like players, they throw their own dice for what the scenario does not ask about, and they fight roughly.
"""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from schiri_events.outcomes import Disengaged, Engaged, Event, Moved
from schiri_events.values import INCH, Piece, PieceId, Side
from schiri_projections.fold import fold
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import HALF_TURN, distance
from schiri_rules.geometry.convex import centre_of
from schiri_rules.kernel.engine.facts import as_answer
from schiri_rules.kernel.hooks import Moving
from schiri_rules.kernel.offers import Offer, Question
from schiri_rules.kernel.rulebook import Decision, Situation

from ..board.board import board_of
from ..board.contact import surely_touches
from ..board.escape import nearest_edge, way_round
from ..board.formations import turned
from ..board.gaits import flight_dice, walk
from ..board.routes import Course
from ..happenings import Exits
from ..names import WHOLE_TURN, Condition, Mark
from ..procedures.flight import direction_of_flight
from ..screen.deployment import find_place
from ..screen.movement.declarations import bar_on_charging, targets, way_to
from ..table.reports import (
    AskDispeller,
    ReportBroken,
    ReportCharge,
    ReportDestroyed,
    ReportLosses,
    ReportRally,
)
from ..table.turns import ReportExit
from ..troops.units import allowance, frontage, is_fleeing, is_free, leadership, rank_bonus, stat, units_of
from ..troops.vocabulary import Stat, Troop
from .aims import Aims, Report
from .marching import plan_move

KILLS_PER_ATTACK = 0.25
SPELL_RANGE = 24 * INCH


class HiddenBoard:
    def __init__(self, aims: Aims, random: Random) -> None:
        self._aims, self._random = aims, random
        self._board = Table()
        self._turn = 0
        self._script: Iterator[Report] = iter(())
        self._situation: Situation

    def decide(
        self, situation: Situation, side: Side, offers: Sequence[Offer], question: Question | None
    ) -> Decision | None:
        table = situation.table
        if offers[0].kind in self._aims.set_up:
            return Decision(offers[0], self._random.choice(offers[0].suggestions))
        if table.phase != WHOLE_TURN:
            return None
        self._look_at(situation)
        if question:
            return self._answer(offers[0], question)
        if self._turn != table.turn:
            self._turn, self._script = table.turn, self._play_turn(side)
        for report in self._script:
            for offer in offers:
                fits = offer.fields or report.answer in offer.suggestions
                if (offer.kind, offer.subject) == (report.kind, report.subject) and fits:
                    return Decision(offer, report.answer)
        return None

    def _answer(self, offer: Offer, question: Question) -> Decision | None:
        facts = {fact.field.name: as_answer(fact.measure(self._board).value) for fact in question.facts}
        return Decision(offer, facts) if facts else None

    def _look_at(self, situation: Situation) -> None:
        """Takes over all that the referee knows, and keeps only where things stand and what they touch."""
        before, board = self._board.pieces, situation.table.copy()
        for name, piece in board.pieces.items():
            if (old := before.get(name)) and not piece.removed and not piece.carrier:
                foes = tuple(foe for foe in old.engaged if not board.pieces[foe].removed)
                known = replace(piece, pose=old.pose, files=old.files, engaged=foes)
                board.put(old if known == old else known)
            else:
                board.put(replace(piece, engaged=()) if piece.engaged else piece)
        self._aims.place_markers(self._board, board)
        self._board, self._situation = board, Situation(board, situation.rules)
        for piece in list(board.pieces.values()):
            zone = piece.side and board.zone_of(piece.side)
            if zone and not (piece.pose or piece.removed or piece.carrier):
                board.put(find_place(self._situation, piece, zone) or piece)

    def _do(self, event: Event) -> None:
        fold(self._board, event, 0)

    def _roll(self, dice: int) -> int:
        return sum(self._random.randint(1, 6) for _ in range(dice))

    def _units(self, side: Side) -> Iterator[Piece]:
        """A side's units on the board, each read afresh when its go comes."""
        for name in [unit.id for unit in units_of(self._board, side)]:
            if (unit := self._board.pieces[name]).pose:
                yield unit

    def _play_turn(self, side: Side) -> Iterator[Report]:
        for unit in self._units(side):
            if is_fleeing(unit):
                yield from self._rally(unit)
            elif is_free(unit):
                yield from self._charge(unit) or self._move(unit)
        for unit in self._units(side):
            if unit.profile.spells and is_free(unit) and not self._aims.is_prized(self._board, unit.id):
                yield self._cast(unit)
        for unit in self._units(side):
            if unit.engaged and not is_fleeing(unit):
                yield from self._fight(unit.id, unit.engaged[0])

    def _rally(self, unit: Piece) -> Iterator[Report]:
        if 4 * unit.models >= unit.profile.models and self._roll(2) <= leadership(self._board, unit):
            yield Report(ReportRally.kind, {"unit": unit.id})
        else:
            yield from self._run(unit, nearest_edge(self._board, unit))

    def _run(self, unit: Piece, direction: int) -> Iterator[Report]:
        length = self._roll(flight_dice(self._situation, unit)) * INCH
        self._do(Disengaged(unit.id))
        escape = way_round(self._board, unit, direction, length, wary=False)
        if escape is None or escape.off_table:
            yield Report(ReportDestroyed.kind, {"unit": unit.id})
        else:
            self._do(Moved(unit.id, escape.route))

    def _charge(self, unit: Piece) -> list[Report]:
        situation = self._situation
        if unit.profile.troop == Troop.WAR_MACHINE or bar_on_charging(situation, unit):
            return []
        for enemy in targets(situation, unit):
            way = (
                not is_fleeing(enemy)
                and self._aims.worth_charging(situation, unit, enemy)
                and way_to(situation, unit, enemy)
            )
            if way:
                self._do(Moved(unit.id, way.route))
                if way.target_pose:
                    self._do(Moved(enemy.id, (way.target_pose,)))
                for other, _ in board_of(self._board).units:
                    hostile = other.side != unit.side and not is_fleeing(other)
                    if hostile and surely_touches(self._board, self._board.pieces[unit.id], other.id):
                        self._do(Engaged(unit.id, other.id))
                return [Report(ReportCharge.kind, {"charger": unit.id, "target": enemy.id})]
        return []

    def _move(self, unit: Piece) -> Iterator[Report]:
        board, situation = self._board, self._situation
        goal = None if situation.forbidden(Moving(unit.id)) else self._aims.goal(board, unit)
        if goal and not self._aims.reports(board, unit):
            plan = plan_move(situation, unit, goal)
            if plan.about:
                spent = {Mark.SPENT.value: allowance(board, unit) // 4, Condition.MOVED.value: True}
                unit = replace(turned(unit, HALF_TURN), conditions=unit.conditions | spent)
                board.put(unit)
                plan = plan_move(situation, unit, goal)
            if plan.shape:
                board.put(plan.shape)
            elif plan.route:
                course = Course(board, unit, walk(board, unit), situation.consult(Exits(unit.id)))
                self._do(Moved(unit.id, plan.route))
                if course.has_left(plan.route[-1]):
                    yield Report(ReportExit.kind, {}, unit.id)
        yield from self._aims.reports(board, board.pieces[unit.id])[:1]

    def _cast(self, wizard: Piece) -> Report:
        enemies = [piece for piece, _ in board_of(self._board).units if piece.side != wizard.side]
        near = [
            enemy.side for enemy in enemies if distance(centre_of(enemy), centre_of(wizard)) <= SPELL_RANGE
        ]
        return Report(AskDispeller.kind, {"targets": near[:1] if self._random.random() < 0.7 else []})

    def _kills(self, unit: Piece, foe: Piece) -> int:
        attacks = (
            frontage(unit) * max(1, stat(unit, Stat.A)) * (2 if Condition.CHARGED in unit.conditions else 1)
        )
        wounds = sum(self._random.random() < KILLS_PER_ATTACK for _ in range(attacks))
        return min(foe.models, wounds // max(1, stat(foe, Stat.W)))

    def _fight(self, one: PieceId, other: PieceId) -> Iterator[Report]:
        scores: dict[PieceId, int] = {}
        for name, foe in (one, other), (other, one):
            unit = self._board.pieces[name]
            if unit.removed:
                return
            kills = self._kills(unit, self._board.pieces[foe])
            scores[name] = kills + rank_bonus(self._board, unit) + len(self._board.pieces[foe].engaged)
            if kills:
                yield Report(ReportLosses.kind, {"unit": foe, "lost": kills})
        loser = self._board.pieces[min(scores, key=scores.__getitem__)]
        margin = abs(scores[one] - scores[other])
        if (
            margin
            and loser.pose
            and loser.engaged
            and self._roll(2) + margin > leadership(self._board, loser)
        ):
            direction = direction_of_flight(self._board, loser, None)
            yield Report(ReportBroken.kind, {"unit": loser.id})
            if (loser := self._board.pieces[loser.id]).pose and is_fleeing(loser):
                yield from self._run(loser, direction)
