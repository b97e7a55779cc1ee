"""The real server, with real rules and durable commits, under load."""

from collections.abc import Iterator
from contextlib import ExitStack
from statistics import fmean

from schiri_rules.registry import scenario_ids
from tests.events.store.postgres import Postgres

from .rig import Figures, Rig, Row

GAMES_EACH = 50
"""Enough that 50 are under way for all but the end of a run."""
RUNS = 3


def _speed(figures: Figures) -> str:
    return "{rate:,.0f} actions/s, p99 {p99:.0f} ms, {cpu:.2f} ms CPU an action".format(**figures)


def _peer(rig: Rig, name: str) -> Figures:
    with rig.peer(name) as server:
        return rig.play("peer", server, peer=name)


def moves(rig: Rig) -> Iterator[Row]:
    boardgame = _peer(rig, "boardgame")
    yield Row(
        "boardgame.io, toy game in memory", f"{_speed(boardgame)}, {boardgame['bytes']:,.0f} B an update"
    )
    colyseus = _peer(rig, "colyseus")
    yield Row("Colyseus, toy game in memory", f"{_speed(colyseus)}, {colyseus['bytes']:,.0f} B an update")
    with rig.schiri() as server:
        ours = rig.play("moves", server)
    ratio = ours["rate"] / boardgame["rate"]
    yield Row(
        "plain moves on screen, 40 units, 50 games × 4 clients",
        f"{_speed(ours)}: {ratio:.2f}× boardgame.io's rate ({ours['moves']:.0%} of the actions are moves)",
        "1.25×, with a lower p99",
        ratio >= 1.25 and ours["p99"] < boardgame["p99"],
    )
    yield Row("a move's update", f"median {ours['bytes']:,.0f} B", "under 1,500 B", ours["bytes"] < 1500)


def whole_games(rig: Rig) -> Iterator[Row]:
    """The machine drifts, so boardgame.io is measured before and after each run."""
    toy, total = [_peer(rig, "boardgame")["cpu"]], GAMES_EACH * len(scenario_ids())
    for mode, where, most in ("table", "at the table", 1.5), ("screen", "on screen", 3):
        ours, peers = [], []
        for _ in range(RUNS):
            with rig.schiri() as server:
                figures = rig.play("wholeGames", server, scenarios=scenario_ids(), mode=mode, total=total)
            toy.append(_peer(rig, "boardgame")["cpu"])
            ours.append(figures["cpu"])
            peers.append(fmean(toy[-2:]))
        cpu, peer = fmean(ours), fmean(peers)
        each = ", ".join(f"{one / other:.2f}×" for one, other in zip(ours, peers, strict=True))
        measured = (
            f"{cpu:.2f} ms CPU an action: {cpu / peer:.2f}× boardgame.io's {peer:.2f} ms (runs: {each})"
        )
        work = f"{total} whole games of all scenarios, 50 at once, {where}"
        yield Row(work, measured, f"{most}×", cpu <= most * peer)


def crowd(rig: Rig) -> Iterator[Row]:
    with rig.schiri() as server:
        ours = rig.play("crowd", server, games=1000)
    yield Row(
        "1,000 games, 4,000 sockets, an action each every 5 s",
        "p99 {p99:.0f} ms, {rss:.0f} MB; {left:.0f} games in memory 100 s after all have left".format(**ours),
        "50 ms, 500 MB, none",
        ours["p99"] < 50 and ours["rss"] < 500 and not ours["left"],
    )


def spectators(rig: Rig) -> Iterator[Row]:
    with rig.schiri() as server:
        ours = rig.play("spectators", server)
    measured = "players' p99 {p99:.1f} ms, against {alone:.1f} ms without them".format(**ours)
    yield Row(
        "200 spectators, 50 moves a second", measured, "at most double", ours["p99"] <= 2 * ours["alone"]
    )


def postgres(rig: Rig) -> Iterator[Row]:
    database = Postgres()
    setups = (
        ("one server on PostgreSQL", 1, True),
        ("two servers, each game on one of them", 2, True),
        ("two servers, each game's seats on both", 2, False),
    )
    try:
        for work, count, homes in setups:
            url = database.new_database()
            with ExitStack() as stack:
                servers = [stack.enter_context(rig.schiri(url, core)) for core in range(count)]
                yield Row(f"plain moves, {work}", _speed(rig.play("moves", *servers, homes=homes)))
    finally:
        database.remove()
