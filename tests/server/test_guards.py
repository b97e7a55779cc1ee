"""Hosts, origins, keys and frames that are refused."""

import json
import socket

import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import InvalidStatus
from websockets.uri import parse_uri

from schiri_server.process import serving
from schiri_server.web import sockets
from tests.server.client import NEW_GAME, Match, call, close_code, open_socket
from tests.server.embedded import EmbeddedServer


def test_every_reply_forbids_inline_and_foreign_scripts(server):
    for path in ("/", "/api/server", "/api/nothing"):
        policy = call(server, "GET", path).headers["content-security-policy"]
        assert "default-src 'none'; script-src 'self';" in policy
        assert "unsafe" not in policy


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("192.168.1.20:8000", 200),
        ("[::1]:8000", 200),
        ("laptop", 200),
        ("Laptop.local", 200),
        ("other.example", 400),
    ],
)
def test_only_local_names_are_answered(server, host, status):
    assert call(server, "GET", "/api/server", headers={"Host": host}).status_code == status


def test_a_page_of_another_site_gets_neither_a_game_nor_a_socket(server, match):
    for origin in ("http://other.example", "null", "http://127.0.0.1:1"):
        assert (
            call(server, "POST", "/api/games", json=NEW_GAME, headers={"Origin": origin}).status_code == 403
        )
        with pytest.raises(InvalidStatus, match="403") as refusal:
            open_socket(server, match.game, origin=origin)
        assert json.loads(refusal.value.response.body)["error"] == "bad-origin"
    match.tabs.append(match.tab(match.tokens[0], origin=server.url))


def test_the_public_url_is_accepted_whether_or_not_a_proxy_rewrites_the_host(tmp_path):
    with EmbeddedServer(tmp_path, public_url="https://games.example") as server:
        for host in ("games.example", "127.0.0.1"):
            headers = {"Origin": "https://games.example", "Host": host}
            assert call(server, "POST", "/api/games", json=NEW_GAME, headers=headers).status_code == 201
        assert Match(server).link("invitation")["url"].startswith("https://games.example/g/")


def test_a_server_with_a_key_creates_games_for_its_holders_only(tmp_path):
    with EmbeddedServer(tmp_path, create_key="Würfel 100%") as server:
        for path in ("/api/games", "/api/import", "/api/examples/practice", "/api/games/any/branch"):
            response = call(server, "POST", path, json=NEW_GAME, headers={"Schiri-Key": "guess"})
            assert (response.status_code, response.json()["error"]) == (401, "needs-key")
        assert (
            call(
                server, "POST", "/api/games", json=NEW_GAME, headers={"Schiri-Key": "W%C3%BCrfel%20100%25"}
            ).status_code
            == 201
        )


def test_no_token_is_stored(tmp_path):
    with EmbeddedServer(tmp_path) as server:
        match = Match(server)
        tokens = [match.invite, *match.tokens, match.link("tv")["token"], server.operator_key]
    stored = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert b"Player 1" in stored
    assert [token for token in tokens if token.encode() in stored] == []


@pytest.mark.parametrize(
    "frame",
    [
        "",
        "[]",
        b"\xff\xfe",
        '{"type": "dance"}',
        '{"type": "hello", "token": "again"}',
        '{"type": "act", "id": "\\ud800", "offer": "x"}',
        '{"type": "act", "id": "a", "offer": "x", "answer": {"a": ' + "[" * 50_000 + "]" * 50_000 + "}}",
    ],
    ids=lambda frame: repr(frame[:30]) + str(len(frame)),
)
def test_a_malformed_frame_is_refused_and_the_socket_plays_on(match, frame):
    tab = match.tabs[0]
    tab.socket.send(frame)
    assert tab.wait_for("refused")["rule"] == "server.malformed"
    assert tab.ask(tab.first_move())["type"] == "done"


def test_a_malformed_action_is_refused_under_its_id(match):
    refusal = match.tabs[0].ask({"type": "act", "id": "mine", "offer": 7})
    assert (refusal["id"], "offer" in refusal["message"]) == ("mine", True)


def test_a_socket_without_a_hello_is_closed(match, monkeypatch):
    with open_socket(match.server, match.game) as rude:
        rude.send('{"type": "ping"}')
        assert close_code(rude) == 4400
    monkeypatch.setattr(sockets, "HELLO_SECONDS", 0.01)
    with open_socket(match.server, match.game) as silent:
        assert close_code(silent) == 4400


def test_a_half_open_socket_is_found_by_its_silence_and_closed(tmp_path, monkeypatch):
    monkeypatch.setattr(serving, "PING_SECONDS", 0.05)
    with EmbeddedServer(tmp_path) as server, socket.create_connection(("127.0.0.1", server.port), 30) as raw:
        match = Match(server)
        protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{server.port}/ws/{match.game}"))
        protocol.send_request(protocol.connect())
        raw.sendall(b"".join(protocol.data_to_send()))
        received = b"".join(iter(lambda: raw.recv(65536), b""))
        assert received.startswith(b"HTTP/1.1 101")
        assert received.endswith(b"keepalive ping timeout")
