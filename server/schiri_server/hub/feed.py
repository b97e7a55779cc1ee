"""What a game's sockets are sent. Each part of an update is encoded once, and only if it has changed."""

import asyncio
from collections.abc import Callable
from operator import attrgetter
from typing import Protocol

import msgspec
from msgspec import Raw, Struct

from schiri_events.proceedings import Sealed
from schiri_events.seals import SALT_LENGTH
from schiri_events.store.annex import Granted
from schiri_events.values import Seat, Side
from schiri_projections.history import History
from schiri_projections.view import View, changed_fields, patch_between, view_of
from schiri_rules.kernel.engine.menus import Awaited
from schiri_rules.kernel.game import Game
from schiri_rules.kernel.offers import Outlook
from schiri_rules.kernel.scenario import Scenario

from ..messages import Presence
from .menus import Offered, Told

encode = msgspec.json.Encoder().encode
_DATA = attrgetter("data")

CROWD = 8
"""More spectators than this are served after the players, a few at a time."""
CROWD_PAUSE = 0.004
"""Between two such lots, so that players never wait behind the whole crowd."""
CROWD_SECONDS = 0.1


class Wire(Protocol):
    """One socket's way out. Neither call waits."""

    def write(self, *frames: bytes) -> None: ...

    def hang_up(self, code: int, reason: str = "") -> None: ...


class Watcher:
    __slots__ = ("brief", "grant", "held", "wants_others", "wants_patches", "wire")

    def __init__(
        self, wire: Wire, grant: Granted, wants_others: bool, brief: bool = False, wants_patches: bool = False
    ) -> None:
        self.wire, self.grant, self.wants_others, self.brief = wire, grant, wants_others, brief
        self.wants_patches = wants_patches
        self.held: list[bytes] = []

    def send(self, frame: bytes) -> None:
        if self.held:
            self.held.append(frame)
            self.flush()
        else:
            self.wire.write(frame)

    def flush(self) -> None:
        if self.held:
            frames, self.held = self.held, []
            self.wire.write(*frames)


class _Audience:
    """The sockets of one seat, or all spectators, and what they were last told."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.watchers: list[Watcher] = []
        self.told: dict[bool, Told] = {}
        """For the brief sockets and for the others, where there are any."""


class _Step(Struct, gc=False):
    before: View
    after: View
    patch: bytes


def _step(before: View, after: View) -> _Step:
    patch = patch_between(before, after)
    return _Step(before, after, b',"patch":' + encode(patch) if patch else b"")


def _opening(history: History, after: int) -> bytes:
    return b'{"type":"update","seq":%d,"head":"%b","ended":%b,"events":[%b]' % (
        history.seq,
        history.head.encode(),
        b"false" if history.table.result is None else b"true",
        b",".join(map(_DATA, history.lines[after:])),
    )


def _secrets(history: History, side: Side | None, after: int) -> bytes:
    if side is None or not history.plain_texts:
        return b""
    own = [
        (seq, Raw(history.plain_texts[seq][SALT_LENGTH:]))
        for seq, event in enumerate(history.events[after:], after + 1)
        if type(event) is Sealed and event.side == side and seq in history.plain_texts
    ]
    return b',"secrets":%b' % encode(own) if own else b""


class Feed:
    """Every call must be given a game with no uncommitted line in it."""

    def __init__(self) -> None:
        self.seq = 0
        self.scenario: Scenario | None = None
        self._audiences: dict[Seat | None, _Audience] = {}
        self._awaited: list[Awaited] | None = None
        self._outlook = Outlook()
        self._crowd: list[Watcher] = []
        """The spectators for whom frames are held, the longest waiting first."""
        self._presence_timer: asyncio.Handle | None = None
        self._elsewhere: dict[str, Presence] = {}
        """Who is connected to each of the other servers."""
        self._announced = Presence([], 0)
        self.on_signal: Callable[[bytes], None] | None = None
        self.on_presence: Callable[[Presence], None] | None = None

    @property
    def is_watched(self) -> bool:
        return bool(self._audiences)

    def watchers(self) -> list[Watcher]:
        return [watcher for audience in self._audiences.values() for watcher in audience.watchers]

    def count(self, seat: Seat | None) -> int:
        return len(self._audiences[seat].watchers) if seat in self._audiences else 0

    def view_of(self, seat: Seat | None) -> View | None:
        return self._audiences[seat].view if seat in self._audiences else None

    def welcome(self, game: Game, watcher: Watcher, after: int, now: int) -> None:
        """Catches a socket up and makes it live in one step, so that no line falls between."""
        history, seat, self.scenario = game.history, watcher.grant.seat, game.scenario
        side = history.ledger.side_of(seat)
        if not self._audiences:
            self._awaited, self._outlook = game.awaited(), game.outlook()
        audience = self._audiences.get(seat) or _Audience(view_of(history, side))
        alike = [other for other in (*audience.watchers, watcher) if other.brief == watcher.brief]
        told = Told(seat, any(other.wants_others for other in alike))
        first = {"view": audience.view, "now": now, "awaited": self._awaited, "outlook": self._outlook}
        update = b"%b%b,%b%b}" % (
            _opening(history, after),
            _secrets(history, side, after),
            encode(first if seat is None else first | {"seat": seat})[1:-1],
            told.news(Offered(game, watcher.brief)),
        )
        self._audiences[seat], audience.told[watcher.brief] = audience, told
        audience.watchers.append(watcher)
        watcher.send(update)
        watcher.send(self._presence())
        self._tell_presence_soon()

    def remove(self, watcher: Watcher) -> None:
        audience = self._audiences.get(watcher.grant.seat)
        if audience and watcher in audience.watchers:
            audience.watchers.remove(watcher)
            if alike := [other for other in audience.watchers if other.brief == watcher.brief]:
                audience.told[watcher.brief].wants_others = any(other.wants_others for other in alike)
            else:
                del audience.told[watcher.brief]
            if not audience.watchers:
                del self._audiences[watcher.grant.seat]
            self._tell_presence_soon()

    def publish(self, game: Game) -> None:
        history = game.history
        after, self.seq = self.seq, history.seq
        if after == self.seq or not self._audiences:
            return
        opening = _opening(history, after) + self._awaited_news(game)
        outlook, outlook_patch = self._outlook_news(game)
        has_secrets = bool(history.plain_texts) and Sealed in map(type, history.events[after:])
        is_hidden = history.has_hidden_state
        offered: dict[bool, Offered] = {}
        steps: dict[Side | None, _Step] = {}
        for seat, audience in list(self._audiences.items()):
            eyes = history.ledger.side_of(seat) if is_hidden else None
            step = steps.get(eyes)
            # Audiences that were shown equal views share one object, and then one patch.
            if step is None or step.before is not audience.view:
                step = steps[eyes] = _step(audience.view, step.after if step else view_of(history, eyes))
            audience.view = step.after
            secrets = _secrets(history, history.ledger.side_of(seat), after) if has_secrets else b""
            is_crowd = seat is None and len(audience.watchers) > CROWD
            for brief, told in audience.told.items():
                if brief not in offered:
                    offered[brief] = Offered(game, brief)
                rest = b"".join((step.patch, secrets, told.news(offered[brief]), b"}"))
                for watcher in audience.watchers:
                    if watcher.brief != brief:
                        continue
                    frame = b"".join((opening, outlook_patch if watcher.wants_patches else outlook, rest))
                    if is_crowd:
                        self._hold_for_crowd(frame, watcher)
                    else:
                        watcher.send(frame)

    def _awaited_news(self, game: Game) -> bytes:
        before, self._awaited = self._awaited, game.awaited()
        return b"" if self._awaited == before else b',"awaited":' + encode(self._awaited)

    def _outlook_news(self, game: Game) -> tuple[bytes, bytes]:
        """Whole, and as a patch."""
        before, self._outlook = self._outlook, game.outlook()
        if changes := changed_fields(before, self._outlook):
            return b',"outlook":' + encode(self._outlook), b',"outlook_patch":' + encode(changes)
        return b"", b""

    def relay(self, frame: bytes, sender: Watcher | None = None) -> None:
        """Passes a signal to the game's other sockets, on every server."""
        self.show(frame, sender)
        if self._elsewhere and self.on_signal:
            self.on_signal(frame)

    def show(self, frame: bytes, sender: Watcher | None = None) -> None:
        for seat, audience in self._audiences.items():
            is_crowd = seat is None and len(audience.watchers) > CROWD
            for watcher in audience.watchers:
                if watcher is sender:
                    continue
                if is_crowd:
                    self._hold_for_crowd(frame, watcher)
                else:
                    watcher.send(frame)

    def _hold_for_crowd(self, frame: bytes, watcher: Watcher) -> None:
        if not self._crowd:
            asyncio.get_running_loop().call_later(CROWD_PAUSE, self._serve_crowd)
        if not watcher.held:
            self._crowd.append(watcher)
        watcher.held.append(frame)

    def _serve_crowd(self) -> None:
        lot, self._crowd = self._crowd[:CROWD], self._crowd[CROWD:]
        if self._crowd:
            asyncio.get_running_loop().call_later(CROWD_PAUSE, self._serve_crowd)
        for watcher in lot:
            watcher.flush()

    def own_presence(self) -> Presence:
        return Presence(sorted(seat for seat in self._audiences if seat is not None), self.count(None))

    def set_elsewhere(self, server: str, presence: Presence | None) -> None:
        if self._elsewhere.pop(server, None) != presence:
            self._tell_presence_soon()
        if presence:
            self._elsewhere[server] = presence

    def _presence(self) -> bytes:
        everywhere = self.own_presence(), *self._elsewhere.values()
        seats = sorted({seat for each in everywhere for seat in each.seats})
        return encode(Presence(seats, sum(each.spectators for each in everywhere)))

    def _tell_presence_soon(self) -> None:
        # Gathered, or a crowd that arrives together would cost its own square.
        if self._presence_timer is None:
            self._presence_timer = asyncio.get_running_loop().call_later(CROWD_SECONDS, self._tell_presence)

    def _tell_presence(self) -> None:
        self._presence_timer = None
        self.show(self._presence())
        if self.on_presence and (own := self.own_presence()) != self._announced:
            self._announced = own
            self.on_presence(own)
