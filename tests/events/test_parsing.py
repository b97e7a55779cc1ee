import tomllib

import msgspec
import pytest

from schiri_events.parsing import UnreadableText, fault_in, toml_text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_toml_file_is_utf_8_with_or_without_a_bom(encoding):
    assert toml_text('name = "Jörg"'.encode(encoding)) == 'name = "Jörg"'


@pytest.mark.parametrize(("encoding", "line"), [("cp1252", 2), ("utf-16", 1)])
def test_other_bytes_are_refused_with_their_line(encoding, line):
    with pytest.raises(UnreadableText, match=f"Line {line} is not UTF-8") as raised:
        toml_text('[side]\nname = "Jörg"'.encode(encoding))
    assert raised.value.message("de").startswith(f"Zeile {line} ist kein UTF-8")


def test_broken_toml_is_told_with_its_place():
    with pytest.raises(tomllib.TOMLDecodeError) as raised:
        tomllib.loads("a = 1\nb = ?\n")
    assert fault_in(raised.value).say("de") == "Das TOML ist in Zeile 2, Spalte 5 fehlerhaft."


class Unit(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    models: int | None = None


@pytest.mark.parametrize(
    ("data", "fault"),
    [
        (b"[{}]", "The field “[0].name” is missing."),
        (b'[{"x": 1}]', "The field “[0].x” is not known."),
        (b'[{"models": []}]', "The field “[0].models” must be a whole number or empty, but is a list."),
        (b"{}", "The content must be a list, but is an object."),
        (b"[?", "The JSON goes wrong at byte 2."),
        (b"[", "The JSON is empty or cut off."),
    ],
)
def test_bad_json_is_told_with_its_place(data, fault):
    with pytest.raises(msgspec.DecodeError) as raised:
        msgspec.json.decode(data, type=list[Unit])
    assert str(fault_in(raised.value)) == fault
