"""Rolling for a piece, with a player's adjustment as a term of the sum."""

from fractions import Fraction
from typing import NamedTuple

from schiri_events.values import Piece, RuleId, Side, Term, Text
from schiri_projections.fold import ADJUSTMENT
from schiri_rules.kernel.dice import Dice
from schiri_rules.kernel.offers import Odds, odds
from schiri_rules.kernel.referee import Referee

from .dice import D6, chance_of

MOST_DICE = 500


class Thrown(NamedTuple):
    faces: tuple[int, ...]
    modifier: int

    @property
    def added(self) -> tuple[Term, ...]:
        """What the adjustment adds to the roll."""
        return (Term(ADJUSTMENT, self.modifier),) if self.modifier else ()

    @property
    def eased(self) -> tuple[Term, ...]:
        """What it does to the number needed."""
        return (Term(ADJUSTMENT, -self.modifier),) if self.modifier else ()


async def throw(
    ref: Referee,
    count: int,
    rule: RuleId,
    roller: Piece | Side,
    needed: int = 0,
    chance: Fraction | None = None,
    sides: int = D6,
) -> Thrown:
    """A player who throws by hand is shown what each die `needed`, or the `chance` of the whole roll."""
    hints: tuple[Text, ...] = ()
    chances: tuple[Odds, ...] = ()
    if needed:
        hints = (Text("wh.each-die-needs", {"needed": max(2, needed)}),)
        chances = (odds(Text("wh.odds.each-die"), chance_of(needed)),)
    elif chance is not None:
        chances = (odds(Text("wh.odds.success"), chance),)
    subject, side = (roller.id, roller.side) if isinstance(roller, Piece) else (roller, roller)
    return Thrown(*await ref.roll(Dice(count, sides), rule, subject, side=side, hints=hints, odds=chances))


def clamp(verdict: int, most: int = MOST_DICE) -> int:
    """A dispute can turn a count into any number."""
    return max(0, min(verdict, most))
