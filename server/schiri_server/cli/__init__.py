"""The `schiri` command. Exit status: 0 fine, 1 the input was read and is wrong, 2 wrong usage."""

import io
import sys

import typer

from schiri_rules.registry import broken_scenarios

from ..process.tuning import tune_collector
from . import data, odds
from .army import army
from .catalogue import rules, scenarios
from .replay import replay
from .report import report
from .serve import serve
from .simulate import simulate
from .tournaments import tournaments
from .verify import case, verify

app = typer.Typer(
    help="Schiri referees tabletop wargames.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in serve, scenarios, rules, army, simulate, verify, replay, report, case, tournaments:
    app.command()(command)
for command_of_data in data.export, data.import_, data.backup, data.restore, data.copy, data.rebuild:
    app.command(command_of_data.__name__.rstrip("_"))(command_of_data)
app.add_typer(odds.app, name="odds")


@app.callback()
def _name_broken_scenarios(context: typer.Context) -> None:
    # The server names them in its log.
    if context.invoked_subcommand != "serve":
        for broken in broken_scenarios():
            typer.echo(str(broken), err=True)


def main() -> None:
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # Redirected output on Windows would otherwise fail on names outside its code page.
            stream.reconfigure(encoding="utf-8")
    tune_collector()
    # Or `--trusted-proxy *` would become the names of the folder's files on Windows.
    app(windows_expand_args=False)
