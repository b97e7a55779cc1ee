"""Into the hole: get your force underground while gas drifts over the table."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from schiri_rules.kit import INCH, Layout, Rulebook, Scenario, Settings, Text

from ... import bots, game
from ...troops.samples import SAMPLES, without_impetuous
from . import entrances, gas, scoring
from . import screen as onscreen
from . import settings as clauses
from . import table as tabletop
from .bot import Evacuees


def _layout_objections(layout: Layout, chosen: Settings) -> Iterator[Text]:
    count, spacing = clauses.BUNKERS.of(chosen), clauses.SPACING.of(chosen)
    return game.layout_objections(layout, chosen, count, spacing, INCH * 3 // 2)


SCENARIO = Scenario(
    "bunkers",
    game.INFINITY,
    ("bunkers",),
    (2, 4),
    2,
    Rulebook(entrances.rules, gas.rules, scoring.rules),
    game.mirrored_table(
        ("building", 17, 16.5, 6, 5),
        ("building", 41, 17, 7, 5),
        ("building", 30, 24, 3, 6),
        ("ruin", 6, 16, 5, 5),
        ("ruin", 31, 15.5, 4, 4),
        ("wall", 24, 19, 4, 0.5),
        ("wall", 11, 19.5, 3, 0.5),
        ("crate", 4, 23, 2, 2),
        ("tower", 34, 6, 3, 3),
    ),
    partial(bots.bot, Evacuees()),
    clauses.SETTINGS,
    game.army_objections,
    _layout_objections,
    {name: without_impetuous(army) for name, army in SAMPLES.items()},
    texts=Path(__file__).parent / "texts",
    rules_by_mode={"screen": onscreen.rules, "table": tabletop.rules},
)
