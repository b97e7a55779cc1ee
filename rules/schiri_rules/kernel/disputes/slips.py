"""Slips of a finger: dice that were mistyped, and a game that was ended by mistake."""

from schiri_events import proceedings as pro
from schiri_events.reasons import Acted, Answered, Began, Rolled
from schiri_events.values import Seat
from schiri_projections.fold import ADJUSTMENT
from schiri_projections.history import History

from ..engine.mended import END_TAKEN_BACK, MISTYPED_DICE
from ..engine.tasks import CLOSE, WITHDRAW
from ..referee import THROW
from . import remedies


def just_typed(history: History, seat: Seat) -> int | None:
    """The line with the dice that the seat has just typed, while no input, roll or secret has followed."""
    line = history.table.last_input.get(seat, (0, 0))[0]
    typed = history.event(line) if line and MISTYPED_DICE.in_force(history.ledger) else None
    if not (isinstance(typed, Answered) and typed.kind == THROW and typed.answer.get("faces") and typed.id):
        return None
    seen = remedies.came_to_light(history, line)
    is_last = len(seen) == 1 and isinstance(history.event(seen[0]), Rolled)
    return line if is_last and not remedies.undone_inputs(history, line) else None


def what_ended_it(history: History) -> int | None:
    """In a finished game, the line to take back so that it goes on. There is none after a later verdict."""
    result = history.table.result
    if result is None or result.amendments or not END_TAKEN_BACK.in_force(history.ledger):
        return None
    by_leaving = False
    for seq in range(result.ruling - 1, history.ledger.started - 1, -1):
        match None if seq in history.undone else history.event(seq):
            case pro.SeatLeft() if by_leaving:
                return seq
            case Began(task=task, subject=subject) if not by_leaving:
                if task in (CLOSE, ADJUSTMENT):
                    return seq if task == CLOSE else int(subject)
                by_leaving = task == WITHDRAW
            case Acted() if not by_leaving:
                return seq
    return None
