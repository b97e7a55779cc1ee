"""What a server looks up in its store before it starts."""

import http.client
from contextlib import closing, suppress
from urllib.parse import urlsplit

from schiri_events.store import Damaged, DiskFull, Locked, Store, Unavailable
from schiri_events.store.database import Run
from schiri_events.store.notes import read_note, write_notes

from ..hub.lost_time import is_served

_KEY, _ADDRESS = "operator-key", "address"


def kept_key(store: Store, fresh: str, *, renew: bool) -> str:
    """The store's key for the operator. It always writes, so a read-only store is refused at the start."""

    def keep(run: Run) -> str:
        key = (None if renew else read_note(run, _KEY)) or fresh.encode()
        write_notes(run, {_KEY: key})
        return key.decode()

    try:
        return store.transact(keep)
    except (DiskFull, Locked, Damaged):
        if renew:
            raise
    # The host's page is needed most when the store is in trouble.
    with suppress(Damaged):
        return (store.note(_KEY) or fresh.encode()).decode()
    return fresh


def note_address(store: Store, url: str) -> None:
    with suppress(Unavailable):
        store.transact(lambda run: write_notes(run, {_ADDRESS: url.encode()}))


def running_at(store: Store) -> str | None:
    """The address of this store's server, if an earlier double-click has started it already."""
    with suppress(Unavailable, OSError, http.client.HTTPException):
        if store.database.file and is_served(store) and (url := (store.note(_ADDRESS) or b"").decode()):
            with closing(http.client.HTTPConnection(urlsplit(url).netloc, timeout=3)) as connection:
                connection.request("GET", "/healthz")
                return url if connection.getresponse().status == 200 else None
    return None
