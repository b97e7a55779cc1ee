"""What every request passes first: the checks of Host, Origin and rate, and the headers of every reply."""

import re
from collections.abc import Callable
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..errors import BAD_HOST, BAD_ORIGIN, TOO_FAST, ServerError
from ..limits import Buckets
from ..options import Options
from .http import address_of, problem

_HOST = re.compile(r"(?P<name>[a-z0-9._-]+|\[[0-9a-f:.]+\])(:\d{1,5})?")
# Nobody can register a name under these, so no other site's page can be rebound to this server by one.
_LOCAL_ENDINGS = (".local", ".localhost", ".lan", ".home", ".home.arpa", ".internal", ".test", ".fritz.box")
_UNGUARDED = ("/healthz",)

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; manifest-src 'self'; "
    "worker-src 'self'; img-src 'self' data: blob:; media-src 'self'; connect-src 'self'{sockets}; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
    (b"cross-origin-resource-policy", b"same-origin"),
]


def _is_local(name: str) -> bool:
    try:
        ip_address(name.strip("[]"))
    except ValueError:
        return "." not in name or name.endswith(_LOCAL_ENDINGS)
    return True


class Guard:
    def __init__(
        self, app: ASGIApp, options: Options, on_visit: Callable[[str], None] = lambda _: None
    ) -> None:
        self._app, self._on_visit = app, on_visit
        public = urlsplit(options.public_url or "")
        self._public_origin = f"{public.scheme}://{public.netloc}".lower() if public.netloc else None
        self._names = {name.lower() for name in (*options.allowed_hosts, public.hostname or "")}
        self._requests = Buckets(options.limits.requests)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"] in _UNGUARDED:
            return await self._app(scope, receive, send)
        connection = HTTPConnection(scope)
        if (visitor := address_of(connection)) != (scope.get("server") or ("",))[0]:
            self._on_visit(visitor)
        host = connection.headers.get("host", "").lower()
        failure = self._objection(connection, host)
        app = problem(connection, failure) if failure else self._app
        if scope["type"] == "websocket":
            return await app(scope, receive, send)

        # Safari before 15.4 does not count a page's own socket as 'self'.
        policy = _POLICY.format(sockets="" if failure else f" ws://{host} wss://{host}").encode()

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS, (b"content-security-policy", policy)]
            await send(message)

        return await app(scope, receive, send_with_headers)

    def _objection(self, connection: HTTPConnection, host: str) -> ServerError | None:
        parsed = _HOST.fullmatch(host)
        name = parsed["name"].removesuffix(".") if parsed else ""
        if not name or not (name in self._names or _is_local(name)):
            return ServerError(BAD_HOST, host=host[:80])
        origin = connection.headers.get("origin")
        if origin and origin.lower() not in (f"http://{host}", f"https://{host}", self._public_origin):
            return ServerError(BAD_ORIGIN)
        return None if self._requests[address_of(connection)].take() else ServerError(TOO_FAST)
