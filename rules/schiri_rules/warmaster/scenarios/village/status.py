"""What the players are told about the village."""

from collections.abc import Iterator

from schiri_rules.kit import Length, Rulebook, Situation, Table, Text

from ...procedures.setup import roles
from .layout import BURNT
from .rules import houses, main_houses
from .settings import NEAR_BUILDINGS, REACH

rules = Rulebook()


def where_to_deploy(table: Table) -> Text | None:
    if table.round or not (sides := roles(table)):
        return None
    phrase = "village.status-deploy-near" if NEAR_BUILDINGS.of(table) else "village.status-deploy"
    return Text(phrase, {"defender": sides[1], "distance": Length(REACH.of(table))})


@rules.status
def fires(situation: Situation) -> Iterator[Text]:
    table = situation.table
    if line := where_to_deploy(table):
        yield line
    if table.round:
        buildings = houses.pieces(table)
        burnt = sum(BURNT in house.conditions for house in buildings)
        main = len(main_houses.pieces(table, BURNT)) if burnt else 0
        yield Text("village.status", {"burnt": burnt, "buildings": len(buildings), "main": main})
