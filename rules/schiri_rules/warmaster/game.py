"""Warmaster as the kernel sees it."""

from pathlib import Path

from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Rulebook, Situation, Task
from schiri_rules.kernel.scenario import BaseGame

from .board.terrain import Kind
from .names import Mark
from .procedures import adjustments, setup, turns
from .screen.combat import phase as combat
from .screen.command import phase as command
from .screen.deployment import phase as deployment
from .screen.movement import roaming
from .screen.shooting import phase as shooting
from .settings import SETTINGS
from .table import calculator, reports
from .troops.samples import SAMPLES
from .troops.vocabulary import GAME

WITHDRAW = "wm.withdraw"
_at_once = Rulebook()


@_at_once.due
def withdrawal(situation: Situation) -> Task | None:
    """At the table this waits for the end of the turn, so that both sides can report their losses."""
    return Task(WITHDRAW) if situation.table.round and turns.someone_withdraws(situation.table) else None


@_at_once.task(WITHDRAW)
async def withdraw(ref: Referee, _: str) -> None:
    await turns.end_battle(ref)


_SHARED = Rulebook(turns.rules, adjustments.rules, setup.rules)
_BATTLE = Rulebook(_at_once, deployment.rules, command.rules, shooting.rules, combat.rules, roaming.rules)

WARMASTER = BaseGame(
    id=GAME,
    prefix="wm",
    unit="cm",
    texts=Path(__file__).parent / "texts",
    rules={"screen": Rulebook(_SHARED, _BATTLE), "table": Rulebook(reports.rules, calculator.rules, _SHARED)},
    samples=SAMPLES,
    terrain_kinds=tuple(kind.value for kind in Kind),
    conditions=(Mark.CONFUSED.value,),
    settings=SETTINGS,
    check_army=setup.check_army,
)
