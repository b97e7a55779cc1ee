import pytest
from msgspec.structs import replace

from schiri_events.outcomes import Dropped
from schiri_events.values import INCH, Pose
from schiri_rules.kernel.offers import Draft
from schiri_rules.warhammer.happenings import CombatLost
from schiri_rules.warhammer.procedures.adjustments import take_losses
from schiri_rules.warhammer.procedures.flight import flee
from schiri_rules.warhammer.procedures.pursuit import aftermath
from schiri_rules.warhammer.procedures.removal import destroy
from schiri_rules.warhammer.scenarios.treasure_hunt.treasure import CHEST
from schiri_rules.warhammer.troops.samples import BRUTES, CAPTAIN, TRACKERS
from schiri_rules.warhammer.troops.vocabulary import Trait
from tests.rules.warhammer.field import MOVE, ahead, at, facing_it, offered, piece, troops
from tests.rules.warhammer.scenarios.treasure_hunt.hunting import BOTH_MODES, holder, hunt, next_turn_of

BEARERS = troops("A1", at(10, 26), 10)
CENTRE = Pose(BEARERS.pose.x, BEARERS.pose.y - 100)


def lose(game, models):
    return game.run(lambda ref: take_losses(ref, piece(game, "A1"), models))


@BOTH_MODES
@pytest.mark.parametrize(("lost", "keeps"), [(5, True), (6, False)])
def test_a_carrier_drops_the_treasure_below_unit_strength_five(mode, lost, keeps):
    game = lose(hunt(BEARERS, carrier="A1", mode=mode), lost)
    assert game.verdict("hunt.carry-strength") is keeps and holder(game) == ("A1" if keeps else None)


def test_a_hero_who_leaves_takes_his_strength_along_but_not_the_treasure():
    for models, keeper in (5, "A1"), (4, None):
        given = replace(BEARERS, models=models, guests=1), troops("A2", None, 1, CAPTAIN, carrier="A1")
        assert holder(hunt(*given, carrier="A1").act("A", "wh.leave", "A2")) == keeper


def test_a_carrier_moves_but_does_not_march():
    assert (
        hunt(BEARERS, carrier="A1").act("A", "wh.move", "A1", route=ahead(BEARERS, MOVE)).verdict("wh.move")
    )
    assert (
        hunt(BEARERS, carrier="A1").refusal("A", "wh.move", "A1", route=ahead(BEARERS, MOVE + 1))
        == "hunt.no-march"
    )
    assert hunt(BEARERS, carrier="A1").refusal("A", "wh.move", "A1", ahead="march") == "hunt.no-march"


def test_a_drag_of_the_carrier_stops_at_its_move_and_says_why():
    preview = hunt(BEARERS, carrier="A1").preview("A", "wh.move", "A1", Draft(target=at(10, 34).point))
    assert (preview.used, preview.rule) == (MOVE, "hunt.no-march")


def test_carrying_skirmishers_do_not_run_and_carrying_flyers_walk():
    for unit in (
        troops("A1", at(10, 26), 5, TRACKERS),
        troops("A1", at(10, 26), 2, BRUTES, traits=[Trait.FLY]),
    ):
        assert (
            hunt(unit, carrier="A1").refusal("A", "wh.move", "A1", route=ahead(unit, 7 * INCH))
            == "hunt.no-march"
        )


def test_at_the_table_the_status_line_says_that_the_carrier_may_not_march():
    assert "hunt.status-carried" in [
        line.key for line in hunt(BEARERS, carrier="A1", mode="table").game.outlook().status
    ]


@pytest.mark.parametrize("may", [True, False])
def test_whether_a_carrier_may_charge_is_a_setting(may):
    game = hunt(
        BEARERS,
        facing_it("B1", BEARERS, MOVE),
        carrier="A1",
        phase="charges",
        settings={"carrier-may-charge": may},
    )
    assert offered(game, "A", "wh.charge", "A1") is may


def test_a_frenzied_carrier_need_not_charge():
    given = troops("A1", at(10, 26), traits=[Trait.FRENZY]), facing_it("B1", BEARERS, MOVE)
    assert hunt(*given, carrier="A1", phase="charges").act("A", "wh.end-phase").table.phase == "movement"


def test_a_fleeing_carrier_drops_the_treasure_at_its_centre_before_it_moves():
    game = hunt(BEARERS, carrier="A1").run(lambda ref: flee(ref, "A1", "panic"), dice=[2, 2])
    assert game.verdict("hunt.drop") and Dropped("A1", "treasure", CENTRE) in game.events


@BOTH_MODES
def test_a_destroyed_carrier_drops_it(mode):
    game = hunt(BEARERS, carrier="A1", mode=mode).run(lambda ref: destroy(ref, "A1", "wiped-out"))
    assert game.verdict("hunt.drop") and holder(game) is None


def test_at_the_table_reports_of_flight_and_of_breaking_drop_it():
    assert (
        hunt(BEARERS, carrier="A1", mode="table").act("B", "wh.report-flight", unit="A1").verdict("hunt.drop")
    )
    game = hunt(BEARERS, carrier="A1", mode="table").act("A", "wh.report-broken", unit="A1")
    assert game.act("A", "wh.who-touches").verdict("hunt.drop")


@pytest.mark.parametrize("drops", [False, True])
def test_beaten_undead_drop_it_only_by_a_setting(drops):
    game = hunt(
        troops("A1", at(10, 26), traits=[Trait.UNDEAD]), carrier="A1", settings={"drop-when-beaten": drops}
    )
    assert (holder(game.run(lambda ref: ref.announce(CombatLost("A1")))) is None) is drops


LYING = replace(CHEST, pose=Pose(BEARERS.pose.x, BEARERS.pose.y + 100 + 2 * INCH + INCH // 2))


@pytest.mark.parametrize(
    ("models", "length", "takes"), [(5, 2 * INCH, True), (5, 2 * INCH - 4, False), (4, 2 * INCH, False)]
)
def test_a_unit_of_strength_five_that_ends_its_move_on_the_treasure_takes_it(models, length, takes):
    game = hunt(replace(BEARERS, models=models), LYING).act(
        "A", "wh.move", "A1", route=ahead(BEARERS, length)
    )
    assert (holder(game) == "A1") is takes


def test_the_dropped_treasure_blocks_nothing():
    game = hunt(BEARERS, LYING).act("A", "wh.move", "A1", route=ahead(BEARERS, 2 * MOVE))
    assert game.verdict("wh.march") and holder(game) is None


@pytest.mark.parametrize("takes", [False, True])
def test_pursuers_take_it_only_by_a_setting(takes):
    game = hunt(
        BEARERS,
        facing_it("B1", BEARERS, 0),
        LYING,
        fights=[("A1", "B1")],
        settings={"pursuers-pick-up": takes},
    )
    game.run(lambda ref: aftermath(ref, ["A1", "B1"], ["B1"]), dice=[6, 6])
    assert (holder(game.act("A", "wh.pursue", choice="B1", dice=[1, 2])) == "A1") is takes


@pytest.mark.parametrize("allowed", [False, True])
def test_handing_over_is_a_setting(allowed):
    game = hunt(BEARERS, facing_it("A2", BEARERS, 0), carrier="A1", settings={"handing-over": allowed})
    assert offered(game, "A", "hunt.hand-over") is allowed
    assert not allowed or holder(game.act("A", "hunt.hand-over")) == "A2"


def walk_south(x, length, carrier="A1", **options):
    """The front starts an inch from the table's edge."""
    unit = troops("A1", Pose(int(x * INCH), INCH + 100, 18000))
    return hunt(unit, carrier=carrier, **options), [[unit.pose.x, unit.pose.y - length, 18000]]


@pytest.mark.parametrize(("length", "wins"), [(INCH, False), (INCH + 4, True)])
def test_any_part_of_the_carrier_over_the_edge_of_its_zone_wins(length, wins):
    game, route = walk_south(10, length)
    result = game.act("A", "wh.move", "A1", route=route).table.result
    assert (result and (result.rule, result.winners)) == (("hunt.victory", ("A",)) if wins else None)


def test_the_other_edge_of_the_zone_does_too():
    game = hunt(troops("A1", at(2, 9, 270)), carrier="A1").act("A", "wh.move", "A1", ahead="walk")
    assert game.table.result.winners == ("A",)


def test_nobody_else_leaves_and_the_carrier_nowhere_else():
    for x, carrier in (10, None), (17.5, "A1"):
        game, route = walk_south(x, 2 * INCH, carrier)
        assert game.refusal("A", "wh.move", "A1", route=route) == "wh.leave-table"


@pytest.mark.parametrize(("length", "wins"), [(INCH + 390, False), (INCH + 400, True)])
def test_a_setting_asks_for_the_whole_unit(length, wins):
    game, route = walk_south(10, length, settings={"wholly-off-table": True})
    assert bool(game.act("A", "wh.move", "A1", route=route).table.result) is wins


def test_at_the_table_the_carrier_goes_home_in_a_later_turn_than_it_picked_the_treasure_up():
    game = hunt(BEARERS, CHEST, mode="table").act("A", "hunt.pick-up", "A1")
    assert game.verdict("hunt.no-march") and game.refusal("A", "wh.report-exit") == "hunt.pick-up"
    assert next_turn_of(game, "A").act("A", "wh.report-exit", "A1").verdict("hunt.victory")


@BOTH_MODES
@pytest.mark.parametrize(("round", "over"), [(19, False), (20, True)])
def test_the_game_is_drawn_after_twenty_rounds(mode, round, over):
    game = hunt(BEARERS, carrier="A1", mode=mode, round=round, active="C")
    result = game.act("C", "wh.end-turn" if mode == "table" else "wh.end-phase").table.result
    assert (result and (result.rule, result.winners)) == (("hunt.length", ()) if over else None)


def test_a_setting_lets_the_holder_win_then():
    game = hunt(BEARERS, carrier="A1", round=20, active="C", settings={"holder-wins": True})
    assert game.act("C", "wh.end-phase").table.result.winners == ("A",)


def test_the_game_is_drawn_once_no_army_could_carry_the_treasure():
    game = hunt(mode="table", active="C")
    for unit in "A9", "B9", "C9":
        game.act("C", "wh.report-losses", unit=unit, lost=1)
    assert game.act("C", "wh.end-turn").table.result.rule == "hunt.length"


def test_a_player_without_models_is_skipped_and_the_last_one_wins():
    game = hunt(mode="table").act("A", "wh.report-destroyed", unit="B9")
    assert game.act("A", "wh.end-turn").table.active == "C"
    result = game.act("A", "wh.report-destroyed", unit="C9").table.result
    assert (result.rule, result.winners) == ("hunt.last-army", ("A",))


def test_turns_that_nobody_entered_are_caught_up_in_one_go():
    game = hunt(mode="table").act("C", "wh.catch-up", side="C")
    assert (game.table.round, game.table.active) == (1, "C")
    game.act("A", "wh.catch-up", side="B", rounds=2)
    assert (game.table.round, game.table.active) == (4, "B")
