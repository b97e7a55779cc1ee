"""Warmaster on the bots' hidden board. They report lost stands, and the scenario's own actions."""

from random import Random

from msgspec.structs import replace

from schiri_events.outcomes import ConditionGained, PhaseBegan, Removed, TookCasualties, TurnBegan
from schiri_events.values import Piece, PieceId, Pose, Side
from schiri_rules.bots import hidden_board
from schiri_rules.bots.dry_run import DryRun
from schiri_rules.bots.hidden_board import Script, within_limits
from schiri_rules.kernel.hooks import TurnStarted
from schiri_rules.kernel.rulebook import Decision, Rulebook

from ..happenings import Roaming
from ..names import CHARACTER, Mark, Phase
from ..procedures.losses import is_destroyed
from ..procedures.setup import OPEN_BATTLE
from ..procedures.turns import someone_withdraws
from ..screen.combat import phase as combat
from ..screen.command import phase as command
from ..screen.deployment import phase as deployment
from ..screen.movement import roaming
from ..screen.shooting import phase as shooting
from ..table.reports import Lose, roamings
from ..troops.vocabulary import Stat, Troop, base_of
from .aims import Aims
from .general import General

_PLAIN_STATS = {Stat.ATTACKS.value: 3, Stat.HITS.value: 3, Stat.COMMAND.value: 8}
"""The statistics of units from lists that give only names and points."""


def _playable(piece: Piece) -> Piece:
    if piece.side is None:
        return piece
    troop = piece.profile.troop if piece.profile.troop in tuple(Troop) else Troop.INFANTRY.value
    stats = _PLAIN_STATS | {name: value for name, value in piece.profile.stats.items() if value > 0}
    return replace(piece, profile=replace(piece.profile, troop=troop, stats=stats, base=base_of(troop)))


class HiddenBoard(hidden_board.HiddenBoard):
    def __init__(self, aims: Aims, random: Random) -> None:
        super().__init__(random)
        self._aims = aims
        self._last_seen: dict[PieceId, Pose] = {}

    def set_up(self) -> DryRun:
        screen = Rulebook(deployment.rules, command.rules, shooting.rules, combat.rules, roaming.rules)
        table = self.game.table.copy()
        for piece in self.game.table.pieces.values():
            table.put(_playable(piece))
        for side in table.sides:
            if not any(piece.kind == CHARACTER for piece in table.pieces_of(side)):
                leader = replace(
                    table.pieces[f"{side}1"].profile, troop=Troop.GENERAL.value, points=0, models=1
                )
                table.put(_playable(Piece(f"{side}0", CHARACTER, side, leader)))
        general = General(Aims(self._aims.goal), self.random)
        battle = DryRun(table, within_limits(screen, self.game.rules), general, self.random)
        battle.record(PhaseBegan(Phase.DEPLOYMENT))
        battle.play(table.sides, until=lambda task: task == OPEN_BATTLE)
        return battle

    def catch_up(self) -> None:
        battle, board, table = self.battle, self.battle.table, self.game.table
        board.terrain, board.settings = table.terrain, table.settings
        self._last_seen |= {piece.id: piece.pose for piece in board.on_board() if piece.pose}
        for piece in table.pieces.values():
            own = board.pieces.get(piece.id, piece)
            if piece.side is None:
                place = own.pose or self._last_seen.get(own.carrier or piece.id)
                board.put(replace(piece, pose=None if piece.carrier or piece.removed else place))
            elif piece.removed and not own.removed:
                battle.record(Removed(piece.id, piece.removed))
            elif piece.models < own.models:
                battle.record(TookCasualties(piece.id, own.models - piece.models))
            for mark in (Mark.HALTED, Mark.BUSY_STANDS):
                if mark in piece.conditions and board.turn == self.turn and mark not in own.conditions:
                    battle.record(ConditionGained(piece.id, mark, piece.conditions[mark], "turn"))

    def play_turn(self, side: Side) -> Script:
        battle, board, table = self.battle, self.battle.table, self.game.table
        battle.record(TurnBegan(table.round, side))
        board.turn = table.turn
        moved = [
            Roaming(*flight, Troop.CHARIOT) for flight in roamings(table) if board.pieces[flight[0]].pose
        ]
        for flight in moved:
            battle.run(battle.announce(flight))
        yield from self._reports(side, may_act=bool(moved))
        battle.run(battle.announce(TurnStarted(side, side == table.order[0])))
        battle.play([side], until=lambda _: board.phase != Phase.COMMAND)
        yield from self._reports(side, may_act=True)
        battle.play([side], until=lambda task: task == combat.END_COMBAT or someone_withdraws(board))
        battle.run(combat.tidy_up(battle))
        yield from self._reports(side, may_act=False)

    def _reports(self, side: Side, may_act: bool) -> Script:
        """The scenario's own actions, if they may be taken at this point of the turn, and all losses."""
        while decision := (self._action(side) if may_act else None) or self._loss():
            yield decision

    def _action(self, side: Side) -> Decision | None:
        return self.believed(self._aims.action(self.game.table, self.battle.table, side, self.offers))

    def _loss(self) -> Decision | None:
        for offer in (offer for offer in self.offers if offer.kind == Lose.kind and offer.suggestions):
            known, own = (ref.table.pieces[str(offer.subject)] for ref in (self.game, self.battle))
            if is_destroyed(own) or own.models < known.models:
                return Decision(offer, offer.suggestions[-1 if is_destroyed(own) else 0])
        return None
