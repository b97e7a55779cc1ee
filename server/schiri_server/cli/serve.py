"""`schiri serve`"""

import errno
import io
import re
import signal
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from ipaddress import ip_network
from pathlib import Path
from typing import Annotated

import typer

from schiri_rules.armies import NO_CLUB

from ..limits import UNLIMITED, Limits
from ..options import THIS_MACHINE, Options
from .army import club_in
from .console import console, explained, fail
from .data import Data, opened

USUAL_PORTS = range(8000, 8010)
SHORTEST_KEY = 16
BROWSER_SECONDS = 5
_ORIGIN = re.compile(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d+)?")


def _origin(url: str | None) -> str | None:
    origin = (url or "").lower().rstrip("/")
    if origin and not _ORIGIN.fullmatch(origin):
        raise typer.BadParameter("It must look like https://games.example.org, without a path.")
    # Browsers leave the scheme's own port out of an Origin.
    return origin.removesuffix(":443" if origin.startswith("https") else ":80") or None


def _key(key: str | None) -> str | None:
    if key and not re.fullmatch(rf"[\w.~-]{{{SHORTEST_KEY},}}", key, re.ASCII):
        raise typer.BadParameter(f"It must have at least {SHORTEST_KEY} letters, digits or any of - _ . ~")
    return key


def _each(is_valid: Callable[[str], object], advice: str) -> Callable[[list[str] | None], list[str]]:
    """For an option that takes several values: repeated, or with commas or spaces between them."""

    def split(given: list[str] | None) -> list[str]:
        values = " ".join(given or ()).replace(",", " ").lower().split()
        for value in values:
            if not is_valid(value):
                raise typer.BadParameter(f"{value} is not {advice}.")
        return values

    return split


def _is_network(text: str) -> bool:
    try:
        ip_network(text)
    except ValueError:
        return text == "*"
    return True


_names = _each(re.compile(r"[a-z0-9._-]+").fullmatch, "a name like games.example.org, without scheme or port")
_hosts = _each(re.compile(r"[a-z0-9.-]+(:\d+)?").fullmatch, "a host like ntfy.sh, without scheme or path")
_networks = _each(_is_network, "an IP address, a network like 10.0.0.0/8, or *")


def serve(
    host: Annotated[
        str, typer.Option(envvar="SCHIRI_HOST", help="The address to listen on; by default all of them.")
    ] = "0.0.0.0",
    port: Annotated[
        int | None,
        typer.Option(envvar="SCHIRI_PORT", min=0, max=65535, help="By default the first free one from 8000."),
    ] = None,
    data: Data = None,
    public_url: Annotated[
        str | None,
        typer.Option(envvar="SCHIRI_PUBLIC_URL", callback=_origin, help="Where players reach this server."),
    ] = None,
    allowed_host: Annotated[
        list[str] | None,
        typer.Option(envvar="SCHIRI_ALLOWED_HOSTS", callback=_names, help="A further name to answer to."),
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(
            envvar="SCHIRI_TRUSTED_PROXIES",
            callback=_networks,
            help="Whose X-Forwarded-For is believed; by default this machine's.",
        ),
    ] = None,
    operator_key: Annotated[
        str | None,
        typer.Option(envvar="SCHIRI_OPERATOR_KEY", callback=_key, help="By default the store keeps one."),
    ] = None,
    create_key: Annotated[
        str | None,
        typer.Option(envvar="SCHIRI_CREATE_KEY", help="Needed to create a game."),
    ] = None,
    webhook_host: Annotated[
        list[str] | None,
        typer.Option(
            envvar="SCHIRI_WEBHOOK_HOSTS",
            callback=_hosts,
            help="A host that webhooks may reach, such as ntfy.sh.",
        ),
    ] = None,
    unlimited: Annotated[
        bool, typer.Option("--unlimited", help="Lift the limits on rates and counts, for benchmarks.")
    ] = False,
    new_operator_key: Annotated[
        bool, typer.Option("--new-operator-key", help="Replace the store's key, which ends the old link.")
    ] = False,
    open_browser: Annotated[bool, typer.Option("--open", help="Show the host's page in a browser.")] = False,
    club: Annotated[
        Path | None,
        typer.Option(
            envvar="SCHIRI_CLUB", exists=True, dir_okay=False, help="A club's file, offered to all players."
        ),
    ] = None,
) -> None:
    """Serve games to the browsers on this network."""
    # The other commands start faster without the web stack.
    from ..process.addresses import means_this_machine
    from ..process.logs import start_logging
    from ..process.serving import run_server
    from ..process.starting import kept_key, note_address, running_at

    options = Options(
        limits=UNLIMITED if unlimited else Limits(),
        public_url=public_url,
        listens_on_lan=host in ("0.0.0.0", "::") or not means_this_machine(host),
        allowed_hosts=tuple(allowed_host or ()),
        trusted_proxies=tuple(trusted_proxy or THIS_MACHINE),
        create_key=create_key or None,
        webhook_hosts=tuple(webhook_host or ()),
        club=club_in(club) if club else NO_CLUB,
    )
    start_logging()
    # Once it has stopped, uvicorn raises the signal again. An orderly stop is no failure.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with explained(), opened(data) as store, suppress(KeyboardInterrupt):
        kept = kept_key(store, options.operator_key, renew=new_operator_key)
        options = replace(options, operator_key=operator_key or kept)
        if open_browser and (running := running_at(store)):
            print(f"  Schiri is running already, at {running}.")
            _show_page(running, options.operator_key).join(BROWSER_SECONDS)
            return
        with _listener(host, port) as listener:
            bound_host, bound_port = listener.getsockname()[:2]

            def on_ready() -> None:
                _greet(bound_host, bound_port, options, store.database.name, show_key=not operator_key)
                if open_browser:
                    here = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound_host, bound_host)
                    url = f"http://{f'[{here}]' if ':' in here else here}:{bound_port}"
                    note_address(store, url)
                    _show_page(url, options.operator_key)

            run_server(store, listener, options, on_ready)


def _show_page(url: str, key: str) -> threading.Thread:
    # On a thread, since a browser may not return until it is closed.
    showing = threading.Thread(target=webbrowser.open, args=(f"{url}/operator#key={key}",), daemon=True)
    showing.start()
    return showing


def _listener(host: str, port: int | None) -> socket.socket:
    from ..process.serving import listen

    *tries, last = USUAL_PORTS if port is None else [port]
    for candidate in tries:
        with suppress(OSError):
            return listen(host, candidate)
    try:
        return listen(host, last)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            fail(f"Port {last} is in use. Is Schiri running already? Choose another with --port.")
        fail(f"Schiri cannot listen on {host}, port {last}: {error.strerror}.")


def _greet(host: str, port: int, options: Options, place: str, *, show_key: bool) -> None:
    import segno

    from ..process.addresses import Address, lan_addresses

    everywhere = host in ("0.0.0.0", "::")
    named = f"[{host}]" if ":" in host else host
    first, *others = (lan_addresses() if everywhere else []) or [
        Address("localhost" if everywhere else named, "")
    ]
    url = options.public_url or f"http://{first.ip}:{port}"
    picture = io.StringIO()
    segno.make(url, micro=False).terminal(picture, compact=True, border=2)
    # In its own colours, or a terminal with a light background would show it inverted.
    console.print(picture.getvalue().rstrip("\n"), style="bright_white on black")
    print(f"\n  Schiri is ready: {url}")
    if not options.public_url:
        if everywhere and first.ip == "localhost":
            print("  This machine is on no network, so phones cannot reach it yet.")
        for address in others:
            print(f"  or, on {address.adapter}: http://{address.ip}:{port}")
    key = options.operator_key if show_key else "YOUR_OPERATOR_KEY"
    print(f"\n  All games, for you alone: {url}/operator#key={key}")
    print(f"  Games are kept in: {place}\n  Ctrl+C stops the server and loses nothing.\n", flush=True)
