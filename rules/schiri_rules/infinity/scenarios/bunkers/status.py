"""The status lines: the entrances, the gas, and who has been saved."""

from collections.abc import Iterator

from schiri_rules.kit import Length, Rulebook, Situation, Text, pose_of

from ...procedures.objectives import placing_reminder
from ...troops.troopers import has, starting_force
from ...troops.vocabulary import Trait
from . import settings
from .names import BUNKER, GAS, OPEN, SHUT, TRAPPED
from .rules import points_saved

rules = Rulebook()


@rules.status
def doors(situation: Situation) -> Iterator[Text]:
    table = situation.table
    if line := placing_reminder(table, BUNKER, settings.SPACING.of(table), "bunkers.status.setup"):
        yield line
        return
    for state in TRAPPED, SHUT, OPEN:
        if names := tuple(bunker.id for bunker in table.of_kind(BUNKER) if state in bunker.conditions):
            yield Text(f"bunkers.status.{state}", {"members": names})


@rules.status
def reminder(situation: Situation) -> Iterator[Text]:
    table = situation.table
    if table.round:
        yield Text("bunkers.status.gas")
    elif any(bunker.pose is None for bunker in table.of_kind(BUNKER)):
        for cloud in table.of_kind(GAS):
            pose = pose_of(cloud)
            yield Text("bunkers.status.cloud", {"piece": cloud.id, "x": Length(pose.x), "y": Length(pose.y)})


@rules.status
def saved_so_far(situation: Situation) -> Iterator[Text]:
    """What each side has saved, and at the start a warning if it can never save its whole army."""
    table = situation.table
    warns = table.round <= 1 and settings.COMPLETE_ARMY.of(table) == "every-model"
    for side in table.in_play():
        if saved := points_saved(table, side):
            yield Text("bunkers.status.saved", {"side": side, "saved": saved})
        impetuous = tuple(piece.id for piece in starting_force(table, side) if has(piece, Trait.IMPETUOUS))
        if warns and impetuous:
            yield Text("bunkers.status.incomplete", {"side": side, "members": impetuous})
