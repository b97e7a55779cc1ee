"""A tournament without a server."""

from schiri_events.tournaments import events as ev
from schiri_events.tournaments.values import ORGANISER, Pairing, Regulations, RoundPlan, TableResult
from schiri_projections.tournaments.fold import begin
from schiri_rules.tournaments import RULES
from schiri_rules.tournaments.audit import audit_tournament
from schiri_rules.tournaments.decide import opening, record
from schiri_rules.tournaments.field import Field
from schiri_rules.tournaments.pairing import draw
from schiri_rules.tournaments.standings import standings

DUELS, WITH_ROLES, PODS = RoundPlan("hill"), RoundPlan("river", roles=True), RoundPlan("hunt", seats=(3, 4))


class Day:
    def __init__(self, players, rounds=3, plan=DUELS, clubs=(), id="day", **regulations):
        header = ev.TournamentOpened(
            ev.FORMAT, RULES, id, Regulations(name="Day", **regulations), (plan,) * rounds
        )
        self.state = begin(opening(header), b"key")
        for number in range(players):
            self.enter(f"Player {number + 1}", clubs[number] if clubs else "")

    def do(self, kind, *args, by=ORGANISER, **more):
        record(self.state, kind(*args, by=by, **more))
        record(self.state, ev.StandingsReached(0, ()))

    def enter(self, name, club=""):
        self.do(ev.PlayerEntered, "", name, club)

    def pair(self, *tables, by_hand=True):
        """Tables are written like "p1 p2". Without any, Schiri pairs."""
        seated = [tuple(table.split()) for table in tables] or draw(Field(self.state)).tables
        pairings = tuple(Pairing(players, f"g{self.state.seq}-{n}") for n, players in enumerate(seated))
        self.do(ev.RoundPaired, 0, pairings, by_hand=bool(tables) and by_hand)
        return self.state.rounds[-1]

    def result(self, table, *scores, round=None, **more):
        match = self.state.rounds[(round or 0) - 1].matches[table - 1]
        result = TableResult(dict(zip(match.players, scores, strict=True)), **more)
        self.do(ev.ResultEntered, match.round, table, result)

    def column(self, figure):
        return {row.player: getattr(row, figure) for row in standings(self.state)}

    def problems(self):
        return [problem.message for problem in audit_tournament(self.state.lines).problems]
