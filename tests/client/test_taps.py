"""Tap counts. Those for joining, a quiet turn, a search and a move are in the treasure hunt's test."""

from collections.abc import Callable

import pytest

from tests.client.club import dock
from tests.client.devices import Device
from tests.client.remote import RemoteGame, flow, offered
from tests.server.process import ServerProcess


def test_a_challenge_takes_three_taps(server: ServerProcess, device: Callable[..., Device]) -> None:
    game = RemoteGame(server, "treasure-hunt", 3, mode="table", dice="physical")
    searcher = game.play_until(offered("hunt.search"))["seat"]
    game.act(searcher, "hunt.search")
    game.act(searcher, "kernel.throw", {"faces": [6]})

    phone = device().visit(game.link(searcher % 3 + 1))
    phone.tap(phone.page.locator(".latest .outcome", has_text="the treasure in"))
    phone.tap("Challenge")
    phone.page.locator("dialog textarea, dialog input:not([type])").last.fill("The die was cocked.")
    phone.tap(phone.page.locator("dialog .primary").last)
    phone.see("challenges")
    assert phone.taps == 3
    assert game.view()["motions"][0]["proposal"]["reason"] == "The die was cocked."


@pytest.mark.parametrize(("scenario", "phase"), [("data-heist", "robots"), ("bunkers", "gas")])
def test_the_phase_of_the_non_player_pieces_takes_at_most_ten_taps(
    server: ServerProcess, device: Callable[..., Device], scenario: str, phase: str
) -> None:
    """Each robot or cloud has a victim, and all robots but the first hit their target. No default fits."""
    game = RemoteGame(server, scenario, 2, mode="table")
    update = game.play_until(lambda update: update["view"]["phase"] == phase and flow(update))
    phone = device().visit(game.link(update["seat"]))
    while update["view"]["phase"] == phase:
        phone.catch_up(update["seq"])
        assert phone.accessibility_faults() == []
        [offer] = flow(update)
        for number in range(len(offer["fields"])):
            question = dock(phone).locator("fieldset").nth(number)
            target = dock(phone).locator(".likely").nth(number).locator("button:not(.none)")
            if number and target.count():
                phone.tap(target)
                continue
            if not question.is_visible():
                phone.tap(dock(phone).locator("summary").nth(number))
            phone.tap(question.locator('[aria-pressed="false"]').nth(number))
        phone.tap(dock(phone).locator(".confirm"))
        phone.catch_up(update["seq"] + 1)
        update = game.update(update["seat"])
    assert 3 <= phone.taps <= 10
