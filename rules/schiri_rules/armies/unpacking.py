"""From bytes to text, XML or JSON, within the limits."""

import io
import json
import re
import zipfile
import zlib
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from .limits import MAX_BYTES, MAX_LINE_LENGTH, MAX_LINES, MAX_MEMBERS, MAX_NODES, MEGABYTE
from .messages import UnreadableList
from .spelling import tidy

ZIP_SIGNATURES = (b"PK\x03\x04", b"PK\x05\x06")
_FOREIGN = {
    b"%PDF": "picture",
    b"\x89PNG": "picture",
    b"\xff\xd8\xff": "picture",
    b"\xd0\xcf\x11\xe0": "other-office",
    b"{\\rtf": "other-office",
}
# What spreadsheets on Windows, old Macs and DOS write in western Europe.
_CODE_PAGES = {"cp1252": "Windows-1252", "mac-roman": "Mac Roman", "cp850": "CP850"}
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", *_CODE_PAGES)
_NOT_WESTERN = re.compile(rb"[\x80-\xff]{4}|\xc3[\x84\x96\x9c\x9f\xa4\xa9\xb6\xbc]")
"""Another script, or UTF-8 in between. A code page would read either as nonsense, without an error."""
_SURROGATE = re.compile("[\ud800-\udfff]")
_FENCE = re.compile(r"\A```\w*|```\s{0,9}\Z")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")


def decode(data: bytes) -> str:
    return decoded(data)[0]


def decoded(data: bytes) -> tuple[str, str]:
    """A file's text, in whichever of the usual encodings it was saved, and the code page if it was one.

    A few letters are too little to tell code pages apart for certain, so the player is to be told.
    """
    # Here, so that only those who read a list wait for it.
    import chardet

    for signature, cause in _FOREIGN.items():
        if data.startswith(signature):
            raise UnreadableList(cause)
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=MAX_BYTES, compat_names=False)
    encoding = found["encoding"]
    if encoding in _CODE_PAGES and _NOT_WESTERN.search(data):
        raise UnreadableList("encoding")
    try:
        return data.decode(encoding or "utf-8"), _CODE_PAGES.get(encoding or "", "")
    except UnicodeDecodeError:
        raise UnreadableList("encoding" if encoding else "binary") from None


def checked_text(words: str) -> str:
    """A list's text without what surrounds it. Control characters are refused."""
    if _SURROGATE.search(words):
        raise UnreadableList("encoding")
    words = words.lstrip("\ufeff").rstrip("\x00\x1a")
    if found := _CONTROL.findall(words):
        line = words.count("\n", 0, words.index(found[0])) + 1
        raise (
            UnreadableList("binary") if len(found) * 20 > len(words) else UnreadableList("control", line=line)
        )
    # Chats and forums fence a pasted list. Its lines keep their numbers.
    return _FENCE.sub("", words)


def unzip(data: bytes) -> dict[str, bytes]:
    """An archive's files. Its stated sizes are not trusted: reading stops at the limit."""
    files: dict[str, bytes] = {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = archive.infolist()
            if len(members) > MAX_MEMBERS or sum(member.file_size for member in members) > MAX_BYTES:
                raise UnreadableList("unpacks-too-large", megabytes=MAX_BYTES // MEGABYTE, files=MAX_MEMBERS)
            for member in members:
                # The other methods unpack a whole block at once, whatever its size.
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise UnreadableList("bad-zip")
                with archive.open(member) as file:
                    files[member.filename] = file.read(member.file_size + 1)
    except UnreadableList:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError):
        raise UnreadableList("bad-zip") from None
    return {name: content for name, content in files.items() if content and "__MACOSX" not in name}


def parse_xml(words: str) -> Element:
    if words.count("<") > MAX_NODES:
        raise UnreadableList("too-complex")
    # The text is decoded already, and an editor may have saved it in another encoding than it declares.
    undeclared = re.sub(r"\A\s*<\?xml[^>]{0,200}>", lambda found: "\n" * found[0].count("\n"), words)
    try:
        return fromstring(undeclared, forbid_dtd=True)
    except DefusedXmlException:
        raise UnreadableList("xml-entities") from None
    except ParseError as error:
        raise UnreadableList("bad-xml", line=error.position[0]) from None


def parse_json(words: str) -> object:
    if words.count("{") + words.count("[") > MAX_NODES:
        raise UnreadableList("too-complex")
    try:
        return json.loads(words, object_pairs_hook=_without_conflicts)
    except UnreadableList:
        raise
    except json.JSONDecodeError as error:
        raise UnreadableList("bad-json", line=error.lineno, column=error.colno) from None
    except (RecursionError, ValueError):
        raise UnreadableList("too-complex") from None


def _without_conflicts(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members: dict[str, object] = {}
    for key, value in pairs:
        if members.setdefault(key, value) is not value and members[key] != value:
            raise UnreadableList("twice-in-json", key=key)
    return members


def split_lines(words: str) -> list[tuple[int, str]]:
    """The lines that hold anything, with their numbers."""
    lines = [(number, line) for number, line in enumerate(words.splitlines(), 1) if line.strip()]
    if len(lines) > MAX_LINES or any(len(line) > MAX_LINE_LENGTH for _, line in lines):
        raise UnreadableList("too-many-lines", lines=MAX_LINES, length=MAX_LINE_LENGTH)
    return [(number, tidied) for number, line in lines if (tidied := tidy(line))]
