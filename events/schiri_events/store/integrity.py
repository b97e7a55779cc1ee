"""What keeps a stream whole: rows go only on top of their predecessor, and a checksum covers them.

A game's hash chain cannot vouch for its last line, its secrets or its annex. The table `tallies` does.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple
from zlib import crc32

from ..chain import GENESIS, Line, digest
from ..parsing import UNREADABLE
from ..record_file import link_of
from ..wording import TEXTS
from .database import Row, Run, for_all
from .errors import Conflict, damaged

_FOUND = (
    "SELECT count(*) FROM (VALUES {}) AS wanted WHERE EXISTS (SELECT 1 FROM stored_events "
    "WHERE originator_id = column1 AND originator_version = column2 "
    "AND substr(state, 1, length(column3)) = column3)"
)
# Where a Schiri that keeps no tallies has written in between, the tally starts afresh.
_ADD = (
    "INSERT INTO tallies VALUES {} ON CONFLICT (stream) DO UPDATE SET latest = excluded.latest, "
    "earliest = CASE excluded.earliest WHEN tallies.latest + 1 THEN tallies.earliest "
    "ELSE excluded.earliest END, "
    "checksum = excluded.checksum "
    "+ CASE excluded.earliest WHEN tallies.latest + 1 THEN tallies.checksum ELSE 0 END"
)


class Tally(NamedTuple):
    """The sum of the checksums of a stream's rows, from one version to another."""

    earliest: int
    latest: int
    checksum: int

    def fits(self, states: Sequence[bytes]) -> bool:
        """`states` are the stream's from version 1 on."""
        covered = states[self.earliest - 1 : self.latest]
        versions = range(self.earliest, self.latest + 1)
        return len(states) >= self.latest and sum(map(crc32, covered, versions)) == self.checksum


def require(run: Run, predecessors: Sequence[tuple[str, int, bytes]]) -> None:
    """Raises `Conflict` unless each stream has that version, and it begins with those bytes."""
    if sum(found for (found,) in for_all(run, _FOUND, predecessors)) < len(predecessors):
        raise Conflict(TEXTS.message("store.no-predecessor"))


def add_to_tallies(run: Run, rows: Iterable[Row]) -> None:
    tallies: dict[str, tuple[str, int, int, int]] = {}
    for stream, run_of_rows in groupby(rows, itemgetter(0)):
        _, versions, _, states = zip(*run_of_rows, strict=True)
        _, earliest, _, checksum = tallies.get(stream) or (stream, versions[0], 0, 0)
        tallies[stream] = stream, earliest, versions[-1], checksum + sum(map(crc32, states, versions))
    for_all(run, _ADD, list(tallies.values()))


def first_break(lines: Iterable[Line], after: Line | None = None) -> int | None:
    """The number of the first line that does not name the hash of the one before it."""
    before, head = (after.seq, digest(after.data)) if after else (0, GENESIS)
    for seq, line in enumerate(lines, before + 1):
        if not line.data.startswith(b'{"seq":%d,"prev":"%b"' % (seq, head.encode())):
            link = None
            with suppress(*UNREADABLE):
                link = link_of(line.data)
            if link is None or (link.seq, link.prev) != (seq, head):
                return seq
        head = digest(line.data)
    return None


def check_chain(lines: Iterable[Line], after: Line | None = None) -> None:
    if seq := first_break(lines, after):
        raise damaged("broken", line=seq)
