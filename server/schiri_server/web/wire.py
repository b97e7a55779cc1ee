"""uvicorn's WebSocket protocol, with a way to write to a socket without waiting for it.

ASGI's `send` blocks while a client does not read, and has no way to cut that client off. Here the
transport's own buffer is the socket's bounded queue, which also saves a task for each socket.
"""

import asyncio
from collections import deque
from typing import Any
from weakref import WeakKeyDictionary

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.frames import Frame, Opcode
from websockets.http11 import Request

from ..limits import BACKLOG_BYTES
from ..process import metrics

WIRE = "schiri.wire"
CLOSING_SECONDS = 2
WORTH_PACKING = 1400
MOST_WAITING = 32
"""Sockets with unsent frames. The frames of many more would not fit the processor's caches."""
# Without a context kept between frames, an idle socket holds no compressor.
_DEFLATE = ServerPerMessageDeflateFactory(server_no_context_takeover=True, compress_settings={"level": 1})
_SHORT_HEADS = [b"\x81%c" % size for size in range(126)]
_WRITERS: "WeakKeyDictionary[asyncio.AbstractEventLoop, list[SocketProtocol]]" = WeakKeyDictionary()
"""For each event loop, the sockets that have unsent frames."""


class _Inbox(deque[Any]):
    """As much of `asyncio.Queue` as uvicorn uses, for one reader, in a quarter of the memory."""

    _filled: asyncio.Future[None] | None = None

    def empty(self) -> bool:
        return not self

    def put_nowait(self, message: Any) -> None:
        self.append(message)
        if self._filled and not self._filled.done():
            self._filled.set_result(None)

    async def get(self) -> Any:
        if not self:
            self._filled = asyncio.get_running_loop().create_future()
            await self._filled
        return self.popleft()


class SocketProtocol(WebSocketsSansIOProtocol):
    _allowance = 0
    _unsent: tuple[bytes, ...] = ()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.queue = _Inbox()  # type: ignore[assignment]

    def handle_connect(self, event: Request) -> None:
        self._writers = _WRITERS.setdefault(self.loop, [])
        # Browsers are on a hall's Wi-Fi, where bytes are dearer than the server's time. Programs are not.
        if "Origin" in event.headers:
            self.conn.available_extensions = [_DEFLATE]
        super().handle_connect(event)
        del self.request
        self._longest_plain = WORTH_PACKING if self.conn.extensions else 0xFFFF

    async def run_asgi(self) -> None:
        self.scope.setdefault("extensions", {})[WIRE] = {"wire": self}
        try:
            await super().run_asgi()
        finally:
            self._cut_soon()

    def _is_open(self) -> bool:
        return not (self.close_sent or self.transport.is_closing())

    def send_receive_event_to_app(self) -> None:
        if self.read_paused or not self.queue.empty():
            return super().send_receive_event_to_app()
        # uvicorn stops reading after every message, at two system calls. That is only needed once they queue.
        self.read_paused = True
        super().send_receive_event_to_app()
        self.read_paused = False
        return None

    def write(self, *frames: bytes) -> None:
        """They leave at the loop's next turn, in one packet with whatever else is written until then."""
        if not self._unsent:
            if len(self._writers) >= MOST_WAITING:
                self._flush_all()
            if not self._writers:
                self.loop.call_soon(self._flush_all)
            self._writers.append(self)
        self._unsent += frames

    def _flush_all(self) -> None:
        # Between two games' updates, the system's network code would push ours out of the processor's caches.
        writers = self._writers.copy()
        self._writers.clear()
        for writer in writers:
            writer._flush()

    def _flush(self) -> None:
        frames, self._unsent = self._unsent, ()
        if not frames or not self._is_open():
            return
        parts: list[bytes] = []
        for text in frames:
            size = len(text)
            # The library's frames cost several times as much as the write itself.
            if size < 126:
                parts += _SHORT_HEADS[size], text
            elif size <= self._longest_plain:
                parts += b"\x81\x7e", size.to_bytes(2), text
            else:
                parts.append(Frame(Opcode.TEXT, text).serialize(mask=False, extensions=self.conn.extensions))
        data = b"".join(parts)
        if not self._allowance:
            self._allowance = BACKLOG_BYTES + len(data)
        if self.transport.get_write_buffer_size() > self._allowance:
            metrics.DROPPED.inc()
            self.transport.abort()
        else:
            self.transport.write(data)

    def hang_up(self, code: int, reason: str = "") -> None:
        self._flush()
        if self._is_open():
            self.stop_keepalive()
            self.conn.send_close(code, reason)
            self.transport.write(b"".join(self.conn.data_to_send()))
            self.close_sent = True
            self.queue.put_nowait({"type": "websocket.disconnect", "code": code})
            # As in uvicorn's own close: the transport stays open until the client has answered.
            self.close_timer = self.loop.call_later(CLOSING_SECONDS, self.transport.abort)
            self.transport.resume_reading()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self._cut_soon()

    def shutdown(self) -> None:
        self._flush()
        super().shutdown()
        self._cut_soon()

    def _cut_soon(self) -> None:
        # Closing waits for the buffer to drain, which for a peer that has gone is never.
        if not self.disconnected and self.transport.is_closing():
            self.loop.call_later(CLOSING_SECONDS, self.transport.abort)
