"""Taught rules in tests, combat results, magic and flight. Those in blows are in `troops/taught.py`."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from schiri_events.values import INCH, Length, Piece, RuleId, Side, Term
from schiri_projections.table import Table
from schiri_rules.kernel.dice import total
from schiri_rules.kernel.referee import Referee
from schiri_rules.teaching.lessons import Lessons, allows, named_only, rules_for_single_uses

from ..names import MoveRule, Rule
from ..troops.teachable import TAUGHT, TEACHABLE, Taught, lessons
from ..troops.units import members
from ..troops.vocabulary import Stat, Trait
from .rolling import Thrown, roll_sum, throw

_TESTS: dict[str, tuple[str, ...]] = {
    Rule.PANIC: (Taught.PSYCHOLOGY, Taught.PANIC),
    Rule.FEAR: (Taught.PSYCHOLOGY,),
    Rule.TERROR: (Taught.PSYCHOLOGY,),
    Rule.STUPIDITY: (Taught.PSYCHOLOGY,),
    Rule.BREAK_TEST: (Taught.BREAK,),
    MoveRule.RALLY: (Taught.RALLY,),
    MoveRule.RESTRAIN: (Taught.RESTRAIN,),
}

rules = rules_for_single_uses(TEACHABLE)


def tests_under(rule: RuleId) -> tuple[str, ...]:
    """The kinds of Leadership test that a test under this rule is."""
    return Taught.LEADERSHIP, *_TESTS.get(rule, ())


def of_unit(table: Table, unit: Piece, against: Piece | None = None) -> Lessons:
    """What holds for a unit or for any character in it."""
    found = {}
    for member in members(table, unit):
        for lesson in lessons(table, member, against=against).found:
            found[lesson.rule.name, repr(lesson.meaning)] = lesson
    return Lessons(TEACHABLE, list(found.values()))


def test_terms(taught: Lessons, rule: RuleId) -> tuple[Term, ...]:
    if not taught:
        return ()
    kinds = tests_under(rule)
    included = taught.included(Stat.LD, Trait.COLD_BLOODED, *[Trait.STUBBORN] * (rule == Rule.BREAK_TEST))
    return (*taught.added(*kinds), *named_only(taught.dice(*kinds)), *included)


def for_the_result(table: Table, own: Sequence[Piece], foes: Sequence[Piece], outnumber: bool) -> list[Term]:
    """Like any bonus, a rule counts once for a side."""
    sums = (Taught.RESULT, Taught.OUTNUMBERING) if outnumber else (Taught.RESULT,)
    pairs = ((unit, foe) for unit in own for foe in foes or (None,))
    terms = (term for unit, foe in pairs for term in of_unit(table, unit, foe).added(*sums))
    return list(dict.fromkeys(terms))


async def throw_for_magic(
    ref: Referee,
    taught: Lessons,
    roll: Taught,
    count: int,
    roller: Piece | Side,
    chance: Callable[[int, int], Fraction],
    stands: Callable[[Thrown], bool],
) -> tuple[Thrown, tuple[Term, ...]]:
    """Rolls to cast or to dispel, again if a rule allows it. Returns the dice and their sum as terms.

    `chance` is that of so many dice with so much added. A throw that `stands` is not repeated.
    """
    rule = Rule.CAST if roll == Taught.CASTING else Rule.DISPEL
    more, added = taught.dice(roll), taught.added(roll)
    count += total(more)

    async def attempt() -> tuple[Thrown, tuple[Term, ...]]:
        rolled = await throw(ref, count, rule, roller, chance=chance(count, total(added)))
        terms = Term(rule, sum(rolled.faces), "rolled"), *rolled.added, *added, *named_only(more)
        return Thrown(rolled.faces, rolled.modifier + total(added)), terms

    first, who = await attempt(), roller.id if isinstance(roller, Piece) else roller
    return await attempt() if not stands(first[0]) and allows(ref, taught.again(roll), who) else first


async def roll_distance(ref: Referee, dice: int, rule: RuleId, unit: Piece) -> int:
    """The length of a flight, a pursuit or an overrun."""
    taught, roll = of_unit(ref.table, unit), Taught.FLEE if rule == MoveRule.FLEE else Taught.PURSUE
    more, again = taught.dice(roll), taught.again(roll)
    inches = await roll_sum(ref, dice + total(more), rule, unit)
    if again and unit.side:
        rolled, name = Length(inches * INCH), again[0].word
        wanted = await ref.confirm(unit.side, f"{TAUGHT}.again", first=False, using=name, distance=rolled)
        if wanted and allows(ref, again, unit.id):
            inches = await roll_sum(ref, dice + total(more), rule, unit)
    if cited := (*named_only(more), *taught.added(roll)):
        terms = (Term(rule, inches, "rolled"), *cited)
        inches = ref.rule(f"{TAUGHT}-distance", max(0, total(terms)), terms=terms, unit=unit.id)
    return max(0, inches) * INCH
