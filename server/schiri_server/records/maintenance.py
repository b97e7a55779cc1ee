"""Work on a whole store: copying it, and making its projection anew."""

from collections.abc import Callable, Iterable, Iterator

import msgspec

from schiri_events.chain import GENESIS, Line, digest
from schiri_events.record_file import link_of
from schiri_events.store import Change, Conflict, Listing, Store
from schiri_events.store.annex import CodeIssued, Entry
from schiri_projections.game_list import summary_of
from schiri_projections.history import History

from ..hub.tokens import join_code
from ..tournaments import stored
from .archive import Parcel
from .listings import listing_of


class GamesLeftOut(Exception):
    """Some games could not be copied or listed. The message names each with its cause."""

    def __init__(self, faults: list[str], done: int) -> None:
        super().__init__("\n".join([*faults, f"Other games, all done: {done}"]))


class _Fault(Exception):
    pass


def _fold(lines: list[Line]) -> tuple[Listing, str]:
    """A game's listing and its head."""
    head = GENESIS
    for seq, line in enumerate(lines, 1):
        try:
            link = link_of(line.data)
        except (msgspec.DecodeError, UnicodeError) as error:
            raise _Fault(f"line {seq} is damaged ({error})") from error
        if (link.seq, link.prev) != (seq, head):
            raise _Fault(f"its chain is broken at line {seq}")
        head = digest(line.data)
    return listing_of(summary_of(History(lines))), head


def _with_free_codes(entries: list[Entry], target: Store) -> Iterator[Entry]:
    for entry in entries:
        is_taken = isinstance(entry, CodeIssued) and target.game_with_code(entry.code)
        yield CodeIssued(join_code()) if is_taken else entry


def _copy_game(game: str, source: Store, target: Store) -> str:
    """Adds what the target lacks, so copying again after more play is quick and safe."""
    parcel = Parcel.from_store(source, game)
    listing, head = _fold(parcel.lines)
    lines, entries = target.read(game)
    if any(ours.data != theirs.data for ours, theirs in zip(parcel.lines, lines, strict=False)):
        raise _Fault("it has gone on differently in the two stores")
    if len(lines) > len(parcel.lines):
        return digest(lines[-1].data)
    # An annex that has gone its own way in the target is the one that its players use.
    further = parcel.entries[len(entries) :] if entries == parcel.entries[: len(entries)] else []
    photos = {name: photo for name, photo in parcel.photos.items() if not target.photo(game, name)}
    entries_after = list(_with_free_codes(further, target))
    try:
        target.commit(Change(game, parcel.lines[len(lines) :], entries_after, len(entries), photos, listing))
    except Conflict as conflict:
        raise _Fault("it is being played in the target") from conflict
    return head


def _list_game(game: str, store: Store) -> str:
    lines = store.lines(game)
    while True:
        listing, head = _fold(lines)
        store.commit(Change(game, listing=listing))
        # Again if the game moved on meanwhile, since this listing may have overwritten a newer one.
        if not (later := store.lines(game, len(lines))):
            return head
        lines += later


def _for_each_game(
    store: Store, work: Callable[[str], str], undone: str, afterwards: Iterable[str] = ()
) -> dict[str, str]:
    """`afterwards` does the work that follows the games, and yields its faults."""
    heads, faults = {}, []
    for game in store.games():
        try:
            heads[game] = work(game)
        except _Fault as fault:
            faults.append(f"The game {game} {undone}: {fault}.")
        except (msgspec.DecodeError, UnicodeError) as error:
            faults.append(f"The game {game} {undone}: a part of it is damaged ({error}).")
    if faults := [*faults, *afterwards]:
        raise GamesLeftOut(faults, len(heads))
    return heads


def copy_games(source: Store, target: Store) -> dict[str, str]:
    """Returns each game's head in the target. Every game is copied as it stood after one of its commits.

    Tournaments are copied too.
    """
    tournaments = stored.copy_records(stored.all_records(source), target)
    return _for_each_game(
        source, lambda game: _copy_game(game, source, target), "was not copied", tournaments
    )


def rebuild_game_list(store: Store) -> dict[str, str]:
    """Makes the game list anew from the lines. It is the only projection that is stored."""
    store.database.clear_listings()
    return _for_each_game(store, lambda game: _list_game(game, store), "is not listed")
