"""The machinery of searching: who has the right to a hiding place, and the offers to search."""

from collections.abc import Iterator

from schiri_rules.kernel.hooks import About
from schiri_rules.kernel.offers import Refusal
from schiri_rules.kit import (
    Action,
    Barred,
    ConditionGained,
    MoveEnded,
    Offer,
    Piece,
    PieceId,
    Referee,
    Rulebook,
    RuleId,
    Side,
    Situation,
    Table,
    Terrain,
    Text,
    odds,
)

from ...board.contact import (
    may_touch,
    surely_engaged,
    surely_touches,
)
from ...happenings import Destroyed, Fleeing, Pending, Weakened
from ...names import MOVEMENT, WHOLE_TURN, Condition, Mark
from ...table.knowledge import spent
from ...troops.units import is_fleeing, units_of
from .names import BUSY, CLAIMED, INTERRUPTED, SEARCHING, Clause
from .settings import SEARCH_ENGAGED
from .treasure import can_lift, chance_to_find, open_sites

rules = Rulebook()


class Search(Action, frozen=True):
    kind = "hunt.search"
    piece: PieceId
    site: PieceId


def claimant(table: Table, site: Terrain) -> Piece | None:
    """The unit that came to a hiding place first, unless it is known to have lost the right to it."""
    unit = table.pieces.get(str(site.conditions.get(CLAIMED)))
    return unit if unit and can_lift(table, unit) and may_touch(table, unit, site.id) else None


def _is_locked(table: Table, site: Terrain, unit: Piece) -> bool:
    first = None if site.conditions.get(CLAIMED, unit.id) == unit.id else claimant(table, site)
    return first is not None and surely_touches(table, first, site.id)


def searches_engaged(table: Table, unit: Piece, site: Terrain) -> bool:
    return SEARCH_ENGAGED.of(table) and site.conditions.get(CLAIMED) == unit.id


def _bar(table: Table, unit: Piece, site: Terrain) -> RuleId | None:
    """The rule that keeps a unit from searching a hiding place."""
    if BUSY in unit.conditions:
        return Clause.SEARCH_BUSY
    if surely_engaged(unit) and not searches_engaged(table, unit, site):
        return Clause.SEARCH_INTERRUPTED if site.conditions.get(CLAIMED) == unit.id else Clause.SEARCH
    driven = Mark.HALTED in unit.conditions or Condition.STUPID in unit.conditions
    return Clause.SEARCH if driven or not can_lift(table, unit) or _is_locked(table, site, unit) else None


def _sites_at(table: Table, unit: Piece) -> list[Terrain]:
    """The unsearched hiding places that a unit touches. At the table that may be any of them."""
    return [site for site in open_sites(table) if may_touch(table, unit, site.id)]


def _search_offer(table: Table, unit: Piece, sites: list[Terrain]) -> Offer | Barred:
    bars = [_bar(table, unit, site) for site in sites]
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


@rules.doubts(Search)
def too_late_to_search(situation: Situation, side: Side, report: Search) -> Iterator[Refusal]:
    """Whether the unit is still fighting is asked as it searches."""
    if situation.table.phase == WHOLE_TURN:
        yield from spent(situation.table.pieces[report.piece])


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
            if can_lift(table, unit) and not claimant(table, site):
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
