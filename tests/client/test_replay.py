"""The replay, on the server and in the offline report."""

import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.client.boards import MOVE, Hunt, middle, on_screen
from tests.client.devices import Device
from tests.client.remote import NAMES, Json, flow
from tests.server.process import ServerProcess

Devices = Callable[..., Device]
MARKUP = "</script><img src=x onerror=alert(1)><!--"


def two_moves(server: ServerProcess) -> tuple[Hunt, list[Json]]:
    game, moves = Hunt(server), []
    for _ in range(2):
        unit = next(offer["subject"] for offer in flow(game.update(game.seats[0])) if offer["kind"] == MOVE)
        moves.append({"piece": unit, "from": game.pose(unit)})
        game.act(game.seats[0], MOVE, subject=unit)
        moves[-1] |= {"to": game.pose(unit), "ruling": game.latest("ruled")["seq"], "seq": len(game.lines())}
    return game, moves


def shows_line(device: Device, seq: int) -> None:
    expect(device.page.locator(".replay")).to_have_attribute("data-seq", str(seq))


def front_of(device: Device, piece: str) -> tuple[float, float]:
    return middle(device.page.locator(f".replay-stage [data-piece={piece}] .nose"))


def open_replay(device: Device) -> None:
    device.tap("Menu")
    device.tap(device.page.locator("dialog").get_by_role("button", name="Replay"))


def test_stepping_leading_linking_and_playing_on(server: ServerProcess, device: Devices) -> None:
    game, (first, second) = two_moves(server)
    laptop, phone = game.enter(device(phone=False), 1), game.enter(device(), 2)
    open_replay(laptop)
    shows_line(laptop, second["seq"])
    assert front_of(laptop, second["piece"]) == pytest.approx(on_screen(laptop, second["to"]), abs=18)
    assert laptop.accessibility_faults() == []

    laptop.page.keyboard.press("ArrowLeft")
    shows_line(laptop, first["seq"])
    assert front_of(laptop, second["piece"]) == pytest.approx(on_screen(laptop, second["from"]), abs=18)
    laptop.page.get_by_label("Step by", exact=True).select_option("turn")
    laptop.tap("Step back")
    shows_line(laptop, game.latest("turn-began")["seq"])
    laptop.page.get_by_role("slider").fill("0")
    expect(laptop.page.locator(".replay-stage [data-piece]")).to_have_count(0)

    laptop.tap("Lead the others")
    phone.tap(phone.button(re.compile("Red is showing a replay")))
    laptop.tap("Play")
    shows_line(phone, second["seq"])
    laptop.page.get_by_label("Step by", exact=True).select_option("action")
    laptop.tap("Step back")
    shows_line(phone, first["seq"])

    phone.tap("Link to here")
    field = phone.page.get_by_role("textbox", name="Link to here")
    expect(field).to_have_value(re.compile(f"at={first['seq']}$"))
    assert game.tokens[1] not in field.input_value()
    shows_line(device().visit(field.input_value()), first["seq"])

    laptop.tap("Play on from here")
    laptop.tap(laptop.page.get_by_label("A bot takes the seat of Blue"))
    with laptop.page.expect_response("**/invitation") as reply:
        laptop.tap("Open the new game")
    branch = reply.value.json()
    assert branch["origin"] == game.id != branch["game"]
    assert [player["seat"] for player in branch["players"] if player.get("taken")] == [2]
    assert len(game.lines()) == second["seq"]


def test_the_report_works_offline_and_keeps_players_text_as_text(
    server: ServerProcess, device: Devices, tmp_path: Path
) -> None:
    game, (first, second) = two_moves(server)
    challenge = {"of": second["ruling"], "remedy": {"kind": "strike"}}
    game.act(game.seats[1], "kernel.challenge", {"challenge": challenge, "reason": MARKUP})
    game.act(game.seats[0], "kernel.vote")
    for seat in game.seats[1:]:
        game.act(seat, "kernel.concede", {"confirm": True})
    record = tmp_path / "game.jsonl"
    record.write_bytes(game.fetch(f"/api/games/{game.id}/record", token=game.tokens[0]))
    subprocess.run([sys.executable, "-m", "schiri_server", "report", str(record)], check=True)

    reader, address = device(phone=False), record.with_suffix(".html").as_uri()
    reader.context.set_offline(True)
    fetched: list[str] = []
    reader.page.on("request", lambda request: fetched.append(request.url))
    reader.page.goto(address)
    reader.see(f"{NAMES[game.seats[0] - 1]} wins")
    expect(reader.page.locator("figcaption")).to_have_text(["Set-up", "After round 1"])
    reader.see(f"Chain and dice of the {len(game.lines())} lines in this file hold")
    reader.tap(reader.page.get_by_text(MARKUP).first)
    reader.see("What is contested")
    expect(reader.page.locator("img")).to_have_count(0)

    reader.page.get_by_role("slider").press("End")
    shows_line(reader, len(game.lines()))
    assert front_of(reader, first["piece"]) == pytest.approx(on_screen(reader, first["to"]), abs=18)
    assert fetched == [address]
    assert reader.accessibility_faults() == []
