"""After all shooting, units that were hit give ground."""

from math import dist

from schiri_events.outcomes import Noted
from schiri_events.values import CM, Length, Piece, PieceId, Point
from schiri_projections.table import Table
from schiri_rules.geometry.bearings import bearing
from schiri_rules.geometry.measure import nearest_points
from schiri_rules.geometry.shapes import Shape
from schiri_rules.geometry.sliding import TOUCH
from schiri_rules.kernel.pieces import opponent
from schiri_rules.kernel.referee import Referee

from ...board.board import apart, board_of, body_of
from ...board.formations import centre_of
from ...board.routes import Mover
from ...board.sliding import Bump, bumps, slid
from ...board.terrain import Gait
from ...mends import STRAIGHT_DRIVE_BACK
from ...names import Rule
from ...procedures.losses import destroy
from ...procedures.moving import arrow, confuse, relocate, straight
from ...procedures.rolling import roll_faces
from ...troops.pieces import full_pace, has
from ...troops.vocabulary import Trait
from ..movement.make_way import CONFUSING_FACE, clear_the_way, roll_confusion
from ..movement.off_table import leave_table

SHORT_OF_ENEMY = 1 * CM
_UNDER_FIRE = "under-fire."
"""Followed by a unit's id, the note of its unsaved hits, its cover, and where the nearest shooter is.

After those come that shooter's distance, and the direction straight away from it.
"""


def _fire_on(table: Table, unit: PieceId) -> list[int]:
    noted = table.notes.get(_UNDER_FIRE + unit)
    return [number for number in noted if isinstance(number, int)] if isinstance(noted, tuple) else []


def _line_of_fire(shooter: Shape, target: Piece) -> tuple[int, int]:
    """The length and direction of the shortest line from a stand to a unit."""
    body = body_of(target).shape
    start, end = nearest_points(shooter, body)
    is_clear = dist(start, end) > TOUCH
    return apart(shooter, body), bearing(start, end) if is_clear else bearing(shooter.centre, body.centre)


def note_fire(
    ref: Referee, target: Piece, hits: int, cover: int, source: Point, stand: Shape | None = None
) -> None:
    """`stand` is the shape of the shooter at `source`."""
    earlier, sheltered, *nearest = _fire_on(ref.table, target.id) or (0, 0, *source)
    centre = centre_of(target.stands).point
    shooter: tuple[int, ...] = min((nearest[0], nearest[1]), source, key=lambda point: dist(point, centre))
    if stand is not None and STRAIGHT_DRIVE_BACK.in_force(ref.table):
        away, direction = _line_of_fire(stand, target)
        shooter = tuple(nearest) if nearest[2:] and nearest[2] <= away else (*source, away, direction)
    ref.record(Noted(_UNDER_FIRE + target.id, (earlier + hits, max(cover, sheltered), *shooter), "phase"))


def next_under_fire(table: Table) -> PieceId | None:
    for note in table.notes:
        if note.startswith(_UNDER_FIRE) and _fire_on(table, unit := note.removeprefix(_UNDER_FIRE))[0]:
            return unit
    return None


def _is_hostile(table: Table, unit: Piece, bump: Bump) -> bool:
    return bump.unit is not None and (bump.unit.side != unit.side or bool(table.pieces[bump.unit.id].engaged))


async def _give_ground(ref: Referee, unit: Piece, direction: int, distance: int) -> None:
    def meeting(reach: int) -> list[Bump]:
        return bumps(board_of(ref.table), unit, direction, reach, Gait.DRIVEN)

    met = meeting(distance)
    firm = next((bump for bump in met if not bump.unit or _is_hostile(ref.table, unit, bump)), None)
    room = int(firm.distance) if firm else distance
    await clear_the_way(ref, unit.id, [bump for bump in met if bump.distance < room], direction, room)
    bump = next(iter(meeting(distance)), None)
    hostile = bump is not None and _is_hostile(ref.table, unit, bump)
    reached = max(0, int(bump.distance) - SHORT_OF_ENEMY * hostile) if bump else distance
    mover = Mover(ref.table, board_of(ref.table), unit, Gait.DRIVEN, distance)
    while reached and mover.foe_within(slid(unit.stands, direction, reached)):
        reached, hostile = max(0, reached - SHORT_OF_ENEMY), True
    if reached:
        await relocate(ref, straight(unit, slid(unit.stands, direction, reached)), Rule.DRIVE_BACK)
    if bump and bump.at_edge and not hostile:
        await leave_table(ref, unit.id)
    elif bump or hostile:
        obstacle = (bump.unit.id if bump.unit else bump.ground) if bump else None
        ref.rule(
            Rule.DRIVE_BLOCKED,
            True,
            unit=unit.id,
            other=obstacle or opponent(ref.table, unit.side),
            distance=Length(reached),
        )
        if bump and bump.ground and not hostile:
            await roll_confusion(ref, unit.id, 1, Rule.DRIVE_BLOCKED)
        elif ref.rule(Rule.CONFUSION, True, unit=unit.id, cause=Rule.DRIVE_BLOCKED):
            confuse(ref, unit.id)


async def drive_back(ref: Referee, unit_id: PieceId) -> None:
    hits, cover, x, y, *line = _fire_on(ref.table, unit_id)
    unit, dice = ref.table.pieces[unit_id], hits - cover
    ref.record(Noted(_UNDER_FIRE + unit_id))
    if unit.removed or unit.engaged:
        return
    if has(unit, Trait.SLAYER) and ref.rule(Rule.SLAYER, True, unit=unit_id, deed="stands-firm"):
        return
    if dice <= 0:
        ref.rule(Rule.DRIVE_BACK, False, unit=unit_id, hits=hits)
        return
    faces = await roll_faces(ref, dice, Rule.DRIVE_BACK, unit)
    distance = max(0, sum(faces)) * CM
    direction = line[-1] if line else bearing((x, y), centre_of(unit.stands).point)
    result = ref.rule(
        Rule.DRIVE_BACK,
        "routed" if distance > full_pace(unit) else "driven-back",
        figures=(arrow(unit, straight(unit, slid(unit.stands, direction, distance))),),
        unit=unit_id,
        hits=hits,
        dice=dice,
        distance=Length(distance),
        allowance=Length(full_pace(unit)),
    )
    if result == "routed":
        await destroy(ref, unit_id)
    elif result == "driven-back":
        if max(faces) >= CONFUSING_FACE and ref.rule(
            Rule.CONFUSION, True, unit=unit_id, cause=Rule.DRIVE_BACK
        ):
            confuse(ref, unit_id)
        await _give_ground(ref, ref.table.pieces[unit_id], direction, distance)
