"""Record files: UTF-8 JSON Lines, exactly the bytes that were stored."""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Iterable

import msgspec

from .chain import Line
from .proceedings import FORMAT, Created
from .vocabulary import decode_event

LARGEST_RECORD = 128 * 1024 * 1024
LONGEST_LINE = 1024 * 1024


class RecordError(ValueError):
    """A record cannot be read. `seq` is the line, or 0 for the file as a whole."""

    def __init__(self, seq: int, cause: str) -> None:
        super().__init__(f"Line {seq}: {cause}" if seq else cause)
        self.seq, self.cause = seq, cause


class Link(msgspec.Struct):
    """What ties a line into the chain."""

    seq: int
    prev: str


class _Format(msgspec.Struct):
    format: int


link_of = msgspec.json.Decoder(Link).decode


def write_record(lines: Iterable[Line]) -> bytes:
    return b"".join(line.data + b"\n" for line in lines)


def read_record(data: bytes) -> list[Line]:
    """Every line is a known event. Whether they belong together is for the audit to say."""
    if len(data) > LARGEST_RECORD:
        raise RecordError(0, f"The file is larger than {LARGEST_RECORD // 2**20} MB.")
    if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        data = data.decode("utf-16", "replace").encode()
    rows = [row for row in data.removeprefix(BOM_UTF8).splitlines() if row.strip()]
    if not rows:
        raise RecordError(0, "The file is empty.")
    for seq, row in enumerate(rows, 1):
        _check(seq, row, is_last=seq == len(rows))
    return [Line(seq, row) for seq, row in enumerate(rows, 1)]


def _check(seq: int, row: bytes, is_last: bool) -> None:
    if len(row) > LONGEST_LINE:
        raise RecordError(seq, f"The line is longer than {LONGEST_LINE // 2**20} MB.")
    try:
        if seq == 1 and (found := msgspec.json.decode(row, type=_Format).format) != FORMAT:
            advice = " Update Schiri to open it." if found > FORMAT else ""
            raise RecordError(1, f"The record has format {found}; this Schiri reads format {FORMAT}.{advice}")
        link_of(row)
        event = decode_event(row)
    except msgspec.ValidationError as error:
        what = "an event that Schiri knows" if seq > 1 else "the start of a Schiri record"
        raise RecordError(seq, f"This is not {what}: {str(error)[:200]}.") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        cut = is_last and "truncated" in str(error)
        cause = "The record is cut off in the middle of this line." if cut else f"This is not JSON: {error}."
        raise RecordError(seq, cause) from None
    except RecursionError:
        raise RecordError(seq, "The line is nested too deeply.") from None
    if isinstance(event, Created) != (seq == 1):
        raise RecordError(seq, "A record has one line of type 'created', and it is the first.")
