"""Before the first turn: zones, the order of turns, deployment, and naming the hiding places."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from msgspec.structs import replace

from schiri_events.outcomes import ConditionGained, Noted, OrderSet, PhaseBegan, TableLaid, ZoneMarked
from schiri_events.values import Figure, Layout, Length, PieceId, Side, Text
from schiri_projections.table import Table
from schiri_rules.geometry.convex import patch_of
from schiri_rules.geometry.measure import gap, inside_box, within
from schiri_rules.geometry.shapes import zone_shape
from schiri_rules.kernel.dice import Dice
from schiri_rules.kernel.forms import YesNo
from schiri_rules.kernel.hooks import GameStarted
from schiri_rules.kernel.offers import Fact, Measurement, Offer
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation, Task

from ...board.board import board_of
from ...happenings import ArmiesStand, Placed, Placing
from ...names import DEPLOYMENT
from ...procedures.rolling import pick
from ...procedures.turns import FIRST_TURN
from ...screen.deployment import unplaced
from ...troops.units import has
from ...troops.vocabulary import Kind, Trait
from .limits import CORNERS, army_objections, as_played, corner_zones, outside
from .terms import GAP, NAMING_SITES, ORDER, SITE, SITE_COUNT, SITE_NAMING, Clause

CHOOSE_ZONES = "hunt.choose-zones"
SET_ORDER = "hunt.set-order"
START_DEPLOYING = "hunt.start-deploying"
PASS_ON = "hunt.pass-on"
DEPLOYERS = "deployers"
"""The note that lists the sides clockwise, from the first to deploy."""

rules = Rulebook()


class NameSite(Action, frozen=True):
    kind = "hunt.name-site"
    site: PieceId


@rules.on(GameStarted)
async def open_the_hunt(ref: Referee, _: GameStarted) -> None:
    table = ref.table
    layout = Layout(table.width, table.depth, tuple(table.terrain.values()))
    if (played := as_played(layout, table.settings)) != layout:
        ref.record(TableLaid(played))
    for side in table.in_play():
        army = table.armies[side]
        ref.rule(Clause.ARMY, not any(army_objections(army, table.settings)), side=side, points=army.points)
    for task in CHOOSE_ZONES, SET_ORDER, START_DEPLOYING:
        ref.later(task)


@rules.task(CHOOSE_ZONES)
async def choose_zones(ref: Referee, _: str) -> None:
    free = {zone.id: zone for zone in corner_zones(ref.table.width, ref.table.depth, ref.table.settings)}
    areas = {name: Figure("area", zone_shape(zone).outline(), tone="good") for name, zone in free.items()}
    ranking = await ref.roll_off(ref.table.in_play(), Clause.ZONES)
    for side in ranking:
        figures = tuple(areas[name] for name in free)
        choice = await pick(ref, side, "hunt.choose-zone", list(free), Clause.ZONES, figures=figures)
        verdict = ref.rule(Clause.ZONES, choice, side=side, order=tuple(ranking))
        ref.record(ZoneMarked(replace(free.pop(verdict if verdict in free else choice), side=side)))


@rules.task(SET_ORDER)
async def set_order(ref: Referee, _: str) -> None:
    order = await ref.roll_off(ref.table.in_play(), Clause.TURN_ORDER)
    if ORDER.of(ref.table) != ORDER.default:
        slots, taken = [f"slot-{n}" for n in range(1, len(order) + 1)], dict[Side, str]()
        for side in order:
            left = [slot for slot in slots if slot not in taken.values()]
            taken[side] = await pick(ref, side, "hunt.choose-slot", left, Clause.TURN_ORDER)
        order.sort(key=taken.__getitem__)
    first = ref.rule(Clause.TURN_ORDER, order[0], order=tuple(order))
    order.sort(key=lambda side: side != first)
    ref.record(OrderSet((*order, *(side for side in ref.table.sides if side not in order))))


def _fill_in_what_was_cut_short(ref: Referee) -> None:
    """Players may agree to end any action where it stands, these two among them."""
    table = ref.table
    free = [
        zone for zone in corner_zones(table.width, table.depth, table.settings) if zone.id not in table.zones
    ]
    for side in table.in_play():
        if not table.zone_of(side):
            ref.record(ZoneMarked(replace(free.pop(0), side=side)))
    if not table.order:
        ref.record(OrderSet(table.sides))


@rules.task(START_DEPLOYING)
async def start_deploying(ref: Referee, _: str) -> None:
    table = ref.table
    _fill_in_what_was_cut_short(ref)
    owners = [table.zones[corner].side for corner in CORNERS if corner in table.zones]
    clockwise = [side for side in owners if side and side not in table.out]
    counts = {side: sum(piece.kind == Kind.UNIT for piece in table.pieces_of(side)) for side in clockwise}
    most = [side for side in table.sides if counts.get(side) == max(counts.values())]
    start = clockwise.index((await ref.roll_off(most, Clause.DEPLOY_ORDER))[0])
    order = (*clockwise[start:], *clockwise[:start])
    first = ref.rule(Clause.DEPLOY_ORDER, order[0], order=order, counts=tuple(counts[side] for side in order))
    start = order.index(first) if first in order else 0
    ref.record(
        Noted(DEPLOYERS, (*order[start:], *order[:start]), "turn"), PhaseBegan(DEPLOYMENT, order[start])
    )
    for piece in list(table.pieces.values()):
        if has(piece, Trait.SCOUT) and not piece.removed:
            ref.rule(Clause.NO_SCOUTS, True, unit=piece.id)


@rules.forbids(Placing, rule=Clause.ZONES)
def outside_the_zone(table: Table, placing: Placing) -> bool:
    zone = table.zone_of(placing.piece.side or "")
    box = (zone.x, zone.y, zone.x + zone.width, zone.y + zone.depth) if zone else (0, 0, 0, 0)
    return not inside_box(patch_of(placing.piece), *box)


@rules.forbids(Placing, rule=Clause.DEPLOY_GAP)
def too_near_an_enemy(table: Table, placing: Placing) -> bool:
    own, side, least = patch_of(placing.piece), placing.piece.side, GAP.of(table)
    near = board_of(table).units_near(own, least)
    return any(within(own, patch, least - 1) for other, patch in near if other.side != side)


def _deployers(table: Table) -> list[Side]:
    sides = table.notes.get(DEPLOYERS)
    return [str(side) for side in sides] if isinstance(sides, tuple) else []


@rules.on(Placed)
async def next_to_deploy(ref: Referee, placed: Placed) -> None:
    piece = ref.table.pieces[placed.piece]
    if piece.kind != Kind.CHARACTER or not unplaced(ref.table, piece.side or ""):
        await pass_on(ref, "")


@rules.due_in(DEPLOYMENT, NAMING_SITES)
def nobody_to_wait_for(situation: Situation) -> Task | None:
    table = situation.table
    if table.phase == DEPLOYMENT and not unplaced(table, table.active or ""):
        return Task(PASS_ON)
    return Task(PASS_ON) if table.phase == NAMING_SITES and table.active in table.out else None


@rules.task(PASS_ON)
async def pass_on(ref: Referee, _: str) -> None:
    if ref.table.phase == NAMING_SITES:
        await _next_site(ref, ref.table.after(ref.table.active or "")[0])
        return
    sides = _deployers(ref.table)
    after = sides.index(ref.table.active or sides[0]) + 1
    waiting = [side for side in sides[after:] + sides[:after] if unplaced(ref.table, side)]
    if not waiting:
        await armies_stand(ref, ArmiesStand())
    elif waiting[0] != ref.table.active:
        ref.record(PhaseBegan(DEPLOYMENT, waiting[0]))


def _all_apart(least: int, table: Table) -> Measurement:
    pairs = combinations(board_of(table).units, 2)
    return Measurement(
        not any(a.side != b.side and within(one, two, least - 1) for (a, one), (b, two) in pairs)
    )


@rules.on(ArmiesStand)
async def armies_stand(ref: Referee, _: ArmiesStand) -> None:
    table, least = ref.table, GAP.of(ref.table)
    zones = [zone_shape(zone) for zone in table.zones.values()]
    between = min((gap(one, other) for one, other in combinations(zones, 2)), default=least)
    apart = between >= least
    if not apart:
        field, measure = YesNo("apart", default=True), partial(_all_apart, least)
        fact = Fact("hunt.armies-apart", field, measure, {"needed": Length(least)})
        apart = bool(await ref.fact(table.in_play()[0], fact))
    ref.rule(Clause.DEPLOY_GAP, apart, needed=Length(least), zones=Length(between))
    await _next_site(ref, table.in_play()[0])


def _candidates(table: Table) -> list[PieceId]:
    return [t.id for t in outside(table.terrain.values(), table.zones.values()) if SITE not in t.conditions]


def _missing(table: Table) -> int:
    return SITE_COUNT.of(table) - sum(SITE in terrain.conditions for terrain in table.terrain.values())


def _name(ref: Referee, site: PieceId) -> None:
    verdict = ref.rule(Clause.SITES, site, number=SITE_COUNT.of(ref.table) - _missing(ref.table) + 1)
    ref.record(ConditionGained(verdict if verdict in _candidates(ref.table) else site, SITE))


async def _next_site(ref: Referee, side: Side) -> None:
    """Names those that leave no choice, and otherwise hands the word to a side."""
    naming = SITE_NAMING.of(ref.table)
    while _missing(ref.table) and (left := _candidates(ref.table)):
        if len(left) <= _missing(ref.table):
            _name(ref, left[0])
        elif naming == "random":
            roll = await ref.roll(Dice(1, len(left)), Clause.SITES, by_referee=True)
            _name(ref, left[roll.faces[0] - 1])
        else:
            host = next(each for each in ref.table.sides if each not in ref.table.out)
            ref.record(PhaseBegan(NAMING_SITES, host if naming == "host" else side))
            return
    ref.later(FIRST_TURN)


@rules.offers_in(NAMING_SITES)
def sites_to_name(situation: Situation, side: Side) -> Iterator[Offer]:
    answers = [{"site": site} for site in _candidates(situation.table)]
    yield Offer(NameSite.kind, answers, args={"left": _missing(situation.table)}, rule=Clause.SITES)


@rules.performs(NameSite)
async def name_site(ref: Referee, side: Side, action: NameSite) -> None:
    _name(ref, action.site)
    await _next_site(ref, next(iter(ref.table.after(side)), side))


@rules.status
def how_to_deploy(situation: Situation) -> tuple[Text, ...]:
    table = situation.table
    if table.phase == DEPLOYMENT:
        return (
            Text("hunt.status-deploy", {"order": tuple(_deployers(table)), "gap": Length(GAP.of(table))}),
        )
    return (Text("hunt.status-naming", {"left": _missing(table)}),) if table.phase == NAMING_SITES else ()
