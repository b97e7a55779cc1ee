"""Rolling for a piece, with a player's adjustment as a term of the sum."""

from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from schiri_events.values import Piece, RuleId, Side, Term, Text
from schiri_projections.fold import ADJUSTMENT
from schiri_rules.kernel.dice import Dice
from schiri_rules.kernel.offers import Odds, odds
from schiri_rules.kernel.referee import Referee

from .dice import D6, chance_of

MOST_DICE = 500
_SUCCESS = Text("wh.odds.success")
_dice = lru_cache(maxsize=256)(Dice)


class Thrown(Struct, frozen=True):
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


@lru_cache(maxsize=64)
def _for_each_die(needed: int) -> tuple[tuple[Text, ...], tuple[Odds, ...]]:
    hint = Text("wh.each-die-needs", {"needed": max(2, needed)})
    return (hint,), (odds(Text("wh.odds.each-die"), chance_of(needed)),)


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
    hints, chances = _for_each_die(needed) if needed else ((), ())
    if chance is not None and not needed:
        chances = (odds(_SUCCESS, chance),)
    subject, side = (roller.id, roller.side) if isinstance(roller, Piece) else (roller, roller)
    return Thrown(*await ref.roll(_dice(count, sides), rule, subject, side=side, hints=hints, odds=chances))


def clamp(verdict: int, most: int = MOST_DICE) -> int:
    """A dispute can turn a count into any number."""
    return verdict if 0 <= verdict <= most else max(0, min(verdict, most))
