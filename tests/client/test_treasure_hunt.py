"""Four devices play from the invitation to victory, and the server is killed in the middle of a question."""

from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import expect

from schiri_events.record_file import read_record
from schiri_rules.kernel.audit import audit
from tests.client.boards import INCH, MOVE, drag_on_table, on_screen
from tests.client.club import THROW, Club, confirm_if_asked, dock, offer_button, throw
from tests.client.devices import Device
from tests.client.remote import Json, flow, offered
from tests.server.process import ServerProcess

SEARCH = "hunt.search"
HUNTER = 4
"""Its dice are the highest, so it chooses its zone first and takes the first turn."""
PATROL = """\
Unit;Models;Points;Type;M;WS;BS;S;T;W;I;A;Ld;Special rules
Outriders;5;90;cavalry;9;3;3;3;3;1;3;1;8;Fast cavalry
"""
"""Too small for the scenario's limits, so the others must accept it; it keeps the game short."""


def four_devices(device: Callable[..., Device]) -> list[Device]:
    return [device(phone=False), device(), device(lang="de"), device()]


def hunters_turn(kind: str) -> Callable[[Json], bool]:
    return lambda update: update["seat"] == HUNTER and offered(kind)(update)


def kill_the_server_during_the_throw(club: Club) -> None:
    hunter, update = club.next_up()
    assert [offer["kind"] for offer in flow(update)] == [THROW]
    before = club.lines()
    club.server.kill()
    for device in club.devices:
        expect(device.page.locator(".banner.bad")).to_be_visible()
    club.server.start()
    for device in club.devices:
        expect(device.page.locator(".banner.bad")).to_have_count(0)
    after = club.lines()
    assert after[: len(before)] == before
    acknowledged = [action for device in club.devices for action in device.acknowledged]
    assert sorted(acknowledged) == sorted(line["id"] for line in after if line.get("id"))
    expect(dock(hunter).locator(".keypad")).to_be_visible()


def check_the_victory(club: Club) -> None:
    headlines = ["Violet wins.", "Violet wins.", "Violet gewinnt.", "Violet wins."]
    for device, headline in zip(club.devices, headlines, strict=True):
        expect(device.page.locator(".result h2")).to_have_text(headline)
    result = club.view()["result"]
    assert (result["rule"], result["winners"]) == ("hunt.victory", ["D"])
    assert audit(read_record(club.fetch(f"/api/games/{club.id}/record", token=club.tokens[0]))).ok


def test_four_devices_hunt_the_treasure_at_the_table(
    server: ServerProcess, device: Callable[..., Device]
) -> None:
    club = Club(server, four_devices(device), "treasure-hunt", "At the table", "Our own dice")
    club.get_ready()
    assert [guest.taps for guest in club.devices[1:]] == [3, 3, 3]

    for face, outcome in (5, False), (5, True):
        hunter, _ = club.tap_until(hunters_turn(SEARCH))
        hunter.taps = 0
        hunter.tap(offer_button(hunter, SEARCH))
        hunter.tap(offer_button(hunter, SEARCH).first)
        hunter.tap(dock(hunter).locator(".suggestions button").first)
        if outcome:
            kill_the_server_during_the_throw(club)
        throw(hunter, [face])
        assert hunter.taps == 3 + 1
        club.next_up()
        rulings = [
            line for line in club.lines() if line.get("rule") == "hunt.search-roll" and "verdict" in line
        ]
        assert rulings[-1]["verdict"] is outcome

        for player in club.devices:
            player.taps = 0
        this_round = club.view()["round"]
        club.tap_until(lambda update, last=this_round: update["view"]["round"] > last)
        assert [player.taps for player in club.devices] == [1, 1, 1, 1]

    hunter.tap(offer_button(hunter, "wh.report-exit"))
    hunter.tap(hunter.page.locator(".confirmation .primary"))
    check_the_victory(club)


def move(club: Club, unit: str, inches: tuple[float, float]) -> None:
    """A drag and one tap, and another if that ends the game."""
    hunter, update = club.tap_until(hunters_turn(MOVE))
    hunter.taps = 0
    drag_on_table(hunter, update["view"]["pieces"][unit]["pose"], (inches[0] * INCH, inches[1] * INCH))
    hunter.tap("Confirm")
    confirm_if_asked(hunter)
    expect(hunter.page.locator(".move-bar")).to_have_count(0)
    assert hunter.taps == (2 if club.view()["result"] else 1)


def end_round(club: Club) -> None:
    this_round = club.view()["round"]
    club.tap_until(lambda update: update["ended"] or update["view"]["round"] > this_round)


def test_four_devices_hunt_the_treasure_on_screen(
    server: ServerProcess, device: Callable[..., Device], tmp_path: Path
) -> None:
    club = Club(server, four_devices(device), "treasure-hunt", "On screen", "Our own dice")
    (tmp_path / "patrol.csv").write_text(PATROL, "utf-8")
    club.get_ready([tmp_path / "patrol.csv"] * 4)
    hunter, _ = club.tap_until(hunters_turn("hunt.choose-zone"))
    hunter.tap(dock(hunter).get_by_role("button", name="top left"))

    hunter, _ = club.tap_until(hunters_turn("wh.deploy"))
    riders = "D1"
    hunter.tap(dock(hunter).locator(f'[data-subject="{riders}"]'))
    hunter.page.touchscreen.tap(*on_screen(hunter, (12 * INCH, 39 * INCH)))
    hunter.tap("Confirm")

    hunter, _ = club.tap_until(hunters_turn("hunt.name-site"))
    west_hill = (16.5, 29.5)
    hunter.page.touchscreen.tap(*on_screen(hunter, (west_hill[0] * INCH, west_hill[1] * INCH)))

    move(club, riders, west_hill)
    hunter.tap(offer_button(hunter, SEARCH))
    hunter.tap(dock(hunter).locator(".suggestions button"))
    kill_the_server_during_the_throw(club)
    throw(hunter, [6])
    club.devices[0].see("the treasure in")
    assert club.view()["pieces"]["treasure"]["carrier"] == riders

    for _ in range(6):
        end_round(club)
        if not club.view()["result"]:
            move(club, riders, (-1, 39))
    check_the_victory(club)
