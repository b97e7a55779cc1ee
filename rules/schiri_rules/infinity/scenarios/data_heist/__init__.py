"""Data heist: hack three terminals under the eyes of their robots."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from schiri_rules.kit import INCH, Layout, Rulebook, Scenario, Settings, Text

from ... import bots, game
from . import robots, terminals
from . import screen as onscreen
from . import settings as clauses
from . import table as tabletop
from .bot import Thieves


def _layout_objections(layout: Layout, chosen: Settings) -> Iterator[Text]:
    count, spacing = clauses.TERMINALS.of(chosen), clauses.SPACING.of(chosen)
    return game.layout_objections(layout, chosen, count, spacing, INCH * 3 // 2)


SCENARIO = Scenario(
    "data-heist",
    game.INFINITY,
    ("heist",),
    (2, 4),
    2,
    Rulebook(terminals.rules, robots.rules),
    game.mirrored_table(
        ("building", 17.5, 17.5, 7, 5),
        ("building", 31, 16, 6, 6),
        ("building", 5, 19, 6, 5),
        ("ruin", 42, 15, 5, 4),
        ("high-wall", 18, 24, 0.5, 5),
        ("wall", 24, 13, 4, 0.5),
        ("wall", 37, 20.5, 4, 0.5),
        ("crate", 11, 15, 2, 2),
        ("tower", 20, 6, 3, 3),
    ),
    partial(bots.bot, Thieves()),
    clauses.SETTINGS,
    game.army_objections,
    _layout_objections,
    texts=Path(__file__).parent / "texts",
    rules_by_mode={"screen": onscreen.rules, "table": tabletop.rules},
)
