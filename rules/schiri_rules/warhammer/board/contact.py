"""Who touches what. Of a piece that is played with miniatures, only its player knows."""

from collections.abc import Iterable, Sequence
from functools import partial
from math import dist
from operator import itemgetter
from typing import TypeVar

from schiri_events.outcomes import Disengaged, Engaged, Moved
from schiri_events.values import Piece, PieceId
from schiri_projections.table import Table
from schiri_rules.geometry.convex import Patch, collides, patch_of, terrain_patch
from schiri_rules.geometry.measure import SLACK, gap, gap_figure, touches
from schiri_rules.geometry.nearby import near
from schiri_rules.geometry.shapes import pose_of
from schiri_rules.kernel.forms import Choice, YesNo
from schiri_rules.kernel.offers import Fact, Measurement
from schiri_rules.kernel.pieces import owner
from schiri_rules.kernel.referee import Referee

from ..names import Face, MoveRule
from ..troops.units import allowance, is_fleeing
from .alignment import line_up
from .board import board_of
from .sight import FACES, face_touched, face_towards

NOWHERE = "none"
CLOSING_UP = 8
"""The deepest gap, in ranks of the other unit, that a unit steps across to stay in a fight."""
_NEAR = SLACK + 1.0

T = TypeVar("T")


def _in_touch(a: Patch, b: Patch) -> bool:
    return collides(a, b, 1.5) or (collides(a, b, _NEAR) and touches(a, b))


def touched(own: Patch, things: Iterable[tuple[T, Patch]]) -> list[T]:
    return [thing for thing, patch in near(things, own, _NEAR, itemgetter(1)) if _in_touch(own, patch)]


def surely_touches(table: Table, unit: Piece, thing: PieceId) -> bool:
    """Whether a unit is known to touch a piece or a terrain piece. At the table it never is."""
    if not unit.pose:
        return False
    if terrain := table.terrain.get(thing):
        return _in_touch(patch_of(unit), terrain_patch(terrain))
    other = table.pieces[thing]
    return other.pose is not None and _in_touch(patch_of(unit), patch_of(other))


def may_touch(table: Table, unit: Piece, thing: PieceId) -> bool:
    return unit.pose is None or surely_touches(table, unit, thing)


def surely_engaged(unit: Piece) -> bool:
    """Whether a unit is known to be fighting. At the table a combat can end without a report."""
    return bool(unit.engaged and unit.pose)


def _touching(unit: PieceId, thing: PieceId, table: Table) -> Measurement:
    return Measurement(surely_touches(table, table.pieces[unit], thing))


async def still_touches(ref: Referee, unit: Piece, thing: PieceId) -> bool:
    if unit.pose:
        return surely_touches(ref.table, unit, thing)
    args = {"unit": unit.id, "thing": thing}
    fact = Fact(
        "wh.still-touching", YesNo("touching", default=False), partial(_touching, unit.id, thing), {**args}
    )
    return bool(await ref.fact(owner(unit), fact))


def _fighting(unit: PieceId, table: Table) -> Measurement:
    return Measurement(bool(table.pieces[unit].engaged))


async def still_engaged(ref: Referee, unit: Piece) -> bool:
    if unit.pose or not unit.engaged:
        return bool(unit.engaged)
    fact = Fact(
        "wh.still-fighting", YesNo("fighting", default=False), partial(_fighting, unit.id), {"unit": unit.id}
    )
    if await ref.fact(owner(unit), fact):
        return True
    ref.record(Disengaged(unit.id))
    return False


def _first_touched(unit: PieceId, things: Sequence[PieceId], table: Table) -> Measurement:
    return Measurement(next((t for t in things if surely_touches(table, table.pieces[unit], t)), NOWHERE))


async def touched_among(
    ref: Referee, unit: Piece, things: Sequence[PieceId], question: str
) -> PieceId | None:
    measure = partial(_first_touched, unit.id, things)
    if unit.pose or not things:
        found = measure(ref.table).value
    else:
        field = Choice("thing", (NOWHERE, *things), default=NOWHERE)
        found = await ref.fact(owner(unit), Fact(question, field, measure, {"unit": unit.id}))
    return None if found == NOWHERE else str(found)


def _nearest(unit: PieceId, others: Sequence[PieceId], table: Table) -> Measurement:
    placed = {other: table.pieces[other] for other in others if table.pieces[other].pose}
    if not placed or not table.pieces[unit].pose:
        return Measurement(others[0])
    own = patch_of(table.pieces[unit])
    found = min(placed, key=lambda other: max(SLACK, gap(own, patch_of(placed[other]))))
    return Measurement(found, (gap_figure(own, patch_of(placed[found])),))


async def nearest(ref: Referee, unit: Piece, others: Sequence[PieceId]) -> PieceId:
    """The nearest of some units, measured or asked. Of equally near ones, the first."""
    if len(others) == 1:
        return others[0]
    field = Choice("nearest", tuple(others), default=others[0])
    fact = Fact("wh.nearest", field, partial(_nearest, unit.id, others), {"unit": unit.id})
    return str(await ref.fact(owner(unit), fact))


def _way_into_contact(table: Table, unit: Piece, other: Piece) -> Moved | None:
    """The shortest step, within charge reach, that puts a unit's front against another."""
    start, board = pose_of(unit), board_of(table)
    places = [pose for face in FACES if (pose := line_up(board, unit, other, face, start.point))]
    lengths = {pose: round(dist(pose.point, start.point)) for pose in places}
    best = min(places, key=lengths.__getitem__, default=None)
    within = best is not None and lengths[best] <= 2 * allowance(table, unit)
    return Moved(unit.id, (best,), MoveRule.ALIGN) if best and within else None


def _can_close_in(unit: PieceId, other: PieceId, table: Table) -> Measurement:
    one, two = table.pieces[unit], table.pieces[other]
    return Measurement(bool(one.pose and two.pose and _way_into_contact(table, one, two)))


async def close_in(ref: Referee, unit: Piece, other: Piece) -> bool:
    """Brings a free unit into contact with an enemy, if there is room and it is within reach."""
    if unit.engaged:
        return other.id in unit.engaged
    measure, args = partial(_can_close_in, unit.id, other.id), {"unit": unit.id, "target": other.id}
    if not await ref.fact(
        owner(unit), Fact("wh.can-close-in", YesNo("possible", default=True), measure, {**args})
    ):
        return False
    if unit.pose and (step := _way_into_contact(ref.table, unit, other)):
        ref.record(step)
    ref.record(Engaged(unit.id, other.id))
    engage_touching(ref, unit.id)
    return True


def engage_touching(ref: Referee, piece: PieceId) -> None:
    """Engages a unit with every enemy that it touches and that is not fleeing, corners included."""
    unit = ref.table.pieces[piece]
    if unit.pose is None or is_fleeing(unit):
        return
    own = patch_of(unit)
    units = board_of(ref.table).units_near(own, _NEAR)
    fresh = [entry for entry in units if entry[0].side != unit.side and entry[0].id not in unit.engaged]
    for other in touched(own, fresh):
        if not is_fleeing(other):
            ref.record(Engaged(piece, other.id))


def _step_up(table: Table, unit: Piece, other: Piece) -> Moved | None:
    """The step across the gap that losses have left, if it loses touch with no other enemy."""
    if face_towards(unit, other) != Face.FRONT or is_fleeing(unit):
        return None
    pose = line_up(board_of(table), unit, other, face_touched(other, unit), pose_of(unit).point)
    if pose is None or gap(patch_of(unit), patch_of(other)) > CLOSING_UP * other.profile.base.depth:
        return None
    held = [table.pieces[foe] for foe in unit.engaged if surely_touches(table, unit, foe)]
    keeps = all(foe.side != other.side or _in_touch(patch_of(unit, pose), patch_of(foe)) for foe in held)
    return Moved(unit.id, (pose,), MoveRule.ALIGN) if keeps and len(held) <= 1 else None


def release_the_fleeing(ref: Referee) -> None:
    """Disengages fleeing units, which are left engaged if the players cut a pursuit short."""
    for piece in [piece.id for piece in ref.table.pieces.values() if piece.engaged and is_fleeing(piece)]:
        if ref.table.pieces[piece].engaged:
            ref.record(Disengaged(piece))


def close_up(ref: Referee) -> None:
    """Units that losses have parted step up to each other again, or are no longer engaged."""
    pieces = ref.table.pieces
    pairs = [(p.id, foe) for p in pieces.values() if p.engaged and p.pose for foe in p.engaged if p.id < foe]
    any_parted = False
    for piece, foe in pairs:
        one, other = ref.table.pieces[piece], ref.table.pieces[foe]
        if not surely_touches(ref.table, one, foe):
            any_parted = True
            if step := _step_up(ref.table, one, other) or _step_up(ref.table, other, one):
                ref.record(step)
    for piece, foe in pairs if any_parted else ():
        if not surely_touches(ref.table, ref.table.pieces[piece], foe):
            ref.record(Disengaged(piece, foe))
