"""Who takes part in a combat among three or four players, for the clauses on pursuit."""

from schiri_rules.kit import Piece, PieceId, Referee, Side, Table, owner

from ...happenings import ChoosingPursuers
from ...procedures.leadership import odds_to_pass
from ...procedures.pursuit import must_pursue
from ...procedures.rolling import pick
from ...troops.units import is_fleeing
from .names import Clause
from .settings import ANY_LINK, MUST_TEST

TRY, STAY = "test-to-pursue", "stay"


def still_standing(table: Table, pieces: tuple[PieceId, ...]) -> list[Piece]:
    return [unit for piece in pieces if not (unit := table.pieces[piece]).removed and not is_fleeing(unit)]


def bystanders(table: Table, choice: ChoosingPursuers) -> list[Piece]:
    """The steady enemies of the fleeing unit that touch it or one of its opponents."""
    linked = (*choice.foes, *(other for foe in choice.foes for other in choice.contacts[foe]))
    pieces = tuple(dict.fromkeys((*linked, *choice.contacts) if ANY_LINK.of(table) else linked))
    return [unit for unit in still_standing(table, pieces) if unit.side != table.pieces[choice.piece].side]


def from_active(table: Table) -> list[Side]:
    """The sides in the order of turns, from the active one."""
    return [table.active, *table.after(table.active)] if table.active else []


async def wants_to_pursue(ref: Referee, unit: Piece, fleeing: PieceId) -> bool:
    options = [TRY] if MUST_TEST.of(ref.table) or must_pursue(unit) else [TRY, STAY]
    chances = odds_to_pass(ref.table, unit, "hunt.odds-to-pursue")
    kind, rule = "hunt.pursue", Clause.PURSUIT
    return (
        await pick(
            ref, owner(unit), kind, options, rule, unit.id, odds=chances, unit=unit.id, fleeing=fleeing
        )
        == TRY
    )
