"""The sheet's known values, through the code that reads the real dice."""

import json
from fractions import Fraction
from itertools import product

import pytest
from typer.testing import CliRunner

from schiri_rules.infinity import odds
from schiri_rules.infinity.names import Skill
from schiri_rules.infinity.procedures import throws
from schiri_rules.infinity.procedures.rolls import (
    NO_DICE,
    Dice,
    best_rank,
    is_critical,
    prevailing,
)
from schiri_rules.infinity.scenarios.zombies.pieces import bite
from schiri_rules.infinity.troops.order import Deed
from schiri_rules.infinity.troops.vocabulary import Weapon
from schiri_rules.infinity.troops.weapons import Ammo
from schiri_rules.kernel.offers import Draft
from schiri_server.cli.odds.infinity import app
from tests.rules.infinity.scenarios.test_zombies import infected
from tests.rules.infinity.staged import ORDER, battle, react, trooper


@pytest.mark.parametrize(
    ("first", "second", "shares", "whole"),
    [
        (Dice(12), Dice(12), (162, 76, 162), 400),
        (Dice(13), Dice(12), (193, 56, 151), 400),
        (Dice(15, 3), Dice(14), (129082, 750, 30168), 160000),
        (Dice(23), Dice(13), (318, 0, 82), 400),
    ],
)
def test_face_to_face_odds(first, second, shares, whole):
    assert odds.face_to_face_odds(first, second) == tuple(Fraction(share, whole) for share in shares)


def test_the_odds_are_those_of_reading_every_possible_throw():
    throws_won = sum(
        bool(prevailing(mine, 9, best_rank([theirs], 14)))
        for *mine, theirs in product(range(1, 21), repeat=3)
    )
    assert odds.face_to_face_odds(Dice(9, 2), Dice(14))[0] == Fraction(throws_won, 8000)


def test_three_unopposed_shots():
    assert odds.any_wound(Dice(15, 3), NO_DICE, Ammo.NORMAL, 13, 1) == Fraction(851123, 1000000)


def test_fire_wounds_again_and_again():
    expected = [Fraction(13, 20), Fraction(169, 400), Fraction(2197, 8000)]
    assert [odds.wounds_in_a_row(14, 1, wounds) for wounds in (1, 2, 3)] == expected


def test_a_heavy_flamethrower_against_a_dodge_is_shown_before_the_roll():
    stage = battle(trooper("A1", 24, 20, Weapon.HEAVY_FLAMETHROWER), trooper("B1", 24, 26))
    stage.act("A", ORDER, "A1").act("A", Skill.SHOOT, "A1")
    preview = stage.preview("B", "inf.react", None, Draft({"B1": "dodge"}))
    assert {line.label.key: line.chance for line in preview.odds}["inf.odds.harms"] == "13/25"


def test_a_shot_against_an_aro_is_shown_before_it_is_declared():
    stage = battle(
        trooper("A1", 24, 10, Weapon.COMBI_RIFLE), trooper("B1", 24, 22, Weapon.COMBI_RIFLE, bs=11)
    )
    stage.act("A", ORDER, "A1").act("A", Skill.MOVE, "A1", route=[list(stage.table.pieces["A1"].pose)])
    react(stage, "B", {"B1": "shoot combi-rifle A1"})
    preview = stage.preview("A", Skill.SHOOT, "A1", Draft({"weapon": "combi-rifle", "targets": ["B1"]}))
    wins = {o.label.args["piece"]: Fraction(o.chance) for o in preview.odds if o.label.key == "inf.odds.wins"}
    assert wins == {"A1": Fraction(129082, 160000), "B1": Fraction(30168, 160000)}


def test_the_free_attack():
    table = battle(trooper("A1", 24, 20), infected("z1", 24, 21)).table
    attack = throws.fight(table, bite("z1", "A1"))
    assert odds.chance_to_wound(table, attack, None, table.pieces["A1"]) == Fraction(37, 100)


def test_an_infected_against_the_brawler():
    table = battle(trooper("A1", 24, 20, Weapon.MELEE_WEAPON, cc=16, ph=12), infected("z1", 24, 21)).table
    deeds = bite("z1", "A1"), Deed("A1", Skill.FIGHT, ("z1",), Weapon.MELEE_WEAPON)
    its, his = throws.with_i_kohl(table, [throws.fight(table, deed) for deed in deeds])
    assert odds.chance_to_wound(table, its, his, table.pieces["A1"]) == Fraction(463, 2000)
    assert odds.chance_to_wound(table, his, its, table.pieces["z1"]) == Fraction(547, 2000)


def test_a_trap_kills():
    assert (1 - odds.passes_in_a_row([13])) * odds.wounds_in_a_row(13, 1, 1) == Fraction(21, 100)


@pytest.mark.parametrize(
    ("pardons", "chances"), [(0, ".6 .33 .165 .07425 .0297"), (1, "1 .82 .575 .3495 .18435")]
)
def test_a_scientist_stays_human(pardons, chances):
    found = [odds.passes_in_a_row(range(12, 12 - tests, -1), pardons) for tests in range(1, 6)]
    assert found == [Fraction(chance) for chance in chances.split()]


def test_only_successes_above_the_opponents_best_count():
    assert prevailing([4, 11, 17], 15, best_rank([9], 14)) == [11]


def test_a_critical_beats_any_number():
    assert prevailing([14, 13, 2], 15, best_rank([6], 6)) == []
    assert prevailing([6], 6, best_rank([14, 13, 2], 15)) == [6]


def test_equal_dice_go_to_the_higher_target_and_an_exact_tie_to_nobody():
    assert prevailing([9], 14, best_rank([9], 13)) == [9]
    assert prevailing([9], 13, best_rank([9], 13)) == []


def test_a_die_at_the_target_succeeds_and_a_target_of_nought_never_does():
    assert prevailing([12, 13], 12) == [12]
    assert prevailing(range(1, 21), 0) == []


def test_above_twenty_the_criticals_widen():
    assert [face for face in range(1, 21) if is_critical(face, 23)] == [17, 18, 19, 20]
    assert [face for face in range(1, 21) if is_critical(face, 20)] == [20]


@pytest.mark.parametrize(
    ("words", "document"),
    [
        ("roll 12", {"success": "3/5"}),
        ("face-to-face 23 13", {"first": "159/200", "neither": "0", "second": "41/200"}),
        ("wound 15 --burst 3 --damage 13 --armour 1", {"wound": "851123/1000000"}),
        ("wound 11 --damage 8 --ammo viral", {"wound": "37/100"}),
        ("burn", {"at_least_1": "13/20", "at_least_2": "169/400", "at_least_3": "2197/8000"}),
        ("virus 2 --doctor", {"human": "41/50"}),
    ],
)
def test_the_command_prints_fractions(words, document):
    assert json.loads(CliRunner().invoke(app, [*words.split(), "--json"]).stdout) == document


def test_the_command_refuses_ammunition_that_does_not_wound():
    assert CliRunner().invoke(app, ["wound", "12", "--ammo", "smoke"]).exit_code == 2
