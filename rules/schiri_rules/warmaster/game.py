"""Warmaster as the kernel sees it."""

from pathlib import Path

from schiri_rules.kernel.rulebook import Rulebook
from schiri_rules.kernel.scenario import BaseGame

from .board.terrain import Kind
from .mends import MENDS
from .names import Mark
from .procedures import adjustments, setup, turns, unit_happenings
from .screen.combat import phase as combat
from .screen.command import phase as command
from .screen.deployment import phase as deployment
from .screen.movement import roaming
from .screen.shooting import phase as shooting
from .screen.withdrawal import rules as withdrawal_rules
from .settings import SETTINGS
from .table import calculator, reports
from .troops import teachable
from .troops.armies import check_army
from .troops.samples import SAMPLES
from .troops.vocabulary import GAME

_SHARED = Rulebook(turns.rules, adjustments.rules, setup.rules, unit_happenings.rules, teachable.rules)
_SCREEN = Rulebook(
    withdrawal_rules, deployment.rules, command.rules, shooting.rules, combat.rules, roaming.rules
)

WARMASTER = BaseGame(
    id=GAME,
    prefix="wm",
    unit="cm",
    texts=Path(__file__).parent / "texts",
    rules={"screen": Rulebook(_SHARED, _SCREEN), "table": Rulebook(reports.rules, calculator.rules, _SHARED)},
    samples=SAMPLES,
    terrain_kinds=tuple(kind.value for kind in Kind),
    conditions=(Mark.CONFUSED.value,),
    settings=SETTINGS,
    check_army=check_army,
    mends=MENDS,
)
