"""Where a robot goes on the board, and what it reaches from there."""

from collections.abc import Sequence
from typing import NamedTuple

from schiri_rules.geometry.upright import at, length_of, point_of, share_nearest, spread, unit
from schiri_rules.kit import INCH, Piece, Pose, Table, pose_of

from ...board.contact import radius
from ...board.scene import Scene
from ...board.sight import Sight
from ...board.templates import drift
from ...board.walking import Walker, facing_towards
from ...screen.aiming import flame_reaches, sight_of
from ...settings import LARGE_FLAME
from ...troops.vocabulary import Weapon
from . import settings

FLAMER = Weapon.HEAVY_FLAMETHROWER.value
_BACK_OFF = INCH // 16


class Pounce(NamedTuple):
    end: Pose
    aim: Pose | None
    """Where it fires, if it does."""


def move_towards(scene: Scene, robot: Piece, goal: Pose) -> Pose:
    """Where a robot's move ends: straight over everything, as far as there is room for its base."""
    start, walker = pose_of(robot), Walker(scene, robot)
    way, facing = unit(at(goal) - at(start)), facing_towards(start, at(goal))
    for length in range(
        min(settings.ROBOT_MOVE.of(scene.table), round(length_of(at(goal) - at(start)))), 0, -_BACK_OFF
    ):
        end = Pose(*point_of(at(start) + way * length), facing)
        if walker.is_free(at(end)):
            return end
    return start


def first_in_reach(
    scene: Scene, robot: Piece, origin: Pose, target: Piece, trail: Sequence[Pose]
) -> Pose | None:
    """The first point of a target's trail that the robot sees, and that its flames reach."""
    for aim in spread(trail):
        in_reach = flame_reaches(scene, robot, FLAMER, Sight(origin, aim, False), target)
        if in_reach and sight_of(scene, robot, origin, target, aim, True):
            return aim
    return None


def pounce(scene: Scene, robot: Piece, target: Piece, trail: Sequence[Pose]) -> Pounce:
    """A robot's ARO against a model out of reach: it moves towards the trail's end, and fires if it can."""
    end = move_towards(scene, robot, trail[-1])
    return Pounce(end, first_in_reach(scene, robot, end, target, trail))


def bolt(table: Table, robot: Piece, direction: int) -> Pose:
    """Where an overloaded robot ends."""
    distance = settings.OVERLOAD_MOVE.of(table)
    return Pose(*drift(table, pose_of(robot).point, direction, distance, radius(robot)), direction)


def scorched(scene: Scene, robot: Piece, end: Pose) -> dict[str, Sight]:
    """The models that an overloaded robot reaches, each with its clearest line."""
    table = scene.table
    way = spread([pose_of(robot), end]) if settings.OVERLOAD_FLAMES.of(table) == "all-the-way" else [end]
    reached, clear = {}, scene.without_smoke()
    for model in (piece for piece in scene.bodies if piece.side):
        pose, reach = pose_of(model), LARGE_FLAME.of(table) + radius(robot) + radius(model)
        leg = at(way[0]), at(way[-1])
        closest = Pose(*point_of(leg[0] + (leg[1] - leg[0]) * share_nearest(*leg, at(pose))))
        origins = (origin for origin in (closest, *way) if round(length_of(at(origin) - at(pose))) <= reach)
        sights = [sight for origin in origins if (sight := sight_of(clear, robot, origin, model, pose, True))]
        if sights:
            reached[model.id] = min(sights, key=lambda sight: sight.cover)
    return reached
