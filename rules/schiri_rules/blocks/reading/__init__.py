"""From the bytes of a file to a `Design`, or to what is wrong with it.

Records hold such files, so one that has been accepted must be accepted for good.
"""

import tomllib
from typing import Any

import msgspec

from schiri_events.parsing import UnreadableText, fault_in, toml_text

from ..design.frame import Design
from .problems import Problem, ScenarioError, problem
from .sense import nonsense_in
from .shape import misfits_in

LARGEST_FILE = 32 * 1024


def text_of(data: bytes) -> str:
    """Line ends are made alike, so that a file is the same scenario on every system."""
    if len(data) > LARGEST_FILE:
        raise ScenarioError([problem((), "too-large", most=LARGEST_FILE // 1024)])
    try:
        return toml_text(data).replace("\r\n", "\n")
    except UnreadableText as error:
        raise ScenarioError([Problem((), error)]) from None


def design_of(written: dict[str, Any], text: str = "") -> Design:
    """`written` is a file's content as plain values. With its `text`, each problem gets its line."""
    if problems := list(misfits_in(written)):
        raise ScenarioError(problems, text)
    design = msgspec.convert(written, Design)
    if problems := list(nonsense_in(design)):
        raise ScenarioError(problems, text)
    return design


def read_design(data: bytes) -> Design:
    """Raises `ScenarioError`. Whether the table can be set up is only seen by `read_scenario`."""
    text = text_of(data)
    try:
        written = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        is_known = isinstance(error, tomllib.TOMLDecodeError | RecursionError)
        raise ScenarioError([Problem((), fault_in(error)) if is_known else problem((), "huge")]) from None
    return design_of(written, text)
