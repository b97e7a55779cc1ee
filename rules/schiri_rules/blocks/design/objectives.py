"""What is fought over: markers, terrain pieces and areas."""

from typing import Annotated, Literal

from msgspec import Meta

from .troops import ANYONE, Harm, Who
from .values import Block, Distance, Id, Name, Position, Prose, Round, Size, Stretch, one_of

MOST_OF_A_KIND = 24
Several = Annotated[int, Meta(ge=1, le=MOST_OF_A_KIND)]
Cost = Annotated[str, one_of("costs")]
Interval = Literal["turn", "round"]


class Hold(Block, frozen=True, kw_only=True):
    """How it is decided who holds an objective."""

    by: Literal["presence", "points", "units", "strength", "action"] = "presence"
    within: Distance = 0
    wholly: bool = False
    who: Who = ANYONE
    contested_by: Who | None = None
    keeps: bool = False


class State(Block, frozen=True, kw_only=True):
    id: Id
    name: Name | None = None


States = Annotated[tuple[State, ...], Meta(max_length=6)]


class Carry(Block, frozen=True, kw_only=True):
    """Lets a marker be picked up and carried."""

    who: Who = ANYONE
    most: Several = 1
    cost: Cost = "free"
    burden: Annotated[tuple[Annotated[str, one_of("burdens")], ...], Meta(max_length=8)] = ()
    at_will: bool = True
    lost_with_carrier: bool = False


class Appears(Block, frozen=True, kw_only=True):
    """Brings markers into play as the game goes on, until there are none left."""

    each: Interval = "round"
    number: Several = 1
    from_round: Round = 1


class Moves(Block, frozen=True, kw_only=True):
    """Has the markers that nobody carries move by themselves."""

    distance: Stretch
    towards: Literal["random", "nearest"] = "random"
    each: Interval = "round"
    from_round: Round = 1


class Objective(Block, frozen=True, kw_only=True):
    """What markers, sites and areas have in common."""

    id: Id
    name: Name | None = None
    text: Prose | None = None
    hold: Hold = Hold()
    secret: Literal["drawn", "chosen"] | None = None


class Marker(Objective, frozen=True, kw_only=True):
    """Pieces that belong to nobody: objective markers, loot, or something that roams and does harm."""

    count: Several | None = None
    size: Distance = "25 mm"
    solid: bool = False
    place: Literal["measured", "in-turn", "scattered", "given"] = "measured"
    at: Annotated[tuple[Position, ...], Meta(max_length=MOST_OF_A_KIND)] = ()
    scatter: Stretch | None = None
    spacing: Distance = 0
    states: States = ()
    carry: Carry | None = None
    appears: Appears | None = None
    moves: Moves | None = None
    harm: Harm | None = None

    @property
    def number(self) -> int:
        return self.count or len(self.at) or 1


class Site(Objective, frozen=True, kw_only=True):
    """Terrain pieces as objectives."""

    terrain: Annotated[tuple[Annotated[str, one_of("terrain")], ...], Meta(min_length=1, max_length=24)]
    count: Several | None = None
    picked: Literal["in-turn", "random"] = "in-turn"
    states: States = ()


class Area(Objective, frozen=True, kw_only=True):
    """Parts of the table as objectives."""

    shape: Literal["quarters", "halves", "zones", "strips", "banks", "rectangles"]
    count: Annotated[int, Meta(ge=1, le=8)] | None = None
    depth: Distance | None = None
    at: Annotated[tuple[Position, ...], Meta(max_length=8)] = ()
    size: Size | None = None
    outside_zones: bool = False
