"""Units that are pushed over the table's edge, and their return."""

from schiri_events.outcomes import ConditionGained, Deployed, Noted, Removed
from schiri_events.values import CM, Piece, PieceId, Pose, Side
from schiri_rules.geometry.bearings import QUARTER_TURN
from schiri_rules.kernel.hooks import Leaving
from schiri_rules.kernel.offers import Refusal
from schiri_rules.kernel.referee import Referee

from ...board.board import board_of
from ...board.formations import Stands, centre_of
from ...board.routes import Footing
from ...board.sliding import slid
from ...names import Fate, Mark, Rule
from ...procedures.losses import destroy
from ...procedures.rolling import roll_total
from ...troops.pieces import companions, is_a, lost_stands
from ...troops.vocabulary import Troop

LOST, STAYS_AWAY, RETURNS, RETURNS_READY = "lost", "stays-away", "returns", "returns-ready"
_RESULTS = (LOST, STAYS_AWAY, STAYS_AWAY, RETURNS, RETURNS, RETURNS_READY)
_SEARCH = 60


def _exit(unit: PieceId) -> str:
    return f"exit.{unit}"


async def _roll(ref: Referee, unit: Piece) -> str:
    total = await roll_total(ref, 1, Rule.OFF_TABLE, unit) - lost_stands(unit)
    result: str = ref.rule(Rule.OFF_TABLE, _RESULTS[min(5, max(0, total))], unit=unit.id, roll=total)
    if result == RETURNS:
        ref.record(ConditionGained(unit.id, Mark.HALTED, Rule.OFF_TABLE, "turn"))
    return result


async def leave_table(ref: Referee, unit_id: PieceId) -> None:
    """Rolls for a unit that has been pushed to the table's edge. If it returns at once, it stays there."""
    unit = ref.table.pieces[unit_id]
    result = await _roll(ref, unit)
    if result == LOST:
        await destroy(ref, unit_id)
    elif result == STAYS_AWAY:
        await ref.announce(Leaving(unit_id))
        ref.record(Noted(_exit(unit_id), tuple(number for stand in unit.stands for number in stand)))
        ref.record(Removed(unit_id, Fate.OFF_TABLE))
        for hero in companions(ref.table, unit):
            if is_a(hero, Troop.GENERAL):
                await destroy(ref, hero.id)
            else:
                await ref.announce(Leaving(hero.id))
                ref.record(Removed(hero.id, Fate.OFF_TABLE))


def _room_near(ref: Referee, unit: Piece, stands: Stands) -> Stands | None:
    """Where a unit comes back: at its exit point, or if that is taken, at the nearest free place."""
    mover = Footing(ref.table, board_of(ref.table), unit, Rule.MOVE)
    for distance in range(_SEARCH):
        for quarter in range(4):
            place = slid(stands, quarter * QUARTER_TURN, distance * CM)
            try:
                for stand in place:
                    mover.check_place(stand)
            except Refusal:
                continue
            if not mover.foe_within(place, CM):
                return place
    return None


async def roll_for_absentees(ref: Referee, side: Side) -> None:
    for unit in [piece for piece in ref.table.pieces.values() if piece.side == side and piece.removed]:
        noted = ref.table.notes.get(_exit(unit.id))
        if unit.removed != Fate.OFF_TABLE or not isinstance(noted, tuple):
            continue
        numbers = [number for number in noted if isinstance(number, int)]
        stands = tuple(Pose(*numbers[n : n + 3]) for n in range(0, len(numbers), 3))
        away = [p.id for p in ref.table.pieces.values() if p.conditions.get(Mark.JOINED) == unit.id]
        away = [hero for hero in away if ref.table.pieces[hero].removed == Fate.OFF_TABLE]
        result = await _roll(ref, unit)
        if result == LOST:
            for piece in (unit.id, *away):
                await destroy(ref, piece)
        elif result != STAYS_AWAY and (place := _room_near(ref, unit, stands[: unit.models])):
            ref.record(Deployed(unit.id, centre_of(place), place), Noted(_exit(unit.id)))
            ref.record(*(Deployed(hero, place[-1]) for hero in away))
