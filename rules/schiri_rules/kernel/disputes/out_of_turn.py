"""The kernel's offers once the game has begun, and what answering them does."""

import re
from collections.abc import Callable, Iterator
from typing import cast

from msgspec.structs import replace

from schiri_events import proceedings as pro
from schiri_events.reasons import Answered
from schiri_events.values import UMPIRE, Answer, Seat, Side, Text
from schiri_projections.fold import ADJUSTMENT, AMENDMENT, fold
from schiri_projections.history import History
from schiri_projections.ledger import Ledger, Motion
from schiri_projections.table import LAST_ROUND, Table

from .. import forms
from ..engine import gate
from ..engine.mended import PAUSES, UMPIRE_STEPS_IN, WINNER_FOLLOWS_POINTS
from ..engine.runner import Runner
from ..engine.tasks import CLOSE, MOST_POINTS, WITHDRAW, check_change
from ..offers import Offer, Refusal
from ..settings import MINUTES_A_SIDE
from . import motions, slips
from .motions import TAKEBACK
from .remedies import CHALLENGE, MEND_DICE

CHAT = "kernel.chat"
VOTE = "kernel.vote"
WITHDRAW_MOTION = "kernel.withdraw-motion"
REPLACE = "kernel.replace"
END_ACTION = "kernel.end-action"
CALL_LAST_ROUND = "kernel.last-round"
AUTOPILOT = "kernel.autopilot"
AUTOMATIC = "kernel.automatic"
CLAIM = "kernel.claim"
PAUSE = "kernel.pause"

Handler = Callable[[Runner, Seat, Answer], None]
HANDLERS: dict[str, Handler] = {}

_REASON = forms.Words("reason")


def _aside(kind: str, *fields: forms.Field) -> Offer:
    return Offer(kind, [], fields=fields, aside=True, id=kind)


def _switch(kind: str, on: bool) -> Offer:
    label = Text(f"{kind}.{'on' if on else 'off'}")
    return Offer(kind, [{"on": on}], labels=(label,), aside=True, id=f"{kind}@{on:d}")


CHAT_OFFER = _aside(CHAT, forms.Words("text"))
_ADJUST = _aside(ADJUSTMENT, forms.Data("change", "change"), _REASON)
_CHALLENGE = _aside(CHALLENGE, forms.Data("challenge", "challenge"), _REASON)
_AMEND = _aside(AMENDMENT, forms.Data("verdict", "amend"), _REASON)
_CONCEDE = _aside(WITHDRAW, forms.YesNo("confirm"))
_END_ACTION, _LAST_ROUND, _CLOSE = (
    replace(_aside(kind), final=True) for kind in (END_ACTION, CALL_LAST_ROUND, CLOSE)
)
_REPLACE = _aside(REPLACE, forms.Number("seat", 1, 4), forms.Choice("by", ("bot", "nobody")))
_SWITCHES = {(kind, on): _switch(kind, on) for kind in (AUTOPILOT, AUTOMATIC, PAUSE) for on in (True, False)}
_TAKEBACK = _aside(
    TAKEBACK, forms.Number("action", 1, gate.LARGEST_NUMBER, optional=True), replace(_REASON, optional=True)
)
_VERDICTS = (Text("kernel.vote.yes"), Text("kernel.vote.no"))


def aside_offers(runner: Runner, seat: Seat) -> list[Offer]:
    """Those that outlast an action. A vote on a running game is no aside, since play waits for it."""
    table, ledger = runner.history.table, runner.history.ledger
    player = ledger.players[seat - 1] if seat != UMPIRE else None
    is_running, motion = table.result is None, ledger.open_motion
    if is_running and player and player.left:
        return [CHAT_OFFER]
    offers = [*_on_the_motion(ledger, motion, seat, is_running), CHAT_OFFER] if motion else [CHAT_OFFER]
    if not is_running:
        if not motion and (seat == UMPIRE or not ledger.terms):
            offers.append(_AMEND)
            if line := slips.what_ended_it(runner.history):
                name = f"{TAKEBACK}@{line}"
                offers.append(replace(_TAKEBACK, suggestions=[{}], args={"action": line}, id=name))
        return offers
    if not motion:
        offers += _ADJUST, _CHALLENGE, _REPLACE, _CLOSE
        if not table.settings.get(LAST_ROUND):
            offers.append(_LAST_ROUND)
        if MINUTES_A_SIDE.of(table) and PAUSES.in_force(ledger):
            offers.append(_SWITCHES[PAUSE, not ledger.paused])
    if player:
        offers.append(_CONCEDE)
        if player.bot or not ledger.terms:
            offers.append(_SWITCHES[AUTOPILOT, not player.bot])
        offers.append(_SWITCHES[AUTOMATIC, not player.automatic])
        if len(ledger.players) > len(table.sides) and len(ledger.seats_of(player.side)) > 1:
            own = tuple([piece.id for piece in table.pieces.values() if piece.side == player.side])
            claimed = [piece for piece in own if ledger.claims.get(piece) == seat] if ledger.claims else []
            offers.append(_aside(CLAIM, forms.Choices("pieces", own, default=claimed)))
    return offers


def _on_the_motion(ledger: Ledger, motion: Motion, seat: Seat, is_running: bool) -> Iterator[Offer]:
    if seat in motion.undecided() or (seat == UMPIRE and UMPIRE_STEPS_IN.in_force(ledger)):
        suggestions = [{"agree": True}, {"agree": False}]
        name = f"{VOTE}@{motion.polled_at}"
        yield Offer(
            VOTE, suggestions, args={"motion": motion.seq}, labels=_VERDICTS, aside=not is_running, id=name
        )
    if seat in (motion.proposal.seat, UMPIRE) or not is_running:
        yield replace(_aside(WITHDRAW_MOTION), id=f"{WITHDRAW_MOTION}@{motion.seq}")


def passing_offers(history: History, seat: Seat) -> list[Offer]:
    """Those that come and go with the actions."""
    table, ledger = history.table, history.ledger
    if table.result or ledger.open_motion or not ledger.started or (seat and ledger.players[seat - 1].left):
        return []
    latest, action = table.last_input.get(seat, (0, 0))
    offers = [_END_ACTION] if table.awaiting else []
    if latest or seat == UMPIRE:
        is_open = bool(latest) and not (ledger.motions and motions.must_let_play_go_on(history, seat))
        name, args = f"{TAKEBACK}@{latest}.{ledger.rewinds}", {"action": action}
        offers.append(replace(_TAKEBACK, suggestions=[{}] if is_open else [], args=args, id=name))
    if line := slips.just_typed(history, seat):
        typed = history.event(line)
        assert isinstance(typed, Answered)
        faces = forms.Faces(
            "faces", len(typed.answer["faces"]), cast(int, typed.args["sides"]), default=typed.answer["faces"]
        )
        offers.append(replace(_aside(MEND_DICE, faces), args=typed.args, id=f"{MEND_DICE}@{line}"))
    return offers


def _handles(kind: str) -> Callable[[Handler], None]:
    return lambda handler: HANDLERS.update({kind: handler})


def _check_photo(photo: str | None) -> None:
    if photo is not None and not re.fullmatch("[0-9a-f]{64}", photo):
        raise Refusal(CHALLENGE, f"{CHALLENGE}.photo")


@_handles(CHAT)
def _chat(runner: Runner, seat: Seat, answer: Answer) -> None:
    runner.history.append(pro.Said(seat, answer["text"]))


@_handles(ADJUSTMENT)
def _adjust(runner: Runner, seat: Seat, answer: Answer) -> None:
    change: pro.Change = gate.decode(answer["change"], pro.Change)  # type: ignore[arg-type]
    table = runner.history.table_for(runner.history.ledger.side_of(seat))
    check_change(change, table, runner.scenario.game.conditions)
    runner.history.append(pro.Adjusted(seat, change, answer["reason"]))


@_handles(CHALLENGE)
def _challenge(runner: Runner, seat: Seat, answer: Answer) -> None:
    challenge = gate.decode(answer["challenge"], pro.Challenge)
    _check_photo(challenge.photo)
    motions.propose(runner, seat, challenge, answer["reason"])


@_handles(AMENDMENT)
def _amend(runner: Runner, seat: Seat, answer: Answer) -> None:
    verdict, history = gate.decode(answer["verdict"], pro.Amend), runner.history
    _check_photo(verdict.photo)
    if not {*(verdict.winners or ()), *verdict.points} <= set(history.table.sides):
        raise Refusal(AMENDMENT, f"{ADJUSTMENT}.no-side")
    if any(abs(points) > MOST_POINTS for points in verdict.points.values()):
        raise Refusal(AMENDMENT, f"{ADJUSTMENT}.amount")
    if verdict.of is not None and not 1 <= verdict.of <= history.seq:
        raise Refusal(AMENDMENT, f"{CHALLENGE}.no-line")
    if verdict.winners is None and verdict.points and WINNER_FOLLOWS_POINTS.in_force(history.ledger):
        verdict = replace(verdict, winners=_winners_after(history.table, verdict))
    motions.propose(runner, seat, verdict, answer["reason"])


def _winners_after(table: Table, verdict: pro.Amend) -> tuple[Side, ...] | None:
    """Other winners, if the points decided the game and the verdict's would decide it otherwise."""
    assert table.result
    amended = table.copy()
    fold(amended, pro.Amended(0, verdict, ""), 0)
    was_on_points = table.result.winners == table.leader()
    return amended.leader() if was_on_points and amended.leader() != table.leader() else None


@_handles(MEND_DICE)
def _mend_dice(runner: Runner, seat: Seat, answer: Answer) -> None:
    line = runner.history.table.last_input[seat][0]
    typed = runner.history.event(line)
    assert isinstance(typed, Answered)
    challenge = pro.Challenge(line, pro.Reanswer(typed.answer | answer))
    motions.propose(runner, seat, challenge, "", needs_consent=False)


@_handles(PAUSE)
def _pause(runner: Runner, seat: Seat, answer: Answer) -> None:
    runner.history.append(pro.Paused(seat, answer["on"]))


@_handles(TAKEBACK)
def _take_back(runner: Runner, seat: Seat, answer: Answer) -> None:
    history = runner.history
    action = (
        answer.get("action") or slips.what_ended_it(history) or history.table.last_input.get(seat, (0, 0))[1]
    )
    motions.propose(runner, seat, pro.Takeback(action), answer.get("reason", ""))


@_handles(REPLACE)
def _replace(runner: Runner, seat: Seat, answer: Answer) -> None:
    if not any(p.seat == answer["seat"] != seat and not p.left for p in runner.history.ledger.players):
        raise Refusal(REPLACE, f"{REPLACE}.no-seat")
    motions.propose(runner, seat, pro.Replace(answer["seat"], answer["by"]), "")


@_handles(VOTE)
def _vote(runner: Runner, seat: Seat, answer: Answer) -> None:
    motion = runner.history.ledger.motions[-1]
    runner.history.append(pro.Voted(motion.seq, seat, answer["agree"]))
    if seat not in motion.undecided():
        motions.settle(runner, answer["agree"], "umpire")


@_handles(WITHDRAW)
def _concede(runner: Runner, seat: Seat, answer: Answer) -> None:
    if not answer["confirm"]:
        raise Refusal(WITHDRAW, f"{WITHDRAW}.unconfirmed")
    runner.history.append(pro.SeatLeft(seat, "conceded"))


@_handles(AUTOPILOT)
def _autopilot(runner: Runner, seat: Seat, answer: Answer) -> None:
    runner.history.append(pro.SeatHandedOver(seat, answer["on"]))


@_handles(AUTOMATIC)
def _automatic(runner: Runner, seat: Seat, answer: Answer) -> None:
    runner.history.append(pro.Preferred(seat, answer["on"]))


@_handles(CLAIM)
def _claim(runner: Runner, seat: Seat, answer: Answer) -> None:
    runner.history.append(pro.Claimed(seat, tuple(answer["pieces"])))


def _proposing(matter: pro.Matter) -> Handler:
    return lambda runner, seat, _: motions.propose(runner, seat, matter, "")


HANDLERS[END_ACTION] = _proposing(pro.EndAction())
HANDLERS[CALL_LAST_ROUND] = _proposing(pro.LastRound())
HANDLERS[CLOSE] = _proposing(pro.Close())
HANDLERS[WITHDRAW_MOTION] = lambda runner, _, __: motions.settle(runner, False, "withdrawn")
