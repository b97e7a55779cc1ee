"""Bots make for the nearest terminal that still has something for them."""

from collections.abc import Iterator, Sequence

from schiri_rules.kit import INCH, Piece, Pose, Table, pose_of

from ...board.contact import apart
from ...board.scene import Scene
from ...board.trails import in_zone_of_control
from ...bots.tactics import Tactics, Wish, nearest
from ...procedures.objectives import even_poses
from ...troops.troopers import can_hack
from . import settings
from .names import BREACHED, ROBOT, TERMINAL
from .rules import (
    Download,
    HackRobot,
    HackTerminal,
    has_data_for,
    has_tries_left,
    is_guarded,
    is_too_early,
    may_use_terminals,
)
from .table import CallReaction

_OUT_OF_THE_FLAMES = 12 * INCH + INCH // 2


class Thieves(Tactics):
    aggression = 0.3

    def goal(self, table: Table, piece: Piece) -> Piece | complex | None:
        def beckons(terminal: Piece) -> bool:
            if BREACHED in terminal.conditions:
                return has_data_for(table, terminal, piece.side)
            return has_tries_left(table, piece)

        worthwhile = [t for t in table.of_kind(TERMINAL) if beckons(t) and not is_guarded(table, t, piece)]
        if not may_use_terminals(piece) or (terminal := nearest(piece, worthwhile)) is None:
            return None
        waits = is_too_early(table) and apart(piece, terminal) < _OUT_OF_THE_FLAMES + 4 * INCH
        return None if waits else terminal

    def is_busy(self, table: Table, piece: Piece) -> bool:
        """A terminal without its robot is the safest point to be had."""
        goal = self.goal(table, piece)
        return isinstance(goal, Piece) and BREACHED in goal.conditions

    def start_pose(self, board: Table, piece: Piece) -> Pose | None:
        poses = list(even_poses(board, settings.TERMINALS.of(board)))
        pose = poses[int(piece.id.removeprefix(piece.kind)) - 1]
        return pose._replace(x=pose.x + piece.profile.base.width) if piece.kind == ROBOT else pose

    def after_move(self, board: Table, piece: Piece, trail: Sequence[Pose]) -> Iterator[Wish]:
        scene, answer = Scene(board), {"model": piece.id}
        for robot in board.of_kind(ROBOT):
            near = in_zone_of_control(robot, trail)
            if near and can_hack(piece) and len(trail) == 1:
                yield Wish(HackRobot.kind, robot.id, answer)
            if near or scene.sight(robot, pose_of(robot), piece, trail[-1], all_round=True):
                yield Wish(CallReaction.kind, robot.id, {})
        for terminal in board.of_kind(TERMINAL):
            if scene.touch(piece, terminal):
                breached = BREACHED in terminal.conditions
                yield Wish((Download if breached else HackTerminal).kind, terminal.id, answer)
