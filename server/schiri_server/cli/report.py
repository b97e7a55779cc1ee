"""`schiri report`: a record as one HTML file."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from schiri_events.record_file import RecordError, read_record
from schiri_projections.history import History
from schiri_rules.kernel.audit import audit

from ..limits import ARCHIVE_BYTES
from ..report import render_report
from .data import Json, fail


class Lang(StrEnum):
    DE = "de"
    EN = "en"


def report(
    file: Annotated[Path, typer.Argument(help="A record file.", exists=True, dir_okay=False)],
    out: Annotated[Path | None, typer.Option("--out", "-o", help="FILE with .html by default.")] = None,
    lang: Annotated[Lang, typer.Option(help="The report's language.")] = Lang.EN,
    force: Annotated[bool, typer.Option("--force", help="Overwrite the file if it exists.")] = False,
    as_json: Json = False,
) -> None:
    """Write one HTML file with the result, a picture per round, the disputes and a replay."""
    out = out or file.with_suffix(".html")
    if out.exists() and (not force or out.samefile(file)):
        fail(f"{out} exists already." + ("" if force else " Name another file, or add --force."))
    try:
        history = _checked(file)
        out.write_bytes(render_report(history, "de" if lang is Lang.DE else "en").encode())
    except RecordError as error:
        fail(f"{file}: {error}")
    except OSError as error:
        fail(f"{error.filename}: {error.strerror}.")
    typer.echo(msgspec.json.encode({"file": str(out), "head": history.head}).decode() if as_json else out)


def _checked(file: Path) -> History:
    with file.open("rb") as opened:
        lines = read_record(opened.read(ARCHIVE_BYTES + 1))
    if problems := audit(lines).problems:
        fail(f"{file}: Line {problems[0].seq}: {problems[0].message}")
    return History(lines)
