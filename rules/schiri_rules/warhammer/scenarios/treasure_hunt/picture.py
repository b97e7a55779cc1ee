"""The hunt as it is shown at the table: the hiding places, and later the treasure and its way home."""

from collections.abc import Iterator

from schiri_rules.kit import Exhibit, Length, Rulebook, Situation, Tap, Text, named, owner, reminder

from ...names import DEPLOYMENT, Condition
from ...procedures.deployment import deployers
from ...table.turns import ReportExit
from ...troops.units import unit_strength
from .carrying import HandOver, PickUp
from .names import SITE, TREASURE
from .searching import Search, claimant
from .settings import GAP, ROUNDS, STRENGTH
from .treasure import CERTAIN, is_dropped, is_found, is_open, roll_needed

rules = Rulebook()


@rules.picture
def hiding_places(situation: Situation) -> Iterator[Exhibit]:
    table = situation.table
    if is_found(table):
        return
    needed = roll_needed(table)
    badge = Text("hunt.sure") if needed == CERTAIN else Text("hunt.needs", {"needed": needed})
    for site in table.terrain.values():
        if is_open(site):
            side = unit.side if (unit := claimant(table, site)) else None
            name, at, taps = named(site.id), site.pose.point, (Tap(Search.kind, answer={"site": site.id}),)
            yield Exhibit(
                site.id, "site", name, at, side=side, badge=badge if table.round else None, taps=taps
            )
        elif SITE in site.conditions:
            yield Exhibit(site.id, "searched", named(site.id), site.pose.point, look="lost")


@rules.picture
def the_treasure(situation: Situation) -> Iterator[Exhibit]:
    table, needed = situation.table, STRENGTH.of(situation.table)
    if is_dropped(table):
        note = Text("hunt.status-dropped", {"needed": needed})
        yield Exhibit(
            TREASURE, TREASURE, named(TREASURE), notes=(note,), look="urgent", taps=(Tap(PickUp.kind),)
        )
    elif carrier := table.pieces.get(table.carrier_of(TREASURE) or ""):
        strength, side = unit_strength(table, carrier), owner(carrier)
        note = Text("hunt.borne", {"side": side, "unit": carrier.id, "strength": strength, "needed": needed})
        taps = Tap(ReportExit.kind, carrier.id), Tap(HandOver.kind, carrier.id)
        yield Exhibit(TREASURE, TREASURE, named(TREASURE), side=side, notes=(note,), taps=taps)
        if zone := table.zone_of(side):
            centre = zone.x + zone.width // 2, zone.y + zone.depth // 2
            yield Exhibit(zone.id, "exit", Text("hunt.way-home"), centre, side=side, taps=taps[:1])


@rules.picture
def reminders(situation: Situation) -> Iterator[Exhibit]:
    table = situation.table
    if table.phase == DEPLOYMENT:
        yield reminder("hunt.remember-order", order=tuple(deployers(table)))
        yield reminder("hunt.remember-gap", gap=Length(GAP.of(table)))
    fighting = [piece for piece in table.pieces.values() if piece.engaged and not piece.removed]
    if fighting and table.active and len({piece.side for piece in fighting}) > 2:
        yield reminder("hunt.remember-combat", side=table.active)
    for piece in fighting:
        if (target := piece.conditions.get(Condition.STRIKES_FIRST)) in piece.engaged:
            yield reminder("hunt.status-strikes-first", unit=piece.id, target=target)
    if table.round and 0 <= ROUNDS.of(table) - table.round < 3:
        yield reminder("hunt.status-last-rounds", last=ROUNDS.of(table))
