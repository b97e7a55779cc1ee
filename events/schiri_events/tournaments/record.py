"""A tournament's record: JSON Lines, chained as a game's are."""

import msgspec

from ..chain import Line
from ..record_file import read_lines
from .events import FORMAT, AnyTournamentEvent, TournamentOpened

decode_event = msgspec.json.Decoder(AnyTournamentEvent).decode


def is_tournament_record(data: bytes) -> bool:
    """Judged by the type of its first line, in any encoding that a record may have."""
    return b'"tournament-opened"' in data[:1000].replace(b"\0", b"").partition(b'"format"')[0]


def read_tournament_record(data: bytes) -> list[Line]:
    """The file's lines, each a known event. Raises a `RecordError`."""
    return read_lines(data, decode_event, TournamentOpened, (FORMAT,))
