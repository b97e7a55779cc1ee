"""For each base game, how the words of a list become the words of its rules."""

from ..messages import UnreadableList
from .dialect import Dialect
from .infinity import INFINITY
from .warhammer import WARHAMMER
from .warmaster import WARMASTER

DIALECTS: dict[str, Dialect] = {dialect.game: dialect for dialect in (WARHAMMER, WARMASTER, INFINITY)}
GAMES = tuple(DIALECTS)
DEFAULT_GAME = WARHAMMER.game

__all__ = ["DEFAULT_GAME", "DIALECTS", "GAMES", "Dialect", "dialect_of"]


def dialect_of(game: str) -> Dialect:
    if game not in DIALECTS:
        raise UnreadableList("unknown-game", game=game, known=GAMES)
    return DIALECTS[game]
