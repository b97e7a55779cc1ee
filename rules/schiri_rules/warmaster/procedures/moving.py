"""Putting a unit somewhere else, with all that follows from it."""

from itertools import pairwise

from schiri_events.outcomes import ConditionGained, ConditionLost, Disengaged, Engaged, Moved
from schiri_events.values import CM, Figure, Length, Piece, PieceId
from schiri_rules.geometry.bearings import follow
from schiri_rules.geometry.shapes import Shape, block, footprint, pose_of
from schiri_rules.geometry.sliding import clip, collide, holds
from schiri_rules.kernel.hooks import MoveEnded
from schiri_rules.kernel.pieces import opponent, owner
from schiri_rules.kernel.referee import Referee

from ..board.board import Board, apart, board_of, body_of, in_contact
from ..board.formations import Formation, Stands, centre_of, formation_of
from ..board.routes import Move, at_water
from ..board.terrain import Gait, Kind
from ..names import Mark, Phase, Rule
from ..troops.pieces import characters_of, companions, confused, flies, units_of
from .losses import destroy

REFUGE = 30 * CM


def straight(unit: Piece, stands: Stands) -> Move:
    """A move that the rules make, rather than a player."""
    trails = tuple((start.point, end.point) for start, end in zip(unit.stands, stands, strict=True))
    return Move(unit.id, stands, 0, 0, trails=trails)


def update_contacts(ref: Referee, unit_id: PieceId) -> None:
    """Records with which enemies a unit has made or broken contact."""
    unit = ref.table.pieces[unit_id]
    body = body_of(unit)
    foes = [foe for foe in units_of(ref.table, opponent(ref.table, unit.side)) if foe.stands]
    touching = [foe.id for foe in foes if in_contact(body, body_of(foe))]
    ref.record(*(Disengaged(unit_id, foe) for foe in unit.engaged if foe not in touching))
    ref.record(*(Engaged(unit_id, foe) for foe in touching if foe not in unit.engaged))


def confuse(ref: Referee, unit: PieceId) -> None:
    if not confused(ref.table.pieces[unit]):
        ref.record(ConditionGained(unit, Mark.CONFUSED))


def join(ref: Referee, hero: Piece, unit: Piece) -> None:
    if not body_of(unit).touches(footprint(hero)):
        ref.record(Moved(hero.id, (unit.stands[-1],), Rule.CHARACTER))
    ref.record(ConditionGained(hero.id, Mark.JOINED, unit.id))


def _bring_companions(ref: Referee, before: Piece, after: Piece) -> None:
    for hero in companions(ref.table, before):
        if ref.table.phase == Phase.COMMAND:
            ref.record(ConditionLost(hero.id, Mark.JOINED))
            continue
        place = follow(pose_of(hero), pose_of(before), pose_of(after))
        on_table = 0 <= place.x <= ref.table.width and 0 <= place.y <= ref.table.depth
        keeps_up = on_table and body_of(after).touches(block(place, hero.profile.base))
        ref.record(Moved(hero.id, (place if keeps_up else after.stands[-1],), Rule.CHARACTER))


def _runs_over(unit: Piece, move: Move, place: Shape) -> bool:
    if any(collide(part, place) for part in body_of(unit).parts):
        return True
    lane = unit.profile.base.width / 2
    return not flies(unit) and any(
        clip(a, b, place, lane) for trail in move.trails for a, b in pairwise(trail)
    )


async def _seek_refuge(ref: Referee, hero: Piece, foe: PieceId) -> None:
    place = footprint(hero)
    away = {unit.id: apart(place, body_of(unit).shape) for unit in units_of(ref.table, hero.side)}
    refuges = sorted((unit for unit in away if away[unit] <= REFUGE), key=away.__getitem__)
    if refuges:
        refuge = await ref.choose(
            owner(hero), "wm.refuge", refuges, subject=hero.id, rule=Rule.CHARACTER, other=foe
        )
        ref.rule(Rule.CHARACTER, "flees-to", character=hero.id, unit=refuge, distance=Length(away[refuge]))
        join(ref, hero, ref.table.pieces[refuge])
    elif ref.rule(Rule.CHARACTER, "run-down-by", character=hero.id, unit=foe) == "run-down-by":
        await destroy(ref, hero.id)


async def relocate(ref: Referee, move: Move, how: str) -> None:
    """Puts a unit where a move ends, and sees to its characters, its contacts and those that it runs over."""
    before = ref.table.pieces[move.piece]
    ref.record(Moved(move.piece, move.path, how, move.stands))
    unit = ref.table.pieces[move.piece]
    _bring_companions(ref, before, unit)
    update_contacts(ref, unit.id)
    for hero in characters_of(ref.table, opponent(ref.table, unit.side)):
        if hero.pose and Mark.JOINED not in hero.conditions and _runs_over(unit, move, footprint(hero)):
            await _seek_refuge(ref, hero, unit.id)
    await ref.announce(MoveEnded(unit.id))


def arrow(unit: Piece, move: Move) -> Figure:
    points = tuple(pose.point for pose in (centre_of(unit.stands), *move.path))
    return Figure("arrow", points, length=move.length or None)


def _crossing(board: Board, move: Move) -> str | None:
    legs = [leg for trail in move.trails for leg in pairwise(trail)]
    for word, parts in (
        ("wades", board.land.deep_water),
        ("fords", board.land.fords),
        ("takes-bridge", board.land.of_kind(Kind.BRIDGE)),
    ):
        if any(clip(a, b, part.shape) for part in parts for a, b in legs):
            return word
    return None


def _keeps_to_road(board: Board, unit: Piece, move: Move) -> bool:
    roads = board.land.of_kind(Kind.ROAD)
    if not roads or any(
        formation_of(s, unit.profile.base) is not Formation.COLUMN for s in (unit.stands, move.stands)
    ):
        return False
    paved = board.land.of_kind(Kind.ROAD, Kind.BRIDGE)
    steps = [step / 8 for step in range(9)]
    points = [
        (ax + (bx - ax) * step, ay + (by - ay) * step)
        for trail in move.trails
        for (ax, ay), (bx, by) in pairwise(trail)
        for step in steps
    ]
    return move.length > 0 and all(any(holds(road.shape, point) for road in paved) for point in points)


async def march(ref: Referee, move: Move, gait: Gait, how: str) -> None:
    """Makes a move of the unit's own, with the rulings on rivers and roads that go with it."""
    board, before = board_of(ref.table), ref.table.pieces[move.piece]
    if flies(before):
        if how in (Rule.MOVE, Rule.CHARGE):
            ref.rule(Rule.FLYER, "flies", unit=before.id, distance=Length(move.length))
        await relocate(ref, move, how)
        return
    if crossing := _crossing(board, move):
        ref.rule(
            Rule.RIVER_CROSSING if gait is Gait.ORDERED else Rule.RIVER_INITIATIVE, crossing, unit=before.id
        )
    await relocate(ref, move, how)
    unit = ref.table.pieces[move.piece]
    ordered = gait in (Gait.ORDERED, Gait.FALTERING)
    if ordered and not crossing and at_water(board, body_of(unit)) and not at_water(board, body_of(before)):
        ref.rule(Rule.RIVER_HALT, True, unit=unit.id)
    if gait is Gait.ORDERED and _keeps_to_road(board, before, move):
        if ref.rule(Rule.TERRAIN, "keeps-to-road", unit=unit.id) == "keeps-to-road":
            ref.record(ConditionGained(unit.id, Mark.ON_ROAD, until="turn"))
    elif Mark.ON_ROAD in unit.conditions:
        ref.record(ConditionLost(unit.id, Mark.ON_ROAD))
