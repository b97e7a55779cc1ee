"""Where a bot sends a unit: a charge that looks good, or a step towards its goal."""

from math import dist

from schiri_events.values import CM, DEGREE, FULL_TURN, Answer, Piece, Pose
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import HALF_TURN, QUARTER_TURN, Vector, advance, bearing
from schiri_rules.geometry.shapes import disc, pose_of
from schiri_rules.geometry.sliding import clip
from schiri_rules.kernel.offers import Refusal
from schiri_rules.kernel.rulebook import Situation

from ..board.board import apart, board_of, body_of, going
from ..board.formations import Formation
from ..board.terrain import WATER, Gait, Kind, Landscape
from ..screen.movement.steering import Intent, Steering, as_answer, charge_range
from ..troops.pieces import flies, has, is_a, shooting_range, stat
from ..troops.vocabulary import Stat, Trait, Troop
from .aims import Goal

STAND_OFF = 14 * CM
_FAN = tuple(degrees * DEGREE for degrees in (25, -25, 55, -55, 90, -90))
_WORTH_AN_ORDER = 3 * CM
_COARSE = 12
"""How exactly a bot finds the limit of a move: just fine enough to end in contact."""


def might(unit: Piece) -> float:
    armour = stat(unit, Stat.ARMOUR)
    toughness = stat(unit, Stat.HITS) * 6 / (armour - 1 if armour > 1 else 6)
    return unit.models**2 * stat(unit, Stat.ATTACKS) * toughness


def fancies(unit: Piece, foe: Piece) -> bool:
    """Whether a unit thinks that it can take on an enemy."""
    return not is_a(unit, Troop.ARTILLERY) and (bool(foe.engaged) or might(unit) * 1.5 >= might(foe))


def charge_for(steering: Steering) -> Answer | None:
    unit = steering.lead
    for foe in steering.board.enemies_within(body_of(unit), charge_range(unit) - 2 * CM)[:2]:
        if fancies(unit, steering.table.pieces[foe.id]):
            try:
                steering.charging(foe)
            except Refusal:
                continue
            return {"target": foe.id}
    return None


def fight_goal(table: Table, unit: Piece) -> Goal | None:
    """A place within charging or shooting distance of the nearest enemy."""
    board, body = board_of(table), body_of(unit)
    foe = min(
        board.enemies(unit.side), key=lambda foe: dist(foe.shape.centre, body.shape.centre), default=None
    )
    if foe is None:
        return None
    wanted = shooting_range(unit) - 4 * CM if stat(unit, Stat.SHOTS) else STAND_OFF + 10 * CM * flies(unit)
    spare = apart(body.shape, foe.shape) - wanted
    if spare < _WORTH_AN_ORDER and not has(unit, Trait.SLAYER):
        return None
    place = advance(pose_of(unit), max(spare, _WORTH_AN_ORDER), bearing(body.shape.centre, foe.shape.centre))
    return Goal(disc(place.point, 1), solid=False)


def _by_a_crossing(land: Landscape, unit: Piece, start: Vector, end: Vector) -> tuple[Vector, bool]:
    """The point to head for, and whether to face straight across the river."""
    blocked = land.barriers(going(unit))
    wet = [part for part in land.of_kind(*WATER) if clip(start, end, part.shape, 2 * CM)]
    if flies(unit) or not wet:
        return end, False
    upwards = 1 if end[1] > start[1] else -1
    if not any(part.kind in WATER for part in blocked):
        return (start[0], end[1]), True
    barred = {part.id for part in blocked}
    gates = [gate.shape for gate in land.of_kind(Kind.BRIDGE, Kind.FORD) if gate.id not in barred]
    gate = min(gates, key=lambda gate: dist(start, gate.centre) + dist(gate.centre, end), default=None)
    if gate is None:
        return end, False
    x, near, far = gate.centre[0], *((gate.bottom, gate.top)[::upwards])
    aligned = abs(start[0] - x) <= CM / 2
    return (x, far + upwards * 6 * CM if aligned else near - upwards * 4 * CM), True


def _legal(steering: Steering, goal: Pose, formation: str) -> bool:
    try:
        steering.plan(Intent(path=(goal,), formation=formation))
    except Refusal:
        return False
    return True


def step_for(steering: Steering, goal: Goal) -> Answer | None:
    unit, table, start = steering.lead, steering.table, pose_of(steering.lead)
    if body_of(unit).touches(goal.shape):
        return None
    aim, across = _by_a_crossing(steering.board.land, unit, start.point, goal.shape.centre)
    direction, away = bearing(start.point, aim), dist(start.point, aim)
    facing = (0 if goal.shape.centre[1] > start.y else HALF_TURN) if across else direction
    if goal.solid and away < steering.movers[0].allowance + 8 * CM:
        facing = round(direction / QUARTER_TURN) * QUARTER_TURN % FULL_TURN
    formation = Formation.LINE.value if len(steering.units) == 1 else Formation.KEEP.value
    facing = facing if len(steering.units) == 1 else start.facing
    allowance = min(mover.allowance for mover in steering.movers)
    reach = min(away, allowance - (0 if facing == start.facing else 3 * CM))

    def pose_at(length: float, turn: int = 0) -> Pose:
        x, y, _ = advance(start, length, direction + turn)
        return Pose(min(table.width, max(0, x)), min(table.depth, max(0, y)), facing)

    path, moves, stopped = steering.toward([pose_at(reach)], formation, _COARSE)
    arrives = bool(moves) and (stopped is None or away < reach + 8 * CM or across)
    if moves and dist(path[-1].point, start.point) > (CM / 2 if arrives else reach / 2):
        return as_answer(path=path) | {"formation": formation}
    for share in (0.9, 0.5) if away > _WORTH_AN_ORDER else ():
        for turn in _FAN:
            if _legal(steering, pose := pose_at(reach * share, turn), formation):
                return as_answer(path=[pose]) | {"formation": formation}
    return None


def move_for(
    situation: Situation, units: list[Piece], goal: Goal | None, gait: Gait = Gait.ORDERED
) -> Answer | None:
    steering = Steering(situation, units, gait)
    holds_goal = goal is not None and body_of(units[0]).touches(goal.shape)
    if (
        len(units) == 1
        and not holds_goal
        and (goal is None or goal.fights)
        and (charge := charge_for(steering))
    ):
        return charge
    goal = goal or fight_goal(situation.table, units[0])
    return step_for(steering, goal) if goal else None
