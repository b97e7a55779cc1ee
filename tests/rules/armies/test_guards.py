"""Limits, and the promise that any input is either read or refused with a cause."""

import json
import os
import re
import struct
import tracemalloc
import zipfile
from random import Random

import msgspec
import pytest

from schiri_rules.armies import MAX_BYTES, UnreadableList, read_list, write_list
from schiri_rules.armies.limits import MAX_UNITS
from schiri_rules.armies.messages import TEXTS, phrases
from schiri_rules.armies.unpacking import unzip
from tests.rules.armies.lists import (
    BUILDER,
    PATROL,
    SELECTOR,
    SHEET,
    TROOPERS,
    as_json,
    as_xml,
    cause,
    pick,
    roster,
    zipped,
)

ROUNDS = int(os.environ.get("SCHIRI_FUZZ_ROUNDS", "150"))
WORKBOOK = write_list(as_json(PATROL), "xlsx").content
SEEDS = {
    "xml": as_xml(PATROL),
    "rosz": zipped({"a.ros": as_xml(PATROL)}),
    "selector": SELECTOR.encode(),
    "troopers": TROOPERS.encode(),
    "sheet": SHEET.encode(),
    "typed": "++ Heer [1.309 Pkt] ++\n+ Helden +\nVogt (auf Pferd) - 74\n- 2x Rolle 20 Pkt\n"
    "Kern\n2x 20 Speere à 7\nSpeer 20 4 3 3 3 3 1 3 1 7 155\nGesamt: 309".encode(),
    "export": write_list(json.dumps(BUILDER).encode(), "csv").content,
}
TREES = {
    "recruit": {"roster": PATROL},
    "builder": BUILDER,
    "own": msgspec.to_builtins(read_list(as_json(PATROL)).army),
}
SIGNS = (
    *"\"',;|\t\n\r\x00<>&()[]-/.²٣İß\u2028",
    " / ",
    "9" * 30,
    "1e99",
    "0",
    "-1",
    "Mount",
    "Total",
    "Crew",
    "> ",
)
VALUES = (
    None,
    True,
    0,
    -1,
    2.5,
    10**30,
    1e308,
    499,
    "",
    " ",
    "²",
    "\ud800",
    "x" * 500,
    "model",
    "mount",
    [],
    [1],
    {},
    [{}],
)
ENTITY = '<!DOCTYPE roster [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]>'


def test_a_file_at_the_limit_is_read_and_one_byte_more_is_not():
    full = as_xml(PATROL).ljust(MAX_BYTES)
    assert read_list(full).points == 278
    assert cause(full + b" ") == "too-large"


def test_a_list_may_have_two_hundred_units():
    assert len(read_list("Unit,Points\n" + "Rats,1\n" * MAX_UNITS).army.units) == 200
    assert cause("Unit,Points\n" + "Rats,1\n" * (MAX_UNITS + 1)) == "too-many-units"


def test_a_zip_bomb_is_refused_without_being_unpacked_even_if_it_hides_its_size():
    bomb = zipped({"a.ros": b" " * 10 * MAX_BYTES})
    hidden = bomb.replace(struct.pack("<I", 10 * MAX_BYTES), struct.pack("<I", 100))
    tracemalloc.start()
    causes = cause(bomb), cause(hidden)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert causes == ("unpacks-too-large", "bad-zip")
    assert peak < MAX_BYTES


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (f'{ENTITY}<roster name="&b;"/>', "xml-entities"),
        (f'{ENTITY}<roster name="&b;"/>'.encode("utf-16"), "xml-entities"),
        ('<!DOCTYPE roster [<!ENTITY a SYSTEM "other.txt">]><roster>&a;</roster>', "xml-entities"),
        (zipped(unzip(WORKBOOK) | {"xl/sharedStrings.xml": f"{ENTITY}<sst/>".encode()}), "xml-entities"),
        (zipped(unzip(WORKBOOK) | {"xl/workbook.xml": b"<cut"}), "bad-workbook"),
        ("<roster>" + "<forces><force>" * 5000 + "</force></forces>" * 5000 + "</roster>", "too-complex"),
        ("<roster>" + "<a/>" * 200_000 + "</roster>", "too-complex"),
        ('{"roster":' + '{"forces":[' * 25_000 + "{}" + "]}" * 25_000 + "}", "too-complex"),
        ('{"roster": {"name": "a", "name": "b"}}', "twice-in-json"),
        ('{"hello": 1}', "other-json"),
        ("x" * 100_000, "too-many-lines"),
        (as_json(roster(pick("Mob", 5, *[pick("Stick")] * 101))), "too-many-words"),
        (zipped({"a.ros": as_xml(PATROL)}, zipfile.ZIP_BZIP2), "bad-zip"),
        (SEEDS["rosz"][:-30], "bad-zip"),
        (zipped({"a.ros": b"a", "b.ros": b"b"}), "not-one-file"),
        (zipped({"mimetype": b"sheet", "content.xml": b"<a/>"}), "other-office"),
        (SHEET.replace("Vogt", "\x00"), "control"),
        (b"%PDF-1.7", "picture"),
        (bytes(range(256)), "binary"),
        ("Unit,Points\nВитязи,5".encode("cp1251"), "encoding"),
        (SHEET.encode() + "Jäger,1,5".encode("cp1252"), "encoding"),
        ("<!DOCTYPE html><html></html>", "web-page"),
        (b"\xef\xbb\xbf \n", "empty"),
    ],
    ids=lambda value: value if isinstance(value, str) and re.fullmatch("[a-z-]{1,20}", value) else "",
)
def test_a_refusal_names_the_cause(data, why):
    assert cause(data) == why


def test_both_languages_fill_in_the_same_arguments():
    english, german = (phrases(TEXTS, language) for language in ("en", "de"))
    for key, words in english.items():
        assert set(re.findall(r"\{\w+\}", words)) == set(re.findall(r"\{\w+\}", german[key])), key


def survives(data: bytes) -> None:
    """Whatever is read must also be an army that reads back the same."""
    try:
        army = read_list(data, language="de").army
    except UnreadableList as error:
        assert error.message("de").encode()
        return
    assert read_list(msgspec.json.encode(army)).army == army


def garbled(data: bytes, random: Random) -> bytes:
    for _ in range(random.randint(1, 3)):
        start = random.randrange(len(data) + 1)
        end = start + random.choice((0, 1, 1, 5, 40))
        patches = (
            b"",
            random.choice(SIGNS).encode(),
            random.choice(SIGNS).encode(),
            random.randbytes(1),
            data[start:end] * 2,
        )
        data = data[:start] + random.choice(patches) + data[end:]
    return data


def altered(node, random: Random):
    if isinstance(node, dict | list | tuple) and node and random.random() < 0.92:
        copy = dict(node) if isinstance(node, dict) else list(node)
        keys = list(copy) if isinstance(copy, dict) else range(len(copy))
        (key,) = random.choices(
            keys, [6 if isinstance(copy[key], dict | list | tuple) else 1 for key in keys]
        )
        copy[key] = altered(copy[key], random)
        return copy
    return random.choice(VALUES)


@pytest.mark.parametrize("name", SEEDS)
def test_garbled_files_are_read_or_refused(name):
    for seed in range(ROUNDS):
        survives(garbled(SEEDS[name], Random(seed)))


@pytest.mark.parametrize("name", TREES)
def test_json_of_the_wrong_shape_is_read_or_refused(name):
    for seed in range(ROUNDS):
        survives(json.dumps(altered(TREES[name], Random(seed))).encode())


def test_garbled_workbooks_are_read_or_refused():
    files = unzip(WORKBOOK)
    for seed in range(ROUNDS // 10):
        name = Random(seed).choice([name for name in files if "sheet" in name or "String" in name])
        survives(zipped(files | {name: garbled(files[name], Random(seed))}))
