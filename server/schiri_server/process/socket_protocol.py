"""uvicorn's WebSocket protocol, with fewer system calls and with compression only where it saves time."""

from http import HTTPStatus

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.frames import Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State

from ..web.wire import AT_ONCE

WORTH_PACKING = 14_000
"""TCP sends this many bytes at once, so a smaller frame would arrive hardly sooner for being packed."""

# Without a kept context, an idle socket holds no compressor.
_DEFLATE = ServerPerMessageDeflateFactory(
    server_no_context_takeover=True, client_no_context_takeover=True, compress_settings={"level": 1}
)


class SocketProtocol(WebSocketsSansIOProtocol):
    def handle_connect(self, event: Request) -> None:
        self.conn.available_extensions = [_DEFLATE]
        super().handle_connect(event)
        if self.response.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
            self.scope["extensions"][AT_ONCE] = {"send": self._send_at_once}

    def _send_at_once(self, frame: bytes) -> bool:
        """The frames of one turn of the event loop, such as an update and its `done`, leave together."""
        conn = self.conn
        if conn.state is not State.OPEN or not self.writable.is_set():
            return False
        if not conn.writes:
            self.loop.call_soon(self._write_frames)
        packing = conn.extensions if len(frame) > WORTH_PACKING else ()
        conn.writes.append(Frame(Opcode.TEXT, frame).serialize(mask=False, extensions=packing))
        return True

    def _write_frames(self) -> None:
        if not self.transport.is_closing():
            self.transport.write(b"".join(self.conn.data_to_send()))
