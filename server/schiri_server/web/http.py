"""Reading requests and writing replies."""

import asyncio
import re
from hashlib import sha256
from typing import TypeVar

import msgspec
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from schiri_events.parsing import UNREADABLE
from schiri_events.wording import Language
from schiri_rules.kernel.catalogue import catalogue
from schiri_rules.kernel.offers import Refusal
from schiri_rules.kernel.scenario import Scenario

from ..api import Problem
from ..errors import TOO_LARGE, TOO_SLOW, ServerError, malformed, unreadable
from ..limits import BODY_BYTES, BODY_SECONDS, KIB, MIB

T = TypeVar("T")
JSON = "application/json"
PRIVATE = {"Cache-Control": "no-store"}
_WISH = re.compile(r"(?P<language>de|en)[\w-]*(?:;q=(?P<weight>[01](?:\.[0-9]*)?))?")
_NUMBER = re.compile("[0-9]{1,12}")


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def language_of(connection: HTTPConnection) -> Language:
    """The one of Schiri's languages that `?lang=` or `Accept-Language` ranks highest, or else English."""
    wishes = connection.query_params.get("lang") or connection.headers.get("accept-language", "")
    best: Language = "en"
    best_weight = 0.0
    for wish in wishes.lower().replace(" ", "").split(","):
        if (found := _WISH.fullmatch(wish)) and (weight := float(found["weight"] or 1)) > best_weight:
            best, best_weight = "de" if found["language"] == "de" else "en", weight
    return best


def bearer_of(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def number_in_query(request: Request, name: str) -> int | None:
    text = request.query_params.get(name)
    if text is not None and not _NUMBER.fullmatch(text):
        raise malformed("number", name=name)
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
    except UNREADABLE as error:
        raise unreadable(error) from error


def reply(content: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(content), status, PRIVATE, JSON)


def reply_bytes(body: bytes, kind: str = JSON) -> Response:
    return Response(body, 200, PRIVATE, kind)


def download(body: bytes, kind: str, name: str) -> Response:
    """A file that the browser saves under that name."""
    return Response(body, 200, PRIVATE | {"Content-Disposition": f'attachment; filename="{name}"'}, kind)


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
    """JSON that is the same for everyone. A browser that has it already gets a 304."""

    def __init__(self, body: bytes) -> None:
        self._body = body
        self._headers = {"ETag": f'W/"{sha256(body).hexdigest()[:20]}"', "Cache-Control": "no-cache"}

    def reply(self, request: Request) -> Response:
        if self._headers["ETag"] in request.headers.get("if-none-match", ""):
            return Response(None, 304, self._headers)
        return Response(self._body, 200, self._headers, JSON)
