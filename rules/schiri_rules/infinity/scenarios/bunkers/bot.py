"""Bots open the nearest bunker and send their dearest models in first."""

from collections.abc import Iterator, Sequence

from schiri_rules.kit import INCH, Piece, Pose, Table

from ...board.contact import apart
from ...board.scene import Scene
from ...bots.tactics import Tactics, Wish, nearest
from ...procedures.objectives import even_poses
from . import settings
from .gas import touches
from .names import BUNKER, GAS, OPEN, SHUT, TRAPPED
from .rules import Close, Disarm, Open, ban
from .table import Breathe, Enter

_WAITING_DISTANCE = 5 * INCH


class Evacuees(Tactics):
    aggression = 0.3

    def goal(self, table: Table, piece: Piece) -> Piece | complex | None:
        usable = [bunker for bunker in table.of_kind(BUNKER) if not ban(table, piece, bunker)]
        if (bunker := nearest(piece, usable)) is None:
            return None
        waits = SHUT in bunker.conditions and table.round < settings.FIRST_ROUND.of(table)
        return None if waits and apart(piece, bunker) < _WAITING_DISTANCE else bunker

    def idle_wishes(self, table: Table) -> Iterator[Wish]:
        return (Wish(Close.kind, bunker.id, {}) for bunker in table.of_kind(BUNKER))

    def start_pose(self, board: Table, piece: Piece) -> Pose | None:
        return list(even_poses(board, settings.BUNKERS.of(board)))[int(piece.id.removeprefix(BUNKER)) - 1]

    def after_move(self, board: Table, piece: Piece, trail: Sequence[Pose]) -> Iterator[Wish]:
        scene, answer = Scene(board), {"model": piece.id}
        for cloud in board.of_kind(GAS):
            if touches(cloud, piece, trail):
                yield Wish(Breathe.kind, cloud.id, answer)
        for bunker in (bunker for bunker in board.of_kind(BUNKER) if scene.touch(piece, bunker)):
            if OPEN in bunker.conditions:
                yield Wish(Enter.kind, bunker.id, {"models": [piece.id]})
            elif len(trail) == 1:
                trapped = TRAPPED in bunker.conditions
                yield Wish((Disarm if trapped else Open).kind, bunker.id, answer)
