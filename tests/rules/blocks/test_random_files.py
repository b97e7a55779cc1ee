"""A file made by chance is refused, or is played to an end that verifies."""

import pytest

from schiri_events.record_file import read_record, write_record
from schiri_rules.bots.simulation import Simulation
from schiri_rules.kernel.audit import audit
from tests.rules.blocks.random_files import Author
from tests.rules.rough_play import RoughPlay

SEEDS = range(12)


def problems_of(game):
    report = audit(read_record(write_record(game.history.lines)), game.history.head)
    return [*report.problems, *report.notes, *report.unchecked]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_file_is_refused_or_plays_to_an_end_and_verifies(seed):
    if (scenario := Author(seed).scenario()) is None:
        return
    modes = ("screen", "table") if seed % 2 else ("table", "screen")
    game = Simulation(scenario, seed, None, modes[0]).play()
    assert game.ended and problems_of(game) == []
    rough = RoughPlay(scenario, seed, modes[1], scenario.players[0], "physical")
    rough.play(actions=60)
    assert problems_of(rough.close()) == []


def test_most_random_files_can_be_mended():
    assert sum(Author(seed).scenario() is not None for seed in range(6)) >= 4
