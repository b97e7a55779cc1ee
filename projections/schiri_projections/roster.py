"""The ids of a table's pieces, filed under what rules most often ask for."""

from collections.abc import Iterable
from operator import attrgetter

from schiri_events.values import Piece, PieceId, Side

_FILED_BY = attrgetter("side", "kind", "carrier", "removed")


class Roster:
    """Each list is in the order of the pieces. Those by side and by kind leave out the removed ones."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        self.by_side: dict[Side | None, list[PieceId]] = {}
        self.by_kind: dict[str, list[PieceId]] = {}
        self.by_carrier: dict[PieceId | None, list[PieceId]] = {}
        for piece in pieces:
            if piece.removed is None:
                self.by_side.setdefault(piece.side, []).append(piece.id)
                self.by_kind.setdefault(piece.kind, []).append(piece.id)
            self.by_carrier.setdefault(piece.carrier, []).append(piece.id)


def is_filed_alike(before: Piece | None, now: Piece) -> bool:
    return before is not None and _FILED_BY(before) == _FILED_BY(now)
