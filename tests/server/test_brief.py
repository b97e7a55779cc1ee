"""Offers on request: brief updates, and the whole menu for those who ask."""

import json
from dataclasses import replace

import pytest

from schiri_rules.kernel.rulebook import Situation
from schiri_rules.kernel.settings import ACT_FOR_OTHERS
from schiri_server.limits import Bucket, Limits, Rate
from tests.server.client import Match, Tab
from tests.server.devices import Device
from tests.server.embedded import EmbeddedServer


class BriefDevice(Device):
    def greeting(self):
        hello, *rest = super().greeting()
        return [json.dumps(json.loads(hello) | {"brief": True}), *rest]


class BriefMatch(Match):
    def tab(self, token, server=None, **more):
        return Tab(self.server, self.game, BriefDevice(f"brief-{token[:8]}", token), **more)


def menu(tab, **more):
    tab.send({"type": "menu", "id": "m"} | more)
    return tab.wait_for("listed", "refused")


def reach_first_turn(match):
    while "wh.end-turn" not in [offer["kind"] for offer in match.awaited().device.moves]:
        match.play(1)
    return match.awaited()


@pytest.fixture
def on_asides(monkeypatch):
    """Adds an aside lister to every game. It lists nothing, and does what it is given."""
    listers = Situation.listers

    def install(effect):
        def lister(_, side):
            effect(side)
            return []

        def with_one_more(situation, side, with_asides=True):
            return listers(situation, side, with_asides) + [lister] * with_asides

        monkeypatch.setattr(Situation, "listers", with_one_more)

    return install


def test_a_brief_and_a_whole_socket_share_a_seat_and_asking_gives_what_the_whole_one_has(server):
    with BriefMatch(server, dice="physical") as match:
        mover = reach_first_turn(match)
        seat = mover.first["seat"]
        whole = Match.tab(match, mover.device.token)
        pauses = set()
        for _ in range(8):
            whole.catch_up(len(mover.device.lines))
            listed, state = menu(mover), whole.device.state
            assert (listed["id"], listed["seq"]) == ("m", len(mover.device.lines))
            assert (listed["offers"], listed["barred"]) == (state["offers"], state["barred"])
            assert mover.device.state["offers"] == whole.device.moves
            assert [entry[0] for entry in mover.device.state["others"]] == sorted({1, 2, 3} - {seat})
            for other, offers, barred in state["others"]:
                theirs = menu(mover, **{"for": other})
                assert (theirs["offers"], theirs["barred"]) == (offers, barred)
            is_throw = any(awaited.get("kind") for awaited in state["awaited"])
            assert mover.device.state["paused"] is is_throw
            pauses.add(is_throw)
            tab = match.awaited()
            searches = [offer for offer in tab.device.moves if offer["kind"] == "hunt.search"]
            offer = (searches or tab.device.moves)[0]
            assert tab.ask(tab.device.action(offer, offer["suggestions"][0]))["type"] == "done"
            match.settle()
        assert pauses == {True, False}
        assert not any("barred" in frame for frame in mover.frames if frame["type"] == "update")
        assert not any("paused" in frame for frame in whole.frames)
        match.tabs.append(whole)


def test_no_asides_are_listed_for_brief_sockets_until_one_asks(server, on_asides):
    calls = []
    on_asides(calls.append)
    with BriefMatch(server) as match:
        match.tabs.append(match.tab(match.link("spectator")["token"]))
        reach_first_turn(match)
        match.play(10)
        match.reconnect()
        match.play(5)
        assert calls == []
        menu(match.tabs[1])
        assert set(calls) == {"B"}
        match.play()
        match.check()


def test_a_seat_that_is_not_awaited_can_ask_for_the_kernels_offers_alone(server):
    with BriefMatch(server) as match:
        mover = reach_first_turn(match)
        assert menu(mover, if_awaited=True) == menu(mover)
        (end_turn,) = [offer for offer in mover.device.moves if offer["kind"] == "wh.end-turn"]
        assert mover.ask(mover.device.action(end_turn, {}))["type"] == "done"
        short, whole = menu(mover, if_awaited=True), menu(mover)
        assert short["kernel_only"] and "kernel_only" not in whole
        assert short["offers"] == [offer for offer in whole["offers"] if offer["kind"].startswith("kernel.")]
        assert "kernel.take-back" in [offer["kind"] for offer in short["offers"]]
        assert "wh.report-losses" in [offer["kind"] for offer in whole["offers"]]


def test_a_question_that_comes_with_an_action_is_answered_behind_it_whatever_becomes_of_that(server):
    with BriefMatch(server) as match:
        mover = reach_first_turn(match)
        (end_turn,) = [offer for offer in mover.device.moves if offer["kind"] == "wh.end-turn"]
        act = {"type": "act", "id": "a", "offer": end_turn["id"], "ask": {"type": "menu", "id": "m"}}
        for change, replies in (
            ({"offer": 7}, ["refused", "refused"]),
            ({"offer": "gone"}, ["refused", "listed"]),
            ({}, ["done", "listed"]),
        ):
            mover.send(act | change)
            first, second = (mover.wait_for("done", "refused", "listed") for _ in replies)
            assert [(one["id"], one["type"]) for one in (first, second)] == list(
                zip("am", replies, strict=True)
            )
        assert second["seq"] == len(mover.device.lines) >= first["seq"]


def test_the_outlooks_patches_add_up_to_the_whole_outlook(server):
    class Patched(Device):
        def greeting(self):
            hello, *rest = super().greeting()
            return [json.dumps(json.loads(hello) | {"outlook_patches": True}), *rest]

    with Match(server) as match:
        whole = match.tabs[0]
        match.tabs.append(tab := Tab(server, match.game, Patched("patched", whole.device.token)))
        match.play(25)
        match.settle()
        outlook, later = tab.first["outlook"], [frame for frame in tab.frames if "patch" in frame]
        for frame in tab.frames:
            outlook |= frame.get("outlook_patch", {})
        assert {name: part for name, part in outlook.items() if part} == whole.device.state["outlook"]
        assert outlook["picture"] and not any("outlook" in frame for frame in later)
        assert any(list(frame.get("outlook_patch", ())) == ["status"] for frame in later)


def test_a_fault_in_listing_asides_is_logged_and_the_game_goes_on(server, on_asides, caplog):
    on_asides(lambda _: 1 / 0)
    with Match(server) as match:
        mover = reach_first_turn(match)
        listed = menu(mover)
        assert (listed["incomplete"], listed["offers"]) == (True, mover.device.moves)
        match.reconnect()
        match.play(5)
        match.check()
    assert "ZeroDivisionError" in caplog.text


def test_nobody_is_listed_what_is_not_theirs_to_answer(server):
    with BriefMatch(server, settings={ACT_FOR_OTHERS: False}) as match:
        seat = reach_first_turn(match).first["seat"]
        other = match.tabs[seat % 3]
        match.tabs.append(spectator := match.tab(match.link("spectator")["token"]))
        assert other.device.state["others"] == []
        assert [menu(tab, **{"for": seat})["offers"] for tab in (other, spectator)] == [[], []]
        assert [menu(other, **{"for": nobody})["rule"] for nobody in (-1, 0, 4)] == ["kernel.seats"] * 3


def test_asking_is_charged_to_the_sockets_frames_and_time(tmp_path, monkeypatch):
    charged, charging_time = [], Bucket.charging_time
    limits = replace(Limits(), frames=Rate(2, 1e-6))
    with EmbeddedServer(tmp_path, limits=limits) as server, BriefMatch(server) as match:
        monkeypatch.setattr(Bucket, "charging_time", lambda work: charged.append(work) or charging_time(work))
        assert [menu(match.tabs[0]).get("rule") for _ in range(3)] == [None, None, "server.too-fast"]
        assert len(charged) == 2
