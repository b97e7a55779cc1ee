"""Records of version 1 in which the last bit of a sine chose among equally short lines."""

import lzma
from pathlib import Path

import pytest

from schiri_events.record_file import read_record
from schiri_rules.kernel.audit import audit


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.glob("*.jsonl.xz")), ids=lambda file: file.name)
def test_the_record_verifies_on_this_system(file):
    report = audit(read_record(lzma.decompress(file.read_bytes())))
    assert (report.problems, report.notes, report.unchecked) == ([], [], [])
