"""What the server adds to a player's action: a warning before the end, and shutting out a freed seat."""

from collections.abc import Sequence

from schiri_events.outcomes import Event
from schiri_events.proceedings import SeatFreed
from schiri_events.reasons import Rolled
from schiri_events.store.annex import Annex, Entry, Role, WebhookSet
from schiri_events.values import Seat
from schiri_rules.kernel.game import Game

from ..messages import Act
from . import tokens


class WouldEnd(Exception):
    """A careful action has ended the game. Being no refusal, it makes the room drop the action's lines."""


def play(game: Game, annex: Annex, seat: Seat, act: Act, at: int) -> tuple[int, list[Entry]]:
    """The line that bears the action's id, and the entries to be stored with it."""
    before, was_running = game.history.seq, not game.ended
    seq = game.act(seat, act.offer, act.answer, act.id, act.entropy, at, act.acting_for)
    news = game.history.events[before:]
    # After a roll, the warning would let a player see what the dice bring and then do something else.
    if act.careful and was_running and game.ended and Rolled not in map(type, news):
        raise WouldEnd
    return seq, _shutting_out(annex, news) if SeatFreed in map(type, news) else []


def _shutting_out(annex: Annex, news: Sequence[Event]) -> list[Entry]:
    entries: list[Entry] = []
    for event in news:
        if type(event) is SeatFreed:
            entries += tokens.revocations(annex, Role.SEAT, event.seat)
            if event.seat in annex.webhooks:
                entries.append(WebhookSet(event.seat, None))
    return entries
