"""The status lines: where the scientists are, and what the infected do."""

from collections.abc import Iterator

from schiri_rules.kit import Length, Rulebook, Situation, Text

from ...names import Inputs
from ...procedures.objectives import placing_reminder
from . import settings
from .names import RESCUED, RESISTANCE, SCIENTIST
from .pieces import escort_of, is_free, stride, the_infected

rules = Rulebook()


@rules.status
def whereabouts(situation: Situation) -> Iterator[Text]:
    table = situation.table
    if line := placing_reminder(table, SCIENTIST, settings.SPACING.of(table), "zombies.status.setup"):
        yield line
        return
    scientists = table.of_kind(SCIENTIST)
    for each in scientists:
        if escort := escort_of(table, each):
            args: Inputs = {"piece": each.id, "escort": escort.id, "wip": each.conditions[RESISTANCE]}
            yield Text("zombies.status.escorted", args)
    if free := sum(is_free(table, each) for each in scientists):
        yield Text("zombies.status.free", {"count": free})
    for side in table.sides:
        if rescued := tuple(each.id for each in scientists if each.conditions.get(RESCUED) == side):
            points = settings.SCIENTIST_POINTS.of(table)
            yield Text("zombies.status.rescued", {"side": side, "members": rescued, "points": points})


@rules.status
def reminder(situation: Situation) -> Iterator[Text]:
    table = situation.table
    if count := len(the_infected(table)):
        distance, wounds = Length(stride(table)), settings.INFECTED_W.of(table) + 1
        yield Text("zombies.status.infected", {"count": count, "distance": distance, "wounds": wounds})
        if settings.INFECTED_ARO.of(table) == "once-a-turn":
            yield Text("zombies.status.once")
