"""Exported lists read back the same, and the editor's vocabulary is whole."""

import csv
import io
import json

import msgspec
import pytest
from openpyxl import load_workbook

from schiri_events.values import Army, Profile, Spell
from schiri_events.wording import LANGUAGES
from schiri_rules.armies import EXPORT_FORMATS, GAMES, glossary, read_list, write_list
from schiri_rules.armies.dialects import dialect_of
from schiri_rules.armies.dialects.dialect import UNKNOWN
from schiri_rules.armies.messages import TEXTS, phrases
from schiri_rules.infinity.troops import vocabulary as infinity
from schiri_rules.warhammer.troops import vocabulary as warhammer
from schiri_rules.warmaster.troops import vocabulary as warmaster
from tests.rules.armies.lists import BUILDER, PATROL, SELECTOR, TROOPERS, as_json, cause

AWKWARD = (
    "=1+1",
    "+49 Orcs",
    "-Wolves-",
    "@SUM(A1)",
    "'tis",
    "'=x",
    "'7",
    'a;"b", =c',
    '="x"',
    "Total",
    "Unit",
    "---",
    "007",
)
NAMED = Army(
    "warhammer",
    "=A1",
    tuple(Profile(name, 5, left_to_players=(name, "a, b")) for name in AWKWARD),
    "+Faction",
)
CART = Profile("Cart", troop="chariot", slot="mount", parts=(Profile("Driver", models=2, slot="crew"),))
FROST = Spell("Frost, deep", "curse", {"casting-value": 8, "WS": 1})
LISTS = {
    "roster": read_list(as_json(PATROL)).army,
    "builder": read_list(json.dumps(BUILDER)).army,
    "selector": read_list(SELECTOR).army,
    "troopers": read_list(TROOPERS).army,
    "awkward names": NAMED,
    "parts of parts": Army("warhammer", "", (Profile("Earl", 200, parts=(CART,), spells=(FROST,)),)),
}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("format", EXPORT_FORMATS)
@pytest.mark.parametrize("name", LISTS)
def test_an_export_reads_back_the_same(name, format, language):
    assert read_list(write_list(LISTS[name], format, language).content).army == LISTS[name]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("game", GAMES)
def test_every_word_of_a_game_reads_back_as_itself(game, language):
    words = glossary(game, language)
    weapons, traits = (tuple(word.value for word in kind) for kind in (words.weapons, words.traits))
    stats = {stat.value: stat.most for stat in words.stats}
    units = [
        Profile("All", 1, 1, troop.value, "", stats, troop.base, weapons, traits, words.spells)
        for troop in words.troops
    ]
    units += [Profile("Slot", slot=slot.value) for slot in words.slots]
    army = Army(game, "All", tuple(units))
    assert read_list(write_list(army, "csv", language).content).army == army


def test_no_name_becomes_a_formula():
    rows = csv.reader(io.StringIO(write_list(NAMED, "csv").content.decode("utf-8-sig")))
    assert [cell for row in rows for cell in row if cell.startswith(("=", "+", "-", "@"))] == []
    cells = [
        cell for row in load_workbook(io.BytesIO(write_list(NAMED, "xlsx").content)).active for cell in row
    ]
    assert {cell.data_type for cell in cells if cell.value in AWKWARD} == {"s"}


@pytest.mark.parametrize(
    ("game", "field", "kinds"),
    [
        ("warhammer", "troops", [warhammer.Troop]),
        ("warhammer", "stats", [warhammer.Stat]),
        ("warhammer", "weapons", [warhammer.Weapon, warhammer.Armour]),
        ("warhammer", "traits", [warhammer.Trait]),
        ("warhammer", "spell_kinds", [warhammer.SpellKind]),
        ("warmaster", "troops", [warmaster.Troop]),
        ("warmaster", "stats", [warmaster.Stat]),
        ("warmaster", "traits", [warmaster.Trait]),
        ("infinity", "troops", [infinity.Troop]),
        ("infinity", "stats", [infinity.Stat]),
        ("infinity", "weapons", [infinity.Weapon]),
        ("infinity", "traits", [infinity.Trait]),
    ],
)
def test_the_editor_offers_all_that_the_rules_know(game, field, kinds):
    assert {word.value for word in getattr(glossary(game), field)} == {
        word for kind in kinds for word in kind
    }


@pytest.mark.parametrize("game", GAMES)
def test_every_word_has_a_translation(game):
    dialect = dialect_of(game)
    tables = (
        dialect.troop_names,
        dialect.slot_names,
        dialect.role_names,
        dialect.weapon_names,
        dialect.trait_names,
    )
    keys = {key for table in (*tables, dialect.spell_values) for key in table} - {UNKNOWN}
    known = phrases(dialect.texts, "de") | phrases(TEXTS, "de")
    assert {key for key in keys if f"word.{key}" not in known and f"list.field.{key}" not in known} == set()


def test_an_edited_army_is_completed_and_its_gaps_are_named():
    stats = dict(zip(warhammer.PROFILE_STATS, (4, 3, 3, 3, 3, 1, 3, 1, 7), strict=True))
    spears = Profile("Spears", 70, 10, "infantry", stats=stats, parts=(Profile("Elder", slot="champion"),))
    gun = Profile("Gun", 80, troop="war-machine", stats={"T": 7})
    reading = read_list(msgspec.json.encode(Army("warhammer", "Own", (spears, gun))))
    assert reading.army.units[0].parts[0].stats == stats | {"A": 2}
    assert [(note.unit, note.text.args["fields"]) for note in reading.notes if note.kind == "missing"] == [
        (1, ("W", "crew", "weapons"))
    ]


@pytest.mark.parametrize(
    ("unit", "why"),
    [
        ({"name": " "}, "nameless-unit"),
        ({"name": "A", "points": "many"}, "bad-army"),
        ({"name": "A", "models": 0}, "not-a-count"),
        ({"name": "A", "stats": {"luck": 3}}, "unknown-stat"),
        ({"name": "A", "spells": [{"name": "Wish", "kind": "wish"}]}, "bad-spell"),
        ({"name": "A", "parts": [{"name": "Cat", "slot": "pet"}]}, "bad-part"),
        ({"name": "A", "parts": [{"name": "Nag", "slot": "mount"}] * 2}, "part-twice"),
    ],
)
def test_a_faulty_army_is_refused(unit, why):
    assert cause(json.dumps({"game": "warhammer", "name": "", "units": [unit]})) == why
