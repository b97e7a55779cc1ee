"""Between a scenario file's text and its content as plain values."""

import tomllib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, get_args

import tomlkit
from tomlkit.items import AoT, Array, InlineTable, Table

from schiri_events.wording import LANGUAGES
from schiri_rules.blocks.design.frame import Game
from schiri_rules.blocks.reading import read_design, text_of
from schiri_rules.blocks.reading.shape import design_type

from ..errors import malformed
from .api import Written

LONGEST_ID = 32
LINE = 100
"""A value that is longer than this is spread over several lines."""
_DEEPEST = 8


def with_number(id: str, number: int) -> str:
    return id if number == 1 else id[: LONGEST_ID - len(f"-{number}")] + f"-{number}"


def under_ids(text: str, own: str) -> Callable[[str], str]:
    """Gives the same file, comments and all, under any id. It is parsed once, when another id is wanted."""
    parsed = cache(lambda: tomlkit.parse(text))

    def under(id: str) -> str:
        if id == own:
            return text
        parsed()["id"] = id
        return parsed().as_string()

    return under


def content_of(file: bytes) -> Written:
    """Mistakes may stay in it, as long as it is TOML and names its base game. Raises `ScenarioError`."""
    with suppress(ValueError, RecursionError):
        written = tomllib.loads(text_of(file))
        if written.get("game") in get_args(Game) and _is_plain(written):
            return written
    read_design(file)
    raise malformed("design")


def _is_plain(value: object, depth: int = 0) -> bool:
    """Whether JSON and TOML can both say it."""
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return depth < _DEEPEST and all(_is_plain(part, depth + 1) for part in parts)
    return isinstance(value, str) or (isinstance(value, int | float) and abs(value) < 2**53)


def _inline(value: Any) -> Any:
    if isinstance(value, dict):
        table: InlineTable = tomlkit.inline_table()
        table.update({key: _inline(part) for key, part in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_inline, value))
        return array
    return value


def _fill(table: Table | tomlkit.TOMLDocument, block: Written) -> None:
    for key, value in block.items():
        item = tomlkit.item(_inline(value))
        is_long = len(item.as_string()) > LINE
        if is_long and isinstance(value, dict):
            for inner, part in value.items():
                table.append(tomlkit.key([key, inner]), _inline(part))
        else:
            table.append(key, item.multiline(True) if is_long and isinstance(item, Array) else item)


def _section(block: Written) -> Table:
    _fill(table := tomlkit.table(), block)
    return table


def file_of(written: Written) -> str:
    """A page as an author would write it: the frame first, and then a heading for each block."""
    if not _is_plain(written):
        raise malformed("design")
    sections, lists = {}, {}
    for key, value in written.items():
        if isinstance(value, dict) and not value.keys() <= set(LANGUAGES):
            sections[key] = _section(value)
        elif value and isinstance(value, list) and all(isinstance(block, dict) for block in value):
            lists[key] = AoT([_section(block) for block in value])
    order = [field.encode_name for field in design_type().fields]
    keys = sorted(written, key=lambda key: order.index(key) if key in order else 0)
    headed: dict[str, Table | AoT] = {**sections, **lists}
    _fill(document := tomlkit.document(), {key: written[key] for key in keys if key not in headed})
    parts = [document.as_string(), *(tomlkit.dumps({key: headed[key]}) for key in keys if key in headed)]
    return "\n".join(parts)
