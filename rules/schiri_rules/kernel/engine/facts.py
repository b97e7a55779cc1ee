"""How facts are put to a player who has the miniatures in front of them."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from schiri_events.values import Answer, Figure, Length, Text, Value

from .. import forms
from ..offers import INSIST, Doubt, Doubted, Fact, Offer, Question, Refusal

SEVERAL_FACTS = "kernel.facts"


def _likeliest(field: forms.Field) -> Any:
    if field.default is not None:
        return field.default
    match field:
        case forms.Choice():
            return field.options[0]
        case forms.Choices():
            return list(field.options[: field.least])
        case forms.Number():
            return field.least
    return False


def fact_offer(facts: Sequence[Fact], title: Text | None, figures: tuple[Figure, ...]) -> Offer:
    likeliest = {fact.field.name: _likeliest(fact.field) for fact in facts}
    suggestions, first = [likeliest], facts[0].field
    if len(facts) == 1 and isinstance(first, forms.YesNo | forms.Choice):
        options: tuple[Any, ...] = first.options if isinstance(first, forms.Choice) else (True, False)
        suggestions += [{first.name: option} for option in options if option != likeliest[first.name]]
    title = title or (Text(facts[0].name, facts[0].args) if len(facts) == 1 else Text(SEVERAL_FACTS))
    fields = tuple(
        replace(
            fact.field,
            label=fact.field.label or Text(fact.name, fact.args),
            # Nothing is picked for the player, who would confirm it unread. A number needs a start.
            default=default if isinstance(fact.field, forms.Number) else None,
        )
        for fact, default in zip(facts, likeliest.values(), strict=True)
    )
    return Offer(title.key, suggestions, fields=fields, args=title.args, figures=figures)


def doubts_about(facts: Sequence[Fact], answer: Answer) -> list[Refusal]:
    return [doubt for fact in facts if fact.doubts for doubt in fact.doubts(declared_value(fact, answer))]


def with_doubts(question: Question) -> Question:
    """Refuses a doubted answer unless the player insists.

    Doubted suggestions move to the offer's doubts. If none is left the first insists, since play waits.
    """
    offer, facts = question.offer, question.facts

    def check(answer: Answer) -> None:
        for doubt in () if answer.get(INSIST) else doubts_about(facts, answer):
            raise Doubted.of(doubt)

    found = [(answer, doubts_about(facts, answer)) for answer in offer.suggestions]
    clean = [answer for answer, doubts in found if not doubts] or [offer.suggestions[0] | {INSIST: True}]
    doubted = tuple(Doubt(answer, doubts[0].rule, doubts[0].text) for answer, doubts in found if doubts)
    return replace(
        question, offer=replace(offer, suggestions=clean, doubts=doubted), check=check, may_insist=True
    )


def declared_value(fact: Fact, answer: Answer) -> Value:
    value = answer.get(fact.field.name)
    if isinstance(fact.field, forms.Number) and fact.field.length and value is not None:
        return Length(value)
    return tuple(value) if isinstance(value, list) else value


def as_answer(value: Value) -> Any:
    """The way back: a fact's value as a player would send it."""
    if isinstance(value, Length):
        return value.length
    return list(value) if isinstance(value, tuple) else value
