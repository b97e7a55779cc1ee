"""What the rules of every base game ask about pieces and sides."""

from schiri_events.values import Piece, Pose, Side
from schiri_projections.table import Table


def pose_of(piece: Piece) -> Pose:
    if piece.pose is None:
        raise ValueError(f"{piece.id} is not on the board")
    return piece.pose


def owner(piece: Piece) -> Side:
    if piece.side is None:
        raise ValueError(f"{piece.id} belongs to nobody")
    return piece.side


def opponent(table: Table, side: Side | None) -> Side:
    """In a game of two sides."""
    return next(other for other in table.sides if other != side)
