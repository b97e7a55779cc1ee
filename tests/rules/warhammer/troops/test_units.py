import pytest

from schiri_events.values import INCH
from schiri_rules.kernel.dice import total
from schiri_rules.warhammer.troops import samples, units
from schiri_rules.warhammer.troops.blows import Blow, Who, strength_of, target_of, to_save
from tests.rules.warhammer.fights import SEVENTH, joined, staged, unit
from tests.rules.warhammer.menagerie import CHARIOT, DRAGON_RIDER, MILITIA, MONSTER, but, led, machine, troop


def test_the_sample_armies_cost_what_their_entries_add_up_to():
    assert [army.points for army in samples.SAMPLES.values()] == [746, 748, 747, 749]


@pytest.mark.parametrize(
    ("profile", "models", "strength"),
    [
        (MILITIA, 7, 7),
        (samples.LANCERS, 3, 6),
        (samples.BRUTES, 2, 6),
        (machine("cannon"), 1, 3),
        (CHARIOT, 1, 4),
        (MONSTER, 1, 4),
        (DRAGON_RIDER, 1, 5),
        (troop(troop="swarm"), 2, 6),
        (but(MILITIA, US=2), 3, 6),
    ],
)
def test_unit_strength(profile, models, strength):
    piece = unit("A1", profile, models)
    assert units.unit_strength(staged("combat", piece).table, piece) == strength


def test_a_war_machine_counts_its_crew_in_the_7th_edition():
    piece = unit("A1", machine("cannon"), crew_lost=1)
    assert units.unit_strength(staged("combat", piece).table, piece) == 3
    assert units.unit_strength(staged("combat", piece, settings=SEVENTH).table, piece) == 2


def test_a_character_adds_his_strength_and_leadership_and_slows_to_the_slowest():
    host, hero = joined(unit("A1", samples.RIDERS, 2), unit("A2", samples.MARSHAL))
    table = staged("combat", host, hero).table
    assert (units.unit_strength(table, host), units.leadership(table, host)) == (6, 8)
    assert units.allowance(table, host) == 7 * INCH


def test_a_champion_lends_his_leadership_while_he_lives():
    profile = led(MILITIA, "4 3 3 3 3 1 3 2 9")
    assert units.own_leadership(unit("A1", profile, 5)) == 9
    assert units.own_leadership(unit("A1", profile, 5, champion_slain=True)) == 7


@pytest.mark.parametrize(
    ("models", "files", "sixth", "seventh"),
    [(8, 5, 0, 0), (9, 5, 1, 0), (10, 5, 1, 1), (16, 4, 3, 0), (12, 3, 0, 0), (30, 5, 3, 3)],
)
def test_ranks(models, files, sixth, seventh):
    piece = unit("A1", MILITIA, models, files=files)
    bonuses = [
        units.rank_bonus(staged("combat", settings=edition).table, piece) for edition in (None, SEVENTH)
    ]
    assert bonuses == [sixth, seventh]


@pytest.mark.parametrize("trait", ["skirmisher", "fast-cavalry"])
def test_loose_formations_have_no_ranks(trait):
    assert units.rank_bonus(staged("combat").table, unit("A1", but(MILITIA, trait), 20)) == 0


def save(profile, strength=3, weapon=None, frontal=True, settings=None):
    table = staged("combat", unit("A1", profile), settings=settings).table
    return total(to_save(Blow(strength_of(strength)), target_of(table, Who("A1"), weapon, frontal)))


def test_the_sample_troops_have_the_saves_of_their_list():
    troops = samples.CAPTAIN, samples.MARSHAL, samples.SPEARMEN, samples.RIDERS, samples.LANCERS
    assert [save(profile) for profile in troops] == [4, 2, 5, 5, 2]


def test_each_point_of_strength_above_3_worsens_a_save():
    assert [save(samples.LANCERS, strength) for strength in (2, 3, 4, 6)] == [2, 2, 3, 5]


def test_shields_in_close_combat():
    assert save(samples.SPEARMEN, weapon="hand-weapon") == 4
    assert save(samples.SPEARMEN, weapon="spear") == 5
    assert save(samples.SPEARMEN, weapon="halberd") == 6
    assert save(samples.RIDERS, weapon="hand-weapon") == 5
    assert save(samples.SPEARMEN, weapon="hand-weapon", frontal=False) == 4
    assert save(samples.SPEARMEN, weapon="hand-weapon", frontal=False, settings=SEVENTH) == 5


def test_scaly_skin_adds_to_armour():
    assert save(but(samples.SPEARMEN, scaly_skin=6)) == 4


def test_a_monsters_rider_has_no_point_for_being_mounted():
    assert save(DRAGON_RIDER) == 4
