"""Whether a unit may follow a route, and what that costs. Rulings, previews and bots all ask here."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import ceil, hypot, inf
from typing import NamedTuple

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
from schiri_rules.geometry.measure import SLACK, furthest, gap
from schiri_rules.geometry.shapes import sweep
from schiri_rules.kernel.pieces import pose_of

from ..ground import board_of
from ..happenings import Exits
from ..patches import Patch, centre_of, collides, passage, patch_of, width_of
from .gaits import Gait, Handling
from .terms import MoveRule

ENEMY_GAP = INCH
ROUNDING = 0.71
"""How far rounding a pose to whole numbers can move it."""
DRIFT = 2
"""How far a pose may lie from where its wheel or advance ends."""
WHEEL_STEP = 15 * DEGREE
LONGEST_ROUTE = 12


class Leg(NamedTuple):
    """What a stretch of a route costs, or the rule that bars it."""

    cost: int = 0
    rough: bool = False
    """It leads through difficult ground or over an obstacle."""
    barred: RuleId | None = None


def wheeled(unit: Piece, pose: Pose, angle: int) -> Pose:
    """Forwards about the front corner on the side turned to."""
    half = width_of(unit) / 2
    return pivot(pose, to_table(pose, half if angle > 0 else -half, unit.profile.base.depth / 2), angle)


def wheel_length(unit: Piece, angle: int) -> int:
    return round(width_of(unit) * abs(angle) * RADIANS)


class _Lane(NamedTuple):
    """What lies along a line, and after what distance it is met."""

    front: Patch
    blocks: list[tuple[float, RuleId]]
    enemies: list[tuple[float, Patch, int]]
    """With the gap to keep."""
    rough: list[tuple[float, float, float, int]]
    """Where the unit is more than grazing it, where it enters and leaves, and what an inch costs."""
    obstacles: list[float]


def _shifted(patch: Patch, way: Vector, length: float) -> Patch:
    return Patch([(x + way[0] * length, y + way[1] * length) for x, y in patch.corners])


def _passes_too_near(front: Patch, way: Vector, length: int, limit: float, enemy: Patch, keep: int) -> bool:
    """The limit was found with square corners, so between two corners there may be room after all."""
    if limit > 0 and _gap_after(front, way, limit, enemy) < keep:
        return True
    return gap(sweep(front, _shifted(front, way, length)), enemy) < keep - 1


@lru_cache(maxsize=64)
def _gap_after(front: Patch, way: Vector, length: float, enemy: Patch) -> int:
    return gap(_shifted(front, way, length), enemy)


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
        self._lanes: dict[tuple[Pose, Vector, int], _Lane] = {}
        own = patch_of(unit)
        swing = hypot(width_of(unit), unit.profile.base.depth * unit.ranks)
        self.board = board_of(table).near(own, gait.allowance + swing + ENEMY_GAP)
        others = [entry for entry in self.board.units if entry[0].id != unit.id]
        self.blocks: list[tuple[Patch, RuleId]] = [
            *((patch, MoveRule.BASES) for piece, patch in others if piece.id not in (through or ())),
            *((patch, MoveRule.TERRAIN) for patch in self.board.land.impassable),
        ]
        # A unit that starts too near an enemy may move, but no nearer.
        self.enemies = [
            (patch, min(ENEMY_GAP, gap(own, patch)) if collides(own, patch, ENEMY_GAP) else ENEMY_GAP)
            for piece, patch in others
            if piece.side != unit.side and through is None
        ]

    def follow(self, route: Sequence[Pose]) -> Leg:
        """The whole route: its cost, and the first rule that it breaks."""
        cost, rough = 0, False
        for before, after in pairwise([self.start, *route]):
            leg = self.leg(before, after)
            cost, rough = cost + leg.cost, rough or leg.rough
            if leg.barred:
                return Leg(cost, rough, leg.barred)
        if cost > self.gait.allowance:
            return Leg(cost, rough, self.gait.rule)
        return Leg(cost, rough, self.bar_on_standing(route[-1]) if route else None)

    def leg(self, before: Pose, after: Pose) -> Leg:
        if self.gait.handling != Handling.RANKED:
            return self._stride(before, after)
        if angle := turn_between(before.facing, after.facing):
            if angle == -HALF_TURN and to_local(before, after.point)[0] > 0:
                angle = HALF_TURN
            end = wheeled(self.unit, before, angle)
            if hypot(end.x - after.x, end.y - after.y) > DRIFT:
                return Leg(barred=MoveRule.WHEEL)
            return self._wheel(before, angle)
        right, ahead = to_local(before, after.point)
        if abs(right) > DRIFT or ahead < -ROUNDING:
            return Leg(barred=MoveRule.MOVE)
        return self.slide(before, heading(before.facing), max(0, ceil(ahead - ROUNDING)))

    def _stride(self, before: Pose, after: Pose) -> Leg:
        """From centre to centre, turning before or after, whichever leaves room."""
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
        cost, rough = self._terrain_cost(lane, length)
        for limit, rule in lane.blocks:
            if limit < length:
                return Leg(cost, rough, rule)
        for limit, patch, keep in lane.enemies:
            if limit < length and _passes_too_near(lane.front, way, length, limit, patch, keep):
                return Leg(cost, rough, MoveRule.MOVE)
        return Leg(cost, rough, self._bar_on_rough(rough))

    def _lane(self, pose: Pose, way: Vector, length: int) -> _Lane:
        key = pose, way, max(length, self.gait.allowance)
        if key not in self._lanes:
            self._lanes[key] = self._survey(*key)
        return self._lanes[key]

    def free_run(self, pose: Pose, budget: int) -> int:
        """About how far straight ahead the unit gets for so much of its move."""
        lane = self._lane(pose, heading(pose.facing), 0)
        limits = [budget, *(block[0] for block in lane.blocks), *(enemy[0] for enemy in lane.enemies)]
        if self.gait.marching:
            limits += [*(deep for deep, *_ in lane.rough), *lane.obstacles]
        most = max(0, int(min(limits)))
        return furthest(most, lambda length: self._terrain_cost(lane, length)[0] <= budget)

    def _survey(self, pose: Pose, way: Vector, length: int) -> _Lane:
        body = patch_of(self.unit, pose)
        lane = _Lane(
            patch_of(self.unit, pose, 1) if self.gait.handling == Handling.RANKED else body, [], [], [], []
        )
        for patch, rule in self.blocks:
            stretch = passage(lane.front, way, length, patch)
            # A unit that has been put into something by hand may walk out of it.
            if stretch and not (stretch[0] < 0 and collides(patch_of(self.unit), patch)):
                lane.blocks.append((stretch[0], rule))
        for patch, keep in self.enemies:
            if keep > SLACK and (stretch := passage(lane.front, way, length, patch, keep - 1.5)):
                lane.enemies.append((stretch[0], patch, keep))
        if self.gait.handling != Handling.LOOSE:
            for patch, rate in self.board.land.rough:
                if deep := passage(body, way, length, patch):
                    enter, leave = passage(body, way, length, patch, 0) or deep
                    lane.rough.append((deep[0], max(0.0, enter), leave, rate))
            found = (passage(body, way, length, patch) for patch in self.board.land.obstacles)
            lane.obstacles.extend(stretch[0] for stretch in found if stretch and stretch[0] >= 0)
        return lane

    def _terrain_cost(self, lane: _Lane, length: int) -> tuple[int, bool]:
        if not lane.rough and not lane.obstacles:
            return length, False
        stretches = [
            (enter, min(length, leave), rate) for deep, enter, leave, rate in lane.rough if deep < length
        ]
        cost = float(length)
        for start, end in pairwise(sorted({at for stretch in stretches for at in stretch[:2]})):
            rates = [rate for enter, leave, rate in stretches if enter <= start and end <= leave]
            cost += (end - start) * (max(rates, default=1) - 1)
        crossed = sum(enter < length for enter in lane.obstacles)
        return round(cost) + crossed * self.gait.obstacle_cost, bool(stretches or crossed)

    def _wheel(self, pose: Pose, angle: int) -> Leg:
        steps = ceil(abs(angle) / WHEEL_STEP)
        poses = [wheeled(self.unit, pose, round(angle * step / steps)) for step in range(1, steps + 1)]
        start, bodies = patch_of(self.unit, pose), [patch_of(self.unit, at) for at in poses]
        land = self.board.land
        rates = [max([1, *(rate for patch, rate in land.rough if collides(body, patch))]) for body in bodies]
        crossed = sum(
            1
            for patch in land.obstacles
            if not collides(start, patch) and any(collides(body, patch) for body in bodies)
        )
        cost = round(wheel_length(self.unit, angle) * sum(rates) / steps) + crossed * self.gait.obstacle_cost
        rough = bool(crossed) or max(rates) > 1
        for at in poses:
            if rule := self._bar_on(self._leading_edge(at)):
                return Leg(cost, rough, rule)
        return Leg(cost, rough, self._bar_on_rough(rough))

    def _leading_edge(self, pose: Pose) -> Patch:
        left, right = patch_of(self.unit, pose).corners[:2]
        return Patch([left, right])

    def _bar_on_rough(self, rough: bool) -> RuleId | None:
        return MoveRule.MARCH if rough and self.gait.marching else None

    def _bar_on(self, body: Patch) -> RuleId | None:
        for patch, rule in self.blocks:
            if collides(body, patch):
                return rule
        for patch, keep in self.enemies:
            if collides(body, patch, keep) and gap(body, patch) < keep:
                return MoveRule.MOVE
        return None

    def bar_on_standing(self, pose: Pose, shaped: Piece | None = None) -> RuleId | None:
        """Why the unit, or the same unit in another formation, may not end its move there."""
        body = patch_of(shaped or self.unit, pose)
        if not self.board.contains(body) and not self._corners_out(body):
            return MoveRule.LEAVE_TABLE
        if self.gait.flying and any(collides(body, wood) for wood in self.board.land.woods):
            return MoveRule.FLY
        return self._bar_on(body)

    def _corners_out(self, body: Patch) -> int:
        """How many corners are over an edge by which the unit may leave."""
        if not self.exits or not self.exits.box:
            return 0
        left, bottom, right, top = self.exits.box
        width, depth = self.board.width, self.board.depth
        xs = left if left > 0 else -inf, right if right < width else inf
        ys = bottom if bottom > 0 else -inf, top if top < depth else inf
        return sum(
            xs[0] <= x <= xs[1] and ys[0] <= y <= ys[1]
            for x, y in body.corners
            if not (-SLACK <= x <= width + SLACK and -SLACK <= y <= depth + SLACK)
        )

    def has_left(self, pose: Pose) -> bool:
        body = patch_of(self.unit, pose)
        if not self._corners_out(body):
            return False
        width, depth = self.board.width, self.board.depth
        table = Patch([(0, depth), (width, depth), (width, 0), (0, 0)])
        return not (self.exits and self.exits.wholly and collides(body, table))
