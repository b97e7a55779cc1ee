"""What gives points, and how they are ranked."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from .actions import Place, Role, StateId, TrackId, Whose
from .troops import ANYONE, Who
from .values import Block, Count, Id, Name, Points, Prose, Round, one_of

When = Literal["end", "round", "turn", "own-turn", "own-turn-start"]
Counted = Literal["held", "in-state", "carried", "done", "present", "killed", "lost", "surviving", "exited"]


class Track(Block, frozen=True, kw_only=True):
    """A sum of points. A later track only breaks ties."""

    id: Id
    name: Name | None = None


class Bracket(Block, frozen=True, kw_only=True):
    at_least: Count
    points: Points


class Score(Block, frozen=True, kw_only=True):
    """A scoring line: when it is scored, what it counts for each side, and what that is worth."""

    id: Id
    name: Name | None = None
    text: Prose | None = None
    when: When = "end"
    from_round: Round = 1
    to_round: Round | None = None
    side: Role | None = None
    count: Counted
    of_the_enemy: bool = False
    of: Annotated[str, one_of("countable")] | None = None
    whose: Whose | Literal["secret"] | None = None
    state: StateId | None = None
    inside: Place | None = None
    wholly: bool = False
    who: Who = ANYONE
    measure: Literal["units", "models", "points", "percent"] = "units"
    twice: Who | None = None
    each: Points = 0
    per: Annotated[int, Meta(ge=1, le=10_000)] = 1
    points: Points = 0
    at_least: Count | None = None
    at_most: Count | None = None
    brackets: Annotated[tuple[Bracket, ...], Meta(max_length=12)] = ()
    if_most: Points = 0
    if_tied: Points = 0
    cap: Count | None = None
    game_cap: Count | None = None
    wins: bool = False
    track: TrackId | None = None

    @property
    def compares(self) -> bool:
        """Whether the other sides' counts matter."""
        return bool(self.if_most or self.if_tied)

    def is_met(self, count: int) -> bool:
        """Whether a count is within the thresholds. With none stated, it must be at least 1."""
        least = self.at_least
        if least is None:
            least = 0 if self.at_most is not None or 0 in [step.at_least for step in self.brackets] else 1
        return least <= count and (self.at_most is None or count <= self.at_most)

    def worth(self, count: int, others: Sequence[int] = ()) -> int:
        """The points for a side's count, beside those of the other sides."""
        if not self.is_met(count):
            return 0
        points = self.each * (count // self.per) + self.points
        for bracket in reversed(self.brackets):
            if count >= bracket.at_least:
                points += bracket.points
                break
        best = max(others) if others else 0
        points += self.if_most if count > best else self.if_tied if count == best else 0
        return points if self.cap is None else min(points, self.cap)
