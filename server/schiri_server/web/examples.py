"""The routes of "try it now": a practice game of one's own, and a finished game that all visitors share."""

import asyncio
from contextlib import suppress

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from schiri_events.store import Conflict
from schiri_events.store.annex import Granted, Role
from schiri_rules.kernel.game import Game
from schiri_rules.kernel.offers import Refusal

from .. import api
from ..hub import examples, tokens
from ..records.archive import Parcel
from .context import RequestContext
from .http import language_of, read_json, refused, reply


class ExampleRoutes:
    def __init__(self, context: RequestContext) -> None:
        self._context, self._hub = context, context.hub
        self._making = asyncio.Lock()
        self.routes = [
            Route("/api/examples/practice", self.practice, methods=["POST"]),
            Route("/api/examples/finished", self.finished, methods=["POST"]),
        ]

    async def _store(self, game: Game, grant: Granted) -> None:
        await self._hub.add_game(Parcel(game.history.lines, [grant]).as_change(game.history))

    async def practice(self, request: Request) -> Response:
        self._context.gate.allow_new_game(request)
        name = (await read_json(request, api.Guest)).name
        game_id, token, now = tokens.game_id(), tokens.random_token(), self._hub.now()
        try:
            game = await self._hub.chore(lambda: examples.practice_game(game_id, name, now))
        except Refusal as refusal:
            return refused(request, refusal)
        await self._store(game, tokens.grant(token, Role.SEAT, examples.GUEST))
        return reply(api.Example(game_id, token), 201)

    async def finished(self, request: Request) -> Response:
        """The finished example. It needs no key, since it is stored only once for each language."""
        self._context.gate.allow_heavy(request)
        language, now = language_of(request), self._hub.now()
        game_id = examples.finished_game_id(language)
        token = tokens.derived_token(game_id, Role.SPECTATOR)
        async with self._making:
            if not await self._hub.storage.read(lambda store: store.lines(game_id)):
                game = await self._hub.chore(lambda: examples.finished_game(language, now))
                # Another server may have been quicker.
                with suppress(Conflict):
                    await self._store(game, tokens.grant(token, Role.SPECTATOR))
        return reply(api.Example(game_id, token))
