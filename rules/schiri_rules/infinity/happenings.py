"""Infinity's own hooks. Those that every base game has are in `kernel/hooks.py`."""

from collections.abc import Callable

from msgspec import Struct

from schiri_events.values import Figure, Piece, PieceId, Pose, RuleId, Side, Term, Text

from .names import Effort
from .troops.order import Deed, Order
from .troops.vocabulary import Stat
from .troops.weapons import Ammo

# Happenings


class PlacingObjectives(Struct):
    """Tells the base game to place these objectives on the centre line, at least `spacing` apart."""

    rule: RuleId
    pieces: tuple[PieceId, ...]
    spacing: int


class ObjectivesPlaced(Struct):
    """The objectives have been placed. At the table they have no pose."""


class CountingOrders(Struct):
    """A side counts its orders: its turn has begun, and Retreat and Loss of Lieutenant are settled."""

    side: Side


class Resolving(Struct):
    """On screen: all is declared, and the dice come next. Neutral pieces add their AROs to `order`."""

    order: Order


class Performed(Struct):
    """A scenario's skill takes effect. On screen that is after the order's rolls, before its saves."""

    deed: Deed


class Jammed(Struct):
    """E/M or adhesive has taken effect."""

    piece: PieceId
    ammo: Ammo


class Fell(Struct):
    """A model has fallen unconscious or died. `by` is the side that struck, `pose` where it stood."""

    piece: PieceId
    dead: bool
    by: Side | None = None
    melee: bool = False
    pose: Pose | None = None


class Resolved(Struct):
    """On screen: an order is over. It includes the moves of those who dodged or lost their nerve."""

    order: Order


class Unsure(Struct):
    """A roll needs attributes that the army list did not state. At the table, the player is asked."""

    piece: PieceId
    stats: tuple[Stat, ...]


# Queries


class Survivors(Struct):
    """Whether a side still has someone to play for, and the points that its Retreat threshold rests on."""

    side: Side
    any: bool
    points: int


class ObjectiveSkill(Struct, frozen=True):
    """A scenario's skill that models could use on one piece. It is an entry of `ObjectiveSkills.found`."""

    skill: str
    target: PieceId
    rule: RuleId
    bans: dict[PieceId, RuleId | None]
    """The models that have the skill, each with the rule that bars it, if one does."""
    effort: Callable[[Piece], Effort]
    terms: Callable[[Piece], tuple[Term, ...]] = lambda _: ()
    """What adds up to the target of its roll, if it has one."""


class ObjectiveSkills(Struct):
    """Which of a scenario's skills some models of one side could use. Add each to `found`.

    `reaches(piece, distance)` says whether they are that near to a piece, where 0 means base contact.
    At the table it always holds, since the players see to it.
    """

    models: list[Piece]
    reaches: Callable[[Piece, int], bool]
    found: list[ObjectiveSkill] = []


class Reacting(Struct):
    """On screen: how the pieces of neither side would react to an order. Add their AROs to `deeds`."""

    order: Order
    deeds: list[Deed] = []


class Dangers(Struct):
    """On screen: what a scenario's pieces would do about a move that is only being previewed."""

    order: Order
    figures: list[Figure] = []
    hints: list[Text] = []


# Attempts


class Harming(Struct):
    """To attack a piece. A banned attack is not offered, and hits that land all the same do nothing."""

    side: Side | None
    target: Piece
    ammo: Ammo
