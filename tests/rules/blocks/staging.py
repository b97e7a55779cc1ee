"""A game of a scenario file, on a bare table. Places are in the base game's unit."""

from pathlib import Path

from msgspec.structs import replace

from schiri_events.outcomes import PhaseBegan, TurnBegan
from schiri_events.values import CM, INCH, Base, Piece, Pose, Profile, Zone
from schiri_rules.blocks import read_scenario
from schiri_rules.kernel.hooks import TableSet
from schiri_rules.kernel.staging import Stage

EXAMPLES = Path(__file__).parents[3] / "examples" / "scenarios"
STATS = {"M": 4, "WS": 3, "BS": 3, "S": 3, "T": 3, "W": 1, "I": 3, "A": 1, "Ld": 7}


def file(body, game="warhammer", top=""):
    return f'id = "test"\ngame = "{game}"\nname = "Test"\n{top}\n{body}'.encode()


def regiment(name, x=None, y=None, models=5, points=100, traits=(), slot="core", **more):
    """One rank of Warhammer infantry on 1″ bases. Without a place, it is a unit at the table."""
    profile = Profile(name, points, models, "infantry", slot, STATS, Base(INCH, INCH), traits=traits)
    pose = None if x is None else Pose(round(x * INCH), round(y * INCH))
    return replace(Piece(name, "unit", name[0], profile, models, pose=pose, files=models), **more)


def brigade(name):
    """Warmaster infantry at the table."""
    profile = Profile(name, 60, 3, "infantry", stats={"attacks": 3, "hits": 3}, base=Base(4 * CM, 2 * CM))
    return Piece(name, "unit", name[0], profile, 3)


def staged(data, *given, mode="screen", players=None, round=1, phase=None, dice=(), settings=None):
    """With the objectives set out, in A's turn. A has the south edge."""
    scenario = read_scenario(data)
    width, depth, deep = scenario.layout.width, scenario.layout.depth, 12 * INCH
    zones = Zone("south", 0, 0, width, deep, "A"), Zone("north", 0, depth - deep, width, deep, "B")
    stage = Stage(scenario, *zones, *given, mode=mode, players=players, settings=settings)
    announce(stage, TableSet(), dice)
    return turn(stage, "A", round, phase or ("movement" if mode == "screen" else "whole-turn"))


def turn(stage, side, round, phase="whole-turn"):
    return stage.given(TurnBegan(round, side), PhaseBegan(phase))


def announce(stage, happening, dice=()):
    return stage.run(lambda ref: ref.announce(happening), dice=dice)


def points(stage, track=0):
    return [stage.table.total(side, track) for side in stage.table.sides]
