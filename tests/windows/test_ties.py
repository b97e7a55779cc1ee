"""The tie that a record of rules version 1 may hold is no loophole."""

import lzma
from pathlib import Path

import pytest

from schiri_events.record_file import read_record
from schiri_rules.kernel.audit import audit
from tests.rules.forgery import rechained, rows

FOLDER = Path(__file__).parent
TIE = 923
"""Here Windows draws another of the equally short lines between a general and a unit."""


def stored(name):
    return read_record(lzma.decompress((FOLDER / f"{name}.jsonl.xz").read_bytes()))


@pytest.mark.parametrize(
    "forged",
    [
        {"length": 320},
        {"points": [[2800, 1159], [2583, 932]]},
        {"points": [[2810, 1170], [2593, 933]]},
    ],
    ids=["shorter", "askew", "moved-towards-the-unit"],
)
def test_a_line_that_is_no_tie_is_found(forged):
    events = rows(stored("written-on-windows"))
    events[TIE - 1]["figures"][0] |= forged
    assert audit(rechained(events)).problems[0].seq == TIE


def test_from_version_2_on_the_line_must_be_ours():
    events = rows(stored("written-on-windows"))
    events[0]["rules"] = 2
    assert audit(rechained(events)).problems[0].seq == TIE
