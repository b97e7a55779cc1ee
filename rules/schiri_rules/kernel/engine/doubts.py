"""At the table, a report that Schiri's own state rules out is refused, unless the player insists."""

from collections.abc import Iterator

from schiri_events.reasons import Acted

from ..offers import INSIST, INSISTED, Doubted, Refusal
from ..referee import Referee
from ..rulebook import Action
from .mended import DOUBTED_REPORTS

TWICE = "kernel.reported-twice"
SAME_MOMENT = 120
"""Seconds within which two devices' reports of one thing are taken for the same report."""


def _reported_twice(ref: Referee, opener: Acted, action: Action) -> Iterator[Refusal]:
    if (about := action.counted_once()) is None:
        return
    for earlier in reversed(ref.table.acted[:-1]):
        if ref.rules.action(earlier.kind, earlier.subject, earlier.answer).counted_once() == about:
            is_anothers = (earlier.by or earlier.seat) != (opener.by or opener.seat)
            if is_anothers and opener.at - earlier.at <= SAME_MOMENT:
                yield Refusal(TWICE, side=earlier.side)
            return


def hear_doubts(ref: Referee, opener: Acted, action: Action, is_bots: bool) -> None:
    """A bot has seen every earlier report, so it never makes one twice."""
    if not DOUBTED_REPORTS.in_force(ref.table):
        return
    twice = () if is_bots else _reported_twice(ref, opener, action)
    for doubt in [*ref.doubts(opener.side or "", action), *twice]:
        if not opener.answer.get(INSIST):
            raise Doubted.of(doubt)
        ref.rule(INSISTED, True, side=opener.side, against=doubt.rule)
