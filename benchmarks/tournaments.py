"""Pairs and opens the rounds of a large tournament, while a game on the same server goes on."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import quantiles
from threading import Event
from types import SimpleNamespace

from tests.server.client import Match, call
from tests.server.tournaments.hall import Hall

from .rig import Rig, Row

PLAYERS = 128
SCENARIOS = ("village", "hill", "river", "raid")
PAUSE_SECONDS = 0.02


def _waits(match: Match, stop: Event) -> list[float]:
    """How long each action of a running game took to be acknowledged, in milliseconds."""
    waits: list[float] = []
    while not stop.wait(PAUSE_SECONDS) and (tab := match.awaited()):
        began = time.perf_counter()
        tab.ask(tab.first_move())
        waits.append(1000 * (time.perf_counter() - began))
    return waits


def tournament(rig: Rig) -> Iterator[Row]:
    """Every player has a list, and the points go by a 20:0 table, which leaves the matching few ties."""
    random, seconds, waits = Random(1), [], []
    with rig.schiri() as process, ThreadPoolExecutor(1) as thread:
        server = SimpleNamespace(url=f"http://127.0.0.1:{process.port}")
        points = [[150 * row, 10 + row, 10 - row] for row in range(11)]
        hall = Hall(server, PLAYERS, SCENARIOS, points=points)
        armies = list(call(server, "GET", "/api/scenarios/hill").json()["samples"].values())
        for player in hall.tokens:
            hall.send(f"/players/{player}/list", {"army": random.choice(armies)}, method="PUT")
        for round in range(1, len(SCENARIOS) + 1):
            with Match(server, "treasure-hunt") as match:
                stop = Event()
                playing = thread.submit(_waits, match, stop)
                began = time.perf_counter()
                tables = hall.pair()["tables"]
                seconds.append(time.perf_counter() - began)
                stop.set()
                waits += playing.result()
            assert all(table["game"] for table in hall.view()["rounds"][-1]["tables"])
            for table in tables:
                hall.result(
                    round, table["table"], **{one: random.randrange(1600) for one in table["players"]}
                )
    yield Row(
        f"pairing {PLAYERS} players and opening their games, rounds 1 to {len(seconds)}",
        ", ".join(f"{each:.2f} s" for each in seconds),
        "under 2 s",
        max(seconds) < 2,
    )
    cuts = quantiles(waits, n=100, method="inclusive")
    yield Row(
        "an action in another game meanwhile",
        f"median {cuts[49]:.0f} ms, p99 {cuts[98]:.0f} ms of {len(waits)}",
        "p99 under 100 ms",
        cuts[98] < 100,
    )
