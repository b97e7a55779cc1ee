"""Written positions for the tests of movement and of the hunt. Lengths are given in inches."""

from msgspec.structs import replace

from schiri_events.outcomes import Engaged, PhaseBegan, TurnBegan
from schiri_events.values import DEGREE, INCH, Piece, Pose, Profile, Terrain
from schiri_rules.geometry.bearings import inches
from schiri_rules.geometry.measure import gap
from schiri_rules.geometry.shapes import footprint
from schiri_rules.kernel.staging import Stage
from schiri_rules.warhammer.scenarios.treasure_hunt import SCENARIO
from schiri_rules.warhammer.troops.samples import SPEARMEN
from schiri_rules.warhammer.troops.units import kind_of

HALF_BASE = 100
"""Of a 20 mm base."""


def at(x: float, y: float, degrees: float = 0) -> Pose:
    return Pose(inches(x), inches(y), round(degrees * DEGREE) % 36000)


def troops(name, pose=None, models=10, kind: Profile = SPEARMEN, files=5, traits=(), **state) -> Piece:
    """The side is the first letter of the name."""
    profile = replace(kind, models=state.pop("started", models), traits=(*kind.traits, *traits))
    return Piece(
        name, kind_of(profile), name[0], profile, models, pose=pose, files=min(files, models), **state
    )


def facing_it(name, other: Piece, apart: int, offset: int = 0, **details) -> Piece:
    """Front to front with a unit that faces up the table, `apart` tenths of a millimetre from it."""
    unit = troops(name, **details)
    y = other.pose.y + (other.profile.base.depth + unit.profile.base.depth) // 2 + apart
    return replace(unit, pose=Pose(other.pose.x + offset, y, 18000))


def strip(kind: str, bottom: int, depth: float, name="t1", x=24.0, width=20.0, **more) -> Terrain:
    """Across the table, from the line y = `bottom` in tenths of a millimetre."""
    return Terrain(
        name, kind, Pose(inches(x), bottom + inches(depth) // 2), inches(width), inches(depth), **more
    )


def front_of(unit: Piece) -> int:
    return unit.pose.y + unit.profile.base.depth // 2


def ahead(unit: Piece, length: int) -> list[list[int]]:
    return [[unit.pose.x, unit.pose.y + length, 0]]


def stage(*given, phase="movement", active="A", fights=(), **options) -> Stage:
    """Each side also has a unit in a corner, so that nobody is out and no movement phase is empty."""
    corners = {"A": at(4, 4), "B": at(4, 44, 180), "C": at(44, 44, 180), "D": at(44, 4)}
    sides = "ABCD"[: options.get("players") or 3]
    on_screen = options.get("mode", "screen") == "screen"
    reserves = [troops(f"{side}9", corners[side] if on_screen else None, 5) for side in sides]
    turn = TurnBegan(options.pop("round", 1), active), PhaseBegan(phase if on_screen else "whole-turn")
    return Stage(SCENARIO, *reserves, *given, *(Engaged(*pair) for pair in fights), *turn, **options)


def piece(game: Stage, name: str) -> Piece:
    return game.table.pieces[name]


def apart(game: Stage, one: str, other: str) -> int:
    return gap(footprint(piece(game, one)), footprint(piece(game, other)))


def offered(game: Stage, side: str, kind: str, subject: str | None = None) -> bool:
    return any(offer.kind == kind and subject in (None, offer.subject) for offer in game.menu(side).offers)


def choices(game: Stage, side: str, kind: str) -> list[str]:
    return [answer["choice"] for answer in game.offer(side, kind).suggestions]


MOVE = 4 * INCH
"""Of the Spearmen."""
