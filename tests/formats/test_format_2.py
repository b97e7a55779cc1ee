"""Scenario files, and the records that hold one, are read and verify in every release.

If a record here no longer verifies, a rule has changed without a mend: see `docs/mending-a-rule.md`.
"""

import json
from pathlib import Path

import pytest

from schiri_events.record_file import read_record
from schiri_projections.history import History
from schiri_rules.kernel.audit import audit
from schiri_rules.registry import scenario_at, scenario_ids

FOLDER = Path(__file__).parent / "format-2"
EXPECTED = json.loads((FOLDER / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("stem", EXPECTED)
def test_a_record_holds_its_file_and_verifies_where_that_is_unknown(stem):
    lines = read_record((FOLDER / f"{stem}.jsonl").read_bytes())
    history, report = History(lines), audit(lines, EXPECTED[stem]["head"])
    header, table = history.header, history.table
    assert header.format == 2 and header.scenario not in scenario_ids()
    assert header.definition == scenario_at(f"{header.scenario}.toml", FOLDER).definition
    assert (report.problems, report.notes, report.unchecked) == ([], [], [])
    assert {side: list(table.totals(side)) for side in table.sides} == EXPECTED[stem]["totals"]


def test_a_record_whose_file_is_changed_does_not_verify():
    record = (FOLDER / "medley-warmaster-table.jsonl").read_bytes()
    report = audit(read_record(record.replace(b"rounds = 3", b"ruonds = 3", 1)))
    assert any("ruonds" in problem.message for problem in report.problems)
