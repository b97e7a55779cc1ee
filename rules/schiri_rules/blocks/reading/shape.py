"""Checks each key and value of a file against the blocks' types."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, get_args

from msgspec import inspect

from schiri_events.wording import LANGUAGES

from ..design import values
from ..design.frame import Design, Game
from ..vocabulary import RELATIVE_PLACES, Vocabulary, vocabulary_of
from .problems import KeyPath, Problem, problem, quoted, unknown

LONGEST_TEXTS = {"name": 60, "prose": 1500}
_READERS: dict[str, Callable[[Any, values.Unit], object]] = {
    "length": values.length,
    "coordinate": lambda written, unit: values.coordinate(written, unit, values.LONGEST),
    "dice": lambda written, unit: values.amount(written),
    "dice-length": values.stretch,
}


@cache
def design_type() -> inspect.StructType:
    found = inspect.type_info(Design)
    assert isinstance(found, inspect.StructType)
    return found


def alternatives(kind: inspect.Type) -> list[inspect.Type]:
    """A type without the None of an optional value, which a file says by leaving the key out."""
    kinds = kind.types if isinstance(kind, inspect.UnionType) else (kind,)
    return [each for each in kinds if not isinstance(each, inspect.NoneType)]


def game_options(vocabulary: Vocabulary) -> dict[str, tuple[str, ...]]:
    """The words that are valid whatever else the file holds, by the name of their list."""
    return {
        "troops": tuple(vocabulary.troops),
        "costs": vocabulary.costs,
        "burdens": vocabulary.burdens,
        "tests": tuple(vocabulary.tests),
        "ammo": vocabulary.ammo,
        "terrain-kinds": vocabulary.game.terrain_kinds,
        "terrain": vocabulary.game.terrain_kinds,
        "places": RELATIVE_PLACES,
    }


_OBJECTIVES = (("marker",), ("site",), ("area",))
IDS_FROM: dict[str, tuple[tuple[str, ...], ...]] = {
    "places": _OBJECTIVES,
    "countable": (*_OBJECTIVES, ("action",)),
    "markers": (("marker",),),
    "tracks": (("track",),),
    "states": (("marker", "states"), ("site", "states")),
    "terrain": (("table", "terrain"),),
}
"""For each list of words, the keys of the blocks whose ids are in it."""


def _ids(content: Any, keys: tuple[str, ...]) -> list[str]:
    if isinstance(content, list):
        return [name for entry in content if isinstance(entry, dict) for name in _ids(entry, keys)]
    if not isinstance(content, dict):
        return []
    if keys:
        return _ids(content.get(keys[0]), keys[1:])
    return [quoted(content["id"])] if isinstance(content.get("id"), str) else []


class _Checker:
    def __init__(self, written: dict[str, Any]) -> None:
        self.vocabulary = vocabulary_of(written["game"])
        self.options = game_options(self.vocabulary)
        for name, sources in IDS_FROM.items():
            ids = (found for keys in sources for found in _ids(written, keys))
            self.options[name] = (*ids, *self.options.get(name, ()))

    def check(self, value: Any, kind: inspect.Type, path: KeyPath) -> Iterator[Problem]:
        kinds = alternatives(kind)
        match kinds[0]:
            case inspect.Metadata(extra=dict(extra)):
                yield from self._special(value, extra, path)
            case inspect.StructType() as block:
                yield from self._block(value, block, path)
            case inspect.LiteralType():
                words = [
                    str(w) for each in kinds if isinstance(each, inspect.LiteralType) for w in each.values
                ]
                yield from [] if value in words else [unknown(path, "no-option", value, words)]
            case inspect.BoolType():
                yield from [] if isinstance(value, bool) else [problem(path, "no-bool")]
            case inspect.IntType(ge=int(least), le=int(most)):
                if type(value) is not int or not least <= value <= most:
                    yield problem(path, "no-number", least=least, most=most)
            case inspect.TupleType(item_types=items):
                if not isinstance(value, list) or len(value) != len(items):
                    yield problem(path, "no-pair")
                    return
                for place, (part, item) in enumerate(zip(value, items, strict=True)):
                    yield from self.check(part, item, (*path, place))
            case inspect.VarTupleType(item_type=item, min_length=least, max_length=int(most)):
                if not isinstance(value, list):
                    yield problem(path, "no-blocks" if isinstance(value, dict) else "no-list", key=path[-1])
                elif not (least or 0) <= len(value) <= most:
                    yield problem(path, "list-length", least=least or 0, most=most)
                else:
                    for place, part in enumerate(value):
                        yield from self.check(part, item, (*path, place))
            case other:
                raise TypeError(f"A file cannot hold {other}")

    def _block(self, value: Any, block: inspect.StructType, path: KeyPath) -> Iterator[Problem]:
        every = {field.encode_name: field for field in block.fields}
        lacking = self.vocabulary.lacks
        fields = {key: field for key, field in every.items() if f"{block.cls.__name__}.{key}" not in lacking}
        if not isinstance(value, dict):
            yield problem(path, "no-table", options=tuple(fields))
            return
        for key, part in value.items():
            if key in fields:
                yield from self.check(part, fields[key].type, (*path, key))
            elif key in every:
                yield problem((*path, key), "other-game", game=self.vocabulary.game.id.capitalize())
            elif path and key in {field.encode_name for field in design_type().fields}:
                yield problem((*path, key), "misplaced", word=key)
            else:
                yield unknown((*path, key), "unknown-key", key, fields)
        for key, field in fields.items():
            if field.required and key not in value:
                yield problem((*path, key), "missing")

    def _special(self, value: Any, extra: dict[str, str], path: KeyPath) -> Iterator[Problem]:
        kind = extra["kind"]
        if kind == "word":
            if value not in (options := self.options[extra["options"]]):
                yield unknown(path, "no-option", value, options)
        elif kind == "id":
            if not (isinstance(value, str) and values.ID.fullmatch(value)):
                yield problem(path, "no-id", word=quoted(value))
        elif kind in LONGEST_TEXTS:
            yield from _wording(value, kind, path)
        else:
            try:
                _READERS[kind](value if type(value) in (int, float, str) else "", self.vocabulary.game.unit)
            except ValueError:
                yield problem(path, f"no-{kind}", word=quoted(value))


def _wording(value: Any, kind: str, path: KeyPath) -> Iterator[Problem]:
    if isinstance(value, dict) and value:
        for language, text in value.items():
            if language in LANGUAGES:
                yield from _wording(text if isinstance(text, str) else None, kind, (*path, language))
            else:
                yield unknown((*path, language), "unknown-key", language, LANGUAGES)
    elif not isinstance(value, str) or not value.strip():
        yield problem(path, "no-text")
    elif len(value) > LONGEST_TEXTS[kind]:
        yield problem(path, "long-text", most=LONGEST_TEXTS[kind])
    elif not " ".join(value.split()).isprintable():
        yield problem(path, "unprintable")


def misfits_in(written: dict[str, Any]) -> Iterator[Problem]:
    games = get_args(Game)
    if "game" not in written:
        yield problem(("game",), "no-game", options=games)
    elif written["game"] not in games:
        yield unknown(("game",), "no-option", written["game"], games)
    else:
        yield from _Checker(written).check(written, design_type(), ())
