"""Warmaster and Infinity, played to the end by a client that knows neither."""

import re
from collections.abc import Callable

import pytest
from playwright.sync_api import expect

from tests.client.club import Club
from tests.client.devices import Device
from tests.server.process import ServerProcess


@pytest.mark.parametrize(
    ("scenario", "mode", "players"),
    [("hill", "At the table", 4), ("zombies", "At the table", 2), ("data-heist", "On screen", 2)],
)
def test_a_game_is_played_to_its_end(
    server: ServerProcess, device: Callable[..., Device], scenario: str, mode: str, players: int
) -> None:
    devices = [device(phone=False), *(device() for _ in range(players - 1))]
    club = Club(server, devices, scenario, mode)
    club.get_ready()
    club.tap_until(lambda update: update["view"]["round"] == 2)

    host, *others = devices
    host.tap("Menu")
    host.tap(host.page.locator('[data-offer="kernel.last-round"]'))
    host.tap("Yes, do it")
    others[0].tap(others[0].page.get_by_role("button", name="Agree").first)
    host.see("is the last")
    club.tap_until(lambda update: update["ended"])

    view = club.view()
    assert [player["side"] for player in view["players"]] == ["A", "B"] * (players // 2)
    for one in devices:
        expect(one.page.locator(".result h2")).to_contain_text(re.compile("wins?|draw"))
    assert others[0].accessibility_faults() == []

    host.tap("Rematch")
    others[0].tap("Join the rematch")
    for one in host, others[0]:
        one.see("Your army")
    assert host.page.url == others[0].page.url
    assert club.id not in host.page.url
