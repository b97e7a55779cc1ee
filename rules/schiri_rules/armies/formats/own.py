"""Schiri's own JSON: an `Army` as the record has it. It passes the same checks as any other list."""

from decimal import Decimal

import msgspec

from schiri_events.parsing import fault_in
from schiri_events.values import Army, Profile, Spell

from ..dialects import Dialect, dialect_of
from ..dialects.dialect import write_base
from ..limits import MAX_STAT
from ..listing import Sketch, StatedList
from ..messages import UnreadableList
from ..spelling import number, tidy_name

_DEEPEST_PART = 2


def read(document: object) -> StatedList:
    try:
        army = msgspec.convert(document, Army)
    except (msgspec.ValidationError, RecursionError, UnicodeError) as error:
        raise UnreadableList("bad-army", fault=fault_in(error)) from None
    dialect = dialect_of(army.game)
    listing = StatedList("schiri", army.game, army.name, army.faction)
    listing.special_rules = list(army.special_rules)
    for unit in army.units:
        listing.add(sketch_of(unit, dialect))
    return listing


def sketch_of(unit: Profile, dialect: Dialect, depth: int = 0) -> Sketch:
    if depth > _DEEPEST_PART:
        raise UnreadableList("too-complex")
    if unknown := sorted(unit.stats.keys() - dialect.headings.keys()):
        raise UnreadableList("unknown-stat", unit=unit.name, stat=unknown[0], game=dialect.title)
    if depth and not dialect.roles.exact(unit.slot):
        raise UnreadableList("bad-part", where=unit.name, value=unit.slot)
    return Sketch(
        unit.name,
        number(str(unit.points), unit.name) if unit.points else Decimal(0),
        unit.models,
        unit.troop,
        unit.slot,
        write_base(unit.base) if max(abs(unit.base.width), abs(unit.base.depth)) < 10**6 else "",
        {stat: str(value) for stat, value in unit.stats.items()},
        rules=[*unit.weapons, *unit.traits],
        spells=[checked_spell(spell, dialect, unit.name) for spell in unit.spells],
        parts=[sketch_of(part, dialect, depth + 1) for part in unit.parts],
        left_to_players=list(unit.left_to_players),
        guessed=list(unit.guessed),
        settled=True,
        special_rules=list(unit.special_rules),
    )


def checked_spell(spell: Spell, dialect: Dialect, where: str) -> Spell:
    name = tidy_name(spell.name)
    known = dialect.spell_values.get(spell.kind)
    if (
        not name
        or not known
        or any(key not in known or abs(value) > MAX_STAT for key, value in spell.values.items())
    ):
        raise UnreadableList("bad-spell", where=where, value=spell.name)
    label = next((generic.label for generic in dialect.generic_spells if generic.name == name), "")
    return Spell(name, spell.kind, spell.values, label)
