"""Whether a unit may follow a route, and what that costs. Rulings, previews and bots all ask here."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil, hypot, inf
from operator import itemgetter

from msgspec import Struct

from schiri_events.values import DEGREE, INCH, Piece, Pose, RuleId
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import (
    HALF_TURN,
    RADIANS,
    Vector,
    heading,
    pivot,
    to_local,
    to_table,
    turn_between,
)
from schiri_rules.geometry.convex import (
    Patch,
    apart,
    centre_of,
    collides,
    frame_of,
    meets,
    patch_of,
    sweeps,
    width_of,
)
from schiri_rules.geometry.frames import (
    Box,
    Frame,
    box_round,
    closest_approach,
    distance_between,
    frame_at,
    slid,
)
from schiri_rules.geometry.measure import SLACK, furthest
from schiri_rules.geometry.nearby import all_in_box, in_box, swept_box
from schiri_rules.geometry.shapes import pose_of

from ..happenings import Exits
from ..names import MoveRule
from .alignment import ROUNDING
from .board import board_of
from .gaits import Gait, Handling

ENEMY_GAP = INCH
DRIFT = 2
"""How far a pose may lie from where its wheel or advance ends."""
WHEEL_STEP = 15 * DEGREE
LONGEST_ROUTE = 12


class Leg(Struct, frozen=True):
    """What a stretch of a route costs, or the rule that bars it. One that is blocked is not priced."""

    cost: int = 0
    rough: bool = False
    """It leads through difficult ground or over an obstacle."""
    barred: RuleId | None = None

    def then(self, other: "Leg") -> "Leg":
        return Leg(self.cost + other.cost, self.rough or other.rough, self.barred or other.barred)


def wheeled(unit: Piece, pose: Pose, angle: int) -> Pose:
    """The pose after a wheel forwards, about the front corner on the side turned to."""
    half = width_of(unit) / 2
    return pivot(pose, to_table(pose, half if angle > 0 else -half, unit.profile.base.depth / 2), angle)


def wheel_length(unit: Piece, angle: int) -> int:
    return round(width_of(unit) * abs(angle) * RADIANS)


class _Lane(Struct):
    """What lies along a line, and after what distance it is met."""

    start: Pose
    way: Vector
    length: int
    front: Frame
    box: Box
    blocks: list[tuple[float, RuleId]] = []
    is_surveyed: bool = False
    """Whether the rest is known too. It matters only where nothing blocks the way."""
    enemies: list[tuple[float, Frame, int]] = []
    """With the gap to keep."""
    rough: list[tuple[float, float, float, int]] = []
    """Where the unit is more than grazing it, where it enters and leaves, and what an inch costs."""
    obstacles: list[float] = []


def _passes_too_near(lane: _Lane, length: int, limit: float, enemy: Frame, keep: int) -> bool:
    """Whether a move really comes too near an enemy. `limit` is only an estimate, with square corners."""
    if limit > 0 and round(distance_between(slid(lane.front, lane.way, limit), enemy)) < keep:
        return True
    return round(closest_approach(lane.front, lane.way, length, enemy)) < keep - 1


class Course:
    """One unit, one gait, and whatever lies within its reach.

    On the way only the front rank of a block must stay clear, since the ranks behind it follow round; at the
    end all of it must. A charge ignores the units named in `through`, and keeps no distance from enemies.
    """

    def __init__(
        self,
        table: Table,
        unit: Piece,
        gait: Gait,
        exits: Exits | None = None,
        through: Sequence[str] | None = None,
    ) -> None:
        self.unit, self.gait, self.exits, self.start = unit, gait, exits, pose_of(unit)
        self.ranked, self.board = gait.handling is Handling.RANKED, board_of(table)
        self._last_lane: _Lane | None = None
        self._own = own = patch_of(unit)
        _, self.width, self.front, self.back = own.measures
        """The block's measures, from its pose."""
        reach, land = gait.allowance + 2 * own.span + ENEMY_GAP, self.board.land
        box = own.left - reach, own.bottom - reach, own.right + reach, own.top + reach
        self.blocks: list[tuple[Patch, RuleId]] = []
        self.enemies: list[tuple[Patch, Frame]] = []
        ignored, rule = (unit.id, *(through or ())), MoveRule.BASES
        for piece, patch in self.board.units.in_box(*box):
            if piece.id not in ignored:
                self.blocks.append((patch, rule))
                if through is None and piece.side != unit.side:
                    self.enemies.append((patch, patch.frames[0]))
        for patch in land.impassable.in_box(*box):
            self.blocks.append((patch, MoveRule.TERRAIN))
        self.rough, self.obstacles = land.rough.in_box(*box), land.obstacles.in_box(*box)

    def body(self, pose: Pose) -> Frame:
        return frame_at(pose, self.width, self.front, self.back)

    def _keep_from(self, enemy: Patch) -> int:
        """The gap to keep from an enemy. A unit that starts too near may move, but no nearer."""
        return min(apart(self._own, enemy), ENEMY_GAP)

    def follow(self, route: Sequence[Pose]) -> Leg:
        """The whole route: its cost, and the first rule that it breaks."""
        cost, rough, before = 0, False, self.start
        for after in route:
            leg = self.leg(before, after)
            cost, rough, before = cost + leg.cost, rough or leg.rough, after
            if leg.barred:
                return Leg(cost, rough, leg.barred)
        if cost > self.gait.allowance:
            return Leg(cost, rough, self.gait.rule)
        return Leg(cost, rough, self.bar_on_standing(before) if route else None)

    def leg(self, before: Pose, after: Pose) -> Leg:
        if not self.ranked:
            return self._stride(before, after)
        if before.facing != after.facing and (angle := turn_between(before.facing, after.facing)):
            if angle == -HALF_TURN and to_local(before, after.point)[0] > 0:
                angle = HALF_TURN
            end = wheeled(self.unit, before, angle)
            if hypot(end.x - after.x, end.y - after.y) > DRIFT:
                return Leg(barred=MoveRule.WHEEL)
            return self.wheel(before, angle)
        dx, dy = way = heading(before.facing)
        x, y = after.x - before.x, after.y - before.y
        ahead = x * dx + y * dy
        if abs(x * dy - y * dx) > DRIFT or ahead < -ROUNDING:
            return Leg(barred=MoveRule.MOVE)
        return self.slide(before, way, ceil(ahead - ROUNDING) if ahead > 0.0 else 0)

    def _stride(self, before: Pose, after: Pose) -> Leg:
        """The leg of a unit that moves freely. It turns before or after the move, whichever leaves room."""
        (x0, y0), (x1, y1) = centre_of(self.unit, before), centre_of(self.unit, after)
        length = hypot(x1 - x0, y1 - y0)
        if length <= ROUNDING or self.gait.flying:
            return Leg(max(0, ceil(length - ROUNDING)))
        way = (x1 - x0) / length, (y1 - y0) / length
        turned = Pose(round(after.x - x1 + x0), round(after.y - y1 + y0), after.facing)
        if before.facing != after.facing and not self.bar_on_standing(turned):
            leg = self.slide(turned, way, ceil(length - ROUNDING))
            if not leg.barred:
                return leg
        return self.slide(before, way, ceil(length - ROUNDING))

    def slide(self, pose: Pose, way: Vector, length: int) -> Leg:
        lane = self._lane(pose, way, length)
        for limit, rule in lane.blocks:
            if limit < length:
                return Leg(barred=rule)
        self._survey(lane)
        cost, rough = self._terrain_cost(lane, length) if lane.rough or lane.obstacles else (length, False)
        for limit, enemy, keep in lane.enemies:
            if limit < length and _passes_too_near(lane, length, limit, enemy, keep):
                return Leg(cost, rough, MoveRule.MOVE)
        return Leg(cost, rough, self.gait.bar_on_rough if rough else None)

    def _lane(self, pose: Pose, way: Vector, length: int) -> _Lane:
        """What lies along a line. The search for a limit reuses it for shorter stretches."""
        lane = self._last_lane
        if lane is None or lane.length < length or lane.way != way or lane.start != pose:
            lane = self._last_lane = self._new_lane(pose, way, length + DRIFT)
        return lane

    def free_run(self, pose: Pose, most: int, budget: int) -> int:
        """About how far straight ahead the unit gets for so much of its move."""
        lane = self._lane(pose, heading(pose.facing), most)
        self._survey(lane)
        limits = [most, *map(itemgetter(0), lane.blocks), *map(itemgetter(0), lane.enemies)]
        if self.gait.bar_on_rough:
            limits += [*map(itemgetter(0), lane.rough), *lane.obstacles]
        most = max(0, int(min(limits)))
        if not lane.rough and not lane.obstacles:
            return most
        return furthest(most, lambda length: self._terrain_cost(lane, length)[0] <= budget)

    def dead_end(self, pose: Pose, most: int) -> float:
        """A length beyond which no advance up to `most` is legal, for the table's edge or what blocks it."""
        way, ends = heading(pose.facing), [inf]
        if not (self.exits and self.exits.box):
            left, bottom, right, top = box_round(self.body(pose))
            for rate, behind, ahead in (
                (way[0], left, self.board.width - right),
                (way[1], bottom, self.board.depth - top),
            ):
                if rate:
                    ends.append(((ahead if rate > 0.0 else behind) + SLACK + ROUNDING) / abs(rate))
        if self.ranked:
            ends += [limit + DRIFT for limit, _ in self._lane(pose, way, most).blocks]
        return min(ends)

    def _new_lane(self, pose: Pose, way: Vector, length: int) -> _Lane:
        front = frame_at(pose, self.width, self.front, self.front if self.ranked else self.back)
        lane = _Lane(pose, way, length, front, swept_box(box_round(front), way, length))
        for p, rule in all_in_box(lane.box, self.blocks):
            stretch = sweeps(front, way, length, p)
            # A unit that has been put into something by hand may walk out of it.
            if stretch and not (stretch[0] < 0.0 and collides(self._own, p)):
                lane.blocks.append((stretch[0], rule))
        return lane

    def _survey(self, lane: _Lane) -> None:
        if lane.is_surveyed:
            return
        lane.is_surveyed = True
        for p, enemy in self.enemies and all_in_box(lane.box, self.enemies, ENEMY_GAP):
            keep = self._keep_from(p)
            if keep > SLACK and (stretch := sweeps(lane.front, lane.way, lane.length, p, keep - 1.5)):
                lane.enemies.append((stretch[0], enemy, keep))
        if (self.rough or self.obstacles) and self.gait.handling is not Handling.LOOSE:
            self._survey_ground(lane)

    def _survey_ground(self, lane: _Lane) -> None:
        body, way, length = self.body(lane.start), lane.way, lane.length
        box = swept_box(box_round(body), way, length)
        for p, rate in all_in_box(box, self.rough):
            if deep := sweeps(body, way, length, p):
                enter, leave = sweeps(body, way, length, p, 0.0) or deep
                lane.rough.append((deep[0], max(0.0, enter), leave, rate))
        for p in self.obstacles:
            if in_box(box, p) and (stretch := sweeps(body, way, length, p)) and stretch[0] >= 0.0:
                lane.obstacles.append(stretch[0])

    def _terrain_cost(self, lane: _Lane, length: int) -> tuple[int, bool]:
        stretches = [
            (enter, leave if leave < length else length, rate)
            for deep, enter, leave, rate in lane.rough
            if deep < length
        ]
        cost = float(length)
        if len(stretches) == 1:
            enter, leave, rate = stretches[0]
            cost += (leave - enter) * (rate - 1)
        elif stretches:
            # Where rough grounds overlap, the worst counts.
            for start, end in pairwise(sorted({at for stretch in stretches for at in stretch[:2]})):
                rates = [rate for enter, leave, rate in stretches if enter <= start and end <= leave]
                cost += (end - start) * (max(rates, default=1) - 1)
        crossed = sum(enter < length for enter in lane.obstacles) if lane.obstacles else 0
        return round(cost) + crossed * self.gait.obstacle_cost, bool(stretches or crossed)

    def wheel(self, pose: Pose, angle: int) -> Leg:
        steps, half = -(-abs(angle) // WHEEL_STEP), self.width * 0.5
        corner = to_table(pose, half if angle > 0 else -half, self.front)
        poses, rule = [], None
        for step in range(1, steps + 1):
            poses.append(at := pivot(pose, corner, round(angle * step / steps)))
            if not rule:
                rank = frame_at(at, self.width, self.front, -self.front)
                if (rule := self._bar_on(rank, box_round(rank))) and rule != MoveRule.MOVE:
                    return Leg(barred=rule)
        cost, rough = round(self.width * abs(angle) * RADIANS), False
        if self.rough or self.obstacles:
            cost, rough = self._wheel_over_ground(pose, poses, corner, cost)
        return Leg(cost, rough, rule or (self.gait.bar_on_rough if rough else None))

    def _wheel_over_ground(
        self, start: Pose, poses: list[Pose], corner: Vector, length: int
    ) -> tuple[int, bool]:
        swing = hypot(self.width, self.front + self.back) + DRIFT
        box = corner[0] - swing, corner[1] - swing, corner[0] + swing, corner[1] + swing
        rates, crossed = [1] * len(poses), 0
        for p, rate in all_in_box(box, self.rough):
            for step, at in enumerate(poses):
                if rate > rates[step] and meets(self.body(at), p):
                    rates[step] = rate
        for p in self.obstacles:
            if in_box(box, p) and not meets(self.body(start), p):
                crossed += any(meets(self.body(at), p) for at in poses)
        cost = round(length * sum(rates) / len(poses)) + crossed * self.gait.obstacle_cost
        return cost, bool(crossed) or max(rates) > 1

    def _bar_on(self, body: Frame, box: Box) -> RuleId | None:
        for p, rule in all_in_box(box, self.blocks):
            if meets(body, p):
                return rule
        for p, enemy in self.enemies and all_in_box(box, self.enemies, ENEMY_GAP):
            distance = round(distance_between(body, enemy))
            if distance < ENEMY_GAP and distance < self._keep_from(p):
                return MoveRule.MOVE
        return None

    def bar_on_standing(self, pose: Pose, shaped: Piece | None = None) -> RuleId | None:
        """Why the unit, or the same unit in another formation, may not end its move there."""
        body, board = frame_of(shaped, pose) if shaped else self.body(pose), self.board
        left, bottom, right, top = box = box_round(body)
        inside = left >= -SLACK <= bottom and right <= board.width + SLACK and top <= board.depth + SLACK
        if not inside and not self._corners_out(pose, shaped):
            return MoveRule.LEAVE_TABLE
        if self.gait.flying and any(meets(body, wood) for wood in board.land.woods):
            return MoveRule.FLY
        return self._bar_on(body, box)

    def _corners_out(self, pose: Pose, shaped: Piece | None = None) -> int:
        """How many corners are over an edge by which the unit may leave."""
        if not self.exits or not self.exits.box:
            return 0
        left, bottom, right, top = self.exits.box
        width, depth = self.board.width, self.board.depth
        xs = left if left > 0 else -inf, right if right < width else inf
        ys = bottom if bottom > 0 else -inf, top if top < depth else inf
        return sum(
            xs[0] <= x <= xs[1] and ys[0] <= y <= ys[1]
            for x, y in patch_of(shaped or self.unit, pose).corners
            if not (-SLACK <= x <= width + SLACK and -SLACK <= y <= depth + SLACK)
        )

    def has_left(self, pose: Pose) -> bool:
        if not self._corners_out(pose):
            return False
        width, depth = self.board.width, self.board.depth
        table = Patch([(0, depth), (width, depth), (width, 0), (0, 0)])
        return not (self.exits and self.exits.wholly and collides(patch_of(self.unit, pose), table))
