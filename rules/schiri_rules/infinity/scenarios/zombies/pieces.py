"""Scientists and infected as pieces: who is with whom, how they walk, and a melee with the infected."""

from collections.abc import Sequence

from schiri_events.outcomes import Disengaged, Engaged
from schiri_rules.geometry.upright import along, at, point_of
from schiri_rules.kit import INCH, Figure, Piece, PieceId, Pose, Referee, Table, pose_of

from ...board.contact import apart, radius
from ...board.scene import Scene
from ...board.walking import Walker, around, route_arrow
from ...names import Skill, State
from ...procedures import throws
from ...procedures.exchange import exchange
from ...procedures.harm import suffer_all
from ...procedures.rolling import with_known_stats
from ...troops.order import Deed
from ...troops.troopers import by_id, is_conscious, is_human, is_immobilised, is_locked, is_marker, troopers
from ...troops.vocabulary import Stat, Weapon
from . import settings
from .names import INFECTED, RESCUED, SCIENTIST


def escort_of(table: Table, scientist: Piece) -> Piece | None:
    escort = table.pieces.get(str(scientist.conditions.get(State.FOLLOWS)))
    return escort if escort and escort.side and not escort.removed else None


def ward_of(table: Table, model: PieceId) -> Piece | None:
    """The scientist that a model escorts."""
    return next((s for s in table.of_kind(SCIENTIST) if s.conditions.get(State.FOLLOWS) == model), None)


def is_free(table: Table, piece: Piece) -> bool:
    """Whether it is a scientist that is neither escorted nor rescued."""
    return piece.kind == SCIENTIST and RESCUED not in piece.conditions and not escort_of(table, piece)


def heel(table: Table, scientist: Piece, escort: Piece) -> Pose | None:
    """Where a scientist walks: touching its escort, as near to directly behind it as fits."""
    scene, pose = Scene(table), pose_of(escort)
    walker, platform = Walker(scene, scientist), scene.platform(at(pose))
    places = around(at(pose), radius(escort) + radius(scientist), at(pose) - along(pose.facing))
    spot = next((spot for spot in places if walker.is_free(spot, platform)), None)
    return None if spot is None else Pose(*point_of(spot), pose.facing)


def the_infected(table: Table) -> list[Piece]:
    return by_id([p for p in table.pieces.values() if p.kind == INFECTED and is_conscious(p)])


def stride(table: Table) -> int:
    return settings.INFECTED_MOVE.of(table) * INCH


def humans(table: Table) -> list[Piece]:
    return by_id([p for p in troopers(table) if not is_marker(p) and is_human(p)])


def hunt(table: Table, hunter: Piece, prey: Piece) -> tuple[Pose, ...]:
    """The route of one move of an infected towards its prey."""
    if is_immobilised(hunter) or is_locked(table, hunter):
        return ()
    return Walker(Scene(table), hunter).up_to(prey, stride(table))


def way_figures(hunter: Piece, prey: Piece, route: tuple[Pose, ...]) -> tuple[Figure, ...]:
    start = pose_of(hunter)
    line = Figure("line", (start.point, pose_of(prey).point), tone="faint", length=apart(hunter, prey))
    return (line, route_arrow(start, route)) if route else (line,)


def bite(hunter: PieceId, victim: PieceId) -> Deed:
    return Deed(hunter, Skill.FIGHT, (victim,), Weapon.VIRAL_MELEE_WEAPON.value)


async def maul(ref: Referee, hunters: Sequence[PieceId], victim: PieceId, answer: Deed | None = None) -> None:
    """Rolls a close combat without the board. `answer` is the victim's attack or dodge."""
    table = ref.table
    if answer:
        await with_known_stats(ref, victim, Stat.PH, *([Stat.CC] if answer.weapon else []))
    strangers = [hunter for hunter in hunters if hunter not in table.pieces[victim].engaged]
    ref.record(*(Engaged(hunter, victim) for hunter in strangers))
    rolls = [throws.fight(table, bite(hunter, victim)) for hunter in hunters]
    if answer:
        rolls.append(throws.fight(table, answer) if answer.weapon else throws.dodge(table, answer))
    ref.record(*(Disengaged(hunter, victim) for hunter in strangers))
    outcomes = await exchange(ref, throws.with_i_kohl(table, rolls))
    await suffer_all(ref, [hit for outcome in outcomes for hit in outcome.hits])
