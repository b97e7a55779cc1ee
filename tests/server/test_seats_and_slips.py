"""Seats that change hands, ends that are confirmed and taken back, and what results say of verdicts."""

import csv
import io
import json
from itertools import count, islice

import pytest
from websockets.exceptions import ConnectionClosed

from schiri_events.record_file import read_record
from schiri_rules.kernel.audit import audit
from tests.server.client import Match, call, open_socket
from tests.server.embedded import EmbeddedServer


def do(match, number, kind, **answer):
    match.settle()
    tab = match.tabs[number - 1]
    reply = tab.ask(tab.aside(kind, **answer))
    assert reply["type"] == "done", reply


def closing(tab):
    with pytest.raises(ConnectionClosed) as closed:
        tab.wait_for()
    return closed.value.rcvd.code, closed.value.rcvd.reason


def view(match):
    return match.call("GET", "/view").json()


def play_to_the_first_round(match):
    while not view(match)["round"]:
        match.play(1)


def results(match):
    table = call(match.server, "GET", "/api/operator/results.csv", match.server.operator_key)
    rows = csv.DictReader(io.StringIO(table.content.decode("utf-8-sig")))
    return [row for row in rows if row["game"] == match.game]


def test_a_freed_seat_loses_its_links_and_webhook_and_the_code_works_again(tmp_path):
    with EmbeddedServer(tmp_path, webhook_hosts=("127.0.0.1:9",)) as server, Match(server) as match:
        code, old = match.link("invitation")["code"], match.tokens[2]
        spare = match.link("seat", old)["token"]
        assert match.call("PUT", "/webhook", old, json={"url": "http://127.0.0.1:9/x"}).json()["url"]
        assert call(server, "POST", "/api/join", json={"code": code}).status_code == 404

        do(match, 1, "kernel.free-seat", seat=3)
        assert closing(match.tabs.pop()) == (4401, "seat-freed")
        assert [match.call("GET", "/view", token).status_code for token in (old, spare)] == [401, 401]
        match.invite = call(server, "POST", "/api/join", json={"code": code}).json()["invite"]
        heir = match.join("player  1").json()
        assert (heir["seat"], view(match)["players"][2]["name"]) == (3, "player 1 2")
        assert match.call("GET", "/webhook", heir["token"]).json()["url"] is None


def test_a_game_that_has_lost_a_seat_is_exported_whole_and_has_a_rematch_of_its_size(server, tmp_path):
    with Match(server, players=4) as match:
        match.settle()
        leaver = match.tabs.pop()
        leaver.send(leaver.aside("kernel.leave"))
        assert closing(leaver) == (4401, "seat-freed")
        do(match, 1, "kernel.players", players=3)
        play_to_the_first_round(match)
        for number in 2, 3:
            do(match, number, "kernel.concede", confirm=True)
    archive = match.call("GET", "/export", server.operator_key).content
    with EmbeddedServer(tmp_path) as other:
        assert call(other, "POST", "/api/import", content=archive).status_code == 201
    match.game = match.call("POST", "/rematch").json()["game"]
    assert [player["name"] for player in view(match)["players"]] == ["Player 1", "Player 2", "Player 3"]


def test_a_host_without_a_seat_gets_the_invitation_and_its_code(server):
    match = Match(server, people=0)
    link = match.link("invitation", match.invite)
    assert call(server, "POST", "/api/join", json={"code": link["code"]}).json()["game"] == match.game


@pytest.mark.parametrize(("wish", "bots"), [({"bots": []}, []), ({"bots": [1, 2]}, [1, 2]), ({}, [3])])
def test_a_branch_opens_every_seat_but_those_that_bots_take(server, wish, bots):
    with Match(server, bots=1) as match:
        play_to_the_first_round(match)
    opened = match.call("POST", "/branch", json={"at": len(match.tabs[0].device.lines)} | wish).json()
    players = call(server, "GET", f"/api/games/{opened['game']}/invitation", opened["invite"]).json()[
        "players"
    ]
    assert (
        [p["seat"] for p in players if p.get("taken")] == [p["seat"] for p in players if p.get("bot")] == bots
    )


def test_a_careful_action_that_would_end_the_game_changes_nothing(server):
    with Match(server) as match:
        play_to_the_first_round(match)
        do(match, 3, "kernel.concede", confirm=True)
        match.settle()
        before, tab = match.record(), match.tabs[0]
        conceding = tab.aside("kernel.concede", confirm=True)
        assert tab.ask(conceding | {"careful": True})["rule"] == "server.would-end"
        assert match.record() == before
        assert tab.ask(tab.aside("kernel.chat", text="Phew") | {"careful": True})["type"] == "done"
        assert tab.ask(conceding)["type"] == "done"
        assert view(match)["result"]["winners"] == ["B"]
        assert audit(read_record(match.record())).ok


def test_after_its_end_is_taken_back_a_game_is_no_result_and_its_bot_plays_on(server):
    with Match(server, "hill", players=2, bots=1) as match:
        play_to_the_first_round(match)
        do(match, 1, "kernel.concede", confirm=True)
        match.play()
        assert [row["won"] for row in results(match)] == ["0", "1"]
        do(match, 1, "kernel.take-back")
        assert (results(match), match.tabs[0].device.ended) == ([], False)
        assert match.call("POST", "/rematch").json()["error"] == "not-over"
        turn = view(match)["turn"]
        while view(match)["turn"] < turn + 2:
            match.play(1)
        assert audit(read_record(match.record())).ok


def test_results_show_places_and_a_verdict_to_which_a_bot_has_agreed(server):
    with Match(server, "hill", players=2, bots=1) as match:
        play_to_the_first_round(match)
        tab = match.awaited()
        do(match, 1, "kernel.close")
        match.play()
        assert {row["amended"] for row in results(match)} == {"0"}
        do(match, 1, "kernel.amend", verdict={"kind": "amend", "points": {"B": 5000}}, reason="Miscounted")
        while not view(match)["result"].get("amendments"):
            tab.wait_for("update")
        outcomes = [(row["side"], row["won"], row["place"], row["amended"]) for row in results(match)]
        assert outcomes == [("A", "0", "2", "1"), ("B", "1", "1", "1")]


def test_a_frame_that_cannot_be_read_is_refused_in_german_alone(match):
    with open_socket(match.server, match.game) as socket:
        hello = json.dumps({"type": "hello", "token": match.tokens[0], "lang": "de"})
        for frame in hello, '{"type": "act", "id": "x"}', hello:
            socket.send(frame)
        replies = (json.loads(socket.recv(30)) for _ in count())
        missing, second = islice((reply["message"] for reply in replies if reply["type"] == "refused"), 2)
    assert "offer" in missing and "missing" not in missing
    assert second == "Das lässt sich nicht lesen: Eine Verbindung meldet sich nur einmal an."
