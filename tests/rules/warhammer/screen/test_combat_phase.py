"""Offers, challenges, and what follows the break tests."""

from schiri_events.outcomes import Engaged, PhaseBegan
from schiri_rules.kernel.offers import Draft
from schiri_rules.warhammer.troops.samples import CAPTAIN, LANCERS, SPEARMEN
from tests.rules.warhammer.fights import (
    SEVENTH,
    against,
    combat,
    count_of,
    joined,
    misses,
    parts,
    staged,
    unit,
    verdicts,
)
from tests.rules.warhammer.menagerie import DUMMIES, MILITIA, but, led

ROCKS = but(DUMMIES, "unbreakable")


def open_offers(stage, side):
    return [offer.kind for offer in stage.menu(side).offers if not offer.aside]


def test_a_plain_round_is_one_tap_for_the_active_player():
    stage = combat(unit("A1", MILITIA, 5, charged=True), unit("B1", MILITIA, 5))
    assert open_offers(stage, "B") == []
    stage.act("A", "wh.fight", dice=misses(10))
    assert stage.verdict("wh.combat-result") is False
    assert open_offers(stage, "A") == []
    assert "charged" not in stage.table.pieces["A1"].conditions


def test_a_defender_with_a_choice_of_weapons_is_asked_once():
    stage = combat(unit("A1", MILITIA, 5, charged=True), unit("B1", SPEARMEN, 5)).act("A", "wh.fight")
    assert stage.offer("B", "wh.orders").fields[0].options == ("spear", "hand-weapon")
    assert stage.act("B", "wh.orders", dice=misses(10), weapon="spear").verdict("wh.weapons") == "spear"


def test_the_preview_gives_the_odds_of_what_will_be_rolled():
    stage = combat(unit("A1", LANCERS, 4, charged=True), unit("B1", SPEARMEN, 20))
    preview = stage.preview("A", "wh.fight", "A1", Draft())
    assert preview.odds[0].chance == "5/9"
    assert {name: preview.hints[0].args[name] for name in ("attacks", "hit", "wound")} == {
        "attacks": 4,
        "hit": 3,
        "wound": 2,
    }


def test_the_preview_knows_when_weapons_have_no_first_round_effect():
    stage = combat(unit("A1", LANCERS, 4, charged=True, no_first_round="B1"), unit("B1", SPEARMEN, 20))
    assert stage.preview("A", "wh.fight", "A1", Draft()).hints[0].args["wound"] == 4


def two_combats(settings=None):
    first, second = unit("B1", DUMMIES, 5, x=10), unit("B2", ROCKS, 5, x=38)
    own = against(first, unit("A1", but(ROCKS, "standard"), 5)), against(second, unit("A2", ROCKS, 5))
    return staged("combat", first, second, *own, Engaged("A1", "B1"), Engaged("A2", "B2"), settings=settings)


def test_nobody_flees_until_every_combat_is_fought():
    stage = two_combats().act("A", "wh.fight", "A1", dice=[6, 6])
    assert not stage.rulings("wh.flee")
    assert stage.act("A", "wh.fight", "A2", dice=[3, 3]).verdict("wh.flee")


def test_in_the_7th_edition_each_combat_is_finished_first():
    assert two_combats(SEVENTH).act("A", "wh.fight", "A1", dice=[6, 6, 3, 3]).verdict("wh.flee")


def test_a_pursued_unit_loses_its_standard():
    stage = combat(unit("A1", ROCKS, 10), unit("B1", but(DUMMIES, "standard"), 5))
    stage.act("A", "wh.fight", dice=[6, 6, 5, 5]).act("A", "wh.pursue", dice=[1, 1])
    assert "standard-lost" in stage.table.pieces["B1"].conditions


def test_a_unit_that_is_wiped_out_loses_its_standard():
    stage = combat(unit("A1", MILITIA), unit("B1", but(DUMMIES, "standard")))
    assert stage.act("A", "wh.fight", dice=[4, 4]).verdict("wh.capture")


def test_a_unit_whose_foes_all_fall_in_the_first_phase_may_overrun():
    for state, offers in ({}, ["wh.overrun"]), ({"fought": True}, []):
        stage = combat(unit("A1", MILITIA, **state), unit("B1", DUMMIES)).act("A", "wh.fight", dice=[4, 4])
        assert open_offers(stage, "A") == offers


def duel(dice, own=CAPTAIN):
    foe = unit("B1", led(ROCKS), 5, files=4)
    host, hero = joined(unit("A1", ROCKS, 4, files=5), unit("A2", own))
    return (
        combat(host, foe, hero)
        .act("A", "wh.fight", challenger="A2")
        .act("B", "wh.accept-challenge", duellist="B1/champion", dice=dice)
    )


def test_overkill_in_a_challenge_scores():
    stage = duel([3] * 6)
    assert parts(stage.rulings("wh.combat-score")[0]) == {
        "wounds-caused": 1,
        "overkill": 2,
        "outnumbering": 1,
    }


def test_overkill_scores_5_at_most():
    stage = duel([3] * 16, but(CAPTAIN, A=8))
    assert parts(stage.rulings("wh.combat-score")[0])["overkill"] == 5


def test_a_challenge_goes_on_until_one_dies():
    stage = duel(misses(5))
    stage.given(PhaseBegan("combat")).act("A", "wh.fight", dice=misses(5))
    assert [ruling.inputs["target"] for ruling in stage.rulings("wh.who-fights")] == [
        ("B1", "champion"),
        "A2",
    ]


def test_who_refuses_a_challenge_lends_neither_blows_nor_leadership():
    host, coward = joined(unit("B1", DUMMIES, 4, files=5), unit("B2", CAPTAIN, general=True))
    stage = combat(unit("A1", but(CAPTAIN, "battle-standard", US=6)), host, coward).act(
        "A", "wh.fight", challenger="A1"
    )
    stage.act("B", "wh.accept-challenge", duellist="refuse", dice=[*misses(3), 1, 1])
    assert (stage.verdict("wh.challenge"), verdicts(stage, "wh.who-fights")) == (False, [3])
    assert parts(stage.rulings("wh.break-test")[0])["leadership"] == 7


def test_a_lone_model_must_accept():
    stage = combat(unit("A1", CAPTAIN, charged=True), unit("B1", CAPTAIN))
    assert stage.act("A", "wh.fight", challenger="A1", dice=misses(6)).verdict("wh.challenge") is True


def test_a_narrower_winner_widens_by_two_files_a_side():
    stage = combat(unit("A1", ROCKS, 20), unit("B1", ROCKS, 10, files=10)).act("A", "wh.fight")
    assert stage.act("A", "wh.lap-round", move="widen").table.pieces["A1"].files == 9


def test_a_winner_as_wide_as_its_foe_laps_round_with_four_models():
    stage = combat(unit("A1", but(MILITIA, "unbreakable"), 20), unit("B1", ROCKS, 10))
    stage.act("A", "wh.fight", dice=misses(5)).act("A", "wh.lap-round", move="lap-round").given(
        PhaseBegan("combat")
    )
    assert count_of(stage, "A1") == 9
    score = parts(stage.act("A", "wh.fight", dice=misses(9)).rulings("wh.combat-score")[0])
    assert (score["ranks"], score.get("flank-attack"), score.get("rear-attack")) == (2, 1, None)


def test_lapping_models_go_back_after_a_defeat():
    stage = combat(unit("A1", ROCKS, 9, fought=True, lapping=4), unit("B1", ROCKS, 20)).act("A", "wh.fight")
    assert "lapping" not in stage.table.pieces["A1"].conditions


def test_nobody_laps_round_in_the_7th_edition():
    assert (
        open_offers(
            combat(unit("A1", ROCKS, 20), unit("B1", ROCKS, 10), settings=SEVENTH).act("A", "wh.fight"), "A"
        )
        == []
    )
