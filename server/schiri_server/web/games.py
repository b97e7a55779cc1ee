"""The routes that show a game to those who hold one of its tokens, and keep its photos and webhooks."""

import re
from collections.abc import Callable
from typing import TypeVar

import msgspec
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from schiri_events.chain import digest
from schiri_events.record_file import write_record
from schiri_events.store.annex import Granted, PhotoAdded, Role, WebhookSet
from schiri_projections.dice_stats import dice_stats
from schiri_projections.history import History
from schiri_projections.turn_index import turn_index
from schiri_projections.view import view_of
from schiri_rules.kernel.game import Game

from .. import api
from ..errors import BAD_PHOTO, BAD_WEBHOOK, FORBIDDEN, NO_SUCH_LINE, NOT_FOUND, TOO_MANY_PHOTOS, ServerError
from ..hub.hub import OPERATOR
from ..hub.room import ExtraWrites
from ..limits import PHOTO_BYTES
from ..records.archive import Parcel, pack
from ..records.photos import media_type_of
from ..records.report import render_report
from .context import RequestContext
from .http import (
    bearer_of,
    download,
    language_of,
    number_in_query,
    read_bytes,
    read_json,
    reply,
    reply_bytes,
)
from .joining import GAME
from .sharing import public_address

T = TypeVar("T")
encode = msgspec.json.encode


class GameRoutes:
    def __init__(self, context: RequestContext) -> None:
        self._context, self._hub = context, context.hub
        self.routes = [
            Route(f"{GAME}/view", self.view),
            Route(f"{GAME}/record", self.record),
            Route(f"{GAME}/turns", self.turns),
            Route(f"{GAME}/dice", self.dice),
            Route(f"{GAME}/export", self.export),
            Route(f"{GAME}/report", self.report),
            Route(f"{GAME}/photos", self.add_photo, methods=["POST"]),
            Route(f"{GAME}/photos/{{sha256}}", self.photo),
            Route(f"{GAME}/webhook", self.webhook, methods=["GET", "PUT"]),
        ]

    async def _look(self, request: Request, look: Callable[[History, Granted], T]) -> T:
        room = self._context.room(request)
        async with room.fresh() as game:
            grant = self._hub.admit(room, bearer_of(request))
            return self._context.gate.metered(request, lambda: look(game.history, grant))()

    async def _grant(self, request: Request) -> Granted:
        return await self._look(request, lambda _, grant: grant)

    async def view(self, request: Request) -> Response:
        def look(history: History, grant: Granted) -> bytes:
            at = number_in_query(request, "at")
            if at is not None and not 1 <= at <= history.seq:
                raise ServerError(NO_SUCH_LINE, last=history.seq)
            return encode(view_of(history, history.ledger.side_of(grant.seat), at))

        return reply_bytes(await self._look(request, look))

    async def record(self, request: Request) -> Response:
        lines = await self._look(request, lambda history, _: history.lines.copy())
        name = f"{request.path_params['game']}.jsonl"

        def write() -> Response:
            return download(write_record(lines), "application/x-ndjson", name)

        return await self._hub.chore(self._context.gate.metered(request, write))

    async def turns(self, request: Request) -> Response:
        return reply_bytes(await self._look(request, lambda history, _: encode(turn_index(history))))

    async def dice(self, request: Request) -> Response:
        return reply_bytes(await self._look(request, lambda history, _: encode(dice_stats(history))))

    async def export(self, request: Request) -> Response:
        is_operator, game = await self._grant(request) is OPERATOR, request.path_params["game"]
        self._context.gate.allow_heavy(request)
        parcel = await self._hub.storage.read(lambda store: Parcel.from_store(store, game))
        archive = await self._hub.chore(lambda: pack(parcel, private=is_operator))
        return download(archive, "application/zip", f"{game}.schiri.zip")

    async def report(self, request: Request) -> Response:
        # Without the secrets beside the lines, the report cannot tell one.
        lines = await self._look(request, lambda history, _: [x.with_secret(None) for x in history.lines])
        self._context.gate.allow_heavy(request)
        game, names = request.path_params["game"], list(self._context.room(request).annex.photos)
        photos = await self._hub.storage.read(
            lambda store: {name: photo for name in names if (photo := store.photo(game, name))}
        )

        def render() -> Response:
            page = render_report(History(lines), language_of(request), photos)
            return download(page.encode(), "text/html", f"{game}.html")

        return await self._hub.chore(render)

    async def add_photo(self, request: Request) -> Response:
        if (await self._grant(request)).seat is None:
            raise ServerError(FORBIDDEN)
        room, picture = self._context.room(request), await read_bytes(request, PHOTO_BYTES)
        if media_type_of(picture) is None:
            raise ServerError(BAD_PHOTO)
        name, most = digest(picture), self._hub.options.limits.photos

        def step(_: Game, extra: ExtraWrites) -> None:
            if name not in room.annex.photos:
                if len(room.annex.photos) >= most:
                    raise ServerError(TOO_MANY_PHOTOS, most=most)
                extra.entries.append(PhotoAdded(name))
                extra.photos[name] = picture

        await room.write(step)
        return reply(api.Photo(name), 201)

    async def photo(self, request: Request) -> Response:
        await self._grant(request)
        game, name = request.path_params["game"], request.path_params["sha256"]
        if not re.fullmatch("[0-9a-f]{64}", name):
            raise ServerError(NOT_FOUND)
        picture = await self._hub.storage.read(lambda store: store.photo(game, name))
        if picture is None:
            raise ServerError(NOT_FOUND)
        return Response(picture, 200, {"Cache-Control": "private, max-age=86400"}, media_type_of(picture))

    async def webhook(self, request: Request) -> Response:
        room, grant, webhooks = self._context.room(request), await self._grant(request), self._hub.webhooks
        if grant.role not in (Role.SEAT, Role.UMPIRE) or grant.seat is None:
            raise ServerError(FORBIDDEN)
        if request.method == "PUT":
            wish = await read_json(request, api.Webhook)
            if wish.url is not None and not webhooks.allows(wish.url):
                raise ServerError(BAD_WEBHOOK, hosts=", ".join(webhooks.hosts) or "–")
            entry = WebhookSet(grant.seat, wish.url, wish.lang, public_address(self._hub.options, request))
            await room.write(lambda _, extra: extra.entries.append(entry))
        hook = room.annex.webhooks.get(grant.seat)
        return reply(
            api.Webhook(hook.url if hook else None, "de" if hook and hook.language == "de" else "en")
        )
