"""Scenarios from outside, in real processes of the command line and the server."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.server.client import Match, call, close_code, open_socket
from tests.server.process import ServerProcess

TOWER = Path(__file__).parents[1] / "released/tower"
VARIANT = """
from dataclasses import replace
from pathlib import Path
from schiri_rules.registry import find_scenario

print("Chatter on stdout")
SCENARIO = replace(find_scenario("tower"), id={id!r}, texts=Path(__file__).parent / "texts")
"""
TEXTS = {
    "only-english": '[phrase]\n"scenario.only-english".en = "Only English"',
    "untitled": "",
    "meddler": """
        [phrase]
        "scenario.hill" = { en = "Mine", de = "Meins" }
        "word.yes" = { en = "Mine", de = "Meins" }
        [rule."wm.order"]
        en = { title = "Mine", text = "Mine" }
    """,
    "bad-texts": "[phrase",
}


def schiri(*arguments):
    command = [sys.executable, "-m", "schiri_server", *map(str, arguments), "--json"]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, check=False)
    return run.returncode, json.loads(run.stdout), run.stderr


@pytest.fixture
def tower(monkeypatch):
    monkeypatch.setenv("SCHIRI_SCENARIOS", str(TOWER / "tower.py"))


@pytest.fixture
def odd_ones(tmp_path, monkeypatch):
    folder = tmp_path / "scenarios"
    for name, texts in TEXTS.items():
        (folder / name / "texts").mkdir(parents=True)
        (folder / name / "texts/texts.toml").write_text(texts)
        (folder / name / "rules.py").write_text(VARIANT.format(id=name))
    (folder / "crashing.py").write_text("SCENARIO = 1 / 0")
    monkeypatch.setenv("SCHIRI_SCENARIOS", os.pathsep.join([str(TOWER), str(folder)]))


def test_the_released_tower_plays_its_case(tower):
    status, [result], errors = schiri("case", TOWER / "holding.toml")
    assert (status, result["ok"], errors) == (0, True, "")


def test_the_released_tower_is_simulated_in_workers_and_verifies(tower, tmp_path, monkeypatch):
    # Fewer than eight games would be played without workers.
    many = "--games", 8, "--jobs", 2, "--mode", "table", "--bots", "first"
    assert schiri("simulate", "tower", *many, "--out", tmp_path)[0] == 0
    assert len(list(tmp_path.glob("tower-*.jsonl"))) == 8
    status, report, _ = schiri("verify", tmp_path / "tower-0.jsonl")
    assert (status, report["ended"], report["unchecked"]) == (0, True, [])
    monkeypatch.delenv("SCHIRI_SCENARIOS")
    status, report, _ = schiri("verify", tmp_path / "tower-0.jsonl")
    assert status == 1 and "SCHIRI_SCENARIOS" in report["problems"][0]["message"]


def test_a_command_names_each_broken_scenario_once_and_lists_the_others(odd_ones):
    status, listed, errors = schiri("scenarios", "--lang", "de")
    titles = {each["id"]: each["title"] for each in listed}
    assert (status, titles["only-english"], titles["untitled"]) == (0, "Only English", "untitled")
    assert "Meins" not in titles.values() and "bad-texts" not in titles
    first, second = (line for line in errors.splitlines() if "left out" in line)
    assert "texts.toml" in first and "crashing.py" in second and "ZeroDivisionError" in second
    assert "Mine" not in {rule["title"] for rule in schiri("rules")[1]}


def test_a_server_plays_the_tower_with_its_bots_and_outlives_its_removal(odd_ones, tmp_path, monkeypatch):
    with ServerProcess(tmp_path / "data") as server:
        phrases = call(server, "GET", "/api/catalogue/de").json()["phrases"]
        assert (phrases["scenario.only-english"], phrases["scenario.untitled"]) == (
            "Only English",
            "untitled",
        )
        assert "Meins" not in phrases.values()
        assert len(call(server, "GET", "/api/scenarios").json()) == 9 + 4
        with Match(server, "tower", players=2, bots=1, mode="screen") as match:
            match.play()
            assert b'"tower.hold"' in match.record()
        other = Match(server, "hill", players=2)
        # A bot that fails in its process is logged, and then replaced by the first suggestion.
        log = [json.loads(line) for line in server.log.splitlines() if line.startswith("{")]
        assert [entry["message"] for entry in log if entry["level"] != "info"] == [
            "a scenario is left out"
        ] * 2

        with monkeypatch.context() as without:
            without.delenv("SCHIRI_SCENARIOS")
            server.restart()
        gone = match.call("GET", "/view")
        assert (gone.status_code, gone.json()["error"]) == (503, "unknown-scenario")
        assert "“tower”" in gone.json()["message"]
        with open_socket(server, match.game) as socket:
            socket.send(json.dumps({"type": "hello", "token": match.tokens[0], "lang": "de"}))
            assert "„tower“, ist auf diesem Server nicht geladen" in json.loads(socket.recv(30))["message"]
            assert close_code(socket) == 1013
        assert other.call("GET", "/view").status_code == 200
        assert len(call(server, "GET", "/api/operator/games", server.operator_key).json()["games"]) == 2
        server.restart()
        assert match.call("GET", "/view").status_code == 200


def test_an_installed_package_adds_a_scenario_by_its_entry_point(tmp_path, monkeypatch):
    shutil.copytree(TOWER, tmp_path / "club_scenarios")
    about = tmp_path / "club_scenarios-1.0.dist-info"
    about.mkdir()
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: club-scenarios\nVersion: 1.0\n")
    points = "[schiri.scenarios]\nlost = club_scenarios.lost\ntower = club_scenarios.tower:SCENARIO\n"
    (about / "entry_points.txt").write_text(points)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    status, [result], errors = schiri("case", TOWER / "holding.toml")
    assert (status, result["ok"]) == (0, True)
    assert errors.count("left out") == 1 and "club_scenarios.lost" in errors
