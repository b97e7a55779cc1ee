"""Rulings outside the rolls cite the taught rules that they rest on."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from schiri_events.values import Piece, RuleId, Term, Value
from schiri_projections.table import Table
from schiri_rules.kernel.mends import Mend
from schiri_rules.kernel.rulebook import Rulebook

from .lessons import lasting_for
from .vocabulary import Teachable

Bearings = Mapping[RuleId, Mapping[str, tuple[str, ...]]]
"""For each rule: the inputs that name pieces or a side, each with its stats and words that the rule reads."""
Citers = Mapping[RuleId, Callable[[Table, dict[str, Value]], Iterable[Term]]]
"""For each rule: what a ruling with these inputs rests on."""


def in_profiles(
    game: Teachable, bearings: Bearings, is_secret: Callable[[Piece], bool] = lambda _: False
) -> Citers:
    """Cites the taught rules that have become part of a profile."""

    def found(rule: RuleId, table: Table, inputs: dict[str, Value]) -> list[Term]:
        terms: list[Term] = []
        for key, subjects in bearings[rule].items():
            value = inputs.get(key)
            for name in value if isinstance(value, (tuple, list)) else (value,):
                if name in table.sides or (name in table.pieces and not is_secret(table.pieces[str(name)])):
                    terms += lasting_for(table, game, str(name)).included(*subjects)
        return terms

    return {rule: partial(found, rule) for rule in bearings}


def rules_for_citing(*citings: tuple[Mend, Citers]) -> Rulebook:
    """A citation is recorded, so each set of them holds since a mend."""
    rules = Rulebook()

    @rules.cites(*(rule for _, citers in citings for rule in citers))
    def cite(table: Table, rule: RuleId, inputs: dict[str, Value]) -> list[Term]:
        terms: list[Term] = []
        for since, citers in citings:
            if rule in citers and since.in_force(table):
                terms += citers[rule](table, inputs)
        return list(dict.fromkeys(terms))

    return rules
