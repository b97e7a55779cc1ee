"""What units can do at an objective."""

from typing import Annotated, Literal

from msgspec import Meta

from .objectives import Cost
from .troops import ANYONE, Harm, Who
from .values import Block, Distance, Id, Name, Points, Prose, Round, one_of

Role = Literal["attacker", "defender"]
Whose = Literal["own", "enemy", "neutral"]
Modifier = Annotated[int, Meta(ge=-12, le=12)]
StateId = Annotated[str, one_of("states")]
MarkerId = Annotated[str, one_of("markers")]
TrackId = Annotated[str, one_of("tracks")]
Place = Annotated[str, one_of("places")]


class Roll(Block, frozen=True, kw_only=True):
    """Either a D6 that must show `needs` or more, or one of the base game's tests."""

    needs: Annotated[int, Meta(ge=2, le=6)] | None = None
    test: Annotated[str, one_of("tests")] | None = None
    modifier: Modifier = 0
    bonus: Modifier = 0
    bonus_for: Who | None = None
    each_model: bool = False
    eases: bool = False
    last_is_sure: bool = False


class Limit(Block, frozen=True, kw_only=True):
    """How often an action may be tried."""

    times: Annotated[int, Meta(ge=1, le=20)] = 1
    each: Annotated[tuple[Literal["unit", "objective", "side"], ...], Meta(max_length=3)] = ()
    per: Literal["turn", "round", "game"] = "game"
    only_successes: bool = False


class Outcome(Block, frozen=True, kw_only=True):
    """What success or failure does, in this order."""

    becomes: StateId | None = None
    claims: bool = False
    gives: MarkerId | None = None
    delivers: bool = False
    points: Points = 0
    harm: Harm | None = None
    removes: bool = False
    leaves: bool = False
    wins: bool = False


class Interaction(Block, frozen=True, kw_only=True):
    """Something that a unit can do: search, hack, set on fire, hand in, leave the table."""

    id: Id
    name: Name | None = None
    text: Prose | None = None
    at: Place
    whose: Whose | None = None
    state: StateId | None = None
    side: Role | None = None
    who: Who = ANYONE
    carrying: MarkerId | None = None
    within: Distance = 0
    unopposed: bool = False
    cost: Cost | None = None
    quick_for: Who | None = None
    from_round: Round = 1
    limit: Limit | None = None
    roll: Roll | None = None
    success: Outcome = Outcome()
    failure: Outcome = Outcome()
    track: TrackId | None = None
