"""The frame of a scenario, and the whole of it."""

from typing import Annotated, Literal

from msgspec import Meta

from schiri_projections.lazy import lazy

from .actions import Interaction, Role
from .objectives import Area, Marker, Objective, Site
from .scoring import Score, Track
from .troops import Who
from .values import Block, Count, Distance, Id, Name, Position, Prose, Round, Size, one_of

Game = Literal["warhammer", "warmaster", "infinity"]
Players = Annotated[int, Meta(ge=2, le=4)]
Positive = Annotated[int, Meta(ge=1, le=10_000)]


class Scenery(Block, frozen=True, kw_only=True):
    """A terrain piece of the default table."""

    kind: Annotated[str, one_of("terrain-kinds")]
    at: Position
    size: Size
    turn: Annotated[int, Meta(ge=0, le=359)] = 0
    oval: bool = False
    id: Id | None = None
    name: Name | None = None


class Battlefield(Block, frozen=True, kw_only=True):
    """The default table. What is left out is as usual in the base game."""

    width: Distance | None = None
    depth: Distance | None = None
    terrain: Annotated[tuple[Scenery, ...], Meta(max_length=60)] | None = None


class DeploymentZone(Block, frozen=True, kw_only=True):
    at: Position
    size: Size


class Setup(Block, frozen=True, kw_only=True):
    """Roles, deployment zones, and who goes first."""

    attacker: bool = False
    zones: Literal["edges", "corners"] = "edges"
    depth: Distance | None = None
    width: Distance | None = None
    zone: Annotated[tuple[DeploymentZone, ...], Meta(max_length=4)] = ()
    gap: Distance = 0
    deploys_first: Role | None = None
    begins: Role | None = None


class Quota(Block, frozen=True, kw_only=True):
    """How many entries of a kind an army may have."""

    who: Who
    at_least: Count = 0
    at_most: Count | None = None


class Armies(Block, frozen=True, kw_only=True):
    """Limits on the armies. The other players may accept an army that breaks them."""

    points: Annotated[int, Meta(ge=20, le=10_000)] | None = None
    limit: Annotated[tuple[Quota, ...], Meta(max_length=12)] = ()


class Ending(Block, frozen=True, kw_only=True):
    """What ends the game before its last round, and what it takes to win."""

    break_point: bool = True
    retreat: bool = True
    at_points: Positive | None = None
    at_lead: Positive | None = None
    roll: Annotated[int, Meta(ge=2, le=6)] | None = None
    roll_from: Round = 1
    margin: Positive | None = None


class Design(Block, frozen=True, kw_only=True, dict=True):
    """A whole scenario, as its file states it."""

    id: Id
    game: Game
    name: Name
    summary: Prose | None = None
    players: tuple[Players, Players] | None = None
    rounds: Round | None = None
    victory_points: Literal["tie-break", "added", "none"] = "tie-break"
    table: Battlefield = Battlefield()
    setup: Setup = Setup()
    army: Armies = Armies()
    ending: Ending = Ending()
    marker: Annotated[tuple[Marker, ...], Meta(max_length=8)] = ()
    site: Annotated[tuple[Site, ...], Meta(max_length=4)] = ()
    area: Annotated[tuple[Area, ...], Meta(max_length=4)] = ()
    action: Annotated[tuple[Interaction, ...], Meta(max_length=12)] = ()
    track: Annotated[tuple[Track, ...], Meta(max_length=4)] = ()
    score: Annotated[tuple[Score, ...], Meta(max_length=20)] = ()

    @lazy
    def objectives(self) -> dict[str, Objective]:
        return {block.id: block for block in (*self.marker, *self.site, *self.area)}
