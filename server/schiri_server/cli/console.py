"""What the commands share: their options, and how they print."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, NoReturn

import msgspec
import typer
from rich.console import Console

from schiri_events.chain import Line
from schiri_events.record_file import LARGEST_RECORD, read_record
from schiri_rules.kernel.catalogue import Language
from schiri_rules.kernel.scenario import Scenario
from schiri_rules.registry import UnknownScenario, find_scenario


class Lang(StrEnum):
    DE = "de"
    EN = "en"

    @property
    def code(self) -> Language:
        return "de" if self is Lang.DE else "en"


AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
LangOption = Annotated[Lang, typer.Option(help="The language of the texts.")]
RecordFile = Annotated[Path, typer.Argument(help="A game's record.", exists=True, dir_okay=False)]

# Without markup, so that players' text stays text.
console = Console(markup=False, highlight=False, emoji=False)


def print_json(document: object) -> None:
    typer.echo(msgspec.json.encode(document).decode())


def fail(message: str, as_json: bool = False) -> NoReturn:
    if as_json:
        print_json({"error": "bad-input", "message": message})
    typer.echo(message, err=True)
    raise typer.Exit(1)


def scenario_named(name: str) -> Scenario:
    try:
        return find_scenario(name)
    except UnknownScenario as error:
        raise typer.BadParameter(str(error)) from None


def lines_in(file: Path) -> list[Line]:
    """Raises a RecordError."""
    with file.open("rb") as stream:
        return read_record(stream.read(LARGEST_RECORD + 1))
