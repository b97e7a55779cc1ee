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
from ..archive import Parcel, pack
from ..errors import BAD_PHOTO, BAD_WEBHOOK, FORBIDDEN, NO_SUCH_LINE, NOT_FOUND, TOO_MANY_PHOTOS, Trouble
from ..hub.hub import OPERATOR
from ..hub.room import Beside
from ..limits import PHOTO_BYTES
from ..photos import media_type_of
from ..report import render_report
from .context import Desk
from .http import as_download, bearer_of, language_of, number_in_query, packed, read_bytes, read_json, reply
from .joining import GAME

T = TypeVar("T")
encode = msgspec.json.encode


class GameRoutes:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._hub = desk, desk.hub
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
        room = self._desk.room(request)
        async with room.fresh() as game:
            grant = self._hub.admit(room, bearer_of(request))
            return self._desk.metered(request, lambda: look(game.history, grant))()

    async def _grant(self, request: Request) -> Granted:
        return await self._look(request, lambda _, grant: grant)

    async def view(self, request: Request) -> Response:
        def look(history: History, grant: Granted) -> bytes:
            at = number_in_query(request, "at")
            if at is not None and not 1 <= at <= history.seq:
                raise Trouble(NO_SUCH_LINE, last=history.seq)
            return encode(view_of(history, history.ledger.side_of(grant.seat), at))

        return packed(request, await self._look(request, look))

    async def record(self, request: Request) -> Response:
        lines = await self._look(request, lambda history, _: history.lines.copy())
        download = as_download(f"{request.path_params['game']}.jsonl")

        def write() -> Response:
            return packed(request, write_record(lines), "application/x-ndjson", download)

        return await self._hub.chore(self._desk.metered(request, write))

    async def turns(self, request: Request) -> Response:
        return packed(request, await self._look(request, lambda history, _: encode(turn_index(history))))

    async def dice(self, request: Request) -> Response:
        return packed(request, await self._look(request, lambda history, _: encode(dice_stats(history))))

    async def export(self, request: Request) -> Response:
        is_operator, game = await self._grant(request) is OPERATOR, request.path_params["game"]
        self._desk.allow_heavy(request)
        parcel = await self._hub.storage.read(lambda store: Parcel.from_store(store, game))
        archive = await self._hub.chore(lambda: pack(parcel, private=is_operator))
        headers = as_download(f"{game}.schiri.zip") | {"Cache-Control": "no-store"}
        return Response(archive, 200, headers, "application/zip")

    async def report(self, request: Request) -> Response:
        # Without the secrets beside the lines, the report cannot tell one.
        lines = await self._look(request, lambda history, _: [x.with_secret(None) for x in history.lines])
        self._desk.allow_heavy(request)
        download = as_download(f"{request.path_params['game']}.html")

        def render() -> Response:
            page = render_report(History(lines), language_of(request))
            return packed(request, page.encode(), "text/html", download)

        return await self._hub.chore(render)

    async def add_photo(self, request: Request) -> Response:
        if (await self._grant(request)).seat is None:
            raise Trouble(FORBIDDEN)
        room, picture = self._desk.room(request), await read_bytes(request, PHOTO_BYTES)
        if media_type_of(picture) is None:
            raise Trouble(BAD_PHOTO)
        name, most = digest(picture), self._hub.options.limits.photos

        def step(_: Game, beside: Beside) -> None:
            if name not in room.annex.photos:
                if len(room.annex.photos) >= most:
                    raise Trouble(TOO_MANY_PHOTOS, most=most)
                beside.entries.append(PhotoAdded(name))
                beside.photos[name] = picture

        await room.write(step)
        return reply(api.Photo(name), 201)

    async def photo(self, request: Request) -> Response:
        await self._grant(request)
        game, name = request.path_params["game"], request.path_params["sha256"]
        if not re.fullmatch("[0-9a-f]{64}", name):
            raise Trouble(NOT_FOUND)
        picture = await self._hub.storage.read(lambda store: store.photo(game, name))
        if picture is None:
            raise Trouble(NOT_FOUND)
        return Response(picture, 200, {"Cache-Control": "private, max-age=86400"}, media_type_of(picture))

    async def webhook(self, request: Request) -> Response:
        room, grant, webhooks = self._desk.room(request), await self._grant(request), self._hub.webhooks
        if grant.role not in (Role.SEAT, Role.UMPIRE) or grant.seat is None:
            raise Trouble(FORBIDDEN)
        if request.method == "PUT":
            wish = await read_json(request, api.Webhook)
            if wish.url is not None and not webhooks.allows(wish.url):
                raise Trouble(BAD_WEBHOOK, hosts=", ".join(webhooks.hosts) or "–")
            entry = WebhookSet(grant.seat, wish.url, wish.lang, self._desk.address(request))
            await room.write(lambda _, beside: beside.entries.append(entry))
        hook = room.annex.webhooks.get(grant.seat)
        return reply(
            api.Webhook(hook.url if hook else None, "de" if hook and hook.language == "de" else "en")
        )
