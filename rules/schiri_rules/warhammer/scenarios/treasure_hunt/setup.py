"""The machinery of setting up: the wide table, the gap between armies, and naming the hiding places."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from msgspec.structs import replace

from schiri_events.outcomes import OrderSet, PhaseBegan, TableLaid
from schiri_rules.kit import (
    Action,
    ConditionGained,
    Dice,
    Fact,
    GameStarted,
    Layout,
    Length,
    Measurement,
    Offer,
    PieceId,
    Referee,
    Rulebook,
    Side,
    Situation,
    Table,
    Task,
    YesNo,
    ZoneMarked,
    gap,
    within,
    zone_shape,
)

from ...board.board import board_of
from ...procedures import deployment
from ...procedures.deployment import deploying_in_turn
from ...procedures.turns import open_first_turn
from .limits import as_played, corner_zones, outside
from .names import NAMING_SITES, PASS_ON, SITE, Clause
from .settings import GAP, SITE_COUNT, SITE_NAMING

rules = Rulebook(deploying_in_turn(PASS_ON))


class NameSite(Action, frozen=True):
    kind = "hunt.name-site"
    site: PieceId


@rules.on(GameStarted)
async def widen_the_table(ref: Referee, _: GameStarted) -> None:
    table = ref.table
    layout = Layout(table.width, table.depth, tuple(table.terrain.values()))
    if (played := as_played(layout, table.settings)) != layout:
        ref.record(TableLaid(played))


def fill_in_what_was_cut_short(ref: Referee) -> None:
    """Hands out zones and an order of turns, if the players have agreed to end those rolls early."""
    table = ref.table
    free = [
        zone for zone in corner_zones(table.width, table.depth, table.settings) if zone.id not in table.zones
    ]
    for side in table.in_play():
        if not table.zone_of(side):
            ref.record(ZoneMarked(replace(free.pop(0), side=side)))
    if not table.order:
        ref.record(OrderSet(table.sides))


@rules.due_in(NAMING_SITES)
def nobody_to_wait_for(situation: Situation) -> Task | None:
    return Task(PASS_ON) if situation.table.active in situation.table.out else None


@rules.task(PASS_ON)
async def pass_on(ref: Referee, _: str) -> None:
    """Passes over a side that has left, in deployment or in naming the hiding places."""
    if ref.table.phase == NAMING_SITES:
        await next_site(ref, ref.table.after(ref.table.active or "")[0])
    else:
        await deployment.pass_on(ref)


def _candidates(table: Table) -> list[PieceId]:
    return [t.id for t in outside(table.terrain.values(), table.zones.values()) if SITE not in t.conditions]


def sites_missing(table: Table) -> int:
    return SITE_COUNT.of(table) - sum(SITE in terrain.conditions for terrain in table.terrain.values())


def _name(ref: Referee, site: PieceId) -> None:
    verdict = ref.rule(Clause.SITES, site, number=SITE_COUNT.of(ref.table) - sites_missing(ref.table) + 1)
    ref.record(ConditionGained(verdict if verdict in _candidates(ref.table) else site, SITE))


async def next_site(ref: Referee, side: Side) -> None:
    """Names the hiding places that need no choice, then asks a side for the next, or starts play."""
    naming = SITE_NAMING.of(ref.table)
    while sites_missing(ref.table) and (left := _candidates(ref.table)):
        if len(left) <= sites_missing(ref.table):
            _name(ref, left[0])
        elif naming == "random":
            roll = await ref.roll(Dice(1, len(left)), Clause.SITES, by_referee=True)
            _name(ref, left[roll.faces[0] - 1])
        else:
            host = next(each for each in ref.table.sides if each not in ref.table.out)
            ref.record(PhaseBegan(NAMING_SITES, host if naming == "host" else side))
            return
    open_first_turn(ref)


@rules.offers_in(NAMING_SITES)
def sites_to_name(situation: Situation, side: Side) -> Iterator[Offer]:
    answers = [{"site": site} for site in _candidates(situation.table)]
    yield Offer(NameSite.kind, answers, args={"left": sites_missing(situation.table)}, rule=Clause.SITES)


@rules.performs(NameSite)
async def name_site(ref: Referee, side: Side, action: NameSite) -> None:
    _name(ref, action.site)
    await next_site(ref, next(iter(ref.table.after(side)), side))


async def check_the_gap(ref: Referee) -> None:
    """Rules on the distance between the armies. If the zones do not ensure it, it is measured or asked."""
    table, least = ref.table, GAP.of(ref.table)
    zones = [zone_shape(zone) for zone in table.zones.values()]
    between = min((gap(one, other) for one, other in combinations(zones, 2)), default=least)
    apart = between >= least
    if not apart:
        field, measure = YesNo("apart", default=True), partial(_all_apart, least)
        fact = Fact("hunt.armies-apart", field, measure, {"needed": Length(least)})
        apart = bool(await ref.fact(table.in_play()[0], fact))
    ref.rule(Clause.DEPLOY_GAP, apart, needed=Length(least), zones=Length(between))


def _all_apart(least: int, table: Table) -> Measurement:
    pairs = combinations(board_of(table).units, 2)
    return Measurement(
        not any(a.side != b.side and within(one, two, least - 1) for (a, one), (b, two) in pairs)
    )
