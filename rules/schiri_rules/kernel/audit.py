"""Checks a record: chain, dice and secrets, then every ruling, by playing again from the inputs."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from schiri_events import proceedings as pro
from schiri_events.chain import Line, digest
from schiri_events.outcomes import Ended, Event
from schiri_events.proof import Finding, check_chain, check_dice, check_secrets
from schiri_events.reasons import Ruled
from schiri_events.vocabulary import decode_event
from schiri_events.wording import Language, Message

from . import version
from .engine.retrial import FINDINGS, Retrial


class Audit(Struct):
    """`notes` are no faults. From line `unchecked_from` on, rulings rest on secrets still sealed."""

    ok: bool
    records: int
    head: str
    problems: list[Finding] = []
    notes: list[Finding] = []
    unchecked: list[int] = []
    """The lines that cannot be decided again: those still sealed, and those in `superseded`."""
    unchecked_from: int | None = None
    cut_off: bool = False
    """Whether the record stops in the middle of what one input led to."""
    ended: bool = False
    rules_differ: bool = False
    """Whether the rules that this Schiri has are known to differ from some that the game was played by."""
    superseded: list[int] = []
    """The lines of rules that were mended without keeping their old behaviour."""
    rules: list[int] = []
    """The versions of the rules by which the game was played."""
    rulings: int = 0
    rulings_checked: int = 0
    """How many of them were decided again. The audit stops at the first line that does not follow."""


def audit(lines: Sequence[Line], head: str | None = None, language: Language = "en") -> Audit:
    """`lines` are as `read_record` gives them. `head` is a hash that the last line is known to have had."""
    events = [decode_event(line.data) for line in lines]
    report = Audit(False, len(lines), digest(lines[-1].data), rules=_versions(events))
    turns = [event for event in events if isinstance(event, Ended | pro.Rewound)]
    report.ended = bool(turns) and isinstance(turns[-1], Ended)
    report.rulings = sum(isinstance(event, Ruled) for event in events)
    forged_secrets = list(check_secrets(events, language))
    report.problems += [*check_chain(lines, language), *check_dice(events, language), *forged_secrets]
    revealed = {event.of for event in events if isinstance(event, pro.Revealed)}
    sealed = (line for line, event in zip(lines, events, strict=True) if isinstance(event, pro.Sealed))
    report.unchecked = [line.seq for line in sealed if line.seq not in revealed and not line.secret]
    faults = []
    if report.ended and report.unchecked:
        faults.append((report.unchecked[0], FINDINGS.message("never-revealed")))
    if not forged_secrets:
        faults += _play_again(lines, events, report, language)
    if head is not None and head.strip().lower() != report.head:
        faults.append(_other_head(lines, head.strip().lower()))
    report.problems += [Finding(seq, message.say(language)) for seq, message in faults]
    report.problems.sort(key=lambda problem: problem.seq)
    report.ok = not report.problems
    return report


def _versions(events: Sequence[Event]) -> list[int]:
    return sorted({event.rules for event in events if isinstance(event, pro.Created | pro.RulesUpdated)})


def _play_again(
    lines: Sequence[Line], events: Sequence[Event], report: Audit, language: Language
) -> Iterator[tuple[int, Message]]:
    """Fills in the report, and yields the line that does not follow, if there is one."""
    if (oldest := min(_versions(events[:1]), default=1)) < 1:
        yield 1, FINDINGS.message("no-version", played=oldest)
        return
    retrial = Retrial(lines, events)
    fault = retrial.run()
    report.notes = [Finding(seq, note.say(language)) for seq, note in retrial.notes]
    report.cut_off = retrial.is_cut_off
    report.unchecked_from = retrial.done + 1 if retrial.lacks_a_secret else None
    report.superseded = sorted(seq for seq in retrial.taken_as_recorded if seq <= retrial.done)
    report.unchecked = sorted({*report.unchecked, *report.superseded})
    report.rules_differ = bool(report.superseded) or retrial.began_again
    checked = set(range(1, retrial.done + 1)) - set(report.superseded)
    report.rulings_checked = sum(isinstance(events[seq - 1], Ruled) for seq in checked)
    if fault:
        played = max(_versions(events[: retrial.done + 1]), default=0)
        if played > version.RULES:
            report.rules_differ = True
            fault = FINDINGS.message("too-old", played=played, known=version.RULES, finding=fault)
        yield retrial.done + 1, fault


def _other_head(lines: Sequence[Line], head: str) -> tuple[int, Message]:
    for line in lines:
        if digest(line.data) == head:
            return line.seq + 1, FINDINGS.message("earlier-head", line=line.seq)
    return len(lines), FINDINGS.message("no-head")
