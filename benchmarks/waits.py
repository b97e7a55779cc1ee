"""What people wait for: the start, the first bots, and another player's tap."""

import asyncio
import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from statistics import median, quantiles
from threading import Thread

import httpx
from playwright.sync_api import Browser
from websockets.sync.client import connect

from tests.client.club import offer_button
from tests.client.devices import Device
from tests.client.remote import Json, RemoteGame, flow, offered

from .browser import club
from .rig import Rig, Row

STARTS = 5
READING_SECONDS = 3
ONE_WAY_SECONDS = 0.025
TAPS = 40
END_PHASE = "wh.end-phase"
_NOTE_TIMES = """() => {
  const note = (name) => (window[name] ??= []).push(performance.timeOrigin + performance.now());
  addEventListener("pointerup", () => note("tapped"), true);
  // A timer set in an animation frame runs once that frame is painted.
  new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => note("painted"))))
    .observe(document.querySelector("[data-seq]"), { attributeFilter: ["data-seq"] });
}"""


def _first_bots(port: int) -> float:
    """From the end of the player's first turn in the practice game until the two bots have had theirs."""
    with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client:
        client.get("/").raise_for_status()
        time.sleep(READING_SECONDS)
        practice = client.post("/api/examples/practice", json={"name": "Red"}).json()
    with connect(f"ws://127.0.0.1:{port}/ws/{practice['game']}", proxy=None, max_size=None) as socket:
        socket.send(json.dumps({"type": "hello", "token": practice["token"], "brief": True}))
        sent_at, has_waited = 0.0, False
        for message in map(json.loads, socket):
            if "offers" not in message:
                continue
            if not flow(message):
                has_waited = True
            elif has_waited:
                break
            else:
                offer, sent_at = flow(message)[0], time.perf_counter()
                act = {"id": str(message["seq"]), "offer": offer["id"], "answer": offer["suggestions"][0]}
                socket.send(json.dumps({"type": "act"} | act))
    return time.perf_counter() - sent_at


def start_up(rig: Rig) -> Iterator[Row]:
    starts, turns = [], []
    for _ in range(STARTS):
        with rig.schiri(core=None) as server:
            starts.append(server.startup_seconds)
            turns.append(1000 * _first_bots(server.port))
    start, turn = median(starts), median(turns)
    yield Row("`schiri serve` until it answers", f"{start:.2f} s", "0.7 s", start <= 0.7)
    work = f"the first bots' turns, in a practice game begun {READING_SECONDS} s after the first page"
    yield Row(work, f"{turn:.0f} ms", "150 ms", turn <= 150)


async def _pass_on_late(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    later = asyncio.get_running_loop().call_later
    with suppress(OSError):
        while data := await reader.read(2**16):
            later(ONE_WAY_SECONDS, writer.write, data)
    later(2 * ONE_WAY_SECONDS, writer.close)


@contextmanager
def _far_away(port: int) -> Iterator[int]:
    """A port that leads to this one, with a delay each way."""

    async def join(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        from_server, to_server = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.gather(_pass_on_late(reader, to_server), _pass_on_late(from_server, writer))

    loop = asyncio.new_event_loop()
    Thread(target=loop.run_forever, daemon=True).start()
    listener = asyncio.run_coroutine_threadsafe(asyncio.start_server(join, "127.0.0.1"), loop).result()
    yield listener.sockets[0].getsockname()[1]
    loop.call_soon_threadsafe(listener.close)


def _taps(game: RemoteGame, browser: Browser, port: int) -> Iterator[float]:
    """Milliseconds for each of one seat's taps, until the game ends."""
    seat = game.play_until(offered("wh.move"))["seat"]
    player, watcher = phones = [Device(browser, port, phone=True, lang="de") for _ in range(2)]
    for phone, own in zip(phones, (seat, seat % 3 + 1), strict=True):
        phone.visit(game.link(own)).catch_up(1)
        phone.page.evaluate(_NOTE_TIMES)
        phone.context.new_cdp_session(phone.page).send("Emulation.setCPUThrottlingRate", {"rate": 4})

    def is_due(update: Json) -> object:
        return update["ended"] or (update["seat"] == seat and offered(END_PHASE)(update))

    while not (update := game.play_until(is_due))["ended"]:
        for phone in phones:
            phone.catch_up(update["seq"])
        watcher.page.wait_for_timeout(500)
        watcher.page.evaluate("window.painted = []")
        player.tap(offer_button(player, END_PHASE))
        while not watcher.page.evaluate("painted.length"):
            watcher.page.wait_for_timeout(300)
        yield watcher.page.evaluate("painted[0]") - player.page.evaluate("tapped.at(-1)")
    for phone in phones:
        phone.context.close()


def tap_to_paint(rig: Rig) -> Iterator[Row]:
    waits: list[float] = []
    with club(rig) as (server, browser), _far_away(server.port) as port:
        # With luck, someone brings the treasure home before there are enough taps.
        while len(waits) < TAPS:
            game = RemoteGame(server, "treasure-hunt", 3, settings={"rounds": 200})
            waits += islice(_taps(game, browser, port), TAPS - len(waits))
    slow = quantiles(waits, n=20)[-1]
    work = "a tap until it is painted on another phone, on screen; CPU throttled 4×, 50 ms round trip"
    yield Row(work, f"median {median(waits):.0f} ms, p95 {slow:.0f} ms", "p95 under 200 ms", slow < 200)
