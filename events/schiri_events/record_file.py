"""Record files: UTF-8 JSON Lines, exactly the bytes that were stored."""

import json
import re
from collections.abc import Callable, Iterable
from itertools import islice

import msgspec

from .chain import Line
from .parsing import fault_in
from .proceedings import FORMAT, FORMAT_WITH_SCENARIO, Created
from .vocabulary import decode_event
from .wording import TEXTS, Message, WordedError

LARGEST_RECORD = 128 * 1024 * 1024
LONGEST_LINE = 1024 * 1024
_ROW, _NOT_BLANK = re.compile(rb"[^\r\n]+"), re.compile(rb"\S")
_FORMATS = FORMAT, FORMAT_WITH_SCENARIO


class RecordError(WordedError, ValueError):
    """A record cannot be read. `seq` is the line, or 0 for the file as a whole."""

    def __init__(self, seq: int, cause: str | Message | WordedError) -> None:
        super().__init__(TEXTS.message("record.line", line=seq, cause=cause) if seq else cause)
        self.seq, self.cause = seq, str(cause)


def _fault(seq: int, key: str, **args: object) -> RecordError:
    return RecordError(seq, TEXTS.message(f"record.{key}", **args))


class Link(msgspec.Struct):
    """What ties a line into the chain."""

    seq: int
    prev: str


class _Format(msgspec.Struct):
    format: int


link_of = msgspec.json.Decoder(Link).decode


def write_record(lines: Iterable[Line]) -> bytes:
    return b"".join(line.data + b"\n" for line in lines)


def read_record(data: bytes, most: int | None = None) -> list[Line]:
    """The file's lines, or the first so many, each a known event. The audit says if they belong together."""
    return read_lines(data, decode_event, Created, _FORMATS, most)


def read_lines(
    data: bytes,
    decode: Callable[[bytes], object],
    start: type,
    formats: tuple[int, ...],
    most: int | None = None,
) -> list[Line]:
    """Of a game's record or a tournament's. Its first line is a `start`, in one of the formats."""
    if len(data) > LARGEST_RECORD:
        raise _fault(0, "too-large", megabytes=LARGEST_RECORD // 2**20)
    text, lines = _as_utf8(data), []
    # One by one, so that a bad file is refused before it has cost any memory.
    rows = (found for found in _ROW.finditer(text) if not found[0].isspace())
    for seq, row in enumerate(islice(rows, most), 1):
        event = _decoded(seq, row[0], decode, formats, is_last=not _NOT_BLANK.search(text, row.end()))
        if isinstance(event, start) != (seq == 1):
            raise _fault(seq, "one-start")
        lines.append(Line(seq, row[0]))
    if not lines:
        raise _fault(0, "empty")
    return lines


def _as_utf8(data: bytes) -> bytes:
    """Undoes an editor's BOM or UTF-16, which the standard library recognises in JSON. Bad bytes stay bad."""
    encoding = json.detect_encoding(data)
    if encoding == "utf-8":
        return data
    try:
        return data.decode(encoding, "surrogateescape").encode("utf-8", "surrogateescape")
    except UnicodeError:
        raise _fault(0, "bad-encoding", encoding=encoding.upper()) from None


def _decoded(
    seq: int, row: bytes, decode: Callable[[bytes], object], formats: tuple[int, ...], is_last: bool
) -> object:
    if len(row) > LONGEST_LINE:
        raise _fault(seq, "long-line", megabytes=LONGEST_LINE // 2**20)
    try:
        if seq == 1 and (found := msgspec.json.decode(row, type=_Format).format) not in formats:
            known = max(formats)
            raise _fault(1, "newer-format" if found > known else "other-format", found=found, known=known)
        link_of(row)
        return decode(row)
    except msgspec.ValidationError as error:
        raise _fault(seq, "no-event" if seq > 1 else "no-start", fault=fault_in(error)) from None
    except (msgspec.DecodeError, UnicodeError) as error:
        cut = is_last and "truncated" in str(error)
        raise _fault(seq, "cut-off" if cut else "not-json", fault=fault_in(error)) from None
    except RecursionError:
        raise _fault(seq, "too-deep") from None
