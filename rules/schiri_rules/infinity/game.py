"""The base game as the kernel sees it, and what its three scenarios have in common."""

from collections.abc import Iterator
from math import hypot
from pathlib import Path

from schiri_events.values import Army, Layout, Length, Mode, Pose, Terrain, Text
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import inches
from schiri_rules.geometry.upright import at
from schiri_rules.kernel.hooks import MayMeasure
from schiri_rules.kernel.offers import Refusal
from schiri_rules.kernel.rulebook import Rulebook
from schiri_rules.kernel.scenario import BaseGame, Settings

from . import settings
from .board.scene import Scene
from .board.terrain import TERRAIN_KINDS
from .names import Rule, State
from .procedures import adjustments, turns
from .procedures.objectives import even_poses
from .procedures.secrets import roster
from .screen import declaring, deployment, orders, pool, sequence
from .table import reports as tabletop
from .troops.samples import SAMPLES
from .troops.vocabulary import ATTRIBUTES, GAME, Stat

MOST_MODELS = 40
_SIDE = inches(48)

_on_screen = Rulebook(deployment.rules, orders.rules, declaring.rules, sequence.rules)


@_on_screen.amends(MayMeasure)
def declare_first(table: Table, query: MayMeasure) -> None:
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
        "screen": Rulebook(pool.rules, turns.rules, adjustments.rules, _on_screen),
        "table": Rulebook(turns.rules, adjustments.rules, tabletop.rules),
    },
    SAMPLES,
    TERRAIN_KINDS,
    tuple(s.value for s in (State.UNCONSCIOUS, State.PRONE, State.GLUED, State.DISABLED, State.UNMASKED)),
    settings.SETTINGS,
    secret_armies=True,
    check_army=check_army,
)


def army_objections(army: Army, chosen: Settings) -> Iterator[Text]:
    if army.points > (limit := settings.POINTS.of(chosen)):
        yield Text("inf.objection.points", {"points": army.points, "limit": limit})


def layout_objections(
    layout: Layout, chosen: Settings, count: int, spacing: int, room: int
) -> Iterator[Text]:
    """For `count` objectives on the centre line, each with `room` around its centre."""
    depth = settings.ZONE_DEPTH.of(chosen)
    if layout.depth < 2 * (depth + room):
        yield Text("inf.objection.shallow", {"depth": Length(2 * (depth + room))})
    even = settings.PLACEMENT.of(chosen) == "even"
    if layout.width < (width := spacing * (count + 1) if even else spacing * (count - 1) + 4 * room):
        yield Text("inf.objection.narrow", {"count": count, "width": Length(width)})
    elif even:
        middle = layout.depth // 2
        near = {
            t.id: t for t in layout.terrain if abs(t.pose.y - middle) < room + hypot(t.width, t.depth) / 2
        }
        table = Table(width=layout.width, depth=layout.depth, terrain=near)
        solid = Scene(table).solid
        for pose in even_poses(table, count):
            if any(block.gap(at(pose)) < room for block in solid):
                yield Text("inf.objection.blocked", {"distance": Length(pose.x)})


Scenery = tuple[str, float, float, float, float]
"""Kind, x, y, width and depth, in inches."""


def mirrored_table(*half: Scenery) -> Layout:
    """A 48″ square whose far half is the near one turned about the centre, so neither edge is better."""
    turned = [(kind, 48 - x, 48 - y, width, depth) for kind, x, y, width, depth in half]
    terrain = tuple(
        Terrain(f"t{number}", kind, Pose(inches(x), inches(y)), inches(width), inches(depth))
        for number, (kind, x, y, width, depth) in enumerate((*half, *turned), 1)
    )
    return Layout(_SIDE, _SIDE, terrain)
