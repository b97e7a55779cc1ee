"""Bots fetch the nearest scientist, and shoot whatever scores."""

from collections.abc import Iterator, Sequence

from schiri_rules.kit import INCH, Piece, PieceId, Pose, Table, pose_of

from ...board.scene import Scene
from ...board.trails import in_zone_of_control
from ...bots.tactics import Tactics, Wish, nearest
from ...procedures.objectives import even_poses
from ...troops.weapons import guns
from . import settings
from .names import INFECTED, RESCUED, SCIENTIST
from .pieces import heel, is_free, the_infected, ward_of
from .rules import Persuade, is_home, may_persuade
from .table import CallReaction, Escort, Kill


class Rescuers(Tactics):
    def goal(self, table: Table, piece: Piece) -> Piece | complex | None:
        zone = table.zone_of(piece.side or "")
        if zone and ward_of(table, piece.id):
            return complex(pose_of(piece).x, zone.y + (3 * INCH if zone.y else zone.depth - 3 * INCH))
        free = [scientist for scientist in table.of_kind(SCIENTIST) if is_free(table, scientist)]
        if free and may_persuade(piece):
            return nearest(piece, free)
        return (
            nearest(piece, (p for p in table.on_board() if self.is_prize(piece, p))) if guns(piece) else None
        )

    def is_prize(self, piece: Piece, target: Piece) -> bool:
        return target.kind == INFECTED or target.conditions.get(RESCUED, piece.side) != piece.side

    def is_busy(self, table: Table, piece: Piece) -> bool:
        return ward_of(table, piece.id) is not None

    def start_pose(self, board: Table, piece: Piece) -> Pose | None:
        poses = list(even_poses(board, settings.SCIENTISTS.of(board)))
        return (
            poses[int(piece.id.removeprefix(SCIENTIST)) - 1] if piece.id.startswith(SCIENTIST) else poses[0]
        )

    def follower_poses(self, board: Table, piece: Piece) -> dict[PieceId, Pose]:
        ward = ward_of(board, piece.id)
        return {ward.id: pose} if ward and (pose := heel(board, ward, piece)) else {}

    def after_move(self, board: Table, piece: Piece, trail: Sequence[Pose]) -> Iterator[Wish]:
        scene = Scene(board)
        if ward := ward_of(board, piece.id):
            if len(trail) > 1:
                yield Wish(Escort.kind, ward.id, {"arrived": is_home(board, ward, piece)})
        else:
            touched = (s for s in board.of_kind(SCIENTIST) if scene.touch(piece, s))
            yield from (Wish(Persuade.kind, s.id, {"model": piece.id}) for s in touched)
        for hunter in the_infected(board):
            if in_zone_of_control(hunter, trail) or scene.sees(hunter, piece, trail):
                yield Wish(CallReaction.kind, hunter.id, {})

    def after_hit(self, board: Table, target: Piece, weapon: str) -> Wish | None:
        return None if target.side else Wish(Kill.kind, target.id, {"by": board.active})
