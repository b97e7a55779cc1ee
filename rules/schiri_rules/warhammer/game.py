"""Warhammer as the kernel sees it."""

from pathlib import Path

from schiri_rules.kernel.rulebook import Rulebook
from schiri_rules.kernel.scenario import BaseGame

from .board.terrain import GOING
from .mends import MENDS
from .names import ADJUSTABLE
from .procedures import adjustments, muster, taught, turns
from .screen import combat, deployment, panic, phases, psychology
from .screen.magic import phase as magic
from .screen.movement import characters, charges, compulsory, declarations, manoeuvres, moves
from .screen.shooting import phase as shooting
from .settings import SETTINGS
from .table import calculators, doubts, reports
from .table import turns as table_turns
from .troops.samples import SAMPLES
from .troops.vocabulary import GAME

_BOTH_MODES = Rulebook(muster.rules, adjustments.rules, turns.rules, taught.rules)
FIGHTING = Rulebook(psychology.rules, panic.rules, magic.rules, shooting.rules, combat.rules)
"""Morale, magic, shooting and close combat on screen."""
# What a side can go on doing for ever is listed after the end of the phase, so first suggestions move on.
_SCREEN = Rulebook(
    *(_BOTH_MODES, deployment.rules, FIGHTING, compulsory.rules, declarations.rules, charges.rules),
    *(moves.rules, phases.rules, manoeuvres.rules, characters.rules),
)
_TABLE = Rulebook(_BOTH_MODES, table_turns.rules, reports.rules, calculators.rules, doubts.rules)

WARHAMMER = BaseGame(
    id=GAME,
    prefix="wh",
    unit="inch",
    texts=Path(__file__).parent / "texts",
    rules={"screen": _SCREEN, "table": _TABLE},
    samples=SAMPLES,
    terrain_kinds=tuple(GOING),
    conditions=ADJUSTABLE,
    settings=SETTINGS,
    check_army=muster.check_army,
    mends=MENDS,
)
