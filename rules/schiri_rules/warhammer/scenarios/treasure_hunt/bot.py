"""What a bot wants: to find the treasure, to bring it home, and to stop anyone else from doing so."""

from functools import partial

from msgspec.structs import replace

from schiri_rules.geometry.bearings import Vector, to_local, to_table, whole
from schiri_rules.geometry.convex import centre_of, width_of
from schiri_rules.kit import INCH, Piece, PieceId, Pose, Side, Situation, Table, bearing, distance, pose_of

from ...battlefield import bot_for
from ...board.board import board_of
from ...board.contact import surely_touches
from ...bots.aims import Aims, Report
from ...bots.general import General
from ...bots.wayfinding import blockers, in_the_way
from ...screen.movement.declarations import way_to
from ...troops.units import allowance, is_fleeing, rank_bonus, unit_strength
from ...troops.vocabulary import Troop
from .carrying import PickUp
from .names import TREASURE
from .searching import Search
from .setup import NameSite
from .treasure import can_lift, carries, is_dropped, open_sites

CROWDED = 7 * INCH
"""How much further a hiding place seems for each friend that is nearer to it."""
CLOSE = 9 * INCH
FRESH = 0.85
STURDY = 8
"""The unit strength that survives a volley with the treasure in hand."""
DETOUR = 4 * INCH


def carrier(table: Table) -> Piece | None:
    return table.pieces.get(table.carrier_of(TREASURE) or "")


def way_home(table: Table, unit: Piece) -> Vector:
    """A point beyond one of the two table edges of the unit's zone: a near one, with little in the way."""
    zone, here = table.zone_of(unit.side or ""), centre_of(unit)
    if zone is None:
        return here
    margin, beyond = min(2 * INCH, zone.depth / 2), 3 * INCH
    left, right = zone.x + margin, zone.x + zone.width - margin
    low, high = zone.y + margin, zone.y + zone.depth - margin
    out_x, out_y = table.width + beyond if zone.x else -beyond, table.depth + beyond if zone.y else -beyond
    ways: list[Vector] = [(x, out_y) for x in (max(left, min(right, here[0])), (left + right) / 2)]
    ways += [(out_x, y) for y in (max(low, min(high, here[1])), (low + high) / 2)]
    among = blockers(board_of(table), unit, ways[0], width_of(unit) / 2)
    return min(ways, key=lambda way: distance(here, way) + DETOUR * len(in_the_way(here, way, among)))


def _not_fleeing(table: Table, side: Side | None, own: bool) -> list[Piece]:
    return [p for p, _ in board_of(table).units if (p.side == side) == own and not is_fleeing(p)]


def goal_of(table: Table, unit: Piece) -> Vector | None:
    """Where a unit should go: home with the treasure, after it, or to a hiding place. None to stay."""
    here, holder = centre_of(unit), carrier(table)
    if holder and holder.id == unit.id:
        return way_home(table, unit)
    if unit.profile.troop == Troop.WAR_MACHINE or not can_lift(table, unit):
        return None
    if holder and holder.side == unit.side:
        there = centre_of(holder)
        threats = [e for e in _not_fleeing(table, unit.side, False) if distance(centre_of(e), there) < CLOSE]
        threat = min(threats, key=lambda enemy: distance(centre_of(enemy), here), default=None)
        return _out_of_the_way(table, unit, holder) or (centre_of(threat) if threat else None)
    if holder:
        apart = distance(here, centre_of(holder))
        keen = _has_the_stomach(table, unit) or _fights_a_rival(table, unit, holder)
        if keen and apart < 2 * allowance(table, unit) + 4 * INCH:
            return centre_of(holder)
        return _out_of_the_way(table, unit, holder) if apart < CLOSE else None
    if is_dropped(table):
        spot = pose_of(table.pieces[TREASURE]).point
        able = [p for p in _not_fleeing(table, unit.side, True) if can_lift(table, p) and not p.engaged]
        quickest = min(able, key=lambda friend: _turns_to(table, friend, spot), default=unit)
        return spot if quickest.id == unit.id else None
    friends = [centre_of(p) for p in _not_fleeing(table, unit.side, True) if can_lift(table, p)]

    def effort(site: Vector) -> int:
        own = distance(here, site)
        return own + CROWDED * sum(distance(friend, site) < own for friend in friends)

    return min((site.pose.point for site in open_sites(table)), key=effort, default=None)


def _turns_to(table: Table, unit: Piece, spot: Vector) -> float:
    """How many turns a unit needs to get there, and two more if it would soon drop the treasure."""
    frail = unit_strength(table, unit) < STURDY
    return distance(centre_of(unit), spot) / max(1, 2 * allowance(table, unit)) + 2 * frail


def _out_of_the_way(table: Table, unit: Piece, holder: Piece) -> Vector | None:
    """A step aside, for a unit that stands in the carrier's path."""
    start, home = centre_of(holder), way_home(table, holder)
    lane = Pose(*whole(start), bearing(start, home))
    right, ahead = to_local(lane, centre_of(unit))
    berth = (width_of(holder) + width_of(unit)) / 2 + 2 * INCH
    if ahead < 0 or abs(right) > berth:
        return None
    sides = [to_table(lane, way * 2 * berth, ahead) for way in ((1, -1) if right > 0 else (-1, 1))]
    return next(((x, y) for x, y in sides if 0 < x < table.width and 0 < y < table.depth), sides[0])


def _has_the_stomach(table: Table, unit: Piece) -> bool:
    """Whether a unit and its army are fresh enough to seek a fight."""
    army = [piece for piece in table.pieces.values() if piece.side == unit.side]
    left = sum(piece.models for piece in army if not piece.removed and not is_fleeing(piece))
    return unit.models >= FRESH * unit.profile.models and left >= FRESH * sum(p.profile.models for p in army)


def _weight(table: Table, unit: Piece) -> int:
    return unit_strength(table, unit) + 4 * rank_bonus(table, unit)


def _fights_a_rival(table: Table, unit: Piece, enemy: Piece) -> bool:
    return any(table.pieces[foe].side != unit.side for foe in enemy.engaged)


def worth_charging(situation: Situation, unit: Piece, enemy: Piece) -> bool:
    """Whether to charge: a rival's carrier, or one who fights a third, threatens ours or is in the way."""
    table, holder = situation.table, carrier(situation.table)
    if unit.carrier or not can_lift(table, unit):
        return False
    if holder and holder.id == enemy.id:
        wanted = _has_the_stomach(table, unit) or _fights_a_rival(table, unit, enemy)
    elif _fights_a_rival(table, unit, enemy) and not (holder and holder.id == unit.id):
        wanted = True
    elif holder and holder.id != unit.id and holder.side == unit.side:
        wanted = distance(centre_of(enemy), centre_of(holder)) < 2 * CLOSE
    elif (holder is None or holder.id == unit.id) and (goal := goal_of(table, unit)):
        here, there = centre_of(unit), centre_of(enemy)
        between = distance(here, there) + distance(there, goal) < distance(here, goal) + 2 * INCH
        wanted = between and (is_fleeing(enemy) or 3 * _weight(table, unit) >= 2 * _weight(table, enemy))
    else:
        wanted = False
    return wanted and way_to(situation, unit, enemy) is not None


def _holds_back(table: Table, unit: PieceId) -> bool:
    """Pursuit would lead away from the treasure."""
    return is_dropped(table) or carries(table, unit)


def _finds(board: Table, unit: Piece) -> list[Report]:
    if is_dropped(board) and surely_touches(board, unit, TREASURE):
        return [Report(PickUp.kind, {}, unit.id)]
    sites = [site.id for site in open_sites(board) if surely_touches(board, unit, site.id)]
    return [Report(Search.kind, {"site": site}, unit.id) for site in sites]


def _place_the_treasure(before: Table, board: Table) -> None:
    """On the hidden board, a dropped treasure lies where its carrier last stood."""
    if is_dropped(board) and not board.pieces[TREASURE].pose:
        last = carrier(before)
        spot = centre_of(last) if last and last.pose else (board.width / 2, board.depth / 3)
        board.put(replace(board.pieces[TREASURE], pose=Pose(*whole(spot))))


AIMS = Aims(
    goal=goal_of,
    worth_charging=worth_charging,
    is_prized=carries,
    holds_back=_holds_back,
    set_up=(NameSite.kind,),
    actions=(PickUp.kind, Search.kind),
    reports=_finds,
    place_markers=_place_the_treasure,
)

# The hunt's bots, each made from a source of randomness alone.
ScreenBot = partial(General, AIMS)
TableBot = partial(bot_for, AIMS, "table")
make_bot = partial(bot_for, AIMS)
