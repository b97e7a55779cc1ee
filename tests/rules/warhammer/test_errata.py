"""Rulings of the 6th edition's errata and FAQ. More are in `cases/`."""

import pytest
from msgspec.structs import replace

from schiri_events.outcomes import Engaged
from schiri_events.values import INCH
from schiri_rules.kernel.dice import total
from schiri_rules.kernel.hooks import TurnStarted
from schiri_rules.warhammer.board.aim import cover_of, sighted, volleys
from schiri_rules.warhammer.board.gaits import Handling, walk
from schiri_rules.warhammer.happenings import ChargeComing, ChargeDeclared, PhaseClosing
from schiri_rules.warhammer.procedures.casualties import Hits, take_hits
from schiri_rules.warhammer.procedures.flight import start_flight
from schiri_rules.warhammer.procedures.joining import is_welcome
from schiri_rules.warhammer.procedures.removal import destroy
from schiri_rules.warhammer.troops.blows import Blow, Who, strength_of, target_of
from schiri_rules.warhammer.troops.missiles import Cover
from schiri_rules.warhammer.troops.samples import (
    ARCHERS,
    BRUTES,
    CAPTAIN,
    LANCERS,
    MARSHAL,
    RIDERS,
    SPEARMEN,
    TRACKERS,
)
from schiri_rules.warhammer.troops.units import general_of
from tests.rules.warhammer import field
from tests.rules.warhammer.field import at, choices, facing_it, troops
from tests.rules.warhammer.fights import (
    against,
    announced,
    attacks_of,
    combat,
    count_of,
    fought,
    joined,
    misses,
    parts,
    staged,
    terrain,
    unit,
    verdicts,
)
from tests.rules.warhammer.menagerie import (
    CHARIOT,
    DRAGON_RIDER,
    DUMMIES,
    MILITIA,
    MONSTER,
    but,
    led,
    machine,
)

PASS, FAIL, FLIGHT = [3, 4], [4, 4], [1, 1]
FAST_BOWS = but(RIDERS, "fast-cavalry", weapons=("bow",))


def apart(own, foe, gap, *more, phase="shooting", face="front", **options):
    return staged(phase, own, against(own, foe, face, gap=round(gap * INCH)), *more, **options)


def shots(stage, multiple=False):
    pieces = stage.table.pieces
    return volleys(stage.table, pieces["A1"], pieces["B1"], multiple)


def charged(*given, **options):
    return field.stage(*given, phase="charges", **options).act("A", "wh.charge", "A1", target="B1")


def test_one_charger_within_half_its_move_leaves_no_time_to_shoot_at_another():
    bows = troops("B1", at(24, 30, 180), 10, ARCHERS, files=10)
    far, near = troops("A1", at(22, 23), 3, files=3), troops("A2", at(26, 27), 3, files=3)
    alone = charged(bows, far)
    assert "stand-and-shoot" in choices(alone, "B", "wh.react")
    both = charged(bows, far, near).act("A", "wh.charge", "A2", target="B1")
    assert choices(both, "B", "wh.react") == ["hold", "flee"]


@pytest.mark.parametrize(("gap", "shoots"), [(10, True), (10.1, False)])
def test_a_failed_charge_is_shot_at_only_if_it_comes_within_range(gap, shoots):
    block = troops("A1", at(24, 20))
    knives = facing_it("B1", block, round(gap * INCH), kind=but(ARCHERS, weapons=("throwing-knife",)))
    game = charged(block, knives, settings={"declare-first": True})
    assert ("stand-and-shoot" in choices(game, "B", "wh.react")) is shoots


def test_who_flees_in_fear_does_not_stand_and_shoot():
    brutes = troops("A1", at(24, 20), 3, BRUTES)
    game = charged(brutes, facing_it("B1", brutes, 11 * INCH, kind=ARCHERS, models=5))
    game.act("B", "wh.react", choice="stand-and-shoot", dice=[*FAIL, 3, 3])
    assert (game.verdict("wh.fear"), game.rulings("wh.shoot")) == (False, [])


def test_fast_cavalry_must_face_a_charger_to_shoot_at_it():
    block = troops("A1", at(24, 20))
    game = charged(block, troops("B1", at(24, 28), 5, FAST_BOWS))
    assert choices(game, "B", "wh.react") == ["hold", "flee"]


@pytest.mark.parametrize(
    ("face", "state", "shooters"),
    [("front", {}, {"A1", "A2"}), ("front", {"marched": True}, {"A1"}), ("rear", {}, {"A1"})],
)
def test_a_character_in_fast_cavalry_shoots_neither_after_a_march_nor_all_round(face, state, shooters):
    host, hero = joined(
        unit("A1", FAST_BOWS, 4, files=5, **state), unit("A2", but(MARSHAL, weapons=("bow",)))
    )
    stage = apart(host, unit("B1", MILITIA, 10), 8, hero, face=face)
    assert {volley.who.piece for volley in shots(stage)} == shooters


def test_the_stupid_cannot_choose_to_flee():
    block = troops("A1", at(24, 20))
    game = charged(block, facing_it("B1", block, 3 * INCH, conditions={"stupid": True}))
    assert game.verdict("wh.react") == "hold"


def test_a_flyer_that_fails_its_charge_flies_20_inches():
    flyer = troops("A1", at(24, 10), 1, but(MONSTER, "fly"))
    game = charged(flyer, facing_it("B1", flyer, 24 * INCH), settings={"declare-first": True})
    game.act("B", "wh.react", choice="hold")
    assert field.piece(game, "A1").pose.y == pytest.approx(30 * INCH, abs=2)


@pytest.mark.parametrize(
    ("hero", "host", "welcome"),
    [
        (CAPTAIN, TRACKERS, True),
        (MARSHAL, TRACKERS, False),
        (CAPTAIN, but(SPEARMEN, "unbreakable"), False),
        (but(CAPTAIN, "unbreakable"), but(SPEARMEN, "unbreakable"), True),
    ],
)
def test_skirmishers_and_unbreakables_take_only_their_like(hero, host, welcome):
    assert is_welcome(staged("movement").table, unit("A1", hero), unit("A2", host, 5)) is welcome


def test_the_battle_standard_bearer_is_not_the_general():
    stage = staged("start", unit("A1", but(CAPTAIN, "battle-standard", Ld=9)), unit("A2", CAPTAIN, x=10))
    assert general_of(stage.table, "A").id == "A2"


@pytest.mark.parametrize(("troop", "sheltered"), [(MILITIA, False), (LANCERS, True)])
def test_only_troops_as_large_shelter_a_mounted_character(troop, sheltered):
    stage = apart(unit("A1", ARCHERS, 5, y=5), unit("B1", troop, 5), 10, unit("B2", MARSHAL, x=29, y=19))
    seen = sighted(stage.table, stage.table.pieces["A1"], None, False)
    assert {foe.id: hidden for foe, hidden in seen}["B2"] is sheltered


@pytest.mark.parametrize(("edge", "cover"), [(15, Cover.SOFT), (16.3, Cover.OPEN)])
def test_a_unit_with_its_front_rank_out_of_a_wood_has_no_cover(edge, cover):
    wood = terrain("wood", 24, edge + 3, 10, 6)
    table = apart(unit("A1", ARCHERS, 5, y=5), unit("B1", MILITIA, 20), 10, wood).table
    assert cover_of(table, table.pieces["A1"], table.pieces["B1"]) == cover


@pytest.mark.parametrize(("foe", "count"), [(MONSTER, 5), (but(MONSTER, "large-target"), 15)])
def test_all_ranks_shoot_at_a_large_target(foe, count):
    assert sum(volley.shots for volley in shots(apart(unit("A1", ARCHERS, 15), unit("B1", foe), 5))) == count


@pytest.mark.parametrize("foe", [unit("B1", MILITIA, 20, fleeing=True), unit("B1", TRACKERS, 10)])
def test_a_bolt_hits_one_model_of_a_unit_without_ranks(foe):
    stage = apart(unit("A1", machine("bolt-thrower"), y=5), foe, 10)
    assert (
        stage.act("A", "wh.open-fire", target="B1", dice=[6, 6]).table.pieces["B1"].models == foe.models - 1
    )


@pytest.mark.parametrize(("gap", "volley"), [(9, [(2, 5)]), (9.1, [(1, 5)]), (18, [(1, 5)]), (18.1, [])])
def test_a_sling_reaches_18_inches_and_shoots_twice_within_9(gap, volley):
    stage = apart(unit("A1", but(MILITIA, weapons=("sling",))), unit("B1", MILITIA, 5), gap)
    assert [(one.shots, total(one.blow.to_hit)) for one in shots(stage, multiple=True)] == volley


def test_grapeshot_deals_an_artillery_die_of_hits_with_2_off_armour():
    stage = apart(unit("A1", machine("cannon")), unit("B1", LANCERS, 5), 8)
    stage.act("A", "wh.fire-grapeshot", target="B1", dice=[2, 3, 3, 3, 2, 4, 3, 3])
    assert (stage.verdict("wh.grapeshot"), stage.rulings("wh.armour")[0].inputs["needed"]) == (4, 4)
    assert stage.table.pieces["B1"].models == 3 and not field.offered(stage, "A", "wh.bombard")


def test_grapeshot_reaches_8_inches_and_can_misfire():
    gun, foe = unit("A1", machine("cannon")), unit("B1", MILITIA, 5)
    assert not field.offered(apart(gun, foe, 8.1), "A", "wh.fire-grapeshot")
    assert apart(gun, foe, 8).act("A", "wh.fire-grapeshot", dice=[6, 4]).verdict("wh.misfire") == "dud"


def test_ranks_stay_cancelled_when_the_flanker_falls_below_strength_5_and_its_bonus_is_lost():
    stage = combat(unit("A1", DUMMIES, 5, charged=True), unit("B1", MILITIA, 20), face="left")
    own, theirs = map(parts, fought(stage, [6, 1, 1, 1, 6, 1, 1]).rulings("wh.combat-score"))
    assert "flank-attack" not in own and theirs["ranks"] + theirs["ranks-disrupted"] == 0


def test_a_pursuer_strikes_before_the_active_sides_chargers_but_not_at_them():
    pursuer = unit("B1", but(MILITIA, "unbreakable", I=1), 10, charged=True)
    flanker = against(
        pursuer, unit("A2", but(MILITIA, "unbreakable", I=9), 1, charged=True), "left", shift=-20
    )
    stage = combat(unit("A1", but(DUMMIES, "unbreakable"), 5), pursuer, flanker, Engaged("A2", "B1"))
    blows = [
        (r.inputs["unit"], r.inputs["target"]) for r in fought(stage, misses(7)).rulings("wh.who-fights")
    ]
    assert blows == [("B1", "A1"), ("A2", "B1"), ("B1", "A2")]


@pytest.mark.parametrize(("face", "attacks"), [("front", 2), ("left", 0)])
def test_a_chariots_beasts_attack_only_to_the_front(face, attacks):
    assert count_of(combat(unit("A1", MILITIA, 5), unit("B1", CHARIOT), face=face), "B1", "mount") == attacks


def test_a_single_rank_in_full_contact_cannot_refuse_a_challenge():
    stage = combat(unit("A1", CAPTAIN, charged=True), unit("B1", but(led(DUMMIES), "unbreakable"), 3))
    assert stage.act("A", "wh.fight", challenger="A1", dice=misses(7)).verdict("wh.challenge") is True


def struck(foe, hits, dice, damage=1):
    stage = staged("combat", foe)
    blow, target = Blow(strength_of(10), damage=damage), target_of(stage.table, Who("B1"))
    return stage.run(lambda ref: take_hits(ref, Hits(hits), blow, target), dice=dice)


def test_multiple_wounds_are_capped_by_one_models_and_then_add_up():
    left = struck(unit("B1", but(MILITIA, W=2), 4), 3, [6, 6, 6, 1, 3, 5], damage=3).table.pieces["B1"]
    assert (left.models, left.wounds) == (2, 1)


def test_no_more_wounds_are_regenerated_than_a_model_has():
    stage = struck(unit("B1", but(BRUTES, "regenerate")), 5, [6] * 5 + [4, 1, 1])
    assert (stage.table.pieces["B1"].models, stage.table.pieces["B1"].wounds) == (1, 2)


def test_a_frightening_character_counts_alone():
    host, hero = joined(unit("B1", DUMMIES, 19), unit("B2", but(CAPTAIN, "fear")))
    stage = apart(unit("A1", MILITIA, 5), host, 5, hero, phase="charges", active="B")
    announced(stage, ChargeComing("B1", "A1", "front"), FAIL)
    assert stage.table.pieces["A1"].conditions == {"afraid": True}
    stage = combat(unit("A1", MILITIA, 5, afraid=True), host, hero)
    needed = {
        a.target.who.piece: total(a.blow.to_hit) for a in attacks_of(stage, "A1", aims={"A1": Who("B2")})
    }
    assert needed == {"B1": 4, "B2": 6}


def test_a_frightening_character_does_not_make_his_unit_immune():
    host, hero = joined(unit("A1", MILITIA, 9), unit("A2", but(CAPTAIN, "fear")))
    stage = apart(host, unit("B1", BRUTES, 3), 5, hero, phase="charges")
    assert not announced(stage, ChargeDeclared("A1", "B1"), [6, 6]).goes_ahead


@pytest.mark.parametrize(
    ("lost", "active", "tests"),
    [
        (unit("A2", MONSTER), "B", 0),
        (unit("A2", but(MONSTER, W=5)), "B", 1),
        (unit("A2", machine("cannon")), "B", 1),
        (unit("A2", machine("cannon")), "A", 0),
        (replace(unit("A2", MILITIA, 10), models=1), "B", 0),
        (replace(unit("A2", MILITIA, 10, began_with=2), models=1), "B", 1),
    ],
)
def test_whose_destruction_causes_panic(lost, active, tests):
    stage = apart(unit("A1", MILITIA, 5), lost, 2, active=active)
    stage.run(lambda ref: destroy(ref, "A2", "wiped-out")).settle()
    announced(stage, PhaseClosing("shooting", active), PASS * tests)
    assert verdicts(stage, "wh.panic") == [True] * tests


def test_even_a_lone_character_causes_panic_by_breaking():
    stage = apart(unit("A1", MILITIA, 5), unit("A2", CAPTAIN), 2, phase="combat")
    assert stage.run(lambda ref: start_flight(ref, "A2", "broken")).settle(dice=PASS).verdict("wh.panic")


def test_panic_is_tested_before_terror():
    friends = unit("A2", MILITIA, 10, x=19, fleeing=True)
    stage = apart(unit("A1", MILITIA, 5), unit("B1", but(MONSTER, "terror")), 5, friends, phase="start")
    announced(stage, TurnStarted("A"), PASS * 2)
    assert [event.rule for event in stage.events if hasattr(event, "verdict")] == ["wh.panic", "wh.terror"]


def test_a_stupid_unit_that_wanders_off_the_table_is_lost():
    game = field.stage(troops("A1", at(24, 47), traits=("stupidity",)), active="C")
    assert field.piece(game.act("C", "wh.end-phase", dice=FAIL), "A1").removed == "left-table"


@pytest.mark.parametrize(("left", "manner"), [(2, Handling.RANKED), (1, Handling.LOOSE)])
def test_the_last_model_of_a_unit_moves_freely(left, manner):
    assert walk(staged("movement").table, troops("A1", at(24, 20), left, started=10)).handling == manner


def test_a_cannon_ball_hits_a_war_machine_without_a_roll_for_the_crew():
    stage = apart(unit("A1", machine("cannon"), y=5), unit("B1", machine("cannon")), 20)
    stage.act("A", "wh.bombard", target="B1", guess=16 * INCH, dice=[1, 3, 2, 6])
    assert stage.table.pieces["B1"].removed and not stage.rulings("wh.machine")


def test_a_monster_whose_rider_is_shot_tests_as_the_phase_ends():
    stage = apart(unit("A1", ARCHERS), replace(unit("B1", DRAGON_RIDER), wounds=1), 5)
    stage.act("A", "wh.open-fire", target="B1", dice=[6, 6, 6, 1])
    announced(stage, PhaseClosing("shooting", "A"), [3, 3])
    assert stage.verdict("wh.monster") is True


def test_a_loser_tests_and_flees_even_if_its_own_opponent_has_fallen():
    block = unit("B1", but(DUMMIES, "standard"), 20)
    own, victim = against(block, unit("A1", DUMMIES, 1)), unit("B2", DUMMIES, 1, x=10)
    killer = against(victim, unit("A2", MILITIA, 1))
    stage = staged("combat", own, block, victim, killer, Engaged("A1", "B1"), Engaged("A2", "B2"))
    stage.given(Engaged("A1", "B2")).act("A", "wh.fight", dice=[6, 6, 1, 1, 6, 6, 3, 3])
    assert [(r.inputs["unit"], r.verdict) for r in stage.rulings("wh.break-test")] == [
        ("A1", True),
        ("A2", False),
    ]
    assert stage.rulings("wh.flee")[0].inputs["unit"] == "A2"


@pytest.mark.parametrize(("flight", "removed"), [([1, 1], "caught"), ([6, 6], None)])
def test_a_fleeing_unit_in_the_way_of_an_overrun_flees_again(flight, removed):
    stage = combat(
        unit("A1", MILITIA), unit("B1", DUMMIES), unit("B2", DUMMIES, y=17, facing=18000, fleeing=True)
    )
    stage.act("A", "wh.fight", dice=[4, 4]).act("A", "wh.overrun", choice="overrun", dice=[4, 4, *flight])
    assert stage.table.pieces["B2"].removed == removed and stage.rulings("wh.flee")
