"""What a challenge or a takeback would undo, and carrying it out."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, NamedTuple

from schiri_events import proceedings as pro
from schiri_events.dice import DiceState
from schiri_events.outcomes import Event, Scored
from schiri_events.reasons import Acted, Answered, Declared, Input, Measured, Requested, Rolled, Ruled
from schiri_events.values import Frozen, Length, Seat, Side, Value
from schiri_events.vocabulary import AnyEvent, is_flow
from schiri_projections.history import History
from schiri_projections.view import View, view_of

from ..engine import gate
from ..engine.facts import as_answer
from ..engine.journal import Diverged
from ..engine.mended import BOUNDED_CORRECTIONS
from ..engine.runner import SIMULTANEOUS, Runner
from ..engine.tasks import MOST_POINTS, check_change
from ..offers import Offer, Refusal
from ..referee import Correction
from ..rulebook import Situation
from ..settings import check_settings

CHALLENGE = "kernel.challenge"
MEND_DICE = "kernel.mend-dice"
LARGEST_COUNT = 400
"""A number can be corrected up to this, or to twice what it was. Points and lengths have their own bounds."""


class Plan(NamedTuple):
    """The line to return to, if any, and whether an action resumes there, perhaps with a correction."""

    to: int | None
    resumes: bool = False
    correction: Correction | None = None


class Foresight(Frozen, frozen=True):
    """What a remedy would do, up to the first new die or question, and without telling a secret."""

    undoes: tuple[int, ...]
    """The players' inputs that would be undone."""
    events: tuple[AnyEvent, ...]
    view: View
    complete: bool
    """False if new dice or secrets decide the rest."""


def _refuse(why: str) -> Refusal:
    return Refusal(CHALLENGE, f"{CHALLENGE}.{why}")


def _is_final(history: History, event: Event) -> bool:
    """A correction is, unless a player made it alone to mend dice that they had mistyped."""
    if (corrected := getattr(event, "corrects", None)) is None:
        return False
    motion = getattr(history.events[history.undone[corrected] - 1], "motion", None)
    return not (motion and getattr(history.events[motion - 2], "kind", None) == MEND_DICE)


def challenged_line(history: History, of: int) -> tuple[int, Event]:
    """The line that a challenge is about; for a revealed secret, the line that sealed it."""
    if not history.ledger.started < of <= history.seq:
        raise _refuse("no-line")
    if isinstance(revealed := history.events[of - 1], pro.Revealed):
        of = revealed.of
    event = history.event(of)
    if of in history.unrevealed or of <= history.ledger.started:
        raise _refuse("no-line")
    if not (is_flow(event) or isinstance(event, pro.Adjusted)):
        raise _refuse("no-line")
    if of in history.undone:
        raise _refuse("undone")
    if _is_final(history, event):
        raise _refuse("settled")
    return of, event


def plan_for(runner: Runner, challenge: pro.Challenge) -> Plan:
    history, remedy = runner.history, challenge.remedy
    of, event = challenged_line(history, challenge.of)
    opener = of if isinstance(event, pro.Adjusted) else history.truth.at(of).action
    match remedy:
        case pro.AdjustNow():
            check_change(remedy.change, history.table_for(None), runner.scenario.game.conditions)
            return Plan(None)
        case pro.Strike():
            return Plan(_adjustment_behind(history, opener) - 1)
        case pro.Reread():
            check_settings(runner.scenario.all_settings(history.header.mode), {remedy.setting: remedy.value})
            if not isinstance(event, Ruled) or remedy.setting not in event.readings:
                raise _refuse("no-reading")
            if remedy.value == event.readings[remedy.setting]:
                raise _refuse("no-change")
            if remedy.setting in history.ledger.precedents:
                raise _refuse("settled")
            return Plan(opener, resumes=True)
    correction = _correction(history, of, event, remedy)
    return Plan(correction.of - 1, True, correction)


def _adjustment_behind(history: History, opener: int) -> int:
    """Striking what an adjustment did must strike the adjustment, or it would be applied again."""
    before, after = (history.truth.at(seq).adjustments for seq in (opener - 1, opener))
    return min(before.keys() - after.keys(), default=opener)


def _check_size(history: History, of: int, old: Value, value: Value) -> None:
    """A count may become a heap of dice, or the length of a loop."""
    if isinstance(value, Length):
        size, most = value.length, gate.FARTHEST
    elif isinstance(value, int) and of < history.seq and isinstance(history.event(of + 1), Scored):
        size, most = value, MOST_POINTS
    else:
        size = len(value) if isinstance(value, tuple) else value if isinstance(value, int) else 0
        most = max(LARGEST_COUNT, 2 * abs(old) if isinstance(old, int) else 0)
    if not BOUNDED_CORRECTIONS.in_force(history.ledger):
        # Older games had no bound, but none that was played on can hold a count beyond this.
        most = gate.FARTHEST if most == LARGEST_COUNT else gate.LARGEST_NUMBER
    if abs(size) > most:
        raise Refusal(
            CHALLENGE, f"{CHALLENGE}.too-large", most=Length(most) if isinstance(value, Length) else most
        )


def _correction(history: History, of: int, event: Event, remedy: pro.Correct | pro.Reanswer) -> Correction:
    value: Any = remedy.value if isinstance(remedy, pro.Correct) else remedy.answer
    if isinstance(event, Ruled | Measured):
        old = event.verdict if isinstance(event, Ruled) else event.value
        if isinstance(remedy, pro.Reanswer) or (old is not None and type(value) is not type(old)):
            raise _refuse("wrong-type")
        if value == old:
            raise _refuse("no-change")
        _check_size(history, of, old, value)
        return Correction(of, value)
    field = None
    if isinstance(event, Declared):
        of, field = event.answer, event.field
    elif isinstance(event, Rolled) and event.link is None and event.kept < len(event.faces):
        of, field = max(seq for seq in range(1, of) if is_flow(history.events[seq - 1])), "faces"
    answered = history.event(of)
    if not isinstance(answered, Answered) or (isinstance(remedy, pro.Correct) and field is None):
        raise _refuse("wrong-type")
    if isinstance(remedy, pro.Correct):
        value = answered.answer | {field: as_answer(value)}
    if _is_final(history, answered):
        raise _refuse("settled")
    if value == answered.answer:
        raise _refuse("no-change")
    return Correction(of, value)


def undone_inputs(history: History, to: int | None) -> tuple[int, ...]:
    """The players' inputs and adjustments after a line that still stand."""
    lines = history.standing(to + 1) if to is not None else []
    return tuple(seq for seq in lines if sender(history.event(seq)) is not None)


def sender(event: Event) -> Seat | None:
    if isinstance(event, Input) and not isinstance(event, Requested) and event.id is not None:
        return event.seat if event.by is None else event.by
    return event.seat if isinstance(event, pro.Adjusted) else None


def came_to_light(history: History, to: int | None) -> tuple[int, ...]:
    """The dice, secrets and overturns after a line, which no player may undo alone."""
    lines = history.standing(to + 1) if to is not None else []
    return tuple(seq for seq in lines if _is_seen(history.events[seq - 1]))


def _is_seen(event: Event) -> bool:
    if isinstance(event, pro.Rewound):
        return event.cause == "overturned"
    return isinstance(event, Rolled | pro.Revealed) and is_flow(event)


def sides_named(history: History, of: int) -> set[Side]:
    """Whose line it is, whose action, and whose pieces it names."""
    table = history.truth.at(of)
    named: set[Side | None] = set()
    for event in history.event(of), history.event(table.action):
        for value in _strings(gate.as_json(event)):
            named.add(table.pieces[value].side if value in table.pieces else value)
        named.add(history.ledger.side_of(sender(event)))
    return {side for side in table.sides if side in named}


def _strings(value: object) -> Iterable[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _strings(part)


def carry_out(runner: Runner, proposal: pro.Proposed, challenge: pro.Challenge, motion: int) -> None:
    history, remedy = runner.history, challenge.remedy
    plan = plan_for(runner, challenge)
    if isinstance(remedy, pro.AdjustNow):
        history.append(pro.Adjusted(proposal.seat, remedy.change, proposal.reason))
    if plan.to is None:
        return
    if isinstance(remedy, pro.Reread):
        history.append(pro.SettingsChanged({remedy.setting: remedy.value}, motion))
        if not _would_be_offered(runner, plan.to):
            plan = Plan(plan.to - 1)
    rewind(runner, plan, pro.Rewound(plan.to or 0, "overturned", motion))


def rewind(runner: Runner, plan: Plan, rewound: pro.Rewound) -> None:
    history = runner.history
    runner.drop()
    history.append(rewound)
    if not plan.resumes:
        runner.reload()
        return
    opener = history.table.action
    try:
        runner.resume(plan.correction)
    except (Diverged, Refusal):
        if plan.correction and isinstance(history.event(plan.correction.of), Answered):
            raise
        # Under the new verdict or reading the action is not allowed: the player chooses again.
        history.append(pro.Rewound(opener - 1, rewound.cause, rewound.motion))


def _would_be_offered(runner: Runner, opener: int) -> bool:
    acted = runner.history.event(opener)
    if not isinstance(acted, Acted) or acted.side is None:
        return True
    table = runner.history.truth.at(opener - 1)
    table.settings = runner.history.table.settings
    for offer in Situation(table, runner.rules).listed(acted.side):
        if isinstance(offer, Offer) and (offer.kind, offer.subject) == (acted.kind, acted.subject):
            with suppress(Refusal):
                gate.admit_report(offer, acted.answer)
                return True
    return False


class _Unforeseeable(BaseException):
    """Not an Exception, so that nothing on the way takes it for a fault in a rule."""


class _NoChance:
    def anchor(self, state: DiceState, seq: int) -> str:
        raise _Unforeseeable

    def throw(self, state: DiceState, count: int, sides: int, seq: int) -> tuple[str | None, tuple[int, ...]]:
        raise _Unforeseeable

    def salt(self, seq: int) -> str:
        raise _Unforeseeable

    def can_continue(self, state: DiceState) -> bool:
        return True


def foresee(runner: Runner, seat: Seat, challenge: pro.Challenge) -> Foresight:
    """Tries the remedy on a copy of the game. One that cannot be carried out is refused here."""
    history, side = runner.history, runner.history.ledger.side_of(seat)
    plan = plan_for(runner, challenge)
    undoes = undone_inputs(history, plan.to)
    hidden = history.unrevealed.values()
    if any(seal.topic != SIMULTANEOUS for seal in hidden):
        return Foresight(undoes, (), view_of(history, side, plan.to), complete=False)
    trial = Runner(History(history.lines), runner.scenario, _NoChance())
    complete = True
    try:
        trial.reload()
        carry_out(trial, pro.Proposed(seat, challenge), challenge, history.seq + 1)
        trial.settle()
    except _Unforeseeable:
        complete = False
    except Refusal:
        raise
    except Exception as error:
        raise _refuse("fails") from error
    finally:
        trial.drop()
    told = (event for event in trial.history.events[history.seq :] if not isinstance(event, pro.Revealed))
    return Foresight(undoes, tuple(told), view_of(trial.history, side), complete)
