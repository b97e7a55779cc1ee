"""A home-made spreadsheet, or one that Schiri wrote: a header, then a row for each unit."""

import re
from decimal import Decimal

import msgspec

from schiri_events.parsing import fault_in
from schiri_events.values import AnyMeaning, SpecialRule, Spell

from ..dialects import DEFAULT_GAME, Dialect, dialect_of
from ..dialects.dialect import NOTHING
from ..listing import Sketch, StatedList
from ..messages import UnreadableList, text
from ..spelling import DASHES, Lexicon, count, number, plain
from .columns import REPEATABLE, Column, column_headed, game_of, meanings
from .own import checked_spell
from .tables import Row, split

PART_OF = ">"
"""Between the roles of a part's part: "Mount > Crew"."""
SPECIAL_RULE = "special-rule"
"""In the place of a role, it makes the row a rule of the line above, or else of the army."""
_RULE_ROW = Lexicon({SPECIAL_RULE: "Sonderregel"})
_TITLES = Lexicon(
    {"army": "Armee, list, Liste", "faction": "Volk, Fraktion", "game": "Spiel", "limit": "Punktelimit"}
)
_SUMS = Lexicon(
    {
        "total": "sum, grand total, total points, army total, Summe, Gesamt, Gesamtsumme, Gesamtpunkte, "
        "insgesamt, "
        "Punkte gesamt, Ergebnis, Gesamtergebnis",
        "subtotal": "sub total, Zwischensumme",
    }
)
_SPELL = re.compile(r"(.+) \(([\w-]+)((?:; [\w-]+ -?[0-9]{1,3})*)\)")
_DATE = re.compile(
    r"\d{4}-\d\d-\d\d|\d\d?\.\d\d?\.\d{2,4}|\d\d?[. -]+(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|jun)\w*", re.I
)


def is_header(cells: list[str]) -> bool:
    columns = {column_headed(cell) for cell in cells if cell}
    return bool(
        columns & {Column.NAME, Column.KIND} and columns & {Column.POINTS, Column.EACH, Column.MODELS}
    )


def read(format: str, sheets: list[list[Row]], wanted: str | None) -> StatedList:
    headed = [rows for rows in sheets if any(is_header(row.cells) for row in rows)]
    if not headed:
        raise UnreadableList("no-header")
    rows = headed[0]
    start = next(index for index, row in enumerate(rows) if is_header(row.cells))
    listing = StatedList(format, game_of(rows[start].cells))
    for row in rows[:start]:
        _read_title(listing, row)
    if not (listing.game or wanted):
        listing.warnings.append(text("game-assumed", game=dialect_of(DEFAULT_GAME).title))
    if len(headed) > 1:
        listing.warnings.append(text("several-sheets", sheets=len(headed)))
    sheet = _Sheet(listing, dialect_of(listing.game or wanted or DEFAULT_GAME), rows[start].cells)
    for row in rows[start + 1 :]:
        sheet.read(row)
    return listing


def _read_title(listing: StatedList, row: Row) -> None:
    key, value, *_ = [*filter(None, row.cells), "", ""]
    match _TITLES.exact(key) if value else None:
        case "army":
            listing.name = value
        case "faction":
            listing.faction = value
        case "game":
            listing.game = next(iter(plain(value).split()), None)
        case "limit":
            listing.limit = _total(value, f"{row.line}: {key}")


def _total(written: str, where: str) -> Decimal:
    """No army costs one and a quarter points, so here 1.250 is a thousand and more."""
    return number(re.sub(r"^(\d)[.,](\d{3})\b", r"\1\2", written), where)


class _Sheet:
    def __init__(self, listing: StatedList, dialect: Dialect, header: list[str]) -> None:
        self.listing, self.dialect, self.header = listing, dialect, header
        self.columns = meanings(header, dialect)
        self.section = ""
        self.special_rules = listing.special_rules
        """Those of the line that was read last."""
        self.points = Decimal(0)
        self.ignored: set[int] = set()
        if Column.POINTS not in self.columns and Column.EACH not in self.columns:
            raise UnreadableList("no-points-column", headings=", ".join(filter(None, header)))

    def read(self, row: Row) -> None:
        if is_header(row.cells):
            if meanings(row.cells, self.dialect) != self.columns:
                raise UnreadableList("several-lists", line=row.line)
            return
        if any(row.cells[len(self.header) :]):
            raise UnreadableList("too-many-cells", line=row.line, headings=len(self.header))
        cells = self._cells(row)
        filled = [cell for cell in row.cells if cell]
        name = cells.get(Column.NAME) or cells.get(Column.KIND, "")
        is_sum = (
            None
            if Column.GUESSED in self.columns and Column.BASE in cells
            else _SUMS.exact(name or filled[0])
        )
        if _RULE_ROW.exact(cells.get(Column.PART, "")):
            self._read_rule(row, name, cells)
        elif is_sum or (not name and len(filled) == 1 and Column.POINTS in cells):
            self._read_sum(row, cells.get(Column.POINTS), is_sum)
        elif len(filled) == 1:
            self._read_remark(row, filled[0])
        elif not name:
            raise UnreadableList("nameless-row", line=row.line)
        elif Column.PART in cells or self.dialect.roles.exact(cells.get(Column.SLOT, "")):
            self._read_part(row, name, cells)
        else:
            self._read_unit(row, name, cells)

    def _cells(self, row: Row) -> dict[str, str]:
        cells: dict[str, str] = {}
        for index, (column, cell) in enumerate(zip(self.columns, row.cells, strict=False)):
            if not cell or (cell.translate(DASHES) in NOTHING and column not in (Column.NAME, Column.KIND)):
                continue
            if column:
                cells[column] = (
                    f"{cells[column]}, {cell}" if column in REPEATABLE and column in cells else cell
                )
            elif index not in self.ignored and self.header[index]:
                self.ignored.add(index)
                self.listing.warnings.append(text("column-ignored", heading=self.header[index]))
        return cells

    def _read_sum(self, row: Row, written: str | None, kind: str | None) -> None:
        if written and kind != "subtotal":
            total = _total(written, str(row.line))
            if kind is None and total != self.points:
                raise UnreadableList("nameless-row", line=row.line)
            self.listing.total = total

    def _read_remark(self, row: Row, words: str) -> None:
        """A lone cell heads a section or is a remark, unless it is a whole row with other delimiters."""
        if self.dialect.slots.exact(re.sub(r"(?i)\s(?:units|einheiten)\b", "", words)):
            self.section = words
        elif re.search(r"[;,\t|]\s?\d+\s?[;,\t|]|[;\t|]\s?\d+$", words):
            raise UnreadableList("other-delimiter", line=row.line)
        else:
            self.listing.warnings.append(text("row-ignored", words=words))

    def _read_rule(self, row: Row, name: str, cells: dict[str, str]) -> None:
        try:
            meanings = msgspec.json.decode(cells.get(Column.MEANINGS, "[]"), type=tuple[AnyMeaning, ...])
        except (msgspec.DecodeError, RecursionError) as error:
            raise UnreadableList("bad-army", fault=fault_in(error)) from None
        copies = count(cells.get(Column.MODELS, "1"), f"{row.line}: {name}")
        self.special_rules.append(SpecialRule(name, cells.get(Column.TEXT, ""), meanings, copies))

    def _read_part(self, row: Row, name: str, cells: dict[str, str]) -> None:
        *holders, role = (cells.get(Column.PART) or cells[Column.SLOT]).split(PART_OF)
        owner = self.listing.entries[-1][0] if self.listing.entries else None
        if owner is None or not self.dialect.roles.exact(role) or len(holders) > bool(owner.parts):
            raise UnreadableList("bad-part", where=f"{row.line}: {name}", value=role)
        part = self._sketch(row, name, cells)
        part.slot = role
        owner.points += part.points
        (owner.parts[-1] if holders else owner).parts.append(part)

    def _read_unit(self, row: Row, name: str, cells: dict[str, str]) -> None:
        sketch = self._sketch(row, name, cells)
        if Column.POINTS not in cells and Column.EACH not in cells:
            self.listing.warnings.append(text("no-points", unit=name))
        slots, troops = self.dialect.slots, self.dialect.troops
        if slots.keys and sketch.slot and not (slots.within(sketch.slot) or troops.within(sketch.slot)):
            self.listing.warnings.append(text("slot-unknown", unit=name, value=sketch.slot))
        if self.dialect.single_models and sketch.models:
            troopers, sketch.models = sketch.models, 1
            self.listing.add(*sketch.copies(troopers))
        else:
            self.listing.add(sketch)

    def _sketch(self, row: Row, name: str, cells: dict[str, str]) -> Sketch:
        def where(column: str) -> str:
            return f"{row.line}: {name}, {self.header[self.columns.index(column)]}"

        def listed(column: Column) -> list[str]:
            words = cells.get(column, "")
            return [word.strip() for word in split(words, "," if "," in words or settled else ";")]

        settled = Column.GUESSED in self.columns
        sketch = Sketch(name, kind=cells.get(Column.KIND, ""), settled=settled)
        self.special_rules = sketch.special_rules
        if Column.MODELS in cells:
            sketch.models = count(cells[Column.MODELS], where(Column.MODELS))
        elif Column.MODELS in self.columns and self.dialect.size_of("") == 1:
            sketch.guessed.append(Column.MODELS)
        if Column.POINTS in cells:
            sketch.points = number(cells[Column.POINTS], where(Column.POINTS))
        elif Column.EACH in cells:
            sketch.points = number(cells[Column.EACH], where(Column.EACH)) * (sketch.models or 1)
        self.points += sketch.points
        sketch.slot = cells.get(Column.SLOT, self.section)
        sketch.troop, sketch.base = cells.get(Column.TROOP, ""), cells.get(Column.BASE, "")
        sketch.stats = {stat: cell for stat, cell in cells.items() if stat in self.dialect.headings}
        for stat, cell in sketch.stats.items():
            if _DATE.fullmatch(cell):
                raise UnreadableList("date", where=where(stat), value=cell)
        sketch.gear, sketch.rules = listed(Column.GEAR), listed(Column.RULES)
        sketch.left_to_players = listed(Column.LEFT)
        sketch.guessed += listed(Column.GUESSED)
        for words in listed(Column.SPELLS):
            if spell := _SPELL.fullmatch(words):
                values = {key: int(value) for key, value in map(str.split, spell[3].split("; ")[1:])}
                sketch.spells.append(checked_spell(Spell(spell[1], spell[2], values), self.dialect, name))
            else:
                sketch.left_to_players.append(words)
        return sketch
