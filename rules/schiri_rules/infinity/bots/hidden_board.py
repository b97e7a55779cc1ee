"""A bot for games at the table. It moves legally on a board of its own, and answers from that."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from schiri_events.values import Piece, PieceId, Pose, Side
from schiri_projections.table import Table
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.kernel.offers import Offer, Question
from schiri_rules.kernel.rulebook import Decision, Situation

from ..board.scene import Scene
from ..names import DEAD, Skill, State
from ..odds import chance_to_wound
from ..procedures.rolling import MOVER
from ..procedures.secrets import NAME_LIEUTENANT
from ..procedures.turns import LEADERLESS, Appoint
from ..screen import moving
from ..screen.aiming import throws_of
from ..screen.deployment import usual_pose
from ..screen.pool import LEADERLESS_ORDERS
from ..table.reports import Report, Reveal
from ..troops.order import Deed, Order
from ..troops.troopers import are_hostile, conscious, is_conscious, is_marker
from ..troops.vocabulary import ATTRIBUTES, USUAL_STATS
from ..troops.weapons import ARMS, guns
from .screen import name_lieutenant
from .tactics import Tactics, Wish, goal_of, granted, next_to_act, route_to

_SHOOTS_AT_A_MODEL = 0.25


class HiddenBoardBot:
    def __init__(self, tactics: Tactics, random: Random) -> None:
        self.tactics, self.random = tactics, random
        self._poses: dict[PieceId, Pose] = {}
        self._wishes: list[Wish] = []
        self._turn, self._orders = 0, 0

    def _board(self, table: Table) -> Table:
        board = table.copy()
        for piece in table.pieces.values():
            if piece.side and any(stat not in piece.profile.stats for stat in ATTRIBUTES):
                board.put(
                    replace(piece, profile=replace(piece.profile, stats=USUAL_STATS | piece.profile.stats))
                )
        loose = [piece.id for piece in table.pieces.values() if not (piece.pose or piece.removed)]
        for name in sorted(
            loose, key=lambda name: (name not in self._poses, table.pieces[name].side is not None)
        ):
            piece = board.pieces[name]
            if name not in self._poses:
                former = self._poses.get(str(piece.conditions.get(State.FORMERLY)))
                pose = None if piece.side else former or self.tactics.start_pose(board, piece)
                self._poses[name] = pose or usual_pose(Scene(board), piece) or Pose(0, 0)
            board.put(replace(piece, pose=self._poses[name]))
        return board

    def decide(
        self, situation: Situation, side: Side, offers: Sequence[Offer], question: Question | None
    ) -> Decision | None:
        table = situation.table
        if question:
            return self._answer(table, offers[0], question)
        if side != table.active:
            return None
        if self._turn != table.turn:
            self._turn, self._wishes = table.turn, [Wish(Appoint.kind, None, {})]
            self._orders = LEADERLESS_ORDERS if LEADERLESS in table.notes else len(conscious(table, side))
        while True:
            while self._wishes:
                if decision := granted(self._wishes.pop(0), offers):
                    return decision
            if not self._orders:
                return None
            self._orders -= 1
            self._give_order(Situation(self._board(table), situation.rules), side)

    def _answer(self, table: Table, offer: Offer, question: Question) -> Decision | None:
        if offer.kind == NAME_LIEUTENANT:
            return name_lieutenant(offer, self.random)
        if not question.facts:
            fixed = not offer.fields and offer.suggestions
            return Decision(offer, self.random.choice(offer.suggestions)) if fixed else None
        answer = {}
        for fact in question.facts:
            found = fact.measure(self._board(table))
            answer[fact.field.name] = list(found.value) if isinstance(found.value, tuple) else found.value
            arrows = [figure for figure in found.figures if figure.shape == "arrow"]
            if arrows and isinstance(mover := fact.args.get(MOVER), str):
                self._poses[mover] = Pose(*arrows[0].points[-1])
        return Decision(offer, answer)

    def _give_order(self, situation: Situation, side: Side) -> None:
        board = situation.table
        if (piece := next_to_act(self.tactics, board, conscious(board, side), self.random)) is None:
            self._wishes += self.tactics.idle_wishes(board)
            return
        goal, trail = goal_of(self.tactics, board, piece), [pose_of(piece)]
        for second in (False, True):
            arrived = isinstance(goal, Piece) and Scene(board).touch(piece, goal)
            if goal is None or arrived or (second and self._shoots(board, piece)):
                break
            if route := route_to(board, piece, goal, moving.speed(piece, second)):
                trail += route
                self._poses[piece.id] = route[-1]
                piece = replace(piece, pose=route[-1])
                board.put(piece)
        for name, pose in self.tactics.follower_poses(board, piece).items():
            self._poses[name] = pose
            board.put(replace(board.pieces[name], pose=pose))
        wishes = list(self.tactics.after_move(board, piece, trail))
        self._wishes += [Wish(Reveal.kind, piece.id, {}), *wishes] if wishes and is_marker(piece) else wishes

    def _shoots(self, board: Table, piece: Piece) -> bool:
        """Shoots if there is a worthwhile target, with the real odds but with dice of its own."""
        scene = Scene(board)
        foes = [foe for foe in scene.bodies if are_hostile(piece, foe) and not is_marker(foe)]
        targets = [foe for foe in foes if self.tactics.is_prize(piece, foe)]
        if self.random.random() < _SHOOTS_AT_A_MODEL * self.tactics.aggression:
            targets += [foe for foe in foes if foe.side and is_conscious(foe)]
        order = Order((piece.id,), trails={piece.id: (pose_of(piece),)})
        for target, weapon in ((target, weapon) for target in targets for weapon in guns(piece)[:1]):
            deed = Deed(piece.id, Skill.SHOOT, (target.id,) * ARMS[weapon].burst, weapon)
            for throw in (throw for throw in throws_of(scene, order, [deed]) if throw.target == target.id):
                self._wishes.append(Wish(Reveal.kind, piece.id, {}))
                if self.random.random() < chance_to_wound(board, throw, None, target):
                    state = self.random.choice((State.UNCONSCIOUS.value, DEAD))
                    wish = self.tactics.after_hit(board, target, weapon)
                    self._wishes.append(wish or Wish(Report.kind, target.id, {"state": state}))
                return True
        return False
