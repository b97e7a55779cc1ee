"""What can be told of a model from its piece alone."""

from schiri_events.values import Piece, Side
from schiri_projections.table import Table

from ..names import MARKER, State
from .vocabulary import Stat, Trait, Troop

_MACHINES = frozenset((Troop.REMOTE, Troop.TAG))
_NOT_HUMAN = _MACHINES | {Troop.BEAST}
_WIRED = _MACHINES | {Troop.HEAVY_INFANTRY}


def stat(piece: Piece, name: Stat) -> int:
    return piece.profile.stats.get(name, 0)


def has(piece: Piece, trait: Trait) -> bool:
    return trait in piece.profile.traits


def is_marker(piece: Piece) -> bool:
    return piece.kind == MARKER


def is_conscious(piece: Piece) -> bool:
    return piece.removed is None and State.UNCONSCIOUS not in piece.conditions


def is_machine(piece: Piece) -> bool:
    return piece.profile.troop in _MACHINES


def has_structure(piece: Piece) -> bool:
    return is_machine(piece) or has(piece, Trait.STRUCTURE)


def is_human(piece: Piece) -> bool:
    return piece.profile.troop not in _NOT_HUMAN and not has(piece, Trait.NON_HUMAN)


def is_wired(piece: Piece) -> bool:
    """Whether hacking and E/M can immobilise it."""
    return piece.profile.troop in _WIRED


def is_immobilised(piece: Piece) -> bool:
    held = piece.conditions
    return State.GLUED in held or State.HACKED in held or (State.DISABLED in held and is_wired(piece))


def is_specialist(piece: Piece) -> bool:
    return has(piece, Trait.HACKER) or has(piece, Trait.ENGINEER)


def can_hack(piece: Piece) -> bool:
    return has(piece, Trait.HACKER) and State.DISABLED not in piece.conditions


def are_hostile(one: Piece, other: Piece) -> bool:
    return one.side != other.side


def is_locked(table: Table, piece: Piece) -> bool:
    """Whether it is in close combat with someone who can still fight."""
    return any(is_conscious(table.pieces[foe]) for foe in piece.engaged)


def full_wounds(piece: Piece) -> int:
    return piece.profile.stats.get(Stat.W, 1)


def wounds_left(piece: Piece) -> int:
    return 0 if State.UNCONSCIOUS in piece.conditions else full_wounds(piece) - piece.wounds


def troopers(table: Table, side: Side | None = None) -> list[Piece]:
    """A side's models and markers in play, or those of both sides."""
    if side is not None:
        return table.pieces_of(side)
    return [piece for piece in table.pieces.values() if piece.side and piece.removed is None]


def conscious(table: Table, side: Side | None = None) -> list[Piece]:
    return [piece for piece in troopers(table, side) if is_conscious(piece)]


def starting_force(table: Table, side: Side) -> list[Piece]:
    """Every piece that began the game on that side, whatever has become of it."""
    return [p for p in table.pieces.values() if p.side == side]


def by_id(pieces: list[Piece]) -> list[Piece]:
    """The pieces in the order that breaks ties: A2 comes before A10, and that before B1."""
    return sorted(pieces, key=lambda piece: (piece.id.rstrip("0123456789"), len(piece.id), piece.id))
