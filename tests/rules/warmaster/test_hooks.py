"""The hooks that all games share, as Warmaster announces and asks them."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from schiri_events.outcomes import PhaseBegan, TurnBegan
from schiri_events.proceedings import Casualties
from schiri_events.reasons import Ruled
from schiri_rules.bots.simulation import Simulation
from schiri_rules.kernel.hooks import (
    Adjusting,
    Casting,
    Charging,
    Deploying,
    GameEnding,
    GameStarted,
    Leaving,
    MoveEnded,
    Moving,
    RoundEnded,
    Shooting,
    TableSet,
    TurnEnding,
    TurnStarted,
)
from schiri_rules.kernel.offers import Offer
from schiri_rules.kernel.rulebook import Rulebook
from schiri_rules.kit.warmaster import Cast, ChargeOnInitiative, Fight, Order, Shoot
from schiri_rules.warmaster.happenings import UnitLeaving, UnitMoved
from schiri_rules.warmaster.scenarios import hill
from tests.rules.warmaster.support import (
    FIGHT,
    ORDER,
    PASS,
    SHOOT,
    at,
    battle,
    drag,
    march,
    offered,
    opening,
    unit,
)

NIGHT = "hill.length"
CHARGE, EVADE, WALK = "wm.initiative-charge", "wm.evade-enemy", "wm.move-character"
GENERAL = unit("A1", "Marshal", 90, 10)


def hill_with(rules):
    return replace(hill.SCENARIO, rules=Rulebook(hill.SCENARIO.rules, rules))


def listening(*happenings):
    rules, heard = Rulebook(), []

    @rules.on(*happenings)
    async def note(ref, happening):
        heard.append(happening)

    return hill_with(rules), heard


def banning(*attempts, pieces=None, from_round=2):
    rules = Rulebook()
    rules.forbids(*attempts, rule=NIGHT)(
        lambda table, attempt: table.round >= from_round and (pieces is None or attempt.piece in pieces)
    )
    return hill_with(rules)


def barred(game, kind, piece):
    return [entry.rule for entry in game.menu("A").barred if (entry.kind, entry.subject) == (kind, piece)]


@pytest.mark.parametrize("mode", ["screen", "table"])
def test_a_whole_game_announces_its_course_in_order(mode):
    scenario, heard = listening(GameStarted, TableSet, TurnStarted, TurnEnding, RoundEnded, GameEnding)
    first, second = Simulation(scenario, 1, 2, mode, settings={"rounds": 2}).play().history.table.order
    turns = [
        TurnStarted(first, opens_round=True),
        TurnEnding(first),
        TurnStarted(second),
        TurnEnding(second, closes_round=True),
    ]
    assert heard == [GameStarted(), TableSet(), *turns, RoundEnded(1), *turns, RoundEnded(2), GameEnding()]


@pytest.mark.parametrize("mode", ["screen", "table"])
def test_a_whole_game_announces_every_loss_and_on_screen_its_moves(mode):
    scenario, heard = listening(MoveEnded, Leaving, UnitMoved, UnitLeaving)
    pieces = Simulation(scenario, 1, 2, mode).play().history.table.pieces

    def named(kind):
        return [getattr(each, "piece", None) or each.unit for each in heard if type(each) is kind]

    gone = {piece.id for piece in pieces.values() if piece.removed}
    assert gone and gone <= set(named(Leaving))
    assert {pieces[piece].kind for piece in named(MoveEnded)} == (
        {"unit", "character"} if mode == "screen" else set()
    )
    for own, shared in (UnitMoved, MoveEnded), (UnitLeaving, Leaving):
        assert named(own) == [piece for piece in named(shared) if pieces[piece].kind == "unit"]


def test_the_table_is_set_when_the_zones_are_marked_and_nobody_is_deployed():
    rules, seen = Rulebook(), []

    @rules.on(TableSet)
    async def look(ref, _):
        seen.append((len(ref.table.zones), {piece.pose for piece in ref.table.pieces_of("A")}))

    Simulation(hill_with(rules), 1, 2, "screen").play(12)
    assert seen == [(2, {None})]


def test_a_unit_and_the_character_that_dies_with_it_leave_from_where_they_stood():
    rules, seen = Rulebook(), []

    @rules.on(Leaving)
    async def look(ref, leaving):
        seen.append((leaving.piece, ref.table.pieces[leaving.piece].pose.point))

    joined = unit("A2", "Captain", 90, 28, joined="A4")
    game = battle(unit("A4", "Billmen", 90, 30), joined, scenario=hill_with(rules))
    game.run(lambda ref: ref.announce(Adjusting(Casualties("A4", 3))))
    assert seen == [("A4", (9000, 3000)), ("A2", (9000, 2800))]


BILLMEN, ARBALESTS = unit("A4", "Billmen", 90, 30), unit("A4", "Arbalests", 90, 30)
NEAR, IN_CONTACT = unit("B4", "Raiders", 90, 45), unit("B4", "Raiders", 90, 32)
WIZARD = unit("A4", "Adept", 90, 30)


@pytest.mark.parametrize(
    ("attempts", "phase", "kind", "pieces"),
    [
        ([Moving], "command", ORDER, [BILLMEN]),
        ([Moving], "command", EVADE, [BILLMEN, NEAR]),
        ([Moving], "command", WALK, [WIZARD]),
        ([Moving], "command", "wm.home", [unit("A4", "Dusk Wings", 90, 80)]),
        ([Moving], "command", "wm.move-unit", [unit("A4", "Billmen", 90, 30, may_move=True)]),
        ([Charging], "command", CHARGE, [BILLMEN, NEAR]),
        ([Moving, Charging], "command", ORDER, [BILLMEN, NEAR]),
        ([Moving, Charging], "whole-turn", "wm.roll-order", [BILLMEN]),
        ([Shooting], "shooting", SHOOT, [ARBALESTS, NEAR]),
        ([Casting], "shooting", "wm.cast", [WIZARD, NEAR]),
        ([Order], "command", ORDER, [BILLMEN]),
        ([Shoot], "shooting", SHOOT, [ARBALESTS, NEAR]),
        ([Cast], "shooting", "wm.cast", [WIZARD, NEAR]),
        ([Fight], "combat", FIGHT, [BILLMEN, IN_CONTACT]),
    ],
)
def test_a_ban_from_round_two_greys_the_offer_out_though_no_piece_has_changed(attempts, phase, kind, pieces):
    mode = "table" if phase == "whole-turn" else "screen"
    game = battle(GENERAL, *pieces, phase=phase, mode=mode, scenario=banning(*attempts, pieces=["A4"]))
    before = dict(game.table.pieces)
    assert isinstance(game.offer("A", kind, "A4"), Offer) and not barred(game, kind, "A4")
    game.game.history.append(TurnBegan(2, "A"))
    game.game.history.append(PhaseBegan(phase))
    game.game.forget_menus()
    assert game.table.pieces == before
    assert barred(game, kind, "A4") == [NIGHT] and game.refusal("A", kind, "A4") == NIGHT


def test_a_unit_that_may_not_move_may_still_charge():
    game = battle(GENERAL, BILLMEN, NEAR, round=2, scenario=banning(Moving))
    assert game.refusal("A", ORDER, "A4", path=[at(70, 30)]) == drag(game, "A4", 70, 30).rule == NIGHT
    assert game.act("A", ORDER, "A4", dice=PASS, target="B4").table.pieces["A4"].engaged == ("B4",)


def test_a_unit_that_may_not_charge_may_still_move():
    game = battle(GENERAL, BILLMEN, NEAR, round=2, scenario=banning(Charging))
    assert game.refusal("A", ORDER, "A4", target="B4") == NIGHT
    assert march(game, "A4", 80, 30).verdict("wm.move")


def test_a_brigade_does_not_take_along_a_unit_that_may_not_move():
    mate = unit("A5", "Billmen", 102, 30)
    game = battle(GENERAL, BILLMEN, mate, round=2, scenario=banning(Moving, pieces=["A5"]))
    assert game.refusal("A", ORDER, "A4", path=[at(90, 35)], brigade=["A5"]) == NIGHT


@pytest.mark.parametrize("attempt", [Shooting, Shoot])
def test_everyone_shoots_leaves_out_a_banned_unit(attempt):
    other, scenario = unit("A5", "Arbalests", 104, 30), banning(attempt, pieces=["A4"])
    game = battle(ARBALESTS, other, NEAR, phase="shooting", round=2, scenario=scenario)
    game.act("A", "wm.shoot-all", dice=[1, 1, 1])
    assert [ruling.inputs["unit"] for ruling in game.rulings("wm.shoot")] == ["A5"]


@pytest.mark.parametrize(("round", "dice"), [(1, [1, 1, 1]), (2, [])])
def test_a_banned_unit_does_not_shoot_at_a_charger(round, dice):
    game = battle(BILLMEN, unit("B4", "Slingers", 90, 45), round=round, scenario=banning(Shooting))
    assert bool(game.act("A", CHARGE, "A4", dice=dice).rulings("wm.closing-fire")) is bool(dice)


@pytest.mark.parametrize("attempt", [Charging, ChargeOnInitiative])
def test_slayers_that_may_not_charge_do_not_hold_up_the_phase(attempt):
    slayers = unit("A4", "Oathbound", 90, 30)
    assert not offered(battle(slayers, NEAR, scenario=banning(attempt)), "A", "wm.end-command")
    assert offered(battle(slayers, NEAR, round=2, scenario=banning(attempt)), "A", "wm.end-command")


def test_a_combat_that_may_not_be_fought_does_not_hold_up_the_turn():
    game = battle(BILLMEN, IN_CONTACT, phase="combat", round=2, scenario=banning(Fight))
    assert game.settle().table.active == "B"


def test_a_piece_that_may_be_deployed_nowhere_is_greyed_out_and_stays_off_the_table():
    scenario = banning(Deploying, pieces=["A4"], from_round=0)
    game = opening(SimpleNamespace(SCENARIO=scenario, LAYOUT=hill.LAYOUT), dice=[6, 1])
    game.act("A", "hill.pick-edge")
    if not offered(game, "A", "wm.deploy-rest"):
        game.act("B", "wm.deploy-rest")
    assert barred(game, "wm.deploy-piece", "A4") == [NIGHT] and game.offer("A", "wm.deploy-piece", "A5")
    game.act("A", "wm.deploy-rest")
    assert [piece.id for piece in game.table.pieces.values() if piece.removed] == ["A4"]
    assert game.verdict(NIGHT) is False


@pytest.mark.parametrize(
    ("mode", "style"),
    [
        ("screen", "first"),
        ("screen", "objective"),
        ("screen", "random"),
        ("table", "first"),
        ("table", "objective"),
    ],
)
def test_a_game_ends_though_everything_is_banned_from_round_two(mode, style):
    scenario = banning(Moving, Charging, Shooting, Casting)
    history = Simulation(scenario, 2, 2, mode, style, settings={"rounds": 3}).play().history
    night = history.events[history.events.index(TurnBegan(2, history.table.order[0])) :]
    ruled = {event.rule for event in night if isinstance(event, Ruled)}
    assert history.table.result and ruled.isdisjoint({"wm.order", "wm.move", "wm.shoot", "wm.magic"})
