"""Searching the hiding places."""

from collections.abc import Iterator

from schiri_events.outcomes import ConditionGained, Counted, Entered
from schiri_events.values import Piece, PieceId, RuleId, Side, Terrain, Text
from schiri_projections.table import Table
from schiri_rules.kernel.hooks import About, Casting, Charging, MoveEnded, Moving, Shooting, TurnStarted
from schiri_rules.kernel.offers import Barred, Offer, odds
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation

from ...board.contact import (
    may_touch,
    still_engaged,
    still_touches,
    surely_engaged,
    surely_touches,
    touched_among,
)
from ...happenings import ChargeStruck, Destroyed, Evading, Fleeing, Frenzied, Pending, Weakened
from ...names import MOVEMENT, WHOLE_TURN, Condition, Mark
from ...procedures.bans import units_that_are
from ...procedures.rolling import pick, roll_sum
from ...troops.units import is_fleeing, unit_strength, units_of
from .carrying import take
from .terms import (
    BUSY,
    CLAIMED,
    INTERRUPTED,
    ROLL_WAITS,
    SEARCH_ENGAGED,
    SEARCHED,
    SEARCHES,
    SEARCHING,
    Clause,
)
from .treasure import CERTAIN, CHEST, can_lift, chance_to_find, open_sites, roll_needed

rules = Rulebook()


class Search(Action, frozen=True):
    kind = "hunt.search"
    piece: PieceId
    site: PieceId


def _claimant(table: Table, site: Terrain) -> Piece | None:
    """The unit that came first, unless it is known to have lost the right."""
    unit = table.pieces.get(str(site.conditions.get(CLAIMED)))
    return unit if unit and can_lift(table, unit) and may_touch(table, unit, site.id) else None


def _is_locked(table: Table, site: Terrain, unit: Piece) -> bool:
    first = None if site.conditions.get(CLAIMED, unit.id) == unit.id else _claimant(table, site)
    return first is not None and surely_touches(table, first, site.id)


def _searches_engaged(table: Table, unit: Piece, site: Terrain) -> bool:
    return SEARCH_ENGAGED.of(table) and site.conditions.get(CLAIMED) == unit.id


def _bar(table: Table, unit: Piece, able: bool, site: Terrain) -> RuleId | None:
    """`able` says whether it could lift the treasure."""
    if BUSY in unit.conditions:
        return Clause.SEARCH_BUSY
    if surely_engaged(unit) and not _searches_engaged(table, unit, site):
        return Clause.SEARCH_INTERRUPTED if site.conditions.get(CLAIMED) == unit.id else Clause.SEARCH
    driven = Mark.HALTED in unit.conditions or Condition.STUPID in unit.conditions
    return Clause.SEARCH if driven or not able or _is_locked(table, site, unit) else None


def _sites_at(table: Table, unit: Piece) -> list[Terrain]:
    """The unsearched hiding places that a unit touches. At the table that may be any of them."""
    return [site for site in open_sites(table) if may_touch(table, unit, site.id)]


def _search_offer(table: Table, unit: Piece, sites: list[Terrain]) -> Offer | Barred:
    able = can_lift(table, unit)
    bars = [_bar(table, unit, able, site) for site in sites]
    if answers := [{"site": site.id} for site, rule in zip(sites, bars, strict=True) if not rule]:
        chances = (odds(Text("hunt.odds-to-find"), chance_to_find(table)),)
        return Offer(Search.kind, answers, unit.id, args={"unit": unit.id}, rule=Clause.SEARCH, odds=chances)
    return Barred(Search.kind, bars[0] or Clause.SEARCH, unit.id, {"unit": unit.id})


@rules.offers_in(MOVEMENT, WHOLE_TURN)
def searches(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    table = situation.table
    for unit in units_of(table, side):
        if not is_fleeing(unit) and (sites := _sites_at(table, unit)):
            yield _search_offer(table, unit, sites)


@rules.amends(Pending)
def a_search_is_possible(table: Table, pending: Pending) -> None:
    if not pending.anything and pending.phase == table.phase == MOVEMENT and pending.side == table.active:
        pending.anything = Offer in map(type, searches(pending.situation, pending.side))


@rules.on(MoveEnded)
async def claim_sites(ref: Referee, moved: MoveEnded) -> None:
    table, unit = ref.table, ref.table.pieces[moved.piece]
    reached = _sites_at(table, unit)
    for site in open_sites(table):
        if site in reached:
            if can_lift(table, unit) and not _claimant(table, site):
                ref.record(ConditionGained(site.id, CLAIMED, unit.id))
        elif site.conditions.get(CLAIMED) == unit.id:
            ref.clear(site.id, CLAIMED)


@rules.on(Fleeing, Weakened, Destroyed)
async def give_up_sites(ref: Referee, happening: About) -> None:
    unit = ref.table.pieces[happening.piece]
    if isinstance(happening, Destroyed) or not can_lift(ref.table, unit):
        ref.clear(unit.id, SEARCHING, INTERRUPTED)
        for site in open_sites(ref.table):
            if site.conditions.get(CLAIMED) == unit.id:
                ref.clear(site.id, CLAIMED)


@rules.on(ChargeStruck)
async def interrupt_the_search(ref: Referee, struck: ChargeStruck) -> None:
    table, unit = ref.table, ref.table.pieces[struck.target]
    if not can_lift(table, unit) or INTERRUPTED in unit.conditions:
        return
    free = [site.id for site in open_sites(table) if (_claimant(table, site) or unit).id == unit.id]
    site = unit.conditions.get(SEARCHING) or await touched_among(ref, unit, free, "hunt.at-which-site")
    if site and ref.rule(Clause.SEARCH_INTERRUPTED, True, unit=unit.id, site=site, charger=struck.charger):
        ref.clear(unit.id, SEARCHING)
        ref.record(ConditionGained(unit.id, INTERRUPTED), ConditionGained(str(site), CLAIMED, unit.id))


@rules.performs(Search)
async def search(ref: Referee, side: Side, action: Search) -> None:
    table, site = ref.table, ref.table.terrain[action.site]
    unit, first = table.pieces[action.piece], _claimant(table, site)
    blocked = not _searches_engaged(table, unit, site) and await still_engaged(ref, unit)
    if INTERRUPTED in unit.conditions or blocked:
        if ref.rule(Clause.SEARCH_INTERRUPTED, blocked, unit=unit.id, site=site.id):
            return
        ref.clear(unit.id, INTERRUPTED)
    beaten_to_it = first is not None and first.id != unit.id and await still_touches(ref, first, site.id)
    if not ref.rule(
        Clause.SEARCH, not beaten_to_it, unit=unit.id, site=site.id, unit_strength=unit_strength(table, unit)
    ):
        return
    if ref.rule(Clause.SEARCH_BUSY, True, unit=unit.id):
        ref.record(ConditionGained(unit.id, BUSY))
    if ROLL_WAITS.of(table):
        ref.record(ConditionGained(unit.id, SEARCHING, site.id), ConditionGained(site.id, CLAIMED, unit.id))
    else:
        await roll_for_treasure(ref, unit.id, site.id)


async def roll_for_treasure(ref: Referee, unit: PieceId, site: PieceId) -> None:
    needed, number = roll_needed(ref.table), ref.table.count(SEARCHES) + 1
    roll = None if needed == CERTAIN else await roll_sum(ref, 1, Clause.SEARCH_ROLL, ref.table.pieces[unit])
    found = roll is None or roll >= needed
    found = ref.rule(Clause.SEARCH_ROLL, found, unit=unit, site=site, number=number, needed=needed, roll=roll)
    for closed in open_sites(ref.table) if found else [ref.table.terrain[site]]:
        ref.clear(closed.id, CLAIMED)
    ref.record(Counted(SEARCHES), ConditionGained(site, SEARCHED))
    if found:
        for piece in list(ref.table.pieces):
            ref.clear(piece, SEARCHING, INTERRUPTED)
        ref.record(Entered(CHEST))
        take(ref, unit)


@rules.on(TurnStarted)
async def make_the_rolls_that_waited(ref: Referee, started: TurnStarted) -> None:
    for piece in ref.table.pieces_of(started.side):
        ref.clear(piece.id, BUSY)
    while due := [unit.id for unit in units_of(ref.table, started.side) if SEARCHING in unit.conditions]:
        unit = ref.table.pieces[
            await pick(ref, started.side, "hunt.who-rolls-first", due, Clause.SEARCH_ROLL)
        ]
        site = str(unit.conditions[SEARCHING])
        ref.clear(unit.id, SEARCHING)
        if SEARCHED not in ref.table.terrain[site].conditions:
            await roll_for_treasure(ref, unit.id, site)


rules.forbids(Moving, Charging, Shooting, Casting, Evading, rule=Clause.SEARCH_BUSY)(units_that_are(BUSY))


@rules.forbids(Frenzied, rule=Clause.SEARCH)
def searchers_need_not_charge(table: Table, attempt: Frenzied) -> bool:
    return any(site.conditions.get(CLAIMED) == attempt.piece for site in open_sites(table))


@rules.status
def state_of_the_search(situation: Situation) -> Iterator[Text]:
    table = situation.table
    if table.round and (names := tuple(site.id for site in open_sites(table))):
        needed = roll_needed(table)
        key = "hunt.status-certain" if needed == CERTAIN else "hunt.status-hidden"
        yield Text(key, {"sites": names, "count": len(names), "needed": needed})
