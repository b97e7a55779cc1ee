import queue
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psycopg
import pytest

from schiri_events.chain import Line
from schiri_events.store import Change, Conflict, Listing, Unavailable, Unusable, open_store
from schiri_events.store.annex import Annex, CodeIssued, Granted, Revoked, Role, WebhookSet, token_digest
from tests.events.store.postgres import DATABASES, empty_place, shared_postgres


@pytest.fixture(params=DATABASES)
def place(request, tmp_path):
    return empty_place(request.param, tmp_path)


@pytest.fixture
def store(place):
    with open_store(place) as store:
        yield store


def lines(first, last):
    return [Line(seq, b'{"seq":%d}' % seq) for seq in range(first, last + 1)]


def test_lines_and_their_secrets_come_back_byte_for_byte_after_reopening(place):
    written = [Line(1, '{"name":"Jörg"}'.encode(), bytes(range(256))), Line(2, b"{}"), Line(3, b"{}", b"")]
    with open_store(place) as store:
        store.commit(Change("g", written))
    with open_store(place, create=False) as store:
        assert store.lines("g") == written
        assert store.lines("g", after=2) == written[2:]
        assert store.lines("other") == []


def test_a_stream_of_another_topic_is_no_game(store):
    store.commit(Change("g", lines(1, 3)), Change("/tournament/t", lines(1, 2), topic="tournament"))
    assert (store.games(), store.streams("tournament")) == (["g"], ["/tournament/t"])
    assert store.lines("/tournament/t") == lines(1, 2)
    assert store.lengths(["g", "/tournament/t", "none"]) == {"g": 3, "/tournament/t": 2, "none": 0}


def test_one_commit_takes_thousands_of_lines(store):
    store.commit(Change("g", lines(1, 2001)))
    assert store.lines("g") == lines(1, 2001)


@pytest.mark.parametrize("games", [15, 16, 17, 240, 257])
def test_a_commit_of_many_games_stores_each_line_and_each_listing(store, games):
    names = [f"game-{number:03}" for number in range(games)]
    store.commit(*(Change(name, lines(1, 1), listing=Listing(name, name, False, b"{}")) for name in names))
    assert store.games() == names == sorted(listing.game for listing in store.all_listings())


def test_a_conflict_stores_no_part_of_the_commit(store):
    store.commit(Change("taken", lines(1, 2)))
    bystander = Change("new", lines(1, 1), [CodeIssued("ABC")], listing=Listing("new", "1", False, b"{}"))
    with pytest.raises(Conflict):
        store.commit(bystander, Change("taken", lines(2, 3)))
    assert store.games() == ["taken"]
    assert (store.entries("new"), store.listings(), store.game_with_code("ABC")) == ([], [], None)
    assert store.lines("taken") == lines(1, 2)


def test_of_eight_writers_of_the_same_line_exactly_one_wins(place):
    def write(number):
        with open_store(place) as store:
            try:
                store.commit(Change("g", [Line(1, b"%d" % number), Line(2, b"%d" % number)]))
            except Conflict:
                return None
            return number

    with open_store(place) as store, ThreadPoolExecutor(8) as threads:
        [winner] = [number for number in threads.map(write, range(8)) if number is not None]
        assert [line.data for line in store.lines("g")] == [b"%d" % winner] * 2


def test_a_revoked_token_opens_nothing(store):
    first, second = (Granted(token_digest(token), Role.SEAT, 1) for token in ("first", "second"))
    store.commit(Change("g", lines(1, 1), [first, second, WebhookSet(1, "https://hook.test/a")]))
    store.commit(Change("g", (), [Revoked(first.digest), WebhookSet(1, None)], annex_version=3))
    annex = Annex(store.read("g")[1])
    assert (annex.grant_of("first"), annex.grant_of("second")) == (None, second)
    assert (annex.version, annex.webhooks) == (5, {})


def test_a_join_code_belongs_to_one_game(store):
    store.commit(Change("g", lines(1, 1), [CodeIssued("K7M2QX")]))
    with pytest.raises(Conflict):
        store.commit(Change("h", lines(1, 1), [CodeIssued("K7M2QX")]))
    assert store.game_with_code("K7M2QX") == "g"


def test_a_photo_belongs_to_its_game(store):
    store.commit(Change("g", photos={"abc": b"\xff\xd8\x00\n"}))
    assert (store.photo("g", "abc"), store.photo("h", "abc")) == (b"\xff\xd8\x00\n", None)


def test_the_game_list_pages_from_the_newest_and_leaves_none_out(store):
    listed = [Listing(f"g{n}", f"{n:04}", n % 2 == 0, b"old") for n in range(1203)]
    store.commit(*(Change(listing.game, listing=listing) for listing in listed))
    listed[-1] = listed[-1]._replace(summary=b"new")
    store.commit(Change("g1202", listing=listed[-1]))
    assert list(store.all_listings()) == listed[::-1]
    assert store.listings("0002") == [listed[1], listed[0]]
    assert store.count() == 1203
    store.database.clear_listings()
    assert store.count() == 0


def test_reading_does_not_create_a_store(place):
    with pytest.raises(Unusable, match="no store"):
        open_store(place, create=False)


def test_every_sqlite_connection_that_commits_syncs_fully_in_wal_mode(tmp_path):
    with open_store(tmp_path / "a folder #1 100%?") as store:
        for seq in 1, 2, 3:
            store.commit(Change("g", lines(seq, seq)))
            # It is not put back, so the next commit needs a new one.
            cursor = store.database.datastore.pool.get_connection().cursor()
            for pragma, expected in (("synchronous", 2), ("fullfsync", 1), ("journal_mode", "wal")):
                cursor.execute(f"PRAGMA {pragma}")
                assert cursor.fetchone()[0] == expected


def test_a_connection_that_once_fails_to_open_does_not_block_later_commits(tmp_path):
    folder = tmp_path / "data"
    with open_store(folder) as store:
        # While the only open connection is busy, a commit needs a new one.
        with store.database.datastore.get_connection(commit=False):
            folder.rename(tmp_path / "away")
            with pytest.raises(Unavailable, match="unable to open"):
                store.commit(Change("g", lines(1, 1)))
            (tmp_path / "away").rename(folder)
        store.commit(Change("g", lines(1, 2)))
        assert store.lines("g") == lines(1, 2)


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
def test_an_sqlite_store_of_a_newer_format_is_refused_untouched(tmp_path, journal):
    file = tmp_path / "schiri.sqlite"
    with open_store(tmp_path) as store:
        store.commit(Change("g", lines(1, 3)))
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(f"PRAGMA user_version=2; PRAGMA journal_mode={journal}")
    before = file.read_bytes()
    with pytest.raises(Unusable, match="format 2"):
        open_store(tmp_path)
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (before, [file])


def test_a_postgres_store_of_a_newer_format_is_refused():
    url = shared_postgres().new_database()
    with open_store(url), psycopg.connect(url, autocommit=True) as connection:
        connection.execute("UPDATE schiri_store SET format = 2")
    with pytest.raises(Unusable, match="format 2"):
        open_store(url)


def test_files_of_other_programs_are_refused(tmp_path):
    (tmp_path / "letter.txt").write_text("Dear club, " * 100)
    with closing(sqlite3.connect(tmp_path / "other.sqlite")) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    with pytest.raises(Unusable, match="not a database"):
        open_store(tmp_path / "letter.txt")
    with pytest.raises(Unusable, match="another program"):
        open_store(tmp_path / "other.sqlite")


@pytest.mark.parametrize("table", ["games", "stored_events"])
def test_another_programs_tables_in_postgres_are_not_taken_over(table):
    url = shared_postgres().new_database()
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE TABLE {table} AS SELECT 'chess' AS name")
    with pytest.raises(Unusable, match="another program"):
        open_store(url)


def test_an_error_never_shows_the_password():
    url = shared_postgres().url("missing").replace("schiri@", "schiri:hunter2@")
    for bad, error in ((url, Unavailable), (url.replace("hunter2", "hunter2%"), Unusable)):
        with pytest.raises(error) as caught:
            open_store(bad)
        assert "hunter2" not in str(caught.value)


def test_servers_that_start_together_on_an_empty_database_all_come_up():
    url = shared_postgres().new_database()

    def count(_):
        with open_store(url) as store:
            return store.count()

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(count, range(4))) == [0] * 4


def test_a_follower_hears_of_other_servers_also_across_a_restart_of_postgres():
    postgres = shared_postgres()
    url, heard, stop = postgres.new_database(), queue.Queue(), threading.Event()
    with open_store(url) as mine, open_store(url) as theirs:
        theirs.commit(Change("before-listening", lines(1, 1200)))
        follower = threading.Thread(target=mine.follow, args=(lambda *news: heard.put(news), stop))
        follower.start()
        try:
            assert heard.get(timeout=20) == ("before-listening", 1200, 0)
            postgres.crash()
            postgres.start()
            theirs.commit(Change("g", (), [Revoked("x")]))
            assert heard.get(timeout=20) == ("g", 0, 1)
            assert len(mine.lines("before-listening")) == 1200
        finally:
            stop.set()
            follower.join()
