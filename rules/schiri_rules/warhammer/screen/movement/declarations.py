"""Declaring charges."""

from collections.abc import Iterator

from schiri_events.outcomes import Noted
from schiri_events.values import INCH, Figure, Length, Piece, PieceId, Point, RuleId, Side, Text
from schiri_projections.table import Table
from schiri_rules.geometry.convex import Patch, apart, patch_of
from schiri_rules.geometry.measure import gap, gap_figure
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.kernel.forms import Choice, Route
from schiri_rules.kernel.hooks import Charging, Moving, TurnEnding
from schiri_rules.kernel.offers import Barred, Draft, Ghost, Offer, Preview, Refusal
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from ...board.aim import is_in_reach
from ...board.approach import Approach, approach
from ...board.board import Board, board_of
from ...board.gaits import charge_allowance, charge_gait
from ...board.sight import (
    Lookout,
    arc_figure,
    faces_towards,
    is_large_battle,
    sees_all_round,
    sight_line,
)
from ...happenings import ChargeDeclared, Frenzied, Pending, PhaseOpening
from ...names import CHARGES, MOVEMENT, Condition, Face, Mark, MoveRule, Rule
from ...procedures.rolling import mark, roll_sum
from ...procedures.taught import hint_at_reach
from ...settings import DECLARE_FIRST
from ...troops.teachable import Taught
from ...troops.units import host, is_free, is_frenzied, units_of
from ...troops.vocabulary import Kind, Troop
from . import characters
from .moves import trail

DECLARED = "charges-declared"
"""The note that lists the chargers in order."""
BENEFIT_OF_DOUBT = 6 * INCH
"""Where charges are declared unmeasured, how far beyond reach one is still not plainly impossible."""
_BUSY = frozenset((Mark.CHARGING, Mark.HALTED))

rules = Rulebook()


class Charge(Action, frozen=True):
    kind = "wh.charge"
    piece: PieceId
    target: PieceId
    route: tuple[tuple[int, int, int], ...] = ()
    """Only so that a charge can be dragged: Schiri finds the way."""


def chargers(table: Table) -> tuple[PieceId, ...]:
    declared = table.notes.get(DECLARED)
    return tuple(str(piece) for piece in declared) if isinstance(declared, tuple) else ()


def bar_on_charging(situation: Situation, piece: Piece) -> RuleId | None:
    unit = host(situation.table, piece)
    if Mark.RETURNING in unit.conditions:
        return MoveRule.LEAVE_TABLE
    if Condition.GUARDING in unit.conditions:
        return Rule.MONSTER
    return situation.forbidden(Charging(piece.id))


def _is_ready(table: Table, piece: Piece) -> bool:
    if piece.carrier:
        return piece.kind == Kind.CHARACTER and characters.could_leave(table, piece)
    return _BUSY.isdisjoint(piece.conditions) and is_free(piece) and piece.profile.troop != Troop.WAR_MACHINE


def _in_reach(situation: Situation, board: Board, piece: Piece) -> list[Piece]:
    """The enemies that a piece might reach."""
    reach = charge_allowance(situation, piece) + BENEFIT_OF_DOUBT * DECLARE_FIRST.of(situation.table)
    _, own = board.units.by_id[piece.carrier or piece.id]
    near = board.units.near(own, reach + 1)
    return [other for other, patch in near if other.side != piece.side and is_in_reach(own, patch, reach)]


def targets(situation: Situation, piece: Piece, at_a_glance: bool = False) -> list[Piece]:
    """The enemies that a piece sees and might reach: nearest first, if players may measure.

    `at_a_glance` it is certain to see only the first.
    """
    board = board_of(situation.table)
    if not (near := _in_reach(situation, board, piece)):
        return []
    lookout = Lookout(board, piece.carrier or piece.id)
    found = near if at_a_glance else [enemy for enemy in near if lookout.line_to(enemy.id)]
    if len(found) > 1 and not DECLARE_FIRST.of(situation.table):
        found.sort(key=lambda enemy: apart(lookout.patch, patch_of(enemy)))
    return lookout.from_the_first_seen(found) if at_a_glance else found


def _has_a_target(situation: Situation, board: Board, piece: Piece) -> bool:
    if not (near := _in_reach(situation, board, piece)):
        return False
    lookout = Lookout(board, piece.carrier or piece.id)
    return any(lookout.line_to(enemy.id) for enemy in near)


def _ready(situation: Situation, side: Side) -> Iterator[Piece]:
    """Characters come last, so that no first suggestion pulls one out of a unit."""
    table = situation.table
    pieces = table.pieces_of(side)
    for piece in pieces:
        if not piece.carrier and _is_ready(table, piece):
            yield piece
    for piece in pieces:
        if piece.carrier and _is_ready(table, piece) and not situation.forbidden(Moving(piece.carrier)):
            yield piece


@rules.amends(Pending)
def any_charge_possible(table: Table, pending: Pending) -> None:
    if pending.phase == CHARGES and not pending.anything:
        situation, board = pending.situation, board_of(table)
        pending.anything = any(
            _has_a_target(situation, board, piece) and not bar_on_charging(situation, piece)
            for piece in _ready(situation, pending.side)
        )


@rules.offers_in(CHARGES)
def charges(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    at_a_glance = is_large_battle(situation.table)
    for piece in _ready(situation, side):
        if not (found := tuple([enemy.id for enemy in targets(situation, piece, at_a_glance)])):
            continue
        if rule := bar_on_charging(situation, piece):
            yield Barred(Charge.kind, rule, piece.id, {"unit": piece.id})
        else:
            dragged = () if piece.carrier else (Route("route", optional=True),)
            fields = (Choice("target", found, default=found[0]), *dragged)
            answers = [{"target": enemy} for enemy in (found[:1] if at_a_glance else found)]
            yield Offer(Charge.kind, answers, piece.id, fields, {"unit": piece.id}, rule=MoveRule.CHARGE)


async def aim_at(ref: Referee, charger: Piece, target: Piece) -> None:
    faces = faces_towards(target, charger)
    face = (
        faces[0]
        if len(faces) == 1 or await roll_sum(ref, 1, MoveRule.CHARGE_ZONE, charger) <= 3
        else faces[1]
    )
    verdict = ref.rule(MoveRule.CHARGE_ZONE, face.value, unit=charger.id, target=target.id)
    mark(ref, charger.id, Mark.CHARGING, target.id)
    mark(ref, charger.id, Mark.CHARGE_FACE, verdict if verdict in tuple(Face) else face.value)


async def declare(
    ref: Referee, piece: PieceId, target: PieceId, line: tuple[Point, Point] | None = None
) -> None:
    """`line` is the line of sight, if it has been found already."""
    table = ref.table
    line = line or sight_line(table, table.pieces[piece], table.pieces[target])
    figures = (Figure("line", line, tone="good"),) if line else ()
    seen = ref.rule(MoveRule.SIGHT, True, figures=figures, unit=piece, target=target)
    if seen and (table.pieces[piece].carrier is None or await characters.leave(ref, table.pieces[piece])):
        ref.rule(MoveRule.CHARGE, "declared", unit=piece, target=target)
        declared = ChargeDeclared(piece, target)
        await ref.announce(declared)
        if declared.goes_ahead and not ref.table.pieces[piece].removed and ref.table.pieces[target].pose:
            await aim_at(ref, ref.table.pieces[piece], ref.table.pieces[target])
            ref.record(Noted(DECLARED, (*chargers(ref.table), piece), "turn"))
            return
        if not ref.table.pieces[piece].removed:
            mark(ref, piece, Mark.HALTED, Rule.FEAR)
    else:
        mark(ref, piece, Mark.HALTED, MoveRule.JOIN if seen else MoveRule.SIGHT)


@rules.performs(Charge)
async def declare_charge(ref: Referee, side: Side, action: Charge) -> None:
    ref.require(Charging(action.piece))
    charger = ref.table.pieces[action.piece]
    near = _in_reach(ref, board_of(ref.table), charger)
    target = next((enemy for enemy in near if enemy.id == action.target), None)
    if target is None or not (line := sight_line(ref.table, charger, target)):
        raise Refusal(MoveRule.SIGHT)
    await declare(ref, action.piece, action.target, line)


def way_to(situation: Situation, charger: Piece, target: Piece, face: Face | None = None) -> Approach | None:
    face = face or faces_towards(target, charger)[0]
    return approach(situation.table, charger, target, face, charge_gait(situation, charger))


@rules.on(PhaseOpening)
async def the_frenzied_must_charge(ref: Referee, opening: PhaseOpening) -> None:
    if opening.phase != MOVEMENT:
        return
    for name in [unit.id for unit in units_of(ref.table, opening.side)]:
        unit = ref.table.pieces[name]
        driven = is_frenzied(unit) or Condition.RAMPAGING in unit.conditions
        if not driven or unit.removed or not _is_ready(ref.table, unit) or bar_on_charging(ref, unit):
            continue
        victim = next((enemy for enemy in targets(ref, unit) if way_to(ref, unit, enemy)), None)
        if victim and not ref.forbidden(Frenzied(name)):
            rule = Rule.FRENZY if is_frenzied(unit) else Rule.MONSTER
            ref.rule(MoveRule.COMPULSORY, "must-charge", unit=name, target=victim.id, cause=rule)
            await declare(ref, name, victim.id)


@rules.on(TurnEnding)
async def pursuers_have_returned(ref: Referee, ending: TurnEnding) -> None:
    for unit in units_of(ref.table, ending.side):
        if unit.conditions.get(Mark.RETURNING, ref.table.turn) != ref.table.turn:
            ref.clear(unit.id, Mark.RETURNING)


@rules.previews(Charge)
def preview_charge(situation: Situation, side: Side, piece: PieceId | None, draft: Draft) -> Preview:
    """A drag picks the enemy nearest to the finger."""
    table = situation.table
    charger = table.pieces[piece or ""]
    unit, found = host(table, charger), targets(situation, charger)
    reach, blind = charge_allowance(situation, charger), DECLARE_FIRST.of(table)
    figures = [] if sees_all_round(unit) else [arc_figure(unit, 3 * INCH if blind else reach)]
    target = next((enemy for enemy in found if enemy.id == draft.answer.get("target")), None)
    if finger := draft.target:
        target = min(found, key=lambda enemy: gap(Patch([finger]), patch_of(enemy)), default=None)
    if target is None:
        return Preview(figures=tuple(figures))
    answer = {"target": target.id}
    line = sight_line(table, unit, target) or (pose_of(unit).point, pose_of(target).point)
    figures.append(Figure("line", line, tone="faint"))
    hints = [Text("wh.charge-at", {"target": target.id, "face": tuple(faces_towards(target, unit))})]
    hints += hint_at_reach(table, charger, Taught.CHARGE)
    if blind:
        return Preview(answer, (), tuple(figures), hints=tuple(hints))
    way = None if charger.carrier else way_to(situation, charger, target)
    if way is None:
        measured = gap_figure(patch_of(unit), patch_of(target))
        why = "wh.would-fail" if (measured.length or 0) > reach else "wh.no-way"
        hints += [] if charger.carrier else [Text(why, {"reach": Length(reach)})]
        return Preview(answer, (), (*figures, measured), measured.length, reach, tuple(hints))
    ghosts = [
        Ghost(unit.id, way.route[-1]),
        *([Ghost(target.id, way.target_pose)] if way.target_pose else []),
    ]
    return Preview(
        answer, tuple(ghosts), (*figures, trail(unit, way.route, way.cost)), way.cost, reach, tuple(hints)
    )
