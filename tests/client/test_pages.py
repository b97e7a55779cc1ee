"""Every page can be used by a screen reader and by a thumb, and shows words rather than ids."""

from collections.abc import Callable

import pytest
from playwright.sync_api import expect

from tests.client.club import dock, offer_button
from tests.client.devices import Device
from tests.client.looks import inspect, inspect_sheet
from tests.client.remote import RemoteGame, offered
from tests.server.process import ServerProcess


def test_the_pages_before_a_game(server: ServerProcess, device: Callable[..., Device]) -> None:
    phone = device(lang="de").visit("/")
    phone.see("Schatzjagd")
    inspect(phone)
    phone.tap(phone.page.get_by_role("link", name="Schatzjagd"))
    phone.tap(phone.page.get_by_text("Hausregeln", exact=True))
    inspect(phone)
    phone.tap("Partie anlegen")
    invitation = phone.page.get_by_role("textbox", name="Link").input_value()
    phone = device(lang="de").visit(invitation)
    phone.see("Nur zuschauen")
    inspect(phone)
    phone.page.get_by_label("Dein Name").fill("Rot")
    phone.tap("Mitspielen")
    phone.tap(phone.page.locator(".samples button").first)
    phone.see("Andere Armee wählen")
    inspect(phone)
    phone.tap("Einladen")
    inspect_sheet(phone)

    laptop = device(phone=False, dark=True)
    for path, text in (
        ("/", "Treasure hunt"),
        ("/sheet/treasure-hunt", "Settings in force"),
        (f"/operator#key={server.operator_key}", "Results as CSV"),
    ):
        laptop.visit(path).see(text)
        inspect(laptop)


@pytest.mark.parametrize(
    ("scenario", "mode", "phone"), [("raid", "table", True), ("treasure-hunt", "screen", False)]
)
def test_the_pages_of_a_game(
    server: ServerProcess, device: Callable[..., Device], scenario: str, mode: str, phone: bool
) -> None:
    game = RemoteGame(server, scenario, 4, mode=mode, settings={"clock": 45})
    update = game.play_until(lambda update: update["view"]["round"] == 3)
    player = device(phone=phone, lang="de", dark=not phone).visit(game.link(update["seat"]))
    player.catch_up(update["seq"])
    inspect(player)
    if phone:
        for tab in "Stand", "Armeen", "Protokoll":
            player.tap(tab)
            inspect(player)
    player.tap(player.page.locator(".log .is-ruled").first)
    inspect_sheet(player)
    if phone:
        player.tap("Spiel")
    player.tap(player.page.locator("[data-unit]").nth(3))
    player.tap("Einheitenkarte")
    player.see("Pkt.")
    inspect(player)
    player.tap("Anpassen")
    player.see("Was ändert sich?")
    inspect_sheet(player)
    player.tap("Menü")
    player.see("Nachsehen")
    inspect(player)
    player.tap("Wenn ich dran bin")
    inspect_sheet(player)

    television = device(phone=False, lang="de")
    television.visit(game.call(f"/api/games/{game.id}/links", {"kind": "tv"}, game.tokens[0])["url"])
    expect(television.page.get_by_role("heading", level=1)).to_contain_text("dran!")
    inspect(television)


def test_typed_dice_by_keyboard_alone(server: ServerProcess, device: Callable[..., Device]) -> None:
    game = RemoteGame(server, "treasure-hunt", 3, mode="table", dice="physical")
    update = game.play_until(offered("hunt.search"))
    phone = device().visit(game.link(update["seat"]))
    phone.catch_up(update["seq"])
    inspect(phone)
    for target in (offer_button(phone, "hunt.search").first,) * 2 + (
        dock(phone).locator(".suggestions button").first,
        dock(phone).locator(".keypad button").last,
    ):
        expect(target).to_be_visible()
        inspect(phone)
        for _ in range(20):
            if target.evaluate("(button) => button === document.activeElement"):
                break
            phone.page.keyboard.press("Tab")
        expect(target).to_be_focused()
        phone.page.keyboard.press("Enter")
    phone.see("the treasure in")
    phone.tap(phone.page.locator(".latest .outcome", has_text="the treasure in"))
    card = phone.page.get_by_role("dialog")
    expect(card).to_contain_text("thrown by hand")
    expect(card).to_contain_text("The rule:")
    inspect_sheet(phone)
