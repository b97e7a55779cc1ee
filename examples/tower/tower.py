"""A ninth scenario, for Warmaster: a side scores whenever it begins a turn holding the old tower."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from schiri_events.values import Layout, Piece, Side, Text
from schiri_projections.table import Table
from schiri_rules.geometry.measure import within
from schiri_rules.geometry.shapes import footprint, ground
from schiri_rules.kernel.forms import Choice
from schiri_rules.kernel.offers import Fact, Measurement
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook
from schiri_rules.kernel.scenario import Settings
from schiri_rules.kernel.settings import in_centimetres, number
from schiri_rules.warmaster.battlefield import lay_out, scenario
from schiri_rules.warmaster.board.terrain import Kind
from schiri_rules.warmaster.bots.aims import Aims, Goal
from schiri_rules.warmaster.happenings import TurnStarted

HOLD, SCORE = "tower.hold", "tower.score"
TOWER, NOBODY = "t1", "nobody"
REACH = in_centimetres("tower-reach", 10, 1, 30, HOLD)
POINTS = number("tower-points", 50, 0, 1000, SCORE)

rules = Rulebook()


def holder(table: Table) -> Measurement:
    tower, reach = ground(table.terrain[TOWER]), REACH.of(table)
    near = {
        unit.side for unit in table.of_kind("unit") if unit.pose and within(footprint(unit), tower, reach)
    }
    return Measurement(near.pop() if len(near) == 1 else NOBODY)


@rules.on(TurnStarted)
async def score_the_tower(ref: Referee, started: TurnStarted) -> None:
    if ref.table.round == 1:
        return
    question = Choice("holder", (NOBODY, *ref.table.sides))
    side: Side = await ref.fact(started.side, Fact("tower.who-holds", question, holder))
    if ref.rule(HOLD, side == started.side, side=started.side):
        ref.score(started.side, POINTS.of(ref.table), SCORE)


def objections(layout: Layout, settings: Settings) -> Iterator[Text]:
    if not any(terrain.id == TOWER for terrain in layout.terrain):
        yield Text("tower.missing")


def goal(table: Table, unit: Piece) -> Goal:
    return Goal(ground(table.terrain[TOWER]))


LAYOUT = lay_out((Kind.BUILDING, 90, 60, 6, 6), (Kind.WOOD, 45, 60, 20, 14), (Kind.WOOD, 135, 60, 20, 14))
SCENARIO = replace(
    scenario("tower", rules, LAYOUT, (REACH, POINTS), objections, Aims(goal)),
    texts=Path(__file__).parent / "texts",
)
