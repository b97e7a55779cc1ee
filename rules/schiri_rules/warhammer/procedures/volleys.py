"""Rolling a unit's shots, and their odds."""

from collections.abc import Sequence
from fractions import Fraction

from schiri_events.values import Figure, Piece, PieceId, Term, Text
from schiri_projections.table import Table
from schiri_rules.kernel.dice import total
from schiri_rules.kernel.odds import at_least, successes, together
from schiri_rules.kernel.offers import Odds, odds
from schiri_rules.kernel.referee import Referee

from .. import odds as exact
from ..mends import NO_RANKS_TO_PIERCE
from ..names import Rule
from ..troops.blows import Blow, strength_of, target_of
from ..troops.missiles import Volley
from ..troops.units import is_fleeing, skirmishes
from .casualties import Hits, hit_model, hit_unit, main_body, named, roll_to_hit
from .combat.forecast import needs, wound_odds
from .rolling import clamp


async def _skewer(ref: Referee, blow: Blow, target: PieceId, ranks: int) -> None:
    unit = ref.table.pieces[target]
    scattered = (skirmishes(unit) or is_fleeing(unit)) and NO_RANKS_TO_PIERCE.in_force(ref.table)
    for rank in range(1 if scattered else ranks):
        strength = strength_of(total(blow.strength) - rank, Rule.BOLT_THROWER)
        if rank and not ref.rule(
            Rule.BOLT_THROWER, True, target=target, rank=rank + 1, strength=total(strength)
        ):
            return
        toll = await hit_model(ref, Hits(1), blow._replace(strength=strength), ref.table.pieces[target])
        if not toll.felled or ref.table.pieces[target].removed:
            return


async def loose(
    ref: Referee, volleys: Sequence[Volley], target: PieceId, ranks: int, figures: tuple[Figure, ...] = ()
) -> None:
    """Rolls a unit's volleys at a target. `ranks` are those that a bolt could pass through."""
    for one in volleys:
        if ref.table.pieces[target].removed:
            return
        unit, missile = named(one.who), one.missile
        terms = [Term(Rule.SHOOT, one.models, "shooters")]
        if one.shots > one.models:
            terms.append(Term(Rule.MULTIPLE_SHOTS, one.shots - one.models))
            ref.rule(Rule.MULTIPLE_SHOTS, missile.shots, unit=unit)
        if missile.rule != Rule.BOLT_THROWER:
            ref.rule(missile.rule, str(missile.weapon), unit=unit, strength=missile.strength)
        shots = ref.rule(Rule.SHOOT, one.shots, terms=tuple(terms), figures=figures, unit=unit, target=target)
        if shots <= 0:
            continue
        hits = await roll_to_hit(ref, clamp(shots), one.blow, one.who, target)
        if missile.rule != Rule.BOLT_THROWER:
            await hit_unit(ref, hits, one.blow, target)
        elif hits.number:
            await _skewer(ref, one.blow, target, ranks)


def expected_wounds(table: Table, volleys: Sequence[Volley], target: Piece) -> Fraction:
    body = target_of(table, main_body(table, target))
    return sum((one.shots * exact.unsaved(one.blow, body) for one in volleys), Fraction(0))


def prospects(
    table: Table, volleys: Sequence[Volley], target: Piece
) -> tuple[tuple[Text, ...], tuple[Odds, ...]]:
    """The numbers needed, and the odds."""
    body = target_of(table, main_body(table, target))
    hints = tuple(needs(one.who, one.shots, one.blow, body) for one in volleys)
    chances = [wound_odds(one.who, one.blow, body) for one in volleys]
    spread = together(successes(one.shots, exact.unsaved(one.blow, body)) for one in volleys)
    quarter = -(-(target.models + target.guests) // 4) * body.wounds
    for wounds in dict.fromkeys((1, quarter)):
        if wounds < len(spread):
            chances.append(odds(Text("wh.odds.at-least", {"wounds": wounds}), at_least(spread, wounds)))
    return hints, tuple(chances)
