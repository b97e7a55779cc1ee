"""What is kept between actions follows every change that it depends on."""

from msgspec.structs import replace
from schiri_rules.warhammer.hunt.terms import BUSY
from schiri_rules.warhammer.patches import patch_of

from schiri_events.outcomes import ConditionGained, Moved, TerrainPlaced, TookCasualties
from schiri_rules.warhammer.bans import forbidden_among
from schiri_rules.warhammer.ground import board_of
from schiri_rules.warhammer.happenings import Moving
from schiri_rules.warhammer.recall import for_each_unit
from schiri_rules.warhammer.samples import CAPTAIN
from tests.rules.warhammer.movement.field import at, piece, stage, strip, troops

BLOCK = troops("A1", at(24, 20))
WOOD = strip("wood", 9000, 2)


def test_a_units_result_is_worked_out_again_when_it_its_hero_or_the_terrain_changes():
    game, asked = stage(replace(BLOCK, guests=1), troops("A2", None, 1, CAPTAIN, carrier="A1")), []
    results = for_each_unit(lambda table, unit: asked.append(unit.id))

    def asked_after(*events):
        asked.clear()
        results(game.given(*events).table, "A")
        return asked

    assert asked_after() == ["A9", "A1"]
    assert asked_after(ConditionGained("B9", "moved")) == []
    assert asked_after(ConditionGained("A9", "moved")) == ["A9"]
    assert asked_after(ConditionGained("A2", "changed-M", -1)) == ["A1"]
    assert asked_after(TerrainPlaced(WOOD)) == ["A9", "A1"]


def test_the_board_keeps_what_it_knows_until_something_covers_other_ground():
    game = stage(BLOCK, WOOD)

    def forgets(event):
        board_of(game.table).known["something"] = True
        board = board_of(game.given(event).table)
        assert (piece(game, "A1"), patch_of(piece(game, "A1"))) in board.units
        return "something" not in board.known

    assert not forgets(ConditionGained("A1", "moved"))
    assert not forgets(ConditionGained(WOOD.id, "claimed", "A1"))
    assert not forgets(TookCasualties("A1", 1, 0))
    assert forgets(TookCasualties("A1", 4, 0))
    assert forgets(Moved("A1", (at(24, 21),), "wh.move"))
    assert forgets(TerrainPlaced(replace(WOOD, kind="lake"))) and board_of(game.table).land.impassable


def test_asking_about_an_army_gives_each_unit_its_first_ban():
    marks = {"A1": {}, "A2": {BUSY: True}, "A3": {BUSY: True, "stupid": True}, "A4": {}}
    units = [troops(name, None, conditions=conditions) for name, conditions in marks.items()]
    situation = stage(*units).game.runner.situation("A")
    situation.rules.forbids(Moving, rule="wh.move")(lambda table, attempt: attempt.piece != "A1")
    found = forbidden_among(situation, Moving, units)
    assert [found.get(name) for name in marks] == [situation.forbidden(Moving(name)) for name in marks]
    assert len(set(found.values())) == 3
