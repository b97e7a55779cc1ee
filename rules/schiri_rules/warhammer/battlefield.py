"""What Warhammer's scenarios share: declaring one, and laying out its table."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from random import Random

from schiri_events.values import DEGREE, Army, Layout, Mode, Pose, Terrain, Text
from schiri_rules.geometry.bearings import inches
from schiri_rules.kernel.rulebook import Rulebook
from schiri_rules.kernel.scenario import Scenario, Settings, Strategy
from schiri_rules.kernel.settings import Setting

from .bots.aims import Aims
from .bots.general import General
from .bots.hidden_board import HiddenBoard
from .game import WARHAMMER

TerrainRow = tuple[str, float, float, int, float, float, bool]
"""A kind, its centre, its bearing in degrees, its width and depth, and whether it is oval."""


def lay_out(
    width: float, depth: float, *pieces: TerrainRow, labels: Mapping[str, str] | None = None
) -> Layout:
    """A table, measured in inches. Its terrain is called t1, t2 and so on, also in `labels`."""
    terrain = []
    for n, (kind, x, y, turn, wide, deep, oval) in enumerate(pieces, 1):
        pose, label = Pose(inches(x), inches(y), turn * DEGREE), (labels or {}).get(f"t{n}", "")
        terrain.append(Terrain(f"t{n}", kind, pose, inches(wide), inches(deep), oval, label=label))
    return Layout(inches(width), inches(depth), tuple(terrain))


def bot_for(aims: Aims, mode: Mode, random: Random) -> Strategy:
    return General(aims, random) if mode == "screen" else HiddenBoard(aims, random, WARHAMMER.rules["screen"])


def scenario(
    name: str,
    *,
    rules: Rulebook,
    layout: Layout,
    players: tuple[int, int] = (2, 2),
    prefix: str | None = None,
    settings: tuple[Setting, ...] = (),
    aims: Aims | None = None,
    army_objections: Callable[[Army, Settings], Iterable[Text]] = lambda *_: (),
    layout_objections: Callable[[Layout, Settings], Iterable[Text]] = lambda *_: (),
    texts: Path | None = None,
) -> Scenario:
    """A scenario in which each player is a side. The ids of its clauses begin with `prefix`, or its name."""
    return Scenario(
        id=name,
        game=WARHAMMER,
        prefixes=(prefix or name,),
        players=players,
        sides=None,
        rules=rules,
        layout=layout,
        bot=partial(bot_for, aims or Aims()),
        settings=settings,
        army_objections=army_objections,
        layout_objections=layout_objections,
        texts=texts,
    )
