"""Who holds an objective."""

from collections import defaultdict
from collections.abc import Callable

from msgspec import Struct

from schiri_events.outcomes import Noted
from schiri_events.values import CM, Mode, Piece, Side
from schiri_projections.table import Table
from schiri_rules.geometry.measure import gap
from schiri_rules.geometry.shapes import disc, footprint
from schiri_rules.kernel.forms import Choice
from schiri_rules.kernel.offers import Fact, Measurement
from schiri_rules.kernel.referee import Referee

from ..design.objectives import Area, Hold, Objective
from ..design.scoring import Score
from .places import Thing, areas, things
from .plan import Plan, anyone_stands

NOBODY = "nobody"
Held = list[tuple[Thing, Side | None]]
"""An objective's things, each with its holder."""
Finder = Callable[[Plan, Table, Objective], Held]


def held_note(objective: str, thing: str) -> str:
    return f"held.{objective}.{thing}"


def last_holder(table: Table, objective: str, thing: str) -> Side | None:
    """As last ruled."""
    side = table.notes.get(held_note(objective, thing))
    return side if isinstance(side, str) else None


def _weight(plan: Plan, table: Table, hold: Hold, unit: Piece) -> int:
    if hold.by == "points":
        return sum(piece.profile.points for piece in (unit, *table.carried_by(unit.id)))
    return plan.adapter.strength(table, unit) if hold.by == "strength" else 1


def is_at(plan: Plan, table: Table, objective: Objective, thing: Thing, unit: Piece) -> bool:
    """A unit that reaches into several areas of a kind counts for the one that its centre is nearest to."""
    hold = objective.hold
    if not plan.is_near(unit, thing.shapes, plan.length(hold.within), hold.wholly):
        return False
    if not (isinstance(objective, Area) and (whole := areas(table).get(objective.id))):
        return True
    centre = disc(footprint(unit).centre, 0)
    parts = whole.near(centre, gap(centre, thing.shapes[0]) + 1)
    return len(parts) < 2 or min(parts, key=lambda part: gap(centre, part.shapes[0])).id == thing.id


class _PartOf(Struct, frozen=True):
    """Finds the part of an area in which a unit stands."""

    plan: Plan
    area: str

    def __call__(self, table: Table, piece: Piece) -> str | None:
        parts = areas(table).get(self.area)
        if not (parts and piece.pose and self.plan.counts(piece)):
            return None
        area = self.plan.of(table).objectives[self.area]
        for part in parts.near(footprint(piece), self.plan.length(area.hold.within) + CM):
            if is_at(self.plan, table, area, part, piece):
                return part.id
        return None


def _alone(plan: Plan, table: Table, hold: Hold, there: list[Piece]) -> Side | None:
    """The only side that has a unit there which can hold, and no enemy which contests that."""
    present: list[Side | None] = []
    for unit in there:
        if unit.side not in present and plan.admits(hold.who, table, unit):
            present.append(unit.side)
    if hold.contested_by:
        for unit in there:
            if present != [unit.side] and plan.admits(hold.contested_by, table, unit):
                present = [unit.side] if unit.side in present else []
    return present[0] if len(present) == 1 else None


def _strongest(plan: Plan, table: Table, hold: Hold, there: list[Piece]) -> Side | None:
    """The side that is there alone, or has the most there."""
    if hold.by == "presence":
        return _alone(plan, table, hold, there)
    weights: dict[Side | None, int] = {}
    for unit in there:
        if plan.admits(hold.who, table, unit):
            weights[unit.side] = weights.get(unit.side, 0) + _weight(plan, table, hold, unit)
    best = [side for side in weights if weights[side] == max(weights.values())]
    return best[0] if len(best) == 1 else None


def holder(plan: Plan, table: Table, objective: Objective, thing: Thing) -> Side | None:
    """As the units stand."""
    around = plan.units_around(table, thing.shapes, plan.length(objective.hold.within))
    there = [unit for unit in around if is_at(plan, table, objective, thing, unit)]
    return _strongest(plan, table, objective.hold, there)


def holders(plan: Plan, table: Table, objective: Objective) -> Held:
    """As the units stand. Areas have room for whole armies, so there each unit is asked where it is."""
    if not isinstance(objective, Area):
        return [(thing, holder(plan, table, objective, thing)) for thing in things(table, objective)]
    there: dict[str | None, list[Piece]] = defaultdict(list)
    for name, place in table.by_piece(_PartOf(plan, objective.id)).items():
        there[place].append(table.pieces[name])
    return [
        (part, _strongest(plan, table, objective.hold, there[part.id])) for part in things(table, objective)
    ]


def last_holders(plan: Plan, table: Table, objective: Objective) -> Held:
    return [(thing, last_holder(table, objective.id, thing.id)) for thing in things(table, objective)]


def _holders_on_screen(plan: Plan, table: Table, objective: Objective) -> Held:
    if objective.hold.by == "action" or not anyone_stands(table):
        return last_holders(plan, table, objective)
    held = holders(plan, table, objective)
    if objective.hold.keeps:
        return [(thing, side or last_holder(table, objective.id, thing.id)) for thing, side in held]
    return held


HOLDERS_NOW: dict[Mode, Finder] = {"screen": _holders_on_screen, "table": last_holders}
"""As far as Schiri knows without asking. At the table that is what the players said last."""


def held_for(plan: Plan, table: Table, line: Score, find: Finder) -> Held:
    """Who holds each thing that a line counts, found once for all sides."""
    objective = plan.of(table).objectives.get(line.of or "") if line.count == "held" else None
    return find(plan, table, objective) if objective else []


def who_holds(plan: Plan, table: Table, objective: Objective, thing: Thing) -> Fact:
    def measure(board: Table) -> Measurement:
        there = next((each for each in things(board, objective) if each.id == thing.id), thing)
        return Measurement(holder(plan, board, objective, there) or NOBODY, there.figures)

    likeliest = last_holder(table, objective.id, thing.id)
    options = (NOBODY, *table.in_play())
    question = Choice(
        f"holder-{objective.id}-{thing.id}", options, default=likeliest if likeliest in options else NOBODY
    )
    return Fact("blocks.who-holds", question, measure, {"objective": thing.id})


def rule_on_holder(ref: Referee, plan: Plan, objective: Objective, thing: Thing, found: str) -> None:
    table, last = ref.table, last_holder(ref.table, objective.id, thing.id)
    side = found if found in table.sides else last if objective.hold.keeps else None
    ruled = ref.rule(plan.rule("hold", objective.id), side or NOBODY, objective=thing.id)
    if (side := ruled if ruled in table.sides else None) != last:
        ref.record(Noted(held_note(objective.id, thing.id), side))
