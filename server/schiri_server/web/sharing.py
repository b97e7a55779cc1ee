"""The addresses, links and QR codes by which other devices reach this server."""

from functools import lru_cache
from urllib.parse import urlsplit

import segno
from starlette.requests import HTTPConnection, Request

from schiri_events.store.annex import Role
from schiri_events.values import Seat

from ..api import Link
from ..hub import tokens
from ..hub.hub import Hub
from ..options import Options
from ..process.addresses import lan_addresses, means_this_machine


@lru_cache(maxsize=128)
def qr_code(url: str) -> str:
    return str(segno.make(url, micro=False).svg_data_uri(border=3, light="#fff", omitsize=True))


def public_address(options: Options, connection: HTTPConnection) -> str:
    """Where others reach this server. The host's own browser says "localhost", no use to them."""
    if options.public_url:
        return options.public_url
    asked = urlsplit(f"//{connection.headers['host']}")
    if options.listens_on_lan and means_this_machine(asked.hostname or ""):
        for address in lan_addresses():
            return f"http://{address.ip}:{connection.scope['server'][1]}"
    return f"{connection.scope['scheme']}://{asked.netloc}"


async def share_link(
    hub: Hub, request: Request, game: str, role: Role, token: str, seat: Seat | None, code: str | None = None
) -> Link:
    url = public_address(hub.options, request) + tokens.path_of(game, role, token)
    qr = await hub.chore(lambda: qr_code(url))
    return Link(role.value, token, url, qr, seat, code if role == Role.INVITATION else None)
