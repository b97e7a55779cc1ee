"""Swiss pairs, by a maximum-weight matching."""

from .field import Cost, Field, Group

NEIGHBOURS = 24
"""How many places apart two opponents may stand, unless that forces a rematch or clubmates on anyone."""
_BYE = -1


def pair_off(field: Field) -> tuple[list[Group], Group]:
    """The pairs of the least cost, and who has the bye."""
    pairs, byes = _match(field, NEIGHBOURS)
    cost = field.cost(pairs, byes)
    if (cost.rematches or cost.clubmates) and len(field.players) > NEIGHBOURS + 1:
        return _match(field, len(field.players))
    return pairs, byes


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
