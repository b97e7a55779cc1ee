"""Ruling on who has won a combat, and by how much."""

from msgspec import Struct

from schiri_events.values import PieceId, Term
from schiri_rules.kernel.dice import total
from schiri_rules.kernel.referee import Referee

from ...names import Rule
from .melee import Melee
from .result import Tally, Units, contests, has_musician, score


class Defeat(Struct, frozen=True, order=True):
    margin: int
    victors: tuple[PieceId, ...]


class _Camp(Struct, frozen=True, order=True):
    """One side of a combat result. Of two, the greater has won."""

    survives: bool
    points: int
    has_musician: bool
    units: tuple[PieceId, ...]
    standing: tuple[PieceId, ...]


def _camp(ref: Referee, melee: Melee, tally: Tally, units: Units, foes: Units) -> _Camp:
    table, terms = ref.table, score(ref.table, melee, tally, units, foes)
    points = ref.rule(Rule.COMBAT_SCORE, total(terms), terms=terms, units=tuple(units))
    left = tally.standing(table, units)
    return _Camp(bool(left), points, has_musician(left), tuple(units), tuple([piece.id for piece in left]))


def _margin(ref: Referee, winner: _Camp, loser: _Camp) -> int:
    """Rules on the margin of victory. A draw is ruled as False and returned as 0."""
    terms = [
        Term(Rule.COMBAT_SCORE, winner.points, "own-score"),
        Term(Rule.COMBAT_SCORE, -loser.points, "enemy-score"),
    ]
    if total(terms) <= 0 and winner.survives and not loser.survives:
        terms.append(Term(Rule.COMBAT_RESULT, 1 - total(terms), "enemy-wiped-out"))
    elif total(terms) == 0 and winner.has_musician and not loser.has_musician:
        terms.append(Term(Rule.COMBAT_RESULT, 1, "musician"))
    return int(
        ref.rule(Rule.COMBAT_RESULT, total(terms) or False, terms=terms, units=winner.units, foes=loser.units)
    )


def settle(ref: Referee, melee: Melee, tally: Tally) -> tuple[list[PieceId], dict[PieceId, Defeat]]:
    """The winners, and the losers with the worst defeat of each."""
    table, winners, losers = ref.table, list[PieceId](), dict[PieceId, Defeat]()
    for ours, theirs in contests(table, melee):
        camps = _camp(ref, melee, tally, ours, theirs), _camp(ref, melee, tally, theirs, ours)
        winner, loser = sorted(camps, reverse=True)
        margin = _margin(ref, winner, loser)
        if margin < 0:
            winner, loser = loser, winner
        if margin:
            defeat = Defeat(abs(margin), winner.standing)
            winners += defeat.victors
            for piece in loser.standing:
                losers[piece] = max(defeat, losers.get(piece, defeat))
    return [unit for unit in dict.fromkeys(winners) if unit not in losers], losers
