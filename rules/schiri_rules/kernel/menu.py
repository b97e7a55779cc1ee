"""What the kernel tells a seat besides the view."""

from typing import NamedTuple

from schiri_events.values import Frozen, PieceId, Seat, Value
from schiri_events.vocabulary import AnyEvent
from schiri_projections.view import View

from .offers import Barred, Offer


class Menu(NamedTuple):
    offers: list[Offer]
    barred: list[Barred]


class Awaited(Frozen, frozen=True):
    """A seat that the game waits for. For a question, `kind` and `args` say what it has been asked."""

    seat: Seat
    kind: str | None = None
    subject: PieceId | None = None
    args: dict[str, Value] = {}


class Foresight(Frozen, frozen=True):
    """What a remedy would do, up to the first new die or question, and without telling a secret."""

    undoes: tuple[int, ...]
    """The players' inputs that would be undone."""
    events: tuple[AnyEvent, ...]
    view: View
    complete: bool
    """False if new dice or secrets decide the rest."""
