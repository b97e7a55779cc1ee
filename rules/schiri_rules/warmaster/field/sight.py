"""Who sees whom."""

from collections.abc import Iterator, Sequence
from math import dist
from typing import NamedTuple

from schiri_events.values import CM, Base, Figure, PieceId, Pose, RuleId
from schiri_rules.geometry.bearings import Vector, heading, to_local, to_table, whole
from schiri_rules.geometry.shapes import Shape, corners

from .. import settings as setting
from ..names import Rule
from .board import Board, Body, apart
from .convex import TOUCH, clip
from .terrain import Kind, Sight

SIGHT_RANGE = 60 * CM
SEEN_INTO = 2 * CM
"""How far one sees into a wood and the like."""
LANE = 1 * CM
_GRAZE = -1
"""A line along an edge passes, and one between two touching stands does not."""


class View(NamedTuple):
    """A clear line, or the first one tried with the rule that blocks it."""

    start: Vector
    end: Vector
    hidden_by: RuleId | None = None

    @property
    def figure(self) -> Figure:
        return Figure("line", (whole(self.start), whole(self.end)), tone="bad" if self.hidden_by else "good")


class Eye(NamedTuple):
    """How a stand looks."""

    lane: int = 0
    overhead: bool = False
    """Over troops, if one of the two stands higher."""
    reach: int = SIGHT_RANGE


PLAIN = Eye()


def _marks(eye: Vector, stand: Pose, base: Base) -> Iterator[Vector]:
    """The points of a stand that are worth looking for, the nearest first."""
    right, ahead = to_local(stand, eye)
    half_width, half_depth = base.width / 2, base.depth / 2
    yield to_table(stand, max(-half_width, min(half_width, right)), max(-half_depth, min(half_depth, ahead)))
    yield stand.point
    yield from corners(stand, base.width - 2 * TOUCH, half_depth - TOUCH, half_depth - TOUCH)


def _terrain_between(board: Board, start: Vector, end: Vector, own: int, other: int) -> RuleId | None:
    land, length = board.land, dist(start, end)
    for feature, sight in land.screens:
        part = clip(start, end, feature.shape, _GRAZE if sight is Sight.BLOCKED else 0)
        if part and (sight is Sight.BLOCKED or round((part[1] - part[0]) * length) > SEEN_INTO):
            return feature.rule
    for hill in land.of_kind(Kind.HILL):
        looks_down = own >= hill.level and not land.readings[setting.CREST_MUTUAL]
        if hill.level > min(own, other) and not looks_down and (part := clip(start, end, hill.shape)):
            between = hill.level > max(own, other) and 0 < part[0] < part[1] < 1
            if between or round((part[1] - part[0]) * length) > int(land.readings[setting.CREST_DEPTH]):
                return Rule.HILL_SIGHT
    return None


def _troops_between(start: Vector, end: Vector, blockers: list[tuple[Shape, float]]) -> bool:
    for place, (shape, grow) in enumerate(blockers):
        if clip(start, end, shape, grow):
            blockers.insert(0, blockers.pop(place))  # It will most likely block the next line too.
            return True
    return False


def _blockers(
    board: Board, area: Shape, target: Body, viewer: Body | None, lane: int
) -> list[tuple[Shape, float]]:
    left, right = min(area.left, target.shape.left) - lane, max(area.right, target.shape.right) + lane
    bottom, top = min(area.bottom, target.shape.bottom) - lane, max(area.top, target.shape.top) + lane
    return [
        (part, -TOUCH if body is viewer else lane / 2 or 1)
        for body in board.bodies
        if body is not target
        and body.shape.left < right
        and body.shape.right > left
        and body.shape.bottom < top
        and body.shape.top > bottom
        for part in body.parts
        if part is not area
    ]


def _look(
    board: Board,
    eyes: Sequence[Vector],
    origin: Pose,
    ahead: Vector | None,
    target: Body,
    stand: Pose,
    blockers: list[tuple[Shape, float]],
    eye: Eye,
) -> View:
    own, other = board.land.level_at(origin.point), board.land.level_at(stand.point)
    overhead = eye.overhead and own != other
    hidden_by: RuleId = Rule.SIGHT
    for start in eyes:
        for end in _marks(start, stand, target.base):
            if ahead and (end[0] - start[0]) * ahead[0] + (end[1] - start[1]) * ahead[1] < 1:
                continue
            if round(dist(start, end)) > eye.reach or (
                not overhead and _troops_between(start, end, blockers)
            ):
                continue
            if not (rule := _terrain_between(board, start, end, own, other)):
                return View(start, end)
            hidden_by = rule
    return View(eyes[0], stand.point, hidden_by)


def _stand_to_stand(
    board: Board,
    viewer: Body,
    index: int,
    target: Body,
    stand: Pose,
    blockers: list[tuple[Shape, float]],
    eye: Eye,
) -> View:
    pose, (width, depth) = viewer.stands[index], (viewer.base.width, viewer.base.depth)
    right = max(-width / 2 + 2, min(width / 2 - 2, to_local(pose, stand.point)[0]))
    places = dict.fromkeys((right, 2 - width / 2, width / 2 - 2))
    eyes = [to_table(pose, place, depth / 2) for place in places]
    return _look(board, eyes, pose, heading(pose.facing), target, stand, blockers, eye)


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

    def look() -> tuple[View, int]:
        blockers = _blockers(board, viewer.parts[index], target, viewer, eye.lane)
        return _best(
            (_stand_to_stand(board, viewer, index, target, target.stands[n], blockers, eye), n)
            for n in _nearest_first(target.stands, viewer.stands[index].point)
        )

    return board.remember((viewer, index, target, eye), look)


def view_of(board: Board, viewer: Body, target: Body, eye: Eye = PLAIN) -> View:
    order = _nearest_first(viewer.stands, target.shape.centre)
    return _best(stand_sees(board, viewer, index, target, eye) for index in order)[0]


def visible_stands(board: Board, viewer: Body, target: Body) -> Iterator[int]:
    """The target's stands that the unit sees, the nearest first."""
    blockers = [_blockers(board, part, target, viewer, 0) for part in viewer.parts]

    def nearness(index: int) -> tuple[int, float]:
        return apart(viewer.shape, target.parts[index]), dist(viewer.shape.centre, target.stands[index][:2])

    for index in sorted(range(len(target.stands)), key=nearness):
        stand = target.stands[index]
        views = (
            _stand_to_stand(board, viewer, n, target, stand, among, PLAIN) for n, among in enumerate(blockers)
        )
        if any(not view.hidden_by for view in views):
            yield index


def nearest_visible(
    board: Board, viewer: Body, reach: int, eye: Eye = PLAIN, ignoring: Sequence[PieceId] = ()
) -> Body | None:
    for foe in board.enemies_within(viewer, min(reach, SIGHT_RANGE)):
        if foe.id not in ignoring and not view_of(board, viewer, foe, eye).hidden_by:
            return foe
    return None


def wizard_sees(board: Board, wizard: Pose, place: Shape, target: Body) -> View:
    """All round, and out of any unit that the wizard stands in."""

    def look() -> View:
        blockers = _blockers(board, place, target, None, 0)
        blockers = [
            (shape, grow) for shape, grow in blockers if not clip(wizard.point, wizard.point, shape, grow)
        ]
        return _best(
            (_look(board, [wizard.point], wizard, None, target, target.stands[n], blockers, PLAIN), n)
            for n in _nearest_first(target.stands, wizard.point)
        )[0]

    return board.remember((wizard, target), look)
