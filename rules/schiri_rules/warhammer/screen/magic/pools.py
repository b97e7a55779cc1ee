"""Wizards, and the dice for casting and dispelling."""

from schiri_events.outcomes import ConditionGained, Noted
from schiri_events.values import Piece, Side, Term
from schiri_projections.table import Table
from schiri_rules.kernel.dice import total
from schiri_rules.kernel.referee import Referee
from schiri_rules.teaching.lessons import lessons_of_side

from ...names import Rule
from ...procedures.rolling import clamp
from ...settings import DISPEL_POOLS, EVERY_ROUND
from ...troops.teachable import TEACHABLE, Taught
from ...troops.units import host, is_fleeing, seventh
from ...troops.vocabulary import Stat

BASIC_DICE = 2
MOST_DICE = 20
POWER = "power-dice"
"""A note: what is left of this phase's pool. In the 7th edition, of the basic dice."""
OWN_DICE_SPENT = "own-dice-spent"


def level(piece: Piece) -> int:
    return piece.profile.stats.get(Stat.LEVEL, 0)


def wizards(table: Table, side: Side) -> list[Piece]:
    """A side's wizards that are in play and not fleeing."""
    return [
        piece
        for piece in table.pieces.values()
        if piece.side == side
        and piece.profile.stats.get(Stat.LEVEL)
        and not (piece.removed or is_fleeing(host(table, piece)))
    ]


def power_terms(table: Table, side: Side) -> tuple[Term, ...]:
    own = (
        ()
        if seventh(table)
        else (Term(Rule.POOLS, level(wizard), wizard.id) for wizard in wizards(table, side))
    )
    return (
        Term(Rule.POOLS, BASIC_DICE, "base"),
        *own,
        *lessons_of_side(table, TEACHABLE, side).dice(Taught.POWER_POOL),
    )


def _dispel_share(wizard: Piece) -> int:
    return 1 if level(wizard) <= 2 else 2


def dispel_terms(table: Table, side: Side) -> tuple[Term, ...]:
    own = (Term(Rule.POOLS, _dispel_share(wizard), wizard.id) for wizard in wizards(table, side))
    return (
        Term(Rule.POOLS, BASIC_DICE, "base"),
        *own,
        *lessons_of_side(table, TEACHABLE, side).dice(Taught.DISPEL_POOL),
    )


def _dispel_note(side: Side) -> str:
    return f"dispel-dice-{side}"


def power(table: Table, side: Side) -> int:
    left = table.notes.get(POWER)
    return left if isinstance(left, int) else total(power_terms(table, side))


def dispel_dice(table: Table, side: Side) -> int:
    left = table.notes.get(_dispel_note(side))
    return left if isinstance(left, int) else total(dispel_terms(table, side))


def own_dice(table: Table, wizard: Piece) -> int:
    return level(wizard) - int(wizard.conditions.get(OWN_DICE_SPENT, 0)) if seventh(table) else 0


def casting_dice(table: Table, wizard: Piece) -> int:
    """The most that he may spend on one spell."""
    return min(level(wizard) + 1, own_dice(table, wizard) + power(table, wizard.side or ""))


def _fill(ref: Referee, side: Side, pool: str, terms: tuple[Term, ...]) -> int:
    return clamp(ref.rule(Rule.POOLS, total(terms), terms=terms, player=side, pool=pool), MOST_DICE)


def fill_power(ref: Referee, side: Side) -> None:
    ref.record(Noted(POWER, _fill(ref, side, "power-dice", power_terms(ref.table, side)), "phase"))


def fill_dispel(ref: Referee, side: Side) -> None:
    """Fills a side's pool of dispel dice when it first needs it."""
    if _dispel_note(side) not in ref.table.notes:
        _note_dispel(ref, side, _fill(ref, side, "dispel-dice", dispel_terms(ref.table, side)))


def _note_dispel(ref: Referee, side: Side, dice: int) -> None:
    lasts_a_round = DISPEL_POOLS.of(ref.table) == EVERY_ROUND
    ref.record(Noted(_dispel_note(side), dice, "round" if lasts_a_round else "phase"))


def spend_dispel(ref: Referee, side: Side, dice: int) -> None:
    _note_dispel(ref, side, dispel_dice(ref.table, side) - dice)


def spend_power(ref: Referee, side: Side, dice: int, wizard: Piece | None = None) -> None:
    """Takes power dice from the pool. A wizard's own dice go first."""
    if wizard and (own := min(dice, own_dice(ref.table, wizard))):
        spent = int(wizard.conditions.get(OWN_DICE_SPENT, 0)) + own
        ref.record(ConditionGained(wizard.id, OWN_DICE_SPENT, spent, "phase"))
        dice -= own
    ref.record(Noted(POWER, power(ref.table, side) - dice, "phase"))
