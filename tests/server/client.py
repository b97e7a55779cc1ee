"""A blocking client, for tests that go step by step."""

import json
from collections.abc import Callable
from itertools import count

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.server.devices import Device, check

WAIT_SECONDS = 30
SCENARIO = "treasure-hunt"
NEW_GAME = {"scenario": SCENARIO, "players": 3}
_http = httpx.Client(timeout=WAIT_SECONDS, trust_env=False, limits=httpx.Limits(max_keepalive_connections=0))
_numbers = count(1)


def call(server, method: str, path: str, token: str | None = None, **more) -> httpx.Response:
    headers = more.pop("headers", {}) | ({"Authorization": f"Bearer {token}"} if token else {})
    return _http.request(method, server.url + path, headers=headers, **more)


def open_socket(server, game: str, **more):
    url = f"{server.url.replace('http', 'ws', 1)}/ws/{game}"
    more |= getattr(server, "socket_options", {})
    # Of the tests' sockets, only those that stand for a browser ask for compression.
    more.setdefault("compression", "deflate" if "origin" in more else None)
    return connect(
        url, **{"legacy": True, "proxy": None, "max_size": None, "max_queue": None, "close_timeout": 1} | more
    )


def close_code(socket) -> int | None:
    """Reads until the socket closes."""
    try:
        while True:
            socket.recv(WAIT_SECONDS)
    except ConnectionClosed as closed:
        return closed.rcvd and closed.rcvd.code


class Tab:
    """A device with an open socket."""

    def __init__(self, server, game: str, device: Device, **more) -> None:
        self.device, self.socket = device, open_socket(server, game, **more)
        self.frames: list[dict] = []
        for frame in device.greeting():
            self.socket.send(frame)
        self.first = self.wait_for("update")

    def send(self, message: dict) -> None:
        self.socket.send(json.dumps(message))

    def wait_for(self, *types: str, where: Callable[[dict], bool] = lambda _: True) -> dict:
        while True:
            self.frames.append(message := self.device.receive(self.socket.recv(WAIT_SECONDS)))
            if message["type"] in types and where(message):
                return message

    def wait_for_spectators(self, number: int) -> dict:
        told = [frame for frame in self.frames if frame["type"] == "presence"]
        if told and told[-1]["spectators"] == number:
            return told[-1]
        return self.wait_for("presence", where=lambda presence: presence["spectators"] == number)

    def ask(self, message: dict) -> dict:
        self.send(message)
        return self.wait_for("done", "refused", "previewed", "foreseen")

    def catch_up(self, seq: int) -> None:
        while len(self.device.lines) < seq:
            self.wait_for("update")

    def first_move(self) -> dict:
        offer = self.device.moves[0]
        return self.device.action(offer, offer["suggestions"][0])

    def aside(self, kind: str, **answer) -> dict:
        [offer] = [offer for offer in self.device.state["offers"] if offer["kind"] == kind]
        return self.device.action(offer, answer)


class Match:
    """A game on a server, with a token for each person in it."""

    def __init__(
        self, server, scenario=SCENARIO, *, players=3, people=None, bots=0, mode="table", **more
    ) -> None:
        self.server = server
        wish = {"scenario": scenario, "players": players, "mode": mode, "dice": "server"} | more
        opened = call(server, "POST", "/api/games", json=wish)
        assert opened.status_code == 201, opened.text
        self.game, self.invite = opened.json()["game"], opened.json()["invite"]
        people = players - bots if people is None else people
        self.tokens = [self.join(f"Player {n + 1}").json()["token"] for n in range(people)]
        self._bots = bots
        self.tabs: list[Tab] = []

    def __enter__(self) -> "Match":
        self.tabs = [self.tab(token) for token in self.tokens]
        for _ in range(self._bots):
            assert self.tabs[0].ask(self.tabs[0].aside("kernel.add-bot"))["type"] == "done"
        self._bots = 0
        return self

    def __exit__(self, *_) -> None:
        for tab in self.tabs:
            tab.socket.close()

    def call(self, method: str, path: str, token: str | None = None, **more) -> httpx.Response:
        return call(self.server, method, f"/api/games/{self.game}{path}", token or self.tokens[0], **more)

    def join(self, name: str, **more) -> httpx.Response:
        body = {"invite": self.invite, "name": name} | more
        return call(self.server, "POST", f"/api/games/{self.game}/seats", json=body)

    def link(self, kind: str, token: str | None = None) -> dict:
        response = self.call("POST", "/links", token, json={"kind": kind})
        assert response.status_code == 200, response.text
        return response.json()

    def tab(self, token: str, server=None, **more) -> Tab:
        return Tab(server or self.server, self.game, Device(f"tab{next(_numbers)}", token), **more)

    def reconnect(self, server=None) -> None:
        self.__exit__()
        self.server = server or self.server
        self.tabs = [Tab(self.server, self.game, tab.device) for tab in self.tabs]

    def record(self) -> bytes:
        return self.call("GET", "/record").content

    def settle(self) -> None:
        while len(seen := {len(tab.device.lines) for tab in self.tabs}) > 1:
            for tab in self.tabs:
                tab.catch_up(max(seen))

    def awaited(self) -> Tab | None:
        """The first person with a move, once the bots have made theirs. None at the end."""
        while True:
            self.settle()
            if self.tabs[0].device.ended:
                return None
            if tab := next((tab for tab in self.tabs if tab.device.moves), None):
                return tab
            self.tabs[0].wait_for("update")

    def play(self, actions: int = 100_000) -> None:
        for _ in range(actions):
            if (tab := self.awaited()) is None:
                return
            answer = tab.ask(tab.first_move())
            assert answer["type"] == "done" or answer["rule"] == "kernel.stale", answer
        self.settle()

    def check(self, *more: Tab) -> None:
        check(self.record(), [tab.device for tab in (*self.tabs, *more)])
