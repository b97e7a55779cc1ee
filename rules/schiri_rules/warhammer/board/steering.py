"""Turning a wish to be somewhere into a legal route, cut short at the limit or at contact."""

from collections.abc import Callable, Sequence
from functools import partial
from math import hypot, inf

from msgspec import Struct

from schiri_events.values import FULL_TURN, INCH, Pose, RuleId
from schiri_rules.geometry.bearings import (
    HALF_TURN,
    RADIANS,
    Vector,
    advance,
    bearing,
    to_local,
    turn_between,
)
from schiri_rules.geometry.convex import centre_of, centred, width_of
from schiri_rules.geometry.measure import furthest
from schiri_rules.geometry.trigonometry import asin, atan2, cosine

from ..names import MoveRule
from .routes import Course, Leg, wheel_length, wheeled

DEAD_AHEAD = INCH // 4
"""A drag that strays no further than this from straight ahead means no wheel."""
_NO_WAY = Leg()


class Steered(Struct, frozen=True):
    route: list[Pose]
    stopped_by: RuleId | None = None
    leg: Leg = _NO_WAY
    """What the whole route costs."""


def aim(right: float, ahead: float, half: float, front: float) -> tuple[int, int]:
    """The wheel, and the advance after it, that bring the middle of the front rank to a point.

    The block's front corners lie `half` to either side of its pose, and `front` ahead of it.
    """
    if abs(right) < 1.0 and ahead >= 0.0:
        return 0, round(ahead)
    across, along = abs(right) - half, ahead - front
    radius = hypot(across, along)
    if radius <= half:
        # No wheel leads there, so take the one that moves the unit as far as the finger has gone.
        angle, rest = 2 * asin(min(1.0, hypot(right, ahead) / (2 * half))), 0.0
    else:
        lean = asin(half / radius)
        angle, rest = (atan2(across, along) + lean) % (FULL_TURN * RADIANS), radius * cosine(lean) + front
    turn = round(angle / RADIANS)
    if turn >= HALF_TURN:
        turn, rest = HALF_TURN - 1, 0
    return turn if right > 0 else -turn, round(rest)


class _GrowingRoute:
    """A route that grows by as much of each wished-for leg as is legal."""

    def __init__(self, course: Course, route: Sequence[Pose], grain: int) -> None:
        self.course, self.route, self.grain = course, list(route), grain
        self.so_far = course.follow(route) if route else _NO_WAY
        self.stopped_by: RuleId | None = None

    @property
    def pose(self) -> Pose:
        return self.route[-1] if self.route else self.course.start

    @property
    def left(self) -> int:
        return self.course.gait.allowance - self.so_far.cost

    def steered(self) -> Steered:
        return Steered(self.route, self.stopped_by, self.so_far)

    def extend(
        self,
        wish: int,
        most: int,
        step: Callable[[int], Pose],
        final: bool = True,
        price: Callable[[int], Leg] | None = None,
        straight: bool = False,
    ) -> bool:
        """Adds `step(n)` for the greatest legal n up to `most`, and says whether that was the whole wish.

        `price` is a quicker way to the leg of a step. The limit of one that goes `straight` is found sooner.
        """
        course, start, left = self.course, self.pose, self.left
        legs: dict[int, Leg] = {}

        def bar(n: int) -> RuleId | None:
            leg = legs[n] = price(n) if price else course.leg(start, step(n))
            if leg.barred or leg.cost > left:
                return leg.barred or course.gait.rule
            return course.bar_on_standing(step(n)) if final else None

        done = wish if wish <= most else max(0, most)
        if done < wish:
            self.stopped_by = course.gait.rule
        if rule := done and bar(done):
            self.stopped_by = rule
            done = self._straight_limit(done, bar) if straight else self._limit(done, bar)
        if done and (end := step(done)) != start:
            self.so_far = self.so_far.then(legs[done])
            self.route.append(end)
        return done == wish

    def _limit(self, barred: int, bar: Callable[[int], RuleId | None], dead_end: float = inf) -> int:
        grain = self.grain
        return grain * furthest((barred - 1) // grain, lambda n: n * grain <= dead_end and not bar(n * grain))

    def _straight_limit(self, barred: int, bar: Callable[[int], RuleId | None]) -> int:
        guess = self.course.free_run(self.pose, barred, self.left)
        if guess < barred:
            for n in range(guess + 1, max(0, guess - 3), -1):
                if n < barred and not bar(n):
                    if n <= guess or bar(n + 1):
                        return n
                    break
        return self._limit(barred, bar, self.course.dead_end(self.pose, barred))

    def wheel(self, angle: int, final: bool = True) -> bool:
        unit, start, sign = self.course.unit, self.pose, 1 if angle > 0 else -1
        most = int(self.left / (width_of(unit) * RADIANS))
        wish = min(abs(angle), HALF_TURN - 1)
        most = wish if wheel_length(unit, wish) <= self.left else most
        return self.extend(
            wish,
            most,
            lambda n: wheeled(unit, start, sign * n),
            final,
            price=lambda n: self.course.wheel(start, sign * n),
        )

    def advance(self, length: int) -> bool:
        return self.extend(length, self.left, partial(advance, self.pose), straight=True)

    def drive(self, target: Vector) -> None:
        right, ahead = to_local(self.pose, target)
        if abs(right) <= DEAD_AHEAD:
            if ahead < -DEAD_AHEAD:
                self.stopped_by = MoveRule.MOVE
            self.advance(max(0, round(ahead)))
            return
        angle, length = aim(right, ahead, self.course.width / 2, self.course.front)
        legs, so_far = len(self.route), self.so_far
        if self.wheel(angle, final=False):
            self.advance(length)
        if len(self.route) > legs and self.course.bar_on_standing(self.pose):
            del self.route[legs:]
            self.so_far = so_far
            self.wheel(angle)

    def stride(self, target: Vector | None, facing: int | None) -> None:
        unit, start = self.course.unit, self.pose
        x0, y0 = centre_of(unit, start)
        goal = target or start.point
        if facing is None:
            facing = bearing(start.point, goal) if goal != start.point else start.facing
        x1, y1 = centre_of(unit, Pose(round(goal[0]), round(goal[1]), facing)) if target else (x0, y0)
        length = round(hypot(x1 - x0, y1 - y0))
        legs = len(self.route)
        for way in dict.fromkeys((facing, start.facing)):

            def step(n: int, way: int = way) -> Pose:
                share = n / length if length else 0
                return centred(unit, (x0 + (x1 - x0) * share, y0 + (y1 - y0) * share), way)

            self.extend(length or 1, self.left if length else 1, step)
            if len(self.route) > legs:
                return


def steer(
    course: Course,
    target: Vector | None,
    facing: int | None = None,
    route: Sequence[Pose] = (),
    grain: int = 1,
) -> Steered:
    """Goes on from a legal route. A coarser `grain` finds the limit sooner, but stops short of it."""
    growing = _GrowingRoute(course, route, grain)
    facing = None if facing is None else facing % FULL_TURN
    if not course.ranked:
        growing.stride(target, facing)
        return growing.steered()
    if target:
        growing.drive(target)
    if facing is not None and facing != growing.pose.facing:
        growing.wheel(turn_between(growing.pose.facing, facing))
    return growing.steered()


def straight_ahead(course: Course, grain: int = 1) -> Steered:
    growing = _GrowingRoute(course, (), grain)
    growing.advance(course.gait.allowance)
    return growing.steered()
