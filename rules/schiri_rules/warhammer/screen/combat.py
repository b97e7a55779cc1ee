"""The combat phase on screen: the combats in the active player's order, and what follows each."""

from msgspec.structs import replace

from schiri_events.outcomes import ConditionGained, Noted, Reformed
from schiri_events.values import Piece, PieceId, Side, Value
from schiri_projections.table import Table
from schiri_rules.geometry.convex import patch_of, width_of
from schiri_rules.kernel.offers import Draft, Offer, Preview
from schiri_rules.kernel.referee import Referee
from schiri_rules.kernel.rulebook import Action, Rulebook, Situation, Task

from ..board.board import board_of
from ..board.sight import face_touched
from ..happenings import Pending, PhaseOpening
from ..names import COMBAT, START, Cause, Condition, Face, Rule
from ..procedures.combat.fight import BROKEN_BY, fight, preview_orders
from ..procedures.combat.melee import IN_COMBAT, combats_to_fight, survey
from ..procedures.combat.orders import Orders, fields_for, usual
from ..procedures.combat.strikes import Tactics, lapping
from ..procedures.flight import flee, start_flight
from ..procedures.pursuit import aftermath
from ..troops.units import having, host, is_fleeing, seventh, skirmishes
from .panic import PANIC_TESTS, anyone_alarmed, take_panic_tests

AFTERMATH = "wh.aftermath"
FOUGHT, FINISHED = "combats-fought", "combats-finished"
"""Notes that count this phase's combats."""
MAY_OVERRUN = "may-overrun"
LAP = "wh.lap-round"
WIDEN, LAP_ROUND, STAY = "widen", "lap-round", "keep-ranks"
FILES_A_SIDE = 2
_FOR_ONE_COMBAT = (
    *(Condition.FOUGHT, Condition.WIELDS, Condition.WON_LAST, Condition.DUELLING),
    *(Condition.DEFENDING, Condition.LAPPING),
)
_FOR_THE_NEXT_FIGHT = (Condition.AFRAID, Condition.STRIKES_FIRST, Condition.NO_FIRST_ROUND)
_LEFT_BY_A_COMBAT = (Condition.FOUGHT,)
_LEFT_AT_TURN_START = (*_LEFT_BY_A_COMBAT, *_FOR_THE_NEXT_FIGHT)

rules = Rulebook()


class Fight(Action, frozen=True):
    kind = "wh.fight"
    piece: PieceId
    weapon: str | None = None
    aim: str | None = None
    challenger: str | None = None


def _count(table: Table, note: str) -> int:
    number = table.notes.get(note)
    return number if isinstance(number, int) else 0


def _combat_of(table: Table, side: Side, piece: PieceId | None) -> tuple[PieceId, ...]:
    return next((units for units in combats_to_fight(table, side) if piece in units), ())


@rules.offers_in(COMBAT)
def combats(situation: Situation, side: Side) -> list[Offer]:
    return [_offer(situation.table, side, units) for units in combats_to_fight(situation.table, side)]


def _offer(table: Table, side: Side, units: tuple[PieceId, ...]) -> Offer:
    fields = fields_for(table, survey(table, side, units), table.pieces[units[0]])
    own = tuple([unit for unit in units if table.pieces[unit].side == side])
    args: dict[str, Value] = {"units": own, "foes": tuple([unit for unit in units if unit not in own])}
    return Offer(Fight.kind, [usual(fields)], units[0], fields, args, rule=Rule.COMBAT_STEPS)


@rules.previews(Fight)
def preview_fight(situation: Situation, side: Side, piece: PieceId | None, draft: Draft) -> Preview:
    units = _combat_of(situation.table, side, piece)
    return preview_orders(situation.table, survey(situation.table, side, units), Tactics(), units[0], draft)


@rules.performs(Fight)
async def fight_a_combat(ref: Referee, side: Side, action: Fight) -> None:
    table, number = ref.table, _count(ref.table, FOUGHT) + 1
    melee = survey(table, side, _combat_of(table, side, action.piece))
    ref.rule(Rule.COMBAT_STEPS, number, units=melee.units)
    # Marked first, so that a combat which the players end where it stands is not offered again.
    ref.record(*(ConditionGained(unit, IN_COMBAT, number, "phase") for unit in melee.units))
    ref.record(Noted(FOUGHT, number, "phase"))
    orders = Orders(action.weapon or "", action.aim or "", action.challenger or "")
    outcome = await fight(ref, melee, {action.piece: orders})
    survivors = [unit for unit in outcome.units if unit not in melee.units]
    ref.record(*(ConditionGained(unit, IN_COMBAT, number, "phase") for unit in survivors))
    ref.record(*(ConditionGained(unit, MAY_OVERRUN, until="phase") for unit in outcome.overrunners))
    for unit in outcome.broken:
        await start_flight(ref, unit, Cause.BROKEN)


def _any_to_fight(situation: Situation, side: Side) -> bool:
    """Whether a combat is left. The phase does not wait for one that a scenario forbids."""
    return any(not situation.forbidden(Fight(units[0])) for units in combats_to_fight(situation.table, side))


@rules.amends(Pending)
def combats_pending(table: Table, query: Pending) -> None:
    if query.phase == COMBAT and not query.anything:
        unfinished = _count(table, FINISHED) < _count(table, FOUGHT)
        query.anything = (
            unfinished or _any_to_fight(query.situation, query.side) or bool(anyone_alarmed(table))
        )


@rules.due_in(COMBAT)
def after_the_blows(situation: Situation) -> Task | None:
    """Starts flight and panic tests. In the 6th edition nobody flees until every combat is fought."""
    table = situation.table
    finished = _count(table, FINISHED)
    if table.active is None or not (seventh(table) or finished or not _any_to_fight(situation, table.active)):
        return None
    if finished < _count(table, FOUGHT):
        return Task(AFTERMATH, str(finished + 1))
    return Task(PANIC_TESTS) if anyone_alarmed(table) else None


@rules.task(AFTERMATH)
async def flight_and_pursuit(ref: Referee, number: str) -> None:
    table, combat = ref.table, int(number)
    ref.record(Noted(FINISHED, combat, "phase"))
    await take_panic_tests(ref, "")
    for unit in list(table.pieces.values()):
        if unit.conditions.get(IN_COMBAT) == combat and BROKEN_BY in unit.conditions and not unit.engaged:
            await flee(ref, unit.id, Cause.BROKEN, str(unit.conditions[BROKEN_BY]))
    units = [p for p in table.pieces.values() if p.conditions.get(IN_COMBAT) == combat and p.pose]
    await aftermath(
        ref,
        [unit.id for unit in units],
        [unit.id for unit in units if is_fleeing(unit) and unit.engaged],
        [unit.id for unit in units if MAY_OVERRUN in unit.conditions and not is_fleeing(unit)],
        [unit.id for unit in units if Condition.DEFENDING in unit.conditions],
    )
    for unit in units:
        ref.clear(unit.id, MAY_OVERRUN)
        if not set(unit.engaged) & set(table.pieces[unit.id].engaged):
            _leave_combat(ref, unit.id)
        elif Condition.WON_LAST in unit.conditions and not seventh(table):
            await _press_on(ref, table.pieces[unit.id])


def _leave_combat(ref: Referee, name: PieceId) -> None:
    for piece in (name, *(guest.id for guest in ref.table.carried_by(name))):
        ref.clear(piece, *_FOR_ONE_COMBAT)


@rules.on(PhaseOpening)
async def forget_ended_combats(ref: Referee, opening: PhaseOpening) -> None:
    table = ref.table
    marks = _LEFT_AT_TURN_START if opening.phase == START else _LEFT_BY_A_COMBAT
    for piece in having(table, *marks):
        if not (piece.removed or piece.engaged or host(table, piece).engaged):
            if Condition.FOUGHT in piece.conditions:
                _leave_combat(ref, piece.id)
            if opening.phase == START:
                ref.clear(piece.id, *_FOR_THE_NEXT_FIGHT)


def _wider(table: Table, unit: Piece, foe: Piece) -> int:
    """The files of a winner that widens its front towards the enemy's; 0 if it cannot."""
    missing = width_of(foe) - width_of(unit)
    for more in range(min(FILES_A_SIDE, -(-missing // (2 * unit.profile.base.width))), 0, -1):
        files = unit.files + 2 * more
        enough = files <= unit.models + unit.guests
        if enough and board_of(table).has_room(patch_of(replace(unit, files=files)), unit.id):
            return files
    return 0


async def _press_on(ref: Referee, unit: Piece) -> None:
    table, foe = ref.table, ref.table.pieces[unit.engaged[0]]
    spare = unit.models + unit.guests - unit.files - lapping(unit)
    if spare <= 0 or unit.side is None or len(unit.engaged) > 1 or skirmishes(unit):
        return
    if face_touched(unit, foe) != Face.FRONT or face_touched(foe, unit) != Face.FRONT:
        return
    files, room = _wider(table, unit, foe), 2 * foe.ranks + foe.files - lapping(unit)
    laps = (
        min(spare, room, 2 * FILES_A_SIDE) if width_of(unit) >= width_of(foe) and len(foe.engaged) == 1 else 0
    )
    if not files and laps <= 0:
        return
    answers = [{"move": STAY}, {"move": WIDEN if files else LAP_ROUND}]
    offer = Offer(LAP, answers, unit.id, args={"unit": unit.id}, rule=Rule.LAP)
    move = (await ref.ask(unit.side, offer, routine=True))["move"]
    if move == WIDEN and ref.rule(Rule.LAP, WIDEN, unit=unit.id, files=files) == WIDEN:
        ref.record(Reformed(unit.id, files, unit.guests))
    elif move == LAP_ROUND and ref.rule(Rule.LAP, LAP_ROUND, unit=unit.id, models=laps) == LAP_ROUND:
        ref.record(ConditionGained(unit.id, Condition.LAPPING, lapping(unit) + laps))
