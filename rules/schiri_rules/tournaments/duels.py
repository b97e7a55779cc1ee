"""Swiss pairs: down the list if nothing can be better, else by a maximum-weight matching."""

from itertools import product

from .field import Cost, Field, Group

NEIGHBOURS = 24
"""How many places apart two opponents may stand, unless that forces a rematch or clubmates on anyone."""
_BYE = -1


def pair_off(field: Field) -> tuple[list[Group], Group]:
    """The pairs of the least cost, and who has the bye."""
    if flawless := _down_the_list(field):
        return flawless
    pairs, byes = _match(field, NEIGHBOURS)
    cost = field.cost(pairs, byes)
    if (cost.rematches or cost.clubmates) and len(field.players) > NEIGHBOURS + 1:
        return _match(field, len(field.players))
    return pairs, byes


def _down_the_list(field: Field) -> tuple[list[Group], Group] | None:
    """Pairs first with second, third with fourth and so on, for no pairing is closer in points.

    Players who are level on points may change places. None if that does not remove every other drawback.
    """
    seats, points = list(range(len(field.players))), field.points
    byes: Group = ()
    if len(seats) % 2:
        costs = list(map(field.of_bye, seats))
        least = min(costs)
        due = [one for one in seats if costs[one] == least]
        if points[due[0]] != points[due[-1]]:
            return None
        byes = (seats.pop(due[-1]),)

    def suit(one: int, other: int) -> bool:
        cost = field.of_meeting(one, other)
        return abs(one - other) <= NEIGHBOURS and cost == Cost(spread=cost.spread)

    def can_swap(here: int, there: int) -> bool:
        one, other = seats[here], seats[there]
        is_level = points[one] == points[other] and here // 2 != there // 2
        return is_level and suit(other, seats[here ^ 1]) and suit(one, seats[there ^ 1])

    for first in range(0, len(seats), 2):
        if not suit(seats[first], seats[first + 1]):
            near = range(max(0, first - NEIGHBOURS), min(len(seats), first + NEIGHBOURS))
            swaps = sorted(product((first, first + 1), near), key=lambda swap: abs(swap[0] - swap[1]))
            if not (swap := next((swap for swap in swaps if can_swap(*swap)), None)):
                return None
            seats[swap[0]], seats[swap[1]] = seats[swap[1]], seats[swap[0]]
    return sorted(tuple(sorted(seats[first : first + 2])) for first in range(0, len(seats), 2)), byes


def _match(field: Field, reach: int) -> tuple[list[Group], Group]:
    import networkx  # Here, so that only a tournament waits for it.

    count = len(field.players)
    costs: dict[tuple[int, int], Cost] = {
        (one, other): field.of_meeting(one, other)
        for one in range(count)
        for other in range(one + 1, min(count, one + 1 + reach))
    }
    if count % 2:
        costs |= {(_BYE, one): field.of_bye(one) for one in range(count)}
    # Each figure is a digit of one whole number, in a base that no sum over all tables can reach.
    bases = [count * max(figures) + 1 for figures in zip(*costs.values(), strict=True)]
    numbers = {edge: _as_number(cost, bases) for edge, cost in costs.items()}
    heaviest = max(numbers.values()) + 1
    graph: networkx.Graph[int] = networkx.Graph()
    graph.add_weighted_edges_from((*edge, heaviest - number) for edge, number in numbers.items())
    pairs = sorted(tuple(sorted(pair)) for pair in networkx.max_weight_matching(graph, maxcardinality=True))
    return (pairs[1:], pairs[0][1:]) if count % 2 else (pairs, ())


def _as_number(cost: Cost, bases: list[int]) -> int:
    number = 0
    for figure, base in zip(cost, bases, strict=True):
        number = number * base + figure
    return number
