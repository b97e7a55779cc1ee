"""The scenario's state in words."""

from collections.abc import Iterator

from schiri_events.values import Length, Mode, Side, Text
from schiri_projections.table import Table
from schiri_rules.kernel.rulebook import Rulebook, Situation

from .holding import HOLDERS_NOW, Finder
from .places import markers
from .plan import Plan


def _held(plan: Plan, table: Table, scored: list[str], find: Finder) -> list[tuple[Side, tuple[str, ...]]]:
    """The sides in play that hold any of these objectives, each with what it holds."""
    held: dict[Side, tuple[str, ...]] = {}
    for name in scored:
        for thing, side in find(plan, table, plan.of(table).objectives[name]):
            if side:
                held[side] = (*held.get(side, ()), thing.id)
    return [(side, held[side]) for side in table.in_play() if side in held] if held else []


def status_rules(plan: Plan, mode: Mode) -> Rulebook:
    rules, counted = Rulebook(), {line.of for line in plan.design.score if line.count == "held"}
    scored = [name for name in plan.design.objectives if name in counted]

    @rules.status
    def whereabouts(situation: Situation) -> Iterator[Text]:
        """Players who place markers by hand are told where they lie."""
        table, design = situation.table, plan.design
        if design.setup.attacker and table.zones:
            roles = {role: plan.roles.side(table, role) for role in ("attacker", "defender")}
            yield Text("blocks.status.roles", dict(roles))
        for marker in design.marker:
            is_news = mode == "table" and (not table.round or marker.moves or marker.appears)
            for piece in markers(table, marker):
                if piece.carrier:
                    yield Text("blocks.status.carried", {"objective": piece.id, "unit": piece.carrier})
                elif piece.pose and is_news:
                    x, y = Length(piece.pose.x), Length(piece.pose.y)
                    yield Text("blocks.status.lies", {"objective": piece.id, "x": x, "y": y})
        for side, names in _held(plan, table, scored, HOLDERS_NOW[mode]) if table.round else ():
            yield Text("blocks.status.holds", {"side": side, "objective": names})

    return rules
