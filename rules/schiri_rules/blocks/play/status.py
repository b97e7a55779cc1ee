"""The scenario's state in words."""

from collections.abc import Iterator

from schiri_events.values import Length, Mode, Side, Text
from schiri_rules.kernel.rulebook import Rulebook, Situation

from .holding import holders_now
from .places import markers
from .plan import Plan


def status_rules(plan: Plan, mode: Mode) -> Rulebook:
    rules, scored = Rulebook(), {line.of for line in plan.design.score if line.count == "held"}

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
        held: dict[Side | None, tuple[str, ...]] = {}
        for objective in plan.of(table).objectives.values() if table.round else ():
            for thing, holder in holders_now(plan, table, objective) if objective.id in scored else ():
                held[holder] = (*held.get(holder, ()), thing.id)
        for side in table.in_play():
            if side in held:
                yield Text("blocks.status.holds", {"side": side, "objective": held[side]})

    return rules
