"""Short ways to roll for a piece, to ask a player, and to mark a piece."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct

from schiri_events.outcomes import ConditionGained
from schiri_events.values import Figure, Piece, PieceId, RuleId, Scalar, Side, Term, Text, Value
from schiri_projections.fold import ADJUSTMENT
from schiri_rules.kernel.dice import Dice
from schiri_rules.kernel.offers import Odds, Offer, odds
from schiri_rules.kernel.referee import Referee

from ..odds import chance_of
from ..troops.dice import D6

CHOICE = "choice"
MOST_DICE = 500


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


def _advice(needed: int, chance: Fraction | None) -> tuple[tuple[Text, ...], tuple[Odds, ...]]:
    if needed:
        hint = Text("wh.each-die-needs", {"needed": max(2, needed)})
        return (hint,), (odds(Text("wh.odds.each-die"), chance_of(needed)),)
    return (), () if chance is None else (odds(Text("wh.odds.success"), chance),)


async def throw(
    ref: Referee,
    count: int,
    rule: RuleId,
    roller: Piece | Side,
    needed: int = 0,
    chance: Fraction | None = None,
    sides: int = D6,
) -> Thrown:
    """Rolls dice. A player who throws by hand is shown what each die `needed`, or the roll's `chance`."""
    subject, side = (roller.id, roller.side) if isinstance(roller, Piece) else (roller, roller)
    hints, chances = _advice(needed, chance) if ref.by_hand else ((), ())
    return Thrown(*await ref.roll(Dice(count, sides), rule, subject, side=side, hints=hints, odds=chances))


def clamp(verdict: int, most: int = MOST_DICE) -> int:
    """Keeps a ruled count within bounds, since a dispute can turn it into any number."""
    return max(0, min(verdict, most))


async def pick(
    ref: Referee,
    side: Side,
    kind: str,
    options: Sequence[str],
    rule: RuleId,
    subject: PieceId | None = None,
    routine: bool = False,
    odds: tuple[Odds, ...] = (),
    figures: tuple[Figure, ...] = (),
    **args: Value,
) -> str:
    """Asks a side for one of some options, a tap each. A single option is taken without asking."""
    if len(options) == 1:
        return options[0]
    answers = [{CHOICE: str(option)} for option in options]
    offer = Offer(kind, answers, subject, args=args, rule=rule, odds=odds, figures=figures)
    return str((await ref.ask(side, offer, routine=routine))[CHOICE])


async def roll_sum(ref: Referee, dice: int, rule: RuleId, piece: Piece) -> int:
    return max(0, (await ref.roll(Dice(dice, D6), rule, piece.id)).total)


def mark(ref: Referee, piece: PieceId, condition: str, value: Scalar = True) -> None:
    """Gives a piece a condition for this turn."""
    if ref.table.pieces[piece].conditions.get(condition) != value:
        ref.record(ConditionGained(piece, condition, value, "turn"))
