"""What a game's sockets are sent. Each part of an update is encoded once, and only if it has changed."""

import asyncio
from collections import deque
from operator import attrgetter
from typing import Protocol

import msgspec
from msgspec import Raw, Struct

from schiri_events.proceedings import Sealed
from schiri_events.seals import SALT_LENGTH
from schiri_events.store.annex import Granted
from schiri_events.values import Seat, Side
from schiri_projections.history import History
from schiri_projections.view import View, patch_between, view_of
from schiri_rules.kernel.engine.menus import NO_MENU, Awaited, Menu
from schiri_rules.kernel.game import Game
from schiri_rules.kernel.offers import Outlook

from ..messages import Presence

encode = msgspec.json.Encoder().encode
_DATA = attrgetter("data")

CROWD = 8
"""More spectators than this are served after the players, a few at a time."""
CROWD_SECONDS = 0.1


class Wire(Protocol):
    """One socket's way out. Neither call waits."""

    def write(self, *frames: bytes) -> None: ...

    def hang_up(self, code: int, reason: str = "") -> None: ...


class Watcher:
    __slots__ = ("grant", "held", "wants_others", "wire")

    def __init__(self, wire: Wire, grant: Granted, wants_others: bool) -> None:
        self.wire, self.grant, self.wants_others = wire, grant, wants_others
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
        self.menu: Menu | None = None
        self.barred = self.others = b""
        self.watchers: list[Watcher] = []
        self.wants_others = False

    def tell_menu(self, menu: Menu) -> tuple[bytes, ...]:
        known, self.menu, self.barred = self.barred, menu, encode(menu.barred)
        if known == self.barred:
            return b',"offers":', *menu.offers_as_json()
        return b',"offers":', *menu.offers_as_json(), b',"barred":', self.barred

    def tell_others(self, others: bytes) -> bytes:
        known, self.others = self.others, others
        return b"" if others == known else others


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


def _others(game: Game, seat: Seat | None, shared: dict[Seat, bytes]) -> bytes:
    """What a seat may answer for the others. `shared` keeps their menus for one state of the game."""
    menus = []
    for player in () if seat is None else game.history.ledger.players:
        if player.seat == seat or player.bot:
            continue
        if player.seat not in shared:
            menu = game.shared_menu(player.seat)
            entry = b"[%d,%b,%b]" % (player.seat, b"".join(menu.offers_as_json()), encode(menu.barred))
            shared[player.seat] = entry if menu.offers else b""
        menus.append(shared[player.seat])
    return b',"others":[%b]' % b",".join(filter(None, menus))


class Feed:
    """Every call must be given a game with no uncommitted line in it."""

    def __init__(self) -> None:
        self.seq = 0
        self._audiences: dict[Seat | None, _Audience] = {}
        self._awaited: list[Awaited] | None = None
        self._outlook: Outlook | None = None
        self._crowd_timer: asyncio.Handle | None = None
        self._presence_timer: asyncio.Handle | None = None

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
        history, seat = game.history, watcher.grant.seat
        side = history.ledger.side_of(seat)
        if not self._audiences:
            self._awaited, self._outlook = game.awaited(), game.outlook()
        audience = self._audiences.get(seat) or _Audience(view_of(history, side))
        audience.barred = b""
        menu = audience.tell_menu(NO_MENU if seat is None else game.menu(seat))
        if watcher.wants_others:
            audience.wants_others, audience.others = True, _others(game, seat, {})
        first = {"view": audience.view, "now": now, "awaited": self._awaited, "outlook": self._outlook}
        update = b"%b%b,%b%b%b}" % (
            _opening(history, after),
            _secrets(history, side, after),
            encode(first if seat is None else first | {"seat": seat})[1:-1],
            b"".join(menu),
            audience.others,
        )
        self._audiences[seat] = audience
        audience.watchers.append(watcher)
        watcher.send(update)
        watcher.send(self._presence())
        self._tell_presence_soon()

    def remove(self, watcher: Watcher) -> None:
        audience = self._audiences.get(watcher.grant.seat)
        if audience and watcher in audience.watchers:
            audience.watchers.remove(watcher)
            if not any(other.wants_others for other in audience.watchers):
                audience.wants_others, audience.others = False, b""
            if not audience.watchers:
                del self._audiences[watcher.grant.seat]
            self._tell_presence_soon()

    def publish(self, game: Game) -> None:
        history = game.history
        after, self.seq = self.seq, history.seq
        if after == self.seq or not self._audiences:
            return
        opening = _opening(history, after) + self._common_news(game)
        has_secrets = bool(history.plain_texts) and Sealed in map(type, history.events[after:])
        is_hidden, menus = history.has_hidden_state, game.menus()
        shared: dict[Seat, bytes] = {}
        steps: dict[Side | None, _Step] = {}
        for seat, audience in list(self._audiences.items()):
            eyes = history.ledger.side_of(seat) if is_hidden else None
            step = steps.get(eyes)
            # Audiences that were shown equal views share one object, and then one patch.
            if step is None or step.before is not audience.view:
                step = steps[eyes] = _step(audience.view, step.after if step else view_of(history, eyes))
            audience.view = step.after
            parts = [opening, step.patch]
            if has_secrets:
                parts.append(_secrets(history, history.ledger.side_of(seat), after))
            # What has stayed is the very same objects, which makes comparing quick.
            if seat is not None and (menu := menus.get(seat) or game.menu(seat)) != audience.menu:
                parts += audience.tell_menu(menu)
            if audience.wants_others:
                parts.append(audience.tell_others(_others(game, seat, shared)))
            parts.append(b"}")
            frame = b"".join(parts)
            if seat is None and len(audience.watchers) > CROWD:
                self._hold_for_crowd(frame, audience.watchers)
            else:
                for watcher in audience.watchers:
                    watcher.send(frame)

    def _common_news(self, game: Game) -> bytes:
        awaited, outlook, news = game.awaited(), game.outlook(), b""
        if awaited != self._awaited:
            news += b',"awaited":%b' % encode(awaited)
        if outlook != self._outlook:
            news += b',"outlook":%b' % encode(outlook)
        self._awaited, self._outlook = awaited, outlook
        return news

    def relay(self, frame: bytes, sender: Watcher | None = None) -> None:
        for seat, audience in self._audiences.items():
            if seat is None and len(audience.watchers) > CROWD:
                self._hold_for_crowd(frame, [w for w in audience.watchers if w is not sender])
                continue
            for watcher in audience.watchers:
                if watcher is not sender:
                    watcher.send(frame)

    def _hold_for_crowd(self, frame: bytes, watchers: list[Watcher]) -> None:
        for watcher in watchers:
            watcher.held.append(frame)
        if self._crowd_timer is None:
            self._crowd_timer = asyncio.get_running_loop().call_later(CROWD_SECONDS, self._serve_crowd)

    def _serve_crowd(self, waiting: deque[Watcher] | None = None) -> None:
        if waiting is None:
            self._crowd_timer = None
            waiting = deque(self._audiences[None].watchers if None in self._audiences else ())
        for _ in range(min(CROWD, len(waiting))):
            waiting.popleft().flush()
        if waiting:
            asyncio.get_running_loop().call_soon(self._serve_crowd, waiting)

    def _presence(self) -> bytes:
        return encode(
            Presence(sorted(seat for seat in self._audiences if seat is not None), self.count(None))
        )

    def _tell_presence_soon(self) -> None:
        # Gathered, or a crowd that arrives together would cost its own square.
        if self._presence_timer is None:
            self._presence_timer = asyncio.get_running_loop().call_later(CROWD_SECONDS, self._tell_presence)

    def _tell_presence(self) -> None:
        self._presence_timer = None
        self.relay(self._presence())
