"""Checks the server's keys, and how much each address has asked for."""

from collections.abc import Callable
from typing import TypeVar
from urllib.parse import unquote

from starlette.requests import Request

from ..errors import BAD_TOKEN, NEEDS_KEY, TOO_FAST, ServerError
from ..hub import tokens
from ..limits import Buckets
from ..options import Options
from .http import address_of, bearer_of

T = TypeVar("T")


class Gatekeeper:
    """Each `allow_` method raises a `ServerError` if the request may not go on."""

    def __init__(self, options: Options) -> None:
        self._options, limits = options, options.limits
        self._heavy, self._new_games = Buckets(limits.heavy_requests), Buckets(limits.new_games)
        self._work = Buckets(limits.work)
        self.guesses = Buckets(limits.wrong_codes)

    def allow_heavy(self, request: Request) -> None:
        if not self._heavy[address_of(request)].take():
            raise ServerError(TOO_FAST)

    def metered(self, request: Request, work: Callable[[], T]) -> Callable[[], T]:
        """Wraps work that grows with a game or a table, so that its time is charged to the address."""
        seconds = self._work[address_of(request)]

        def run() -> T:
            if seconds.level() <= 0:
                raise ServerError(TOO_FAST)
            with seconds.charging_time():
                return work()

        return run

    def allow_new_game(self, request: Request, *, needs_key: bool = True) -> None:
        address, options = address_of(request), self._options
        if needs_key and options.create_key:
            given = unquote(request.headers.get("schiri-key", ""))
            if self.guesses[address].level() < 1:
                raise ServerError(TOO_FAST)
            if not any(tokens.is_key(given, key) for key in (options.create_key, options.operator_key)):
                self.guesses[address].take()
                raise ServerError(NEEDS_KEY)
        if not self._new_games[address].take():
            raise ServerError(TOO_FAST)

    def allow_operator(self, request: Request) -> None:
        if not tokens.is_key(bearer_of(request), self._options.operator_key):
            raise ServerError(BAD_TOKEN)
