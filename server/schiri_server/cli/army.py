"""`schiri army`: reads an army list and shows what Schiri makes of it."""

import io
import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, NoReturn

import msgspec
import typer
from rich.console import Console
from rich.table import Table

from schiri_rules.armies import (
    EXPORT_FORMATS,
    GAMES,
    MAX_BYTES,
    Reading,
    UnreadableList,
    glossary,
    read_list,
    write_list,
)
from schiri_rules.armies.messages import phrase
from schiri_rules.kernel.catalogue import Language

STANDARD_INPUT = Path("-")


class Lang(StrEnum):
    DE = "de"
    EN = "en"


def army(
    file: Annotated[
        Path,
        typer.Argument(
            help="The list, or - for standard input.", exists=True, dir_okay=False, allow_dash=True
        ),
    ],
    game: Annotated[str | None, typer.Option(help=f"The base game: {', '.join(GAMES)}.")] = None,
    lang: Annotated[Lang, typer.Option(help="The language of notes and headings.")] = Lang.EN,
    out: Annotated[
        Path | None, typer.Option(help="Also write the list to this .csv, .xlsx or .json file.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON document.")] = False,
) -> None:
    """Read an army list, and show what was read, what was guessed and what is missing."""
    language: Language = "de" if lang is Lang.DE else "en"
    if game is not None and game not in GAMES:
        raise typer.BadParameter(f"choose one of {', '.join(GAMES)}", param_hint="--game")
    if out and out.suffix[1:].lower() not in EXPORT_FORMATS:
        raise typer.BadParameter(
            f"its name must end in one of {', '.join(EXPORT_FORMATS)}", param_hint="--out"
        )
    if out and out.exists():
        raise typer.BadParameter(f"{out} exists already", param_hint="--out")
    try:
        reading = read_list(_contents(file), game, language)
        if out:
            out.write_bytes(write_list(reading.army, out.suffix[1:].lower(), language).content)
    except UnreadableList as error:
        _fail(error.text.key, error.message(language), as_json)
    except OSError as error:
        _fail("file", str(error), as_json)
    if as_json:
        print(json.dumps(_document(reading)))
    else:
        _show(reading, language)


def _contents(file: Path) -> bytes:
    if file == STANDARD_INPUT:
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    with file.open("rb") as opened:
        return opened.read(MAX_BYTES + 1)


def _fail(error: str, message: str, as_json: bool) -> NoReturn:
    if as_json:
        print(json.dumps({"error": error, "message": message}))
    print(message, file=sys.stderr)
    raise typer.Exit(1)


def _document(reading: Reading) -> dict[str, object]:
    units = [
        {
            "name": entry.name,
            "points": entry.points,
            "models": entry.models,
            "profiles": msgspec.to_builtins([reading.army.units[index] for index in entry.units]),
        }
        for entry in reading.entries
    ]
    return {
        "game": reading.army.game,
        "name": reading.army.name,
        "faction": reading.army.faction,
        "points": reading.points,
        "limit": reading.limit,
        "units": units,
        "notes": [{"kind": note.kind, "message": note.message} for note in reading.notes],
    }


def _show(reading: Reading, language: Language) -> None:
    words = glossary(reading.army.game, language)
    labels = {word.value: word.label for word in (*words.troops, *words.weapons, *words.traits)}
    stats = [stat for stat in words.stats if stat.main]
    headings = [phrase(f"field.{key}", language) for key in ("unit", "models", "points", "troop", "gear")]
    table = Table(
        *headings[:-1], " ".join(stat.label for stat in stats), headings[-1], box=None, pad_edge=False
    )
    for unit in reading.army.units:
        gear = [*(labels[key] for key in (*unit.weapons, *unit.traits)), *(part.name for part in unit.parts)]
        line = " ".join(str(unit.stats.get(stat.value, "-")).rjust(len(stat.label)) for stat in stats)
        table.add_row(
            unit.name, str(unit.models), str(unit.points), labels.get(unit.troop, "?"), line, ", ".join(gear)
        )
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    # Names are the players' own text, and no markup.
    console = Console(markup=False, emoji=False, highlight=False)
    title = (reading.army.name, reading.army.faction, words.title, f"{reading.points} {headings[2]}")
    console.print(", ".join(filter(None, title)), style="bold")
    console.print(table)
    for note in reading.notes:
        console.print(note.message, style="dim" if note.kind == "guessed" else "yellow")
