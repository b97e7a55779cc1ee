"""Runs the application on uvicorn."""

import asyncio
import gc
import logging
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from schiri_events.store import Store
from schiri_events.wording import LANGUAGES
from schiri_rules.kernel.catalogue import catalogue
from schiri_rules.registry import broken_scenarios, find_scenario, scenario_ids, sources

from ..hub.bots import BotPool
from ..hub.hub import Hub
from ..hub.storage import Storage
from ..limits import FRAME_BYTES
from ..options import Options
from ..web.app import create_app
from ..workshop.shelf import Shelf
from .socket_protocol import SocketProtocol
from .tuning import keep_sweeping, tune_server

log = logging.getLogger("schiri.server")

PING_SECONDS = 20
UNACKNOWLEDGED_MILLISECONDS = 60_000
STOPPING_SECONDS = 5
KEEP_ALIVE_SECONDS = 130
"""Longer than a proxy keeps an idle connection, or it might send a request just as this end closes."""


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    listener = socket.create_server((host, port), family=family, backlog=2048, dualstack_ipv6=both)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if option := getattr(socket, "TCP_USER_TIMEOUT", None):
        listener.setsockopt(socket.IPPROTO_TCP, option, UNACKNOWLEDGED_MILLISECONDS)
    return listener


def _load_rules() -> None:
    """Loads every scenario and its texts while the host is still reading the address."""
    for broken in broken_scenarios():
        log.warning("a scenario is left out", extra={"scenario": broken.source, "cause": broken.cause})
    for name in scenario_ids():
        try:
            scenario = find_scenario(name)
            for language in LANGUAGES:
                catalogue(scenario, language)
        except Exception:
            log.exception("a scenario could not be loaded", extra={"scenario": name})
    gc.freeze()


class Server(uvicorn.Server):
    def __init__(self, hub: Hub, on_ready: Callable[[], None]) -> None:
        config = uvicorn.Config(
            create_app(hub),
            lifespan="off",
            ws=SocketProtocol,
            ws_max_size=FRAME_BYTES,
            ws_ping_interval=PING_SECONDS,
            ws_ping_timeout=PING_SECONDS,
            forwarded_allow_ips=list(hub.options.trusted_proxies),
            timeout_graceful_shutdown=STOPPING_SECONDS,
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            log_config=None,
            access_log=False,
            server_header=False,
        )
        super().__init__(config)
        self._hub, self._on_ready = hub, on_ready
        self._find_uploaded = Shelf(hub.storage.store).find

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        sources.append(self._find_uploaded)
        await self._hub.start()
        if self._hub.backups:
            self._hub.add_duty(self._hub.backups.keep_making())
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._hub.finish_actions(), STOPPING_SECONDS)
        await super().shutdown(sockets)
        sources.remove(self._find_uploaded)
        await self._hub.stop()


def run_server(store: Store, listener: socket.socket, options: Options, on_ready: Callable[[], None]) -> None:
    """Serves until SIGINT or SIGTERM."""

    def ready() -> None:
        on_ready()
        hub.add_duty(keep_sweeping())
        threading.Thread(target=_load_rules, daemon=True).start()

    hub = Hub(Storage(store), BotPool(), options, monotonic=time.monotonic)
    server = Server(hub, ready)
    tune_server()
    server.run([listener])
