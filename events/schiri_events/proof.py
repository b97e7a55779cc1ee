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
from .wording import TEXTS, Language

MOST_SIDES = 256


class Finding(Frozen, frozen=True):
    seq: int
    message: str


def _say(key: str, language: Language, **args: object) -> str:
    return TEXTS.message(f"proof.{key}", **args).say(language)


def check_chain(lines: Sequence[Line], language: Language = "en") -> Iterator[Finding]:
    expected, offset = GENESIS, 0
    for line in lines:
        link = link_of(line.data)
        if link.seq != line.seq + offset:
            yield Finding(line.seq, _say("misnumbered", language, number=link.seq))
            offset = link.seq - line.seq
        elif link.prev != expected:
            if line.seq > 1:
                yield Finding(line.seq - 1, _say("other-hash", language, line=line.seq))
            else:
                yield Finding(1, _say("wrong-start", language))
        expected = digest(line.data)


def check_dice(events: Sequence[Event], language: Language = "en") -> Iterator[Finding]:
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
                yield Finding(seq, _say("no-link", language))
            elif fault := _fault_in(event, events[: seq - 1] if event.kept else (), state, language):
                yield Finding(seq, fault)
            if event.link is not None:
                state = state.spending(event.link)


def _fault_in(roll: Rolled, earlier: Sequence[Event], state: DiceState, language: Language) -> str | None:
    if not 1 <= roll.sides <= MOST_SIDES or not all(1 <= face <= roll.sides for face in roll.faces):
        return _say("no-faces", language, sides=roll.sides)
    if roll.kept:
        source = (
            earlier[roll.kept_from - 1]
            if 0 < (roll.kept_from or 0) <= len(earlier) and roll.kept_from
            else None
        )
        if not isinstance(source, Rolled) or source.faces[: roll.kept] != roll.faces[: roll.kept]:
            return _say("not-kept", language, line=roll.kept_from)
    if roll.link is None:
        return None
    if not state.follows(roll.link):
        return _say("other-link", language)
    fresh = roll.faces[roll.kept :]
    derived = dice.faces(roll.link, state.pool, roll.sides, len(fresh))
    return None if fresh == derived else _say("other-faces", language, shown=list(fresh), due=list(derived))


def check_secrets(events: Sequence[Event], language: Language = "en") -> Iterator[Finding]:
    for seq, event in enumerate(events, 1):
        if not isinstance(event, Revealed):
            continue
        sealed, secret = events[event.of - 1] if 0 < event.of < seq else None, seals.secret_of(event)
        if not isinstance(sealed, Sealed) or sealed.digest != digest(secret):
            yield Finding(seq, _say("other-secret", language, line=event.of))
            if isinstance(sealed, Sealed):
                yield Finding(event.of, _say("other-seal", language, line=seq))
            continue
        try:
            seals.unseal(secret)
        except (msgspec.DecodeError, RecursionError):
            yield Finding(seq, _say("no-event", language))
