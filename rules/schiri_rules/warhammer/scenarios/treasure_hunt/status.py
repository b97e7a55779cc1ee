"""The status lines of a hunt. Those registered last are shown first."""

from collections.abc import Iterator

from schiri_rules.kit import Length, Rulebook, Situation, Text, owner

from ...names import DEPLOYMENT, WHOLE_TURN, Condition
from ...procedures.deployment import deployers
from ...troops.units import unit_strength
from .names import NAMING_SITES, TREASURE
from .settings import GAP, ROUNDS, STRENGTH
from .setup import sites_missing
from .treasure import CERTAIN, is_dropped, open_sites, roll_needed

rules = Rulebook()


@rules.status
def among_three_or_four(situation: Situation) -> tuple[Text, ...]:
    """At the table Schiri sees neither combats nor spells, so the clauses about them stay in view."""
    table = situation.table
    if table.phase != WHOLE_TURN or table.result or table.active is None:
        return ()
    others = table.after(table.active)
    if len(others) < 2:
        return ()
    return Text("hunt.remember-combat", {"side": table.active}), Text(
        "hunt.remember-dispel", {"side": others[0]}
    )


@rules.status
def how_to_deploy(situation: Situation) -> tuple[Text, ...]:
    table = situation.table
    if table.phase == DEPLOYMENT:
        return (Text("hunt.status-deploy", {"order": tuple(deployers(table)), "gap": Length(GAP.of(table))}),)
    return (
        (Text("hunt.status-naming", {"left": sites_missing(table)}),) if table.phase == NAMING_SITES else ()
    )


@rules.status
def state_of_the_search(situation: Situation) -> Iterator[Text]:
    table = situation.table
    if table.round and (sites := open_sites(table)):
        names, needed = tuple([site.id for site in sites]), roll_needed(table)
        key = "hunt.status-certain" if needed == CERTAIN else "hunt.status-hidden"
        yield Text(key, {"sites": names, "count": len(names), "needed": needed})


@rules.status
def whereabouts(situation: Situation) -> Iterator[Text]:
    table = situation.table
    if table.result or TREASURE not in table.pieces:
        return
    if is_dropped(table):
        yield Text("hunt.status-dropped", {"needed": STRENGTH.of(table)})
    elif carrier := table.pieces.get(table.carrier_of(TREASURE) or ""):
        zone = table.zone_of(owner(carrier))
        args = {"unit": carrier.id, "side": carrier.side, "zone": zone.id if zone else None}
        strengths = {"strength": unit_strength(table, carrier), "needed": STRENGTH.of(table)}
        yield Text("hunt.status-carried", {**args, **strengths})


@rules.status
def who_counts_as_charging(situation: Situation) -> Iterator[Text]:
    for piece in situation.table.pieces.values():
        if piece.engaged and (target := piece.conditions.get(Condition.STRIKES_FIRST)) in piece.engaged:
            yield Text("hunt.status-strikes-first", {"unit": piece.id, "target": target})


@rules.status
def rounds_left(situation: Situation) -> tuple[Text, ...]:
    table, last = situation.table, ROUNDS.of(situation.table)
    nearly_over = 0 <= last - table.round < 3 and table.round and not table.result
    return (Text("hunt.status-last-rounds", {"last": last}),) if nearly_over else ()
