"""Who sees whom."""

from collections.abc import Iterator, Sequence
from math import dist, hypot
from typing import NamedTuple

from schiri_events.values import CM, Base, Figure, PieceId, Pose, RuleId
from schiri_projections.lazy import lazy
from schiri_rules.geometry.bearings import Vector, heading, to_local, to_table, whole
from schiri_rules.geometry.nearby import Bounds, box_round_both
from schiri_rules.geometry.shapes import Shape, corners
from schiri_rules.geometry.sliding import TOUCH, Crowd, clip, holds

from .. import settings as setting
from ..names import Rule
from .board import Board, Body, apart
from .terrain import Feature, Kind, Sight

SIGHT_RANGE = 60 * CM
SEEN_INTO = 2 * CM
"""How far one sees into a wood and the like."""
LANE = 1 * CM
_HAIR = 1e-9
_GRAZE = -1
"""A line along an edge passes, and one between two touching stands does not."""


class View(NamedTuple):
    """A line of sight: a clear one, or the first one tried with the rule that blocks it."""

    start: Vector
    end: Vector
    hidden_by: RuleId | None = None

    @property
    def figure(self) -> Figure:
        return Figure("line", (whole(self.start), whole(self.end)), tone="bad" if self.hidden_by else "good")


class Eye(NamedTuple):
    """How a stand sees: how wide a lane it needs between troops, and how far."""

    lane: int = 0
    overhead: bool = False
    """Whether it sees over troops, if one of the two stands higher."""
    reach: int = SIGHT_RANGE


PLAIN = Eye()


def _nearest_mark(eye: Vector, stand: Pose, base: Base) -> Vector:
    right, ahead = to_local(stand, eye)
    half_width, half_depth = base.width / 2, base.depth / 2
    return to_table(stand, max(-half_width, min(half_width, right)), max(-half_depth, min(half_depth, ahead)))


def _other_marks(stand: Pose, base: Base) -> list[Vector]:
    """The points of a stand that are worth looking for if its nearest is hidden."""
    return [
        stand.point,
        *corners(stand, base.width - 2 * TOUCH, base.depth / 2 - TOUCH, base.depth / 2 - TOUCH),
    ]


class _Between:
    """All that may hide a unit from one stand, or from a wizard."""

    def __init__(
        self,
        board: Board,
        area: Shape,
        target: Body,
        viewer: Body | None,
        eye: Eye,
        pose: Pose,
    ) -> None:
        """`area` and `pose` are the stand's. A wizard has no `viewer`, and sees out of any troops."""
        self.board, self.land, self.target, self.eye = board, board.land, target, eye
        self.area, self.viewer, self.pose = area, viewer, pose
        self.box = Bounds(*box_round_both(area, target.shape))

    @lazy
    def troops(self) -> Crowd:
        viewer, lane = self.viewer, self.eye.lane
        troops = [
            (part, -TOUCH if viewer and body.id == viewer.id else lane / 2 or 1)
            for body in self.board.bodies.near(self.box, lane - _HAIR)
            if body.id != self.target.id
            for part in body.parts
            if part.corners != self.area.corners
        ]
        return Crowd(troops if viewer else [t for t in troops if not holds(t[0], self.pose.point, t[1])])

    @lazy
    def level(self) -> int:
        return self.land.level_at(self.pose.point)

    @lazy
    def screens(self) -> list[tuple[Feature, Sight]]:
        return self.land.screens.near(self.box)

    @lazy
    def hills(self) -> list[Feature]:
        return self.land.of_kind(Kind.HILL).near(self.box)

    def _hills_between(self, other: int) -> list[Feature]:
        """Those that may hide a stand at that level."""
        mutual = setting.CREST_MUTUAL.of(self.land.readings)
        return [hill for hill in self.hills if hill.level > self.level or (mutual and hill.level > other)]

    def _terrain(self, start: Vector, end: Vector, hills: list[Feature], highest: int) -> RuleId | None:
        length = dist(start, end)
        for feature, sight in self.screens:
            solid = sight is Sight.BLOCKED
            part = clip(start, end, feature.shape, _GRAZE if solid else 0)
            if part and (solid or round((part[1] - part[0]) * length) > SEEN_INTO):
                return feature.rule
        for hill in hills:
            if part := clip(start, end, hill.shape):
                between = hill.level > highest and 0 < part[0] < part[1] < 1
                if between or round((part[1] - part[0]) * length) > setting.CREST_DEPTH.of(
                    self.land.readings
                ):
                    return Rule.HILL_SIGHT
        return None

    def _lines(self, eyes: Sequence[Vector], stand: Pose) -> Iterator[tuple[Vector, Vector]]:
        """The lines to a stand that go forwards and are not too long, the likeliest first."""
        base, reach = self.target.base, self.eye.reach
        marks, ahead = _other_marks(stand, base), self.viewer and heading(self.pose.facing)
        for start in eyes:
            for end in _nearest_mark(start, stand, base), *marks:
                if ahead and (end[0] - start[0]) * ahead[0] + (end[1] - start[1]) * ahead[1] < 1:
                    continue
                if round(dist(start, end)) <= reach:
                    yield start, end

    def _look(self, eyes: Sequence[Vector], stand: Pose) -> View:
        """The first clear line. Failing that, the last line that passes the troops says what blocks it."""
        hills, highest, overhead = self.hills, 0, self.eye.overhead
        if hills or overhead:
            level = self.land.level_at(stand.point)
            hills, highest = self._hills_between(level), max(self.level, level)
            overhead = overhead and self.level != level
        hidden_by = None
        for start, end in self._lines(eyes, stand):
            if overhead or not self.troops.bars(start, end):
                hidden_by = self._terrain(start, end, hills, highest)
                if not hidden_by:
                    return View(start, end)
        return View(eyes[0], stand.point, hidden_by or Rule.SIGHT)

    def view(self, stand: Pose) -> View:
        """The view of one of the target's stands: from the viewer's front edge, or from the wizard."""
        pose = self.pose
        if not self.viewer:
            return self._look([pose.point], stand)
        base = self.viewer.base
        (right, ahead), half, front = to_local(pose, stand.point), base.width / 2 - 2, base.depth / 2
        right = max(-half, min(half, right))
        if ahead + hypot(self.target.base.width, self.target.base.depth) / 2 < front:
            return View(to_table(pose, right, front), stand.point, Rule.SIGHT)
        return self._look(
            [to_table(pose, place, front) for place in dict.fromkeys((right, -half, half))], stand
        )

    def views(self) -> Iterator[tuple[View, int]]:
        """The view of each of the target's stands, the nearest first, with its number."""
        for index in _nearest_first(self.target.stands, self.pose.point):
            yield self.view(self.target.stands[index]), index


def _best(views: Iterator[tuple[View, int]]) -> tuple[View, int]:
    """The first clear view; else one that terrain blocks, since that has more to say; else any."""
    hidden = []
    for view, index in views:
        if not view.hidden_by:
            return view, index
        hidden.append((view, index))
    return min(hidden, key=lambda found: found[0].hidden_by == Rule.SIGHT)


def _nearest_first(stands: Sequence[Pose], point: Vector) -> list[int]:
    return sorted(range(len(stands)), key=lambda index: dist(stands[index][:2], point))


def stand_sees(board: Board, viewer: Body, index: int, target: Body, eye: Eye = PLAIN) -> tuple[View, int]:
    """One stand's view of a unit, and which of its stands that shows."""
    return _best(_Between(board, viewer.parts[index], target, viewer, eye, viewer.stands[index]).views())


def view_of(board: Board, viewer: Body, target: Body, eye: Eye = PLAIN) -> View:
    order = _nearest_first(viewer.stands, target.shape.centre)
    return _best(stand_sees(board, viewer, index, target, eye) for index in order)[0]


def visible_stands(board: Board, viewer: Body, target: Body) -> Iterator[int]:
    """The target's stands that the unit sees, the nearest first."""
    lookouts = [
        _Between(board, part, target, viewer, PLAIN, pose)
        for part, pose in zip(viewer.parts, viewer.stands, strict=True)
    ]

    def nearness(index: int) -> tuple[int, float]:
        return apart(viewer.shape, target.parts[index]), dist(viewer.shape.centre, target.stands[index][:2])

    for index in sorted(range(len(target.stands)), key=nearness):
        if any(not between.view(target.stands[index]).hidden_by for between in lookouts):
            yield index


def nearest_visible(
    board: Board, viewer: Body, reach: int, eye: Eye = PLAIN, ignoring: Sequence[PieceId] = ()
) -> Body | None:
    for foe in board.enemies_within(viewer, min(reach, SIGHT_RANGE)):
        if foe.id not in ignoring and not view_of(board, viewer, foe, eye).hidden_by:
            return foe
    return None


def wizard_sees(board: Board, wizard: Pose, place: Shape, target: Body) -> View:
    """A wizard's view of a unit. Wizards see all round, and out of any unit that they stand in."""
    return _best(_Between(board, place, target, None, PLAIN, wizard).views())[0]
