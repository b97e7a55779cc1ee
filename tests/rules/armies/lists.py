"""Small invented lists in every format, with the traps that real exports have."""

import io
import json
import zipfile
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from schiri_events.values import Profile
from schiri_rules.armies import Reading, UnreadableList, read_list

Node = dict[str, Any]
HEADINGS = ("Mv", "WS", "BS", "S", "T", "W", "I", "A", "Ld")
SYSTEM = "Warhammer Fantasy Battles (6th edition)"


def card(name: str, kind: str, **values: str) -> Node:
    entries = [{"name": key.replace("_", " "), "$text": value} for key, value in values.items()]
    return {"name": name, "typeName": kind, "characteristics": entries}


def line(name: str, stats: str, **more: str) -> Node:
    return card(name, "Profile", **dict(zip(HEADINGS, stats.split(), strict=True)), **more)


def pick(
    name: str, points: float = 0, *nested: Node, slot: str = "", rules: str = "", **members: Any
) -> Node:
    """A selection. What is nested may be selections and cards."""
    return {
        "name": name,
        "number": 1,
        "type": "upgrade",
        "costs": [{"name": "Casting Dice", "value": 2}, {"name": " pts", "value": points}],
        "categories": [{"name": "Northerners", "primary": False}, {"name": slot, "primary": True}]
        if slot
        else [],
        "rules": [{"name": rule} for rule in rules.split("; ") if rule],
        "profiles": [node for node in nested if "characteristics" in node],
        "selections": [node for node in nested if "characteristics" not in node],
    } | members


def models(number: int, name: str, points: float, *nested: Node) -> Node:
    return pick(name, points, *nested, type="model", number=number)


def roster(*selections: Node, **members: Any) -> Node:
    force = {"catalogueName": "Marsh Lords", "selections": list(selections)}
    return {"name": "Fen Patrol", "gameSystemName": SYSTEM, "forces": [force]} | members


HORSE = line("Fen Pony", "8 3 0 3 3 1 3 1 5", Base="25x50", US="1")
REEVE = pick(
    "Reeve",
    50,
    line("Reeve", "4 5 5 4 4 2 5 3 8"),
    pick("General"),
    pick("Heavy Armour", 4),
    pick("Magic Items", 0, pick("Eel Blade", 25, rules="Eel Blaed")),
    pick("Fen Pony", 10, HORSE, pick("Barding", 4), group="Mounts"),
    slot="Heroes",
    customName="Jörg of the Reeds",
)
PIKES = pick(
    "0-1 Reed  Guard",
    0,
    pick("Warden", 10, line("Warden", "4 4 3 3 3 1 3 2 7"), group="Command group"),
    models(20, "Reed Guard", 120, line("Reed Guard", "4 4 3 3 3 1 3 1 7", Base="20x20", US="1")),
    pick("Standard Bearer", 10, pick("Heron Banner", 20), group="Command group"),
    pick("Musician", 5, group="Command group"),
    pick("Hand Weapons and Shields", 20),
    pick("Spears"),
    slot="Core",
    rules="Stubborn; Lance Formation; Hatred (Eels); Scaly Skin 6+",
    type="unit",
)
PATROL = roster(
    pick("Allow house rules?", slot="Special list rules", type="unit"),
    REEVE,
    PIKES,
    costs=[{"name": "pts", "value": 278}],
    costLimits=[{"name": "pts", "value": 500}],
)


def as_json(tree: Node) -> bytes:
    return json.dumps({"roster": tree}).encode()


def as_xml(tree: Node, version: str = "2.03") -> bytes:
    root = Element(
        "roster", xmlns="http://www.battlescribe.net/schema/rosterSchema", battleScribeVersion=version
    )
    _fill(root, tree, version)
    return bytes(tostring(root, "UTF-8", xml_declaration=True))


def _fill(element: Element, node: Node, version: str) -> None:
    if element.tag == "force" and version < "2.01":
        slots = [
            {"name": unit["categories"][-1]["name"], "selections": [unit | {"categories": []}]}
            for unit in node["selections"]
        ]
        node = node | {"selections": [], "categories": slots}
    for key, value in node.items():
        if version == "1.15" and key in ("costs", "costLimits"):
            element.set("points" if key == "costs" else "pointsLimit", f"{value[-1]['value']:.1f}")
        elif isinstance(value, list):
            wrapper = SubElement(element, key)
            for member in value:
                _fill(SubElement(wrapper, "category" if key == "categories" else key[:-1]), member, version)
        elif key == "$text" and version == "2.03":
            element.text = value
        else:
            old = {"$text": "value", "typeName": "type" if version == "1.15" else "profileTypeName"}
            written = str(value).lower() if isinstance(value, bool) else str(value)
            element.set(key if version == "2.03" else old.get(key, key), written)


def zipped(files: dict[str, bytes], method: int = zipfile.ZIP_DEFLATED) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def option(name: str, points: int, /, **members: Any) -> Node:
    return {"name_en": name, "points": points} | members


BUILDER = {
    "name": "Moor Host",
    "game": "the-old-world",
    "army": "moor-clans",
    "points": 500,
    "characters": [
        option(
            "Moor Seer",
            60,
            name="Old Wren",
            command=[option("General", 0, active=True)],
            options=[
                option("Wizard", 0, alwaysActive=True, options=[option("Level 2 Wizard", 30, active=True)]),
                option("Hare's foot", 5, stackable=True, stackableCount=2),
            ],
            mounts=[option("On foot", 0), option("Moor Pony", 12, active=True)],
            items=[{"selected": [option("Peat Charm*", 10, amount=2)]}],
        )
    ],
    "core": [
        option(
            "Clansmen",
            6,
            minimum=10,
            strength=12,
            command=[
                option("Elder", 7, active=True, magic={"selected": [option("Bog Iron Axe", 15)]}),
                option("Standard bearer", 6),
                option("Musician", 5, active=True),
            ],
            equipment=[
                option("Hand weapons, Moorland longbows", 2, perModel=True, active=True),
                option("Great weapons", 3, perModel=True),
            ],
            items=[{"selected": [option("Woad", 9, perModelPoints=1)]}],
            specialRules={"name_en": "Frenzy, Ambush (1, at dusk)"},
            detachments=[option("Moor Hounds", 4, strength=3)],
        )
    ],
}

SELECTOR = """\
River Watch
Marsh Lords, 620 points
Warmaster Revolution
--------------------------------
165 - 3 Reed Guard
    - 1 Heron Banner (30)
 40 - 2 Mudlarks
200 - 2 Fen Knights
125 - 1 General
 90 - 1 Wizard
    - 1 Eel Charm (20)
--------------------------------
620 - 5/3
"""

TROOPERS = """\
Dock Watch
──────────────────────────────

GROUP 1  3
 WARDEN (Lieutenant [+1 Order]) Combi Rifle, E/M Grenades / Pistol, Knife. (+1 | 31)
 TŌRŌ FTO AP Heavy Machine Gun, Chain Rifle(+1B) / Heavy Pistol, CC Weapon. (1.5 | 28)
 LOADER (Hacker, Ambush [-3]) ( ) / PARA CC Weapon(-3). (0.5 | 9)
GROUP 22 / 1
 DECKHAND MULTI Rifle, E/Mitter / Pistol. (0 | 11)
 DECKHAND MULTI Rifle, E/Mitter / Pistol. (0 | 11)

 2 SWC | 90 Points

Open in Infinity Army
"""

SHEET = """\
Einheit,Anzahl,Punkte,Kategorie,B,KG,BF,S,W,LP,I,A,MW,Ausrüstung
Vogt Jörg,1,62,Held,4,5,5,4,4,2,5,3,8,"Schwere Rüstung, Schild"
Speerträger,20,142.5,Kern,4,3,3,3,3,1,3,1,7,"Speere, Schilde, Musiker"
Moorläufer,11,82.5,Elite,5,3,4,3,3,1,4,1,7,"Bögen, Plänkler"
"""


def only(*selections: Node) -> tuple[Profile, ...]:
    return read_list(as_json(roster(*selections))).army.units


def summary(reading: Reading) -> list[tuple[str, float, int]]:
    return [(entry.name, entry.points, entry.models) for entry in reading.entries]


def notes(reading: Reading, kind: str = "warning") -> list[str]:
    return [note.text.key.removeprefix("list.") for note in reading.notes if note.kind == kind]


def refusal(data: bytes | str, game: str | None = None) -> UnreadableList:
    try:
        reading = read_list(data, game)
    except UnreadableList as error:
        return error
    raise AssertionError(f"It was read as {summary(reading)}.")


def cause(data: bytes | str, game: str | None = None) -> str:
    return refusal(data, game).text.key.removeprefix("list.")
