"""What the battle tells a scenario, and what it asks of one. The same in both modes."""

from msgspec import Struct

from schiri_events.values import PieceId, RuleId, Side, Term, Zone
from schiri_rules.geometry.shapes import Shape


class Arranging(Struct):
    """The armies are mustered. A scenario may change how they are set up."""

    depth: int
    """Of the deployment zones."""
    bottom: Side
    """Who has the table edge at y = 0."""
    zones: dict[Side, Zone] = {}
    """In place of the usual ones."""
    deploys_first: Side | None = None
    """Sets up its whole army before the other."""
    rule: RuleId | None = None
    """The clause that says where and in which order."""
    plays_first: Side | None = None
    picks_first: Side | None = None
    """Decides after deployment who plays first."""
    first_rule: RuleId | None = None
    """The clause that says who plays first, or who decides it."""


class Deploying(Struct):
    """An attempt to set a piece down, which a scenario may forbid."""

    piece: PieceId
    parts: list[Shape]


class TurnStarted(Struct):
    side: Side


class UnitMoved(Struct):
    unit: PieceId


class UnitLeaving(Struct):
    """A unit is about to be destroyed, or to leave the table."""

    unit: PieceId


class Roaming(Struct):
    """A neutral piece moves in a straight line. On screen, the battle fills in what halted it."""

    piece: PieceId
    direction: int
    distance: int
    goes_like: str | None
    """The troop type whose terrain access it has; None for all terrain."""
    halted_by: PieceId | None = None
    at_side_edge: bool = False
    at_long_edge: bool = False


class Duration(Struct):
    """The clause that says how many rounds are played."""

    rule: RuleId


class BattleEnding(Struct):
    """The battle's own points are scored; now come the scenario's."""


class OrderTerms(Struct):
    """The sum that an order's roll must not exceed."""

    units: list[PieceId]
    terms: list[Term]


class Stops(Struct):
    """Pieces on which a unit's move in the Command phase ends, each with the rule that says so."""

    unit: PieceId
    pieces: dict[PieceId, RuleId] = {}


class MoreToShoot(Struct):
    """Whether a scenario has a reason to keep the Shooting phase open."""

    some: bool = False
