"""Reading requests and writing replies."""

import asyncio
import gzip
import re
from collections.abc import Mapping
from hashlib import sha256
from typing import TypeVar

import msgspec
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from schiri_events.wording import Language
from schiri_rules.kernel.catalogue import catalogue
from schiri_rules.kernel.offers import Refusal
from schiri_rules.kernel.scenario import Scenario

from ..api import Problem
from ..errors import MALFORMED, TOO_LARGE, TOO_SLOW, ServerError
from ..limits import BODY_BYTES, BODY_SECONDS, KIB, MIB

T = TypeVar("T")
JSON = "application/json"
PRIVATE = {"Cache-Control": "no-store"}
WORTH_PACKING = 1400
_NUMBER = re.compile("[0-9]{1,12}")


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def language_of(connection: HTTPConnection) -> Language:
    wish = connection.query_params.get("lang") or connection.headers.get("accept-language", "")
    return "de" if wish.lower().startswith("de") else "en"


def bearer_of(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def number_in_query(request: Request, name: str) -> int | None:
    text = request.query_params.get(name)
    if text is not None and not _NUMBER.fullmatch(text):
        raise ServerError(MALFORMED, why=f"`{name}` must be a whole number from 1.")
    return None if text is None else int(text)


async def read_bytes(request: Request, most: int) -> bytes:
    too_large = ServerError(TOO_LARGE, size=f"{most / MIB:.0f} MB" if most >= MIB else f"{most // KIB} kB")
    announced = request.headers.get("content-length", "0")
    if not _NUMBER.fullmatch(announced) or int(announced) > most:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > most:
                    raise too_large
    except TimeoutError:
        raise ServerError(TOO_SLOW, seconds=BODY_SECONDS) from None
    return bytes(body)


async def read_json(request: Request, kind: type[T]) -> T:
    body = await read_bytes(request, BODY_BYTES)
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise ServerError(MALFORMED, why=str(error)[:200]) from error
    except RecursionError as error:
        raise ServerError(MALFORMED, why="It is nested too deeply.") from error


def accepts_gzip(request: Request) -> bool:
    return "gzip" in request.headers.get("accept-encoding", "")


def reply(content: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, PRIVATE, JSON)


def packed(request: Request, body: bytes, kind: str = JSON, headers: Mapping[str, str] = {}) -> Response:
    """For what is large and made for one request."""
    if len(body) > WORTH_PACKING and accepts_gzip(request):
        body, headers = gzip.compress(body, 3), {**headers, "Content-Encoding": "gzip"}
    return Response(body, 200, {**PRIVATE, **headers}, kind)


def as_download(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}


def problem(connection: HTTPConnection, failure: ServerError) -> Response:
    cause = failure.cause
    response = reply(Problem(cause.error, failure.message(language_of(connection))), cause.status)
    if cause.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def refused(
    request: Request, refusal: Refusal, status: int = 400, scenario: Scenario | None = None
) -> Response:
    message = catalogue(scenario, language_of(request)).say(refusal.text)
    return reply(Problem(refusal.rule, message, refusal.text), status)


class Resource:
    """The same bytes for everyone: packed once, and sent again only if they have changed."""

    def __init__(self, body: bytes, kind: str = JSON, caching: str = "no-cache") -> None:
        self._body, self._kind = body, kind
        self._packed = gzip.compress(body, mtime=0)
        self._tag = f'W/"{sha256(body).hexdigest()[:20]}"'
        self._headers = {"ETag": self._tag, "Cache-Control": caching, "Vary": "Accept-Encoding"}

    def reply(self, request: Request) -> Response:
        if self._tag in request.headers.get("if-none-match", ""):
            return Response(None, 304, self._headers)
        if accepts_gzip(request) and len(self._packed) < len(self._body):
            return Response(self._packed, 200, self._headers | {"Content-Encoding": "gzip"}, self._kind)
        return Response(self._body, 200, self._headers, self._kind)
