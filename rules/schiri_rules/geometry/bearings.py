"""Points, poses and compass bearings."""

from math import hypot, pi

from schiri_events.values import CM, FULL_TURN, INCH, Point, Pose

from .trigonometry import rough_atan2, sine_and_cosine

Vector = tuple[float, float]
QUARTER_TURN = FULL_TURN // 4
HALF_TURN = FULL_TURN // 2
RADIANS = 2 * pi / FULL_TURN
"""Radians in one unit of angle."""
_new = tuple.__new__
"""Makes a pose in half the time that its own constructor takes."""


def inches(length: float) -> int:
    return round(length * INCH)


def centimetres(length: float) -> int:
    return round(length * CM)


def whole(point: Vector) -> Point:
    return round(point[0]), round(point[1])


def distance(a: Vector, b: Vector) -> int:
    return round(hypot(b[0] - a[0], b[1] - a[1]))


def bearing(start: Vector, end: Vector) -> int:
    return round(rough_atan2(end[0] - start[0], end[1] - start[1]) / RADIANS) % FULL_TURN


def turn_between(facing: int, other: int) -> int:
    """The shorter way round from one bearing to another; clockwise is positive."""
    return (other - facing + HALF_TURN) % FULL_TURN - HALF_TURN


def heading(facing: float) -> Vector:
    """The unit vector along a bearing."""
    return sine_and_cosine(facing * RADIANS)


def advance(pose: Pose, length: float, direction: int | None = None) -> Pose:
    """Straight ahead, or along another bearing without turning."""
    dx, dy = heading(pose.facing if direction is None else direction)
    return _new(Pose, (round(pose.x + dx * length), round(pose.y + dy * length), pose.facing))


def to_table(pose: Pose, right: float, ahead: float) -> Vector:
    """The point so far to the right of a pose, and so far ahead."""
    dx, dy = heading(pose.facing)
    return pose.x + right * dy + ahead * dx, pose.y - right * dx + ahead * dy


def to_local(pose: Pose, point: Vector) -> Vector:
    """How far a point lies to the right of a pose, and how far ahead."""
    dx, dy = heading(pose.facing)
    x, y = point[0] - pose.x, point[1] - pose.y
    return x * dy - y * dx, x * dx + y * dy


def pivot(pose: Pose, centre: Vector, angle: int) -> Pose:
    """Turned clockwise about a point."""
    s, c = heading(angle)
    x, y = pose.x - centre[0], pose.y - centre[1]
    facing = (pose.facing + angle) % FULL_TURN
    return _new(Pose, (round(centre[0] + x * c + y * s), round(centre[1] - x * s + y * c), facing))


def follow(part: Pose, before: Pose, after: Pose) -> Pose:
    """Where a part ends up when the whole moves from one pose to another."""
    x, y = whole(to_table(after, *to_local(before, part.point)))
    return Pose(x, y, (part.facing + after.facing - before.facing) % FULL_TURN)
