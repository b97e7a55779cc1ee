"""Limits, origins and bad input: a clear refusal, while other games go on."""

import json
import socket
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.client import ClientProtocol
from websockets.exceptions import InvalidStatus
from websockets.uri import parse_uri

from schiri_server import serving
from schiri_server.limits import FRAME_BYTES, PHOTO_BYTES, Limits, Rate
from schiri_server.web import sockets
from tests.server.client import SCENARIO, Match, call, close_code, open_socket
from tests.server.embedded import EmbeddedServer
from tests.server.fuzzing import FUZZING, mutated

NEW_GAME = {"scenario": SCENARIO, "players": 3}
NEVER_REFILLED = 1e-6


@pytest.fixture
def match(server):
    with Match(server) as match:
        yield match


def limited(tmp_path, **limits):
    return EmbeddedServer(tmp_path, limits=replace(Limits(), **limits))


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
        with pytest.raises(InvalidStatus, match="403"):
            open_socket(server, match.game, origin=origin)
    match.tabs.append(match.tab(match.tokens[0], origin=server.url))


def test_the_public_url_is_accepted_whether_or_not_a_proxy_rewrites_the_host(tmp_path):
    with EmbeddedServer(tmp_path, public_url="https://games.example") as server:
        for host in ("games.example", "127.0.0.1"):
            headers = {"Origin": "https://games.example", "Host": host}
            assert call(server, "POST", "/api/games", json=NEW_GAME, headers=headers).status_code == 201
        assert Match(server).link("invitation")["url"].startswith("https://games.example/g/")


def test_a_server_with_a_key_creates_games_for_its_holders_only(tmp_path):
    with EmbeddedServer(tmp_path, create_key="club") as server:
        for path in ("/api/games", "/api/import", "/api/games/any/branch"):
            response = call(server, "POST", path, json=NEW_GAME, headers={"Schiri-Key": "guess"})
            assert (response.status_code, response.json()["error"]) == (401, "needs-key")
        assert (
            call(server, "POST", "/api/games", json=NEW_GAME, headers={"Schiri-Key": "club"}).status_code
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


def test_an_answer_nested_past_the_limit_and_an_oversized_signal_are_refused(match):
    tab = match.tabs[0]
    assert (
        tab.ask(tab.aside("kernel.chat", text=json.loads("[" * 500 + "]" * 500)))["rule"]
        == "kernel.malformed"
    )
    signal = {"type": "signal", "kind": "ghost", "ghosts": [{"piece": "x" * 4096, "pose": [0, 0, 0]}]}
    assert tab.ask(signal)["rule"] == "server.too-large"


def test_a_malformed_action_is_refused_under_its_id(match):
    refusal = match.tabs[0].ask({"type": "act", "id": "mine", "offer": 7})
    assert (refusal["id"], "offer" in refusal["message"]) == ("mine", True)


def test_a_frame_or_body_over_its_limit_is_refused(match):
    match.tabs[0].socket.send(" " * (FRAME_BYTES + 1))
    assert close_code(match.tabs[0].socket) in (1009, None)
    assert match.call("POST", "/photos", content=b"\xff\xd8\xff".ljust(PHOTO_BYTES + 1)).status_code == 413
    assert match.call("POST", "/photos", content=b"\xff\xd8\xff".ljust(PHOTO_BYTES)).status_code == 201
    unannounced = (b" " * 1024 for _ in range(257))
    assert call(match.server, "POST", "/api/games", content=unannounced).status_code == 413
    assert call(match.server, "POST", "/api/games", content=b'{"x":' + b"[" * 50_000).status_code == 400
    assert match.tabs[1].ask(match.tabs[1].first_move())["type"] == "done"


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


def test_frames_past_the_rate_are_refused_on_that_socket_only(tmp_path):
    with limited(tmp_path, frames=Rate(5, NEVER_REFILLED)) as server, Match(server) as match:
        for _ in range(6):
            match.tabs[0].send({"type": "ping"})
        answers = [match.tabs[0].wait_for("pong", "refused") for _ in range(6)]
        assert [answer.get("rule") for answer in answers] == [None] * 5 + ["server.too-fast"]
        assert match.tabs[1].ask(match.tabs[1].first_move())["type"] == "done"


def test_rates_are_counted_for_each_address_behind_a_trusted_proxy(tmp_path):
    def statuses(path, body, address):
        headers = {"X-Forwarded-For": address}
        return [call(server, "POST", path, json=body, headers=headers).status_code for _ in range(3)]

    twice = Rate(2, NEVER_REFILLED)
    with limited(
        tmp_path, new_games=twice, wrong_codes=twice, games=3, requests=Rate(8, NEVER_REFILLED)
    ) as server:
        assert statuses("/api/games", NEW_GAME, "192.0.2.1") == [201, 201, 429]
        assert statuses("/api/join", {"code": "AAAAAA"}, "192.0.2.1") == [404, 404, 429]
        assert statuses("/api/nothing", {}, "192.0.2.1") == [405, 405, 429]
        assert statuses("/api/games", NEW_GAME, "192.0.2.2") == [201, 429, 429]


def test_sockets_past_a_limit_are_closed_but_a_seat_is_never_locked_out(tmp_path):
    with limited(tmp_path, sockets_of_seat=1, spectators=1, sockets=6) as server, Match(server) as match:
        hello = json.dumps({"type": "hello", "token": (token := match.link("spectator")["token"])})
        match.tabs.append(match.tab(token))
        with open_socket(server, match.game) as second_spectator:
            second_spectator.send(hello)
            assert close_code(second_spectator) == 4429
        old, match.tabs[0] = match.tabs[0], match.tab(match.tokens[0])
        assert close_code(old.socket) == 4429
        with open_socket(server, "a"), open_socket(server, "b"), open_socket(server, "c") as seventh:
            assert close_code(seventh) == 4429
        assert match.tabs[0].ask(match.tabs[0].first_move())["type"] == "done"


def test_a_game_past_its_counts_is_refused_more(tmp_path):
    with limited(tmp_path, lines=12, photos=1, annex_entries=6) as server, Match(server) as match:
        photos = [match.call("POST", "/photos", content=b"\xff\xd8\xff%d" % n).status_code for n in (1, 2)]
        links = [
            match.call("POST", "/links", json={"kind": kind}).status_code for kind in ("tv", "spectator")
        ]
        assert (photos, links) == ([201, 429], [200, 429])
        tab = match.tabs[0]
        answers = [tab.ask(tab.aside("kernel.chat", text="More")) for _ in range(12)]
        assert (answers[0]["type"], answers[-1]["rule"]) == ("done", "server.too-many")
        assert len(match.record().splitlines()) <= 12
        match.check()


def test_a_client_that_never_reads_is_cut_off_and_holds_nobody_up(tmp_path):
    with limited(tmp_path, frames=Rate(10_000, 1)) as server, Match(server) as match:
        raw = socket.socket()
        raw.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        raw.connect(("127.0.0.1", server.port))
        deaf = match.tab(match.link("spectator")["token"], sock=raw, max_queue=1)
        loud = {"type": "signal", "kind": "ghost", "ghosts": [{"piece": "x" * 50, "pose": [0, 0, 0]}]}
        loud["ghosts"][0]["stands"] = [[10**9, 10**9, 10**9]] * 10
        loud["ghosts"] *= 8
        for tab in match.tabs[1:]:
            tab.socket.close()
        mover = match.tabs[0]
        mover.wait_for_spectators(1)
        for _ in range(3000):
            mover.send(loud)
        mover.wait_for_spectators(0)
        assert mover.ask(mover.first_move())["type"] == "done"
        match.tabs[1:] = [type(deaf)(server, match.game, deaf.device)]
        assert deaf.device.lines == mover.device.lines
        match.check()
        raw.close()


@pytest.mark.parametrize("actions", [0, 40])
def test_fuzzed_frames_never_cause_an_error_or_damage_the_game(server, actions):
    @FUZZING
    @given(st.randoms(use_true_random=False), st.data())
    def send(random, data):
        tab = random.choice(match.tabs)
        offer = random.choice(tab.device.state["offers"])
        answer = random.choice(
            offer["suggestions"] or [{field["name"]: 1 for field in offer.get("fields", ())}]
        )
        frame = random.choice(
            [
                tab.device.action(offer, answer),
                {
                    "type": "try",
                    "id": "t",
                    "offer": offer["id"],
                    "draft": {"answer": answer, "target": [9, 9]},
                },
                {
                    "type": "foresee",
                    "id": "f",
                    "challenge": {"of": 9, "remedy": {"kind": "correct", "value": 1}},
                },
            ]
        )
        tab.send(mutated(lambda strategy: data.draw(strategy), frame))
        reply = tab.wait_for("done", "refused", "previewed", "foreseen")
        assert reply.get("rule") not in ("server.error", "kernel.error"), reply
        match.settle()

    with Match(server, mode="screen") as match:
        match.play(actions)
        send()
        for tab in match.tabs:
            tab.device.refused.clear()
        match.check()


def test_fuzzed_bodies_never_cause_an_error(server):
    match, detail = Match(server, people=1), call(server, "GET", f"/api/scenarios/{SCENARIO}").json()
    scenario, game = f"/api/scenarios/{SCENARIO}", f"/api/games/{match.game}"
    bodies = {
        "/api/games": NEW_GAME | {"settings": {"patience": 60}},
        f"{scenario}/layouts/check": {"layout": detail["layout"]},
        f"{game}/seats": {"invite": match.invite, "name": "Kim", "seat": 2, "id": "x" * 16},
        f"{game}/links": {"kind": "seat", "seat": 1},
        f"{game}/branch": {"at": 2},
    }

    @FUZZING
    @given(st.sampled_from(list(bodies)), st.data())
    def post(path, data):
        body = json.dumps(mutated(data.draw, bodies[path]))
        assert call(server, "POST", path, match.tokens[0], content=body).status_code < 500

    post()
