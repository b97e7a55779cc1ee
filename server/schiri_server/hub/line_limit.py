"""A game that has reached its limit of lines cannot be played on, but it can be ended."""

from schiri_events.proceedings import Lapsed, LinkIssued
from schiri_events.reasons import Input
from schiri_rules.kernel.disputes.out_of_turn import VOTE, WITHDRAW_MOTION
from schiri_rules.kernel.engine.tasks import CLOSE, WITHDRAW
from schiri_rules.kernel.game import Game

from ..errors import TOO_MANY_LINES, ServerError
from ..limits import ENDING_LINES


def check_lines(game: Game, first: int, had_ended: bool, most: float) -> None:
    """Refuses the step that began at line `first` and went past the limit, unless it leads to the end."""
    event = game.history.event(first)
    kind = event.kind if isinstance(event, Input) else None
    if not had_ended:
        # Whoever uses up the lines for votes cannot keep the others from conceding.
        if game.ended or (kind == WITHDRAW and first <= most + 2 * ENDING_LINES):
            return
        is_on_the_way = kind in (CLOSE, VOTE, WITHDRAW_MOTION) or isinstance(event, Lapsed | LinkIssued)
        if is_on_the_way and game.history.seq <= most + ENDING_LINES:
            return
    raise ServerError(TOO_MANY_LINES, most=most)
