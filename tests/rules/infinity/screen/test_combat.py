"""Shooting, saves, melee, templates, ammunition and specialists."""

from random import Random

import pytest
from msgspec.structs import replace

from schiri_events.outcomes import Engaged, Noted
from schiri_rules.geometry.upright import spread
from schiri_rules.infinity.board.scene import Scene
from schiri_rules.infinity.board.trails import Track
from schiri_rules.infinity.names import Rule, Skill
from schiri_rules.infinity.procedures.harm import suffer
from schiri_rules.infinity.procedures.hits import Hit
from schiri_rules.infinity.troops.vocabulary import Trait, Weapon
from schiri_rules.infinity.troops.weapons import ARMS, DISCOVER_BANDS, Ammo, range_modifier
from schiri_rules.kernel.offers import Draft, Preview
from schiri_rules.registry import find_scenario
from tests.rules.infinity.staged import (
    BASE,
    END_TURN,
    FINISH,
    GUTS,
    HAIR,
    NORTH,
    ORDER,
    REACT,
    battle,
    conditions,
    kinds,
    needed,
    place,
    pose,
    react,
    scenery,
    shoot,
    state,
    trooper,
    use,
    verdicts,
    walk,
    way,
)

RIFLEMAN = trooper("A1", 24, 10, Weapon.RIFLE)
MISSES = [20, 20, 20]


def hit(victim, ammo, dice, damage=13, critical=False, **options):
    blow = Hit(victim.id, ammo, damage, critical=critical)
    return battle(victim, **options).run(lambda ref: suffer(ref, blow), dice=dice)


def can_shoot(*given):
    return Skill.SHOOT in kinds(battle(*given).act("A", ORDER, "A1"), "A")


@pytest.mark.parametrize(
    ("weapon", "burst", "damage", "bands"),
    [
        (Weapon.PISTOL, 2, 11, {4: 3, 8: 0, 12: -3, 24: -6}),
        (Weapon.RIFLE, 3, 13, {8: 0, 16: 3, 24: -3, 48: -6}),
        (Weapon.COMBI_RIFLE, 3, 13, {16: 3, 24: -3, 48: -6}),
        (Weapon.HMG, 4, 15, {8: 0, 32: 3, 48: -3, 96: -6}),
        (Weapon.SNIPER_RIFLE, 2, 15, {12: 0, 36: 3, 52: -3, 104: -6}),
        (Weapon.ADHESIVE_LAUNCHER, 1, 0, {4: 0, 16: 3, 24: -3, 48: -6}),
        (Weapon.GRENADES, 1, 13, {4: 3, 8: 0, 12: -3}),
        (None, 1, 0, {8: 3, 32: 0, 48: -3, 96: -6}),
    ],
)
def test_each_band_ends_exactly_at_its_range(weapon, burst, damage, bands):
    table = ARMS[weapon].bands if weapon else DISCOVER_BANDS
    assert weapon is None or (ARMS[weapon].burst, ARMS[weapon].damage) == (burst, damage)
    assert [range_modifier(table, reach * 254) for reach in bands] == list(bands.values())
    assert [range_modifier(table, reach * 254 + 1) for reach in bands] == [*list(bands.values())[1:], None]


@pytest.mark.parametrize(("distance", "target"), [(16, 15), (16 + HAIR, 9)])
def test_ranges_run_from_centre_to_centre(distance, target):
    stage = shoot(battle(RIFLEMAN, trooper("B1", 24, 10 + distance)), "A1", Weapon.RIFLE, "B1", dice=MISSES)
    assert needed(stage, "A1") == target


def test_past_the_last_band_no_die_is_rolled():
    stage = battle(trooper("A1", 24, 10, Weapon.PISTOL), trooper("B1", 24, 34 + HAIR))
    assert shoot(stage, "A1", Weapon.PISTOL, "B1").verdict(Rule.WEAPONS) is False


@pytest.mark.parametrize(("behind", "seen"), [(BASE / 2 - HAIR, True), (BASE / 2 + HAIR, False)])
def test_a_model_sees_any_part_of_a_base_in_its_front_half(behind, seen):
    assert can_shoot(RIFLEMAN, trooper("B1", 34, 10 - behind)) is seen


def test_without_line_of_fire_a_shot_is_refused_with_that_rule():
    stage = battle(RIFLEMAN, trooper("B1", 24, 22), scenery("building", 24, 16, 4, 4)).act("A", ORDER, "A1")
    assert stage.refusal("A", Skill.SHOOT, "A1") == Rule.LOF


def test_models_block_sight_unless_they_lie_or_the_target_towers_over_them():
    target = trooper("B1", 24, 22)
    assert not can_shoot(RIFLEMAN, trooper("A2", 24, 16), target)
    assert can_shoot(RIFLEMAN, trooper("A2", 24, 16, state=["prone"]), target)
    assert can_shoot(RIFLEMAN, trooper("A2", 24, 16), trooper("B1", 24, 22, troop="tag"))


def test_a_low_wall_hides_only_the_prone():
    wall = scenery("wall", 24, 21, 4, 0.5)
    assert can_shoot(RIFLEMAN, wall, trooper("B1", 24, 22))
    assert not can_shoot(RIFLEMAN, wall, trooper("B1", 24, 22, state=["prone"]))


@pytest.mark.parametrize(("depth", "seen"), [(1, True), (1 + HAIR, False)])
def test_a_model_indoors_is_seen_only_near_the_wall(depth, seen):
    house = scenery("building", 24, 24, 8, 8)
    assert can_shoot(RIFLEMAN, house, trooper("B1", 24, 20 + BASE / 2 + depth)) is seen


@pytest.mark.parametrize(
    ("gap", "kit", "target", "above"), [(0, (), 12, 9), (0.1, (), 15, 12), (0, (Trait.IMPETUOUS,), 15, 12)]
)
def test_cover_needs_contact_and_a_cool_head(gap, kit, target, above):
    stage = battle(RIFLEMAN, scenery("wall", 24, 21, 4, 0.5), trooper("B1", 24, 21.25 + BASE / 2 + gap, *kit))
    shoot(stage, "A1", Weapon.RIFLE, "B1", dice=[1, 20, 20, 20])
    assert (needed(stage, "A1"), stage.rulings(Rule.SAVE)[0].inputs["above"]) == (target, above)


def test_a_wall_behind_the_target_is_no_cover():
    stage = battle(RIFLEMAN, scenery("wall", 24, 23, 4, 0.5), trooper("B1", 24, 22.75 - BASE / 2))
    assert needed(shoot(stage, "A1", Weapon.RIFLE, "B1", dice=MISSES), "A1") == 15


@pytest.mark.parametrize(("house_rule", "target"), [(True, 12), (False, 15)])
def test_lying_above_the_shooter_is_cover(house_rule, target):
    given = RIFLEMAN, scenery("crate", 24, 22.4, 1, 1), trooper("B1", 24, 22, state=["prone"])
    stage = battle(*given, settings={"prone-cover": house_rule})
    stage = shoot(stage, "A1", Weapon.RIFLE, "B1", dice=MISSES)
    assert needed(stage, "A1") == target


def test_the_burst_is_split_as_declared_and_no_further():
    targets = [trooper(f"B{n}", 18 + 3 * n, 22) for n in range(1, 5)]
    stage = battle(trooper("A1", 24, 10, Weapon.PISTOL, Weapon.HMG), *targets)
    shoot(stage, "A1", Weapon.HMG, "B1", "B2", first=3, dice=[20] * 4)
    assert [len(ruling.inputs["dice"]) for ruling in stage.rulings(Rule.NORMAL_ROLL)] == [3, 1]
    stage.act("A", ORDER, "A1")
    assert stage.refusal("A", Skill.SHOOT, "A1", weapon="pistol", targets=["B1", "B2", "B3"]) == Rule.BURST


def test_an_aro_has_one_die_and_a_critical_wounds_without_a_save():
    stage = battle(RIFLEMAN, trooper("B1", 24, 22, Weapon.RIFLE))
    shoot(stage, "A1", Weapon.RIFLE, "B1", aros={"B1": "shoot rifle A1"}, dice=[14, 13, 2, 15])
    assert (verdicts(stage, Rule.FACE_TO_FACE), stage.verdict(Rule.CRITICAL)) == ([0, 1], True)
    assert state(stage, "A1") == "unconscious"


def test_a_model_that_falls_still_rolls():
    stage = battle(RIFLEMAN, trooper("B1", 24, 22), trooper("B2", 28, 22, Weapon.RIFLE))
    shoot(stage, "A1", Weapon.RIFLE, "B1", aros={"B2": "shoot rifle A1"}, dice=[15, 20, 20, 15])
    assert (state(stage, "A1"), state(stage, "B1")) == ("unconscious", "unconscious")


def test_an_aro_may_hit_a_point_of_the_path_that_the_mover_has_left():
    given = trooper("A1", 22, 10), trooper("B1", 22, 22, Weapon.RIFLE), scenery("high-wall", 27, 12, 6, 0.5)
    stage = walk(battle(*given), "A1", (26, 10), aros={"B1": "shoot rifle A1"}, dice=[15])
    assert (place(stage, "A1"), state(stage, "A1")) == ((26, 10), "unconscious")


def test_a_target_above_twenty_is_ruled_on():
    stage = battle(trooper("A1", 24, 10, Weapon.RIFLE, bs=19), trooper("B1", 24, 22, w=3))
    shoot(stage, "A1", Weapon.RIFLE, "B1", dice=[17, 18, 20, 20])
    assert (stage.verdict(Rule.OVER_20), stage.rulings(Rule.CRITICAL)[0].inputs["count"]) == (18, 2)


@pytest.mark.parametrize(
    ("ammo", "kit", "stats", "dice", "outcome"),
    [
        (Ammo.NORMAL, (), {}, [13], "standing"),
        (Ammo.NORMAL, (), {}, [12], "unconscious"),
        (Ammo.NORMAL, (), {"w": 2}, [12], "standing"),
        (Ammo.NORMAL, (), {"state": ["unconscious"]}, [12], "dead"),
        (Ammo.NORMAL, (Trait.NO_WOUND_INCAPACITATION,), {}, [12], "standing"),
        (Ammo.SHOCK, (Trait.NO_WOUND_INCAPACITATION,), {}, [12], "dead"),
        (Ammo.SHOCK, (), {"w": 2}, [12], "standing"),
        (Ammo.VIRAL, (), {"bts": -3}, [11, 11], "standing"),
        (Ammo.VIRAL, (), {"bts": -3}, [11, 10], "dead"),
        (Ammo.VIRAL, (), {"troop": "remote"}, [13, 14], "unconscious"),
        (Ammo.VIRAL, (Trait.NO_WOUND_INCAPACITATION,), {"w": 2}, [1, 1], "unconscious"),
        (Ammo.FIRE, (), {}, [13], "standing"),
        (Ammo.FIRE, (), {}, [12, 13], "unconscious"),
        (Ammo.FIRE, (), {"w": 2}, [12, 12, 12], "dead"),
    ],
)
def test_saves_and_wounds(ammo, kit, stats, dice, outcome):
    assert state(hit(trooper("A1", 5, 5, *kit, **stats), ammo, dice), "A1") == outcome


def test_a_critical_replaces_only_the_first_save():
    assert state(hit(trooper("A1", 5, 5, w=2), Ammo.VIRAL, [13], critical=True), "A1") == "unconscious"


@pytest.mark.parametrize(("keeps", "condition"), [(True, "scorched"), (False, "unmasked")])
def test_fire_burns_camouflage_even_if_it_does_not_wound(keeps, condition):
    marker = trooper("A1", 5, 5, Trait.CAMOUFLAGE, marker=True)
    stage = hit(marker, Ammo.FIRE, [20], settings={"scorched-camouflage": keeps})
    assert (stage.table.pieces["A1"].kind, list(conditions(stage, "A1"))) == ("model", [condition])
    assert stage.act("A", ORDER, "A1").refusal("A", Skill.HIDE, "A1") == Rule.CAMOUFLAGE


def test_em_stops_a_combi_rifle_and_immobilises_heavy_infantry_but_never_wounds():
    light = trooper("A1", 5, 5, Weapon.COMBI_RIFLE, Weapon.PISTOL, bts=-3)
    assert conditions(hit(light, Ammo.EM, [11]), "A1") == {}
    stage = hit(light, Ammo.EM, [10]).act("A", ORDER, "A1")
    assert (state(stage, "A1"), stage.offer("A", Skill.SHOOT).fields[0].options) == ("standing", ("pistol",))
    assert Skill.MOVE in kinds(stage, "A")
    heavy = hit(trooper("A1", 5, 5, troop="heavy-infantry"), Ammo.EM, [13]).act("A", ORDER, "A1")
    assert heavy.refusal("A", Skill.MOVE, "A1") == Rule.IMMOBILISED


@pytest.mark.parametrize(("die", "stuck"), [(4, False), (5, True)])
def test_adhesive_is_resisted_on_ph_less_six(die, stuck):
    assert hit(trooper("A1", 5, 5), Ammo.ADHESIVE, [die]).verdict(Rule.ADHESIVE) is stuck


def shaken(*given, **stats):
    stage = battle(RIFLEMAN, trooper("B1", 24, 22, **stats), *given)
    return shoot(stage, "A1", Weapon.RIFLE, "B1", dice=[1, 20, 20, 20])


def test_a_survivor_holds_its_place_on_wip_or_else_drops_or_moves_two_inches():
    assert shaken().act("B", GUTS, dice=[13], nerve="roll").verdict(Rule.GUTS) is True
    assert "prone" in conditions(
        shaken().act("B", GUTS, dice=[14], nerve="roll").act("B", "inf.flinch"), "B1"
    )
    stage = shaken().act("B", GUTS, nerve="duck")
    assert stage.refusal("B", "inf.flinch", route=way((24, 24 + HAIR))) == Rule.GUTS
    assert (place(stage.act("B", "inf.flinch", route=way((24, 24))), "B1"), kinds(stage, "A")[0]) == (
        (24, 24),
        END_TURN,
    )


def test_schiri_suggests_better_cover_where_there_is_some():
    stage = shaken(scenery("high-wall", 27, 21, 4, 0.5)).act("B", GUTS, nerve="duck").act("B", "inf.flinch")
    assert Skill.SHOOT not in kinds(stage.act("A", ORDER, "A1"), "A")


def test_the_lieutenants_order_passes_a_friends_guts_roll():
    stage = battle(
        RIFLEMAN, trooper("A2", 20, 10), trooper("B1", 20, 22, Weapon.RIFLE), Noted("lieutenants-order", True)
    )
    walk(stage, "A2", (20, 11), aros={"B1": "shoot rifle A2"}, dice=[1, 20]).act("A", GUTS, nerve="steadied")
    assert (stage.verdict(Rule.GUTS), "inf.lieutenants-order" in kinds(stage, "A")) == (True, False)


def test_a_dodge_stands_against_the_shots_and_then_moves_half():
    stage = battle(RIFLEMAN, trooper("B1", 24, 22))
    shoot(stage, "A1", Weapon.RIFLE, "B1", aros={"B1": "dodge"}, dice=[8, 7, 16, 9])
    assert (stage.verdict(Rule.FACE_TO_FACE), stage.verdict(Rule.DODGE)) == (0, True)
    assert stage.refusal("B", "inf.slip-away", route=way((26 + HAIR, 22))) == Rule.DODGE
    assert place(stage.act("B", "inf.slip-away", route=way((26, 22))), "B1") == (26, 22)


def test_a_remote_dodges_at_minus_six():
    stage = battle(RIFLEMAN, trooper("B1", 24, 22, troop="remote"))
    assert needed(shoot(stage, "A1", Weapon.RIFLE, "B1", aros={"B1": "dodge"}, dice=[*MISSES, 5]), "B1") == 4


def duel(*kit, dice, friends=(), **stats):
    foe = trooper("B1", 24, 10 + BASE, Weapon.KNIFE, **stats)
    engagements = [Engaged(piece, "B1") for piece in ("A1", *(friend.id for friend in friends))]
    stage = battle(trooper("A1", 24, 10, Weapon.MELEE_WEAPON, *kit), foe, *friends, *engagements)
    return use(stage, "A1", Skill.FIGHT, aros={"B1": "fight knife A1"}, dice=dice)


@pytest.mark.parametrize(
    ("kit", "their_die", "above"), [((), 14, 9), ((), 3, 6), ((Trait.MARTIAL_ARTS,), 3, 9)]
)
def test_a_loser_whose_die_succeeded_saves_at_plus_three_except_against_martial_arts(kit, their_die, above):
    stage = duel(*kit, dice=[9, their_die, 20])
    assert (stage.rulings(Rule.SAVE)[0].inputs["above"], kinds(stage, "B")) == (above, [])


def test_a_knife_deals_ph_less_two():
    assert duel(dice=[20, 5, 20]).rulings(Rule.SAVE)[0].inputs["above"] == 7


def test_each_friend_in_the_melee_adds_three():
    assert needed(duel(dice=[20, 20], friends=[trooper("A2", 24, 10 + 2 * BASE)]), "A1") == 16


@pytest.mark.parametrize(("kit", "target"), [((), 10), ((Trait.STRUCTURE,), 13)])
def test_i_kohl_distracts_all_but_machines(kit, target):
    foe = trooper("B1", 24, 10 + BASE, Weapon.KNIFE, *kit)
    stage = battle(trooper("A1", 24, 10, Weapon.KNIFE, Trait.I_KOHL), foe, Engaged("A1", "B1"))
    assert needed(use(stage, "A1", Skill.FIGHT, aros={"B1": "fight knife A1"}, dice=[20, 20]), "B1") == target


def test_contact_engages_and_only_a_dodge_gets_a_model_away():
    stage = walk(battle(RIFLEMAN, trooper("B1", 24, 13)), "A1", (24, 13 - BASE)).act("A", ORDER, "A1")
    assert stage.refusal("A", Skill.MOVE, "A1") == stage.refusal("A", Skill.SHOOT, "A1") == Rule.CLOSE_COMBAT
    react(stage.act("A", Skill.DODGE, "A1"), "B").act("A", FINISH, dice=[10]).act("A", "inf.slip-away")
    assert stage.table.pieces["A1"].engaged == ()


@pytest.mark.parametrize(("die", "struck"), [(8, "B1"), (10, "A2"), (15, "A2"), (16, None)])
def test_a_shot_that_fails_only_through_the_melee_hits_the_friend(die, struck):
    stage = battle(RIFLEMAN, trooper("A2", 24 + BASE, 22), trooper("B1", 24, 22), Engaged("A2", "B1"))
    shoot(stage, "A1", Weapon.RIFLE, "B1", dice=[die, 20, 20, *([1] if struck else [])])
    assert [name for name in ("A2", "B1") if state(stage, name) != "standing"] == ([struck] if struck else [])


@pytest.mark.parametrize(
    ("weapon", "length"), [(Weapon.LIGHT_FLAMETHROWER, 8.4), (Weapon.HEAVY_FLAMETHROWER, 10.2)]
)
@pytest.mark.parametrize("beyond", [0, HAIR])
def test_a_teardrop_reaches_its_length_from_base_to_base(weapon, length, beyond):
    stage = battle(trooper("A1", 24, 10, weapon), trooper("B1", 24, 10 + BASE + length + beyond))
    shoot(stage, "A1", weapon, "B1", dice=[] if beyond else [20])
    assert verdicts(stage, Rule.TEMPLATES) == ([] if beyond else [True])


def test_a_teardrop_hits_all_that_it_touches_unless_they_are_shielded():
    others = trooper("B2", 25.9, 19), trooper("B3", 26.2, 13), trooper("B4", 22.6, 20)
    given = trooper("A1", 24, 10, Weapon.HEAVY_FLAMETHROWER), trooper("B1", 24, 16), *others
    stage = shoot(
        battle(*given, scenery("high-wall", 22.3, 19, 2, 0.5)),
        "A1",
        Weapon.HEAVY_FLAMETHROWER,
        "B1",
        dice=[20, 20],
    )
    assert [ruling.inputs["target"] for ruling in stage.rulings(Rule.TEMPLATES)] == ["B1", "B2"]


@pytest.mark.parametrize(("dice", "burnt"), [([4], False), ([5, 20], True)])
def test_flames_are_dodged_at_minus_six(dice, burnt):
    stage = battle(trooper("A1", 24, 10, Weapon.LIGHT_FLAMETHROWER), trooper("B1", 24, 16))
    shoot(stage, "A1", Weapon.LIGHT_FLAMETHROWER, "B1", aros={"B1": "dodge"}, dice=dice)
    assert stage.verdict(Rule.TEMPLATES) is burnt


@pytest.mark.parametrize(("beyond", "splashed"), [(0, ["B2"]), (HAIR, [])])
def test_a_grenade_rolls_ph_and_covers_a_circle_of_120_mm(beyond, splashed):
    bystander = trooper("B2", 24 + 725 / 254 + beyond, 16)
    stage = battle(trooper("A1", 24, 10, Weapon.GRENADES), trooper("B1", 24, 16), bystander)
    shoot(stage, "A1", Weapon.GRENADES, "B1", dice=[9, 1, *[1] * len(splashed)])
    assert needed(stage, "A1") == 10
    assert [ruling.inputs["target"] for ruling in stage.rulings(Rule.TEMPLATES)] == splashed


def test_a_speculative_throw_is_at_minus_six_and_a_miss_scatters_by_the_die():
    stage = battle(trooper("A1", 24, 10, Weapon.SMOKE_GRENADES), scenery("high-wall", 24, 12, 6, 0.5))
    answer = {"weapon": "smoke-grenades", "spot": list(pose(24, 16).point)}
    assert stage.act("A", ORDER, "A1").refusal("A", Skill.THROW, "A1", **answer) == Rule.LOF
    stage.act("A", Skill.LOB, "A1", dice=[6], **answer)
    assert (needed(stage, "A1"), place(stage, "smoke1")) == (4, (24, 11))


def test_smoke_stands_against_a_shot_and_blocks_sight_until_the_turn_ends():
    stage = battle(trooper("A1", 24, 10, Weapon.SMOKE_GRENADES), trooper("B1", 24, 22, Weapon.RIFLE))
    answer = {"weapon": "smoke-grenades", "spot": list(pose(24, 14).point)}
    use(stage, "A1", Skill.THROW, aros={"B1": "shoot rifle A1"}, dice=[12, 11], **answer)
    assert verdicts(stage, Rule.FACE_TO_FACE) == [1, 0]
    assert kinds(stage.act("A", ORDER, "A1", route=way((24, 9))), "B") == []
    assert state(stage.act("A", FINISH).act("A", END_TURN), "smoke1") == "dispersed"


def lurker(name, y):
    return trooper(name, 24, y, Weapon.RIFLE, Trait.CAMOUFLAGE, marker=True)


def test_a_marker_cannot_be_shot_until_discovered_at_minus_three_once_a_turn():
    stage = use(battle(RIFLEMAN, lurker("B1", 22)), "A1", Skill.DISCOVER, dice=[11]).act("A", ORDER, "A1")
    assert (
        stage.refusal("A", Skill.SHOOT, "A1") == stage.refusal("A", Skill.DISCOVER, "A1") == Rule.CAMOUFLAGE
    )
    stage = use(battle(RIFLEMAN, lurker("B1", 22)), "A1", Skill.DISCOVER, dice=[10])
    assert needed(shoot(stage, "A1", Weapon.RIFLE, "B1", dice=MISSES), "A1") == 12


@pytest.mark.parametrize(("dice", "rolls"), [([15, 20, 20], [1]), ([*MISSES, 20], [0, 0])])
def test_out_of_camouflage_a_model_shoots_first_and_only_a_survivor_replies(dice, rolls):
    stage = battle(lurker("A1", 10), trooper("B1", 24, 22, Weapon.RIFLE)).act(
        "A", ORDER, "A1", route=way((24, 11))
    )
    assert stage.table.pieces["A1"].kind == "marker"
    assert "shoot rifle A1" not in stage.offer("B", REACT).fields[0].options
    react(stage, "B", {"B1": "hold"}).act("A", Skill.SHOOT, "A1")
    assert verdicts(react(stage, "B", {"B1": "shoot rifle A1"}, dice), Rule.NORMAL_ROLL) == rolls


def test_a_model_hides_again_only_out_of_sight():
    stalker = trooper("A1", 24, 10, Trait.CAMOUFLAGE)
    assert (
        battle(stalker, trooper("B1", 24, 30)).act("A", ORDER, "A1").refusal("A", Skill.HIDE)
        == Rule.CAMOUFLAGE
    )
    stage = battle(stalker, trooper("B1", 24, 30, facing=NORTH)).act("A", ORDER, "A1").act("A", Skill.HIDE)
    assert stage.table.pieces["A1"].kind == "marker"


@pytest.mark.parametrize(
    ("trait", "skill", "patient", "die", "outcome"),
    [
        (Trait.DOCTOR, Skill.HEAL, (), 13, "standing"),
        (Trait.DOCTOR, Skill.HEAL, (), 14, "dead"),
        (Trait.ENGINEER, Skill.REPAIR, (Trait.STRUCTURE,), 13, "standing"),
        (Trait.ENGINEER, Skill.REPAIR, (Trait.STRUCTURE,), 14, "dead"),
    ],
)
def test_doctors_and_engineers_cure_or_kill(trait, skill, patient, die, outcome):
    stage = battle(
        trooper("A1", 24, 10, trait), trooper("A2", 24 + BASE, 10, *patient, state=["unconscious"])
    )
    assert state(use(stage, "A1", skill, dice=[die]), "A2") == outcome


def test_a_doctor_needs_contact_and_a_patient_with_w():
    patients = (
        trooper("A2", 25.1, 10, state=["unconscious"]),
        trooper("A3", 24 - BASE, 10, Trait.STRUCTURE, state=["unconscious"]),
    )
    assert Skill.HEAL not in kinds(
        battle(trooper("A1", 24, 10, Trait.DOCTOR), *patients).act("A", ORDER, "A1"), "A"
    )


@pytest.mark.parametrize(("die", "left"), [(13, {}), (14, {"glued": True})])
def test_an_engineer_frees_the_glued_at_no_risk(die, left):
    stage = battle(trooper("A1", 24, 10, Trait.ENGINEER), trooper("A2", 24 + BASE, 10, state=["glued"]))
    assert conditions(use(stage, "A1", Skill.REPAIR, dice=[die]), "A2") == left


def hacking(distance, troop="remote"):
    return battle(trooper("A1", 24, 10, Trait.HACKER), trooper("B1", 24, 10 + distance, troop=troop, bts=-3))


def test_a_hack_needs_a_machine_within_eight_inches():
    assert Skill.HACK not in kinds(hacking(8 + HAIR).act("A", ORDER, "A1"), "A")
    assert Skill.HACK not in kinds(hacking(8, "infantry").act("A", ORDER, "A1"), "A")
    assert "hacked" not in conditions(use(hacking(8), "A1", Skill.HACK, dice=[11]), "B1")


def test_a_hack_ignores_a_dodge_and_lasts_two_player_turns():
    stage = use(hacking(8), "A1", Skill.HACK, aros={"B1": "dodge"}, dice=[2, 4])
    assert "hacked" in conditions(stage.act("A", END_TURN), "B1")
    assert "hacked" not in conditions(stage.act("B", END_TURN), "B1")


def test_a_model_at_the_far_wall_is_not_seen_through_the_building():
    assert not can_shoot(RIFLEMAN, scenery("building", 24, 24, 8, 8), trooper("B1", 24, 27.4))


def test_looking_at_a_whole_trail_finds_what_a_sight_line_to_each_point_does():
    random, seen = Random(1), 0
    crowd = [trooper(f"B{n}", random.uniform(1, 47), random.uniform(1, 47)) for n in range(2, 14)]
    layout = find_scenario("zombies").layout
    stage = battle(RIFLEMAN, trooper("B1", 24, 22, troop="tag"), *crowd, layout=layout)
    for _ in range(400):
        table, x, y = stage.table.copy(), random.uniform(1, 47), random.uniform(1, 47)
        here = pose(random.uniform(1, 47), random.uniform(1, 47))._replace(facing=random.randrange(36000))
        still = replace(table.pieces["A1"], pose=here)
        table.put(still)
        trail = [
            pose(x + random.uniform(-3, 3), y + random.uniform(-3, 3)) for _ in range(random.randint(1, 3))
        ]
        scene, mover = Scene(table), table.pieces["B1"]
        sees = any(scene.sight(still, here, mover, there) for there in spread(trail))
        assert scene.sees(still, mover, trail) == sees
        is_seen = any(scene.sight(mover, there, still, here, all_round=True) for there in spread(trail))
        assert scene.glimpses(mover, Track(trail), still, Track([here]), True) == is_seen
        seen += is_seen
    assert 40 < seen < 360


def test_a_draft_cannot_ask_for_more_dice_than_the_burst():
    stage = battle(RIFLEMAN, trooper("B1", 24, 22), trooper("B2", 28, 22)).act("A", ORDER, "A1")
    draft = Draft({"weapon": "rifle", "targets": ["B1", "B2"], "first": -1000})
    assert stage.preview("A", Skill.SHOOT, "A1", draft) == Preview(rule=Rule.BURST)
