"""The special rules of a list: their texts, and the meanings that players have taught them."""

from collections.abc import Iterable

from msgspec.structs import replace

from schiri_events.values import Army, GivesSpell, Profile, SpecialRule

from .dialects import dialect_of
from .formats.own import checked_spell
from .limits import MAX_MEANINGS, MAX_MODELS, MAX_WORDS
from .meanings import flaw_in
from .messages import UnreadableList
from .spelling import plain, tidy_name, tidy_text


def checked_rules(rules: Iterable[SpecialRule], game: str) -> tuple[SpecialRule, ...]:
    """Tidied, and each name once."""
    found: dict[str, SpecialRule] = {}
    for rule in rules:
        name = tidy_name(rule.name)
        if len(rule.meanings) > MAX_MEANINGS:
            raise UnreadableList("too-many-words", unit=name, most=MAX_MEANINGS)
        if not 1 <= rule.copies <= MAX_MODELS:
            raise UnreadableList("not-a-count", where=name, value=rule.copies, most=MAX_MODELS)
        for meaning in rule.meanings:
            if field := flaw_in(meaning, game):
                raise UnreadableList("bad-meaning", rule=name, game=dialect_of(game).title, field=field)
            if isinstance(meaning, GivesSpell):
                checked_spell(meaning.spell, dialect_of(game), name)
        if name:
            found.setdefault(plain(name) or name, replace(rule, name=name, text=tidy_text(rule.text)))
    return tuple(found.values())


def checked_army(army: Army) -> Army:
    def checked(line: Profile) -> Profile:
        rules = checked_rules(line.special_rules, army.game)
        return replace(line, special_rules=rules, parts=tuple(map(checked, line.parts)))

    rules = checked_rules(army.special_rules, army.game)
    if len(rules) > MAX_WORDS:
        raise UnreadableList("too-many-words", unit=army.name, most=MAX_WORDS)
    return replace(army, special_rules=rules, units=tuple(map(checked, army.units)))
