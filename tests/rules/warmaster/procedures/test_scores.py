"""The end of the battle and the scenarios' points, from one worked position."""

import pytest

from schiri_events.outcomes import (
    Noted,
    PhaseBegan,
    PickedUp,
    Removed,
    TookCasualties,
    TurnBegan,
)
from schiri_events.values import Piece, Pose, Profile
from schiri_rules.kernel.staging import Stage
from schiri_rules.warmaster.procedures.losses import breaking
from schiri_rules.warmaster.scenarios import hill, raid, river, village
from schiri_rules.warmaster.scenarios.hill.rules import MARKER
from schiri_rules.warmaster.scenarios.raid.wagons import WAGON_BASE
from schiri_rules.warmaster.troops.armies import pieces_of_army
from schiri_rules.warmaster.troops.samples import HORDE, LEAGUE
from tests.rules.warmaster.support import FIGHT, at, battle, hits, unit, verdicts

BILLMEN, ARBALESTS, OATHBOUND, LANCERS = "A4", "A7", "A9", "A10"
CHIEFTAIN, RAIDERS, SLINGERS, CARTS, BRUTE = "B1", "B4", "B7", "B11", "B12"
END = "wm.end-battle"


def position(scenario, *given, round=6, **settings):
    """At the table in the last turn: the League (A) against the Horde (B), at 245 to 185."""
    armies = *pieces_of_army("A", LEAGUE), *pieces_of_army("B", HORDE)
    start = TurnBegan(round, "B"), PhaseBegan("whole-turn")
    chosen = {name.replace("_", "-"): value for name, value in settings.items()}
    game = Stage(scenario, *armies, *start, *given, mode="table", layout=scenario.layout, settings=chosen)
    for piece, stands in (
        (BILLMEN, 3),
        (LANCERS, 3),
        (OATHBOUND, 3),
        (ARBALESTS, 2),
        (SLINGERS, 3),
        (BRUTE, 1),
        (CARTS, 2),
    ):
        game.act("B", "wm.lose", piece, stands=stands)
    return game


def outcome(game):
    return game.table.total("A"), game.table.total("B"), game.table.result.winners


def forecast(game):
    prospects = game.game.outlook().prospects
    return tuple(game.table.total(side) + sum(p.points for p in prospects if p.side == side) for side in "AB")


def test_the_position_has_the_known_break_counts_and_base_score():
    game = position(hill.SCENARIO)
    assert (breaking(game.table, "A"), breaking(game.table, "B")) == ((7, 10), (5, 12))
    assert forecast(game) == (245, 185)


def test_classic_counts_only_destroyed_units_unless_read_otherwise():
    assert breaking(position(hill.SCENARIO, classic=True).table, "A") == (6, 10)
    assert breaking(position(hill.SCENARIO, classic=True, classic_break=False).table, "A") == (7, 10)


def test_every_score_line_names_its_rule_and_its_ruling():
    game = position(hill.SCENARIO).act("B", END)
    for line in game.table.scores:
        ruling = game.game.history.event(line.ruling)
        assert (ruling.rule, ruling.verdict) == (line.rule, line.points)
    assert sorted(line.points for line in game.table.scores) == [0, 30, 35, 45, 50, 110, 160]


def burn(game, *houses):
    for piece, house in zip(("B4", "B5", "B6"), houses, strict=False):
        game.act("B", "village.set-fire", piece, building=house)
        game.act("B", "kernel.facts", stands=3, fighting=False, dice=[1, 1, 6])
    return game.act("B", END)


MAIN, MILL, BARN = "t5", "t9", "t10"
HORDE_ATTACKS, LEAGUE_ATTACKS = Noted("attacking-side", "B"), Noted("attacking-side", "A")


@pytest.mark.parametrize(
    ("houses", "settings", "expected"),
    [
        ((), {}, (545, 185, ("A",))),
        ((MILL, BARN), {}, (545, 385, ("A",))),
        ((MILL, MAIN), {}, (245, 385, ("B",))),
        ((MILL,), {"all_buildings_main": True}, (245, 285, ("B",))),
        ((MILL,), {"building_points": 50, "village_points": 200}, (445, 235, ("A",))),
    ],
)
def test_the_village_scores(houses, settings, expected):
    assert outcome(burn(position(village.SCENARIO, HORDE_ATTACKS, **settings), *houses)) == expected


@pytest.mark.parametrize(
    ("holders", "settings", "expected"),
    [
        (("A", "B", "B", "contested"), {}, (345, 385, ("B",))),
        (("A", "A", "B", "unfit-troops"), {}, (445, 285, ("A",))),
        (("nobody", "nobody", "B", "nobody"), {"marker_points": 60}, (245, 245, ())),
    ],
)
def test_the_hill_scores(holders, settings, expected):
    markers = [
        Piece(f"marker{n}", "objective", None, Profile("", base=MARKER), pose=Pose(*at(30 * n, 60)))
        for n in range(1, 5)
    ]
    game = position(hill.SCENARIO, *markers, **settings).act("B", END)
    game.act(
        "B", "hill.markers-at-end", **{marker.id: held for marker, held in zip(markers, holders, strict=True)}
    )
    assert outcome(game) == expected


@pytest.mark.parametrize(
    ("crossed", "settings", "expected"),
    [
        ([], {}, (245, 185)),
        (["A5"], {}, (245, 140)),
        (["A5", "A6"], {}, (245, 40)),
        (["A5", "A6", "A8"], {}, (245, 40)),
        (["A5", "A6"], {"theft_credited": True}, (390, 40)),
        (["A5", "A6"], {"theft_cap": 40}, (245, 105)),
    ],
)
def test_the_river_scores(crossed, settings, expected):
    game = position(river.SCENARIO, LEAGUE_ATTACKS, **settings).act("B", END)
    assert game.verdict("river.length") is game.verdict("river.slayers") is True
    assert ARBALESTS not in game.offer("B", "river.who-crossed").fields[0].options
    assert outcome(game.act("B", "river.who-crossed", crossed=crossed)) == (*expected, ("A",))


def wagons(*carriers):
    pieces = [Piece(f"wagon{n}", "wagon", None, Profile("", base=WAGON_BASE)) for n in (1, 2)]
    return *pieces, *(PickedUp(carrier, wagon.id) for carrier, wagon in zip(carriers, pieces, strict=True))


@pytest.mark.parametrize(
    ("carriers", "settings", "expected"),
    [
        (("A5", "B4"), {}, (395, 335, ("A",))),
        (("B5", "B4"), {}, (245, 485, ("B",))),
        (("B5", "B4"), {"each_wagon_scores": False}, (245, 335, ("B",))),
        (("B5", "B4"), {"wagon_points": 10}, (245, 205, ("A",))),
    ],
)
def test_the_raid_scores(carriers, settings, expected):
    game = position(raid.SCENARIO, *wagons(*carriers), **settings)
    assert forecast(game) == expected[:2]
    assert outcome(game.act("B", END)) == expected


def test_an_army_that_withdraws_with_more_points_only_draws():
    game = position(raid.SCENARIO, *wagons("B5", "B4"), round=3).act("B", "wm.lose", CHIEFTAIN).act("B", END)
    assert outcome(game) == (345, 485, ())
    assert verdicts(game, "wm.end") == ["general-slain", "only-draws", False]


def test_an_army_withdraws_at_its_break_point_and_not_half_a_unit_before():
    game = position(hill.SCENARIO, round=3).act("B", "wm.lose", "A5", stands=3)
    assert game.offer("B", "wm.end-turn")
    game.act("B", "wm.lose", "A6", stands=2).act("B", END)
    assert (game.verdict("wm.break"), game.table.result.winners) == (True, ("B",))


def test_on_screen_the_battle_ends_at_once():
    fallen = [Removed(f"B{n}", "destroyed") for n in (20, 21)]
    game = battle(unit("A4", "Arbalests", 90, 39), unit("B4", "Slingers", 90, 41), *fallen, phase="combat")
    game.act("A", FIGHT, dice=hits(9, 9) + hits(0, 6)).act("A", "wm.follow-up", deed="stand")
    assert outcome(game) == (125, 0, ("A",))


def test_surviving_slayers_give_their_full_cost():
    game = battle(unit("A4", "Oathbound", 90, 20), TookCasualties("A4", 2))
    assert forecast(game) == (0, 80)


def test_a_unit_of_two_stands_gives_no_half_points():
    assert forecast(
        battle(unit("A4", "Field Guns", 90, 20, stands=1), unit("A5", "Lancers", 60, 20, stands=2))
    ) == (0, 0)


def test_a_side_that_concedes_scores_nothing():
    game = position(hill.SCENARIO, round=2).act("A", "kernel.concede", confirm=True)
    assert outcome(game) == (0, 185, ("B",))


@pytest.mark.parametrize(("round", "rounds", "ends"), [(5, 6, False), (6, 6, True), (5, 5, True)])
def test_the_battle_lasts_its_rounds_and_charts_each(round, rounds, ends):
    game = battle(unit("A4", "Lancers", 90, 20, stands=1), active="B", round=round, rounds=rounds)
    game.act("B", "wm.end-command")
    assert (verdicts(game, "hill.length"), game.table.result is not None) == ([True] if ends else [], ends)
    assert [chart.scores for chart in game.table.forecasts] == ([] if ends else [{"A": 0, "B": 55}])


@pytest.mark.parametrize(("wounds", "stands"), [(2, 3), (3, 2), (9, 0)])
def test_an_adjustment_removes_stands_and_scores_as_the_battle_does(wounds, stands):
    game = battle(unit("A4", "Billmen", 90, 20))
    game.act(
        "A", "kernel.adjust", change={"kind": "casualties", "piece": "A4", "wounds": wounds}, reason="A curse"
    )
    assert (len(game.table.pieces["A4"].stands), game.table.total("B")) == (stands, 0 if stands else 45)


def test_an_adjustment_into_contact_engages():
    game = battle(unit("A4", "Billmen", 90, 20), unit("B4", "Raiders", 90, 60))
    game.act(
        "A", "kernel.adjust", change={"kind": "position", "piece": "A4", "pose": at(90, 58)}, reason="A gate"
    )
    assert game.table.pieces["B4"].engaged == ("A4",)
