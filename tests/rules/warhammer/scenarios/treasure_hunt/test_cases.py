from pathlib import Path

import pytest

from schiri_rules.kernel.cases import play_case

CASES = sorted((Path(__file__).parents[5] / "cases").glob("hunt-*.toml"))


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_a_written_situation_is_ruled_as_it_says(path):
    result = play_case(path.read_text("utf-8"))
    assert result.ok and result.rulings, result.problem
