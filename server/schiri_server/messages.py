"""The frames of the WebSocket at `/ws/{game}`. The client's types are generated from these."""

from enum import IntEnum
from typing import Annotated, Any, Literal

from msgspec import Meta, Raw, Struct, field

from schiri_events.proceedings import Challenge
from schiri_events.values import Answer, Point, RuleId, Seat, Text
from schiri_events.wording import Language
from schiri_projections.view import View
from schiri_rules.kernel.disputes.remedies import Foresight
from schiri_rules.kernel.engine.menus import Awaited
from schiri_rules.kernel.offers import Barred, Draft, Ghost, Offer, Outlook, Preview

Name = Annotated[str, Meta(min_length=1, max_length=200)]

SEAT_FREED = "seat-freed"
"""The reason that comes with `Closing.BAD_TOKEN` when the bearer's seat has just been given up."""


class Closing(IntEnum):
    """Why the server closes a socket."""

    ERROR = 1011
    STOPPING = 1012
    AWAY = 1013
    NO_HELLO = 4400
    BAD_TOKEN = 4401
    SET_BACK = 4409
    TOO_MANY = 4429


class Message(Struct, omit_defaults=True, tag_field="type", tag=str.lower):
    pass


class Hello(Message):
    token: str
    after: Annotated[int, Meta(ge=0)] = 0
    lang: Language = "en"
    """For the `message` of refusals."""
    others: bool = False
    """Whether updates should say what the other seats are offered. That is most of their size."""
    brief: bool = False
    """Whether updates should offer only what carries play on. `AskMenu` fetches the rest."""
    outlook_patches: bool = False
    """Whether later updates should have `outlook_patch` in the place of `outlook`."""


class AskMenu(Message, tag="menu"):
    """Asks for all that a seat is offered or barred from. It changes nothing."""

    id: Name
    acting_for: Seat | None = field(default=None, name="for")
    if_awaited: bool = False
    """Whether the kernel's own offers will do, unless the game waits for this socket's seat."""


class Act(Message):
    id: Name
    offer: Name
    answer: Answer = {}
    entropy: Name | None = None
    acting_for: Seat | None = field(default=None, name="for")
    careful: bool = False
    """Whether to refuse the action, as `server.would-end`, if it would end the game without a roll."""
    ask: AskMenu | None = None
    """A question that is answered right behind the action, as if it had followed in a frame of its own."""


class AskPreview(Message, tag="preview"):
    """Asks what a drag or a half-filled form would come to. It changes nothing."""

    id: Name
    offer: Name
    draft: Draft = Draft()
    acting_for: Seat | None = field(default=None, name="for")


class Foresee(Message):
    """Asks what a challenge's remedy would change. It changes nothing."""

    id: Name
    challenge: Challenge


class Signal(Message):
    """Passed on to the others and never stored. One without content takes the last of its kind away."""

    kind: Literal["ghost", "ruler", "ping", "lead", "rematch"]
    points: Annotated[tuple[Point, ...], Meta(max_length=32)] = ()
    ghosts: Annotated[tuple[Ghost, ...], Meta(max_length=8)] = ()
    at: int | None = None
    """The line of the replay to which a viewer leads the others."""
    seat: Seat | None = None
    """The sender, filled in by the server."""


class Ping(Message):
    pass


class Update(Message):
    """The first after a hello has every field. In later ones a missing field has not changed."""

    seq: int
    head: str
    events: list[Raw]
    """The new lines, byte for byte as stored."""
    ended: bool
    offers: list[Offer] | None = None
    barred: list[Barred] | None = None
    view: View | None = None
    patch: dict[str, Any] | None = None
    """See `patch_between`."""
    secrets: list[tuple[int, Raw]] | None = None
    """The events behind this side's own sealed lines among `events`."""
    awaited: list[Awaited] | None = None
    outlook: Outlook | None = None
    others: list[tuple[Seat, list[Offer], list[Barred]]] | None = None
    """What other seats are offered, where one device may act for all."""
    seat: Seat | None = None
    """In the first update: the bearer's seat, 0 for the umpire, missing for a spectator."""
    now: int | None = None
    """In the first update: the server's clock."""
    paused: bool | None = None
    """For a brief socket: play waits for an answer or a vote, and the rules list no asides meanwhile."""
    outlook_patch: Outlook | None = None
    """For a socket that has asked for it: the fields of the outlook that have changed, even to nothing."""


class Done(Message):
    id: str
    seq: int


class Refused(Message):
    id: str | None
    rule: RuleId
    message: str
    text: Text | None = None
    may_insist: bool = False
    """The report contradicts what Schiri knows, and is accepted with `"insist": true` in its answer."""


class Listed(Message):
    """A whole menu, as it stands after the line `seq`. That is the line of the socket's latest update."""

    id: str
    seq: int
    offers: list[Offer]
    barred: list[Barred]
    incomplete: bool = False
    """A fault in a rule has left only what carries play on."""
    kernel_only: bool = False
    """The rules were not asked, as `if_awaited` allowed."""


class Previewed(Message):
    id: str
    preview: Preview


class Foreseen(Message):
    id: str
    foresight: Foresight
    dice_stand: bool = False
    """The remedy would reverse what dice decided, so no roll-off can carry it."""


class Presence(Message):
    seats: list[Seat]
    spectators: int


class Pong(Message):
    seq: int


Incoming = Hello | Act | AskMenu | AskPreview | Foresee | Signal | Ping
Outgoing = Update | Done | Refused | Listed | Previewed | Foreseen | Signal | Presence | Pong
