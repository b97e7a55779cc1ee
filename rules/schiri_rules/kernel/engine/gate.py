"""Lets through only answers that fit their offer."""

import re
from collections.abc import Sequence
from types import GenericAlias
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from schiri_events.parsing import place_of
from schiri_events.values import FULL_TURN, Answer, Value
from schiri_events.vocabulary import encode

from .. import forms
from ..offers import INSIST, Offer, Refusal

MALFORMED = "kernel.malformed"
DEEPEST = 12
LONGEST_TEXT = 2000
LARGEST_NUMBER = 2**40
LONGEST_ROUTE = 64
FARTHEST = 100_000
# Line separators too, which some readers of a record would take for the end of a line.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")
_SEQUENCES = list, tuple
_from_json = msgspec.json.Decoder().decode

T = TypeVar("T")


def malformed(phrase: str, /, **args: Value) -> Refusal:
    return Refusal(MALFORMED, f"{MALFORMED}.{phrase}", **args)


def check_text(text: str) -> None:
    if len(text) > LONGEST_TEXT:
        raise malformed("too-long", most=LONGEST_TEXT)
    if not text.isprintable() and _UNPRINTABLE.search(text):
        raise malformed("unprintable")


def check_plain(value: object, depth: int = 0) -> None:
    """Only what a record can hold, and any reader can take."""
    if depth > DEEPEST:
        raise malformed("too-deep", most=DEEPEST)
    if isinstance(value, str):
        check_text(value)
    elif isinstance(value, int):
        if abs(value) > LARGEST_NUMBER:
            raise malformed("whole-number")
    elif isinstance(value, dict):
        for name, part in value.items():
            check_plain(name, depth + 1)
            check_plain(part, depth + 1)
    elif isinstance(value, _SEQUENCES):
        for part in value:
            check_plain(part, depth + 1)
    elif value is not None:
        raise malformed("whole-number")


def as_json(value: object) -> Any:
    return _from_json(encode(value))


def decode(value: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        # The phrase names the place. `cause` is the parser's English, for programs.
        raise malformed("shape", place=place_of(error) or "$", cause=str(error)[:200]) from None


def decode_each(values: Sequence[object], kind: type[T]) -> list[T]:
    """Of the rules' own answers, which may hold tuples and structs."""
    decoded: list[T] = msgspec.json.decode(encode(values), type=GenericAlias(list, kind))
    return decoded


def admit_report(offer: Offer, answer: Answer) -> Answer:
    """Like `admit`, where a player may insist. The rules then say whether they doubt the answer."""
    plain = {name: value for name, value in answer.items() if name != INSIST}
    if offer.doubts:
        offer = replace(offer, suggestions=[*offer.suggestions, *(doubt.answer for doubt in offer.doubts)])
    return admit(offer, plain) | ({INSIST: True} if answer.get(INSIST) is True else {})


def admit(offer: Offer, answer: Answer) -> Answer:
    """The answer as it will be recorded."""
    if answer == {} and answer in offer.suggestions:
        return {}
    check_plain(answer)
    answer, suggestions = as_json((answer, offer.suggestions))
    if answer in suggestions:
        suggested: Answer = suggestions[suggestions.index(answer)]
        return suggested
    if not offer.fields:
        if answer or suggestions:
            raise Refusal(offer.rule or MALFORMED, f"{MALFORMED}.not-suggested")
        return {}
    fields = {field.name: field for field in offer.fields}
    if unknown := next((name for name in answer if name not in fields), None):
        raise malformed("unknown-field", field=unknown[:80])
    given = {name: answer[name] for name in fields if answer.get(name) is not None}
    for name, field in fields.items():
        if name not in given:
            if not field.optional:
                raise malformed("missing-field", field=name)
        elif not _fits(field, given[name]):
            is_option = isinstance(field, forms.Choice | forms.Choices | forms.Number)
            rule = offer.rule if is_option and offer.rule else MALFORMED
            raise Refusal(rule, f"{MALFORMED}.{field.__struct_config__.tag}", field=name, **_bounds(field))
    return given


def _bounds(field: forms.Field) -> dict[str, Value]:
    match field:
        case forms.Number():
            return {"least": field.least, "most": field.most}
        case forms.Words():
            return {"most": field.longest}
        case forms.Faces():
            return {"count": field.count, "sides": field.sides}
    return {}


def _numbers(value: object, count: int, least: int, most: int) -> bool:
    if not isinstance(value, list) or len(value) != count:
        return False
    return all(type(number) is int and least <= number <= most for number in value)


def _fits(field: forms.Field, value: Any) -> bool:
    match field:
        case forms.YesNo():
            return isinstance(value, bool)
        case forms.Number():
            return type(value) is int and field.least <= value <= field.most
        case forms.Choice():
            return value in field.options
        case forms.Choices():
            if not isinstance(value, list) or any(option not in field.options for option in value):
                return False
            most = len(field.options) if field.most is None else field.most
            return field.least <= len(value) == len(set(value)) <= most
        case forms.Words():
            return (
                isinstance(value, str)
                and len(value) <= field.longest
                and bool(field.optional or value.strip())
            )
        case forms.Faces():
            return _numbers(value, field.count, 1, field.sides)
        case forms.Spot():
            return _numbers(value, 2, -FARTHEST, FARTHEST)
        case forms.Route():
            if not isinstance(value, list) or len(value) > LONGEST_ROUTE:
                return False
            return all(_numbers(pose, 3, -FARTHEST, FARTHEST) and 0 <= pose[2] < FULL_TURN for pose in value)
    return True
