"""What can be told of a model from its piece alone."""

from functools import lru_cache

from schiri_events.values import Piece, PieceId, Side
from schiri_projections.table import Table

from ..names import MARKER, State
from .vocabulary import Stat, Trait, Troop

_MACHINES = frozenset((Troop.REMOTE, Troop.TAG))
_NOT_HUMAN = _MACHINES | {Troop.BEAST}
_WIRED = _MACHINES | {Troop.HEAVY_INFANTRY}
_HOLDING = frozenset((State.GLUED, State.HACKED))
_UNCONSCIOUS = State.UNCONSCIOUS.value
_HACKER, _NON_HUMAN = Trait.HACKER.value, Trait.NON_HUMAN.value


def stat(piece: Piece, name: Stat) -> int:
    return piece.profile.stats.get(name, 0)


def has(piece: Piece, trait: Trait) -> bool:
    return trait in piece.profile.traits


def is_marker(piece: Piece) -> bool:
    return piece.kind == MARKER


def is_conscious(piece: Piece) -> bool:
    return piece.removed is None and _UNCONSCIOUS not in piece.conditions


def is_machine(piece: Piece) -> bool:
    return piece.profile.troop in _MACHINES


def has_structure(piece: Piece) -> bool:
    return is_machine(piece) or has(piece, Trait.STRUCTURE)


def is_human(piece: Piece) -> bool:
    return piece.profile.troop not in _NOT_HUMAN and _NON_HUMAN not in piece.profile.traits


def is_wired(piece: Piece) -> bool:
    """Hacking and E/M can immobilise it."""
    return piece.profile.troop in _WIRED


def is_immobilised(piece: Piece) -> bool:
    held = piece.conditions
    return bool(held) and (not _HOLDING.isdisjoint(held) or (State.DISABLED in held and is_wired(piece)))


def is_specialist(piece: Piece) -> bool:
    return has(piece, Trait.HACKER) or has(piece, Trait.ENGINEER)


def can_hack(piece: Piece) -> bool:
    return _HACKER in piece.profile.traits and State.DISABLED not in piece.conditions


def are_hostile(one: Piece, other: Piece) -> bool:
    return one.side != other.side


def is_locked(table: Table, piece: Piece) -> bool:
    """In close combat with someone who can still fight."""
    return bool(piece.engaged) and any(is_conscious(table.pieces[foe]) for foe in piece.engaged)


def full_wounds(piece: Piece) -> int:
    return piece.profile.stats.get(Stat.W, 1)


def wounds_left(piece: Piece) -> int:
    return 0 if _UNCONSCIOUS in piece.conditions else full_wounds(piece) - piece.wounds


def troopers(table: Table, side: Side | None = None) -> list[Piece]:
    """A side's models and markers in play, or those of both sides."""
    if side is None:
        return [p for p in table.pieces.values() if p.side and p.removed is None]
    return [p for p in table.pieces.values() if p.side == side and p.removed is None]


def conscious(table: Table, side: Side | None = None) -> list[Piece]:
    return [
        p
        for p in table.pieces.values()
        if (p.side if side is None else p.side == side)
        and p.removed is None
        and _UNCONSCIOUS not in p.conditions
    ]


def anyone_conscious(table: Table, side: Side) -> bool:
    return any(p.side == side and is_conscious(p) for p in table.pieces.values())


def starting_force(table: Table, side: Side) -> list[Piece]:
    """Every piece that began the game on that side, whatever has become of it."""
    return [p for p in table.pieces.values() if p.side == side]


@lru_cache(maxsize=256)
def _id_order(name: PieceId) -> tuple[str, int]:
    stem = name.rstrip("0123456789")
    return stem, int(name[len(stem) :] or 0)


def by_id(pieces: list[Piece]) -> list[Piece]:
    """In the order that breaks ties: A2 comes before A10."""
    return sorted(pieces, key=lambda piece: _id_order(piece.id)) if pieces else pieces
