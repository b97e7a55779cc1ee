"""What the kernel tells a seat besides the view."""

from collections.abc import Container, Iterable, Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from schiri_events.values import Frozen, PieceId, Seat, Value
from schiri_events.vocabulary import AnyEvent, encode
from schiri_projections.lazy import lazy
from schiri_projections.view import View

from .offers import Barred, Offer

# JSON holds no raw control character, so two of them can stand for the ends of ids.
_MOMENT, _OWN_MOMENT = b"\0", b"\1"
_ENDINGS = [[mark + b'"}', mark + b'","previews":true}'] for mark in (_MOMENT, _OWN_MOMENT)]


class Listing(Struct, frozen=True, dict=True):
    """What the rules offer a side and bar it from, without ids. It is kept while they list the same."""

    offers: Sequence[Offer] = ()
    barred: Sequence[Barred] = ()
    previewed: Container[str] = ()
    is_awaited: bool = False
    """Whether an offer is no aside."""

    @classmethod
    def of(cls, entries: Iterable[Offer | Barred], previewed: Container[str]) -> "Listing":
        offers, barred, is_awaited = [], [], False
        for entry in entries:
            if type(entry) is Offer:
                offers.append(entry)
                is_awaited = is_awaited or not entry.aside
            elif type(entry) is Barred:
                barred.append(entry)
        return cls(offers, barred, previewed, is_awaited)

    def without(self, subjects: Container[PieceId | None]) -> "Listing":
        entries: list[Offer | Barred] = [*self.offers, *self.barred]
        return self.of([entry for entry in entries if entry.subject not in subjects], self.previewed)

    @lazy
    def shared(self) -> "Listing":
        """The part that other seats may answer."""
        offers = [offer for offer in self.offers if not (offer.private or offer.sealed)]
        return self.of([*offers, *self.barred], self.previewed)

    @lazy
    def shared_offers(self) -> "Listing":
        return replace(self.shared, barred=())

    @lazy
    def template(self) -> bytes:
        previewed = self.previewed
        return b",".join([o.stem + _ENDINGS[o.aside][o.kind in previewed] for o in self.offers])

    @lazy
    def barred_json(self) -> bytes:
        return encode(self.barred)


NOTHING = Listing()


class Asides(Struct, frozen=True, gc=False):
    """The kernel's own offers to a seat. They have their ids, and outlast many actions."""

    offers: Sequence[Offer] = ()
    json: bytes = b""

    @classmethod
    def of(cls, offers: Sequence[Offer]) -> "Asides":
        return cls(offers, _json_of(offers)) if offers else NO_ASIDES


NO_ASIDES = Asides()


def _json_of(named: Sequence[Offer]) -> bytes:
    return encode(named)[1:-1]


class Menu(Struct, dict=True):
    """Read `offers` and `barred`. Ids are put together on demand, since a seat takes one offer of many."""

    lasting: Asides = NO_ASIDES
    passing: Asides = NO_ASIDES
    """There are none of these without lasting ones."""
    asked: Sequence[Offer] = ()
    """A running action's question, or the lobby's offers, with their ids. Then nothing is listed."""
    listing: Listing = NOTHING
    moment: str = ""
    """A listed offer's id is its name followed by this, or for an aside by `own_moment`."""
    own_moment: str = ""

    @lazy
    def offers(self) -> list[Offer]:
        listed = map(self._with_id, self.listing.offers)
        return [*listed, *self.asked, *self.passing.offers, *self.lasting.offers]

    @property
    def barred(self) -> Sequence[Barred]:
        return self.listing.barred

    def _with_id(self, offer: Offer) -> Offer:
        moment = self.own_moment if offer.aside else self.moment
        return replace(offer, id=offer.name + moment, previews=offer.kind in self.listing.previewed)

    def find(self, offer_id: str) -> Offer | None:
        kind, _, subject = offer_id.rpartition("@")[0].partition(":")
        for offer in self.listing.offers:
            if offer.kind == kind and (offer.subject or "") == subject:
                found = self._with_id(offer)
                if found.id == offer_id:
                    return found
        for offer in chain(self.asked, self.passing.offers, self.lasting.offers):
            if offer.id == offer_id:
                return offer
        return None

    def offers_as_json(self) -> tuple[bytes, ...]:
        """In parts, so that they are copied only once, into a frame."""
        if self.asked:
            first = _json_of(self.asked)
        else:
            first = self.listing.template.replace(_OWN_MOMENT, self.own_moment.encode())
            first = first.replace(_MOMENT, self.moment.encode())
        passing, last = self.passing.json, self.lasting.json
        return b"[", first, b"," if first and last else b"", passing, b"," if passing else b"", last, b"]"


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
