"""Neutral pieces that move by themselves."""

from math import hypot

from schiri_events.outcomes import Moved
from schiri_events.values import Pose
from schiri_rules.geometry.bearings import advance, heading
from schiri_rules.geometry.nearby import close_to
from schiri_rules.geometry.shapes import footprint, pose_of, segment
from schiri_rules.geometry.sliding import TOUCH, clip, collide, free_run, run_to_edge
from schiri_rules.kernel.hooks import MoveEnded
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook

from ...board.board import board_of
from ...happenings import Roaming

rules = Rulebook()


@rules.on(Roaming)
async def roam(ref: Referee, roaming: Roaming) -> None:
    """Moves the piece until terrain, a unit, another piece of its kind or the table's edge is in the way."""
    table, board = ref.table, board_of(ref.table)
    piece, way = table.pieces[roaming.piece], heading(roaming.direction)
    own = footprint(piece)
    ends = pose_of(piece).point, advance(pose_of(piece), roaming.distance, roaming.direction).point
    lane, reach = segment(*ends), hypot(own.right - own.left, own.top - own.bottom) / 2 + TOUCH
    obstacles = [(body.id, part) for body in close_to(board.bodies, lane, reach) for part in body.parts]
    obstacles += [(o.id, footprint(o)) for o in table.of_kind(piece.kind) if o.pose and o.id != piece.id]
    if roaming.goes_like:
        obstacles += [(ground.id, ground.shape) for ground in board.land.barriers(roaming.goes_like)]
    obstacles = [(name, shape) for name, shape in obstacles if clip(*ends, shape, reach)]
    under = {name for name, shape in obstacles if collide(own, shape)}
    distance = min(roaming.distance, run_to_edge(own, way, table.width, table.depth))
    at_edge = distance < roaming.distance
    for name, shape in obstacles:
        if name not in under and (run := free_run(own, way, shape, distance)) < distance:
            distance, roaming.halted_by, at_edge = run, name, False
    x, y, _ = advance(pose_of(piece), distance, roaming.direction)
    margin = piece.profile.base.width / 2 + TOUCH
    roaming.at_side_edge = at_edge and not margin < x < table.width - margin
    roaming.at_long_edge = at_edge and not roaming.at_side_edge
    ref.record(Moved(piece.id, (Pose(x, y, roaming.direction),), "roaming"))
    await ref.announce(MoveEnded(piece.id))
