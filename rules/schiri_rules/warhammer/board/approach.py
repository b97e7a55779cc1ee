"""The way of a charger into contact."""

from collections.abc import Iterator
from math import ceil, floor
from operator import attrgetter, itemgetter

from msgspec import Struct
from msgspec.structs import replace

from schiri_events.values import Piece, Pose
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import (
    QUARTER_TURN,
    RADIANS,
    Vector,
    advance,
    bearing,
    heading,
    pivot,
    to_local,
    to_table,
)
from schiri_rules.geometry.convex import (
    Patch,
    apart,
    centre_of,
    clearance,
    collides,
    patch_of,
)
from schiri_rules.geometry.frames import are_square, point_of_contact, slide_through
from schiri_rules.geometry.measure import SLACK, nearest_points
from schiri_rules.geometry.shapes import pose_of

from ..names import Face
from ..troops.units import frontage, seventh, skirmishes
from .alignment import face_of, line_up
from .board import board_of
from .gaits import Gait
from .routes import Course
from .sight import face_towards
from .steering import aim

_AIMS = (0, -0.35, 0.35, -0.7, 0.7, -1, 1)
"""Where along a face a charger aims, as shares of the furthest that keeps a base in touch."""


class Approach(Struct, frozen=True):
    route: tuple[Pose, ...]
    """It ends in contact: flush, unless there is no room for that."""
    cost: int
    rough: bool = False
    target_pose: Pose | None = None
    """Set if it is the target that lines up."""
    flush: bool = True


class _Run(Struct):
    """A way to first touch the target, before anything else on the board is considered."""

    start: Pose
    """Of the straight run, after any wheel."""
    direction: int
    length: int
    cost: int
    lead: int = 0
    """How far it goes before the wheel."""
    angle: int = 0


def _touching(start: float, size: float, count: int, low: float, high: float) -> int:
    """How many in a row of bases reach into a stretch of it."""
    first, last = ceil((low - start) / size) - 1, floor((high - start) / size)
    return max(0, min(last, count - 1) - max(first, 0) + 1)


def _offset(charger: Piece, touch: Pose, target: Patch, middle: Pose, point: Vector | None = None) -> float:
    """How far along a face the charger's middle lies, once it has swung flush about the contact.

    Without the `point` of contact, it takes the corner that records hold, where two are touching.
    """
    if point is None:
        own = patch_of(charger, touch)
        corners = [(clearance(target, corner), corner) for corner in own.corners]
        _, point = min([*corners, *[(clearance(own, corner), corner) for corner in target.corners]])
    return to_local(middle, point)[0] + to_local(touch, point)[0]


class Onset:
    """The ways of one charger to one face of its target."""

    def __init__(self, table: Table, charger: Piece, target: Piece, face: Face, gait: Gait) -> None:
        self.course, self.target = Course(table, charger, gait, through=(target.id,)), patch_of(target)
        self.goal, (self.middle, self.length) = self.target.frames[0], face_of(target, face)
        self.files, self.base = frontage(charger), charger.profile.base.width
        self.defenders = 0
        """The models along the face, where they count."""
        if seventh(table):
            self.defenders = frontage(target) if face in (Face.FRONT, Face.REAR) else target.ranks

    def runs(self, distance: int) -> Iterator[_Run]:
        """The runs into contact, best first: those that wheel at once, then those that wheel half way."""
        course = self.course
        reach = (self.length + course.width) / 2 - self.base / 2
        points = [to_table(self.middle, reach * share, course.front) for share in _AIMS]
        for lead in dict.fromkeys((0, distance // 2)) if course.ranked else (0,):
            runs = self._wheeling(lead, points) if course.ranked else self._direct(points)
            lesser = []
            for run in sorted(filter(None, runs), key=attrgetter("cost")):
                touch = advance(run.start, run.length, run.direction)
                body = course.body(touch)
                point = None if are_square(body, self.goal) else point_of_contact(body, self.goal)
                fighters = self.fighters(_offset(course.unit, touch, self.target, self.middle, point))
                if fighters == self.files + self.defenders:
                    yield run
                else:
                    lesser.append((-fighters, run))
            yield from [run for _, run in sorted(lesser, key=itemgetter(0))]

    def _direct(self, points: list[Vector]) -> list[_Run | None]:
        unit, start, goal = self.course.unit, self.course.start, self.target
        centre, (own, theirs) = centre_of(unit), nearest_points(patch_of(unit), goal)
        shortest = bearing(own, theirs) if own != theirs else bearing(centre, goal.centre)
        return [self._run(start, way, 0) for way in (*[bearing(centre, point) for point in points], shortest)]

    def _wheeling(self, lead: int, points: list[Vector]) -> list[_Run | None]:
        course = self.course
        first, half, front = advance(course.start, lead), course.width * 0.5, course.front
        runs = [] if lead else [self._run(first, first.facing, 0)]
        left, right = to_table(first, -half, front), to_table(first, half, front)
        for angle in dict.fromkeys([aim(*to_local(first, point), half, front)[0] for point in points]):
            cost = lead + round(course.width * abs(angle) * RADIANS)
            if 0 < abs(angle) <= QUARTER_TURN and cost <= course.gait.allowance:
                turned = pivot(first, right if angle > 0 else left, angle)
                runs.append(self._run(turned, turned.facing, cost, lead, angle))
        return runs

    def _run(self, start: Pose, direction: int, cost: int, lead: int = 0, angle: int = 0) -> _Run | None:
        stretch = slide_through(self.course.body(start), heading(direction), self.goal, 0.5)
        if stretch is None or stretch[1] <= 0.0 or stretch[0] < -2 * SLACK:
            return None
        length = round(stretch[0] + 0.5) if stretch[0] > 0.0 else 0
        cost += length
        return (
            _Run(start, direction, length, cost, lead, angle) if cost <= self.course.gait.allowance else None
        )

    def fighters(self, offset: float) -> int:
        """How many chargers would touch the target; in the 7th edition, how many models of both."""
        half, side = self.course.width * 0.5, self.length * 0.5
        low = max(offset - half, -side) - SLACK
        high = min(offset + half, side) + SLACK
        found = _touching(offset - half, self.base, self.files, low, high)
        if self.defenders:
            found += _touching(-side, self.length / self.defenders, self.defenders, low, high)
        return found

    def walked(self, run: _Run) -> Approach | None:
        """The run with what terrain makes it cost, if nothing is in its way and it stays within reach."""
        course = self.course
        leg = course.slide(run.start, heading(run.direction), run.length)
        route, first = [], course.start
        if run.lead and not leg.barred:
            route.append(first := advance(first, run.lead))
            leg = leg.then(course.leg(course.start, first))
        if run.angle and not leg.barred and leg.cost <= course.gait.allowance:
            route.append(run.start)
            leg = leg.then(course.wheel(first, run.angle))
        if leg.barred or leg.cost > course.gait.allowance:
            return None
        return Approach((*route, advance(run.start, run.length, run.direction)), leg.cost, leg.rough)


def close_ranks(
    table: Table, charger: Piece, target: Piece, face: Face, contact: Approach
) -> Approach | None:
    """Lines up the charger or, failing that, the target. None if the charger cannot even stand there."""
    board, touch = board_of(table), contact.route[-1]

    def stands() -> bool:
        return board.has_room(patch_of(charger, touch), charger.id)

    def target_lines_up() -> Approach | None:
        if target.engaged or not (face == Face.FRONT or skirmishes(target)) or not stands():
            return None
        arrived = replace(charger, pose=touch)
        if face_towards(arrived, target) != Face.FRONT:
            return None
        pose = line_up(board.with_unit(arrived), target, arrived, Face.FRONT, pose_of(target).point)
        return replace(contact, target_pose=pose) if pose else None

    if skirmishes(target) and not skirmishes(charger) and (formed := target_lines_up()):
        return formed
    middle = face_of(target, face)[0]
    swung = to_table(middle, _offset(charger, touch, patch_of(target), middle), 0)
    if pose := line_up(board, charger, target, face, swung):
        return replace(contact, route=(*contact.route, pose)) if pose != touch else contact
    return target_lines_up() or (replace(contact, flush=False) if stands() else None)


def approach(table: Table, charger: Piece, target: Piece, face: Face, gait: Gait) -> Approach | None:
    """The charge within reach that brings in most models, and of those the shortest."""
    distance = apart(patch_of(charger), patch_of(target))
    if distance > gait.allowance:
        return None
    if gait.flying:
        board = board_of(table)
        pose = line_up(board, charger, target, face, face_of(target, face)[0].point)
        lands = pose and not any(collides(patch_of(charger, pose), wood) for wood in board.land.woods)
        return Approach((pose,), distance) if pose and lands else None
    charge, fallback = Onset(table, charger, target, face, gait), None
    for run in charge.runs(distance):
        contact = charge.walked(run)
        found = contact and close_ranks(table, charger, target, face, contact)
        if found and found.flush:
            return found
        fallback = fallback or found
    return fallback
