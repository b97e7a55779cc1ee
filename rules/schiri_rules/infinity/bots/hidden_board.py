"""Infinity on the bots' hidden board. They report who falls, and what the scenario's `Tactics` wish."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from schiri_events.outcomes import Noted
from schiri_events.values import Piece, Pose, Side
from schiri_projections.table import Table
from schiri_rules.bots.dry_run import DryRun
from schiri_rules.bots.hidden_board import HiddenBoard, Script, within_limits
from schiri_rules.kernel.offers import Offer, Question
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Decision, Rulebook

from ..board.scene import Scene
from ..happenings import Resolving
from ..names import DEAD, State
from ..procedures.rolling import MOVER
from ..procedures.secrets import NAME_LIEUTENANT
from ..procedures.turns import LEADERLESS, Appoint
from ..screen import declaring, orders, pool, sequence
from ..screen.deployment import usual_pose
from ..screen.moving import settle_engagements
from ..table.reports import RECOVERED, Report, Reveal
from ..troops.order import Order, open_order
from ..troops.troopers import conscious, is_conscious, is_marker
from ..troops.vocabulary import USUAL_STATS
from .screen import ScreenBot, name_lieutenant
from .tactics import Tactics, Wish


def _playable(piece: Piece) -> Piece:
    """Since nobody reports getting up, a model that is conscious stands."""
    if piece.side is None:
        return piece
    profile = replace(piece.profile, stats=USUAL_STATS | piece.profile.stats)
    lying = (State.PRONE,) if is_conscious(piece) else ()
    conditions = {name: value for name, value in piece.conditions.items() if name not in lying}
    return replace(piece, profile=profile, conditions=conditions)


class HiddenBoardBot(HiddenBoard):
    """Since each side sees its own secrets, the board is laid out afresh for every decision."""

    def __init__(self, tactics: Tactics, random: Random) -> None:
        super().__init__(random)
        self.tactics, self._bot = tactics, ScreenBot(tactics, random)
        self._last_seen: dict[str, Piece] = {}
        self._resolved: list[Order] = []

    def set_up(self) -> DryRun:
        rules = within_limits(Rulebook(orders.rules, declaring.rules, sequence.rules), self.game.rules)
        rules.on(Resolving)(self._note)
        return DryRun(self.game.table.copy(), rules, self._bot, self.random)

    async def _note(self, ref: Referee, resolving: Resolving) -> None:
        self._resolved.append(resolving.order)

    def catch_up(self) -> None:
        self._last_seen |= {piece.id: piece for piece in self.battle.table.on_board()}
        self.battle = DryRun(self.game.table.copy(), self.battle.rules, self._bot, self.random)
        board, seen = self.battle.table, self._last_seen
        loose = [piece for piece in board.pieces.values() if not (piece.pose or piece.removed)]
        for piece in sorted(loose, key=lambda piece: (piece.id not in seen, piece.side is not None)):
            piece = _playable(piece)
            last = seen.get(piece.id) or replace(piece, pose=self._start_pose(board, piece))
            wounds = last.wounds if piece.side and is_conscious(last) and is_conscious(piece) else 0
            board.put(replace(piece, pose=last.pose, wounds=max(wounds, piece.wounds)))

    def _start_pose(self, board: Table, piece: Piece) -> Pose:
        former = self._last_seen.get(str(piece.conditions.get(State.FORMERLY)))
        pose = None if piece.side else former.pose if former else self.tactics.start_pose(board, piece)
        return pose or usual_pose(Scene(board), piece) or Pose(0, 0)

    def prepare(self, offer: Offer, question: Question | None) -> Decision | None:
        if question and question.facts:
            self.battle = self.set_up()
            self.catch_up()
        return self.answer(offer, question) if question else None

    def answer(self, offer: Offer, question: Question) -> Decision | None:
        if offer.kind == NAME_LIEUTENANT:
            return name_lieutenant(offer, self.random)
        if not question.facts:
            fixed = not offer.fields and offer.suggestions
            return Decision(offer, self.random.choice(offer.suggestions)) if fixed else None
        decision, board = super().answer(offer, question), self.as_asked()
        # A neutral piece goes where the arrow of the question shows.
        for fact in question.facts:
            if isinstance(mover := fact.args.get(MOVER), str):
                for arrow in [figure for figure in fact.measure(board).figures if figure.shape == "arrow"][
                    :1
                ]:
                    board.put(replace(board.pieces[mover], pose=Pose(*arrow.points[-1])))
        return decision

    def play_turn(self, side: Side) -> Script:
        table = self.game.table
        count = pool.LEADERLESS_ORDERS if LEADERLESS in table.notes else len(conscious(table, side))
        yield self.report(Appoint.kind, {})
        for _ in range(count):
            for kind, subject, answer in list(self._give_order(side)):
                yield self.report(kind, answer, subject)
            self.catch_up()

    def _give_order(self, side: Side) -> Iterator[Wish]:
        battle, board = self.battle, self.battle.table
        battle.record(*(Noted(pool.pool_of(board, piece), 1) for piece in conscious(board, side)))
        settle_engagements(battle)
        before, self._resolved = board.copy(), []
        decision = self._bot.decide(battle, side, battle.offers(side), None)
        if decision is None or decision.offer.subject is None:
            yield from self.tactics.idle_wishes(board)
            return
        battle.perform(side, decision)
        battle.play([side], until=lambda _: not open_order(board))
        piece, order = (
            board.pieces[decision.offer.subject],
            self._resolved[-1] if self._resolved else Order(()),
        )
        deeds: list[Wish] = []
        if is_conscious(piece):
            for name, pose in self.tactics.follower_poses(board, piece).items():
                board.put(replace(board.pieces[name], pose=pose))
            deeds += self.tactics.after_move(board, piece, list(dict.fromkeys(order.trail(board, piece.id))))
        if deeds or not is_marker(piece):
            yield Wish(Reveal.kind, piece.id, {})
        yield from deeds
        for was in before.on_board():
            yield from self._fate(before, was, board.pieces[was.id], order)

    def _fate(self, before: Table, was: Piece, piece: Piece, order: Order) -> Iterator[Wish]:
        if not piece.removed and is_conscious(piece) == is_conscious(was):
            return
        state = DEAD if piece.removed else RECOVERED if is_conscious(piece) else State.UNCONSCIOUS.value
        weapon = next((deed.weapon for deed in order.deeds if was.id in deed.targets), "")
        wish = self.tactics.after_hit(before, was, weapon) if state != RECOVERED else None
        yield wish or Wish(Report.kind, was.id, {"state": state})
