"""Where a drag leads, and what it says. Spearmen have M4, and five of them are 100 mm wide."""

import pytest

from schiri_events.values import INCH
from schiri_rules.kernel.offers import Draft
from schiri_rules.warhammer.troops.samples import CAPTAIN
from tests.rules.warhammer.field import MOVE, at, facing_it, piece, stage, strip, troops

BLOCK = troops("A1", at(24, 20))


def drag(game, x, y, unit="A1"):
    return game.preview("A", "wh.move", unit, Draft(target=at(x, y).point))


@pytest.mark.parametrize(
    ("others", "key", "other"),
    [
        ((), "wh.stop.spent", None),
        ((facing_it("A2", BLOCK, 2 * INCH),), "wh.stop.unit", "A2"),
        ((facing_it("B1", BLOCK, 3 * INCH),), "wh.stop.enemy", "B1"),
        ((strip("wood", 26 * INCH, 2),), "wh.stop.rough", None),
    ],
)
def test_a_drag_that_is_cut_short_says_why(others, key, other):
    reason = drag(stage(BLOCK, *others), 24, 40).hints[0]
    assert (reason.key, reason.args.get("other")) == (key, other)


def test_a_unit_that_is_hemmed_in_is_told_why_it_only_walks():
    unit = troops("A1", at(24, 20), conditions={"hemmed-in": True})
    assert [hint.key for hint in drag(stage(unit), 24, 40).hints] == ["wh.stop.spent", "wh.stop.hemmed-in"]


@pytest.mark.parametrize(
    ("x", "y", "turn", "facing"), [(24, 10, "about", 18000), (30, 20, "right", 9000), (18, 20, "left", 27000)]
)
def test_a_block_dragged_back_or_aside_turns_first_and_ends_where_its_ghost_stood(x, y, turn, facing):
    game = stage(BLOCK)
    assert drag(game, x, y).hints[-1].args == {"first": "wh.manoeuvre"}
    preview = game.preview("A", "wh.move", "A1", Draft({"first": "wh.manoeuvre"}, at(x, y).point))
    first = preview.hints[0].args
    assert (preview.answer, first["first"], first["turn"]) == (None, "wh.manoeuvre", turn)
    assert (preview.used, preview.allowance, preview.ghosts[0].pose.facing) == (MOVE, MOVE, facing)
    game.act("A", "wh.manoeuvre", "A1", turn=turn)
    onward = game.preview("A", "wh.move", "A1", Draft(target=(first["x"], first["y"])))
    assert piece(game.act("A", "wh.move", "A1", **onward.answer), "A1").pose == preview.ghosts[0].pose


def test_a_character_finds_the_way_round_a_friend():
    game = stage(troops("A1", at(24, 20), 1, CAPTAIN), troops("A2", at(24, 22), 1, CAPTAIN))
    preview = drag(game, 24, 24)
    assert (preview.rule, len(preview.answer["route"])) == (None, 2)
    end = piece(game.act("A", "wh.move", "A1", **preview.answer), "A1").pose
    assert end.point == pytest.approx(at(24, 24).point, abs=2)
