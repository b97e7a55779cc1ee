"""A table with six hiding places, of which t1 lies just before `SEEKERS`."""

import pytest
from msgspec.structs import replace

from schiri_events.outcomes import ConditionGained, Counted, PickedUp
from schiri_events.values import INCH, Zone
from schiri_rules.warhammer.scenarios.treasure_hunt.treasure import CHEST
from tests.rules.warhammer.field import at, front_of, stage, strip, troops

BOTH_MODES = pytest.mark.parametrize("mode", ["screen", "table"])
SEEKERS = troops("A1", at(24, 20), 5)
HOME = Zone("south-west", 0, 0, 15 * INCH, 12 * INCH, "A")
SITES = [
    strip("hill", front_of(SEEKERS), 3, "t1", width=6, conditions={"site": True}),
    *(
        strip("hill", 38 * INCH, 1, f"t{n}", x=10 + 4 * n, width=1, conditions={"site": True})
        for n in range(2, 7)
    ),
]


def hunt(*given, mode="screen", searched=0, carrier=None, **options):
    """At the table the same pieces stand nowhere."""
    if mode == "table":
        given = [replace(each, pose=None) if hasattr(each, "profile") else each for each in given]
    empty = [ConditionGained(f"t{n + 2}", "searched") for n in range(searched)]
    treasure = [CHEST, PickedUp(carrier, "treasure")] if carrier else []
    return stage(
        HOME, *SITES, *empty, Counted("sites-searched", searched), *given, *treasure, mode=mode, **options
    )


def holder(game):
    return game.table.carrier_of("treasure")


def next_turn_of(game, side):
    """Everyone passes until that side's next movement phase, or turn."""
    turn = game.table.turn
    while game.table.turn == turn or game.table.active != side or game.table.phase == "charges":
        game.act(game.table.active, "wh.end-turn" if game.table.phase == "whole-turn" else "wh.end-phase")
    return game
