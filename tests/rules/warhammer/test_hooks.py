"""The hooks that every base game has, shown on a pitched battle that is written with the kit alone."""

from dataclasses import replace

import pytest

from schiri_events.outcomes import Engaged, OrderSet, PhaseBegan, TurnBegan
from schiri_events.reasons import Acted
from schiri_rules import kit
from schiri_rules.bots.simulation import Simulation
from schiri_rules.kernel.staging import Stage
from schiri_rules.kit import INCH, Rulebook, Zone, ZoneMarked, warhammer
from schiri_rules.warhammer.scenarios.treasure_hunt import SCENARIO as HUNT
from schiri_rules.warhammer.scenarios.treasure_hunt.treasure import CHEST
from schiri_rules.warhammer.screen.combat import Fight
from schiri_rules.warhammer.screen.movement.moves import Move
from schiri_rules.warhammer.screen.shooting.phase import Shoot
from schiri_rules.warhammer.troops.samples import ARCHERS, MAGE
from tests.rules.warhammer.field import at, facing_it, troops

BAN = "wh.impasse"
battle = Rulebook(warhammer.deploying_in_turn())
battle.forbids(warhammer.Placing, rule=BAN)(warhammer.outside_the_zone)


@battle.on(kit.GameStarted)
async def face_each_other(ref, _):
    ref.record(OrderSet(ref.table.sides))
    for side, y in ("A", 0), ("B", 24):
        ref.record(ZoneMarked(Zone(side, 0, y * INCH, 48 * INCH, 12 * INCH, side)))
    await warhammer.begin_deployment(ref, ref.table.sides)


@battle.on(warhammer.ArmiesStand)
async def begin(ref, _):
    warhammer.open_first_turn(ref)


@battle.on(kit.RoundEnded)
async def three_rounds(ref, ended):
    if ended.round == 3:
        await warhammer.end_game(ref, "wh.turn", ())


def pitched(*more):
    return warhammer.scenario("battle", rules=Rulebook(*more, battle), layout=warhammer.lay_out(48, 36))


def listening(*happenings):
    rules, heard = Rulebook(), []

    @rules.on(*happenings)
    async def hear(ref, happening):
        heard.append(happening)

    return rules, heard


def banning(attempt, holds):
    rules = Rulebook()
    rules.forbids(attempt, rule=BAN)(holds)
    return pitched(rules)


@pytest.mark.parametrize("mode", ["screen", "table"])
def test_a_whole_game_announces_its_course(mode):
    rules, heard = listening(kit.TableSet, kit.TurnStarted, kit.TurnEnding, kit.RoundEnded, kit.GameEnding)
    Simulation(pitched(rules), 1, 2, mode).play()
    turns = [
        kit.TurnStarted("A", opens_round=True),
        kit.TurnEnding("A"),
        kit.TurnStarted("B"),
        kit.TurnEnding("B", closes_round=True),
    ]
    rounds = [happening for n in (1, 2, 3) for happening in (*turns, kit.RoundEnded(n))]
    assert heard == [kit.TableSet(), *rounds, kit.GameEnding()]


@pytest.mark.parametrize(("mode", "charge"), [("screen", "wh.charge"), ("table", "wh.report-charge")])
def test_bots_without_aims_seek_a_fight(mode, charge):
    rules, heard = listening(kit.MoveEnded)
    history = Simulation(pitched(rules), 1, 2, mode).play().history
    assert charge in [event.kind for event in history.events if isinstance(event, Acted)]
    assert bool(heard) == (mode == "screen")


@pytest.mark.parametrize("mode", ["screen", "table"])
def test_a_piece_that_is_leaving_is_still_in_play(mode):
    rules, seen = Rulebook(), []

    @rules.on(kit.Leaving)
    async def look(ref, leaving):
        seen.append(ref.table.pieces[leaving.piece])

    unit = troops("A1", at(24, 10) if mode == "screen" else None)
    game = Stage(pitched(rules), unit, mode=mode).run(lambda ref: warhammer.destroy(ref, "A1", "wiped-out"))
    assert seen == [unit] and game.table.pieces["A1"].removed


@pytest.mark.parametrize("mode", ["screen", "table"])
@pytest.mark.parametrize(
    ("happening", "rule"),
    [
        (warhammer.WalkedOff("A1"), "hunt.victory"),
        (kit.RoundEnded(20), "hunt.length"),
        (kit.GameClosed(), "hunt.length"),
    ],
)
def test_a_hunt_announces_its_end_once(mode, happening, rule):
    rules, heard = listening(kit.GameEnding)
    hunt = replace(HUNT, rules=Rulebook(rules, HUNT.rules))
    game = Stage(hunt, troops("A1"), CHEST, kit.PickedUp("A1", CHEST.id), TurnBegan(20, "A"), mode=mode)
    assert game.run(lambda ref: ref.announce(happening)).table.result.rule == rule
    assert heard == [kit.GameEnding()]


@pytest.mark.parametrize(
    ("attempt", "phase", "kind", "profile"),
    [
        (kit.Deploying, "deployment", "wh.deploy", ARCHERS),
        (kit.Moving, "movement", "wh.move", ARCHERS),
        (kit.Charging, "charges", "wh.charge", ARCHERS),
        (kit.Shooting, "shooting", "wh.open-fire", ARCHERS),
        (kit.Casting, "magic", "wh.cast-spell", MAGE),
        (Move, "movement", "wh.move", ARCHERS),
        (Shoot, "shooting", "wh.open-fire", ARCHERS),
    ],
)
def test_a_ban_from_round_2_is_greyed_out_though_no_piece_has_changed(attempt, phase, kind, profile):
    scenario = banning(attempt, lambda table, tried: table.round >= 2 and tried.piece == "A1")
    unit = troops("A1", None if phase == "deployment" else at(24, 10), 1, profile)
    game = Stage(scenario, unit, troops("B1", at(24, 15, 180)), TurnBegan(1, "A"), PhaseBegan(phase))
    assert game.offer("A", kind, "A1").suggestions
    pieces = dict(game.table.pieces)
    game.game.history.append(TurnBegan(2, "A"))
    game.game.history.append(PhaseBegan(phase))
    game.game.forget_menus()
    assert game.table.pieces == pieces
    assert game.refusal("A", kind, "A1") == BAN
    assert (kind, "A1") in [(barred.kind, barred.subject) for barred in game.menu("A").barred]


def test_a_ban_on_some_places_leaves_the_unit_the_others():
    scenario = banning(kit.Deploying, lambda table, tried: tried.parts[0].right > 20 * INCH)
    zone = Zone("A", 0, 0, 48 * INCH, 12 * INCH, "A")
    game = Stage(scenario, zone, troops("A1"), PhaseBegan("deployment", "A"))
    assert game.refusal("A", "wh.deploy", "A1", route=[list(at(30, 6))]) == BAN
    assert game.preview("A", "wh.deploy", "A1", kit.Draft(target=at(10, 6).point)).answer


@pytest.mark.parametrize("attempt", [kit.Deploying, kit.Moving, kit.Charging, kit.Shooting, kit.Casting])
def test_first_suggestions_end_the_game_under_a_ban(attempt):
    scenario = banning(attempt, lambda table, tried: tried.piece != "A3")
    assert Simulation(scenario, 0, 2, "screen", "first").play().ended


def test_the_turn_does_not_wait_for_a_forbidden_combat():
    unit = troops("A1", at(24, 10))
    given = unit, facing_it("B1", unit, 0), Engaged("A1", "B1"), TurnBegan(1, "A"), PhaseBegan("combat")
    assert Stage(pitched(), *given).settle().table.phase == "combat"
    assert Stage(banning(Fight, lambda table, _: table.turn == 1), *given).settle().table.active == "B"


def test_a_brief_menu_at_the_table_lists_no_report_or_calculator():
    game = Stage(pitched(), troops("A1"), TurnBegan(1, "A"), PhaseBegan("whole-turn"), mode="table")
    situation = game.game.runner.situation("A")
    brief = [entry.kind for lister in situation.listers("A", False) for entry in lister(situation, "A")]
    assert brief == ["wh.end-turn"]
    assert game.offer("A", "wh.report-losses").aside and game.offer("A", "wh.work-out-test").aside
