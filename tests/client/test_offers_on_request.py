"""Reports, greyed-out choices and takebacks come on request, and a slow network must not show it."""

import json
from collections.abc import Callable

import pytest
from playwright.sync_api import WebSocketRoute, expect

from tests.client.club import dock, offer_button
from tests.client.devices import Device
from tests.client.remote import RemoteGame, offered
from tests.server.process import ServerProcess

END_TURN = "wh.end-turn"
LOSSES = "wh.report-losses"
DESTROYED = "wh.report-destroyed"


class SlowWire:
    """While it is `stalled`, what a device sends waits, in order. The server's frames still arrive."""

    def __init__(self, device: Device) -> None:
        self.stalled = False
        self.sent: list[str] = []
        self._waiting: list[str | bytes] = []
        device.context.route_web_socket("**/ws/*", self._connect)

    def _connect(self, page: WebSocketRoute) -> None:
        self._server = page.connect_to_server()
        page.on_message(self._upwards)

    def _upwards(self, frame: str | bytes) -> None:
        message = json.loads(frame)
        self.sent += [
            each["type"] for each in (message, message.get("ask")) if each and each["type"] != "ping"
        ]
        self._waiting.append(frame)
        if not self.stalled:
            self.release()

    def release(self) -> None:
        self.stalled = False
        while self._waiting:
            self._server.send(self._waiting.pop(0))


def hunt(server: ServerProcess, **wish: object) -> tuple[RemoteGame, list[int]]:
    """At the table in its first turn, with the seats in turn order."""
    game = RemoteGame(server, "treasure-hunt", 3, mode="table", **wish)
    return game, ["ABC".index(side) + 1 for side in game.play_until(offered(END_TURN))["view"]["order"]]


def sit_down(game: RemoteGame, seat: int, phone: Device) -> SlowWire:
    wire = SlowWire(phone)
    expect(dock(phone.visit(game.link(seat))).locator(".more")).to_be_visible()
    return wire


def open_report(phone: Device, kind: str) -> None:
    phone.tap(dock(phone).locator(".more"))
    phone.tap(offer_button(phone, kind))


def show_latest(game: RemoteGame, phone: Device) -> None:
    phone.catch_up(len(game.lines()))


def test_an_idle_phone_asks_for_nothing_until_it_is_touched(
    server: ServerProcess, device: Callable[..., Device]
) -> None:
    game, (first, _, third) = hunt(server)
    wire = sit_down(game, third, phone := device())
    game.act(first, "hunt.search")
    for number in range(3):
        game.act(first, "kernel.chat", {"text": f"Hello {number}"})
        show_latest(game, phone)
    assert wire.sent == ["hello", "menu"]
    phone.tap("Log")
    expect(phone.page.get_by_label("Message")).to_be_visible()
    phone.page.wait_for_timeout(100)
    assert wire.sent == ["hello", "menu", "menu"]


def test_the_list_is_asked_for_behind_an_action_and_nothing_moves_meanwhile(
    server: ServerProcess, device: Callable[..., Device]
) -> None:
    game, (first, second, _) = hunt(server)
    wire = sit_down(game, second, phone := device())
    wire.stalled = True
    game.act(first, END_TURN)
    end_turn, more = offer_button(phone, END_TURN), dock(phone).locator(".more")
    expect(end_turn).to_be_visible()
    before = end_turn.bounding_box(), more.bounding_box()
    wire.release()
    phone.page.wait_for_timeout(500)
    assert (end_turn.bounding_box(), more.bounding_box()) == before

    wire.stalled, wire.sent = True, []
    phone.tap(end_turn)
    phone.see("not played yet")
    assert wire.sent == ["act", "menu"]
    wire.release()
    phone.see("Waiting for")


def test_a_phone_that_has_sent_an_action_is_idle_again(
    server: ServerProcess, device: Callable[..., Device]
) -> None:
    game, (first, second, _) = hunt(server)
    wire = sit_down(game, first, phone := device())
    phone.tap(offer_button(phone, END_TURN))
    phone.see("Waiting for")
    for number in range(3):
        game.act(second, "kernel.chat", {"text": f"Hello {number}"})
        show_latest(game, phone)
    assert wire.sent == ["hello", "menu", "act", "menu"]


@pytest.mark.parametrize("scenario, end_turn", [("village", "wm.end-turn"), ("zombies", "inf.end-turn")])
def test_a_turn_that_ends_like_the_last_needs_no_list_and_keeps_its_reports_and_its_takeback(
    server: ServerProcess, device: Callable[..., Device], scenario: str, end_turn: str
) -> None:
    game = RemoteGame(server, scenario, 2, mode="table")
    first = game.play_until(offered(end_turn))["seat"]
    phone = device()
    buttons = dock(phone.visit(game.link(3 - first))).locator(".options button")
    expect(buttons.filter(has_text="Losses")).to_be_visible()
    while_waiting = buttons.all_inner_texts()

    def lists() -> list[dict]:
        return [json.loads(frame) for frame in phone.frames if '"listed"' in frame]

    for turn in 1, 2:
        game.act(first, end_turn)
        phone.wait_until(lambda turn=turn: len(lists()) == 2 * turn)
        phone.tap(offer_button(phone, end_turn))
        phone.wait_until(lambda turn=turn: len(lists()) == 2 * turn + 1)
        expect(phone.page.locator(".turn-bar button")).to_have_count(2)
        expect(buttons).to_have_text(while_waiting)
    assert ["kernel_only" in one for one in lists()] == [False] * 4 + [True]


def test_a_report_that_is_sent_from_an_older_list_counts_once(
    server: ServerProcess, device: Callable[..., Device]
) -> None:
    game, (first, *_) = hunt(server)
    wire = sit_down(game, first, phone := device())
    wire.stalled = True
    game.act(first, END_TURN)
    show_latest(game, phone)
    open_report(phone, DESTROYED)
    dock(phone).locator("select").select_option("A1")
    phone.tap(dock(phone).locator(".confirm"))
    phone.see("not played yet")
    wire.release()
    expect(dock(phone).locator(".more")).to_be_visible()
    assert wire.sent.count("act") == 2, "The first was sent under an outdated id."
    assert len([line for line in game.lines() if line.get("kind") == DESTROYED]) == 1
    expect(phone.page.locator(".toast.bad")).to_have_count(0)


def test_a_takeback_never_reaches_an_action_that_its_sender_had_not_seen(
    server: ServerProcess, device: Callable[..., Device]
) -> None:
    game, (first, *_) = hunt(server)
    game.act(first, DESTROYED, {"unit": "A1"})
    wire = sit_down(game, first, phone := device())
    wire.stalled = True
    phone.tap(phone.page.locator(".turn-bar button").first)
    phone.tap("Yes, take it back")
    phone.see("not played yet")
    game.act(first, END_TURN)
    show_latest(game, phone)
    wire.release()
    expect(phone.page.locator(".toast.bad")).to_be_visible()
    assert game.view()["motions"] == []


def test_a_half_filled_report_outlasts_a_new_list_and_another_players_throw(
    server: ServerProcess, device: Callable[..., Device]
) -> None:
    game, (first, second, _) = hunt(server, dice="physical")
    sit_down(game, second, phone := device())
    open_report(phone, LOSSES)
    unit = dock(phone).locator("select")
    unit.select_option("A1")
    for kind, answer in (DESTROYED, {"unit": "C2"}), ("hunt.search", None), ("kernel.throw", {"faces": [1]}):
        game.act(first, kind, answer)
        show_latest(game, phone)
        phone.page.wait_for_timeout(200)
        expect(unit).to_have_value("A1")


def test_a_report_of_losses_outlasts_a_turn_that_passes_between_others(
    server: ServerProcess, device: Callable[..., Device]
) -> None:
    game = RemoteGame(server, "treasure-hunt", 4, mode="table")
    *others, last = ["ABCD".index(side) + 1 for side in game.play_until(offered(END_TURN))["view"]["order"]]
    sit_down(game, last, phone := device())

    def end_turn(seat: int) -> None:
        game.act(seat, END_TURN)
        show_latest(game, phone)
        phone.page.wait_for_timeout(300)

    phone.tap("Losses…")
    end_turn(others[0])
    phone.tap(dock(phone).locator('[data-unit="A1"]'))
    end_turn(others[1])
    phone.tap(dock(phone).locator(f'[data-offer="{LOSSES}"] .numbers button').first)
    phone.wait_until(lambda: any(line.get("kind") == LOSSES for line in game.lines()))
    phone.tap("Losses…")
    end_turn(others[2])
    expect(offer_button(phone, END_TURN)).to_be_visible()


def test_greyed_out_choices_and_the_reports_of_a_seat_that_is_answered_for_are_shown(
    server: ServerProcess, device: Callable[..., Device]
) -> None:
    game, (first, second, _) = hunt(server)
    sit_down(game, second, phone := device())
    phone.tap(dock(phone).get_by_role("button", name="Answer for"))
    phone.tap(dock(phone).locator(".more"))
    theirs = [offer["kind"] for offer in game.update(first)["offers"] if offer.get("aside")]
    reports = {kind for kind in theirs if not kind.startswith("kernel.")}
    expect(dock(phone).locator("button[data-offer]")).to_have_count(len(reports))

    game = RemoteGame(server, "treasure-hunt", 3, mode="screen")
    update = game.play_until(lambda update: any(one.get("subject") for one in update["barred"]))
    piece = next(one["subject"] for one in update["barred"] if one.get("subject"))
    phone.visit(game.link(update["seat"])).tap("Armies")
    phone.tap(phone.page.locator(f'.cover [data-unit="{piece}"]').first)
    reasons = [one for one in update["barred"] if one.get("subject") == piece]
    expect(dock(phone).locator(".barred")).to_have_count(len(reasons))


def test_a_phone_that_lay_idle_through_the_set_up_can_report_in_the_first_turn(
    server: ServerProcess, device: Callable[..., Device]
) -> None:
    game = RemoteGame(server, "treasure-hunt", 3, mode="table")
    game.play_until(
        lambda update: sum(bool(one.get("conditions")) for one in update["view"]["terrain"].values()) == 5
    )
    phones = [device().visit(game.link(seat)) for seat in (1, 2, 3)]
    for phone in phones:
        phone.wait_until(lambda phone=phone: any('"listed"' in frame for frame in phone.frames))
    game.play_until(offered(END_TURN))
    for phone in phones:
        expect(phone.button("Losses…")).to_be_visible()
