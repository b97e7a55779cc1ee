"""Who can shoot at whom, measured on the board."""

from collections import Counter
from collections.abc import Iterator

from schiri_events.values import INCH, Piece
from schiri_projections.table import Table
from schiri_rules.geometry.measure import gap, within

from ..blows import Part, Who
from ..casualties import SHELTERING_TROOPERS
from ..ground import WOOD
from ..house_rules import DECLARE_FIRST, SHOOT_INTO_COMBAT, setting
from ..patches import centre_of, holds, length_within, patch_of, terrain_patch
from ..places import bases, occupants
from ..sight import in_arc, model_sees, on_hill, sees
from ..units import has, members, part, ridden, seventh, skirmishes, units_of
from ..vocabulary import Condition, Kind, Role, Trait, Troop
from .missiles import MISSILE_WEAPONS, Cover, Missile, Shot, Volley, is_large, missile_of, volley

SHELTER_RANGE = 5 * INCH
_COVER_INSIDE = {WOOD: Cover.SOFT, "rubble": Cover.HARD, "ruin": Cover.HARD}
_COVER_BEHIND = {"hedge": Cover.SOFT, "wall": Cover.HARD}


def marksman(piece: Piece) -> Who:
    """Who does the shooting for a model."""
    return Who(piece.id, Part.CREW if part(piece.profile, Role.CREW) else Part.BODY)


def missiles_in(table: Table, unit: Piece) -> list[Missile]:
    found = []
    for piece in members(table, unit):
        if any(
            not MISSILE_WEAPONS.isdisjoint(line.weapons) for line in (piece.profile, *piece.profile.parts)
        ):
            found += [missile_of(table, who) for who in (marksman(piece), Who(piece.id, Part.CHAMPION))]
    return [missile for missile in found if missile]


def shoots_all_round(unit: Piece) -> bool:
    return has(unit, Trait.FAST_CAVALRY) or unit.profile.troop == Troop.WAR_MACHINE


def must_declare_first(table: Table) -> bool:
    return bool(setting(table, DECLARE_FIRST))


def is_out_of_bounds(table: Table, shooter: Piece, target: Piece) -> bool:
    """A unit in combat is; unless the players allow it and the fight is between two opponents."""
    ours = any(table.pieces[foe].side == shooter.side for foe in target.engaged)
    return bool(target.engaged) and (ours or not setting(table, SHOOT_INTO_COMBAT))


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
    enemies = [foe for foe in table.enemies_of(unit.side) if foe.pose]
    near = [foe for foe in enemies if reach is None or within(own, patch_of(foe), reach)]
    return sorted(near, key=lambda foe: gap(own, patch_of(foe)))


def sighted(table: Table, unit: Piece, reach: int | None, all_round: bool) -> Iterator[tuple[Piece, bool]]:
    """The enemies that a unit sees, nearest first, each with whether nearby troops shelter it."""
    nearest = True
    for foe in enemies_within(table, unit, reach):
        if is_out_of_bounds(table, unit, foe) or not (all_round or in_arc(unit, foe)):
            continue
        if sees(table, unit, foe, all_round):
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


def volleys(
    table: Table, unit: Piece, target: Piece, multiple: bool, at_charger: bool = False
) -> list[Volley]:
    """Model by model. A charger that starts out of range is shot at as it comes within it."""
    all_round = shoots_all_round(unit) or skirmishes(unit)
    ranks = 2 if skirmishes(unit) or on_hill(table, unit) else 1
    moved = not at_charger and Condition.MOVED in unit.conditions
    shooting, missiles, other = Counter[tuple[Who, bool]](), dict[Who, Missile | None](), patch_of(target)
    for rank in range(min(ranks, unit.ranks)):
        for who, base in zip(occupants(table, unit, rank), bases(unit, rank), strict=True):
            piece = table.pieces[who.piece]
            who = marksman(piece) if who.part == Part.BODY else who
            missile = missiles[who] if who in missiles else missiles.setdefault(who, missile_of(table, who))
            if missile is None or (missile.cumbersome and moved):
                continue
            distance = gap(base, other)
            (left, top), (right, bottom) = base.corners[:2]
            eyes = [((left + right) / 2, (top + bottom) / 2), *base.corners[: 4 if all_round else 2]]
            in_range = at_charger or distance <= missile.reach
            if in_range and any(model_sees(table, unit, eye, target, all_round) for eye in eyes):
                crew = part(piece.profile, Role.CREW) if piece.profile.troop == Troop.CHARIOT else None
                shooting[who, 2 * distance > missile.reach and not missile.handy] += (
                    crew.models if crew else 1
                )
    cover = cover_of(table, unit, target)
    return [
        volley(table, who, missile, models, target, Shot(far, moved, at_charger, cover, multiple))
        for (who, far), models in shooting.items()
        if (missile := missiles[who])
    ]
