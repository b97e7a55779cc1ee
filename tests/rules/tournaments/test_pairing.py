"""The pairing rules, over seeded tournaments with drops and late entries."""

from collections import Counter, defaultdict
from itertools import chain, combinations, islice
from random import Random

import networkx
import pytest

from schiri_events.tournaments import events as ev
from schiri_rules.tournaments import duels
from schiri_rules.tournaments.field import Field
from schiri_rules.tournaments.pods import table_sizes
from schiri_rules.tournaments.refusals import TournamentRefusal
from tests.rules.tournaments.day import DUELS, PODS, WITH_ROLES, Day


class Past:
    """Plays rounds with random results, and remembers them."""

    def __init__(self, players, rounds, plan, seed):
        self.random = random = Random(seed * 1000 + players)
        points = ((0, 1, 1), (1, 3, 0)) if seed % 2 else tuple((n, 10 + n, 10 - n) for n in range(11))
        clubs = [f"Club {random.randrange(1 + players // 3)}" for _ in range(players)]
        self.day = Day(players, rounds, plan, clubs, f"seed-{seed}", points=points)
        self.met, self.byes, self.attacks, self.tables = Counter(), Counter(), Counter(), defaultdict(set)

    def rounds(self):
        day, random = self.day, self.random
        for _ in day.state.plans:
            self.here = day.state.to_be_paired()
            self.ranks, self.points = day.column("rank"), day.column("points")
            round = day.pair()
            seated = [player for match in round.matches for player in match.players]
            assert sorted([*seated, *round.byes]) == sorted(self.here)
            yield round
            self.byes.update(round.byes)
            for match in round.matches:
                self.met.update(map(frozenset, combinations(match.players, 2)))
                self.attacks.update({match.players[0]: 1, match.players[1]: -1})
                for player in match.players:
                    self.tables[player].add(match.table)
                day.result(match.table, *(random.randrange(11) for _ in match.players))
            if len(self.here) > 4 and random.random() < 0.6:
                day.do(ev.AttendanceSet, random.choice(self.here), "dropped")
            if round.number < len(day.state.plans) and random.random() < 0.4:
                day.enter("Late")

    def repeats(self, tables):
        return sum(self.met[frozenset(pair)] for table in tables for pair in combinations(table, 2))

    def can_pair(self, players, may_meet):
        graph = networkx.Graph(pair for pair in combinations(players, 2) if may_meet(*pair))
        return len(networkx.max_weight_matching(graph, maxcardinality=True)) == len(players) // 2

    def are_strangers(self, one, other):
        return not self.met[frozenset((one, other))]


def seatings(players, sizes):
    if not sizes:
        yield []
    for size in set(sizes):
        rest = [*sizes]
        rest.remove(size)
        for others in combinations(players[1:], size - 1):
            left = [player for player in players[1:] if player not in others]
            yield from ([(players[0], *others), *more] for more in seatings(left, rest))


@pytest.mark.parametrize(
    ("players", "seed"),
    [*((n, s) for n in range(4, 14) for s in (0, 1)), (24, 1), (33, 0), (65, 1), (128, 0)],
)
def test_swiss_pairings_hold_the_rules(players, seed):
    past = Past(players, 5, WITH_ROLES, seed)
    for round in past.rounds():
        tables, here = [match.players for match in round.matches], past.here
        assert len(round.byes) == len(here) % 2
        seated = [player for player in here if player not in round.byes]
        assert not (past.repeats(tables) and past.can_pair(seated, past.are_strangers))
        for bye in round.byes:
            assert past.byes[bye] == min(past.byes[player] for player in here)
            for lower in here:
                if past.ranks[lower] > past.ranks[bye] and past.byes[lower] == past.byes[bye]:
                    assert not past.can_pair([p for p in here if p != lower], past.are_strangers)
        club = {player.id: player.club for player in past.day.state.players.values()}
        if round.number == 1 and any(club[one] == club[other] for one, other in tables):
            assert not past.can_pair(here, lambda one, other, club=club: club[one] != club[other])
        assert all(past.attacks[attacker] <= past.attacks[defender] for attacker, defender in tables)
        if len(tables) >= 4 * (round.number - 1) * 2:
            assert not any(m.table in past.tables[player] for m in round.matches for player in m.players)
        if len(here) <= 10:

            def merit(tables, past=past):
                return past.repeats(tables), sum((past.points[a] - past.points[b]) ** 2 for a, b in tables)

            assert merit(tables) == min(map(merit, seatings(seated, [2] * len(tables))))
    assert players > 40 or past.day.problems() == []


@pytest.mark.parametrize(
    ("players", "seed"), [*((n, 1) for n in range(4, 18)), (9, 0), (31, 0), (64, 1), (128, 0)]
)
def test_pods_hold_the_rules(players, seed):
    past = Past(players, 4, PODS, seed)
    for round in past.rounds():
        tables, here = [match.players for match in round.matches], past.here
        sizes = [len(table) for table in tables]
        assert len(round.byes) == (len(here) == 5)
        assert set(sizes) <= {3, 4} and sizes.count(3) <= 3
        assert all(past.byes[bye] == min(past.byes[player] for player in here) for bye in round.byes)

        def has_lowest_in_threes(tables, past=past):
            fours, threes = ([past.points[p] for t in tables if len(t) == size for p in t] for size in (4, 3))
            return not fours or not threes or min(fours) >= max(threes)

        assert has_lowest_in_threes(tables)
        if len(here) <= 11:
            every = seatings([player for table in tables for player in table], sizes)
            assert past.repeats(tables) == min(map(past.repeats, filter(has_lowest_in_threes, every)))
        if len(here) >= 60:
            assert past.repeats([table for table in tables if len(table) == 4]) == 0
    assert players > 13 or past.day.problems() == []


@pytest.mark.parametrize(
    ("players", "sizes"),
    [
        (2, []),
        (3, [3]),
        (5, [4]),
        (6, [3, 3]),
        (7, [4, 3]),
        (9, [3, 3, 3]),
        (11, [4, 4, 3]),
        (13, [4, 3, 3, 3]),
    ],
)
def test_fours_come_first(players, sizes):
    assert table_sizes(players, 3, 4) == sizes


def test_pods_without_a_repeat_are_found_even_late_in_a_long_day():
    """In a grid of 4 by 7, the lines of each slope are a round in which nobody meets again."""
    day = Day(28, 7, PODS)
    for slope in range(6):
        lines = ([f"p{7 * row + (start + slope * row) % 7 + 1}" for row in range(4)] for start in range(7))
        for match in day.pair(*map(" ".join, lines)).matches:
            day.result(match.table, 0, 0, 0, 0)
    day.pair()
    meetings = [pair for match in day.state.matches for pair in combinations(sorted(match.players), 2)]
    assert len(set(meetings)) == len(meetings)


def test_too_few_players_are_told_so():
    with pytest.raises(TournamentRefusal, match="needs 3 players, and there are 2"):
        Day(2, plan=PODS).pair()


def test_a_large_club_is_kept_apart_in_round_1_however_it_is_spelt():
    clubs = [("Die Würfler", "die würfler", "Die-Würfler")[n % 3] if n < 30 else "" for n in range(60)]
    day = Day(60, clubs=clubs)
    assert all(sum(bool(day.state.players[p].club) for p in m.players) == 1 for m in day.pair().matches)


def test_winners_leave_their_tables():
    day = Day(8)
    day.pair("p1 p2", "p3 p4", "p5 p6", "p7 p8")
    for table, scores in enumerate([(1, 0), (1, 0), (0, 0), (0, 0)], 1):
        day.result(table, *scores)
    for match in day.pair().matches:
        assert all((int(player[1]) + 1) // 2 != match.table for player in match.players)


def after_round_1(plan=DUELS):
    day = Day(4, plan=plan)
    day.pair("p1 p2", "p3 p4")
    day.result(1, 1, 0)
    day.result(2, 0, 1)
    return day


@pytest.mark.parametrize(
    ("tables", "fault"),
    [
        (("p4 p1", "p2 p3"), None),
        (("p2 p3", "p4 p1"), None),
        (("p2 p1", "p4 p3"), "fewer rematches"),
        (("p1 p3", "p2 p4"), "closer in points"),
        (("p1 p4", "p2 p3"), "attacker and defender"),
        (("p4 p1",), "larger tables"),
    ],
)
def test_the_audit_takes_any_pairing_of_the_best_weight_and_no_other(tables, fault):
    day = after_round_1(WITH_ROLES)
    day.pair(*tables, by_hand=False)
    assert [fault in problem for problem in day.problems()] == ([True] if fault else [])


def test_a_pairing_by_hand_need_only_be_legal():
    day = after_round_1()
    for tables, cause in [(("p1 p2", "p1 p3"), "twice"), (("p1 p2 p3",), "of 2"), (("p1 p9",), "no player")]:
        with pytest.raises(TournamentRefusal, match=cause):
            day.pair(*tables)
    assert (day.pair("p1 p2").byes, day.problems()) == (("p3", "p4"), [])


@pytest.mark.parametrize(("players", "plan"), [(7, DUELS), (20, WITH_ROLES), (41, DUELS)])
def test_pairing_down_the_list_costs_what_the_matching_does(players, plan):
    """Records that were paired by the matching are checked against it."""
    past, compared = Past(players, 5, plan, 1), 0
    for field in chain([Field(past.day.state)], (Field(past.day.state) for _ in islice(past.rounds(), 4))):
        if found := duels._down_the_list(field):
            assert field.cost(*found) == field.cost(*duels._match(field, duels.NEIGHBOURS))
            compared += 1
    assert compared
