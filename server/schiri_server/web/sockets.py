"""The endpoint at `/ws/{game}`."""

import asyncio
from collections import Counter

from starlette.requests import HTTPConnection
from starlette.types import Receive, Scope, Send

from ..hub.feed import Wire
from ..hub.hub import Hub
from ..hub.session import Session
from ..limits import HELLO_SECONDS
from ..messages import Closing
from ..process import metrics
from .http import address_of
from .wire import WIRE


async def _next_frame(receive: Receive) -> str | bytes | None:
    message = await receive()
    if message["type"] != "websocket.receive":
        return None
    frame: str | bytes = message.get("text") or message.get("bytes") or ""
    return frame


class SocketEndpoint:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._open = 0
        self._by_address: Counter[str] = Counter()
        metrics.SOCKETS.set_function(lambda: self._open)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await receive()
        await send({"type": "websocket.accept"})
        wire: Wire = scope["extensions"][WIRE]["wire"]
        address, limits = address_of(HTTPConnection(scope)), self._hub.options.limits
        if self._open >= limits.sockets or self._by_address[address] >= limits.sockets_of_address:
            return wire.hang_up(Closing.TOO_MANY, "There are too many connections.")
        self._open += 1
        self._by_address[address] += 1
        try:
            # In a task of its own, or every frame would wake all the middleware above this call.
            return await asyncio.create_task(self._converse(scope["path_params"]["game"], wire, receive))
        finally:
            self._open -= 1
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]

    async def _converse(self, game: str, wire: Wire, receive: Receive) -> None:
        try:
            async with asyncio.timeout(HELLO_SECONDS):
                hello = await _next_frame(receive)
        except TimeoutError:
            return wire.hang_up(Closing.NO_HELLO, "No hello came.")
        session = None if hello is None else await Session.open(self._hub, game, wire, hello)
        if session is None:
            return None
        try:
            while (frame := await _next_frame(receive)) is not None:
                await session.receive(frame)
        finally:
            session.close()
        return None
