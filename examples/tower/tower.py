"""A ninth scenario, for Warmaster: a side scores whenever it begins a turn holding the old tower."""

from collections.abc import Iterator
from pathlib import Path

from schiri_rules.kit import (
    Choice,
    Fact,
    Layout,
    Measurement,
    Piece,
    Referee,
    Rulebook,
    Settings,
    Side,
    Table,
    Text,
    TurnStarted,
    footprint,
    ground,
    in_centimetres,
    number,
    within,
)
from schiri_rules.kit.warmaster import Aims, Goal, Kind, lay_out, scenario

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
SCENARIO = scenario(
    name="tower",
    rules=rules,
    layout=LAYOUT,
    settings=(REACH, POINTS),
    objections=objections,
    aims=Aims(goal),
    texts=Path(__file__).parent / "texts",
)
