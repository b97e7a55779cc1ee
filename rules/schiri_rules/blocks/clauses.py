"""Blocks one by one, for a scenario in Python that follows a text of its own.

A clause is a function that returns its block, given the terrain and the house rules. The code that plays
files then says where the objectives are, who holds or may carry them, what an action does and what a line
is worth. The scenario says when that is asked, and records it in its own words.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from schiri_events.outcomes import Entered
from schiri_events.values import Piece, PieceId, RuleId, Side, Terrain, Value
from schiri_projections.table import Table
from schiri_rules.kernel.offers import Prospect
from schiri_rules.kernel.referee import Referee

from .design.actions import Interaction
from .design.frame import Design, Game
from .design.objectives import Marker, Site
from .design.own import OwnMarker, OwnSite
from .design.scoring import Score
from .design.troops import ANYONE, Who
from .design.values import Block
from .play.carrying import may_carry
from .play.counting import counted
from .play.errands import Errand
from .play.holding import held_for, holder, holders, is_at
from .play.places import as_thing, is_in, markers, things
from .play.placing import own_marker
from .play.plan import Plan, V, host_of

B = TypeVar("B", bound=Block)
C = TypeVar("C", bound="Clause[Any]")
_LISTS = {"marker": Marker, "site": Site, "action": Interaction, "score": Score}


class Clause(Generic[B]):
    def __init__(self, plan: "Clauses", state: Callable[[Table], B]) -> None:
        self.plan, self._state = plan, state

    def of(self, table: Table) -> B:
        """The block as it is played in a game."""
        return table.landscape(self._state)


class Sites(Clause[OwnSite]):
    def pieces(self, table: Table, state: str | None = None) -> list[Terrain]:
        site = self.of(table)
        found = (thing for thing in things(table, site) if state is None or is_in(site, thing, state))
        return [table.terrain[thing.id] for thing in found]


class Markers(Clause[OwnMarker]):
    def new(self, table: Table) -> list[Piece]:
        """As they come into the game."""
        marker = self.of(table)
        return [own_marker(marker, n) for n in range(1, marker.number + 1)]

    def set_out(self, ref: Referee) -> None:
        ref.record(*map(Entered, self.new(ref.table)))

    def lying(self, table: Table) -> list[Piece]:
        """Those in play that nobody carries."""
        return [table.pieces[thing.id] for thing in things(table, self.of(table))]

    def holder(self, table: Table, marker: PieceId) -> Side | None:
        return holder(self.plan, table, self.of(table), as_thing(table.pieces[marker]))

    def units_at(self, table: Table, marker: PieceId, who: Who = ANYONE) -> list[Piece]:
        there = partial(is_at, self.plan, table, self.of(table), as_thing(table.pieces[marker]))
        return list(filter(there, self.plan.units(table, who=who)))

    def may_carry(self, table: Table, unit: Piece) -> bool:
        """Whether a unit could take up one more."""
        return may_carry(self.plan, table, self.of(table), unit)


class Deed(Clause[Interaction]):
    def errand(self, table: Table) -> Errand:
        return Errand(self.plan, self.of(table))


class Line(Clause[Score]):
    """It counts objectives that are `held`, `carried` or `in-state`. Anything else the scenario counts."""

    def _rule(self, table: Table) -> RuleId:
        return self.plan.rule("score", self.of(table).id)

    def _counted(self, table: Table) -> dict[Side, list[str]]:
        line = self.of(table)
        if line.count not in ("held", "carried", "in-state") or line.inside:
            raise ValueError(f"{self._rule(table)}: the scenario must count this itself, and ask `worth`")

        held = held_for(self.plan, table, line, holders)
        scorers = (side for side in table.sides if self.plan.roles.has(table, side, line.side))
        return {side: counted(self.plan, table, line, side, held, ()) for side in scorers}

    def in_all(self, table: Table, called: str) -> Iterator[Prospect]:
        """What it is worth to each side that scores it. Its ruling has the count under the name `called`."""
        counts = {side: len(names) for side, names in self._counted(table).items()}
        for side, count in counts.items():
            others = [counts[other] for other in counts if other != side]
            yield Prospect(side, self.of(table).worth(count, others), self._rule(table), {called: count})

    def for_one(self, table: Table, side: Side, name: str, place: int = 1) -> Prospect:
        """What an objective adds as a side's first, second and so on. The ruling names it and its carrier."""
        line, carrier = self.of(table), table.carrier_of(name)
        inputs: dict[str, Value] = {line.of or "": name}
        inputs |= {"unit": host_of(table, table.pieces[carrier]).id} if carrier else {}
        return Prospect(side, line.worth(place) - line.worth(place - 1), self._rule(table), inputs)

    def one_by_one(self, table: Table) -> Iterator[Prospect]:
        """A ruling for each objective that counts, in their order, until a side has reached the cap."""
        line, by_side = self.of(table), self._counted(table)
        objective = self.plan.of(table).objectives[line.of or ""]
        for each in markers(table, objective) if isinstance(objective, Marker) else things(table, objective):
            for side in (side for side, names in by_side.items() if each.id in names):
                before = by_side[side].index(each.id)
                if not before or line.worth(before) != line.cap:
                    yield self.for_one(table, side, each.id, before + 1)


class Clauses(Plan):
    """A scenario's blocks. Its methods `markers`, `sites`, `action` and `score` are decorators."""

    def __init__(self, scenario: str, game: Game) -> None:
        super().__init__(Design(id=scenario, game=game, name=scenario))
        self._clauses: list[Clause[Any]] = []

    def _add(self, clause: C) -> C:
        self._clauses.append(clause)
        return clause

    def markers(self, state: Callable[[Table], OwnMarker]) -> Markers:
        return self._add(Markers(self, state))

    def sites(self, state: Callable[[Table], OwnSite]) -> Sites:
        return self._add(Sites(self, state))

    def action(self, state: Callable[[Table], Interaction]) -> Deed:
        return self._add(Deed(self, state))

    def score(self, state: Callable[[Table], Score]) -> Line:
        return self._add(Line(self, state))

    def _tuned(self, table: Table) -> Design:
        blocks = [clause.of(table) for clause in self._clauses]
        lists = {key: tuple(b for b in blocks if isinstance(b, kind)) for key, kind in _LISTS.items()}
        return replace(self.design, **lists)

    def rule(self, *parts: str) -> RuleId:
        """A block's id is its clause's: the line `score` of the hill is `hill.score`."""
        return f"{self.design.id}.{parts[-1]}"

    def consequence(self, ref: Referee, rule: RuleId, verdict: V, **inputs: Value) -> V:
        """It has no ruling of its own, since the clause's has said what follows."""
        return verdict
