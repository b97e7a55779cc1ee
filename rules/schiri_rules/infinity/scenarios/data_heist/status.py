"""The status lines: the state of the terminals, and which robots react."""

from collections.abc import Iterator

from schiri_rules.kit import Length, Rulebook, Situation, Text

from ...procedures.objectives import placing_reminder
from ...troops.troopers import conscious
from . import settings
from .names import BREACHED, ROBOT, TERMINAL
from .rules import has_tries_left, is_awake, is_too_early, moves_in_reaction

rules = Rulebook()


@rules.status
def state_of_the_terminals(situation: Situation) -> Iterator[Text]:
    table, terminals = situation.table, situation.table.of_kind(TERMINAL)
    if line := placing_reminder(table, TERMINAL, settings.SPACING.of(table), "heist.status.setup"):
        yield line
    elif terminals and is_too_early(table):
        yield Text("heist.status.locked", {"round": settings.FIRST_ROUND.of(table)})
    elif terminals:
        hacked = sum(BREACHED in terminal.conditions for terminal in terminals)
        yield Text("heist.status.terminals", {"hacked": hacked, "count": len(terminals)})
        if tried := tuple(model.id for model in conscious(table) if not has_tries_left(table, model)):
            yield Text("heist.status.tried", {"members": tried})


@rules.status
def reminder(situation: Situation) -> Iterator[Text]:
    table = situation.table
    if table.round and (awake := tuple(robot.id for robot in table.of_kind(ROBOT) if is_awake(table, robot))):
        key = "heist.status.robots" if moves_in_reaction(table) else "heist.status.robots-rooted"
        yield Text(key, {"members": awake, "distance": Length(settings.ROBOT_MOVE.of(table))})
        if settings.ROBOT_ARO.of(table) == "once-a-model":
            yield Text("heist.status.once")
