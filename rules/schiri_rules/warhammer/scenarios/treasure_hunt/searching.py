"""The machinery of searching: who has the right to a hiding place, and the offers to search."""

from collections.abc import Iterator

from schiri_rules.geometry.convex import patch_of
from schiri_rules.geometry.nearby import Index
from schiri_rules.kernel.hooks import About
from schiri_rules.kernel.offers import Odds, Refusal
from schiri_rules.kit import (
    INCH,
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
    unit = table.pieces.get(str(site.conditions[CLAIMED])) if CLAIMED in site.conditions else None
    return unit if unit and can_lift(table, unit) and may_touch(table, unit, site.id) else None


def _is_locked(table: Table, site: Terrain, unit: Piece) -> bool:
    first = None if site.conditions.get(CLAIMED, unit.id) == unit.id else claimant(table, site)
    return first is not None and surely_touches(table, first, site.id)


def searches_engaged(table: Table, unit: Piece, site: Terrain) -> bool:
    return SEARCH_ENGAGED.of(table) and site.conditions.get(CLAIMED) == unit.id


def _free_to_search(table: Table, unit: Piece, sites: list[Terrain]) -> list[Terrain]:
    """Of the hiding places at which a unit stands, those that it may search."""
    driven = Mark.HALTED in unit.conditions or Condition.STUPID in unit.conditions
    if BUSY in unit.conditions or driven or not can_lift(table, unit):
        return []
    if surely_engaged(unit):
        sites = [site for site in sites if searches_engaged(table, unit, site)]
    return [site for site in sites if not _is_locked(table, site, unit)]


def _bar(table: Table, unit: Piece, site: Terrain) -> RuleId:
    """The rule to cite if a unit may not search a hiding place."""
    if BUSY in unit.conditions:
        return Clause.SEARCH_BUSY
    is_interrupted = surely_engaged(unit) and not searches_engaged(table, unit, site)
    is_its_own = site.conditions.get(CLAIMED) == unit.id
    return Clause.SEARCH_INTERRUPTED if is_interrupted and is_its_own else Clause.SEARCH


def _sites_at(table: Table, unit: Piece, sites: Index[Terrain]) -> list[Terrain]:
    """The hiding places that a unit touches. At the table that may be any of them."""
    if unit.pose is None:
        return sites
    return [site for site in sites.near(patch_of(unit), INCH) if surely_touches(table, unit, site.id)]


@rules.offers_in(MOVEMENT, WHOLE_TURN)
def searches(situation: Situation, side: Side) -> Iterator[Offer | Barred]:
    table, sites = situation.table, open_sites(situation.table)
    chances: tuple[Odds, ...] = ()
    for unit in units_of(table, side) if sites else ():
        if not (reached := _sites_at(table, unit, sites)) or is_fleeing(unit):
            continue
        if answers := [{"site": site.id} for site in _free_to_search(table, unit, reached)]:
            chances = chances or (odds(Text("hunt.odds-to-find"), chance_to_find(table)),)
            yield Offer(
                Search.kind, answers, unit.id, args={"unit": unit.id}, rule=Clause.SEARCH, odds=chances
            )
        else:
            yield Barred(Search.kind, _bar(table, unit, reached[0]), unit.id, {"unit": unit.id})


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
    sites = open_sites(table)
    reached = [site.id for site in _sites_at(table, unit, sites)]
    for site in sites:
        if site.id in reached:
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
