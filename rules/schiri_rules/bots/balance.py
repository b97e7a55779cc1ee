"""What many simulated games say about a scenario's balance."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from math import sqrt
from statistics import median

from msgspec import Struct

from schiri_events.reasons import Ruled
from schiri_events.values import RuleId, Side
from schiri_projections.table import Table

from .simulation import Simulation

Z_95 = 1.96


class Standing(Struct):
    side: Side
    zone: str | None
    place: int | None
    """In the turn order, from 1."""
    won: bool


class Summary(Struct):
    """One game. Without an ending, `fault` says what stopped it."""

    seed: int
    actions: int
    rounds: int
    ending: RuleId | None
    rulings: dict[RuleId, int]
    standings: list[Standing]
    fault: str | None = None


class Share(Struct):
    """Wins among games, with Wilson's 95% interval."""

    wins: int
    games: int
    low: float
    high: float


class Balance(Struct):
    games: int
    finished: int
    actions: int
    rulings: dict[RuleId, int]
    endings: dict[RuleId, int]
    draws: int
    by_side: dict[str, Share]
    by_zone: dict[str, Share]
    by_turn_order: dict[str, Share]
    rounds: dict[int, int]
    median_rounds: float
    faults: list[str]


def _standing(table: Table, side: Side) -> Standing:
    zone = table.zone_of(side)
    place = table.order.index(side) + 1 if side in table.order else None
    return Standing(
        side, zone.id if zone else None, place, bool(table.result and side in table.result.winners)
    )


def summarise(simulation: Simulation, fault: str | None = None) -> Summary:
    history = simulation.game.history
    table, events = history.table, map(history.event, range(1, history.seq + 1))
    rulings = Counter(event.rule for event in events if isinstance(event, Ruled)) + simulation.objections
    ending = table.result.rule if table.result else None
    if ending is None:
        fault = fault or f"not over after {simulation.actions} actions"
    standings = [_standing(table, side) for side in table.sides]
    return Summary(simulation.seed, simulation.actions, table.round, ending, rulings, standings, fault)


def share(wins: int, games: int) -> Share:
    rate, spread = wins / games, Z_95**2 / games
    margin = Z_95 * sqrt(rate * (1 - rate) / games + spread / (4 * games))
    low, high = ((rate + spread / 2 + sign * margin) / (1 + spread) for sign in (-1, 1))
    return Share(wins, games, round(max(0, low), 3), round(min(1, high), 3))


def _shares(games: Sequence[Summary], key: Callable[[Standing], Hashable]) -> dict[str, Share]:
    groups: dict[str, list[bool]] = {}
    for standing in (standing for game in games for standing in game.standings):
        if key(standing) is not None:
            groups.setdefault(str(key(standing)), []).append(standing.won)
    return {name: share(sum(results), len(results)) for name, results in sorted(groups.items())}


def balance_of(games: Sequence[Summary]) -> Balance:
    finished = [game for game in games if game.ending]
    rulings: Counter[RuleId] = Counter()
    for game in games:
        rulings.update(game.rulings)
    return Balance(
        games=len(games),
        finished=len(finished),
        actions=sum(game.actions for game in games),
        rulings=dict(sorted(rulings.items())),
        endings=dict(Counter(game.ending for game in games if game.ending).most_common()),
        draws=sum(not any(standing.won for standing in game.standings) for game in finished),
        by_side=_shares(finished, lambda standing: standing.side),
        by_zone=_shares(finished, lambda standing: standing.zone),
        by_turn_order=_shares(finished, lambda standing: standing.place),
        rounds=dict(sorted(Counter(game.rounds for game in finished).items())),
        median_rounds=median(game.rounds for game in finished) if finished else 0,
        faults=[f"Seed {game.seed}: {game.fault}" for game in games if game.fault],
    )
