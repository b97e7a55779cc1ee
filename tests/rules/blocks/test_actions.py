"""Actions, carrying, and markers that move by themselves."""

import pytest

from schiri_events.values import INCH, Army
from schiri_rules.blocks import read_scenario
from schiri_rules.kernel.hooks import Charging, GameEnding, Moving, Shooting, TurnStarted
from schiri_rules.warhammer.happenings import Fleeing, Marching
from tests.rules.blocks.staging import announce, brigade, file, points, regiment, staged, turn

SITES = """
[[marker]]
id = "site"
count = 3
states = [{ id = "fresh" }, { id = "searched" }]
[[marker]]
id = "gold"
place = "given"
carry = { burden = ["no-march"] }
[[action]]
id = "search"
at = "site"
state = "fresh"
who.least-strength = 5
cost = "whole-turn"
roll = { needs = 6, eases = true, last-is-sure = true }
success = { becomes = "searched", gives = "gold" }
failure.becomes = "searched"
[[action]]
id = "escape"
at = "own-edge"
carrying = "gold"
cost = "free"
success.leaves = true
[[score]]
id = "gold"
count = "carried"
of = "gold"
each = 3
[[score]]
id = "out"
count = "exited"
measure = "points"
each = 1
per = 100
"""
LOOT = '[[marker]]\nid = "loot"\ncount = 2\ncarry = { most = 1 }\n'


def search(stage, unit, site, *dice):
    return stage.act("A", "test.do.search", site, unit=unit, dice=dice).verdict("test.action.search")


def banned(stage, attempt):
    return stage.game.runner.situation(None).forbidden(attempt)


def table_game():
    return staged(file(SITES), *(regiment(name) for name in ("A1", "A2", "A3", "B1")), mode="table")


def test_a_search_gets_easier_and_the_last_needs_no_roll():
    stage = table_game()
    assert [search(stage, "A1", "site-1", 5), search(stage, "A2", "site-2", 4)] == [False, False]
    assert search(stage, "A3", "site-3")
    assert stage.table.carrier_of("gold-1") == "A3"


def test_once_the_gold_is_found_nobody_searches_and_its_carrier_does_not_march():
    stage = table_game()
    assert [search(stage, "A1", "site-1", 5), search(stage, "A2", "site-2", 5)] == [False, True]
    assert "test.do.search" not in [offer.kind for offer in stage.menu("A").offers]
    assert (banned(stage, Marching("A2")), banned(stage, Marching("A3"))) == ("test.carry.gold", None)


def test_an_action_costs_the_rest_of_that_turn_only():
    stage = table_game()
    search(stage, "A1", "site-1", 1)
    attempts = [attempt("A1") for attempt in (Moving, Charging, Shooting)]
    assert {banned(stage, attempt) for attempt in attempts} == {"test.action.search"}
    assert {banned(turn(stage, "A", 2), attempt) for attempt in attempts} == {None}


def test_a_unit_that_leaves_keeps_its_load_and_is_no_loss():
    stage = table_game()
    search(stage, "A1", "site-1", 6)
    stage.act("A", "test.do.escape")
    assert stage.table.pieces["A1"].removed == "marched-off"
    announce(stage, GameEnding())
    assert (points(stage), points(stage, track=1)) == ([3 + 1, 0], [0, 0])


def test_on_screen_a_unit_must_touch_the_marker_and_be_strong_enough():
    stage = staged(
        file(SITES), regiment("A1", 18, 24), regiment("A2", 36, 24, models=4), regiment("A3", 54, 21)
    )
    menu = stage.menu("A")
    assert [(o.subject, o.odds[0].chance) for o in menu.offers if o.kind == "test.do.search"] == [
        ("A1", "1/6")
    ]
    assert [barred.subject for barred in menu.barred if barred.kind == "test.do.search"] == ["A2"]


def test_a_unit_carries_no_more_than_its_share_and_drops_it_where_it_flees():
    stage = staged(file(LOOT + "at = [[20, 24], [22, 24]]"), regiment("A1", 21, 24.5), regiment("A2", 50, 5))
    stage.act("A", "test.take.loot", "A1", target="loot-1")
    assert stage.refusal("A", "test.take.loot", "A1") == "test.carry.loot"
    announce(stage, Fleeing("A1", "panic"))
    assert stage.table.pieces["loot-1"].pose[:2] == (21 * INCH, 24.5 * INCH)


@pytest.mark.parametrize(("limit", "again"), [("{}", False), ("{ only-successes = true }", True)])
def test_a_limit_counts_the_tries_or_the_successes(limit, again):
    body = f"""
        {LOOT}[[action]]
        id = "pray"
        at = "loot"
        limit = {limit}
        roll.test = "leadership"
        success.points = 1
    """
    stage = staged(file(body), regiment("A1"), regiment("A2"), mode="table")
    assert not stage.act("A", "test.do.pray", "loot-1", unit="A1", dice=[4, 4]).verdict("test.action.pray")
    assert any(offer.kind == "test.do.pray" for offer in stage.menu("A").offers) == again


def test_a_marker_falls_by_scatter_and_hits_those_nearby():
    body = """
        [[marker]]
        id = "stone"
        size = 1
        place = "scattered"
        scatter = "2D6 in"
        appears = {}
        harm = { within = 3, hits = 2, strength = 4 }
    """
    stage = staged(file(body), regiment("A1", 43, 20), regiment("B1", 43, 28.1))
    announce(stage, TurnStarted("A", opens_round=True))
    stage.settle(dice=[3, 4, 3, 2, 3])  # 7″ towards three o'clock; then Strength 4 wounds Toughness 3 on 3+
    assert stage.table.pieces["stone-1"].pose[:2] == (43 * INCH, 24 * INCH)
    assert [stage.table.pieces[name].models for name in ("A1", "B1")] == [4, 5]


@pytest.mark.parametrize(("way", "y"), [(4, 20), (20, 11)])
def test_a_marker_seeks_the_nearest_unit_and_stops_in_contact(way, y):
    body = f'[[marker]]\nid = "ghost"\nsize = 1\nmoves = {{ towards = "nearest", distance = {way} }}'
    stage = staged(file(body), regiment("A1", 36, 10), regiment("B1", 36, 44))
    announce(stage, TurnStarted("A", opens_round=True)).settle()
    assert stage.table.pieces["ghost-1"].pose[:2] == (36 * INCH, y * INCH)


@pytest.mark.parametrize(("hits", "stands"), [(2, 3), (3, 2), (9, 0)])
def test_in_warmaster_at_the_table_hits_add_up_to_stands(hits, stands):
    body = f'{LOOT}[[action]]\nid = "trap"\nat = "loot"\nsuccess.harm.hits = {hits}'
    stage = staged(file(body, "warmaster"), *map(brigade, ("A1", "B1")), mode="table")
    unit = stage.act("A", "test.do.trap", "loot-1", unit="A1").table.pieces["A1"]
    assert (0 if unit.removed else unit.models) == stands


def test_army_limits_in_warmaster():
    scenario = read_scenario(
        file('[army]\npoints = 100\nlimit = [{ who.only = ["infantry"], at-most = 1 }]', "warmaster")
    )
    one, two = (Army("warmaster", "", (brigade("A1").profile,) * count) for count in (1, 2))
    settings = scenario.with_defaults({})
    assert list(scenario.army_objections(one, settings)) == []
    assert [text.args for text in scenario.army_objections(two, settings)] == [
        {"points": 120, "most": 100},
        {"count": 2, "most": 1},
    ]
