"""Writing a list as a file that reads back the same, and in which no name becomes a formula."""

import csv
import io
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import msgspec

from schiri_events.values import Army, Profile, SpecialRule, Spell
from schiri_events.wording import Language

from .dialects import Dialect, dialect_of
from .dialects.dialect import write_base
from .formats.columns import Column
from .formats.spreadsheet import PART_OF, SPECIAL_RULE
from .formats.tables import FORMULA_STARTS
from .messages import UnreadableList, phrase
from .reading import read_list

EXPORT_FORMATS = ("csv", "xlsx", "json")
_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_Cell = str | int
_BEFORE_STATS = (Column.KIND, Column.MODELS, Column.POINTS, Column.SLOT, Column.TROOP, Column.PART)
_AFTER_STATS = (Column.BASE, Column.GEAR, Column.RULES, Column.SPELLS, Column.LEFT, Column.GUESSED)
_OF_RULES = (Column.TEXT, Column.MEANINGS)
_WIDEST_COLUMN = 40


class ListFile(NamedTuple):
    content: bytes
    media_type: str


def write_list(army: Army | bytes, format: str, language: Language = "en") -> ListFile:
    """Takes an army, or any list that `read_list` reads."""
    if format not in EXPORT_FORMATS:
        raise UnreadableList("unknown-export", format=format, known=EXPORT_FORMATS)
    checked = read_list(army if isinstance(army, bytes) else msgspec.json.encode(army)).army
    if format == "json":
        return ListFile(msgspec.json.format(msgspec.json.encode(checked)) + b"\n", "application/json")
    rows = list(_rows(checked, language))
    if format == "xlsx":
        return ListFile(_workbook(rows), _WORKBOOK)
    return ListFile(_csv(rows, ";" if language == "de" else ","), "text/csv; charset=utf-8")


def _rows(army: Army, language: Language) -> Iterator[list[_Cell]]:
    dialect = dialect_of(army.game)
    for title, value in (("army", army.name), ("faction", army.faction), ("game", dialect.title)):
        if value:
            yield [phrase(f"field.{title}", language), value]
    lines = [line for unit in army.units for line in _with_parts(unit, ())]
    stats = [
        stat
        for stat in dialect.headings
        if stat in dialect.main_stats or any(stat in p.stats for p, _ in lines)
    ]
    has_rules = bool(army.special_rules) or any(line.special_rules for line, _ in lines)
    yield [
        *(phrase(f"field.{column}", language) for column in _BEFORE_STATS),
        *(dialect.label(stat, language) for stat in stats),
        *(phrase(f"field.{column}", language) for column in _AFTER_STATS + _OF_RULES * has_rules),
    ]
    gap = len(stats) + len(_AFTER_STATS)
    yield from (_rule_row(rule, gap, language) for rule in army.special_rules)
    for line, roles in lines:
        yield _row(line, roles, stats, dialect, language)
        yield from (_rule_row(rule, gap, language) for rule in line.special_rules)


def _rule_row(rule: SpecialRule, gap: int, language: Language) -> list[_Cell]:
    meanings = msgspec.json.encode(rule.meanings).decode() if rule.meanings else ""
    role = phrase(f"field.{SPECIAL_RULE}", language)
    return [rule.name, rule.copies, "", "", "", role, *[""] * gap, rule.text, meanings]


def _with_parts(unit: Profile, roles: tuple[str, ...]) -> Iterator[tuple[Profile, tuple[str, ...]]]:
    yield unit, roles
    for part in unit.parts:
        yield from _with_parts(part, (*roles, part.slot))


def _row(
    line: Profile, roles: tuple[str, ...], stats: list[str], dialect: Dialect, language: Language
) -> list[_Cell]:
    def word(key: str) -> str:
        return dialect.word(key, language) if key else ""

    return [
        line.name,
        line.models,
        "" if roles else line.points,
        "" if roles else word(line.slot),
        word(line.troop),
        f" {PART_OF} ".join(map(word, roles)),
        *(line.stats.get(stat, "") for stat in stats),
        write_base(line.base),
        _joined(map(word, line.weapons)),
        _joined(map(word, line.traits)),
        _joined(map(_spell, line.spells)),
        _joined(line.left_to_players),
        _joined(line.guessed),
    ]


def _spell(spell: Spell) -> str:
    values = "".join(f"; {key} {value}" for key, value in spell.values.items())
    return f"{spell.name} ({spell.kind}{values})"


def _joined(names: Iterable[str]) -> str:
    return ", ".join(
        '"' + name.replace('"', '""') + '"' if {",", '"'} & set(name) else name for name in names
    )


def _csv(rows: list[list[_Cell]], delimiter: str) -> bytes:
    out = io.StringIO()
    # With all text quoted, a program that splits at the other delimiter finds no cell of its own in a name.
    writer = csv.writer(out, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(
            f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell for cell in row
        )
    return out.getvalue().encode("utf-8-sig")


def _workbook(rows: list[list[_Cell]]) -> bytes:
    from openpyxl import Workbook  # It takes longer to import than any list takes to write.
    from openpyxl.utils import get_column_letter

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    for line, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if value == "":
                continue
            cell = sheet.cell(line, column, value)
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"
    for column in range(max(map(len, rows))):
        longest = max(len(str(row[column])) for row in rows if column < len(row))
        sheet.column_dimensions[get_column_letter(column + 1)].width = min(_WIDEST_COLUMN, longest + 2)
    out = io.BytesIO()
    workbook.save(out)
    return out.getvalue()
