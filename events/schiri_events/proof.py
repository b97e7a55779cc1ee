"""What anyone can check in a record without knowing a rule: its chain, its dice and its secrets."""

from collections.abc import Iterator, Sequence

import msgspec

from . import dice, seals
from .chain import GENESIS, Line, digest
from .dice import DiceState
from .outcomes import Event
from .proceedings import Created, DiceCommitted, Revealed, Sealed
from .reasons import Rolled
from .record_file import link_of
from .values import Frozen

MOST_SIDES = 256


class Finding(Frozen, frozen=True):
    seq: int
    message: str


def check_chain(lines: Sequence[Line]) -> Iterator[Finding]:
    expected, offset = GENESIS, 0
    for line in lines:
        link = link_of(line.data)
        if link.seq != line.seq + offset:
            yield Finding(line.seq, f"This line is numbered {link.seq}: a line is missing, added or moved.")
            offset = link.seq - line.seq
        elif link.prev != expected:
            message = (
                f"This line does not have the hash that line {line.seq} names: one of the two was changed."
            )
            yield Finding(line.seq - 1, message) if line.seq > 1 else Finding(1, "The chain starts wrongly.")
        expected = digest(line.data)


def check_dice(events: Sequence[Event]) -> Iterator[Finding]:
    state = DiceState()
    is_physical = isinstance(events[0], Created) and events[0].dice == "physical"
    for seq, event in enumerate(events, 1):
        if entropy := getattr(event, "entropy", None):
            state = state.stirred(entropy)
        if isinstance(event, DiceCommitted):
            state = state.with_commitment(event)
        elif isinstance(event, Rolled):
            may_be_typed = is_physical and event.side is not None and event.motion is None
            if event.link is None and len(event.faces) > event.kept and not may_be_typed:
                yield Finding(seq, "These are the server's dice, but the roll names no link.")
            elif fault := _fault_in(event, events[: seq - 1] if event.kept else (), state):
                yield Finding(seq, fault)
            if event.link is not None:
                state = state.spending(event.link)


def _fault_in(roll: Rolled, earlier: Sequence[Event], state: DiceState) -> str | None:
    if not 1 <= roll.sides <= MOST_SIDES or not all(1 <= face <= roll.sides for face in roll.faces):
        return f"These are not faces of a D{roll.sides}."
    if roll.kept:
        source = (
            earlier[roll.kept_from - 1]
            if 0 < (roll.kept_from or 0) <= len(earlier) and roll.kept_from
            else None
        )
        if not isinstance(source, Rolled) or source.faces[: roll.kept] != roll.faces[: roll.kept]:
            return f"The kept dice are not those of line {roll.kept_from}."
    if roll.link is None:
        return None
    if not state.follows(roll.link):
        return "The roll's link is not the next one of the chain that the server committed to."
    fresh = roll.faces[roll.kept :]
    derived = dice.faces(roll.link, state.pool, roll.sides, len(fresh))
    return None if fresh == derived else f"The dice show {list(fresh)}, but their link gives {list(derived)}."


def check_secrets(events: Sequence[Event]) -> Iterator[Finding]:
    for seq, event in enumerate(events, 1):
        if not isinstance(event, Revealed):
            continue
        sealed, secret = events[event.of - 1] if 0 < event.of < seq else None, seals.secret_of(event)
        if not isinstance(sealed, Sealed) or sealed.digest != digest(secret):
            yield Finding(seq, f"This is not the secret that line {event.of} sealed.")
            if isinstance(sealed, Sealed):
                yield Finding(event.of, f"This seal does not fit the secret that line {seq} reveals.")
            continue
        try:
            seals.unseal(secret)
        except (msgspec.DecodeError, RecursionError):
            yield Finding(seq, "The revealed secret is not an event.")
