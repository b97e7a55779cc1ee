"""Short ways to ask a player, to roll a distance, and to mark a piece."""

from collections.abc import Sequence

from schiri_events.outcomes import ConditionGained
from schiri_events.values import Figure, Piece, PieceId, RuleId, Scalar, Side, Value
from schiri_rules.kernel.dice import D6
from schiri_rules.kernel.offers import Odds, Offer
from schiri_rules.kernel.referee import Referee

CHOICE = "choice"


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
    """One of the options, a tap each. Nobody is asked about a single one."""
    if len(options) == 1:
        return options[0]
    answers = [{CHOICE: str(option)} for option in options]
    offer = Offer(kind, answers, subject, args=args, rule=rule, odds=odds, figures=figures)
    return str((await ref.ask(side, offer, routine=routine))[CHOICE])


async def roll_sum(ref: Referee, dice: int, rule: RuleId, piece: Piece) -> int:
    return max(0, (await ref.roll(dice * D6, rule, piece.id)).total)


def mark(ref: Referee, piece: PieceId, condition: str, value: Scalar = True) -> None:
    """For this turn."""
    if ref.table.pieces[piece].conditions.get(condition) != value:
        ref.record(ConditionGained(piece, condition, value, "turn"))
