"""`schiri army`, as a shell runs it."""

import json
import os
import subprocess
import sys

from tests.rules.armies.lists import PATROL, SELECTOR, as_xml


def army(*arguments, given=b"", **environment):
    command = [sys.executable, "-m", "schiri_server", "army", *map(str, arguments)]
    return subprocess.run(command, input=given, capture_output=True, env=os.environ | environment)


def test_json_gives_a_unit_for_each_entry_whatever_the_file_is_called(tmp_path):
    file = tmp_path / "list.txt"
    file.write_bytes(as_xml(PATROL))
    document = json.loads(army(file, "--json").stdout)
    assert (document["game"], document["points"]) == ("warhammer", 278)
    assert [(unit["name"], unit["points"], unit["models"]) for unit in document["units"]] == [
        ("Jörg of the Reeds", 93, 1),
        ("Reed Guard", 185, 20),
    ]


def test_names_are_printed_as_they_are_on_any_console():
    table = "Unit,Points\n[bold]Ōgre[/],35".encode()
    assert "[bold]Ōgre[/]".encode() in army("-", given=table, PYTHONIOENCODING="ascii", COLUMNS="200").stdout


def test_a_list_is_converted_and_no_file_is_overwritten_unasked(tmp_path):
    out = tmp_path / "list.xlsx"
    assert army("-", "--out", out, given=SELECTOR.encode()).returncode == 0
    assert army("-", "--out", out, given=as_xml(PATROL)).returncode == 1
    assert json.loads(army(out, "--json").stdout)["points"] == 620
    assert army("-", "--out", out, "--force", given=as_xml(PATROL)).returncode == 0


def test_a_wrong_list_exits_with_one_and_wrong_usage_with_two():
    refused = army("-", "--game", "infinity", "--json", "--lang", "de", given=SELECTOR.encode())
    assert (refused.returncode, json.loads(refused.stdout)["error"]) == (1, "bad-input")
    assert b"Liste" in refused.stderr
    assert army("-", "--game", "chess").returncode == 2
