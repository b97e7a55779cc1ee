"""`schiri verify` and `schiri case`."""

from glob import glob
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from schiri_events.parsing import UnreadableText, toml_text
from schiri_events.proof import Finding
from schiri_events.record_file import RecordError
from schiri_rules.kernel import version
from schiri_rules.kernel.audit import Audit, audit
from schiri_rules.kernel.cases import CaseResult, play_case

from .console import AsJson, RecordFile, console, lines_in, print_json
from .tournament_files import tournament_in, verify_tournament


def verify(
    file: RecordFile,
    head: Annotated[str | None, typer.Option(help="The hash that the last line is known to have.")] = None,
    as_json: AsJson = False,
) -> None:
    """Check a record's chain, dice and secrets, and decide every ruling or pairing again."""
    if tournament := tournament_in(file):
        verify_tournament(tournament, head, as_json)
    try:
        report = audit(lines_in(file), head)
    except RecordError as error:
        report = Audit(False, max(0, error.seq - 1), "", [Finding(error.seq, error.cause)])
    if as_json:
        print_json(report)
    else:
        _tell(report)
    raise typer.Exit(0 if report.ok else 1)


def _tell(report: Audit) -> None:
    for style, findings in ("red", report.problems), ("yellow", report.notes):
        for finding in findings:
            where = f"Line {finding.seq}: " if finding.seq else ""
            console.print(where + finding.message, style=style, soft_wrap=True)
    count = f"{report.rulings_checked} of {report.rulings} rulings were decided again"
    if report.rules:
        console.print(f"{count}, by {_versions(report.rules)}.", soft_wrap=True)
    if not report.ok:
        return console.print("The record does not verify.", style="bold red")
    if sealed := [seq for seq in report.unchecked if seq not in report.superseded]:
        console.print(f"Still sealed, and so unchecked: lines {_listed(sealed)}.")
    if report.unchecked_from:
        console.print(
            f"The rulings from line {report.unchecked_from} on rest on them, and are unchecked too."
        )
    if report.superseded:
        why = "Unchecked, since their rules have been mended and this Schiri lacks the old ones"
        console.print(f"{why}: lines {_listed(report.superseded)}.", style="yellow")
    checked = "Chain and dice" if report.unchecked_from else "Chain, dice and rulings"
    checked += ", apart from what is said above," if report.notes or report.superseded else ""
    state = "finished" if report.ended else "unfinished"
    console.print(f"{checked} hold in all {report.records} lines of this {state} game.", style="green")
    return console.print(f"Head: {report.head}", soft_wrap=True)


def _listed(numbers: list[int]) -> str:
    return ", ".join(map(str, numbers))


def _versions(played: list[int]) -> str:
    named = f"rules version {' and then '.join(map(str, played))}"
    return named if played == [version.RULES] else f"{named} (this Schiri's newest is {version.RULES})"


def _played(file: Path, strict: bool) -> CaseResult:
    try:
        return play_case(toml_text(file.read_bytes()), strict, file.parent)
    except UnreadableText as error:
        return CaseResult(False, problem=f"The file: {error}")


def _matching(patterns: list[Path]) -> list[Path]:
    """A Windows shell leaves wildcards to the program."""
    files = []
    for pattern in patterns:
        names = [pattern] if pattern.is_file() else map(Path, sorted(glob(str(pattern), recursive=True)))
        if not (found := [name for name in names if name.is_file()]):
            raise typer.BadParameter(f"File '{pattern}' does not exist.")
        files += found
    return files


def case(
    files: Annotated[list[Path], typer.Argument(help="Situations as TOML.", callback=_matching)],
    strict: Annotated[bool, typer.Option("--strict", help="Fail a case that draws a warning.")] = False,
    as_json: AsJson = False,
) -> None:
    """Play written situations, and compare the rulings with those that they expect."""
    results = [(str(file), _played(file, strict)) for file in files]
    if as_json:
        print_json([{"file": file} | msgspec.to_builtins(result) for file, result in results])
    else:
        for file, result in results:
            for warning in result.warnings:
                console.print(f"{file}: {warning}", style="yellow", soft_wrap=True)
            outcome = f"ok, {len(result.rulings)} rulings" if result.ok else result.problem
            console.print(f"{file}: {outcome}", style="green" if result.ok else "red", soft_wrap=True)
    raise typer.Exit(0 if all(result.ok for _, result in results) else 1)
