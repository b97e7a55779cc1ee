"""`schiri tournaments`."""

import time
from datetime import datetime
from typing import Annotated

import typer
from rich.table import Table

from schiri_events.store import Store
from schiri_events.tournaments.values import ORGANISER, SERVER

from ..tournaments import access, stored
from .console import AsJson, console, explained, fail, print_json
from .data import Data, opened
from .tournament_files import tell_link


def tournaments(
    new_link: Annotated[
        str | None,
        typer.Option(metavar="TOURNAMENT", help="Replace the organiser's link of this tournament."),
    ] = None,
    data: Data = None,
    as_json: AsJson = False,
) -> None:
    """List a store's tournaments, or replace an organiser's lost link. This is safe during play."""
    with explained(as_json), opened(data, create=False) as store:
        if new_link is None:
            return _list(store, as_json)
        if not (tournament := stored.load(store, new_link)):
            fail(f"There is no tournament {new_link!r} in {store.database.name}.", as_json)
        token = access.give_access(tournament, ORGANISER, SERVER, int(time.time()))
        store.commit(stored.change_of(tournament.id, tournament.lines[-1:]))
    return tell_link(tournament, token, "The old link has ended.", as_json)


def _list(store: Store, as_json: bool) -> None:
    summaries = stored.summaries(store)
    if as_json:
        return print_json(summaries)
    table = Table("Tournament", "Name", "Created", "Players", "Round", box=None)
    for each in summaries:
        state = "over" if each.over else f"{each.round} of {each.rounds}"
        day = f"{datetime.fromtimestamp(each.created):%Y-%m-%d}"
        table.add_row(each.tournament, each.name, day, str(each.players), state)
    return console.print(table)
