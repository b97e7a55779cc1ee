"""Three players in one combat, and who dispels. All have Ld 7; B has flails."""

from collections import Counter
from fractions import Fraction

import pytest
from msgspec.structs import replace

from schiri_events.outcomes import PhaseBegan, TurnBegan, Withdrew
from schiri_events.reasons import Declared, Ruled
from schiri_events.values import INCH, Pose
from schiri_rules.warhammer.happenings import ChoosingDispeller, FirstRoundWeapons
from schiri_rules.warhammer.procedures.pursuit import aftermath
from schiri_rules.warhammer.troops.samples import SPEARMEN
from schiri_rules.warhammer.troops.vocabulary import Weapon
from tests.rules.warhammer.field import apart, at, choices, facing_it, offered, piece, troops
from tests.rules.warhammer.scenarios.treasure_hunt.hunting import BOTH_MODES, holder, hunt

BARE = replace(SPEARMEN, weapons=())
A = troops("A1", at(24, 12), 5, BARE)
B = facing_it("B1", A, 0, offset=-500, models=5, kind=replace(BARE, weapons=(Weapon.FLAIL,)))
C = facing_it("C1", A, 0, offset=500, models=5, kind=BARE)
ALL_TOUCH = [("A1", "B1"), ("A1", "C1"), ("B1", "C1")]
C_BEHIND = troops("C1", Pose(A.pose.x, A.pose.y - 200, 0), 5, BARE)


def breaks(unit, *units, fights=ALL_TOUCH, dice=(5, 3), **options):
    game = hunt(*(units or (A, B, C)), fights=fights, **options)
    return game.run(lambda ref: aftermath(ref, ["A1", "B1", "C1"], [unit]), dice=dice)


def tries(game, side, *dice):
    return game.act(side, "hunt.pursue", choice="test-to-pursue", dice=dice)


@BOTH_MODES
@pytest.mark.parametrize(
    ("active", "fleeing", "pursuer"), [("A", "A1", "B"), ("A", "B1", "A"), ("C", "B1", "C"), ("C", "C1", "A")]
)
def test_the_active_player_may_pursue_or_the_next_if_his_own_unit_flees(mode, active, fleeing, pursuer):
    game = breaks(fleeing, active=active, mode=mode)
    assert game.verdict("hunt.pursuit") == pursuer
    assert [side for side in "ABC" if offered(game, side, "hunt.pursue")] == [pursuer]


def test_a_next_player_who_does_not_touch_the_fleeing_unit_is_skipped():
    assert breaks("A1", fights=ALL_TOUCH[1:]).verdict("hunt.pursuit") == "C"


@BOTH_MODES
def test_on_a_passed_test_it_pursues_out_of_contact_with_the_third_and_nobody_else_does(mode):
    game = tries(breaks("A1", mode=mode), "B", 3, 4, 4, 4)
    assert game.verdict("hunt.pursuit") is True and [
        r.inputs["unit"] for r in game.rulings("wh.pursuit")
    ] == ["B1"]
    assert (piece(game, "A1").removed, piece(game, "C1").engaged) == ("caught", ())


def test_it_may_stay_without_a_test_unless_a_setting_says_otherwise():
    game = breaks("A1").act("B", "hunt.pursue", choice="stay")
    assert not game.rulings("hunt.third-party") and piece(game, "B1").engaged == ("C1",)
    forced = breaks("A1", dice=[5, 3, 4, 4, 3, 4], settings={"pursuer-must-test": True})
    assert forced.verdict("hunt.third-party") is True


def test_with_no_steady_third_player_the_usual_pursuit_applies():
    game = breaks("A1", fights=ALL_TOUCH[:1])
    assert not game.rulings("hunt.pursuit") and choices(game, "B", "wh.pursue") == ["A1", "hold-back"]


@pytest.mark.parametrize("applies", [False, True])
def test_a_third_player_further_down_the_chain_counts_only_by_a_setting(applies):
    chain = [("A1", "B1"), ("B1", "A2"), ("A2", "C1")]
    game = breaks(
        "A1",
        A,
        B,
        C,
        troops("A2", at(30, 30)),
        fights=chain,
        mode="table",
        settings={"any-linked-combat": applies},
    )
    assert bool(game.rulings("hunt.pursuit")) is applies


@BOTH_MODES
@pytest.mark.parametrize(("roll", "ready"), [((3, 4), True), ((4, 4), False)])
def test_on_a_failed_test_it_turns_on_the_third_whose_test_says_who_charges(mode, roll, ready):
    game = tries(breaks("A1", mode=mode), "B", 4, 4, *roll)
    assert (game.verdict("hunt.pursuit"), game.verdict("hunt.third-party")) == (False, ready)
    assert ("strikes-first" in piece(game, "B1").conditions) is not ready
    assert game.verdict("hunt.no-first-round-weapons") and not game.rulings("wh.pursuit")


@pytest.mark.parametrize("roll", [(3, 4), (4, 4)])
def test_either_way_neither_gets_a_first_round_weapon_effect(roll):
    game = tries(breaks("A1"), "B", 4, 4, *roll)
    asked = [FirstRoundWeapons(name) for name in ("B1", "C1", "B9")]
    for weapons in asked:
        game.run(lambda ref, weapons=weapons: ref.announce(weapons))
    assert [weapons.allowed for weapons in asked] == [False, False, True]


def test_if_they_are_apart_the_attacker_moves_into_contact_unless_a_setting_keeps_it_put():
    given, fights = (A, facing_it("B1", A, 0, models=5), C_BEHIND), ALL_TOUCH[:2]
    game = tries(breaks("B1", *given, fights=fights), "A", 4, 4, 3, 4)
    assert piece(game, "A1").engaged == ("C1",) and game.verdict("hunt.third-party") is True
    game = tries(
        breaks("A1", *given, fights=fights, dice=(1, 1), settings={"close-in-on-third": False}), "B", 4, 4
    )
    assert game.verdict("hunt.third-party") == "out-of-reach" and not piece(game, "B1").engaged


def test_closing_in_takes_the_shortest_way_and_gives_no_reaction():
    flank = troops("C1", Pose(A.pose.x + 600, A.pose.y - 450, 27000), 5, BARE)
    game = breaks("A1", A, facing_it("B1", A, 0, models=5), flank, fights=ALL_TOUCH[:2], dice=(6, 5))
    tries(game, "B", 4, 4, 4, 4)
    assert (piece(game, "B1").engaged, apart(game, "B1", "C1")) == (("C1",), 0)
    assert abs(piece(game, "B1").pose.y - A.pose.y) < INCH and not game.rulings("wh.react")


def test_known_chances_with_leadership_seven():
    ways = Counter(one + two for one in range(1, 7) for two in range(1, 7))
    chances = Counter()
    throws = [(first, second) for first in ways for second in (ways if first > 7 else [None])]
    for own, theirs in throws:
        rolls = [own // 2, own - own // 2, *((theirs // 2, theirs - theirs // 2) if theirs else (1, 1))]
        game = tries(breaks("A1", mode="table"), "B", *rolls)
        outcome = game.verdict("hunt.pursuit"), "strikes-first" in piece(game, "B1").conditions
        chances[outcome] += Fraction(ways[own], 36) * (Fraction(ways[theirs], 36) if theirs else 1)
    assert chances == {
        (True, False): Fraction(84, 144),
        (False, True): Fraction(25, 144),
        (False, False): Fraction(35, 144),
    }


def test_the_example_of_the_scenario_text_at_the_table_records_who_touched_whom():
    game = hunt(A, B, C, carrier="A1", mode="table").act("A", "wh.report-broken", unit="A1")
    game.act("A", "wh.who-touches", **{"touching-A1": ["B1", "C1"]})
    game.act("A", "kernel.facts", dice=[5, 3], **{"touching-B1": ["C1"], "touching-C1": []})
    assert [event.value for event in game.events if isinstance(event, Declared)] == [("C1",), ()]
    assert holder(game) is None and game.rulings("wh.flee")[0].inputs["distance"].length == 8 * INCH
    assert game.rulings("hunt.who-fights")[0].inputs["units"] == ("A1", "B1", "C1")
    tries(game, "B", 5, 4, 6, 4)
    tests = [
        (e.rule, e.inputs["leadership"], e.inputs["roll"])
        for e in game.events
        if isinstance(e, Ruled) and "roll" in e.inputs
    ]
    assert tests == [("hunt.pursuit", 7, 9), ("hunt.third-party", 7, 10)]
    assert piece(game, "B1").conditions["strikes-first"] == "C1"


def test_a_combat_is_fought_only_in_the_turn_of_a_player_in_it():
    for active, fought in ("A", False), ("B", True), ("C", True):
        game = hunt(B, C, fights=ALL_TOUCH[2:], active=active).act(active, "wh.end-phase")
        assert (game.table.phase == "combat") is fought


def dispeller(caster, *targets, given=(), **options):
    spell = ChoosingDispeller(caster, targets)
    game = hunt(*given, players=4, **options).run(lambda ref: ref.announce(spell))
    return spell.dispeller, next(event.rule for event in game.events if isinstance(event, Ruled))


@BOTH_MODES
def test_a_spell_without_an_enemy_target_is_dispelled_by_the_next_player(mode):
    assert dispeller("A", mode=mode) == dispeller("A", "A", mode=mode) == ("B", "hunt.dispel-general")
    assert dispeller("D", mode=mode) == ("A", "hunt.dispel-general")
    assert dispeller("A", given=[Withdrew("B")], mode=mode) == ("C", "hunt.dispel-general")


@BOTH_MODES
def test_a_spell_at_an_enemy_is_dispelled_by_its_owner(mode):
    assert dispeller("A", "D", mode=mode) == ("D", "hunt.dispel-target")
    assert dispeller("A", "D", "C", mode=mode) == ("C", "hunt.dispel-target")
    assert dispeller("A", "D", "C", mode=mode, settings={"two-targets": "first-target"})[0] == "D"


def test_at_the_table_anyone_can_ask_who_dispels():
    game = hunt(mode="table")
    assert game.act("C", "wh.who-dispels", targets=[]).verdict("hunt.dispel-general") == "B"
    assert game.act("A", "wh.who-dispels", targets=["C"]).verdict("hunt.dispel-target") == "C"


@pytest.mark.parametrize(("roll", "first", "blows"), [((6, 4), "B1", [4, 3, 1]), ((3, 4), "C1", [1, 4, 3])])
def test_the_example_goes_on_with_b_striking_first_at_strength_three_unless_c_passed(roll, first, blows):
    quicker = replace(C, profile=replace(C.profile, stats=C.profile.stats | {"I": 4}))
    game = tries(breaks("A1", A, B, quicker), "B", 5, 4, *roll).given(TurnBegan(1, "B"), PhaseBegan("combat"))
    game.act("B", "wh.fight", dice=blows)
    assert game.verdict("wh.strike-order") == first
    assert (game.verdict("wh.to-wound"), game.rulings("wh.to-wound")[0].inputs["strength"]) == (0, 3)


@pytest.mark.parametrize(
    ("mode", "reminders"),
    [("table", {"hunt.remember-combat": "A", "hunt.remember-dispel": "B"}), ("screen", {})],
)
def test_at_the_table_the_status_says_who_fights_and_who_dispels(mode, reminders):
    status = hunt(A, mode=mode).game.outlook().status
    assert {line.key: line.args["side"] for line in status if "remember" in line.key} == reminders
