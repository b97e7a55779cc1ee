"""The routes put together, and errors turned into replies."""

from collections.abc import Callable
from typing import Any

from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import ASGIApp

from schiri_events.store import StoreError
from schiri_rules.armies import UnreadableList
from schiri_rules.kernel.offers import Refusal

from .. import metrics
from ..api import Problem
from ..errors import ERROR, MALFORMED, NOT_FOUND, WRONG_METHOD, Trouble, storage_trouble
from ..hub.hub import Hub
from .context import Desk
from .examples import ExampleRoutes
from .games import GameRoutes
from .guard import Guard
from .http import language_of, problem, refused, reply
from .joining import EntranceRoutes
from .library import LibraryRoutes
from .operator import OperatorRoutes
from .pages import page
from .sockets import SocketEndpoint


async def _healthz(_: Request) -> Response:
    return PlainTextResponse("ok")


async def _metrics(_: Request) -> Response:
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)


async def _answer_error(request: Request, error: Exception) -> Response:
    match error:
        case Trouble():
            trouble = error
        case Refusal():
            return refused(request, error)
        case UnreadableList():
            return reply(Problem("bad-army", error.message(language_of(request)), error.text), 400)
        case StoreError():
            trouble = storage_trouble(error)
        case HTTPException(status_code=405):
            trouble = Trouble(WRONG_METHOD, method=request.method)
        case HTTPException():
            trouble = Trouble(NOT_FOUND)
        case ClientDisconnect():
            trouble = Trouble(MALFORMED, why="The body was cut off.")
        case _:
            # Starlette raises it again afterwards, and uvicorn logs it.
            metrics.ERRORS.inc()
            trouble = Trouble(ERROR)
    return problem(request, trouble)


def routes_of(hub: Hub) -> list[BaseRoute]:
    desk = Desk(hub)
    return [
        WebSocketRoute("/ws/{game}", SocketEndpoint(hub)),
        *GameRoutes(desk).routes,
        *EntranceRoutes(desk).routes,
        *ExampleRoutes(desk).routes,
        *LibraryRoutes(desk).routes,
        *OperatorRoutes(desk).routes,
        Route("/healthz", _healthz),
        Route("/metrics", _metrics),
        Route("/{path:path}", page),
    ]


def create_app(hub: Hub) -> ASGIApp:
    errors = Trouble, Refusal, UnreadableList, StoreError, HTTPException, ClientDisconnect, Exception
    handlers: dict[Any, Callable[..., Any]] = dict.fromkeys(errors, _answer_error)
    return Guard(Starlette(routes=routes_of(hub), exception_handlers=handlers), hub.options)
