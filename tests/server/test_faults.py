"""Real processes and databases that fail. Each test ends with the checker."""

import json
import sqlite3
from contextlib import closing, contextmanager

import psycopg
import pytest

from schiri_events.store import sqlite
from tests.events.store.postgres import empty_place, shared_postgres
from tests.server.client import Match, call, close_code
from tests.server.embedded import EmbeddedServer
from tests.server.process import ServerProcess
from tests.server.soak import soak


def test_sigkill_under_load_loses_nothing(tmp_path):
    figures = soak(empty_place("sqlite", tmp_path), servers=1, kills=3, tables=4, seed=1)
    assert figures["kills"] == 3
    assert figures["resent"] > 0


def test_killing_one_of_two_servers_and_crashing_postgres_loses_nothing(tmp_path):
    place = empty_place("postgres", tmp_path)
    figures = soak(place, servers=2, kills=2, tables=3, seed=2, database_crashes=1)
    assert (figures["kills"], figures["database crashes"]) == (2, 1)


def test_c5_an_open_question_and_a_bot_outlive_a_kill_and_a_stop_is_orderly(tmp_path):
    with ServerProcess(tmp_path) as server, Match(server, bots=1, dice="physical") as match:
        while not any(
            field["type"] == "faces" for field in match.awaited().device.moves[0].get("fields", ())
        ):
            match.play(1)
        asked = match.tabs.index(match.awaited())
        question = match.tabs[asked].device.moves
        server.restart()
        match.reconnect()
        assert match.tabs[asked].device.moves == question
        match.play(25)
        match.check()
        assert "schiri_actions_total" in call(server, "GET", "/metrics").text
        call(server, "GET", f"/api/nothing?token={match.tokens[0]}")
        assert (server.stop(), close_code(match.tabs[0].socket)) == (0, 1012)
        entries = [json.loads(line) for line in server.log.splitlines() if line.startswith("{")]
        assert [(entry["level"], entry["game"]) for entry in entries] == [("info", match.game)]
        assert not [
            token for token in (*match.tokens, match.invite, server.operator_key) if token in server.log
        ]


@contextmanager
def full_disk(server):
    """SQLite's own limit on pages gives the error of a full disk."""
    pool = server.store.database.datastore.pool

    def limit(pages):
        connections = [pool.get_connection() for _ in range(pool.pool_size)]
        for connection in connections:
            connection.cursor().execute(f"PRAGMA max_page_count={pages}")
            pool.put_connection(connection)

    limit(1)
    yield
    limit(1_000_000)


@contextmanager
def locked_file(server):
    with closing(sqlite3.connect(server.store.database.file, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def locked_table(server):
    with psycopg.connect(server.place) as other:
        other.execute("LOCK TABLE stored_events IN EXCLUSIVE MODE")
        yield


@pytest.mark.parametrize(
    ("database", "fault", "cause"),
    [
        ("sqlite", full_disk, "disk is full"),
        ("sqlite", locked_file, "database is locked"),
        ("postgres", locked_table, "database is locked"),
    ],
)
def test_an_action_that_cannot_be_stored_is_refused_unseen_and_play_goes_on(
    tmp_path, monkeypatch, database, fault, cause
):
    monkeypatch.setattr(sqlite, "LOCK_SECONDS", 0.05)
    with EmbeddedServer(empty_place(database, tmp_path)) as server, Match(server) as match:
        match.play(6)
        with fault(server):
            for _ in range(30):
                tab, before = match.awaited(), match.record()
                if (answer := tab.ask(tab.first_move()))["type"] == "refused":
                    break
            assert (answer["rule"], cause in answer["message"]) == ("server.storage", True)
            assert match.record() == before
        match.play(15)
        match.check()


def test_while_postgres_is_away_an_action_stays_unanswered_and_its_resend_counts_once():
    postgres = shared_postgres()
    with EmbeddedServer(postgres.new_database()) as server, Match(server) as match:
        tab = match.tabs[0]
        postgres.crash()
        try:
            tab.socket.send(move := tab.device.next_move())
            assert close_code(tab.socket) == 1013
        finally:
            postgres.start()
        while match.call("GET", "/view").status_code == 503:
            continue
        match.reconnect()
        assert match.tabs[0].wait_for("done")["id"] == json.loads(move)["id"]
        match.play(10)
        match.check()
