"""`schiri simulate`: bots play many games on all cores, and the results show a scenario's balance."""

import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from enum import StrEnum
from multiprocessing import get_context
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from schiri_events.record_file import write_record
from schiri_events.values import Army, Mode, Scalar
from schiri_events.wording import Language
from schiri_rules.armies import UnreadableList, read_list
from schiri_rules.bots.balance import Summary, balance_of, summarise
from schiri_rules.bots.simulation import Simulation, Style
from schiri_rules.kernel.catalogue import catalogue
from schiri_rules.kernel.offers import Refusal
from schiri_rules.kernel.scenario import Scenario
from schiri_rules.registry import scenario_at

from ..process.tuning import tune_collector
from .balance import show_balance
from .console import AsJson, Lang, LangOption, explained, fail, print_json, scenario_named

MOST_WORKERS = 61
"""Windows allows no more."""
FEWEST_FOR_WORKERS = 8


class Where(StrEnum):
    SCREEN = "screen"
    TABLE = "table"


class Bots(StrEnum):
    OBJECTIVE = "objective"
    RANDOM = "random"
    FIRST = "first"


@dataclass(frozen=True)
class Job:
    scenario: str
    players: int | None
    mode: Mode
    style: Style
    armies: list[Army]
    settings: dict[str, Scalar]
    out: Path | None

    def prepare(self, seed: int) -> Simulation:
        scenario = scenario_at(self.scenario)
        return Simulation(scenario, seed, self.players, self.mode, self.style, self.armies, self.settings)

    def play(self, seed: int) -> Summary:
        simulation, fault = self.prepare(seed), None
        try:
            simulation.play()
        except Exception as error:
            fault = repr(error.__cause__ or error)
        if self.out:
            record = write_record(simulation.game.history.lines)
            (self.out / f"{simulation.scenario.id}-{seed}.jsonl").write_bytes(record)
        return summarise(simulation, fault)


def simulate(
    scenario: Annotated[
        str, typer.Argument(help="An id from `schiri scenarios`, or the path of a scenario file.")
    ],
    games: Annotated[int, typer.Option(min=1)] = 20,
    seed: Annotated[int, typer.Option(help="Of the first game; the others count on from it.")] = 0,
    players: Annotated[int | None, typer.Option(min=1, help="The number of seats.")] = None,
    mode: Where = Where.SCREEN,
    army: Annotated[
        list[Path] | None, typer.Option(help="A list for each side in turn.", exists=True, dir_okay=False)
    ] = None,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", help="Write each game's record here.", file_okay=False)
    ] = None,
    bots: Annotated[Bots, typer.Option(help="How the bots choose.")] = Bots.OBJECTIVE,
    setting: Annotated[list[str] | None, typer.Option(help="A house rule, as NAME=VALUE.")] = None,
    jobs: Annotated[int | None, typer.Option(min=1, help="Processes; by default one a core.")] = None,
    lang: LangOption = Lang.EN,
    as_json: AsJson = False,
) -> None:
    """Let bots play, and report wins by side, zone and turn order, and the length of the games."""
    chosen = scenario_named(scenario, lang.code, as_json)
    armies = [_army(file, chosen, lang.code, as_json) for file in army or ()]
    settings = dict(map(_setting, setting or ()))
    job = Job(scenario, players, mode.value, bots.value, armies, settings, out)
    _check(job, chosen, lang.code, as_json)
    played = _play_all(job, range(seed, seed + games), jobs or os.cpu_count() or 1)
    progress = Console(stderr=True)
    quiet = not progress.is_terminal
    with explained(as_json):
        if out:
            out.mkdir(parents=True, exist_ok=True)
        balance = balance_of(
            list(track(played, scenario, games, console=progress, transient=True, disable=quiet))
        )
    if as_json:
        print_json(balance)
    else:
        show_balance(balance, lang.code)
    raise typer.Exit(1 if balance.faults else 0)


def _army(file: Path, scenario: Scenario, language: Language, as_json: bool) -> Army:
    try:
        return read_list(file.read_bytes(), scenario.game.id).army
    except UnreadableList as error:
        fail(f"{file}: {error.message(language)}", as_json)


def _setting(written: str) -> tuple[str, Scalar]:
    name, has_value, value = written.partition("=")
    if not has_value:
        raise typer.BadParameter(f"{written} is not NAME=VALUE.", param_hint="--setting")
    return name, int(value) if value.removeprefix("-").isdecimal() else {"true": True, "false": False}.get(
        value, value
    )


def _check(job: Job, scenario: Scenario, language: Language, as_json: bool) -> None:
    """Goes through one lobby, so that what is wrong with the input is said once and plainly."""
    texts = catalogue(scenario, language)
    try:
        simulation = job.prepare(0)
    except Refusal as refusal:
        raise typer.BadParameter(texts.say(refusal.text)) from None
    try:
        while len(simulation.game.history.ledger.armies) < len(simulation.game.history.table.sides):
            simulation.step()
    except Refusal as refusal:
        fail(texts.say(refusal.text), as_json)


def _play_all(job: Job, seeds: range, workers: int) -> Iterator[Summary]:
    if workers == 1 or len(seeds) < FEWEST_FOR_WORKERS:
        yield from map(job.play, seeds)
        return
    with ProcessPoolExecutor(
        min(workers, len(seeds), MOST_WORKERS), get_context("spawn"), tune_collector
    ) as pool:
        yield from pool.map(job.play, seeds)
