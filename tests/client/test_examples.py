"""What a first visit offers."""

from collections.abc import Callable

from playwright.sync_api import expect

from tests.client.boards import confirm, drag_on_table
from tests.client.club import dock
from tests.client.devices import Device
from tests.client.looks import inspect


def test_the_tips_of_the_practice_game_follow_what_the_player_does(device: Callable[..., Device]) -> None:
    phone = device().visit("/")
    phone.tap("Try it now, against bots")
    guide = phone.page.locator(".guide")
    expect(guide).to_contain_text("1/5 Three or four armies")
    phone.tap("Next tip")
    expect(guide).to_contain_text("Drag the riders")
    inspect(phone)

    view = phone.state["view"]
    [riders] = [one for one in view["pieces"].values() if (one["side"], one.get("models")) == ("A", 6)]
    drag_on_table(phone, riders["pose"], (view["width"] / 2, view["depth"] / 2))
    confirm(phone)
    expect(guide).to_contain_text("3/5")
    while "3/5" in guide.inner_text():
        seq = int(phone.page.locator(".play").get_attribute("data-seq") or 0)
        phone.tap(dock(phone).locator(".primary").last)
        phone.catch_up(seq + 1)
    expect(guide).to_contain_text("Tap any line of the log")
    phone.tap("Log")
    phone.tap(phone.page.locator(".log .is-ruled").first)
    expect(guide).to_contain_text("5/5")


def test_the_finished_game_shows_its_dispute_and_its_replay(device: Callable[..., Device]) -> None:
    phone = device(lang="de").visit("/")
    phone.tap("Partie mit Einspruch ansehen")
    expect(phone.page.locator(".result h2")).to_contain_text("gewinnt")
    phone.tap("Zum Einspruch")
    case = phone.page.get_by_role("dialog")
    for text in "Die Suche dauert den ganzen Zug", "per Abstimmung", "Die Regel:", "zählt nicht mehr":
        expect(case).to_contain_text(text)
    inspect(phone)
    phone.page.keyboard.press("Escape")
    phone.tap("Von vorn ansehen")
    expect(phone.page.locator(".replay-controls")).to_contain_text("Runde 1")
    inspect(phone)
