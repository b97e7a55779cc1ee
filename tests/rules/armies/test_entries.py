"""Entries of rosters that are not what they are typed as."""

from pathlib import Path

import pytest

from schiri_rules.armies import read_list
from tests.rules.armies.lists import as_json, as_xml, card, line, models, notes, only, pick, roster

TROOPER = "4 3 3 3 3 1 3 1 7"


def read(name):
    return read_list((Path(__file__).parent / "faults" / name).read_bytes())


@pytest.mark.parametrize(
    ("name", "pieces", "told"),
    [
        ("models-typed-as-upgrade.ros", [(3, "large-infantry", 150)], ["models-from-upgrades"]),
        ("mixed-herd.ros", [(12, "infantry", 72)], ["mixed-unit", "models-from-upgrades"]),
        ("two-engines-listed-apart.ros", [(1, "war-machine", 40)] * 2 + [(1, "chariot", 66)] * 2, []),
        ("lord-with-retinue.ros", [(1, "infantry", 200), (10, "infantry", 120)], ["own-unit"]),
        ("hand-cannon-infantry.ros", [(3, "large-infantry", 150)], []),
        ("chariot-two-crew-lines.ros", [(1, "chariot", 80)], ["mixed-crew"]),
        ("no-fixed-move-or-attacks.ros", [(1, "monster", 200), (1, "monster", 130), (1, "chariot", 40)], []),
        ("big-hero-on-small-base.ros", [(1, "large-infantry", 130), (6, "swarm", 150)], []),
    ],
)
def test_each_kind_of_entry_gives_its_pieces_and_lacks_nothing(name, pieces, told):
    reading = read(name)
    assert [(unit.models, unit.troop, unit.points) for unit in reading.army.units] == pieces
    assert (notes(reading), notes(reading, "missing")) == (told, [])


def test_gear_and_profiles_stay_with_those_who_have_them():
    (herd,) = read("mixed-herd.ros").army.units
    assert (herd.weapons, herd.left_to_players) == ((), ("6 × Runts (5 3 3 3 3 1 3 1 6), Runt Shields",))
    lord, guard = read("lord-with-retinue.ros").army.units
    assert [(unit.slot, unit.stats["WS"]) for unit in (lord, guard)] == [("lord", 7), ("special", 4)]
    (blasters,) = read("hand-cannon-infantry.ros").army.units
    assert (blasters.weapons, blasters.left_to_players) == ((), ("Fen Blaster Cannon",))
    crew, team = read("chariot-two-crew-lines.ros").army.units[0].parts
    assert (crew.stats["Ld"], crew.models, crew.weapons, team.models) == (7, 1, ("great-weapon",), 2)


def test_a_builders_tag_is_no_part_of_a_name_and_knights_on_foot_walk():
    units = read("braces-and-foot-knights.owb.json").army.units
    assert [(unit.name.split()[-1], unit.troop) for unit in units] == [
        ("Spearmen", "infantry"),
        ("Foot", "infantry"),
    ]


def test_a_characters_beasts_are_a_unit_and_not_his_mount():
    hounds = pick("Fen Hounds", 40, line("Fen Hound", "8 4 0 4 4 2 4 3 4"), number=2)
    hunter, pack = only(pick("Hunter", 90, line("Hunter", "4 5 4 4 4 2 3 3 9"), hounds, slot="Heroes"))
    assert (hunter.parts, hunter.points, pack.models, pack.points, pack.slot) == ((), 90, 2, 40, "")


def test_a_machine_without_a_weapon_and_archers_without_skill_lack_something():
    gun = pick("Organ", 90, line("Organ", "- - - - 7 3 - - -"), line("Crew", TROOPER))
    archers = pick("Archers", 80, models(10, "Archer", 0, line("Archer", "4 3 - 3 3 1 3 1 7")), pick("Bows"))
    reading = read_list(as_json(roster(gun, archers)))
    assert [note.fields for note in reading.notes if note.kind == "missing"] == [("Weapon",), ("BS",)]


def test_a_price_that_does_not_go_with_the_size_is_told():
    assert notes(read_list(as_json(roster(pick("Levy", 150, line("Levy", TROOPER)))))) == ["size-in-doubt"]


def test_the_texts_of_rules_and_items_are_kept_also_those_of_the_whole_army():
    def described(name, text):
        return [{"name": name, "description": text}]

    blade = pick("Eel Blade", 25, card("Eel Blade", "Weapon", Strength="+1"))
    scrolls = pick("Reed Scroll", 50, number=2) | {"rules": described("Scroll (arcane)", "Ends a\n spell.")}
    lance = pick("Lance") | {"rules": described("Eel Bane", "Eels fear it.")}
    customs = pick("Marsh customs") | {"rules": described("Sure Feet", "They never slip.")}
    tree = roster(pick("Seer", 60, line("Seer", TROOPER), blade, scrolls, lance, slot="Heroes"), customs)
    tree["forces"][0]["rules"] = described("Mist", "It is always misty.")
    army = read_list(as_json(tree)).army
    assert [(rule.name, rule.text, rule.copies) for rule in army.units[0].special_rules] == [
        ("Eel Blade", "Strength: +1.", 1),
        ("Reed Scroll", "Ends a spell.", 2),
        ("Eel Bane", "Eels fear it.", 1),
    ]
    assert [rule.text for rule in army.special_rules] == ["They never slip.", "It is always misty."]
    in_xml = as_xml(tree).replace(
        b' description="It is always misty." />', b"><description>Fog</description></rule>"
    )
    assert read_list(in_xml).army.special_rules[1].text == "Fog"


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "cp850"])
def test_a_code_page_is_never_assumed_in_silence(encoding):
    assert notes(read_list("Unit,Points\nSeñor,5".encode(encoding), "warhammer")) == ["encoding-assumed"]
    assert notes(read_list("Unit,Points\nSenor,5".encode(encoding), "warhammer")) == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_the_shortest_list_is_read_in_every_unicode_encoding(encoding):
    assert read_list("Jäger - 50".encode(encoding)).army.units[0].name == "Jäger"
