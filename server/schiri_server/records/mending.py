"""Puts a backup's rows in the place of damaged ones, and keeps what was played since if that is sound."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import starmap

from schiri_events.chain import Line, digest
from schiri_events.parsing import UNREADABLE
from schiri_events.proceedings import Sealed
from schiri_events.store import Damaged, Store
from schiri_events.store.annex import CodeIssued, PhotoAdded, decode_entry
from schiri_events.store.integrity import first_break
from schiri_events.store.streams import line_of
from schiri_events.vocabulary import decode_event
from schiri_rules.kernel.game import starts_commit

from .listings import checked_history


def is_damaged(read: Callable[[], object]) -> bool:
    try:
        read()
    except Damaged:
        return True
    return False


def _states(store: Store, stream: str) -> list[bytes]:
    return [state for _, state in store.database.select(stream, 0)]


def _joined(good: list[bytes], target: Store, stream: str) -> tuple[list[bytes], int, bool]:
    """The backup's rows and the target's up to a gap; how many there should be; and whether they add up."""
    rows, tally, states = dict(target.database.select(stream, 0)), target.tally(stream), good.copy()
    while len(states) + 1 in rows:
        states.append(rows[len(states) + 1])
    length = max(len(good), max(rows, default=0), tally.latest if tally else 0)
    return states, length, len(states) == length and (tally is None or tally.fits(states))


def _whole_actions(lines: Sequence[Line], saved: int) -> int:
    """How many lines are left without the last action, or the first whose secret is damaged."""
    kept = saved
    for line in lines[saved:]:
        event = decode_event(line.data)
        if starts_commit(event):
            kept = line.seq - 1
        if isinstance(event, Sealed) and digest(line.secret or b"") != event.digest:
            break
    return kept


def _mend_lines(game: str, source: Store, target: Store, now: int) -> int:
    good = _states(source, game)
    states, length, adds_up = _joined(good, target, game)
    lines = list(starmap(line_of, enumerate(states, 1)))
    if not adds_up or is_damaged(lambda: checked_history(lines)):
        # Only the hash in the next line vouches for a line.
        vouched = (first_break(lines) or len(lines) + 1) - 2
        states = states[: _whole_actions(lines[: max(0, vouched)], len(good))]
    target.replace(game, "line", states, now)
    return length - len(states)


def _mend_annex(stream: str, source: Store, target: Store, now: int) -> None:
    states = _states(source, stream)
    for _, state in target.database.select(stream, len(states)):
        with suppress(*UNREADABLE):
            decode_entry(state)
            states.append(state)
    target.replace(stream, "annex", states, now)


def mend_stream(stream: str, topic: str, source: Store, target: Store, now: int) -> int | None:
    """For a stream that is no game. Returns the number of rows that are lost, or None if it was sound."""
    if not is_damaged(lambda: target.rows(stream)):
        return None
    good = [state for _, state in source.rows(stream)]
    states, length, adds_up = _joined(good, target, stream)
    target.replace(stream, topic, states if adds_up else good, now)
    return 0 if adds_up else length - len(good)


def mend_game(game: str, source: Store, target: Store, now: int) -> int | None:
    """Returns the number of lines that are lost, or None if nothing was damaged."""
    lost = None
    if is_damaged(lambda: (lines := target.lines(game)) and checked_history(lines)):
        lost = _mend_lines(game, source, target, now)
    if is_damaged(lambda: target.entries(game)):
        _mend_annex(f"{game}/annex", source, target, now)
        lost = lost or 0
    for entry in target.entries(game):
        if isinstance(entry, PhotoAdded | CodeIssued):
            is_photo = isinstance(entry, PhotoAdded)
            name = f"{game}/photo/{entry.digest}" if isinstance(entry, PhotoAdded) else f"/code/{entry.code}"
            if mend_stream(name, "photo" if is_photo else "code", source, target, now) is not None:
                lost = lost or 0
    return lost
