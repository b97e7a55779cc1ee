"""The socket, on both databases."""

import json

import msgspec
import pytest

from schiri_projections.view import View
from tests.server.client import Match, Tab, close_code, open_socket
from tests.server.devices import Device


@pytest.fixture
def match(either_server):
    with Match(either_server, players=4) as match:
        yield match


def patched(view, patch):
    view = view | patch | {name: dict(view[name]) for name in ("pieces", "terrain")}
    for name in ("pieces", "terrain"):
        for id, change in patch.get(name, {}).items():
            if change is None:
                del view[name][id]
            else:
                view[name][id] = view[name].get(id, {}) | change
    return view


def test_first_suggestions_finish_a_game_that_everyone_saw_alike(match):
    match.play()
    assert all(tab.device.ended for tab in match.tabs)
    assert [tab.device.lines for tab in match.tabs] == [match.record().splitlines()] * 4
    match.check()


def test_patches_add_up_to_the_view_that_a_newcomer_gets(match):
    match.play(40)
    tab = match.tabs[1]
    view = tab.first["view"]
    for frame in tab.frames:
        view = patched(view, frame.get("patch", {}))
    newcomer = match.tab(match.tokens[1])
    assert msgspec.convert(view, View) == msgspec.convert(newcomer.first["view"], View)
    for field in ("offers", "barred", "awaited", "outlook", "others"):
        assert tab.device.state[field] == newcomer.first[field]
    newcomer.socket.close()


def test_what_has_not_changed_is_left_out(match):
    match.play(12)
    match.tabs[0].ask(match.tabs[0].aside("kernel.chat", text="Hello"))
    update = match.tabs[1].wait_for("update")
    assert set(update) == {"type", "seq", "head", "ended", "events"}


def test_sockets_with_and_without_compression_see_the_same_game(match):
    match.tabs[0].socket.close()
    match.tabs[0] = browser = match.tab(match.tokens[0], origin=match.server.url)
    assert [bool(tab.socket.protocol.extensions) for tab in match.tabs] == [True, False, False, False]
    match.play(20)
    assert browser.device.lines == match.tabs[1].device.lines


def test_r1_one_device_acts_for_another_seat_and_the_record_names_both(match):
    match.play(8)
    awaited = match.awaited()
    seat, helper = awaited.first["seat"], next(tab for tab in match.tabs if tab is not awaited)
    [offers] = [offers for other, offers, _ in helper.device.state["others"] if other == seat]
    done = helper.ask(helper.device.action(offers[0], offers[0]["suggestions"][0]) | {"for": seat})
    line = json.loads(helper.device.lines[done["seq"] - 1])
    assert (line["seat"], line["by"]) == (seat, helper.first["seat"])


def test_i2_a_move_chosen_before_a_takeback_is_stale(match):
    match.play(8)
    while not any(offer["kind"] == "wh.end-turn" for offer in match.awaited().device.moves):
        match.play(1)
    mover = match.awaited()
    assert mover.ask(mover.aside("wh.end-turn"))["type"] == "done"
    follower = match.awaited()
    chosen = follower.first_move()
    assert mover.ask(mover.aside("kernel.take-back"))["type"] == "done"
    assert mover.ask(mover.aside("wh.end-turn"))["type"] == "done"
    assert follower.ask(chosen)["rule"] == "kernel.stale"
    assert follower.ask(follower.first_move())["type"] == "done"
    match.check()


def test_i3_conceding_needs_its_confirmation(match):
    match.play(8)
    tab = match.tabs[0]
    assert tab.ask(tab.aside("kernel.concede"))["type"] == "refused"
    assert b"seat-left" not in match.record()
    assert tab.ask(tab.aside("kernel.concede", confirm=True))["type"] == "done"
    assert b"seat-left" in match.record()


def test_c1_a_returning_phone_finds_its_seat_and_its_open_choice(match):
    match.play(15)
    tab = match.awaited()
    moves = tab.device.moves
    tab.socket.close()
    back = Tab(match.server, match.game, tab.device)
    assert (back.first["seat"], back.first["events"], back.device.moves) == (tab.first["seat"], [], moves)
    assert back.ask(back.first_move())["type"] == "done"
    back.socket.close()


def test_c2_a_ping_tells_how_far_the_game_is(match):
    match.play(3)
    match.tabs[0].send({"type": "ping"})
    assert match.tabs[0].wait_for("pong")["seq"] == len(match.record().splitlines())


def test_c3_a_move_made_offline_is_applied_once(match):
    tab = match.awaited()
    tab.socket.close()
    sent = json.loads(tab.device.next_move())
    match.reconnect()
    assert match.tabs[0].wait_for("done")["id"] == sent["id"]
    match.check()


def test_c4_a_seat_that_is_still_loading_gets_every_line_once(match):
    device = Device("slow", match.tokens[3])
    with open_socket(match.server, match.game) as socket:
        match.play(5)
        socket.send(device.greeting()[0])
        match.play(10)
        while len(device.lines) < len(match.tabs[0].device.lines):
            device.receive(socket.recv(30))
    assert device.lines == match.record().splitlines()


def test_i1_a_resend_gets_the_same_answer_and_counts_once(match):
    match.play(8)
    tab = match.awaited()
    move = tab.first_move()
    tab.send(move)
    tab.send(move)
    first, second = tab.wait_for("done", "refused"), tab.wait_for("done", "refused")
    match.play(5)
    assert first == second == tab.ask(move) == {"type": "done", "id": move["id"], "seq": first["seq"]}
    match.check()


def test_two_tabs_on_one_seat_both_follow_and_only_one_of_two_taps_counts(match):
    match.play(12)
    tab = match.awaited()
    twin = match.tab(tab.device.token)
    for each in (tab, twin):
        each.send(each.first_move())
    answers = [each.wait_for("done", "refused") for each in (tab, twin)]
    assert sorted(answer.get("rule", "done") for answer in answers) == ["done", "kernel.stale"]
    match.check(twin)
    twin.socket.close()


def test_simultaneous_answers_all_count(match):
    for tab in match.tabs:
        tab.send(tab.first_move())
    assert [tab.wait_for("done", "refused")["type"] for tab in match.tabs] == ["done"] * 4
    match.check()


def test_an_id_of_another_seat_is_refused_rather_than_taken_for_a_resend(match):
    first, second = match.tabs[:2]
    move = first.first_move()
    assert first.ask(move)["type"] == "done"
    assert second.ask(second.first_move() | {"id": move["id"]})["rule"] == "kernel.malformed"


def test_connecting_and_refusals_append_nothing(match):
    before = match.record()
    refusal = match.tabs[0].ask({"type": "act", "id": "x", "offer": "no such offer", "answer": {}})
    assert (refusal["rule"], bool(refusal["message"])) == ("kernel.stale", True)
    match.reconnect()
    assert match.record() == before


def test_bots_play_their_seats_to_the_end(either_server):
    with Match(either_server, players=3, bots=2) as match:
        match.play()
        assert match.tabs[0].device.ended
        match.check()


def test_a_spectator_sees_all_lines_and_cannot_act(match):
    spectator = match.tab(match.link("spectator")["token"])
    assert (spectator.first["offers"], "seat" in spectator.first) == ([], False)
    assert spectator.ask(match.tabs[0].first_move())["rule"] == "server.forbidden"
    match.play(6)
    spectator.catch_up(len(match.tabs[0].device.lines))
    assert match.tabs[0].wait_for_spectators(1)["seats"] == [1, 2, 3, 4]
    spectator.socket.close()


def test_a_crowd_of_spectators_gets_every_line_in_order(match):
    token = match.link("spectator")["token"]
    crowd = [match.tab(token) for _ in range(20)]
    match.play(10)
    for spectator in crowd:
        spectator.catch_up(len(match.tabs[0].device.lines))
        spectator.socket.close()
    match.check(*crowd)


def test_a_signal_reaches_the_others_under_its_true_sender_and_is_not_stored(match):
    before = match.record()
    match.tabs[0].send({"type": "signal", "kind": "ping", "points": [[1, 2]], "seat": 3})
    assert match.tabs[1].wait_for("signal") == {
        "type": "signal",
        "kind": "ping",
        "points": [[1, 2]],
        "seat": 1,
    }
    assert match.record() == before


def test_a_token_that_is_not_this_games_closes_with_4401(match):
    other = Match(match.server)
    attempts = [(match.game, token) for token in ("", "guess", match.invite, other.tokens[0])]
    for game, token in [*attempts, ("nosuchgame", match.tokens[0]), ("%00", match.tokens[0])]:
        with open_socket(match.server, game) as socket:
            socket.send(json.dumps({"type": "hello", "token": token, "after": 0}))
            assert close_code(socket) == 4401
