"""A tournament on a server, driven through its routes."""

from tests.server.client import Match, Tab, call
from tests.server.devices import Device


class TableGame(Match):
    """A game that a tournament has opened."""

    def __init__(self, server, seats):
        self.server, self.game, self._bots = server, seats[0]["game"], 0
        self.tokens, self.tabs = [seat["token"] for seat in seats], []


class Hall:
    def __init__(self, server, players=4, scenarios=("hill", "river"), **more) -> None:
        self.server = server
        wish = {
            "name": "Autumn",
            "mode": "table",
            "dice": "server",
            "rounds": [{"scenario": s} for s in scenarios],
        }
        created = call(server, "POST", "/api/tournaments", json=wish | more)
        assert created.status_code == 201, created.text
        self.id, self.invite, self.organiser = (
            created.json()[key] for key in ("tournament", "invite", "organiser")
        )
        self.tokens = {}
        for number in range(players):
            self.register(f"Player {number + 1}")

    def call(self, method, path="", token=None, server=None, **more):
        return call(
            server or self.server,
            method,
            f"/api/tournaments/{self.id}{path}",
            token or self.organiser,
            **more,
        )

    def send(self, path, body, token=None, method="POST") -> dict:
        reply = self.call(method, path, token, json=body)
        assert reply.status_code in (200, 201), reply.text
        return reply.json()

    def register(self, name, **more):
        reply = call(
            self.server,
            "POST",
            f"/api/tournaments/{self.id}/players",
            json={"invite": self.invite, "name": name} | more,
        )
        assert reply.status_code == 201, reply.text
        self.tokens[reply.json()["player"]] = reply.json()["token"]
        return reply.json()["player"]

    def view(self, player=None, server=None) -> dict:
        reply = self.call("GET", token=self.tokens.get(player, player), server=server)
        assert reply.status_code == 200, reply.text
        return reply.json()

    def points(self, server=None):
        return {row["player"]: row["points"] for row in self.view(server=server)["standings"]}

    def pair(self, *tables) -> dict:
        return self.send("/rounds", {"tables": [table.split() for table in tables]} if tables else {})

    def result(self, round, table, **scores) -> None:
        self.send(f"/rounds/{round}/tables/{table}/result", {"scores": scores}, method="PUT")

    def act(self, kind, token=None, **fields):
        return self.send("/actions", {"type": kind} | fields, self.tokens.get(token, token))

    def record(self):
        return self.call("GET", "/record").content

    def game_of(self, *players):
        """Their running game, for a `with`."""
        return TableGame(self.server, [self.view(player)["seat"] for player in players])

    def umpire(self, match, token=None):
        return Tab(self.server, match.game, Device("umpire", self.view(token)["game_token"]))


def start(match):
    """Through the lobby and the set-up."""
    match.play(16)


def concede(match, seat):
    tab = match.tabs[seat - 1]
    assert tab.ask(tab.aside("kernel.concede", confirm=True))["type"] == "done"
    match.play()
