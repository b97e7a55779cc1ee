"""A club's file and a record with taught rules, as the first release that had them wrote them."""

import lzma
from pathlib import Path

from schiri_events.record_file import read_record
from schiri_events.values import Army, ChangedStat, Profile
from schiri_rules.armies import read_club, with_meanings
from schiri_rules.kernel.audit import audit

FOLDER = Path(__file__).parent / "taught-1"


def test_the_clubs_file_still_teaches_a_list():
    club = read_club((FOLDER / "club.json").read_bytes())
    army = with_meanings(Army("warhammer", "", (Profile("Reeve", left_to_players=("2 × EEL BLADE",)),)), club)
    (blade,) = army.units[0].special_rules
    assert (blade.copies, blade.meanings[0]) == (2, ChangedStat("S", 1))
    assert club.games["warhammer"].profiles[0].stats["WS"] == 4


def test_the_record_verifies_with_nothing_else():
    record = lzma.decompress((FOLDER / "treasure-hunt.jsonl.xz").read_bytes())
    report = audit(read_record(record))
    assert (report.ok, report.ended, report.unchecked) == (True, True, [])
    assert b'"rule":"wh.taught"' in record
