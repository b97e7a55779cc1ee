"""The columns of a spreadsheet, under German or English headings."""

import re
from enum import StrEnum

from schiri_events.wording import LANGUAGES, Language

from ..dialects import DIALECTS, Dialect
from ..messages import UnreadableList, phrase
from ..spelling import Lexicon, plain


class Column(StrEnum):
    NAME = "name"
    KIND = "unit"
    MODELS = "models"
    POINTS = "points"
    EACH = "points-each"
    SLOT = "slot"
    TROOP = "troop"
    PART = "part"
    BASE = "base"
    GEAR = "gear"
    RULES = "traits"
    SPELLS = "spells"
    LEFT = "left-to-players"
    GUESSED = "guessed"
    TEXT = "rule-text"
    MEANINGS = "meanings"


REPEATABLE = (Column.GEAR, Column.RULES, Column.LEFT)
_OTHER_HEADINGS: dict[str, str] = {
    Column.NAME: "Bezeichnung, Eigenname, unit name, Einheitenname",
    Column.KIND: "regiment, trooper, entry, Truppe, Eintrag",
    Column.MODELS: "Anzahl, Anz, Modell, Größe, Einheitengröße, Menge, size, unit size, count, number, "
    "qty, quantity, "
    "stands, Basen, Elemente, number of models, Anzahl Modelle",
    Column.POINTS: "pts, Pkt, cost, total, total points, points total, total cost, Kosten, Punktkosten, "
    "Gesamt, Summe, "
    "Gesamtpunkte, Punkte gesamt",
    Column.EACH: "points per model, pts per model, pts model, points model, cost per model, each, "
    "Punkte pro Modell, "
    "Punkte je Modell, Pkt Modell, Punkte Modell, Einzelkosten, Einzelpreis",
    Column.SLOT: "category, Kategorie, Auswahl, section",
    Column.TROOP: "type, Typ, Art, Truppengattung, Einheitentyp",
    Column.PART: "",
    Column.BASE: "base size, Basegröße, Basengröße",
    Column.GEAR: "weapon, equipment, wargear, option, upgrade, armour, armor, Waffe, Rüstung, Bewaffnung",
    Column.RULES: "rule, special, skill, Regel, Fertigkeit",
    Column.SPELLS: "",
    Column.LEFT: "note, comment, remark, magic item, Notiz, Bemerkung, Anmerkung, Kommentar, "
    "magische Gegenstände",
    Column.GUESSED: "",
    Column.TEXT: "",
    Column.MEANINGS: "",
}
_HEADINGS = Lexicon(
    _OTHER_HEADINGS,
    *({column.value: phrase(f"field.{column}", language) for column in Column} for language in LANGUAGES),
)
_UNIT_IN_BRACKETS = re.compile(r"[(\[](?:mm|cm|in|zoll|pts?|pkt|stk)\.?[)\]]", re.I)
_GERMAN_STATS = {"b", "kg", "bf", "lp", "mw"}
_ENGLISH_STATS = {"m", "ws", "bs", "t", "ld"}
_GERMAN_HEADINGS = {"einheit", "anzahl", "punkte", "modelle", "kosten"}
_TELLTALES = {
    "warhammer": {"ws", "kg", "ld", "mw"},
    "warmaster": {"hits", "treffer", "stands", "kommandowert"},
    "infinity": {"cc", "wip", "wil", "bts", "swc", "ph"},
}


def column_headed(heading: str) -> Column | None:
    found = _HEADINGS.exact(_UNIT_IN_BRACKETS.sub("", heading))
    return Column(found) if found else None


def game_of(header: list[str]) -> str | None:
    headings = set(map(plain, header))
    return next((game for game in DIALECTS if headings & _TELLTALES[game]), None)


def _language_of(header: list[str]) -> Language:
    """Only a W depends on it: Wounds in English, but Widerstand, that is Toughness, in German."""
    headings = set(map(plain, header))
    if "w" not in headings:
        return "en"
    tough, wounded = headings & {"t", "toughness", "widerstand"}, headings & {"lp", "lebenspunkte", "wounds"}
    if bool(tough) != bool(wounded):
        return "en" if tough else "de"
    german, english = headings & _GERMAN_STATS, headings & _ENGLISH_STATS
    if german and english:
        raise UnreadableList("ambiguous-w")
    return "de" if german or (not english and headings & _GERMAN_HEADINGS) else "en"


def meanings(header: list[str], dialect: Dialect) -> list[Column | str | None]:
    """For each heading a column, a stat's key, or None."""
    language = _language_of(header) if dialect.game == "warhammer" else "en"
    found = [
        dialect.stat_headed(_UNIT_IN_BRACKETS.sub("", name), language) or column_headed(name)
        for name in header
    ]
    totals = [index for index, meaning in enumerate(found) if meaning is Column.POINTS]
    if (
        len(totals) == 2
        and Column.EACH not in found
        and re.search("total|gesamt|summe", plain(header[totals[1]]))
    ):
        found[totals[0]] = Column.EACH
    for index, meaning in enumerate(found):
        if meaning and meaning not in REPEATABLE and meaning in found[:index]:
            raise UnreadableList("column-twice", first=header[found.index(meaning)], second=header[index])
    return found
