"""Warhammer on the bots' hidden board. They report charges, spells, losses, flight and rallying."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import TypeVar

from msgspec.structs import replace

from schiri_events.values import Piece, PieceId, Side
from schiri_projections.table import Table
from schiri_rules.bots import hidden_board
from schiri_rules.bots.dry_run import DryRun
from schiri_rules.bots.hidden_board import Script, within_limits
from schiri_rules.geometry.bearings import Vector
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook

from ..happenings import ChargeStruck, ChoosingDispeller, Fleeing, WalkedOff
from ..names import MOVEMENT, START, Cause
from ..procedures.adjustments import take_losses
from ..procedures.deployment import unplaced
from ..procedures.removal import destroy
from ..procedures.turns import begin_turn
from ..screen.deployment import place_next
from ..table import reports
from ..table.turns import ReportExit
from ..troops.units import is_fleeing, is_free, units_of
from ..troops.vocabulary import Stat
from .aims import Aims, Report
from .general import General

V = TypeVar("V")

_PLAIN_STATS: dict[str, int] = {
    **dict.fromkeys((Stat.WS, Stat.BS, Stat.S, Stat.T, Stat.I), 3),
    Stat.M: 4,
    Stat.W: 1,
    Stat.A: 1,
    Stat.LD: 7,
}
"""The statistics of units from lists that give only names and points."""


def _playable(piece: Piece) -> Piece:
    profile = piece.profile
    if piece.side is None or any(Stat.T in line.stats for line in (profile, *profile.parts)):
        return piece
    return replace(piece, profile=replace(profile, stats=_PLAIN_STATS | profile.stats))


def _following(own: Mapping[str, V], before: Mapping[str, V], now: Mapping[str, V]) -> dict[str, V]:
    """The board's own entries, changed as the game's have changed."""
    kept = {name: value for name, value in own.items() if name in now or name not in before}
    return kept | {name: value for name, value in now.items() if before.get(name) != value}


class HiddenBoard(hidden_board.HiddenBoard):
    def __init__(self, aims: Aims, random: Random, screen: Rulebook) -> None:
        super().__init__(random)
        self._aims, self._screen, self._known = aims, screen, Table()
        self._happened: list[tuple[Report, Table]] = []
        """What is still to be reported, each with the board as it was then."""
        self._then = Table()

    def set_up(self) -> DryRun:
        rules = within_limits(self._screen, self.game.rules)
        # The bots listen first, to see the units before anything follows from the happening.
        ears = Rulebook()
        ears.on(ChargeStruck, ChoosingDispeller, Fleeing, WalkedOff)(self._note)
        general = General(self._aims._replace(goal=self._goal), self.random)
        return DryRun(self.game.table.copy(), Rulebook(ears, rules), general, self.random)

    def _goal(self, board: Table, unit: Piece) -> Vector | None:
        return None if self._aims.reports(board, unit) else self._aims.goal(board, unit)

    async def _note(self, ref: Referee, happening: object) -> None:
        match happening:
            case ChargeStruck(charger, target):
                report = Report(reports.ReportCharge.kind, {"charger": charger, "target": target})
            case ChoosingDispeller(side, targets):
                report = Report(reports.AskDispeller.kind, {"targets": sorted(set(targets) - {side})})
            case Fleeing(piece, cause):
                flight = reports.ReportBroken if cause == Cause.BROKEN else reports.ReportFlight
                report = Report(flight.kind, {"unit": piece})
            case WalkedOff(piece):
                report = Report(ReportExit.kind, {}, piece)
        self._happened.append((report, ref.table.copy()))

    def catch_up(self) -> None:
        battle, board, table, known = self.battle, self.battle.table, self.game.table, self._known
        before, self._known = board.copy(), table.copy()
        board.terrain, board.settings, board.zones = table.terrain, table.settings, table.zones
        board.order, board.out, board.scores = table.order, table.out, table.scores
        board.notes = _following(board.notes, known.notes, table.notes)
        board.counters = _following(board.counters, known.counters, table.counters)
        for piece in table.pieces.values():
            if piece != known.pieces.get(piece.id):
                self._follow(piece, known.pieces.get(piece.id))
        self._aims.place_markers(self._as_it_was(before), board)
        for side in table.sides:
            while waiting := unplaced(board, side):
                battle.run(place_next(battle, waiting[0].id))

    def _follow(self, piece: Piece, known: Piece | None) -> None:
        """Does to a piece on the board what has been done to it in the game."""
        battle, own = self.battle, self.battle.table.pieces.get(piece.id)
        if own is None or known is None:
            battle.table.put(replace(_playable(piece), engaged=()))
        elif piece.side is None:
            battle.table.put(replace(piece, pose=None if piece.carrier or piece.removed else own.pose))
        elif piece.removed:
            battle.run(destroy(battle, piece.id, piece.removed))
        elif not own.removed:
            own = replace(own, conditions=_following(own.conditions, known.conditions, piece.conditions))
            battle.table.put(own)
            if piece.models < own.models:
                battle.run(take_losses(battle, own, own.models - piece.models))

    def _as_it_was(self, board: Table) -> Table:
        """The board with the units where they stood when that happened which was reported last."""
        past = board.copy()
        for unit in self._then.on_board():
            if unit.side:
                past.put(unit)
        return past

    def as_asked(self) -> Table:
        return self._as_it_was(self.battle.table)

    def play_turn(self, side: Side) -> Script:
        battle, board, table = self.battle, self.battle.table, self.game.table
        if (board.turn, board.active) != (table.turn, side) or board.phase != START:
            battle.run(begin_turn(battle, table.round, side, START))
            board.turn = table.turn
        busy: set[PieceId] = set()
        while board.turn == self.turn:
            self._then = board.copy()
            battle.step([side], battle.due())
            yield from (self.report(*report) for report in self._news(side, busy))

    def _news(self, side: Side, busy: set[PieceId]) -> Iterator[Report]:
        board, start = self.battle.table, self._then
        for known in list(self.game.table.pieces.values()):
            if (
                known.side
                and not known.removed
                and 0 < (left := board.pieces[known.id].models) < known.models
            ):
                yield Report(reports.ReportLosses.kind, {"unit": known.id, "lost": known.models - left})
        while self._happened:
            report, self._then = self._happened.pop(0)
            yield report
        self._then = start
        for name in list(board.pieces):
            yield from self._changes(board.pieces[name])
        self._then = Table()
        for unit in units_of(board, side) if board.phase == MOVEMENT and not board.queue else ():
            if unit.id not in busy and is_free(unit) and (deeds := self._aims.reports(board, unit)):
                busy.add(unit.id)
                yield deeds[0]

    def _changes(self, piece: Piece) -> Iterator[Report]:
        known = self.game.table.pieces.get(piece.id)
        if known is None or known.removed or piece.side is None:
            return
        if piece.removed:
            yield Report(reports.ReportDestroyed.kind, {"unit": piece.id})
        elif known.engaged and not piece.engaged and not is_fleeing(known):
            yield Report(reports.ReportDisengaged.kind, {"unit": piece.id})
        elif piece.carrier != known.carrier:
            yield Report(reports.ReportHero.kind, {"hero": piece.id, "unit": piece.carrier or reports.ALONE})
        elif is_fleeing(known) and not is_fleeing(piece):
            yield Report(reports.ReportRally.kind, {"unit": piece.id})
