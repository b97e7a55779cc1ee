"""The next round: who plays whom, at which table and in which role."""

from collections.abc import Sequence
from typing import NamedTuple

from schiri_events.tournaments.values import Holder

from .duels import pair_off
from .field import Field, Group
from .pods import form_pods, has_lowest_at_small_tables, table_sizes
from .refusals import TournamentRefusal

Tables = Sequence[Sequence[Holder]]
NEARBY_TABLES = 8
"""How far from its place in the order a group's table is, unless that leaves anyone at a known table."""


class Draw(NamedTuple):
    tables: list[tuple[Holder, ...]]
    byes: tuple[Holder, ...]


def draw(field: Field) -> Draw:
    """The same field gives the same draw."""
    groups, byes = _groups(field)
    if field.plan.roles:
        groups = [tuple(sorted(group, key=lambda one: field.attacks[one])) for group in groups]
    *tables, resting = (
        tuple(field.players[one] for one in group) for group in (*_at_tables(field, groups), byes)
    )
    return Draw(tables, resting)


def _groups(field: Field) -> tuple[list[Group], Group]:
    least, most = field.plan.seats
    if not (sizes := table_sizes(len(field.players), least, most)):
        raise TournamentRefusal("conflict", "too-few", least=least, players=len(field.players))
    groups, byes = pair_off(field) if most == 2 else form_pods(field, sizes)
    return sorted(groups, key=lambda group: (-len(group), min(group))), byes


def _at_tables(field: Field, groups: list[Group]) -> list[Group]:
    """As many groups as can be get a table that is new to all of them, and the best a low number."""
    numbers = range(1, len(groups) + 1)
    matched = _match_tables(field, groups, NEARBY_TABLES)
    if len(groups) > NEARBY_TABLES + 1 and not all(number in matched for number in numbers):
        matched = _match_tables(field, groups, len(groups))
    unmatched = (number for number in numbers if number not in matched)
    return [groups[(matched.get(-table) or next(unmatched)) - 1] for table in numbers]


def _match_tables(field: Field, groups: list[Group], reach: int) -> dict[int, int]:
    """Groups count from 1 and tables from -1. No table is further than `reach` from its group's number."""
    import networkx

    graph: networkx.Graph[int] = networkx.Graph()
    numbers = range(1, len(groups) + 1)
    graph.add_nodes_from([*numbers, *(-number for number in numbers)])
    for number, group in enumerate(groups, 1):
        known = {table for one in group for table in field.tables[one]}
        nearby = numbers[max(0, number - 1 - reach) : number + reach]
        graph.add_edges_from([(number, -table) for table in nearby if table not in known])
    matched: dict[int, int] = networkx.bipartite.hopcroft_karp_matching(graph, numbers)
    return matched


def shortfall(field: Field, tables: Tables, byes: Sequence[Holder]) -> str | None:
    """In what a legal pairing is worse than the best, as the key of a phrase. It need not be the same one."""
    groups, (best, best_byes) = [field.group(table) for table in tables], _groups(field)
    if [*sorted(map(len, groups), reverse=True)] != [*map(len, best)]:
        return "sizes"
    if not has_lowest_at_small_tables(field, groups):
        return "sizes"
    cost, least = field.cost(groups, field.group(byes)), field.cost(best, best_byes)
    if cost > least:
        return next(
            name for name, ours, theirs in zip(cost._fields, cost, least, strict=True) if ours != theirs
        )
    if field.plan.roles and any(field.attacks[one] > field.attacks[other] for one, other in groups):
        return "same_roles"
    return (
        "tables" if _known_tables(field, groups) > _known_tables(field, _at_tables(field, groups)) else None
    )


def _known_tables(field: Field, groups: list[Group]) -> int:
    return sum(field.knows_table(group, table) for table, group in enumerate(groups, 1))


def drawbacks(field: Field, table: int, players: Sequence[Holder]) -> list[str]:
    """What an organiser should see of one table before publishing it."""
    group = field.group(players)
    cost = field.cost([group], ())
    found = {
        "rematch": cost.rematches,
        "clubmates": cost.clubmates,
        "known-table": field.knows_table(group, table),
    }
    return [name for name, applies in found.items() if applies]
