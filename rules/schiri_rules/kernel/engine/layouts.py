"""Checking a table against its scenario, and making fair random ones."""

import re
from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from schiri_events.values import CM, DEGREE, FULL_TURN, Layout, Pose, Terrain, Text
from schiri_rules.geometry.bearings import HALF_TURN
from schiri_rules.geometry.measure import inside_box, within
from schiri_rules.geometry.shapes import ground

from ..scenario import Scenario, Settings

SHORTEST_EDGE = 60 * CM
LONGEST_EDGE = 400 * CM
MOST_TERRAIN = 200
LANE = 6 * CM
"""Random terrain leaves this much room between pieces."""
ATTEMPTS = 40
_ID = re.compile(r"[a-z][a-z0-9-]{0,23}")


def _faults(layout: Layout, scenario: Scenario) -> Iterator[Text]:
    if not all(SHORTEST_EDGE <= edge <= LONGEST_EDGE for edge in (layout.width, layout.depth)):
        yield Text("kernel.layout.size", {"least": SHORTEST_EDGE // CM, "most": LONGEST_EDGE // CM})
    if len(layout.terrain) > MOST_TERRAIN:
        yield Text("kernel.layout.too-many", {"most": MOST_TERRAIN})
        return
    own = {terrain.id for terrain in scenario.layout.terrain}
    seen: set[str] = set()
    for terrain in layout.terrain:
        is_free = terrain.id in own or re.fullmatch(r"t\d{1,6}", terrain.id)
        if terrain.id in seen or not is_free or not _ID.fullmatch(terrain.id):
            yield Text("kernel.layout.id", {"id": terrain.id[:40]})
        seen.add(terrain.id)
        if terrain.kind not in scenario.game.terrain_kinds:
            yield Text("kernel.layout.kind", {"kind": terrain.kind[:40]})
        sized = 0 < min(terrain.width, terrain.depth) <= max(terrain.width, terrain.depth) <= 2 * LONGEST_EDGE
        placed = 0 <= terrain.pose.x <= layout.width and 0 <= terrain.pose.y <= layout.depth
        if not (sized and placed and 0 <= terrain.pose.facing < FULL_TURN and terrain.height >= 0):
            yield Text("kernel.layout.place", {"terrain": terrain.id})


def layout_objections(layout: Layout, scenario: Scenario, settings: Settings) -> list[Text]:
    return list(_faults(layout, scenario)) or list(
        scenario.layout_objections(layout, scenario.with_defaults(settings))
    )


def _is_loose(terrain: Terrain, layout: Layout) -> bool:
    """Pieces that touch others, bear traits or lie on the centre line belong to the scenario."""
    shape = ground(terrain)
    if terrain.traits or terrain.pose.y == layout.depth // 2:
        return False
    return not any(other is not terrain and within(shape, ground(other), 0) for other in layout.terrain)


def random_layout(scenario: Scenario, settings: Settings, random: Random) -> Layout:
    """The default table with its loose terrain in pairs that mirror each other through the centre.

    A pair takes its new place only if the scenario has no objection, so the result is always playable.
    """
    layout = scenario.layout
    loose = sorted((t for t in layout.terrain if _is_loose(t, layout)), key=lambda t: (t.kind, t.width))
    for first, second in zip(loose[::2], loose[1::2], strict=False):
        rest = [terrain for terrain in layout.terrain if terrain.id not in (first.id, second.id)]
        for _ in range(ATTEMPTS):
            x, y = random.randrange(layout.width), random.randrange(layout.depth // 2)
            one = replace(first, pose=Pose(x, y, random.randrange(0, FULL_TURN, 15 * DEGREE)))
            mirrored = Pose(layout.width - x, layout.depth - y, (one.pose.facing + HALF_TURN) % FULL_TURN)
            other = replace(first, id=second.id, name=second.name, label="", pose=mirrored)
            moved = replace(layout, terrain=(*rest, one, other))
            fits = _has_room(one, [*rest, other], layout) and _has_room(other, rest, layout)
            if fits and not layout_objections(moved, scenario, settings):
                layout = moved
                break
    return layout


def _has_room(terrain: Terrain, others: list[Terrain], layout: Layout) -> bool:
    shape = ground(terrain)
    on_table = inside_box(shape, 0, 0, layout.width, layout.depth)
    return on_table and not any(within(shape, ground(other), LANE) for other in others)
