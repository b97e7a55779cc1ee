"""Situations written in centimetres. Side A faces up the table and side B down, unless told otherwise."""

from typing import Any

from msgspec.structs import replace

from schiri_events.outcomes import Engaged, Mustered, PhaseBegan, TurnBegan
from schiri_events.values import Army, Piece, Pose, Profile, Terrain
from schiri_rules.kernel.hooks import GameStarted
from schiri_rules.kernel.offers import Draft, Offer
from schiri_rules.kernel.staging import Stage
from schiri_rules.warmaster.board.board import body_of, in_contact
from schiri_rules.warmaster.board.formations import centre_of, in_column, in_line
from schiri_rules.warmaster.scenarios import hill
from schiri_rules.warmaster.troops.samples import HORDE, LEAGUE

PROFILES = {profile.name: profile for army in (LEAGUE, HORDE) for profile in army.units}
ORDER, FIGHT, SHOOT = "wm.order-unit", "wm.fight", "wm.shoot-unit"
PASS = [1, 1]
NAMES_ONLY = Army(
    "warmaster", "A list", (Profile("Spears", 60, 3), Profile("Bows", 70, 3), Profile("Riders", 110, 3))
)


def cm(length: float) -> int:
    return round(length * 100)


def at(x: float, y: float, degrees: float = 0) -> list[int]:
    return [cm(x), cm(y), round(degrees * 100)]


def unit(id, name, x, y, degrees=None, *, column=False, stands=None, **conditions) -> Piece:
    profile, degrees = PROFILES[name], (0 if id[0] == "A" else 180) if degrees is None else degrees
    marks = {mark.replace("_", "-"): value for mark, value in conditions.items()}
    pose = Pose(*at(x, y, degrees))
    if "command" in profile.stats:
        return Piece(id, "character", id[0], profile, pose=pose, conditions=marks)
    places = (in_column if column else in_line)(pose, profile.base, stands or profile.models)
    return Piece(id, "unit", id[0], profile, len(places), pose=pose, stands=places, conditions=marks)


def bent(piece: Piece) -> Piece:
    """In an irregular formation: the last stand a centimetre back."""
    *others, last = piece.stands
    stands = (*others, last._replace(y=last.y + (100 if last.facing else -100)))
    return replace(piece, stands=stands, pose=centre_of(stands))


def ground(id, kind, x, y, width, depth, **more: Any) -> Terrain:
    return Terrain(id, kind, Pose(cm(x), cm(y)), cm(width), cm(depth), **more)


def reserves() -> list[Piece]:
    """Far from the action, so that no army breaks and the Shooting phase has nothing to wait for."""
    return [
        unit(f"{side}{20 + n}", "Billmen", x, 4 + 14 * n, facing)
        for side, x, facing in (("A", 3, 270), ("B", 177, 90))
        for n in range(4)
    ]


def battle(
    *given, phase="command", scenario=hill.SCENARIO, round=1, active="A", mode="screen", **settings
) -> Stage:
    units = [piece for piece in given if isinstance(piece, Piece) and piece.stands]
    contacts = [
        Engaged(a.id, b.id)
        for a in units
        for b in units
        if a.side < b.side and in_contact(body_of(a), body_of(b))
    ]
    chosen = {name.replace("_", "-"): value for name, value in settings.items()}
    start = TurnBegan(round, active), PhaseBegan(phase)
    return Stage(scenario, *start, *reserves(), *given, *contacts, mode=mode, settings=chosen)


def commanded(*given, **settings) -> Stage:
    """With A's general, A1, at (90, 10)."""
    return battle(unit("A1", "Marshal", 90, 10), *given, **settings)


def march(game: Stage, piece: str, x: float, y: float, degrees: float = 0, **more: Any) -> Stage:
    return game.act("A", ORDER, piece, dice=PASS, path=[at(x, y, degrees)], **more)


def refusal(game: Stage, piece: str, x: float, y: float, degrees: float = 0, **more: Any) -> str:
    return game.refusal("A", ORDER, piece, path=[at(x, y, degrees)], **more)


def drag(game: Stage, piece: str, x: float, y: float, kind: str = ORDER, **answer: Any):
    return game.preview("A", kind, piece, Draft(answer, (cm(x), cm(y))))


def place(game: Stage, piece: str) -> tuple[float, float]:
    found = game.table.pieces[piece]
    pose = centre_of(found.stands) if found.stands else found.pose
    return pose.x / 100, pose.y / 100


def places(game: Stage, piece: str) -> list[tuple[float, float]]:
    return sorted((stand.x / 100, stand.y / 100) for stand in game.table.pieces[piece].stands)


def verdicts(game: Stage, rule: str) -> list:
    return [ruling.verdict for ruling in game.rulings(rule)]


def offered(game: Stage, side: str, kind: str) -> list[Offer]:
    return [offer for offer in game.menu(side).offers if offer.kind == kind]


def is_confused(game: Stage, piece: str) -> bool:
    return "confused" in game.table.pieces[piece].conditions


def hits(count: int, of: int, face: int = 6) -> list[int]:
    return [face] * count + [1] * (of - count)


def opening(module, dice=(), mode="screen", armies=(LEAGUE, HORDE), **settings):
    chosen = {name.replace("_", "-"): value for name, value in settings.items()}
    game = Stage(
        module.SCENARIO, *map(Mustered, "AB", armies), mode=mode, layout=module.LAYOUT, settings=chosen
    )
    return game.run(lambda ref: ref.announce(GameStarted())).settle(dice=dice)
