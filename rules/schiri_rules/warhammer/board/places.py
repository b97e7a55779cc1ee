"""Where each model of a unit stands."""

from schiri_events.values import Piece
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import Vector, to_table
from schiri_rules.geometry.convex import Patch
from schiri_rules.geometry.frames import axis
from schiri_rules.geometry.shapes import pose_of

from ..troops.blows import Part, Who
from ..troops.units import champion, characters_in, frontage


def rank_size(unit: Piece, rank: int) -> int:
    files = frontage(unit)
    return max(0, min(files, unit.models + unit.guests - rank * files))


def bases(unit: Piece, rank: int) -> list[Patch]:
    """The bases of one rank, from the left. A short rank is centred."""
    pose, base, size = pose_of(unit), unit.profile.base, rank_size(unit, rank)
    front, back = base.depth * (0.5 - rank), base.depth * (-0.5 - rank)
    edges = [(file - size / 2) * base.width for file in range(size + 1)]
    fronts: list[Vector] = [to_table(pose, edge, front) for edge in edges]
    backs: list[Vector] = [to_table(pose, edge, back) for edge in edges]
    (dx, dy), half, deep = axis(pose.facing), base.width / 2, base.depth / 2
    found = []
    for n in range(size):
        (x0, y0), (x1, y1) = fronts[n], backs[n + 1]
        frame = (x0 + x1) / 2, (y0 + y1) / 2, dx, dy, half, deep
        found.append(Patch([fronts[n], fronts[n + 1], backs[n + 1], backs[n]], frame))
    return found


def leaders(table: Table, unit: Piece) -> list[Who]:
    """Those with a place of their own in the front rank: characters, then the champion."""
    found = [Who(hero.id) for hero in characters_in(table, unit)]
    return [*found, Who(unit.id, Part.CHAMPION)] if champion(unit) else found


def occupants(table: Table, unit: Piece, rank: int) -> list[Who]:
    """Who stands in one rank, from the left. Leaders stand in the middle of the front rank."""
    size = rank_size(unit, rank)
    named = leaders(table, unit)[:size] if rank == 0 else []
    left = (size - len(named)) // 2
    return [Who(unit.id)] * left + named + [Who(unit.id)] * (size - left - len(named))
