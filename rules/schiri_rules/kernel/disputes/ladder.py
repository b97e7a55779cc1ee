"""Who decides a challenge that finds no agreement: the umpire, then a vote, then a roll-off."""

from schiri_events import proceedings as pro
from schiri_events.reasons import Answered, Declared, Measured, Rolled
from schiri_events.values import Side
from schiri_projections.history import History

from ..engine.mended import DICE_STAND, OTHERS_VOTE
from ..referee import THROW
from . import remedies

FALLBACKS: tuple[pro.Method, ...] = ("umpire", "vote", "roll-off")


def sides_concerned(history: History, own: Side | None, challenge: pro.Challenge) -> set[Side]:
    """Those that the line names. A line that names nobody but the challenger concerns everyone."""
    named = remedies.sides_named(history, remedies.challenged_line(history, challenge.of)[0])
    return named if _has_others(history, named, own) else set(history.table.sides)


def _has_others(history: History, sides: set[Side], own: Side | None) -> bool:
    return any(history.ledger.seats_of(side) for side in sides if side != own)


def jury(history: History, own: Side | None, challenge: pro.Challenge) -> tuple[tuple[int], ...]:
    """The players whom the line does not name. A sole opponent is a party, and no jury."""
    named = remedies.sides_named(history, remedies.challenged_line(history, challenge.of)[0])
    others = [p for p in history.ledger.players if p.side not in (*named, own) and not (p.left or p.bot)]
    if _has_others(history, named, own):
        return tuple((player.seat,) for player in others)
    may_vote = OTHERS_VOTE.in_force(history.ledger) and len({player.side for player in others}) > 1
    return tuple((player.seat,) for player in others) if may_vote else ()


def would_reverse_dice(history: History, challenge: pro.Challenge) -> bool:
    """Then no roll-off may carry it. One may settle a reading, a measurement or an adjustment."""
    of, event = remedies.challenged_line(history, challenge.of)
    if not DICE_STAND.in_force(history.ledger) or isinstance(challenge.remedy, pro.Reread):
        return False
    if isinstance(event, pro.Adjusted):
        return False
    if isinstance(event, Answered) and event.kind == THROW:
        return True
    opener = history.truth.at(of).action
    rolls = [seq for seq in remedies.came_to_light(history, opener) if isinstance(history.event(seq), Rolled)]
    if isinstance(challenge.remedy, pro.Strike):
        return bool(rolls)
    return not isinstance(event, Measured | Declared) and any(seq <= of for seq in rolls)
