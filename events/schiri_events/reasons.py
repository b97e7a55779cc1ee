"""Events that say why the table changed: what players did, what was rolled, measured and ruled."""

from .outcomes import Event
from .values import Answer, Figure, PieceId, RuleId, Scalar, Seat, Side, Term, Value


class Input(Event, frozen=True, kw_only=True):
    """What a player sent. Without an `id`, the referee gave the answer in the player's place."""

    id: str | None = None
    seat: Seat | None = None
    side: Side | None = None
    by: Seat | None = None
    """Who sent it, if they acted for another seat."""
    kind: str
    subject: PieceId | None = None
    args: dict[str, Value] = {}
    """The offer's, which fill the phrase `kind`."""
    answer: Answer = {}
    entropy: str | None = None
    at: int = 0
    """The server's clock, in seconds since 1970."""


class Acted(Input, frozen=True, kw_only=True):
    """A player opens an action."""


class Answered(Input, frozen=True, kw_only=True):
    """A side answers the running action's question."""

    corrects: int | None = None


class Requested(Input, frozen=True, kw_only=True):
    """A player does something outside the flow of play."""


class Began(Event, frozen=True):
    """The referee opens an action that has fallen due."""

    task: str
    subject: str = ""


class Asked(Event, frozen=True):
    """The running action waits for these sides."""

    sides: tuple[Side, ...]
    kind: str


class Rolled(Event, frozen=True):
    """Dice. The first `kept` faces come from the undone roll `kept_from`; the rest from `link`, or by hand.

    Turn, rule, subject and occurrence say which roll this is, should a rewind bring it about again.
    """

    rule: RuleId
    sides: int
    faces: tuple[int, ...]
    side: Side | None = None
    subject: str = ""
    turn: int = 0
    occurrence: int = 0
    link: str | None = None
    kept: int = 0
    kept_from: int | None = None
    modifier: int = 0
    adjustment: int | None = None
    motion: int | None = None
    """Set on a roll-off that settles a motion; it belongs to no action."""


class Measured(Event, frozen=True):
    """A fact read off the board."""

    fact: str
    value: Value
    inputs: dict[str, Value] = {}
    figures: tuple[Figure, ...] = ()
    corrects: int | None = None


class Declared(Event, frozen=True):
    """A fact as a player stated it, in the field `field` of the line `answer`."""

    fact: str
    value: Value
    side: Side
    answer: int
    field: str
    inputs: dict[str, Value] = {}


class Ruled(Event, frozen=True):
    rule: RuleId
    verdict: Scalar
    inputs: dict[str, Value] = {}
    terms: tuple[Term, ...] = ()
    figures: tuple[Figure, ...] = ()
    grounds: tuple[int, ...] = ()
    """The answers, rolls and facts that came since the ruling before."""
    readings: dict[str, Scalar] = {}
    """The settings in force that bear on the rule."""
    precedents: tuple[int, ...] = ()
    """The lines in which a dispute decided those settings."""
    corrects: int | None = None
