"""What the players are told about the village."""

from collections.abc import Iterator

from schiri_rules.kit import Length, Rulebook, Situation, Text

from ...procedures.setup import roles
from .layout import buildings, count_burnt, main_village
from .settings import NEAR_BUILDINGS, REACH

rules = Rulebook()


@rules.status
def fires(situation: Situation) -> Iterator[Text]:
    table = situation.table
    if not table.round and (sides := roles(table)):
        phrase = "village.status-deploy-near" if NEAR_BUILDINGS.of(table) else "village.status-deploy"
        yield Text(phrase, {"defender": sides[1], "distance": Length(REACH.of(table))})
    houses, main = buildings(table), main_village(table.terrain.values(), table.settings)
    yield Text(
        "village.status", {"burnt": count_burnt(houses), "buildings": len(houses), "main": count_burnt(main)}
    )
