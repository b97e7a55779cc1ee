"""A tournament's events. Class and field names are the stored format."""

from typing import TYPE_CHECKING, Annotated, Union

from msgspec import Meta

from ..outcomes import Event
from ..values import Scalar
from .values import (
    SERVER,
    Attendance,
    Holder,
    Minutes,
    Name,
    Pairing,
    Points,
    Regulations,
    Remark,
    RoundPlan,
    T3Player,
    TableResult,
)

FORMAT = 1


class TournamentEvent(Event, frozen=True, kw_only=True):
    by: Holder = SERVER
    at: Annotated[int, Meta(ge=0, lt=2**34)] = 0


class TournamentOpened(TournamentEvent, frozen=True):
    """The first line. Beside it lies the key from which the games' ids and the shared links derive."""

    format: int
    rules: int
    tournament: str
    regulations: Regulations
    rounds: tuple[RoundPlan, ...]


class RoundsPlanned(TournamentEvent, frozen=True):
    """Replaces the rounds that are not yet paired."""

    rounds: tuple[RoundPlan, ...]


class AccessGiven(TournamentEvent, frozen=True):
    """A new link, which ends the holder's earlier one. Beside it lie the hashes of a personal link."""

    holder: Holder


class PlayerEntered(TournamentEvent, frozen=True):
    player: Holder
    name: Name
    club: Name = ""
    t3: T3Player | None = None


class PlayerRenamed(TournamentEvent, frozen=True):
    player: Holder
    name: Name
    club: Name = ""


class AttendanceSet(TournamentEvent, frozen=True):
    player: Holder
    attendance: Attendance


class ListHandedIn(TournamentEvent, frozen=True):
    """The list lies beside the line, with a salt. `digest` is the SHA-256 of that."""

    player: Holder
    base_game: str
    digest: str


class JudgeAppointed(TournamentEvent, frozen=True):
    judge: Holder
    name: Name


class JudgeDismissed(TournamentEvent, frozen=True):
    judge: Holder


class T3Linked(TournamentEvent, frozen=True):
    """The tournament's number at T3, and the version of the file that its players came from."""

    number: int
    version: Name


class RoundPaired(TournamentEvent, frozen=True):
    round: int
    tables: tuple[Pairing, ...]
    byes: tuple[Holder, ...] = ()
    by_hand: bool = False


class RoundWithdrawn(TournamentEvent, frozen=True):
    round: int
    reason: Remark = ""


class TableEvent(TournamentEvent, frozen=True):
    round: int
    table: int


class GameTakenIn(TableEvent, frozen=True):
    """How the table's game stood at its line `line`, whose hash is `head`. No result: its end was taken back.

    `amended` is the line of the umpire's latest amendment, and `reason` its note.
    """

    line: int
    head: str
    result: TableResult | None = None
    amended: int = 0
    reason: str = ""


class ResultEntered(TableEvent, frozen=True):
    """From paper, or as a correction. Without a result, the game's own counts again."""

    result: TableResult | None = None
    reason: Remark = ""


class ResultClaimed(TableEvent, frozen=True):
    """A player's word. It counts once everyone at the table has given the same."""

    result: TableResult


class JudgeCalled(TableEvent, frozen=True):
    reason: Remark = ""


class CallTaken(TableEvent, frozen=True):
    pass


class CallClosed(TableEvent, frozen=True):
    pass


class PointsAwarded(TournamentEvent, frozen=True):
    """Extra points, or a penalty. They replace what the player had for the same reason."""

    player: Holder
    points: Points
    reason: Name


class StandingsReached(TournamentEvent, frozen=True):
    """Each player with rank and points, whenever those change while no result is missing."""

    round: int
    standings: tuple[tuple[Holder, int, int], ...]


class ClockStarted(TournamentEvent, frozen=True):
    """The round ends so many minutes from now. 0 takes the clock away."""

    round: int
    minutes: Minutes


class TimeExtended(TournamentEvent, frozen=True):
    """All the extra time that one table has. Table 0 stands for every table, and adds to a table's own."""

    round: int
    minutes: Minutes
    table: int = 0


class NoticeGiven(TournamentEvent, frozen=True):
    text: Remark


class ReadingSet(TournamentEvent, frozen=True):
    """A setting for all games that are running or still to come."""

    setting: Name
    value: Scalar
    reason: Remark = ""


if TYPE_CHECKING:
    AnyTournamentEvent = TournamentEvent
else:
    _KINDS = (*TournamentEvent.__subclasses__(), *TableEvent.__subclasses__())
    AnyTournamentEvent = Union[tuple(kind for kind in _KINDS if kind is not TableEvent)]  # noqa: UP007
