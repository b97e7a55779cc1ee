"""Which units fight together, and how they stand to one another."""

from math import floor

from msgspec import Struct

from schiri_events.values import INCH, Piece, PieceId, Pose, Side
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import advance, bearing, whole
from schiri_rules.geometry.convex import centre_of, length_within, patch_of, width_of
from schiri_rules.geometry.measure import SLACK, within
from schiri_rules.geometry.nearby import patches_near

from ...board.sight import extent_from, face_touched, on_hill
from ...board.terrain import Landscape
from ...names import Condition, Face
from ...troops.units import frontage, is_fleeing

IN_COMBAT = "in-combat"
"""For the rest of the phase, the number of the combat that a piece has fought in."""


class Front(Struct, frozen=True):
    """How many of a unit's models touch a foe, and on which of its own sides."""

    unit: PieceId
    foe: PieceId
    models: int
    face: Face = Face.FRONT


class Melee(Struct, frozen=True):
    """One combat in the turn of `side`. Blows pass only along its `fronts`."""

    side: Side
    units: tuple[PieceId, ...]
    fronts: tuple[Front, ...]
    high: tuple[PieceId, ...] = ()
    """The units that stand on a hill."""

    def fronts_of(self, unit: PieceId) -> list[Front]:
        return [front for front in self.fronts if front.unit == unit]

    def face(self, unit: PieceId, foe: PieceId) -> Face:
        for front in self.fronts:
            if front.unit == unit and front.foe == foe:
                return front.face
        return Face.FRONT


def _may_join(piece: Piece) -> bool:
    """Whether a piece fights now. A pursuer that has run into a later combat fights a second time."""
    return not is_fleeing(piece) and (
        IN_COMBAT not in piece.conditions or Condition.CHARGED in piece.conditions
    )


def _opponents(table: Table, side: Side, piece: Piece) -> list[Piece]:
    pieces, own = table.pieces, piece.side == side
    return [foe for name in piece.engaged if ((foe := pieces[name]).side == side) != own and _may_join(foe)]


def _has_yet_to_fight(table: Table, unit: Piece) -> bool:
    def is_fresh(piece: Piece) -> bool:
        return IN_COMBAT not in piece.conditions and not is_fleeing(piece)

    foes = (table.pieces[name] for name in unit.engaged)
    return is_fresh(unit) and any(foe.side != unit.side and is_fresh(foe) for foe in foes)


def combats_to_fight(table: Table, side: Side) -> list[tuple[PieceId, ...]]:
    """The combats that a side has yet to fight, each as its units, one of the side's own first."""
    combats: list[tuple[PieceId, ...]] = []
    taken: list[PieceId] = []
    for unit in table.pieces.values():
        if unit.engaged and unit.side == side and unit.id not in taken and _has_yet_to_fight(table, unit):
            linked = [unit.id]
            for member in linked:
                for foe in _opponents(table, side, table.pieces[member]):
                    if foe.id not in linked:
                        linked.append(foe.id)
            combats.append(tuple(linked))
            taken += linked
    return combats


def _places(unit: Piece, foe: Piece, face: Face) -> list[tuple[int, int]]:
    """The rank and file of each model that touches the foe, corner to corner included."""
    base, files = unit.profile.base, frontage(unit)
    left, right, back, front = extent_from(unit, foe)
    across = face in (Face.FRONT, Face.REAR)
    if across:
        half = base.width * files / 2
        start, end, size, count = left + half, right + half, base.width, files
    else:
        start, end, size, count = base.depth / 2 - front, base.depth / 2 - back, base.depth, unit.ranks
    first = min(count - 1, max(0, floor((start - SLACK) / size)))
    last = max(first, min(count - 1, floor((end + SLACK) / size)))
    if across:
        return [(0 if face == Face.FRONT else unit.ranks - 1, file) for file in range(first, last + 1)]
    return [(rank, 0 if face == Face.LEFT else files - 1) for rank in range(first, last + 1)]


def _fronts(table: Table, unit: Piece, foes: list[Piece]) -> list[Front]:
    """A model that touches two foes fights the one to its front, else the first."""
    if len(foes) == 1:
        face = face_touched(unit, foes[0])
        return [
            Front(
                unit.id, foes[0].id, min(len(_places(unit, foes[0], face)), unit.models + unit.guests), face
            )
        ]
    faces = {foe.id: face_touched(unit, foe) for foe in foes}
    taken: set[tuple[int, int]] = set()
    fronts = []
    for foe in sorted(foes, key=lambda foe: faces[foe.id] != Face.FRONT):
        free = set(_places(unit, foe, faces[foe.id])) - taken
        fronts.append(
            Front(unit.id, foe.id, min(len(free), unit.models + unit.guests - len(taken)), faces[foe.id])
        )
        taken |= set(sorted(free)[: fronts[-1].models])
    return fronts


def survey(table: Table, side: Side, units: tuple[PieceId, ...]) -> Melee:
    pieces = [table.pieces[unit] for unit in units]
    fronts = [
        front
        for piece in pieces
        for front in _fronts(table, piece, [foe for foe in _opponents(table, side, piece) if foe.id in units])
    ]
    return Melee(side, units, tuple(fronts), tuple([piece.id for piece in pieces if on_hill(table, piece)]))


def _touching(unit: Piece, width: int) -> int:
    """The most models that can touch an edge so long, corners included."""
    return min(frontage(unit), width // unit.profile.base.width + 2)


def _front_to(unit: Piece, foe: Piece, own: Face, foes: Face) -> Front:
    length = foe.ranks * foe.profile.base.depth if foes in (Face.LEFT, Face.RIGHT) else width_of(foe)
    if own in (Face.LEFT, Face.RIGHT):
        return Front(unit.id, foe.id, min(unit.ranks, length // unit.profile.base.depth + 2), own)
    return Front(unit.id, foe.id, _touching(unit, length), own)


def imagine(unit: Piece, foe: Piece, own: Face = Face.FRONT, foes: Face = Face.FRONT) -> Melee:
    """Two units that are not on a board, with as many models in touch as can be. Each is met on that side."""
    fronts = _front_to(unit, foe, own, foes), _front_to(foe, unit, foes, own)
    return Melee(unit.side or "", (unit.id, foe.id), fronts)


def holds_obstacle(table: Table, defender: Piece, attacker: Piece) -> bool:
    """Whether a wall or hedge that the defender stands at runs between the two."""
    if defender.pose is None or attacker.pose is None:
        return False
    own = patch_of(defender)
    walls = patches_near(own, INCH + 1, table.landscape(Landscape).obstacles)
    if not walls:
        return False
    start, middle = centre_of(defender), centre_of(attacker)
    beyond = advance(Pose(*whole(middle)), INCH, bearing(start, middle)).point
    return any(length_within(start, beyond, wall) > 0 and within(wall, own, INCH) for wall in walls)
