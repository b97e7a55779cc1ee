"""What scenarios share: declaring one, and laying out its table."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from random import Random

from schiri_events.values import CM, Layout, Mode, Piece, Pose, Terrain, Text
from schiri_rules.kernel.rulebook import Rulebook
from schiri_rules.kernel.scenario import Scenario, Settings, Strategy
from schiri_rules.kernel.settings import Setting

from .board.terrain import Kind
from .bots.aims import Aims
from .bots.general import General
from .bots.hidden_board import HiddenBoard
from .game import WARMASTER

WIDTH, DEPTH = 180 * CM, 120 * CM
TOLERANCE = 1 * CM
"""Terrain that is dragged into place may be this far off a scenario's measurement."""
_ROUND = (Kind.HILL, Kind.WOOD, Kind.MARSH, Kind.TREE, Kind.LAKE)

Objections = Callable[[Layout, Settings], Iterable[Text]]


def lay_out(*pieces: tuple[Kind, float, float, float, float], houses: Iterable[str] = ()) -> Layout:
    """A table of the usual size.

    Each piece is its kind, centre, width and depth, in centimetres. `houses` label the buildings.
    """
    labels = iter(houses)
    terrain = (
        Terrain(
            f"t{n}",
            kind.value,
            Pose(round(x * CM), round(y * CM)),
            round(w * CM),
            round(d * CM),
            kind in _ROUND,
            label=next(labels, "") if kind is Kind.BUILDING else "",
        )
        for n, (kind, x, y, w, d) in enumerate(pieces, 1)
    )
    return Layout(WIDTH, DEPTH, tuple(terrain))


def of_kind(terrain: Iterable[Terrain], *kinds: Kind) -> list[Terrain]:
    return [piece for piece in terrain if piece.kind in kinds]


def bot_for(aims: Aims, mode: Mode, random: Random) -> Strategy:
    return General(aims, random) if mode == "screen" else HiddenBoard(aims, random)


def scenario(
    name: str,
    rules: Rulebook,
    layout: Layout,
    settings: tuple[Setting, ...],
    objections: Objections,
    aims: Aims,
    *,
    texts: Path | None = None,
) -> Scenario:
    """Declares a scenario for two sides. Its rule ids begin with `name`, and `texts` is its own folder."""
    return Scenario(
        id=name,
        game=WARMASTER,
        prefixes=("terrain", name),
        players=(2, 4),
        sides=2,
        rules=rules,
        layout=layout,
        bot=partial(bot_for, aims),
        settings=settings,
        layout_objections=objections,
        texts=texts,
    )


def unseen(piece: Piece) -> bool:
    """Whether a piece is in play but only the players can tell where, as at the table."""
    return piece.removed is None and piece.pose is None
