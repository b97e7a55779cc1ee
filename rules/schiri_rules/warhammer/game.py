"""Warhammer as the kernel sees it."""

from pathlib import Path

from schiri_rules.kernel.rulebook import Rulebook
from schiri_rules.kernel.scenario import BaseGame

from . import deployment, fighting, muster, reports, turn
from .ground import GOING
from .movement import characters, charges, compulsory, declarations, manoeuvres, moves, terms
from .samples import SAMPLES
from .vocabulary import ADJUSTABLE, GAME

# What a side can go on doing for ever is listed after the end of the phase, so first suggestions move on.
_SCREEN = Rulebook(
    *(muster.rules, deployment.rules, fighting.SCREEN, compulsory.rules, declarations.rules, charges.rules),
    *(moves.rules, turn.screen, manoeuvres.rules, characters.rules),
)
_TABLE = Rulebook(muster.rules, reports.rules, fighting.TABLE)

WARHAMMER = BaseGame(
    id=GAME,
    prefix="wh",
    unit="inch",
    texts=Path(__file__).parent / "texts",
    rules={"screen": _SCREEN, "table": _TABLE},
    samples=SAMPLES,
    terrain_kinds=tuple(GOING),
    conditions=ADJUSTABLE,
    settings=(*fighting.SETTINGS, *terms.SETTINGS),
    check_army=muster.check_army,
)
