"""Editing the table in the lobby."""

from collections.abc import Callable

from playwright.sync_api import expect

from tests.client.boards import INCH, middle, on_screen
from tests.client.devices import Device
from tests.client.remote import RemoteGame
from tests.server.process import ServerProcess

Devices = Callable[..., Device]
EDIT = "Change: The table"
FITS = "The table meets the scenario's measurements."


def test_terrain_is_placed_turned_resized_and_saved_on_a_phone(
    server: ServerProcess, device: Devices
) -> None:
    game = RemoteGame(server, "treasure-hunt", 3, mode="table")
    before = game.view()["terrain"]
    phone = device().visit(game.link(1))
    phone.tap(EDIT)
    phone.see(FITS)

    phone.page.get_by_label("Add terrain").select_option("building")
    added = phone.page.locator(".editor .halo")
    phone.drag(middle(added), on_screen(phone, (34 * INCH, 34 * INCH)))
    turn, size = (phone.page.locator(".handle circle").nth(index) for index in range(2))
    corner, (zero, _), (inch, _) = middle(size), on_screen(phone, (0, 0)), on_screen(phone, (INCH, 0))
    phone.drag(corner, (corner[0] + 2 * (inch - zero), corner[1]))
    phone.drag(middle(turn), on_screen(phone, (46 * INCH, 34 * INCH)))
    phone.page.get_by_label("Kind").select_option("ruin")
    assert phone.accessibility_faults() == []
    phone.tap("Done")
    phone.page.get_by_label("Name for this layout").fill("Club table")
    phone.tap("Save")

    with phone.page.expect_response("**/layouts/random"):
        phone.tap("Fair random layout")
    phone.see(FITS)
    phone.tap("Club table")
    phone.tap("Use this table")
    expect(phone.page.locator("dialog")).to_have_count(0)

    after = game.view()["terrain"]
    [new] = (piece for name, piece in after.items() if name not in before)
    assert {name: after[name] for name in before} == before
    assert (new["kind"], new["pose"], new["width"]) == ("ruin", [34 * INCH, 34 * INCH, 9000], (5 + 4) * INCH)
    expect(phone.page.locator(".diagram tbody tr").nth(len(before))).to_contain_text("34″34″")


def test_a_table_that_breaks_the_scenario_is_told_at_once(server: ServerProcess, device: Devices) -> None:
    game = RemoteGame(server, "treasure-hunt", 3)
    laptop = device(phone=False).visit(game.link(1))
    laptop.tap(EDIT)
    laptop.page.get_by_role("application").focus()
    # The hunt needs six pieces of terrain as hiding places.
    for _ in range(len(game.view()["terrain"]) - 5):
        laptop.page.keyboard.press("n")
        laptop.page.keyboard.press("Delete")
    expect(laptop.page.locator(".editor-foot .bad")).to_contain_text("6")
    expect(laptop.button("Use this table")).to_be_disabled()
    laptop.tap("The scenario's table")
    laptop.see(FITS)
