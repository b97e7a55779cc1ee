"""A club's file: taught rules and profiles, kept by their names for every list of its players."""

from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from schiri_events.parsing import fault_in
from schiri_events.values import Army, Profile, SpecialRule

from .dialects import dialect_of
from .dialects.dialect import counted
from .formats import own
from .limits import MAX_BYTES
from .messages import UnreadableList
from .special_rules import checked_army, checked_rules
from .spelling import plain, tidy_name
from .unpacking import checked_text, decode, parse_json

MOST_ENTRIES = 2_000
"""Rules or profiles of one base game."""


class ClubGame(Struct, frozen=True, omit_defaults=True):
    rules: tuple[SpecialRule, ...] = ()
    profiles: tuple[Profile, ...] = ()


class Club(Struct, frozen=True):
    schiri_club: Literal[1]
    """The version of the format."""
    name: str = ""
    games: dict[str, ClubGame] = {}


NO_CLUB = Club(1)


def read_club(data: bytes) -> Club:
    """Checks the file as it would a list."""
    if len(data) > MAX_BYTES:
        raise UnreadableList.too_large()
    try:
        club = msgspec.convert(parse_json(checked_text(decode(data))), Club)
    except (msgspec.ValidationError, RecursionError, UnicodeError) as error:
        raise UnreadableList("bad-club", fault=fault_in(error)) from None
    games = {game: _checked(entries, game) for game, entries in club.games.items()}
    return Club(1, tidy_name(club.name), games)


def _checked(entries: ClubGame, game: str) -> ClubGame:
    dialect = dialect_of(game)
    if max(len(entries.rules), len(entries.profiles)) > MOST_ENTRIES:
        raise UnreadableList("too-many-words", unit=dialect.title, most=MOST_ENTRIES)
    profiles = tuple(dialect.muster(own.sketch_of(profile, dialect), "") for profile in entries.profiles)
    return ClubGame(checked_rules(entries.rules, game), checked_army(Army(game, "", profiles)).units)


def with_meanings(army: Army, club: Club) -> Army:
    """Gives each rule that has no meaning yet the one that the club keeps under its name."""
    book = {plain(rule.name): rule for rule in club.games.get(army.game, ClubGame()).rules}

    def taught(rules: tuple[SpecialRule, ...], left: tuple[str, ...] = ()) -> tuple[SpecialRule, ...]:
        found = {plain(rule.name): rule for rule in rules}
        for name, copies in map(counted, left):
            if plain(name) in book:
                found.setdefault(plain(name), SpecialRule(name, copies=copies))
        return tuple(
            replace(rule, text=rule.text or book[key].text, meanings=rule.meanings or book[key].meanings)
            if key in book
            else rule
            for key, rule in found.items()
        )

    def line(unit: Profile) -> Profile:
        rules = taught(unit.special_rules, unit.left_to_players)
        return replace(unit, special_rules=rules, parts=tuple(map(line, unit.parts)))

    return replace(army, units=tuple(map(line, army.units)), special_rules=taught(army.special_rules))
