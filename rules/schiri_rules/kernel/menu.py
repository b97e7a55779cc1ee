"""What the kernel tells a seat besides the view."""

from collections.abc import Container, Sequence
from functools import cached_property
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from schiri_events.values import Frozen, PieceId, Seat, Value
from schiri_events.vocabulary import AnyEvent
from schiri_projections.view import View

from .offers import Barred, Offer

_STEM = attrgetter("stem")


class Menu(Struct, dict=True):
    """Read `offers` and `barred`. Ids are put together on demand, since a seat takes one offer of many."""

    named: Sequence[Offer] = ()
    """These have their ids, and come last."""
    listed: Sequence[Offer] = ()
    """As the rules gave them. The id of each is its name followed by `moment`."""
    barred: Sequence[Barred] = ()
    moment: str = ""
    previewed: Container[str] = ()

    @cached_property
    def offers(self) -> list[Offer]:
        return [*map(self._with_id, self.listed), *self.named]

    def _with_id(self, offer: Offer) -> Offer:
        return replace(offer, id=offer.name + self.moment, previews=offer.kind in self.previewed)

    def find(self, offer_id: str) -> Offer | None:
        if self.listed and offer_id.endswith(self.moment):
            name = offer_id.removesuffix(self.moment)
            for offer in self.listed:
                if name.startswith(offer.kind) and offer.name == name:
                    return self._with_id(offer)
        return next((offer for offer in self.named if offer.id == offer_id), None)

    def offers_as_json(self) -> bytes:
        plain = b'%b"}' % self.moment.encode()
        previews, previewed = plain[:-1] + b',"previews":true}', self.previewed
        parts = [offer.stem + (previews if offer.kind in previewed else plain) for offer in self.listed]
        if self.named:
            parts.append(b'"},'.join(map(_STEM, self.named)) + b'"}')
        return b"[%b]" % b",".join(parts)


NO_MENU = Menu()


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
