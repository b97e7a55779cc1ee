"""Events that change the table. All base games share them, so a game folds without running a rule."""

from typing import Annotated

from msgspec import Meta, Struct

from .values import (
    Army,
    Layout,
    Piece,
    PieceId,
    Pose,
    Profile,
    RuleId,
    Scalar,
    Side,
    Span,
    Terrain,
    Value,
    Zone,
)

MOST_TRACKS = 8


def _kebab(name: str) -> str:
    return "".join(f"-{letter.lower()}" if letter.isupper() else letter for letter in name)[1:]


class Event(Struct, frozen=True, gc=False, omit_defaults=True, tag_field="type", tag=_kebab):
    """A line of the record, less its `seq` and `prev`. Class and field names are the stored format."""


class TableLaid(Event, frozen=True):
    layout: Layout


class Mustered(Event, frozen=True):
    side: Side
    army: Army


class TerrainPlaced(Event, frozen=True):
    terrain: Terrain


class ZoneMarked(Event, frozen=True):
    zone: Zone


class Entered(Event, frozen=True):
    """A piece joins the game, on the board or still beside it."""

    piece: Piece


class Deployed(Event, frozen=True):
    """A piece is set down. This also brings back one that was removed."""

    piece: PieceId
    pose: Pose | None = None
    stands: tuple[Pose, ...] = ()


class Moved(Event, frozen=True):
    """A piece passes through the poses of `path` and ends on the last."""

    piece: PieceId
    path: tuple[Pose, ...]
    how: str = ""
    stands: tuple[Pose, ...] = ()


class Reformed(Event, frozen=True):
    piece: PieceId
    files: int
    guests: int = 0


class TookCasualties(Event, frozen=True):
    """`lost` models fall (or return, if negative); the next one is left with `wounds`.

    `stands` are those that remain; without them the last ones go.
    """

    piece: PieceId
    lost: int
    wounds: int = 0
    by: Side | None = None
    stands: tuple[Pose, ...] = ()


class ConditionGained(Event, frozen=True):
    piece: PieceId
    condition: str
    value: Scalar = True
    until: Span | None = None


class ConditionLost(Event, frozen=True):
    piece: PieceId
    condition: str


class PickedUp(Event, frozen=True):
    """`piece` leaves the board and travels with `carrier`: a treasure, a wagon, a hero in a unit."""

    carrier: PieceId
    piece: PieceId


class Dropped(Event, frozen=True):
    carrier: PieceId
    piece: PieceId
    pose: Pose | None = None


class Engaged(Event, frozen=True):
    piece: PieceId
    other: PieceId


class Disengaged(Event, frozen=True):
    """From one other piece, or from all."""

    piece: PieceId
    other: PieceId | None = None


class Transformed(Event, frozen=True):
    piece: PieceId
    kind: str
    side: Side | None
    profile: Profile


class Removed(Event, frozen=True):
    """A piece leaves play, and with that the board, its carrier and every engagement."""

    piece: PieceId
    cause: str
    by: Side | None = None


class Counted(Event, frozen=True):
    counter: str
    by: int = 1


class Noted(Event, frozen=True):
    """State that belongs to no piece. None strikes the note."""

    note: str
    value: Value = None
    until: Span | None = None


class OrderSet(Event, frozen=True):
    order: tuple[Side, ...]


class TurnBegan(Event, frozen=True):
    round: int
    side: Side | None


class PhaseBegan(Event, frozen=True):
    """`side` becomes the active one; None leaves that as it is."""

    phase: str
    side: Side | None = None


class Queued(Event, frozen=True):
    """A task that the referee starts once the running action and the tasks before it have ended."""

    task: str
    subject: str = ""


class Scored(Event, frozen=True):
    side: Side
    points: int
    rule: RuleId
    ruling: int
    track: Annotated[int, Meta(ge=0, lt=MOST_TRACKS)] = 0
    """Where a scenario scores on several tracks, a later one only breaks ties."""


class Forecast(Event, frozen=True):
    """The scores had the game ended after this round."""

    round: int
    scores: dict[Side, int]


class Withdrew(Event, frozen=True):
    """A side is out of the game."""

    side: Side


class Ended(Event, frozen=True):
    """No winners means a draw."""

    rule: RuleId
    winners: tuple[Side, ...]
    ruling: int
    places: tuple[tuple[Side, ...], ...] = ()
    """The sides from first to last, where the scenario ranks them. Those who tie stand together."""
