"""BattleScribe and New Recruit: from a roster's selections to the entries of a list."""

import re

from schiri_events.values import SpecialRule

from ..dialects import DEFAULT_GAME, DIALECTS, Dialect, dialect_of
from ..limits import MAX_SELECTIONS, MAX_UNITS, MAX_WORDS
from ..listing import Sketch, StatedList
from ..messages import UnreadableList, text
from ..spelling import plain, unique
from .regiments import regiments
from .selections import Roster, Selection
from .stat_lines import characteristic, headcount, named, stat_lines, texts_in

_FAR_FUTURE = re.compile("40 ?000|40k|sigmar|heresy|kill team|underworlds|warhammer quest")
_FANTASY = re.compile("warhammer|old world|whfb|wfb")


def read(roster: Roster, format: str, wanted: str | None) -> StatedList:
    game = _game_of(roster.system)
    faction = " + ".join(unique(roster.factions))
    listing = StatedList(format, game, roster.name, faction, total=roster.total, limit=roster.limit)
    foreign = game is None and bool(roster.system)
    if foreign:
        listing.warnings.append(text("other-system", system=roster.system))
    dialect = dialect_of(game or wanted or DEFAULT_GAME)
    if len(roster.selections) > MAX_SELECTIONS:
        raise UnreadableList("too-many-units", most=MAX_UNITS)
    for selection in roster.selections:
        if sum(1 for _ in selection.walk()) > MAX_SELECTIONS:
            raise UnreadableList("too-many-words", unit=selection.name, most=MAX_WORDS)
        if not selection.cost:
            # Settings of the list cost nothing and have no stat line. A free model is worth a word.
            if not foreign and stat_lines(selection, dialect):
                listing.warnings.append(text("free-entry", unit=selection.name))
            elif not foreign:
                listing.special_rules += _army_rules(selection)
        elif foreign:
            listing.add(named(selection, models=headcount(selection)))
        elif dialect.game == DEFAULT_GAME:
            listing.add(*regiments(selection, roster.selections))
        else:
            listing.add(*_plain_units(selection, dialect))
    if not foreign:
        listing.special_rules += [SpecialRule(*rule) for rule in roster.texts.items()]
    return listing


def _army_rules(setting: Selection) -> list[SpecialRule]:
    """The rules that a free entry holds. Without any, its name and its options say what was chosen."""
    texts = texts_in(setting)
    names = [name for inner in setting.walk() for name in (*inner.rules, *(c.name for c in inner.cards))]
    options = [inner.name for inner in setting.selections if not inner.rules and not inner.cards]
    return [SpecialRule(name, texts.get(name, "")) for name in (*(names or [setting.name]), *options)]


def is_far_future(system: str) -> bool:
    return bool(_FAR_FUTURE.search(plain(system)))


def _game_of(system: str) -> str | None:
    name = plain(system)
    for game in DIALECTS:
        if game != DEFAULT_GAME and game in name:
            return game
    return DEFAULT_GAME if _FANTASY.search(name) and not is_far_future(system) else None


def _plain_units(selection: Selection, dialect: Dialect) -> list[Sketch]:
    """In Warmaster and Infinity the number counts units, and each has one stat line."""
    sketch = named(selection)
    if lines := stat_lines(selection, dialect):
        sketch.stats = lines[0].stats
        sketch.troop = characteristic([lines[0].card], "type", "typ")
        size = characteristic([lines[0].card], "size", "unit size")
        sketch.left_to_players += [f"{line.name} ({' '.join(line.stats.values())})" for line in lines[1:]]
        sketch.models = int(size) if re.fullmatch("[1-9]", size) else None
    for inner in selection.walk():
        sketch.rules += inner.rules
        if inner is not selection:
            sketch.gear.append(inner.name)
    return sketch.copies(max(1, selection.number))
