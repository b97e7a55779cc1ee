"""What the commands share: their options, and how they print."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated, NoReturn

import msgspec
import typer
from rich.console import Console

from schiri_events.chain import Line
from schiri_events.record_file import LARGEST_RECORD, RecordError, read_record
from schiri_events.store import StoreError
from schiri_events.wording import Language
from schiri_rules.blocks import ScenarioError
from schiri_rules.kernel.scenario import Scenario
from schiri_rules.registry import UnknownScenario, scenario_at

from ..records.archive import BadArchive, record_in
from ..records.maintenance import GamesLeftOut


class Lang(StrEnum):
    DE = "de"
    EN = "en"

    @property
    def code(self) -> Language:
        return "de" if self is Lang.DE else "en"


AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
LangOption = Annotated[Lang, typer.Option(help="The language of the texts.")]
Force = Annotated[bool, typer.Option("--force", help="Overwrite that file if it exists.")]
RecordFile = Annotated[Path, typer.Argument(help="A game's record or archive.", exists=True, dir_okay=False)]

# Without markup, so that players' text stays text.
console = Console(markup=False, highlight=False, emoji=False)


def print_json(document: object) -> None:
    typer.echo(msgspec.json.encode(document).decode())


def fail(message: str, as_json: bool = False) -> NoReturn:
    if as_json:
        print_json({"error": "bad-input", "message": message})
    typer.echo(message, err=True)
    raise typer.Exit(1)


def scenario_named(name: str, language: Language = "en", as_json: bool = False) -> Scenario:
    """By its id, or by the path of its file."""
    try:
        return scenario_at(name)
    except ScenarioError as error:
        fail(f"{name}: {error.message(language)}", as_json)
    except (UnknownScenario, OSError) as error:
        raise typer.BadParameter(str(error)) from None


def lines_in(file: Path) -> list[Line]:
    """The lines of a record or an archive. Raises a `RecordError`."""
    with file.open("rb") as stream:
        content = stream.read(LARGEST_RECORD + 1)
    try:
        return read_record(record_in(content))
    except BadArchive as error:
        raise RecordError(0, error) from error


def refuse_to_overwrite(out: Path, force: bool, as_json: bool) -> None:
    if out.exists() and not force:
        fail(f"{out} exists already. Name another file with --out, or add --force.", as_json)


@contextmanager
def explained(as_json: bool = False) -> Iterator[None]:
    """Ends the command with a message where a store or a file is not as it should be."""
    try:
        yield
    except (StoreError, GamesLeftOut) as error:
        fail(str(error), as_json)
    except OSError as error:
        fail(f"{error.filename}: {error.strerror}." if error.filename else str(error), as_json)
