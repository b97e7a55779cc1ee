"""Whole games."""

import pytest

from schiri_events.reasons import Ruled
from schiri_rules.bots.simulation import Simulation
from schiri_rules.kernel.audit import audit
from schiri_rules.warmaster.scenarios import hill, raid, river, village
from tests.rules.warmaster.brawl import brawl, faults
from tests.rules.warmaster.support import NAMES_ONLY

SCORING = {
    village.SCENARIO: "village.burn",
    hill.SCENARIO: "hill.score",
    river.SCENARIO: "river.theft",
    raid.SCENARIO: "raid.score",
}
EVERY = pytest.mark.parametrize("scenario", SCORING, ids=lambda scenario: scenario.id)


@EVERY
@pytest.mark.parametrize("mode", ["screen", "table"])
def test_bots_play_for_the_objective_and_their_records_verify(scenario, mode):
    for seed in range(8):
        simulation = Simulation(scenario, seed, 2 + seed % 3, mode)
        history = simulation.play().history
        assert history.table.result and not list(faults(history.table))
        if any(isinstance(event, Ruled) and event.rule == SCORING[scenario] for event in history.events):
            assert audit(history.lines).problems == []
            return
    pytest.fail(f"{SCORING[scenario]} was never ruled")


@EVERY
def test_bots_at_the_table_need_only_names_and_points(scenario):
    assert Simulation(scenario, 1, 2, "table", armies=[NAMES_ONLY]).play().ended


@EVERY
@pytest.mark.parametrize("seed", [1, 2])
def test_random_drags_find_no_dead_end_no_refusal_and_no_overlap(scenario, seed):
    assert brawl(scenario, seed).play().ended


def test_the_attacker_sometimes_burns_the_main_village():
    def burns_it(seed):
        table = Simulation(village.SCENARIO, seed, 2).play().history.table
        return any("burnt" in table.terrain[house].conditions for house in ("t5", "t6", "t7", "t8"))

    assert any(map(burns_it, range(1, 30)))
