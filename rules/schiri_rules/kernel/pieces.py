"""What the rules of every base game ask about pieces and sides."""

from schiri_events.values import Piece, Side
from schiri_projections.table import Table


def owner(piece: Piece) -> Side:
    if piece.side is None:
        raise ValueError(f"{piece.id} belongs to nobody")
    return piece.side


def opponent(table: Table, side: Side | None) -> Side:
    """In a game of two sides."""
    return next(other for other in table.sides if other != side)
