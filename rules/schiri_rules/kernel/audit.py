"""Checks a record: chain, dice and secrets, then every ruling, by playing again from the inputs."""

from collections.abc import Sequence

from msgspec import Struct

from schiri_events import proceedings as pro
from schiri_events import seals
from schiri_events.chain import Line, digest
from schiri_events.dice import DiceState
from schiri_events.outcomes import Ended, Event
from schiri_events.proof import Finding, check_chain, check_dice, check_secrets
from schiri_events.reasons import Input, Rolled
from schiri_events.values import Side
from schiri_events.vocabulary import decode_event, encode
from schiri_projections.history import History

from .. import registry
from . import version
from .game import Game, RuleError, starts_commit
from .offers import Refusal

MOST_DIFFERENCES = 10
SHOWN = 300


class Audit(Struct):
    """`notes` are no faults. From line `unchecked_from` on, rulings rest on secrets still sealed."""

    ok: bool
    records: int
    head: str
    problems: list[Finding] = []
    notes: list[Finding] = []
    unchecked: list[int] = []
    """The lines that are still sealed."""
    unchecked_from: int | None = None
    cut_off: bool = False
    """Whether the record stops in the middle of what one input led to."""
    ended: bool = False
    rules_differ: bool = False
    """Whether another version of the rules decided some lines otherwise; `notes` name them."""


class _Halt(BaseException):
    """The replayed game wants a value that the record does not hold at this line."""


class _RecordedChance:
    def __init__(self, events: Sequence[Event], secrets: dict[int, bytes]) -> None:
        self._events, self._secrets = events, secrets

    def _at(self, seq: int) -> Event | None:
        return self._events[seq - 1] if seq <= len(self._events) else None

    def anchor(self, state: DiceState, seq: int) -> str:
        if isinstance(event := self._at(seq), pro.DiceCommitted):
            return event.anchor
        raise _Halt

    def throw(self, state: DiceState, count: int, sides: int, seq: int) -> tuple[str | None, tuple[int, ...]]:
        roll = self._at(seq)
        if (
            isinstance(roll, Rolled)
            and roll.link
            and (roll.sides, len(roll.faces) - roll.kept) == (sides, count)
        ):
            return roll.link, roll.faces[roll.kept :]
        raise _Halt

    def salt(self, seq: int) -> str:
        if seq in self._secrets:
            return self._secrets[seq][: seals.SALT_LENGTH].decode()
        raise _Halt

    def can_continue(self, state: DiceState) -> bool:
        return True


def _body(data: bytes) -> str:
    return encode(decode_event(data)).decode()[:SHOWN]


def _may_answer_in_secret(game: Game, side: Side) -> bool:
    if len(game.runner.questions) > 1 and game.runner.question_for(side):
        return True
    return any(
        offer.sealed for seat in game.history.ledger.seats_of(side) for offer in game.menu(seat).offers
    )


class _Retrial:
    """Feeds the recorded inputs to a fresh game, and compares what it writes, line by line."""

    def __init__(self, lines: Sequence[Line], events: Sequence[Event], report: Audit) -> None:
        self._events, self._report = events, report
        self._secrets = {line.seq: line.secret for line in lines[1:] if line.secret}
        self._secrets |= {e.of: seals.secret_of(e) for e in events if isinstance(e, pro.Revealed)}
        self._lines = [Line(line.seq, line.data, self._secrets.get(line.seq)) for line in lines]
        self._chance = _RecordedChance(events, self._secrets)
        self._game: Game | None = None

    def run(self) -> None:
        done = 0
        for _ in range(MOST_DIFFERENCES):
            difference = self._follow(done)
            if difference is None:
                return
            played = self._version_at(difference.seq)
            if played == version.RULES or played < 1:
                # What follows a forged line proves nothing.
                self._report.problems.append(difference)
                return
            why = f"Played under rules version {played}; version {version.RULES} decides otherwise. "
            self._report.rules_differ = True
            if played > version.RULES:
                advice = "This Schiri is too old to check the line: update it. "
                self._report.problems.append(Finding(difference.seq, why + advice + difference.message))
                return
            self._report.notes.append(Finding(difference.seq, why + difference.message))
            later = range(difference.seq, len(self._events))
            done = next((n for n in later if starts_commit(self._events[n])), len(self._events))
            if done == len(self._events):
                return

    def _version_at(self, seq: int) -> int:
        lines = self._events[:seq]
        return max(e.rules for e in lines if isinstance(e, pro.Created | pro.RulesUpdated))

    def _follow(self, done: int) -> Finding | None:
        """Plays on after the first `done` lines, up to the first difference."""
        self._game = None
        while done < len(self._lines):
            objection = None
            try:
                self._feed(done)
            except _Halt:
                objection = "The rules call for a roll, a commitment or a secret here that the record lacks."
            except RuleError as error:
                has_kept_dice = self._game is not None and self._game.history.seq > done
                objection = None if has_kept_dice else f"The rules fail on this line: {error.__cause__!r}."
            except Refusal as refusal:
                objection = f"The rules refuse this: {refusal.rule}."
            except Exception as error:
                objection = f"The game cannot be played on from this line: {error!r}."
            written: list[Line] = self._game.history.lines[done:] if self._game else []
            for ours, recorded in zip(written, self._lines[done : done + len(written)], strict=False):
                if ours.data != recorded.data and _full(ours) != _full(recorded):
                    found = f"The record has {_body(recorded.data)}, but the rules give {_body(ours.data)}."
                    return Finding(ours.seq, found)
            done += len(written)
            if done > len(self._lines) or (objection and done == len(self._lines)):
                self._report.cut_off = True
                self._report.notes.append(
                    Finding(len(self._lines), "The record stops in the middle of an action.")
                )
                return None
            if objection and isinstance(self._events[done], pro.Sealed) and done + 1 not in self._secrets:
                self._report.unchecked_from = done + 1
                return None
            if objection or not written:
                return Finding(done + 1, objection or "Nothing that came before leads to this line.")
        return None

    def _feed(self, done: int) -> None:
        if self._game is None:
            self._game = self._load(done)
            if self._game.history.seq > done:
                return
        game, event = self._game, self._events[done]
        if isinstance(event, pro.Sealed) and event.id is not None:
            if done + 1 not in self._secrets:
                if not _may_answer_in_secret(game, event.side):
                    return
                raise _Halt
            event = seals.unseal(self._secrets[done + 1])
        match event:
            case Input(id=str(name), seat=int(seat)):
                sender = seat if event.by is None else event.by
                offers = [
                    o for o in game.menu(seat).offers if (o.kind, o.subject) == (event.kind, event.subject)
                ]
                offer = offers[0].id if offers else ""
                game.act(sender, offer, event.answer, name, event.entropy, event.at, seat)
            case pro.SeatTaken(bot=False):
                game.take_seat(event.name, event.at, event.seat)
            case pro.LinkIssued():
                game.issue_link(event.seat, event.at)
            case pro.Lapsed():
                game.lapse(event.at)
            case (
                pro.Branched() | pro.RulesUpdated() | pro.DiceCommitted() | pro.Rewound(cause="rules-changed")
            ):
                self._take_over(game, event, done)

    def _take_over(self, game: Game, event: Event, done: int) -> None:
        """Lines that the server writes of its own accord."""
        before = self._events[done - 1]
        if isinstance(event, pro.Rewound):
            table = game.history.table
            if not table.awaiting or event.to != table.action - 1 or not isinstance(before, pro.RulesUpdated):
                return
        if isinstance(event, pro.DiceCommitted):
            if not (event.replaces or (isinstance(before, pro.DiceCommitted) and before.replaces)):
                return
            if event.replaces and not isinstance(before, pro.Branched):
                note = (
                    "From here on the dice rest on a new commitment, as after an import without the key. "
                    "If the game never moved, check the record against a head that you noted."
                )
                self._report.notes.append(Finding(done + 1, note))
        game.history.append(event)
        if isinstance(event, pro.Rewound):
            self._report.notes.append(
                Finding(done + 1, "An action began again because the rules had changed.")
            )
            game.runner.drop()
            game.runner.settle()
        game.forget_menus()

    def _load(self, done: int) -> Game:
        if done:
            game = Game(History(self._lines[:done]), self._chance)
            game.recover()
        else:
            first = self._events[0]
            assert isinstance(first, pro.Created)
            scenario = registry.find_scenario(first.scenario)
            choices = len(first.seats), first.mode, first.dice, first.settings
            game = Game.create(scenario, first.game, b"", *choices, first.at, self._chance, first.rules)
        game.notes_updates = False
        return game


def _full(line: Line) -> bytes:
    """A line's event without its place in the chain, which has a check of its own."""
    return encode(decode_event(line.data))


def audit(lines: Sequence[Line], head: str | None = None) -> Audit:
    """`lines` are as `read_record` gives them. `head` is a hash that the last line is known to have had."""
    events = [decode_event(line.data) for line in lines]
    report = Audit(False, len(lines), digest(lines[-1].data))
    report.problems += [*check_chain(lines), *check_dice(events)]
    forged_secrets = list(check_secrets(events))
    report.problems += forged_secrets
    revealed = {event.of for event in events if isinstance(event, pro.Revealed)}
    sealed = (line for line, event in zip(lines, events, strict=True) if isinstance(event, pro.Sealed))
    report.unchecked = [line.seq for line in sealed if line.seq not in revealed and not line.secret]
    if not forged_secrets:
        _Retrial(lines, events, report).run()
    report.ended = any(isinstance(event, Ended) for event in events)
    if report.ended and report.unchecked:
        report.problems.append(
            Finding(report.unchecked[0], "The game has ended, but this line was never revealed.")
        )
    if head is not None and head.strip().lower() != report.head:
        report.problems.append(_other_head(lines, head.strip().lower()))
    report.problems.sort(key=lambda problem: problem.seq)
    report.ok = not report.problems
    return report


def _other_head(lines: Sequence[Line], head: str) -> Finding:
    for line in lines:
        if digest(line.data) == head:
            return Finding(
                line.seq + 1, f"The given head is that of line {line.seq}; the record goes on after it."
            )
    return Finding(len(lines), "No line has the given head: the record was cut short, changed or swapped.")
