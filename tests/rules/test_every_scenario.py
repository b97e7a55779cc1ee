"""What must hold for every registered scenario, in both modes."""

import gc
import os
import subprocess
import sys
import threading
import weakref

import pytest

from schiri_events.record_file import read_record, write_record
from schiri_rules.bots.simulation import Simulation
from schiri_rules.kernel.audit import audit
from schiri_rules.registry import find_scenario, scenario_ids
from tests.rules.rough_play import RoughPlay

EVERY = pytest.mark.parametrize("scenario", scenario_ids())
BOTH_MODES = pytest.mark.parametrize("mode", ["screen", "table"])


@EVERY
@BOTH_MODES
@pytest.mark.parametrize(("seed", "players", "dice"), [(1, 3, "server"), (2, 4, "physical")])
def test_a_game_with_disputes_takebacks_and_restarts_verifies(scenario, mode, seed, players, dice):
    play = RoughPlay(find_scenario(scenario), seed, mode, players, dice)
    play.play(actions=150)
    history = play.close().history
    report = audit(read_record(write_record(history.lines)), history.head)
    assert (report.problems, report.notes, report.unchecked) == ([], [], [])


@EVERY
@BOTH_MODES
def test_first_suggestions_lead_from_the_lobby_to_the_end(scenario, mode):
    assert Simulation(find_scenario(scenario), 1, None, mode, "first", dice="physical").play().ended


def test_records_verify_under_another_hash_seed(tmp_path):
    for scenario in scenario_ids():
        game = Simulation(find_scenario(scenario), 3).play(most_actions=120)
        (tmp_path / f"{scenario}.jsonl").write_bytes(write_record(game.history.lines))
        (tmp_path / f"{scenario}.secrets").write_text(repr(game.history.plain_texts), "utf-8")
    script = (
        "import ast, pathlib, sys\n"
        "from schiri_events.record_file import read_record\n"
        "from schiri_rules.kernel.audit import audit\n"
        "for file in pathlib.Path(sys.argv[1]).glob('*.jsonl'):\n"
        "    secrets = ast.literal_eval(file.with_suffix('.secrets').read_text('utf-8'))\n"
        "    lines = [x.with_secret(secrets.get(x.seq)) for x in read_record(file.read_bytes())]\n"
        "    report = audit(lines)\n"
        "    print(file.stem, report.problems, report.unchecked_from)\n"
    )
    environment = os.environ | {"PYTHONHASHSEED": "4711"}
    checked = subprocess.run(
        [sys.executable, "-c", script, tmp_path], env=environment, capture_output=True, text=True, check=True
    )
    assert sorted(checked.stdout.splitlines()) == sorted(f"{name} [] None" for name in scenario_ids())


@pytest.mark.parametrize("actions", [9, 25])
@pytest.mark.parametrize("name", scenario_ids())
def test_a_game_that_is_let_go_leaves_memory_without_the_cycle_collector(name, actions):
    simulation = Simulation(find_scenario(name), style="first")
    kept = simulation.play(actions).history.table.scrap["marker"] = threading.Event()
    marker = weakref.ref(kept)
    gc.disable()
    try:
        del simulation, kept
        assert marker() is None
    finally:
        gc.enable()
