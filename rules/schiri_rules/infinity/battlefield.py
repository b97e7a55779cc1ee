"""What scenarios share: declaring one, and laying out a table."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path

from schiri_events.values import Army, Layout, Length, Mode, Pose, Terrain, Text
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import inches
from schiri_rules.geometry.upright import at
from schiri_rules.kernel.rulebook import Rulebook
from schiri_rules.kernel.scenario import Scenario, Settings
from schiri_rules.kernel.settings import Setting

from .board.terrain import Landscape
from .bots import bot
from .bots.tactics import Tactics
from .game import INFINITY
from .procedures.objectives import even_poses
from .settings import PLACEMENT, POINTS, ZONE_DEPTH

Scenery = tuple[str, float, float, float, float]
"""Kind, x, y, width and depth, in inches."""
Objections = Callable[[Layout, Settings], Iterable[Text]]


def mirrored_table(*half: Scenery) -> Layout:
    """A 48″ square whose far half is the near one turned about the centre, so neither edge is better."""
    turned = [(kind, 48 - x, 48 - y, width, depth) for kind, x, y, width, depth in half]
    terrain = tuple(
        Terrain(f"t{number}", kind, Pose(inches(x), inches(y)), inches(width), inches(depth))
        for number, (kind, x, y, width, depth) in enumerate((*half, *turned), 1)
    )
    return Layout(inches(48), inches(48), terrain)


def army_objections(army: Army, chosen: Settings) -> Iterator[Text]:
    if army.points > (limit := POINTS.of(chosen)):
        yield Text("inf.objection.points", {"points": army.points, "limit": limit})


def layout_objections(
    layout: Layout, chosen: Settings, count: int, spacing: int, room: int
) -> Iterator[Text]:
    """Why a table has no place for `count` objectives on its centre line, each with `room` around it."""
    depth = ZONE_DEPTH.of(chosen)
    if layout.depth < 2 * (depth + room):
        yield Text("inf.objection.shallow", {"depth": Length(2 * (depth + room))})
    even = PLACEMENT.of(chosen) == "even"
    if layout.width < (width := spacing * (count + 1) if even else spacing * (count - 1) + 4 * room):
        yield Text("inf.objection.narrow", {"count": count, "width": Length(width)})
    elif even:
        table = Table(width=layout.width, depth=layout.depth, terrain={t.id: t for t in layout.terrain})
        solid = Landscape(table).solid
        for pose in even_poses(table, count):
            if any(block.gap(at(pose)) < room for block in solid.round(at(pose), room)):
                yield Text("inf.objection.blocked", {"distance": Length(pose.x)})


def room_for(count: Setting[int], spacing: Setting[int], room: int) -> Objections:
    """A scenario's `layout_objections`, from its settings for the number and spacing of its objectives."""
    return lambda layout, chosen: layout_objections(
        layout, chosen, count.of(chosen), spacing.of(chosen), room
    )


def scenario(
    name: str,
    *,
    rules: Rulebook,
    layout: Layout,
    texts: Path,
    prefix: str = "",
    settings: tuple[Setting, ...] = (),
    objections: Objections = lambda layout, chosen: (),
    tactics: Tactics | None = None,
    samples: Mapping[str, Army] | None = None,
    rules_by_mode: Mapping[Mode, Rulebook] | None = None,
) -> Scenario:
    """Declares a scenario for two sides. Its rule ids begin with `prefix`, else with `name`."""
    return Scenario(
        id=name,
        game=INFINITY,
        prefixes=(prefix or name,),
        players=(2, 4),
        sides=2,
        rules=rules,
        layout=layout,
        bot=partial(bot, tactics or Tactics()),
        settings=settings,
        army_objections=army_objections,
        layout_objections=objections,
        samples=samples,
        texts=texts,
        rules_by_mode=rules_by_mode or {},
    )
