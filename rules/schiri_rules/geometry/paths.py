"""The shortest way round obstacles."""

from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from math import dist, inf
from typing import NamedTuple

from .bearings import Vector


class Way(NamedTuple):
    corners: tuple[Vector, ...]
    """Without the start, and ending with the goal."""
    length: float


def shortest_way(
    start: Vector,
    goal: Vector,
    onward: Callable[[Vector], Iterable[Vector]],
    is_open: Callable[[Vector, Vector], bool] = lambda start, end: True,
    most_spots: float = inf,
) -> Way | None:
    """Searches by A*, and gives up rather than go on from more than `most_spots`.

    `onward` lists where one might go straight from a spot, the goal included; of equally promising spots, the
    one listed earlier is tried first. `is_open` is asked about a leg only once it is the most promising.
    """
    queue: list[tuple[float, int, float, tuple[int, ...], tuple[Vector, ...]]] = [(0, 0, 0, (), (start,))]
    reached: set[Vector] = set()
    while queue:
        _, choice, walked, earlier, spots = heappop(queue)
        here = spots[-1]
        if here in reached or (len(spots) > 1 and not is_open(spots[-2], here)):
            continue
        if here == goal:
            return Way(spots[1:] or spots, walked)
        if len(reached) >= most_spots:
            break
        reached.add(here)
        choices = (*earlier, choice)
        for choice, spot in enumerate(onward(here)):
            if spot not in reached:
                length = walked + dist(here, spot)
                promise = length + dist(spot, goal)
                heappush(queue, (promise, choice, length, choices, (*spots, spot)))
    return None
