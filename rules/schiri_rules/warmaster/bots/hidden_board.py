"""At the table, bots fight the battle on a board of their own and report what happens there."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from schiri_events.outcomes import ConditionGained, PhaseBegan, Removed, TookCasualties, TurnBegan
from schiri_events.values import Piece, PieceId, Pose, Side
from schiri_projections.table import Table
from schiri_rules.kernel.engine.facts import as_answer
from schiri_rules.kernel.hooks import TurnStarted
from schiri_rules.kernel.offers import Offer, Question
from schiri_rules.kernel.rulebook import Decision, Rulebook, Situation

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
from .dry_run import DryRun
from .general import General

_PLAIN_STATS = {Stat.ATTACKS.value: 3, Stat.HITS.value: 3, Stat.COMMAND.value: 8}
"""The statistics of units from lists that give only names and points."""


def _playable(piece: Piece) -> Piece:
    if piece.side is None:
        return piece
    troop = piece.profile.troop if piece.profile.troop in tuple(Troop) else Troop.INFANTRY.value
    stats = _PLAIN_STATS | {name: value for name, value in piece.profile.stats.items() if value > 0}
    return replace(piece, profile=replace(piece.profile, troop=troop, stats=stats, base=base_of(troop)))


class HiddenBoard:
    def __init__(self, aims: Aims, random: Random) -> None:
        self._aims, self._random = aims, random
        self._general = General(Aims(aims.goal), random)
        self._battle: DryRun | None = None
        self._steps: Iterator[bool] = iter(())
        self._turn, self._may_act = 0, False
        self._last_seen: dict[PieceId, Pose] = {}

    def _set_up(self, situation: Situation) -> DryRun:
        rules = Rulebook(deployment.rules, command.rules, shooting.rules, combat.rules, roaming.rules)
        rules.amenders, rules.bans = situation.rules.amenders, situation.rules.bans
        table = situation.table.copy()
        for piece in situation.table.pieces.values():
            table.put(_playable(piece))
        for side in table.sides:
            if not any(piece.kind == CHARACTER for piece in table.pieces_of(side)):
                leader = replace(
                    table.pieces[f"{side}1"].profile, troop=Troop.GENERAL.value, points=0, models=1
                )
                table.put(_playable(Piece(f"{side}0", CHARACTER, side, leader)))
        battle = DryRun(table, rules, self._general, self._random)
        battle.record(PhaseBegan(Phase.DEPLOYMENT))
        battle.play(table.sides, until=lambda task: task == OPEN_BATTLE)
        return battle

    def _catch_up(self, battle: DryRun, table: Table) -> None:
        """Brings to the hidden board what only the game knows: fires, captures, other players' reports."""
        board = battle.table
        board.terrain, board.settings = table.terrain, table.settings
        self._last_seen |= {piece.id: piece.pose for piece in board.on_board() if piece.pose}
        for piece in table.pieces.values():
            own = board.pieces[piece.id]
            if piece.side is None:
                place = own.pose or self._last_seen.get(own.carrier or piece.id)
                board.put(replace(piece, pose=None if piece.carrier or piece.removed else place))
            elif piece.removed and not own.removed:
                battle.record(Removed(piece.id, piece.removed))
            elif piece.models < own.models:
                battle.record(TookCasualties(piece.id, own.models - piece.models))
            for mark in (Mark.HALTED, Mark.BUSY_STANDS):
                if mark in piece.conditions and board.turn == self._turn and mark not in own.conditions:
                    battle.record(ConditionGained(piece.id, mark, piece.conditions[mark], "turn"))

    def _play_turn(self, battle: DryRun, table: Table, side: Side) -> Iterator[bool]:
        """Plays a turn, and pauses after each part to say if the scenario's own actions may follow it."""
        board = battle.table
        battle.record(TurnBegan(table.round, side))
        board.turn = table.turn
        moved = [
            Roaming(*flight, Troop.CHARIOT) for flight in roamings(table) if board.pieces[flight[0]].pose
        ]
        for flight in moved:
            battle.run(battle.announce(flight))
        yield bool(moved)
        battle.run(battle.announce(TurnStarted(side, side == table.order[0])))
        battle.play([side], until=lambda _: board.phase != Phase.COMMAND)
        yield True
        battle.play([side], until=lambda task: task == combat.END_COMBAT or someone_withdraws(board))
        battle.run(combat.tidy_up(battle))
        yield False

    def _loss(self, board: Table, table: Table, offers: Sequence[Offer]) -> Decision | None:
        for offer in (offer for offer in offers if offer.kind == Lose.kind):
            known, own = table.pieces[str(offer.subject)], board.pieces[str(offer.subject)]
            if is_destroyed(own):
                return Decision(offer, offer.suggestions[-1])
            if own.models < known.models:
                return Decision(offer, offer.suggestions[0])
        return None

    def decide(
        self, situation: Situation, side: Side, offers: Sequence[Offer], question: Question | None
    ) -> Decision | None:
        table = situation.table
        if not table.round:
            return Decision(offers[0], self._random.choice(offers[0].suggestions))
        battle = self._battle = self._battle or self._set_up(situation)
        self._catch_up(battle, table)
        if question:
            facts = {fact.field.name: as_answer(fact.measure(battle.table).value) for fact in question.facts}
            return Decision(offers[0], facts) if facts else None
        if self._turn != table.turn:
            self._turn, self._may_act, self._steps = table.turn, False, self._play_turn(battle, table, side)
        while True:
            action = self._aims.action(table, battle.table, side, offers) if self._may_act else None
            if decision := action or self._loss(battle.table, table, offers):
                return decision
            if (step := next(self._steps, None)) is None:
                return None
            self._may_act = step
