"""The hooks that every base game has. A game's `happenings.py` adds those that are its own.

A happening is announced within an action (`rules.on`). A query is passed round to be changed in place
(`rules.amends`). An attempt can be banned (`rules.forbids`), and so can any action.
"""

from msgspec import Struct

from schiri_events.proceedings import Change
from schiri_events.values import PieceId, Side
from schiri_rules.geometry.shapes import Shape


class About(Struct):
    """Whatever concerns one piece."""

    piece: PieceId


# Happenings, in the order of a game


class GameStarted(Struct):
    """Everyone is ready; the armies are in `table.armies`."""


class TableSet(Struct):
    """The zones are marked and the pieces exist, but none is deployed: the time to place objectives."""


class TurnStarted(Struct):
    """A side's turn has begun, and it has done nothing yet."""

    side: Side
    opens_round: bool = False


class MoveEnded(About):
    """On screen: a piece has finished a move."""


class Leaving(About):
    """A piece is about to be taken out of play. It still stands where it stood."""


class TurnEnding(Struct):
    """A side has finished its turn, and the next has not begun."""

    side: Side
    closes_round: bool = False


class RoundEnded(Struct):
    """Every side has had its turn. The game may end next."""

    round: int


class GameEnding(Struct):
    """The last chance to score. After a concession only Warmaster announces it."""


# Happenings out of turn


class SideLeft(Struct):
    """A side has conceded or been retired, and is in `table.out`. If one side remains, end the game."""

    side: Side


class GameClosed(Struct):
    """The players agreed to stop now. Score and end the game; otherwise the points so far decide."""


class Adjusting(Struct):
    """A player's change is about to be applied. Set `done` after applying it by the base game's own means."""

    change: Change
    done: bool = False


class ChangeApplied(Struct):
    """A player's change has been applied: see to what follows from it."""

    change: Change


# Queries


class MayMeasure(Struct):
    """Whether rulers, rings and odds may be shown now."""

    allowed: bool = True


# Attempts


class Deploying(Struct):
    """To set a piece down. `parts` are its bases as they would stand."""

    piece: PieceId
    parts: list[Shape]


class Moving(About):
    """To move by the player's choice, other than in a charge."""


class Charging(About):
    """To charge; in Infinity, to attack in close combat."""


class Shooting(About):
    """To shoot, also in reaction."""


class Casting(About):
    """To cast a spell. Infinity has none."""
