"""From a player's drag to a legal move: the form, its preview, and the move that an answer means."""

from collections.abc import Callable, Sequence
from math import dist, inf
from typing import NamedTuple

import msgspec

from schiri_events.values import CM, FULL_TURN, Answer, Figure, Length, Piece, Pose, Text
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import advance, bearing, heading, turn_between
from schiri_rules.geometry.shapes import block, footprint, pose_of
from schiri_rules.geometry.sliding import collide, free_run, holds
from schiri_rules.kernel.forms import Choice, Data, Field, Route
from schiri_rules.kernel.hooks import Charging, Moving
from schiri_rules.kernel.offers import Draft, Ghost, Preview, Refusal
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Situation
from schiri_rules.warmaster.mends import DRAG_TURNS

from ...board.board import Body, board_of, body_of
from ...board.contact import Approach, Charge, approach
from ...board.formations import Formation, Stands, backs_up, centre_of, formation_of, shapes_of
from ...board.manoeuvres import as_far_as_legal, manoeuvre, shifted
from ...board.routes import Move, Mover, pace_of
from ...board.terrain import Feature, Gait
from ...happenings import Stops
from ...names import Phase, Rule
from ...procedures.moving import arrow, march
from ...troops.pieces import FLYING_HALF_PACE, flies, full_pace, is_a, units_of
from ...troops.vocabulary import Troop
from .charging import charge

FLYING_CHARGE = 60 * CM
MOST_LEGS = 12
_MAGNET = 150
"""A single stand that is dropped this near to its neighbour is drawn into contact."""
_OBSTACLES = ("wm.in-the-way", "wm.barred-ground")
_SWERVES = (2, 4, 6, 9)
"""In centimetres, how far beside the straight line a way round is looked for."""
_LEAST_TURN, _MOST_TURN, _SHORT_STEP = FULL_TURN // 24, FULL_TURN // 3, 5 * CM
"""A drag that is this far aside, and this long, turns the unit."""


class Intent(Action, frozen=True, kw_only=True):
    """Where a unit is to go. With a `target` it charges, and `path` holds only the waypoints."""

    path: tuple[Pose, ...] = ()
    formation: str = Formation.KEEP
    stands: Stands = ()
    target: str = ""

    @property
    def is_empty(self) -> bool:
        return not (self.path or self.stands or self.target) and self.formation in (
            Formation.KEEP,
            Formation.WRAP,
        )


class Plan(NamedTuple):
    moves: list[Move]
    charge: Charge | None = None


def read_intent(answer: Answer) -> Intent:
    try:
        return msgspec.convert({key: value for key, value in answer.items() if value is not None}, Intent)
    except msgspec.ValidationError as error:
        raise Refusal(Rule.MOVE, "wm.malformed-move", cause=str(error)[:200]) from error


def checked_poses(table: Table, poses: Sequence[Pose]) -> tuple[Pose, ...]:
    if len(poses) > MOST_LEGS:
        raise Refusal(Rule.MOVE, "wm.too-many-legs", most=MOST_LEGS)
    if not all(0 <= pose.x <= table.width and 0 <= pose.y <= table.depth for pose in poses):
        raise Refusal(Rule.MOVE, "wm.off-the-table")
    return tuple(Pose(x, y, facing % FULL_TURN) for x, y, facing in poses)


def aimed(table: Table, draft: Draft, start: Pose) -> Pose:
    """Where a drag points, held on the table."""
    x, y = draft.target or start.point
    facing = start.facing if draft.facing is None else draft.facing % FULL_TURN
    return Pose(min(table.width, max(0, x)), min(table.depth, max(0, y)), facing)


def _form(*formations: Formation) -> tuple[Field, ...]:
    usual = Formation.KEEP, Formation.LINE, Formation.COLUMN
    return (
        Route("path", optional=True),
        Choice("formation", usual + formations, optional=True, default=Formation.KEEP),
        Data("stands", "drawn", optional=True),
        Data("target", "drawn", optional=True),
    )


_FOR_A_UNIT = _form(), _form(Formation.WRAP)
_FOR_A_BRIGADE = _form(Formation.RANKS), _form(Formation.RANKS, Formation.WRAP)


def move_fields(brigade: bool = False, may_charge: bool = False) -> tuple[Field, ...]:
    plain, with_a_charge = _FOR_A_BRIGADE if brigade else _FOR_A_UNIT
    return with_a_charge if may_charge else plain


def charge_range(unit: Piece) -> int:
    if not flies(unit):
        return full_pace(unit)
    return FLYING_CHARGE if formation_of(unit.stands, unit.profile.base) else FLYING_HALF_PACE


def stops_for(situation: Situation, unit: Piece) -> list[Feature]:
    """The pieces on which a scenario ends a unit's move."""
    table = situation.table
    if table.phase != Phase.COMMAND:
        return []
    stops = situation.consult(Stops(unit.id)).pieces.items()
    return [
        Feature(piece, table.pieces[piece].kind, footprint(table.pieces[piece]), rule)
        for piece, rule in stops
    ]


def charger(situation: Situation, unit: Piece, gait: Gait) -> Mover:
    """A unit about to charge. Refused if a ban forbids that."""
    situation.require(Charging(unit.id))
    table, stops = situation.table, stops_for(situation, unit)
    return Mover(table, board_of(table), unit, gait, charge_range(unit), stops=stops, rule=Rule.CHARGE)


def plan_charge(closing: Approach, wrap: bool) -> Plan:
    """Completes a charge. If a piece that ends the unit's move lies on the way, it moves only that far."""
    mover, planned = closing.placing.mover, closing.charge(wrap)
    unit = mover.unit
    for stop in filter(None, map(mover.stop_on, unit.stands, planned.move.trails)):
        x, y = stop.shape.centre
        _, moves, _ = as_far_as_legal(
            [mover], [Pose(round(x), round(y), pose_of(unit).facing)], Formation.KEEP
        )
        if not moves or not Body(unit.id, None, moves[0].stands, mover.base).touches(stop.shape):
            raise Refusal(stop.rule, "wm.stops-at", unit=unit.id, other=stop.id)
        return Plan(moves)
    return Plan([planned.move], planned)


class Steering:
    """The moves open to a unit, or to a brigade led by the first of its units.

    An `allowance` is given for a move that the rules force on it, which is never a charge.
    """

    def __init__(
        self,
        situation: Situation,
        units: Sequence[Piece],
        gait: Gait,
        allowance: int | None = None,
        rule: Rule = Rule.MOVE,
        check: Callable[[Mover, Move], None] | None = None,
    ) -> None:
        self.situation, self.table, self.board = situation, situation.table, board_of(situation.table)
        self.units, self.lead, self.gait, self.check = units, units[0], gait, check
        self.by_choice = allowance is None
        self.may_charge = self.by_choice and gait is not Gait.FALTERING
        ids = [unit.id for unit in units]
        self.movers = [
            Mover(
                self.table,
                self.board,
                unit,
                gait,
                pace_of(self.table, self.board, unit, gait) if allowance is None else allowance,
                ignoring=ids,
                stops=stops_for(situation, unit),
                rule=rule,
            )
            for unit in units
        ]

    def _approved(self, moves: list[Move]) -> list[Move]:
        for mover, move in zip(self.movers, moves, strict=True):
            if self.by_choice:
                self.situation.require(Moving(move.piece))
            if self.gait is Gait.FALTERING and _supports(self.table, mover.unit, move.stands):
                raise Refusal(Rule.FAILURE, "wm.no-support", unit=move.piece)
            if self.check:
                self.check(mover, move)
        return moves

    def charging(self, target: Body, via: Sequence[Pose] = (), wrap: bool = False) -> Plan:
        """Plans a charge by the first unit alone."""
        if not self.may_charge:
            raise Refusal(
                Rule.FAILURE if self.gait is Gait.FALTERING else self.movers[0].rule, "wm.no-charge"
            )
        return plan_charge(approach(charger(self.situation, self.lead, self.gait), target, via), wrap)

    def plan(self, intent: Intent) -> Plan:
        path, stands = checked_poses(self.table, intent.path), checked_poses(self.table, intent.stands)
        if intent.target:
            target = self.board.by_id.get(intent.target)
            if target is None or target.side == self.lead.side:
                raise Refusal(Rule.CHARGE, "wm.no-enemy-unit")
            return self.charging(target, path, intent.formation == Formation.WRAP)
        return Plan(
            self._approved(manoeuvre(self.movers, path or [pose_of(self.lead)], intent.formation, stands))
        )

    def toward(
        self, path: Sequence[Pose], formation: str = Formation.KEEP, fine: int = 1
    ) -> tuple[list[Pose], list[Move], Refusal | None]:
        """The legal part of a path, the moves along it, and what cut it short."""
        legal, moves, stopped = as_far_as_legal(self.movers, path, formation, fine)
        try:
            return legal, self._approved(moves) if moves else [], stopped
        except Refusal as refusal:
            return [], [], refusal

    def _way_round(
        self, legs: Sequence[Pose], goal: Pose, formation: str
    ) -> tuple[list[Pose], list[Move], None] | None:
        """A path with one bend that gets all the way to the goal."""
        start = legs[-1] if legs else pose_of(self.lead)
        middle = Pose((start.x + goal.x) // 2, (start.y + goal.y) // 2, goal.facing)
        aside = bearing(start.point, goal.point) + FULL_TURN // 4
        for swerve in (sign * length * CM for length in _SWERVES for sign in (1, -1)):
            try:
                path = checked_poses(self.table, [*legs, advance(middle, swerve, aside), goal])
                return list(path), self._approved(manoeuvre(self.movers, path, formation)), None
            except Refusal:
                continue
        return None

    def _turned(self, legs: Sequence[Pose], goal: Pose) -> list[Pose]:
        """The goal, facing the way there. Not for a short step, a step back, a brigade or a forced move."""
        start = legs[-1] if legs else pose_of(self.lead)
        way = bearing(start.point, goal.point)
        is_aside = _LEAST_TURN < abs(turn_between(start.facing, way)) <= _MOST_TURN
        is_free = self.by_choice and len(self.units) == 1
        is_far = dist(start.point, goal.point) >= _SHORT_STEP
        return [Pose(goal.x, goal.y, way)] if is_aside and is_free and is_far else []

    def _foe_at(self, goal: Pose) -> Body | None:
        foes = self.board.enemies(self.lead.side)
        parts = shapes_of(shifted(self.lead.stands, pose_of(self.lead), goal), self.lead.profile.base)
        under = (foe for foe in foes if any(holds(part, goal.point) for part in foe.parts))
        return next(under, None) or next((foe for foe in foes if any(map(foe.touches, parts))), None)

    def _shown(self, answer: Answer, plan: Plan, stopped: Refusal | None = None) -> Preview:
        longest = max(plan.moves, key=lambda move: move.length - move.allowance)
        hints = [stopped.text] if stopped else []
        if plan.charge:
            hints.append(Text("wm.will-charge", {"target": plan.charge.target, "edge": plan.charge.edge}))
        return Preview(
            answer,
            tuple(Ghost(move.piece, move.path[-1], move.stands) for move in plan.moves),
            (arrow(self.lead, plan.moves[0]),),
            longest.length,
            longest.allowance,
            tuple(hints),
            rule=stopped.rule if stopped else None,
        )

    def _reach(self) -> Preview:
        start, allowance = pose_of(self.lead), min(mover.allowance for mover in self.movers)
        return Preview(
            figures=(Figure("ring", (start.point,), allowance, "good"),), used=0, allowance=allowance
        )

    def _single_stand(self, draft: Draft, intent: Intent, index: int, rest: Answer) -> Preview:
        stands = list(self.lead.stands if intent.is_empty else self.plan(intent).moves[0].stands)
        if not 0 <= index < len(stands):
            raise Refusal(Rule.STAND)
        others = tuple(stands[:index] + stands[index + 1 :])
        stands[index] = _drawn_to(aimed(self.table, draft, stands[index]), others, self.lead)
        path = intent.path if not intent.target else ()
        try:
            plan = self.plan(Intent(path=path, formation=intent.formation, stands=tuple(stands)))
        except Refusal as refusal:
            ghost = Ghost(self.lead.id, centre_of(tuple(stands)), tuple(stands))
            return Preview(ghosts=(ghost,), hints=(refusal.text,), rule=refusal.rule)
        return self._shown(rest | as_answer(path=path, stands=stands), plan)

    def preview(self, draft: Draft) -> Preview:
        try:
            return self._preview(draft)
        except Refusal as refusal:
            return Preview(figures=self._reach().figures, hints=(refusal.text,), rule=refusal.rule)

    def _preview(self, draft: Draft) -> Preview:
        intent = read_intent(draft.answer)
        rest = {key: value for key, value in draft.answer.items() if key not in ("path", "stands", "target")}
        if draft.target is None and draft.facing is None:
            return self._reach() if intent.is_empty else self._shown(draft.answer, self.plan(intent))
        if draft.stand is not None:
            return self._single_stand(draft, intent, draft.stand, rest)
        legs = checked_poses(self.table, intent.path)[: MOST_LEGS - 1]
        goal = aimed(self.table, draft, legs[-1] if legs else pose_of(self.lead))
        legs = legs if draft.target else legs[:-1]
        refused = None
        if foe := self._foe_at(goal):
            try:
                plan = self.charging(foe, legs, intent.formation == Formation.WRAP)
                return self._shown(rest | as_answer(path=legs) | {"target": foe.id}, plan)
            except Refusal as refusal:
                refused = refusal
        may_turn = draft.facing is None and not refused and DRAG_TURNS.in_force(self.table)
        for end in (*(self._turned(legs, goal) if may_turn else ()), goal):
            path, moves, stopped = self.toward([*legs, end], intent.formation)
            if stopped and stopped.text.key in _OBSTACLES and draft.target and not refused:
                path, moves, stopped = self._way_round(legs, end, intent.formation) or (path, moves, stopped)
            if moves and (not stopped or stopped.text.key == "wm.too-far"):
                break
        if stopped and (moves or legs):
            stopped = at_the_limit(stopped, self.table, self.by_choice)
        if not moves:
            raise refused or stopped or Refusal(Rule.MOVE)
        return self._shown(rest | as_answer(path=path), Plan(moves), refused or stopped)


def at_the_limit(stopped: Refusal, table: Table, is_unit_pace: bool = False) -> Refusal:
    """A drag that was cut short at the allowance has asked for nothing wrong, so it is told as a limit."""
    allowance = stopped.text.args.get("allowance")
    if stopped.text.key != "wm.too-far" or not isinstance(allowance, Length):
        return stopped
    halved = is_unit_pace and allowance.length < full_pace(table.pieces[str(stopped.text.args["unit"])])
    return Refusal(stopped.rule, "wm.stop.half-pace" if halved else "wm.stop.spent", allowance=allowance)


def as_answer(**poses: Sequence[Pose]) -> Answer:
    return {name: [list(pose) for pose in some] for name, some in poses.items() if some}


def _drawn_to(stand: Pose, others: Stands, unit: Piece) -> Pose:
    """Snaps a stand into contact with the nearest other, from just short of it or from on top of it."""
    if not others:
        return stand
    base, nearest = unit.profile.base, min(others, key=lambda other: dist(other.point, stand.point))
    direction, parts = bearing(stand.point, nearest.point), shapes_of(others, base)
    back = base.width + base.depth if any(collide(block(stand, base), part) for part in parts) else 0
    start = advance(stand, -back, direction)
    run = min(free_run(block(start, base), heading(direction), part, back + _MAGNET) for part in parts)
    return stand if run == inf else advance(start, run, direction)


def _supports(table: Table, unit: Piece, stands: Stands) -> bool:
    """Whether a unit that stood there would support a combat."""
    return is_a(unit, Troop.INFANTRY) and any(
        backs_up(stand, fighter, unit.profile.base)
        for friend in units_of(table, unit.side)
        if friend.engaged and is_a(friend, Troop.INFANTRY)
        for fighter, part in zip(friend.stands, body_of(friend).parts, strict=True)
        if any(body_of(table.pieces[foe]).touches(part) for foe in friend.engaged)
        for stand in stands
    )


async def carry_out(ref: Referee, plan: Plan, gait: Gait) -> None:
    if plan.charge:
        await charge(ref, plan.charge, gait)
        return
    for move in plan.moves:
        unit = ref.table.pieces[move.piece]
        if gait is Gait.ORDERED and move.allowance < full_pace(unit):
            ref.rule(Rule.TYPES, "half-pace", unit=unit.id, allowance=Length(move.allowance))
        if ref.rule(
            Rule.MOVE,
            True,
            figures=(arrow(unit, move),),
            unit=unit.id,
            distance=Length(move.length),
            allowance=Length(move.allowance),
        ):
            await march(ref, move, gait, Rule.MOVE)
