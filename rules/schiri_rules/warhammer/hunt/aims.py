"""What a bot wants: to find the treasure, to bring it home, and to stop anyone else from doing so."""

from schiri_events.values import INCH, Piece, Side
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import Vector, advance, bearing, distance
from schiri_rules.kernel.rulebook import Situation

from ..ground import board_of
from ..movement.declarations import way_to
from ..patches import centre_of, pose_of, width_of
from ..units import allowance, is_fleeing, rank_bonus, unit_strength
from ..vocabulary import Troop
from .terms import TREASURE
from .treasure import can_lift, is_dropped, open_sites

CROWDED = 7 * INCH
"""How much further a hiding place seems for each friend that is nearer to it."""
CLOSE = 9 * INCH


def carrier(table: Table) -> Piece | None:
    return table.pieces.get(table.carrier_of(TREASURE) or "")


def way_home(table: Table, unit: Piece) -> Vector:
    """A point beyond the nearer of the two table edges of the unit's zone."""
    zone, (x, y) = table.zone_of(unit.side or ""), centre_of(unit)
    if zone is None:
        return x, y
    margin, beyond = min(width_of(unit) / 2 + INCH, zone.depth / 2), 3 * INCH
    along = max(zone.x + margin, min(zone.x + zone.width - margin, x))
    up = max(zone.y + margin, min(zone.y + zone.depth - margin, y))
    ways = (
        (along, table.depth + beyond if zone.y else -beyond),
        (table.width + beyond if zone.x else -beyond, up),
    )
    return min(ways, key=lambda way: distance((x, y), way))


def _steady(table: Table, side: Side | None, own: bool) -> list[Piece]:
    return [p for p, _ in board_of(table).units if (p.side == side) == own and not is_fleeing(p)]


def goal_of(table: Table, unit: Piece) -> Vector | None:
    """None to stay."""
    here, holder = centre_of(unit), carrier(table)
    if holder and holder.id == unit.id:
        return way_home(table, unit)
    if unit.profile.troop == Troop.WAR_MACHINE or not can_lift(table, unit):
        return None
    if holder and holder.side == unit.side:
        there = centre_of(holder)
        threats = [e for e in _steady(table, unit.side, False) if distance(centre_of(e), there) < 2 * CLOSE]
        threat = min(threats, key=lambda enemy: distance(centre_of(enemy), here), default=None)
        return centre_of(threat) if threat else _out_of_the_way(table, unit, holder)
    if holder:
        apart, home = distance(here, centre_of(holder)), way_home(table, holder)
        lead = 0 if holder.engaged or apart < CLOSE else allowance(table, holder)
        return advance(pose_of(holder), lead, bearing(centre_of(holder), home)).point
    if is_dropped(table):
        return pose_of(table.pieces[TREASURE]).point
    friends = [centre_of(p) for p in _steady(table, unit.side, True) if can_lift(table, p)]

    def effort(site: Vector) -> int:
        own = distance(here, site)
        return own + CROWDED * sum(distance(friend, site) < own for friend in friends)

    return min((site.pose.point for site in open_sites(table)), key=effort, default=None)


def _out_of_the_way(table: Table, unit: Piece, holder: Piece) -> Vector | None:
    home = way_home(table, holder)
    ahead = distance(centre_of(unit), home) < distance(centre_of(holder), home)
    return (table.width / 2, table.depth / 2) if ahead else None


def _weight(table: Table, unit: Piece) -> int:
    return unit_strength(table, unit) + 4 * rank_bonus(table, unit)


def worth_charging(situation: Situation, unit: Piece, enemy: Piece) -> bool:
    """A carrier always is. So is whoever threatens the own carrier, or stands between a unit and its goal."""
    table, holder = situation.table, carrier(situation.table)
    if unit.carrier or not can_lift(table, unit):
        return False
    if holder and holder.id == enemy.id:
        wanted = True
    elif holder and holder.id != unit.id and holder.side == unit.side:
        wanted = distance(centre_of(enemy), centre_of(holder)) < 2 * CLOSE
    elif goal := goal_of(table, unit):
        here, there = centre_of(unit), centre_of(enemy)
        in_the_way = distance(here, there) + distance(there, goal) < distance(here, goal) + 2 * INCH
        wanted = in_the_way and (is_fleeing(enemy) or 3 * _weight(table, unit) >= 2 * _weight(table, enemy))
    else:
        wanted = False
    return wanted and way_to(situation, unit, enemy) is not None
