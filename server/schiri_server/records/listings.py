"""The game list as it is stored."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

import msgspec

from schiri_events.chain import Line
from schiri_events.parsing import UNREADABLE
from schiri_events.store import Damaged, Listing, Store
from schiri_events.store.errors import damaged
from schiri_events.store.integrity import check_chain
from schiri_projections.game_list import GameSummary, summary_of
from schiri_projections.history import History

decode_summary = msgspec.json.Decoder(GameSummary).decode


def listing_of(summary: GameSummary) -> Listing:
    place = f"{summary.created:012}-{summary.game}"
    return Listing(summary.game, place, summary.ending is not None, msgspec.json.encode(summary))


def checked_history(lines: list[Line]) -> History:
    """Of a game's stored lines. Raises `Damaged`."""
    if not lines:
        raise damaged("broken", line=1)
    check_chain(lines)
    try:
        return History(lines)
    except UNREADABLE as error:
        raise damaged("unreadable") from error


def readable(store: Store, listings: Iterable[Listing]) -> Iterator[Listing]:
    """A damaged listing is made anew from its game's lines, or left out if those are damaged too."""
    for listing in listings:
        try:
            decode_summary(listing.summary)
        except (*UNREADABLE, TypeError):
            with suppress(Damaged):
                fresh = listing_of(summary_of(checked_history(store.lines(listing.game))))
                yield fresh._replace(place=listing.place)
        else:
            yield listing
