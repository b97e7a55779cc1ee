"""Bots open the nearest bunker and send their dearest models in first."""

from collections.abc import Iterator, Sequence

from schiri_rules.kit import INCH, Piece, Pose, Table

from ...board.contact import apart
from ...board.scene import Scene
from ...bots.tactics import Tactics, Wish, nearest
from ...procedures.objectives import even_poses
from . import entrances, gas
from . import settings as clauses
from .settings import BUNKER, GAS
from .table import Breathe, Enter

_WAITING_DISTANCE = 5 * INCH


class Evacuees(Tactics):
    aggression = 0.3

    def goal(self, table: Table, piece: Piece) -> Piece | complex | None:
        usable = [bunker for bunker in table.of_kind(BUNKER) if not entrances.ban(table, piece, bunker)]
        if (bunker := nearest(piece, usable)) is None:
            return None
        waits = entrances.SHUT in bunker.conditions and table.round < clauses.FIRST_ROUND.of(table)
        return None if waits and apart(piece, bunker) < _WAITING_DISTANCE else bunker

    def idle_wishes(self, table: Table) -> Iterator[Wish]:
        return (Wish(entrances.Close.kind, bunker.id, {}) for bunker in table.of_kind(BUNKER))

    def start_pose(self, board: Table, piece: Piece) -> Pose | None:
        return list(even_poses(board, clauses.BUNKERS.of(board)))[int(piece.id.removeprefix(BUNKER)) - 1]

    def after_move(self, board: Table, piece: Piece, trail: Sequence[Pose]) -> Iterator[Wish]:
        scene, answer = Scene(board), {"model": piece.id}
        for cloud in board.of_kind(GAS):
            if gas.touches(cloud, piece, trail):
                yield Wish(Breathe.kind, cloud.id, answer)
        for bunker in (bunker for bunker in board.of_kind(BUNKER) if scene.touch(piece, bunker)):
            if entrances.OPEN in bunker.conditions:
                yield Wish(Enter.kind, bunker.id, {"models": [piece.id]})
            elif len(trail) == 1:
                trapped = entrances.TRAPPED in bunker.conditions
                yield Wish((entrances.Disarm if trapped else entrances.Open).kind, bunker.id, answer)
