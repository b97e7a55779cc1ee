"""The hill's clauses on screen."""

import pytest

from schiri_events.values import Piece, Pose, Profile
from schiri_rules.warmaster.scenarios.hill.rules import MARKER
from tests.rules.warmaster.support import (
    at,
    battle,
    unit,
)


def holder(*given, **settings):
    marker = Piece("marker1", "objective", None, Profile("", base=MARKER), pose=Pose(*at(90, 60)))
    game = battle(marker, *given, active="A", **settings)
    game.act("A", "kernel.close").act("B", "kernel.vote", agree=True)
    (ruling,) = game.rulings("hill.control") or game.rulings("hill.no-control")
    return ruling.rule if ruling.verdict is True else ruling.verdict or ruling.inputs["touching"]


def test_an_unconfused_unit_that_touches_a_marker_controls_it():
    assert holder(unit("A4", "Billmen", 90, 57.66)) == "A"
    assert holder(unit("A4", "Billmen", 90, 57.6)) == "nobody"
    assert (
        holder(unit("A4", "Billmen", 90, 59, confused=True))
        == holder(unit("A1", "Marshal", 90, 60))
        == "nobody"
    )


def test_an_unconfused_enemy_contests_a_marker():
    billmen = unit("A4", "Billmen", 90, 59)
    assert holder(billmen, unit("B4", "Raiders", 90, 61)) == "contested"
    assert holder(billmen, unit("B4", "Raiders", 90, 61, confused=True)) == "A"


@pytest.mark.parametrize("name", ["Dusk Wings", "Catapult", "Iron Crawler"])
def test_flyers_artillery_and_machines_do_not_control_but_contest(name):
    unfit, billmen = unit("B4", name, 90, 63), unit("A4", "Billmen", 90, 58)
    assert holder(unfit) == "hill.no-control"
    assert (holder(unfit, billmen), holder(unfit, billmen, all_contest=False)) == ("contested", "A")
