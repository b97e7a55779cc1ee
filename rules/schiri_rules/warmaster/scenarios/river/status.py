"""What the players are told about the crossing."""

from collections.abc import Iterator

from schiri_rules.kit import Length, Rulebook, Situation, Text

from ...procedures.setup import roles
from .settings import CAP, GAP, STANDS

rules = Rulebook()


@rules.status
def what_counts(situation: Situation) -> Iterator[Text]:
    table = situation.table
    if sides := roles(table):
        yield Text(
            "river.status",
            {"attacker": sides[0], "stands": STANDS.of(table), "points": CAP.of(table)},
        )
    if sides and not table.round:
        yield Text("river.status-gap", {"distance": Length(GAP.of(table))})
