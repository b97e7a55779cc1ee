"""Who can shoot at whom, measured on the board."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from math import dist
from operator import itemgetter
from typing import NamedTuple

from schiri_events.values import INCH, Piece
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import Vector
from schiri_rules.geometry.measure import boxes_within, gap, within
from schiri_rules.kernel.memory import remembered, the_unit
from schiri_rules.kernel.settings import value_of

from ..blows import Part, Who
from ..casualties import SHELTERING_TROOPERS
from ..ground import WOOD, board_of
from ..house_rules import DECLARE_FIRST, SHOOT_INTO_COMBAT
from ..patches import apart, centre_of, holds, length_within, patch_of, terrain_patch
from ..places import bases, occupants
from ..profiles import part, ridden
from ..sight import model_sees, on_hill, sees, sight_line
from ..units import champion, has, members, seventh, skirmishes, units_of
from ..vocabulary import Condition, Kind, Role, Trait, Troop
from .missiles import MISSILE_WEAPONS, Cover, Missile, Shot, Volley, is_large, missile_of, volley

SHELTER_RANGE = 5 * INCH
_COVER_INSIDE = {WOOD: Cover.SOFT, "rubble": Cover.HARD, "ruin": Cover.HARD}
_COVER_BEHIND = {"hedge": Cover.SOFT, "wall": Cover.HARD}


def marksman(piece: Piece) -> Who:
    """Who does the shooting for a model."""
    return Who(piece.id, Part.CREW if part(piece.profile, Role.CREW) else Part.BODY)


def shooters_on(piece: Piece) -> int:
    """A chariot's whole crew shoot."""
    crew = part(piece.profile, Role.CREW)
    return crew.models if crew and piece.profile.troop == Troop.CHARIOT else 1


@remembered(the_unit)
def missiles_in(table: Table, unit: Piece) -> list[Missile]:
    found = []
    for piece in members(table, unit):
        if any(
            not MISSILE_WEAPONS.isdisjoint(line.weapons) for line in (piece.profile, *piece.profile.parts)
        ):
            found.append(missile_of(table, marksman(piece)))
            if champion(piece):
                found.append(missile_of(table, Who(piece.id, Part.CHAMPION)))
    return [missile for missile in found if missile]


def shoots_all_round(unit: Piece) -> bool:
    return has(unit, Trait.FAST_CAVALRY) or unit.profile.troop == Troop.WAR_MACHINE


def must_declare_first(table: Table) -> bool:
    return bool(value_of(table, DECLARE_FIRST))


def is_out_of_bounds(table: Table, shooter: Piece, target: Piece) -> bool:
    """A unit in combat is; unless the players allow it and the fight is between two opponents."""
    ours = any(table.pieces[foe].side == shooter.side for foe in target.engaged)
    return bool(target.engaged) and (ours or not value_of(table, SHOOT_INTO_COMBAT))


def _is_sheltered(table: Table, target: Piece) -> bool:
    if target.kind != Kind.CHARACTER or seventh(table) or is_large(target) or ridden(target.profile):
        return False
    troops = (
        unit for unit in units_of(table, target.side) if unit.pose and unit.models >= SHELTERING_TROOPERS
    )
    return any(within(patch_of(target), patch_of(unit), SHELTER_RANGE) for unit in troops)


def enemies_within(table: Table, unit: Piece, reach: int | None) -> list[Piece]:
    """Nearest first. None stands for any distance."""
    own = patch_of(unit)
    enemies = [(foe, patch) for foe, patch in board_of(table).units if foe.side != unit.side]
    gaps = [
        (apart(own, patch), foe)
        for foe, patch in enemies
        if reach is None or boxes_within(own, patch, reach + 1)
    ]
    return [foe for length, foe in sorted(gaps, key=itemgetter(0)) if reach is None or length <= reach]


def sighted(table: Table, unit: Piece, reach: int | None, all_round: bool) -> Iterator[tuple[Piece, bool]]:
    """The enemies that a unit sees, nearest first, each with whether nearby troops shelter it."""
    nearest = True
    for foe in enemies_within(table, unit, reach):
        if not is_out_of_bounds(table, unit, foe) and sees(table, unit, foe, all_round):
            yield foe, not nearest and _is_sheltered(table, foe)
            nearest = False


def cover_of(table: Table, shooter: Piece, target: Piece) -> Cover:
    """The ground that the target's middle stands on, or an obstacle that it stands behind."""
    eye, middle, best = centre_of(shooter), centre_of(target), Cover.OPEN
    for terrain in table.terrain.values():
        patch = terrain_patch(terrain)
        if terrain.kind in _COVER_INSIDE and holds(patch, middle):
            best = max(best, _COVER_INSIDE[terrain.kind])
        between = terrain.kind in _COVER_BEHIND and length_within(eye, middle, patch) > 0
        if between and within(patch, patch_of(target), INCH):
            best = max(best, _COVER_BEHIND[terrain.kind])
    return best


class _Archer(NamedTuple):
    who: Who
    missile: Missile
    eye: Vector
    far: bool


def _in_range(table: Table, unit: Piece, target: Piece, moved: bool, at_charger: bool) -> Iterator[_Archer]:
    """A charger that starts out of range is shot at as it comes within it."""
    ranks, other = 2 if skirmishes(unit) or on_hill(table, unit) else 1, patch_of(target)
    armed_with = cache(partial(missile_of, table))
    for rank in range(min(ranks, unit.ranks)):
        for who, base in zip(occupants(table, unit, rank), bases(unit, rank), strict=True):
            who = marksman(table.pieces[who.piece]) if who.part == Part.BODY else who
            missile, distance = armed_with(who), gap(base, other)
            if missile and not (missile.cumbersome and moved) and (at_charger or distance <= missile.reach):
                (x0, y0), (x1, y1) = base.corners[:2]
                far = 2 * distance > missile.reach and not missile.handy
                yield _Archer(who, missile, ((x0 + x1) / 2, (y0 + y1) / 2), far)


def _with_sight(table: Table, unit: Piece, target: Piece, archers: list[_Archer]) -> list[_Archer]:
    """Each looks from the middle of its front. If only a corner of the unit sees, the model there shoots."""
    all_round = shoots_all_round(unit)
    seeing = [archer for archer in archers if model_sees(table, unit, archer.eye, target, all_round)]
    if not seeing and archers and (line := sight_line(table, unit, target, all_round)):
        return [min(archers, key=lambda archer: dist(archer.eye, line[0]))]
    return seeing


def volleys(
    table: Table, unit: Piece, target: Piece, multiple: bool, at_charger: bool = False
) -> list[Volley]:
    """One for each group of models that need the same roll."""
    moved = not at_charger and Condition.MOVED in unit.conditions
    groups = Counter[tuple[Who, Missile, bool]]()
    for archer in _with_sight(table, unit, target, list(_in_range(table, unit, target, moved, at_charger))):
        groups[archer.who, archer.missile, archer.far] += shooters_on(table.pieces[archer.who.piece])
    cover = cover_of(table, unit, target)
    return [
        volley(table, who, missile, models, target, Shot(far, moved, at_charger, cover, multiple))
        for (who, missile, far), models in groups.items()
    ]
