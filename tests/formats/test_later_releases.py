"""A stored game under what a later release may bring: newer rules, settings, tables and sample armies."""

from dataclasses import replace
from pathlib import Path

import pytest
from msgspec import structs

from schiri_events.record_file import read_record
from schiri_projections.history import History
from schiri_rules import registry
from schiri_rules.bots.simulation import Simulation
from schiri_rules.kernel import version
from schiri_rules.kernel.audit import audit
from schiri_rules.kernel.game import Game
from schiri_rules.kernel.settings import flag
from tests.rules.forgery import rechained, rows

FOLDER = Path(__file__).parent / "format-1"


def stored(name):
    return read_record((FOLDER / f"{name}-finished.jsonl").read_bytes())


def with_a_new_setting(scenario):
    rules = tuple(rule for setting in scenario.all_settings("screen") for rule in setting.rules)
    return replace(scenario, settings=(*scenario.settings, flag("new-house-rule", False, *rules)))


def with_another_table(scenario):
    return replace(scenario, layout=structs.replace(scenario.layout, terrain=scenario.layout.terrain[:-1]))


def with_other_samples(scenario):
    changed = {
        name: structs.replace(army, units=army.units[:-1]) for name, army in scenario.sample_armies.items()
    }
    first, *others = changed
    return replace(scenario, samples={"newcomers": changed[first]} | {name: changed[name] for name in others})


CHANGES = pytest.mark.parametrize("change", [with_a_new_setting, with_another_table, with_other_samples])
ONE_OF_EACH_GAME = pytest.mark.parametrize("name", ["treasure-hunt", "hill", "zombies"])


@pytest.fixture(autouse=True)
def own_registry(monkeypatch):
    monkeypatch.setattr(registry, "_registered", {})


@CHANGES
@ONE_OF_EACH_GAME
def test_an_old_record_verifies_exactly(name, change):
    registry.register(change(registry.find_scenario(name)))
    report = audit(stored(name))
    assert (report.problems, report.notes, report.unchecked) == ([], [], [])


@CHANGES
@ONE_OF_EACH_GAME
def test_a_running_game_plays_on(name, change):
    simulation = Simulation(registry.find_scenario(name), 1)
    lines = simulation.play(15).history.lines
    registry.register(change(simulation.scenario))
    loaded = Game(History(lines))
    loaded.recover()
    simulation.adopt(loaded)
    report = audit(simulation.play(90).history.lines)
    assert report.rulings_checked > 10 and (report.problems, report.notes) == ([], [])


def test_under_newer_rules_a_forged_score_and_winner_are_still_found(monkeypatch):
    monkeypatch.setattr(version, "RULES", version.RULES + 1)
    events = rows(stored("hill"))
    score = [event for event in events if event["type"] == "scored"][-1]
    ended = next(event for event in events if event["type"] == "ended")
    score["points"] += 5000
    ended["winners"] = ["B" if ended["winners"] == ["A"] else "A"]
    report = audit(rechained(events))
    assert (report.ok, report.problems[0].seq, report.rules) == (False, score["seq"], [1])
    assert report.rulings_checked < report.rulings


@pytest.mark.parametrize(
    ("kind", "forge"),
    [
        ("created", lambda line: line["settings"].update(patience=1)),
        ("created", lambda line: line["settings"].update(unheard_of=True)),
        ("created", lambda line: line.update(seats=["A", "A"])),
        ("table-laid", lambda line: line["layout"].update(terrain=[])),
        ("table-laid", lambda line: line["layout"]["terrain"][0].update(conditions={"burning": True})),
        ("mustered", lambda line: line["army"]["units"][0].update(models=5000)),
    ],
)
def test_a_records_own_settings_table_and_armies_must_be_legal(kind, forge):
    events = rows(stored("hill"))
    line = next(event for event in events if event["type"] == kind)
    forge(line)
    # An illegal army is refused at the input that asks for it.
    assert audit(rechained(events)).problems[0].seq == line["seq"] - (kind == "mustered")
