"""What all routes share: the hub, the rates of each address, and the checks of keys."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar
from urllib.parse import unquote, urlsplit

import segno
from starlette.requests import HTTPConnection, Request

from schiri_events.store.annex import Role
from schiri_events.values import Seat
from schiri_rules.kernel.scenario import Scenario
from schiri_rules.registry import UnknownScenario, find_scenario, scenario_ids

from ..addresses import lan_addresses, means_this_machine
from ..api import Link
from ..errors import BAD_TOKEN, NEEDS_KEY, TOO_FAST, UNKNOWN_SCENARIO, Trouble
from ..hub import tokens
from ..hub.hub import Hub
from ..hub.room import Room
from ..limits import Buckets
from .http import address_of, bearer_of

T = TypeVar("T")


def scenario_named(name: str) -> Scenario:
    try:
        return find_scenario(name)
    except UnknownScenario as error:
        raise Trouble(UNKNOWN_SCENARIO, name=repr(name[:80]), known=", ".join(scenario_ids())) from error


@lru_cache(maxsize=128)
def _qr_code(url: str) -> str:
    return str(segno.make(url, micro=False).svg_data_uri(border=3, light="#fff", omitsize=True))


class Desk:
    def __init__(self, hub: Hub) -> None:
        self.hub = hub
        limits = hub.options.limits
        self._heavy, self._new_games = Buckets(limits.heavy_requests), Buckets(limits.new_games)
        self._work = Buckets(limits.work)
        self.guesses = Buckets(limits.wrong_codes)

    def room(self, request: Request) -> Room:
        return self.hub.room(request.path_params["game"])

    def allow_heavy(self, request: Request) -> None:
        if not self._heavy[address_of(request)].take():
            raise Trouble(TOO_FAST)

    def metered(self, request: Request, work: Callable[[], T]) -> Callable[[], T]:
        """For what is usually quick, but grows with a game or a table."""
        seconds = self._work[address_of(request)]

        def run() -> T:
            if seconds.level() <= 0:
                raise Trouble(TOO_FAST)
            with seconds.charging_time():
                return work()

        return run

    def allow_new_game(self, request: Request, *, needs_key: bool = True) -> None:
        address, options = address_of(request), self.hub.options
        if needs_key and options.create_key:
            given = unquote(request.headers.get("schiri-key", ""))
            if self.guesses[address].level() < 1:
                raise Trouble(TOO_FAST)
            if not any(tokens.is_key(given, key) for key in (options.create_key, options.operator_key)):
                self.guesses[address].take()
                raise Trouble(NEEDS_KEY)
        if not self._new_games[address].take():
            raise Trouble(TOO_FAST)

    def allow_operator(self, request: Request) -> None:
        if not tokens.is_key(bearer_of(request), self.hub.options.operator_key):
            raise Trouble(BAD_TOKEN)

    def address(self, connection: HTTPConnection) -> str:
        """Where others reach this server. The host's own browser says "localhost", no use to them."""
        options = self.hub.options
        if options.public_url:
            return options.public_url
        asked = urlsplit(f"//{connection.headers['host']}")
        if options.listens_on_lan and means_this_machine(asked.hostname or ""):
            for address in lan_addresses():
                return f"http://{address.ip}:{connection.scope['server'][1]}"
        return f"{connection.scope['scheme']}://{asked.netloc}"

    async def link(
        self, request: Request, game: str, role: Role, token: str, seat: Seat | None, code: str | None = None
    ) -> Link:
        url = self.address(request) + tokens.path_of(game, role, token)
        qr = await self.hub.chore(lambda: _qr_code(url))
        return Link(role.value, token, url, qr, seat, code if role == Role.INVITATION else None)
