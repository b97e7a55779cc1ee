"""What the base game tells its scenarios, and what it asks of them."""

from collections.abc import Callable

from msgspec import Struct

from schiri_events.values import Piece, PieceId, Pose, RuleId, Side, Term

from .names import Effort
from .troops.order import Deed, Order
from .troops.vocabulary import Stat
from .troops.weapons import Ammo


class TableSet(Struct):
    """Zones are marked and the forces are beside the table: time for the objectives."""


class Placing(Struct):
    """These objectives go on the centre line, at least `spacing` apart."""

    rule: RuleId
    pieces: tuple[PieceId, ...]
    spacing: int


class Placed(Struct):
    """The objectives stand."""


class TurnStarting(Struct):
    """Tasks queued now run before the side counts its orders."""

    side: Side
    opens_round: bool


class TurnOver(Struct):
    """Tasks queued now run before the next turn, or the end of the game."""

    side: Side
    closes_round: bool


class CountingOrders(Struct):
    """The base game's own step between a turn's start and its first order."""

    side: Side


class Finishing(Struct):
    """The last chance to score."""


class Survivors(Struct):
    """Whether a side still has someone to play for, and the points that its Retreat threshold rests on."""

    side: Side
    any: bool
    points: int


class Errand(Struct, frozen=True):
    """A scenario's skill that models could use on a piece."""

    skill: str
    target: PieceId
    rule: RuleId
    bans: dict[PieceId, RuleId | None]
    """The models that have the skill, each with the rule that bars it, if one does."""
    effort: Callable[[Piece], Effort]
    terms: Callable[[Piece], tuple[Term, ...]] = lambda _: ()
    """Of its roll, if it has one."""


class Errands(Struct):
    """What one or more models of a side could do. `reaches` says if a piece is within so much of them."""

    models: list[Piece]
    reaches: Callable[[Piece, int], bool]
    found: list[Errand] = []


class Performed(Struct):
    """A scenario's skill takes effect, after the order's rolls."""

    deed: Deed


class Harming(Struct):
    """An attack that a scenario may forbid, and whose hits then do nothing."""

    side: Side | None
    target: Piece
    ammo: Ammo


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


class Walked(Struct):
    """On screen: a model has gone somewhere, and not merely turned."""

    piece: PieceId


class Reacting(Struct):
    """On screen: the AROs of nobody's pieces to an order, as it stands."""

    order: Order
    deeds: list[Deed] = []


class Resolving(Struct):
    """On screen: all is declared. Nobody's pieces add their AROs to `order` before the dice are rolled."""

    order: Order


class Resolved(Struct):
    """On screen: an order is over. It includes the moves of those who dodged or lost their nerve."""

    order: Order


class Unsure(Struct):
    """A roll needs attributes that the army list did not state. At the table, the player is asked."""

    piece: PieceId
    stats: tuple[Stat, ...]
