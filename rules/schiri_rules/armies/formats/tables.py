"""Rows of cells, from CSV as any program saves it or from a workbook."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from itertools import islice
from typing import NamedTuple

from ..limits import MAX_COLUMNS, MAX_LINE_LENGTH, MAX_LINES, MAX_NODES, MAX_SHEETS
from ..messages import UnreadableList
from ..spelling import tidy

FORMULA_STARTS = ("=", "+", "-", "@", "'")
"""A spreadsheet program computes what starts so, unless an apostrophe comes first."""
_DELIMITERS = ";\t,|"
_HEADER_WITHIN = 50
_MARKDOWN_RULE = re.compile(r":?-{3,}:?")
_DECLARATIONS = re.compile(rb"<!(?:DOCTYPE|ENTITY)", re.I)
_FILLED_CELL = re.compile(rb'<c r="[A-Z]{1,3}([0-9]{1,9})"[^<>/]*>')
_SHEET = re.compile(rb"<(?:\w+:)?sheet\s")


class Row(NamedTuple):
    line: int
    cells: list[str]


def of_text(words: str, is_header: Callable[[list[str]], bool]) -> list[Row] | None:
    """The delimiter is the one under which some line is a header. None if there is none."""
    lines = [line for line in words.splitlines() if line.strip(f" {_DELIMITERS}")][:_HEADER_WITHIN]
    for line in lines:
        for delimiter in _DELIMITERS:
            if is_header([_cell(cell) for cell in split(line, delimiter)]):
                return _filled(_parse(words, delimiter))
    return None


def split(line: str, delimiter: str) -> list[str]:
    """One line's cells, which may be quoted."""
    return next(csv.reader([" ".join(line.splitlines())], delimiter=delimiter, skipinitialspace=True), [])


def _parse(words: str, delimiter: str) -> Iterator[Row]:
    # Strict reading catches a quote that is never closed, but would also object to padding after one.
    unpadded = re.sub(rf'(?<=[^"{delimiter}\n]") +(?=[{delimiter}\r\n]|$)', "", words)
    reader = csv.reader(
        io.StringIO(unpadded, newline=None), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for cells in reader:
            if any(cells[MAX_COLUMNS:]):
                raise UnreadableList("too-many-columns", line=line, most=MAX_COLUMNS)
            yield Row(line, [_cell(cell) for cell in cells[:MAX_COLUMNS]])
            line = reader.line_num + 1
    except csv.Error:
        raise UnreadableList("bad-quote", line=line) from None


def _cell(written: str) -> str:
    if not written:
        return ""
    cell = tidy(written)
    if kept_as_text := re.fullmatch(r'="([^"]*)"', cell):
        return kept_as_text[1]
    return (
        cell[1:] if cell.startswith("'") and cell[1:].startswith((*FORMULA_STARTS, *"0123456789")) else cell
    )


def _filled(rows: Iterable[Row]) -> list[Row]:
    filled = (row for row in rows if any(cell and not _MARKDOWN_RULE.fullmatch(cell) for cell in row.cells))
    kept = list(islice(filled, MAX_LINES + 1))
    if len(kept) > MAX_LINES or any(len(cell) > MAX_LINE_LENGTH for row in kept for cell in row.cells):
        raise UnreadableList("too-many-lines", lines=MAX_LINES, length=MAX_LINE_LENGTH)
    return kept


def of_workbook(files: dict[str, bytes]) -> list[list[Row]]:
    """Each sheet's rows. The library sees only files that were unpacked within the limits."""
    from openpyxl import load_workbook  # It takes longer to import than any list takes to read.

    markup = {name: content for name, content in files.items() if name.endswith((".xml", ".rels"))}
    if any(_DECLARATIONS.search(content.replace(b"\x00", b"")) for content in markup.values()):
        raise UnreadableList("xml-entities")
    tags = sum(content.count(b"<") for content in markup.values())
    if tags > MAX_NODES or sum(len(_SHEET.findall(content)) for content in markup.values()) > MAX_SHEETS:
        raise UnreadableList("too-complex")
    if any(int(row) > MAX_LINES for content in markup.values() for row in _FILLED_CELL.findall(content)):
        raise UnreadableList("too-many-lines", lines=MAX_LINES, length=MAX_LINE_LENGTH)
    packed = io.BytesIO()
    try:
        with warnings.catch_warnings(action="ignore"):
            with zipfile.ZipFile(packed, "w") as archive:
                for name, content in markup.items():
                    archive.writestr(name, content)
            sheets = []
            for sheet in load_workbook(packed, read_only=True, data_only=True).worksheets:
                rows = sheet.iter_rows(1, MAX_LINES, 1, MAX_COLUMNS, values_only=True)
                filled = ((line, row) for line, row in enumerate(rows, 1) if row.count(None) < len(row))
                sheets.append(_filled(Row(line, [_shown(value) for value in row]) for line, row in filled))
    except UnreadableList:
        raise
    except Exception as error:  # The library has no error of its own for a damaged workbook.
        raise UnreadableList("bad-workbook") from error
    return sheets


def _shown(value: object) -> str:
    if isinstance(value, date):
        # Nothing in a list is a date: the program has made one of "4-4" or "3/1".
        return f"{value:%Y-%m-%d}"
    if isinstance(value, float):
        return f"{value:.2f}".removesuffix(".00")
    return "" if value is None else tidy(str(value)[: MAX_LINE_LENGTH * 2])
