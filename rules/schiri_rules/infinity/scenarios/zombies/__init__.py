"""Zombies!!! Rescue the scientists before the virus takes them."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from schiri_rules.kit import INCH, Layout, Rulebook, Scenario, Settings, Text

from ... import bots, game
from . import infected, scientists
from . import screen as onscreen
from . import settings as clauses
from . import table as tabletop
from .bot import Rescuers


def _layout_objections(layout: Layout, chosen: Settings) -> Iterator[Text]:
    count, spacing = clauses.SCIENTISTS.of(chosen), clauses.SPACING.of(chosen)
    return game.layout_objections(layout, chosen, count, spacing, INCH)


SCENARIO = Scenario(
    "zombies",
    game.INFINITY,
    ("zombies",),
    (2, 4),
    2,
    Rulebook(scientists.rules, infected.rules),
    game.mirrored_table(
        ("building", 13, 17, 7, 5),
        ("building", 33, 17.5, 8, 5),
        ("building", 4, 24, 4, 6),
        ("ruin", 23.5, 16, 5, 4),
        ("high-wall", 24, 21, 4, 0.5),
        ("wall", 42, 14, 5, 0.5),
        ("wall", 5, 13, 4, 0.5),
        ("crate", 14.5, 23, 2, 2),
        ("tower", 29, 7, 3, 3),
    ),
    partial(bots.bot, Rescuers()),
    clauses.SETTINGS,
    game.army_objections,
    _layout_objections,
    texts=Path(__file__).parent / "texts",
    rules_by_mode={"screen": onscreen.rules, "table": tabletop.rules},
)
