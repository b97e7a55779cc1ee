"""What must hold throughout any game."""

from itertools import combinations, pairwise
from math import dist

import pytest
from msgspec.structs import replace

from schiri_events.outcomes import Moved
from schiri_events.reasons import Acted, Ruled
from schiri_events.values import INCH, Base
from schiri_projections.fold import fold
from schiri_projections.history import History
from schiri_projections.table import Table
from schiri_rules.bots.simulation import Simulation
from schiri_rules.geometry.measure import inside_box, overlaps, touches
from schiri_rules.geometry.shapes import footprint, ground
from schiri_rules.kernel.game import Game
from schiri_rules.warhammer.scenarios.treasure_hunt import SCENARIO
from schiri_rules.warhammer.troops import samples
from schiri_rules.warhammer.troops.units import movement, unit_strength
from schiri_rules.warhammer.troops.vocabulary import Trait, Troop

SHORT = {"rounds": 6}


def special(models, profile, *traits, **changes):
    return replace(samples.unit(models, profile), traits=(*profile.traits, *traits), **changes)


MENAGERIE = replace(
    samples.SAMPLES["ashford-levy"],
    units=(
        samples.MARSHAL,
        samples.MAGE,
        special(12, samples.THRESHERS, Trait.FRENZY),
        special(5, samples.RIDERS, Trait.FAST_CAVALRY),
        special(3, samples.BRUTES, Trait.STUPIDITY),
        special(5, samples.SPEARMEN, Trait.FLY),
        special(1, samples.BRUTES, troop=Troop.CHARIOT, base=Base(500, 1000)),
        special(1, samples.BRUTES, Trait.TERROR, Trait.FLY, troop=Troop.MONSTER, base=Base(500, 500)),
    ),
)


def check_move(table: Table, move: Moved) -> None:
    """Before the move is made. A block's front, or else its centre, sets the pace."""
    if move.how not in ("wh.move", "wh.march", "wh.skirmish", "wh.fly"):
        return
    unit = table.pieces[move.piece]
    poses = (unit.pose, *move.path)
    lines = [pose.point for pose in poses], [footprint(unit, pose).centre for pose in poses]
    travelled = min(sum(dist(a, b) for a, b in pairwise(line)) for line in lines)
    speed = movement(table, unit)
    runs = move.how != "wh.move" and table.carrier_of("treasure") != unit.id
    assert travelled <= (20 if move.how == "wh.fly" else speed * (1 + runs)) * INCH + len(poses), move


def check_table(table: Table) -> None:
    units = [piece for piece in table.on_board() if piece.side]
    shapes = {piece.id: footprint(piece) for piece in units}
    for one, other in combinations(units, 2):
        assert not overlaps(shapes[one.id], shapes[other.id]), (one.id, other.id)
    towers = [ground(terrain) for terrain in table.terrain.values() if terrain.kind == "tower"]
    for unit in units:
        may_overhang = table.result or table.settings["wholly-off-table"]
        assert may_overhang or inside_box(shapes[unit.id], 0, 0, table.width, table.depth), unit.id
        assert not any(overlaps(shapes[unit.id], tower) for tower in towers), unit.id
        if table.phase == "movement" and not table.awaiting:
            assert all(touches(shapes[unit.id], shapes[foe]) for foe in unit.engaged), unit.id
    assert len(table.of_kind("treasure")) <= 1
    if (carrier := table.pieces.get(table.carrier_of("treasure"))) and not table.awaiting:
        assert unit_strength(table, carrier) >= 5 and "fleeing" not in carrier.conditions


def play_and_check(simulation: Simulation) -> Game:
    game, table, seen = simulation.game, Table(), 0
    while not game.ended:
        simulation.step()
        for seq, event in enumerate(game.history.events[seen:], seen + 1):
            if isinstance(event, Moved):
                check_move(table, event)
            fold(table, event, seq)
        seen = game.history.seq
        check_table(game.history.table)
    return game


@pytest.mark.parametrize(
    ("seed", "style", "edition", "armies"),
    [
        (1, "random", "6th", ()),
        (2, "random", "7th", (MENAGERIE,)),
        (3, "objective", "6th", (MENAGERIE,)),
        (4, "objective", "7th", ()),
    ],
)
def test_no_overlap_is_stored_no_unit_exceeds_its_move_and_there_is_one_treasure(
    seed, style, edition, armies
):
    settings = SHORT | {"edition": edition}
    assert play_and_check(Simulation(SCENARIO, seed, 3 + seed % 2, "screen", style, armies, settings)).ended


@pytest.mark.parametrize("mode", ["screen", "table"])
def test_a_restart_after_any_action_finds_the_same_table_and_the_same_offers(mode):
    simulation = Simulation(SCENARIO, 5, 3, mode, settings={"rounds": 3}, dice="physical")
    while not simulation.game.ended:
        simulation.step()
        live = simulation.game
        restarted = Game(History(list(live.history.lines)))
        restarted.recover()
        assert restarted.history.table == live.history.table
        assert all(restarted.menu(seat) == live.menu(seat) for seat in (1, 2, 3))


@pytest.mark.parametrize("mode", ["screen", "table"])
def test_bots_bring_the_treasure_home(mode):
    endings = [
        Simulation(SCENARIO, seed, 3 + seed % 2, mode).play().history.table.result.rule for seed in range(4)
    ]
    assert endings.count("hunt.victory") >= 3


@pytest.mark.parametrize("mode", ["screen", "table"])
def test_first_suggestions_end_the_game(mode):
    assert Simulation(SCENARIO, 0, 3, mode, "first", settings=SHORT).play().ended


def test_a_quiet_turn_at_the_table_is_one_action():
    history = Simulation(SCENARIO, 0, 4, "table", "first").play().history
    actions = [event.kind for event in history.events if isinstance(event, Acted)]
    assert actions.count("wh.end-turn") == history.table.turn == 80
    assert actions[actions.index("wh.end-turn") :] == ["wh.end-turn"] * 80
    assert [event.rule for event in history.events if isinstance(event, Ruled)][-1] == "hunt.length"
