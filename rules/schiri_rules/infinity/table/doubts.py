"""What Schiri knows of the models at the table, and may hold against a report."""

from collections.abc import Callable, Iterator

from schiri_events.values import Piece, PieceId, Side
from schiri_projections.table import Table
from schiri_rules.kernel.hooks import Moving
from schiri_rules.kernel.offers import Refusal
from schiri_rules.kernel.rulebook import Situation

from ..names import Rule
from ..troops.troopers import conscious, is_immobilised, is_marker


def cannot_act(table: Table, model: PieceId) -> Iterator[Refusal]:
    if is_immobilised(table.pieces[model]):
        yield Refusal(Rule.IMMOBILISED, "inf.doubt.immobilised", piece=model)


def cannot_move(situation: Situation, model: PieceId) -> Iterator[Refusal]:
    yield from cannot_act(situation.table, model)
    if ban := situation.forbidden(Moving(model)):
        yield Refusal(ban, piece=model)


def _is_able(piece: Piece) -> bool:
    """A marker always is, so that no refusal tells what it hides."""
    return is_marker(piece) or not is_immobilised(piece)


def able_to_act(table: Table, side: Side | None) -> list[Piece]:
    return list(filter(_is_able, conscious(table, side)))


def anyone_could(table: Table, side: Side | None, is_fit: Callable[[Piece], bool]) -> bool:
    """Whether a model is fit for a deed, or might be: its kit is hidden, unlisted or left to the players."""
    return any(
        is_marker(piece) or not piece.profile.weapons or piece.profile.left_to_players or is_fit(piece)
        for piece in filter(_is_able, conscious(table, side))
    )
