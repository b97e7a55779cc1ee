"""The base game as the kernel sees it."""

from pathlib import Path

from schiri_events.values import Army, Mode
from schiri_projections.table import Table
from schiri_rules.kernel.hooks import MayMeasure
from schiri_rules.kernel.offers import Refusal
from schiri_rules.kernel.rulebook import Rulebook
from schiri_rules.kernel.scenario import BaseGame

from . import settings
from .board.terrain import TERRAIN_KINDS
from .mends import MENDS
from .names import Rule, State
from .procedures import adjustments, turns
from .procedures.secrets import roster
from .screen import declaring, deployment, initiative, objectives, orders, pool, sequence
from .table import objectives as table_objectives
from .table import profiles, reports
from .table import turns as table_turns
from .troops import teachable
from .troops.samples import SAMPLES
from .troops.vocabulary import ATTRIBUTES, GAME, Stat

MOST_MODELS = 40

_on_screen = Rulebook(
    objectives.rules, initiative.rules, deployment.rules, orders.rules, declaring.rules, sequence.rules
)
AT_THE_TABLE = Rulebook(table_objectives.rules, table_turns.rules, reports.rules, profiles.rules)


@_on_screen.amends(MayMeasure)
def allow_measuring(table: Table, query: MayMeasure) -> None:
    """Without premeasuring, rulers and odds are gone once the first round begins."""
    query.allowed = query.allowed and (settings.PREMEASURING.of(table) or not table.round)


def check_army(army: Army, mode: Mode) -> None:
    if not 0 < sum(unit.models for unit in army.units) <= MOST_MODELS:
        raise Refusal(Rule.POINTS, "inf.refusal.size", most=MOST_MODELS)
    for model in roster(army) if mode == "screen" else ():
        if missing := tuple(stat.value for stat in ATTRIBUTES if stat not in model.stats):
            raise Refusal(Rule.PROFILE, "inf.refusal.attributes", name=model.name, missing=missing)
        numbers = (abs(model.stats[stat]) for stat in ATTRIBUTES)
        if (
            model.stats[Stat.W] < 1
            or min(model.stats[Stat.MOV], model.stats[Stat.MOV2]) < 0
            or max(numbers) > 30
        ):
            raise Refusal(Rule.PROFILE, "inf.refusal.implausible", name=model.name)


INFINITY = BaseGame(
    GAME,
    "inf",
    "inch",
    Path(__file__).parent / "texts",
    {
        # The orders left lead the status, of which a phone shows only the first lines.
        "screen": Rulebook(pool.rules, turns.rules, adjustments.rules, teachable.rules, _on_screen),
        "table": Rulebook(turns.rules, adjustments.rules, teachable.rules, AT_THE_TABLE),
    },
    SAMPLES,
    TERRAIN_KINDS,
    tuple(s.value for s in (State.UNCONSCIOUS, State.PRONE, State.GLUED, State.DISABLED, State.UNMASKED)),
    settings.SETTINGS,
    secret_armies=True,
    check_army=check_army,
    mends=MENDS,
)
