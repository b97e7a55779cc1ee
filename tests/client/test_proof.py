"""What each device checks for itself."""

import json
import shutil
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import WebSocketRoute, expect

from tests.client.boards import wait_until
from tests.client.devices import Device
from tests.client.remote import RemoteGame, offered
from tests.server.process import ServerProcess

Devices = Callable[..., Device]
SEARCH = "hunt.search"


def ready_to_search(server: ServerProcess) -> tuple[RemoteGame, int]:
    game = RemoteGame(server, "treasure-hunt", 3, mode="table")
    return game, game.play_until(offered(SEARCH))["seat"]


def has_checked(device: Device, game: RemoteGame) -> None:
    remembered = f"localStorage['schiri.head.{game.id}'] ?? '{{}}'"
    lines = len(game.lines())
    wait_until(device, lambda: json.loads(device.page.evaluate(remembered)).get("seq") == lines)
    expect(device.page.locator(".alarm")).to_have_count(0)


def test_a_server_that_shows_another_past_raises_the_alarm(
    server: ServerProcess, device: Devices, tmp_path: Path
) -> None:
    game, seat = ready_to_search(server)
    server.kill()
    shutil.copytree(server.data, tmp_path / "backup")
    server.start()
    phone = device().visit(game.link(1))
    game.act(seat, SEARCH)
    has_checked(phone, game)
    seen = len(game.lines())

    server.kill()
    shutil.rmtree(server.data)
    shutil.copytree(tmp_path / "backup", server.data)
    server.start()
    alarm = phone.page.locator(".alarm")
    expect(alarm).to_contain_text(
        f"This device has seen {seen} lines of this game. The server now shows fewer."
    )

    while len(game.lines()) < seen:
        game.act(seat, "kernel.chat", {"text": "Nothing happened"})
    phone.page.reload()
    expect(alarm).to_contain_text(f"a different past than this device saw up to line {seen}")
    assert phone.accessibility_faults() == []

    phone.tap("What now?")
    with phone.page.expect_navigation():
        phone.tap("Accept the server's version")
    has_checked(phone, game)


def test_a_die_that_the_server_did_not_commit_to_is_named(server: ServerProcess, device: Devices) -> None:
    game, _ = ready_to_search(server)
    roll = next(line for line in game.lines() if line["type"] == "rolled")
    first = roll["faces"][0]

    def forge(route: WebSocketRoute) -> None:
        honest = route.connect_to_server()
        honest.on_message(
            lambda frame: route.send(str(frame).replace(f'"faces":[{first}', f'"faces":[{first % 6 + 1}', 1))
        )

    phone = device()
    phone.page.route_web_socket("**/ws/*", forge)
    phone.visit(game.link(1))
    expect(phone.page.locator(".alarm")).to_contain_text(f"The dice in line {roll['seq']} are not those")


def test_all_see_the_same_words_and_dice_counts_that_match_the_record(
    server: ServerProcess, device: Devices
) -> None:
    game, seat = ready_to_search(server)
    game.act(seat, SEARCH)
    for loser in 2, 3:
        game.act(loser, "kernel.concede", {"confirm": True})
    english, german = device(phone=False).visit(game.link(1)), device(lang="de").visit(game.link(2))
    words = english.page.locator(".fingerprint").inner_text()
    assert len(words.split()) == 6
    game.act(1, "kernel.chat", {"text": "Good game"})
    german.catch_up(len(game.lines()))
    expect(german.page.locator(".fingerprint")).to_have_text(words)

    english.tap("Menu")
    english.tap(english.page.locator("dialog").get_by_role("button", name="Dice"))
    for side in "ABC":
        rolls = [line for line in game.lines() if line["type"] == "rolled" and line.get("side") == side]
        counts = Counter(face for roll in rolls for face in roll["faces"])
        sample = english.page.locator(f"section[data-side={side}]")
        expect(sample).to_contain_text(f"{counts.total()} D6")
        expect(sample.get_by_role("img")).to_have_accessible_name(
            ", ".join(f"{face}: {counts[face]} times" for face in range(1, 7))
        )
    assert english.accessibility_faults() == []
