"""Who can shoot at whom, measured on the board."""

from collections.abc import Iterator
from math import dist, hypot

from schiri_events.values import INCH, Piece
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import Vector, whole
from schiri_rules.geometry.convex import Patch, apart, centre_of, hides, holds, patch_of, terrain_patch
from schiri_rules.geometry.frames import axis, distance_between
from schiri_rules.geometry.measure import within
from schiri_rules.geometry.shapes import pose_of

from ..mends import ALL_RANKS_AT_LARGE, FAST_CAVALRY_SHOTS, SHELTER_BY_SIZE, WHOLLY_IN_COVER
from ..names import Condition
from ..settings import SHOOT_INTO_COMBAT
from ..troops.blows import Part, Who
from ..troops.missiles import Cover, Missile, Shot, Volley, has_missiles, is_large, missile_of, volley
from ..troops.profiles import nature_of, ridden
from ..troops.units import SHELTERING_TROOPERS, champion, has, members, seventh, skirmishes, stature, units_of
from ..troops.vocabulary import Kind, Trait, Troop
from .board import Board, Standing, board_of
from .places import bases, occupants, rank_size
from .sight import Lookout, on_hill, sees
from .terrain import WOOD

SHELTER_RANGE = 5 * INCH
_COVER_INSIDE = {WOOD: Cover.SOFT, "rubble": Cover.HARD, "ruin": Cover.HARD}
_COVER_BEHIND = {"hedge": Cover.SOFT, "wall": Cover.HARD}


def marksman(piece: Piece) -> Who:
    """Who does the shooting for a model."""
    return Who(piece.id, Part.CREW) if nature_of(piece.profile).crew else Who(piece.id)


def shooters_on(piece: Piece) -> int:
    """How many shoot from one model: a chariot's whole crew, otherwise one."""
    crew = nature_of(piece.profile).crew
    return crew.models if crew and piece.profile.troop == Troop.CHARIOT else 1


def missiles_in(table: Table, unit: Piece) -> list[Missile]:
    found = []
    for piece in members(table, unit):
        if has_missiles(piece.profile):
            if missile := missile_of(table, marksman(piece)):
                found.append(missile)
            if champion(piece) and (missile := missile_of(table, Who(piece.id, Part.CHAMPION))):
                found.append(missile)
    return found


def shoots_all_round(unit: Piece) -> bool:
    nature = nature_of(unit.profile)
    return nature.machine or Trait.FAST_CAVALRY in nature.traits


def is_out_of_bounds(table: Table, shooter: Piece, target: Piece) -> bool:
    """Whether a target is safe for being in combat. A house rule allows a fight between two opponents."""
    if not target.engaged:
        return False
    allowed = SHOOT_INTO_COMBAT.of(table)
    return not allowed or any(table.pieces[foe].side == shooter.side for foe in target.engaged)


def shelters(table: Table, unit: Piece, character: Piece) -> bool:
    """Whether a unit has enough models, and large enough ones, for a character to be lost among them."""
    stands_out = stature(character.profile) > stature(unit.profile) and SHELTER_BY_SIZE.in_force(table)
    return unit.models >= SHELTERING_TROOPERS and not stands_out


def _is_sheltered(table: Table, target: Piece) -> bool:
    if target.kind != Kind.CHARACTER or seventh(table) or is_large(target) or ridden(target.profile):
        return False
    troops = (unit for unit in units_of(table, target.side) if unit.pose and shelters(table, unit, target))
    return any(within(patch_of(target), patch_of(unit), SHELTER_RANGE) for unit in troops)


def is_in_reach(one: Patch, other: Patch, reach: int) -> bool:
    """Whether two outlines are within a range of each other."""
    between = hypot(other.x - one.x, other.y - one.y)
    return between <= reach or (between - one.span - other.span <= reach + 1 and apart(one, other) <= reach)


def _nearest_first(own: Patch, units: list[Standing]) -> list[Piece]:
    if len(units) > 1:
        units.sort(key=lambda entry: apart(own, entry[1]))
    return [unit for unit, _ in units]


def _enemies(board: Board, unit: Piece) -> list[Standing]:
    return [entry for entry in board.units if entry[0].side != unit.side]


def enemies_within(table: Table, unit: Piece, reach: int | None) -> list[Piece]:
    """The enemies within reach, nearest first. A reach of None stands for any distance."""
    own, foes = patch_of(unit), _enemies(board_of(table), unit)
    return _nearest_first(own, [foe for foe in foes if reach is None or is_in_reach(own, foe[1], reach)])


def in_sight(
    table: Table, unit: Piece, reach: int | None, all_round: bool, likeliest_first: bool = False
) -> Iterator[Standing]:
    """The enemies that a unit sees and may aim at, in the board's order or from the nearest middle on."""
    board = board_of(table)
    lookout, foes = Lookout(board, unit.id, all_round), _enemies(board, unit)
    own = lookout.patch
    if likeliest_first:
        foes.sort(key=lambda foe: hypot(foe[1].x - own.x, foe[1].y - own.y))
    for foe, patch in foes:
        in_range = reach is None or is_in_reach(own, patch, reach)
        if in_range and not is_out_of_bounds(table, unit, foe) and lookout.line_to(foe.id):
            yield foe, patch


def has_a_target(table: Table, unit: Piece, reach: int | None, all_round: bool) -> bool:
    """Whether any enemy is `in_sight`. The nearest of them is never sheltered."""
    return any(in_sight(table, unit, reach, all_round, likeliest_first=True))


def sighted(
    table: Table, unit: Piece, reach: int | None, all_round: bool, at_a_glance: bool = False
) -> list[tuple[Piece, bool]]:
    """Those `in_sight`, nearest first, each with whether nearby troops shelter it.

    `at_a_glance` only the first is certain, and the others are merely in reach and in the arc.
    """
    if at_a_glance:
        near = [foe for foe in enemies_within(table, unit, reach) if not is_out_of_bounds(table, unit, foe)]
        return [
            (foe, False) for foe in Lookout(board_of(table), unit.id, all_round).from_the_first_seen(near)
        ]
    foes = _nearest_first(patch_of(unit), list(in_sight(table, unit, reach, all_round)))
    return [(foe, foe is not foes[0] and _is_sheltered(table, foe)) for foe in foes]


def _is_partly_exposed(table: Table, shooter: Piece, target: Piece, cover: Patch) -> bool:
    """Whether a model at a corner of the target stands neither in the cover nor behind it."""
    if not WHOLLY_IN_COVER.in_force(table):
        return False
    ranks = [bases(target, rank) for rank in {0, target.ranks - 1}]
    spots = [base.centre for rank in ranks for base in (*rank[:1], *rank[-1:])]
    return not all(holds(cover, spot) or hides(cover, centre_of(shooter), spot) for spot in spots)


def cover_of(table: Table, shooter: Piece, target: Piece) -> Cover:
    """A target's cover, from the ground under its middle or an obstacle that it stands behind."""
    other, middle, best = patch_of(target), centre_of(target), Cover.OPEN
    for terrain in table.terrain.values():
        if terrain.kind in _COVER_INSIDE:
            patch = terrain_patch(terrain)
            if holds(patch, middle) and not _is_partly_exposed(table, shooter, target, patch):
                best = max(best, _COVER_INSIDE[terrain.kind])
        elif terrain.kind in _COVER_BEHIND:
            patch = terrain_patch(terrain)
            behind = within(patch, other, INCH) and hides(patch, centre_of(shooter), middle)
            if behind and not _is_partly_exposed(table, shooter, target, patch):
                best = max(best, _COVER_BEHIND[terrain.kind])
    return best


_Group = tuple[Who, Missile, bool]
"""Who shoots, with what, and whether at long range."""


def ranges(unit: Piece, rank: int, other: Patch) -> Iterator[tuple[Vector, int]]:
    """From the left: the middle of each model's front, and how far its base is from the other."""
    pose, base, size = pose_of(unit), unit.profile.base, rank_size(unit, rank)
    (dx, dy), half, deep = axis(pose.facing), base.width / 2, base.depth / 2
    step_x, step_y, frame = dy * base.width, -dx * base.width, other.frames[0]
    left, back = (1 - size) / 2, rank * base.depth
    first_x, first_y = pose.x - dx * back + left * step_x, pose.y - dy * back + left * step_y
    for file in range(size):
        x, y = first_x + file * step_x, first_y + file * step_y
        yield (x + dx * deep, y + dy * deep), round(distance_between((x, y, dx, dy, half, deep), frame))


def _in_range(
    table: Table, unit: Piece, target: Piece, moved: bool, at_charger: bool
) -> list[tuple[Vector, _Group]]:
    """The shooters in range, each with where it looks from. A charger is shot at as it comes in range."""
    ranks, other = 2 if unit.ranks > 1 and (skirmishes(unit) or on_hill(table, unit)) else 1, patch_of(target)
    if is_large(target) and ALL_RANKS_AT_LARGE.in_force(table):
        ranks = unit.ranks
    archers, last, missile = [], None, None
    for rank in range(ranks):
        for model, (eye, distance) in zip(
            occupants(table, unit, rank), ranges(unit, rank, other), strict=True
        ):
            if model != last:
                who = marksman(table.pieces[model.piece]) if model.part == Part.BODY else model
                last, missile = model, missile_of(table, who)
            if missile and not (missile.cumbersome and moved) and (at_charger or distance <= missile.reach):
                archers.append((eye, (who, missile, missile.is_far(distance) and not missile.handy)))
    return archers


def _with_sight(
    table: Table, unit: Piece, target: Piece, archers: list[tuple[Vector, _Group]]
) -> list[_Group]:
    """The shooters that see the target. If only a corner of the unit sees it, the model there shoots."""
    lookout = Lookout(board_of(table), unit.id, shoots_all_round(unit))
    vista = lookout.vista_of(target.id)
    seeing = [group for eye, group in archers if vista.line_from((eye,))]
    if not seeing and archers and (line := lookout.line_to(target.id)):
        return [min(archers, key=lambda archer: dist(archer[0], whole(line[0])))[1]]
    return seeing


def _is_left_behind(table: Table, unit: Piece, shooter: Piece, target: Piece) -> bool:
    """A character in fast cavalry shoots neither after a march nor all round, unless he is fast himself."""
    guest = has(unit, Trait.FAST_CAVALRY) and not has(shooter, Trait.FAST_CAVALRY)
    if not (guest and FAST_CAVALRY_SHOTS.in_force(table)):
        return False
    return Condition.MARCHED in unit.conditions or not sees(table, unit, target)


def volleys(
    table: Table, unit: Piece, target: Piece, multiple: bool, at_charger: bool = False
) -> list[Volley]:
    """A unit's shots, as one volley for each group of models that need the same roll."""
    moved = not at_charger and Condition.MOVED in unit.conditions
    groups = _with_sight(table, unit, target, _in_range(table, unit, target, moved, at_charger))
    cover, found = cover_of(table, unit, target), []
    for group in dict.fromkeys(groups):
        who, missile, far = group
        if _is_left_behind(table, unit, table.pieces[who.piece], target):
            continue
        models = groups.count(group) * shooters_on(table.pieces[who.piece])
        found.append(
            volley(table, who, missile, models, target, Shot(far, moved, at_charger, cover, multiple))
        )
    return found
