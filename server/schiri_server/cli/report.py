"""`schiri report`: a record as one HTML file."""

from pathlib import Path
from typing import Annotated

import typer

from schiri_events.record_file import RecordError
from schiri_projections.history import History
from schiri_rules.kernel.audit import audit

from ..records.report import render_report
from .console import (
    AsJson,
    Force,
    Lang,
    LangOption,
    RecordFile,
    explained,
    fail,
    lines_in,
    print_json,
    refuse_to_overwrite,
)


def report(
    file: RecordFile,
    out: Annotated[Path | None, typer.Option("--out", "-o", help="FILE with .html by default.")] = None,
    lang: LangOption = Lang.EN,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Write one HTML file with the result, a picture per round, the disputes and a replay."""
    out = out or file.with_suffix(".html")
    if out.exists() and out.samefile(file):
        fail(f"{out} is the record itself. Name another file with --out.", as_json)
    refuse_to_overwrite(out, force, as_json)
    try:
        lines = lines_in(file)
    except RecordError as error:
        fail(f"{file}: {error.message(lang.code)}", as_json)
    if problems := audit(lines, language=lang.code).problems:
        fail(f"{file}: {RecordError(problems[0].seq, problems[0].message).message(lang.code)}", as_json)
    history = History(lines)
    with explained(as_json):
        out.write_bytes(render_report(history, lang.code).encode())
    if as_json:
        print_json({"file": str(out), "records": history.seq, "head": history.head})
    else:
        typer.echo(f"Wrote {out}.")
