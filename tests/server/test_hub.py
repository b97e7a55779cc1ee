"""The hub on both databases, without sockets and in virtual time."""

import asyncio
import gc
import json
from itertools import count

import pytest
from schiri_rules.kernel.runner import Diverged, Runner

from schiri_events.chain import Line
from schiri_events.store import Change, Conflict, open_store
from schiri_rules.kernel.game import Game
from schiri_rules.registry import find_scenario
from schiri_server.api import Join, NewGame
from schiri_server.hub import new_games, seating
from schiri_server.hub.hub import Hub
from schiri_server.hub.room import IDLE_SECONDS, WATCHED_IDLE_SECONDS
from schiri_server.hub.session import Session
from schiri_server.hub.storage import BUSY, GATHER_SECONDS, LINGER_SECONDS, Storage
from schiri_server.limits import Limits, Rate
from schiri_server.options import Options
from tests.events.store.postgres import DATABASES, empty_place
from tests.server.client import SCENARIO
from tests.server.devices import Device, check
from tests.server.embedded import LocalBots
from tests.server.simulation import AtOnce, VirtualLoop


@pytest.fixture(params=DATABASES)
def store(request, tmp_path):
    with open_store(empty_place(request.param, tmp_path)) as store:
        yield store


def run(test):
    with asyncio.Runner(loop_factory=VirtualLoop) as runner:
        runner.run(test)


def hub_on(store, **limits):
    return Hub(
        Storage(store, AtOnce()), LocalBots(), Options(Limits(**limits)), asyncio.get_running_loop().time
    )


class Phone(Device):
    """It is its own wire."""

    def write(self, *frames):
        self.answer = [self.receive(frame) for frame in frames][-1]

    def hang_up(self, code, reason=""):
        raise AssertionError(f"closed with {code}")

    async def connect(self, hub, game):
        self.session = await Session.open(hub, game, self, self.greeting()[0])
        return self

    async def send(self, kind, **answer):
        [offer] = [offer for offer in self.state["offers"] if offer["kind"] == kind]
        await self.session.receive(json.dumps(self.action(offer, answer)))
        return self.answer


async def table(hub, **wish):
    opened = await new_games.create(hub, find_scenario(SCENARIO), NewGame(SCENARIO, 3, "table", **wish))
    seats = [await seating.take_seat(hub, hub.room(opened.game), Join(opened.invite, name)) for name in "ABC"]
    return opened.game, [
        await Phone(f"phone{each.seat}", each.token).connect(hub, opened.game) for each in seats
    ]


async def play(phones, actions):
    for _ in range(actions):
        phone = next(phone for phone in phones if phone.moves)
        await phone.session.receive(phone.next_move())
        assert phone.answer["type"] == "done"


def record_of(store, game):
    return b"".join(line.data + b"\n" for line in store.lines(game))


def test_waiting_changes_share_one_commit_and_a_conflict_fails_only_its_own(store, monkeypatch):
    sizes, commit = [], store.commit
    monkeypatch.setattr(store, "commit", lambda *changes: (sizes.append(len(changes)), commit(*changes)))

    async def test():
        storage = Storage(store)

        def commit_all(games):
            return asyncio.gather(
                *(storage.commit(Change(g, [Line(1, b"{}")])) for g in games), return_exceptions=True
            )

        assert (await commit_all("abcd"), sizes) == ([None] * 4, [4])
        assert [type(outcome) for outcome in await commit_all("eaf")] == [type(None), Conflict, type(None)]
        await storage.close()

    asyncio.run(test())
    assert store.games() == list("abcdef")


def test_only_a_busy_server_waits_for_a_fuller_commit_and_never_for_long(store, monkeypatch):
    sizes, commit = [], store.commit
    monkeypatch.setattr(store, "commit", lambda *changes: (sizes.append(len(changes)), commit(*changes)))

    async def test():
        storage, now, games = Storage(store, AtOnce()), asyncio.get_running_loop().time, map(str, count())

        async def wait_for_commit(delay):
            await asyncio.sleep(delay)
            sent = now()
            await storage.commit(Change(next(games), [Line(1, b"{}")]))
            return now() - sent

        async def burst(changes, apart):
            sizes.clear()
            return max(await asyncio.gather(*(wait_for_commit(n * apart) for n in range(changes))))

        assert (await burst(3, LINGER_SECONDS / 2), sizes) == (0, [1, 1, 1])
        await burst(100, 0)
        assert await burst(100, LINGER_SECONDS / 2) <= GATHER_SECONDS + 2 * LINGER_SECONDS
        assert min(sizes[:-1]) > BUSY
        await burst(1, 0)
        assert await burst(1, 0) == 0

    run(test())


def test_nothing_of_an_action_is_seen_before_its_commit(store):
    async def test():
        hub = hub_on(store)
        game, (mover, other, _) = await table(hub)
        seen, commit, synced = len(other.lines), hub.storage.commit, asyncio.Event()

        async def slow_commit(change):
            await synced.wait()
            await commit(change)

        hub.storage.commit = slow_commit
        latecomer = Phone("late", other.token)
        work = asyncio.gather(mover.send("kernel.chat", text="Hello"), latecomer.connect(hub, game))
        await asyncio.sleep(5)
        assert (len(mover.lines), len(other.lines), latecomer.lines, mover.acknowledged) == (
            seen,
            seen,
            [],
            {},
        )
        synced.set()
        await work
        assert mover.lines == other.lines == latecomer.lines == record_of(store, game).splitlines()
        assert len(other.lines) > seen

    run(test())


def test_an_idle_game_leaves_memory_and_comes_back_under_its_open_sockets(store):
    async def test():
        hub = hub_on(store)
        (game, phones), (_, leavers) = await table(hub), await table(hub)
        await play(phones, 12)
        for phone in leavers:
            phone.session.close()
            del phone.session
        await asyncio.sleep(2 * IDLE_SECONDS)
        gc.collect()
        assert (hub.games_in_memory(), list(hub._rooms)) == (1, [game])
        await asyncio.sleep(WATCHED_IDLE_SECONDS)
        assert hub.games_in_memory() == 0
        await play(phones, 12)
        check(record_of(store, game), phones)

    run(test())


def test_a_deadline_passes_although_nobody_is_connected(store):
    async def test():
        hub = hub_on(store)
        game, phones = await table(hub, settings={"closing-time": 3600})
        await play(phones, 6)
        for phone in phones:
            phone.session.close()
            del phone.session
        await asyncio.sleep(3590)
        assert b'"lapsed"' not in record_of(store, game)
        await asyncio.sleep(20)
        assert record_of(store, game).count(b'"lapsed"') == 1

    run(test())


def test_a_socket_that_has_used_up_its_time_waits_and_the_others_do_not(store):
    async def test():
        _, (greedy, other, _) = await table(hub_on(store, work=Rate(0, 1e-9)))
        waiting = asyncio.create_task(greedy.send("kernel.chat", text="First"))
        await asyncio.sleep(60)
        answering = asyncio.create_task(other.send("kernel.chat", text="Second"))
        await asyncio.sleep(1)
        assert (waiting.done(), len(greedy.acknowledged), len(other.acknowledged)) == (False, 1, 1)
        waiting.cancel()
        answering.cancel()

    run(test())


def test_r2_a_rewind_for_changed_rules_is_stored_before_anyone_sees_it(store, monkeypatch):
    def diverge(_):
        raise Diverged

    async def test():
        game, phones = await table(hub_on(store), dice="physical")
        await play(phones, 6)
        monkeypatch.setattr(Runner, "resume", diverge)
        await phones[0].connect(hub_on(store), game)
        assert b'"rules-changed"' in record_of(store, game)
        assert phones[0].lines == record_of(store, game).splitlines()

    run(test())


def test_a_fault_in_the_referee_fails_that_action_only(store, monkeypatch):
    act = Game.act

    def act_and_fail(*arguments):
        act(*arguments)
        raise ZeroDivisionError

    async def test():
        game, phones = await table(hub_on(store))
        before = record_of(store, game)
        with monkeypatch.context() as patch:
            patch.setattr(Game, "act", act_and_fail)
            assert (await phones[0].send("kernel.chat", text="Lost"))["rule"] == "server.error"
        assert record_of(store, game) == before
        await play(phones, 8)
        check(record_of(store, game), phones)

    run(test())
