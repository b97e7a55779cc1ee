"""What the rules ask about a unit or a character."""

from schiri_events.values import CM, Piece, Side
from schiri_projections.table import Table

from ..names import CHARACTER, UNIT, Mark
from .vocabulary import Stat, Trait, Troop

FLYING_PACE = 100 * CM
FLYING_HALF_PACE = 10 * CM
SHOOTING_RANGE = 30 * CM
ARTILLERY_RANGE = 60 * CM
_PACES: dict[str, int] = {Troop.CAVALRY: 30, Troop.CHARIOT: 30, Troop.ARTILLERY: 10}
_USUAL_PACE = 20


def stat(piece: Piece, name: Stat) -> int:
    return piece.profile.stats.get(name, 0)


def has(piece: Piece, trait: Trait) -> bool:
    return trait in piece.profile.traits


def is_a(piece: Piece, *troops: Troop) -> bool:
    return piece.profile.troop in troops


def flies(piece: Piece) -> bool:
    return Trait.FLYER in piece.profile.traits


def confused(piece: Piece) -> bool:
    return Mark.CONFUSED in piece.conditions


def marked(piece: Piece, mark: str) -> int:
    """The number that one of a piece's conditions holds, or 0."""
    value = piece.conditions.get(mark, 0)
    return value if isinstance(value, int) else 0


def lost_stands(piece: Piece) -> int:
    return max(0, piece.profile.models - piece.models)


def full_pace(piece: Piece) -> int:
    if flies(piece):
        return FLYING_PACE
    return (stat(piece, Stat.PACE) or _PACES.get(piece.profile.troop, _USUAL_PACE)) * CM


def half_pace(piece: Piece) -> int:
    return FLYING_HALF_PACE if flies(piece) else full_pace(piece) // 2


def shooting_range(piece: Piece) -> int:
    heavy = has(piece, Trait.CANNON) or has(piece, Trait.STONE_THROWER)
    return stat(piece, Stat.RANGE) * CM or (ARTILLERY_RANGE if heavy else SHOOTING_RANGE)


def units_of(table: Table, side: Side | None) -> list[Piece]:
    return [piece for piece in table.pieces_of(side) if piece.kind == UNIT]


def characters_of(table: Table, side: Side | None) -> list[Piece]:
    return [piece for piece in table.of_kind(CHARACTER) if piece.side == side]


def companions(table: Table, unit: Piece) -> list[Piece]:
    """The characters that have joined a unit."""
    return [hero for hero in characters_of(table, unit.side) if hero.conditions.get(Mark.JOINED) == unit.id]
