"""Warmaster's own happenings and queries. Those that every game has are in `kernel.hooks`."""

from msgspec import Struct

from schiri_events.values import PieceId, RuleId, Side, Term, Zone


class Arranging(Struct):
    """The armies are mustered, and no zone is marked yet. Change the fields to change the set-up."""

    depth: int
    """The depth of the deployment zones."""
    bottom: Side
    """Who has the table edge at y = 0."""
    zones: dict[Side, Zone] = {}
    """Deployment zones that replace the usual ones."""
    deploys_first: Side | None = None
    """Who sets up its whole army before the other does."""
    rule: RuleId | None = None
    """The clause that says where the armies deploy, and in which order."""
    plays_first: Side | None = None
    picks_first: Side | None = None
    """Who decides after deployment who plays first."""
    first_rule: RuleId | None = None
    """The clause that says who plays first, or who decides it."""


class UnitMoved(Struct):
    """On screen: a unit has finished a move. It repeats `MoveEnded`, for units alone."""

    unit: PieceId


class UnitLeaving(Struct):
    """A unit is about to be destroyed, or to leave the table. It repeats `Leaving`, for units alone."""

    unit: PieceId


class Roaming(Struct):
    """A scenario announces this to move a neutral piece in a straight line.

    On screen the piece is moved, and the last three fields say what halted it. At the table the players are
    told how to move it.
    """

    piece: PieceId
    direction: int
    distance: int
    goes_like: str | None
    """The troop type whose terrain access it has; None for all terrain."""
    halted_by: PieceId | None = None
    at_side_edge: bool = False
    at_long_edge: bool = False


class Duration(Struct):
    """Asks which clause says how many rounds are played. The ruling that ends the last round cites it."""

    rule: RuleId


class OrderTerms(Struct):
    """Asks for the terms of the sum that an order's roll must not exceed. Append a bonus or a penalty."""

    units: list[PieceId]
    terms: list[Term]


class Stops(Struct):
    """Asks on which pieces a unit's move in the Command phase ends, each with the rule that says so."""

    unit: PieceId
    pieces: dict[PieceId, RuleId] = {}


class MoreToShoot(Struct):
    """Asks whether a scenario has a reason to keep the Shooting phase open."""

    some: bool = False
