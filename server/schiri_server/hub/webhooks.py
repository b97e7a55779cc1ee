"""Tells a player by ntfy, Discord or the like that their game waits for them."""

import http.client
import logging
import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from threading import BoundedSemaphore
from urllib.parse import SplitResult, urlsplit

import msgspec

from schiri_events.store.annex import WebhookSet

from ..texts import TEXTS

log = logging.getLogger("schiri.webhook")

TIMEOUT_SECONDS = 5
MOST_WAITING = 200
_DISCORD = re.compile(r"/api(/v\d+)?/webhooks/")
_PLAIN_URL = re.compile(r"https?://[A-Za-z0-9.:-]+(/[!-~]*)?")


class Webhooks:
    """`hosts` are the operator's, each with its port unless that is the scheme's own."""

    def __init__(self, hosts: tuple[str, ...]) -> None:
        self.hosts = tuple(host.lower() for host in hosts)
        self._threads = ThreadPoolExecutor(4, "webhook")
        self._slots = BoundedSemaphore(MOST_WAITING)

    def allows(self, url: str) -> bool:
        return bool(_PLAIN_URL.fullmatch(url)) and urlsplit(url).netloc.lower() in self.hosts

    def call(
        self, hook: WebhookSet, game: str, name: str | None, done: Callable[[], object] = lambda: None
    ) -> None:
        """`done` is called, on another thread, unless the call is worth another try."""
        # Checked again, since the operator may have withdrawn a host, and hooks arrive with imported games.
        if hook.url and self.allows(hook.url) and self._slots.acquire(blocking=False):
            name_shown, link = name or TEXTS.message("webhook.umpire"), f"{hook.address}/g/{game}"
            call = TEXTS.message("webhook.call", name=name_shown, link=link)
            text = call.say("de" if hook.language == "de" else "en")
            self._threads.submit(self._post, urlsplit(hook.url), text, link, game, done)

    def _post(self, url: SplitResult, text: str, link: str, game: str, done: Callable[[], object]) -> None:
        if _DISCORD.match(url.path):
            # A player called "@everyone" stays a name.
            body = msgspec.json.encode({"content": text, "allowed_mentions": {"parse": []}})
            headers = {"Content-Type": "application/json"}
        else:
            # For ntfy, where a tap opens the game.
            body, headers = text.encode(), {"Content-Type": "text/plain; charset=utf-8", "Title": "Schiri"}
            if _PLAIN_URL.fullmatch(link):
                headers["Click"] = link
        # http.client follows no redirect, so the request reaches the allowed host and no other.
        connect = http.client.HTTPSConnection if url.scheme == "https" else http.client.HTTPConnection
        try:
            connection = connect(url.netloc, timeout=TIMEOUT_SECONDS)
            try:
                target = url._replace(scheme="", netloc="", fragment="").geturl() or "/"
                connection.request("POST", target, body, headers | {"User-Agent": "Schiri"})
                status = connection.getresponse().status
            finally:
                connection.close()
            if status < 500:
                done()
            if status >= 300:
                raise http.client.HTTPException(f"status {status}")
        except (OSError, http.client.HTTPException) as error:
            log.warning("a webhook failed", extra={"game": game, "host": url.netloc, "cause": str(error)})
        finally:
            self._slots.release()

    def close(self) -> None:
        self._threads.shutdown(wait=False)
