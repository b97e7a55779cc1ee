"""Scores and terrain explain themselves."""

from collections.abc import Callable

from playwright.sync_api import expect

from tests.client.boards import on_screen
from tests.client.devices import Device
from tests.client.remote import RemoteGame, offered
from tests.server.process import ServerProcess


def test_a_score_line_names_its_unit_and_opens_its_ruling(
    server: ServerProcess, device: Callable[..., Device]
) -> None:
    game = RemoteGame(server, "hill", 2, mode="table")
    update = game.play_until(lambda update: update["view"]["round"] == 2 and offered("wm.lose")(update))
    loss = next(
        offer for offer in update["offers"] if offer["kind"] == "wm.lose" and len(offer["suggestions"]) == 3
    )
    victim = update["view"]["pieces"][loss["subject"]]["profile"]
    game.act(update["seat"], "wm.lose", loss["suggestions"][-1], loss["subject"])

    phone = device().visit(game.link(1))
    phone.see("If it ended now")
    phone.tap("Score")
    expect(phone.page.locator(".score-sheet").get_by_role("img")).to_be_visible()
    line = phone.page.locator(".score button", has_text=victim["name"])
    expect(line).to_contain_text(f"+{victim['points']}")
    phone.tap(line)
    expect(phone.page.get_by_role("dialog")).to_contain_text("The rule: Victory points")


def test_tapping_terrain_tells_its_rules(server: ServerProcess, device: Callable[..., Device]) -> None:
    game = RemoteGame(server, "hill", 2, mode="screen")
    update = game.play_until(lambda update: update["view"]["phase"] == "deployment")
    wood = next(one for one in update["view"]["terrain"].values() if one["kind"] == "wood")
    effect = game.call("/api/catalogue/en/hill")["phrases"]["terrain.wood"]
    phone = device().visit(game.link(3 - update["seat"]))
    phone.catch_up(update["seq"])
    phone.page.touchscreen.tap(*on_screen(phone, wood["pose"]))
    expect(phone.page.locator(".selection")).to_contain_text(effect)
