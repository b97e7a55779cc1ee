"""What a game's sockets are sent. Each part of an update is encoded once, and only if it has changed."""

import asyncio
from collections import deque
from typing import Protocol

import msgspec
from msgspec import Raw

from schiri_events.proceedings import Sealed
from schiri_events.seals import SALT_LENGTH
from schiri_events.store.annex import Granted
from schiri_events.values import Seat, Side
from schiri_projections.history import History
from schiri_projections.view import View, patch_between, view_of
from schiri_rules.kernel.game import Game
from schiri_rules.kernel.menu import Menu

from ..messages import Presence

encode = msgspec.json.Encoder().encode

CROWD = 8
"""More spectators than this are served after the players, a few at a time."""
CROWD_SECONDS = 0.1

Fields = dict[bytes, bytes]
_NO_MENU = Menu([], [])


class Wire(Protocol):
    """One socket's way out. Neither call waits."""

    def write(self, *frames: bytes) -> None: ...

    def hang_up(self, code: int, reason: str = "") -> None: ...


class Watcher:
    __slots__ = ("grant", "held", "wants_others", "wire")

    def __init__(self, wire: Wire, grant: Granted, wants_others: bool) -> None:
        self.wire, self.grant, self.wants_others = wire, grant, wants_others
        self.held: list[bytes] = []

    def send(self, *frames: bytes) -> None:
        if self.held:
            frames, self.held = (*self.held, *frames), []
        if frames:
            self.wire.write(*frames)


class _Audience:
    """The sockets of one seat, or all spectators, and what they were last told."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.menu: Menu | None = None
        self.fields: Fields = {}
        self.watchers: list[Watcher] = []


def _join(fields: Fields, known: Fields) -> bytes:
    return b"".join(
        [b',"%b":%b' % (name, value) for name, value in fields.items() if known.get(name) != value]
    )


def _opening(history: History, after: int) -> bytes:
    return b'{"type":"update","seq":%d,"head":"%b","ended":%b,"events":[%b]' % (
        history.seq,
        history.head.encode(),
        b"false" if history.table.result is None else b"true",
        b",".join([line.data for line in history.lines[after:]]),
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


def _common_fields(game: Game) -> Fields:
    return {b"awaited": encode(game.awaited()), b"outlook": encode(game.outlook())}


class _Menus:
    """Good for one state of the game."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._shared: dict[Seat, bytes] = {}

    def fields(self, seat: Seat | None, audience: _Audience, watchers: list[Watcher]) -> Fields:
        menu = _NO_MENU if seat is None else self._game.menu(seat)
        if menu is audience.menu:
            fields = {name: audience.fields[name] for name in (b"offers", b"barred")}
        else:
            fields, audience.menu = {b"offers": encode(menu.offers), b"barred": encode(menu.barred)}, menu
        if any(watcher.wants_others for watcher in watchers):
            players = () if seat is None else self._game.history.ledger.players
            menus = (self._of(player.seat) for player in players if player.seat != seat and not player.bot)
            fields[b"others"] = b"[%b]" % b",".join(filter(None, menus))
        return fields

    def _of(self, other: Seat) -> bytes:
        if other not in self._shared:
            menu = self._game.shared_menu(other)
            self._shared[other] = encode((other, *menu)) if menu.offers else b""
        return self._shared[other]


class Feed:
    """Every call must be given a game with no uncommitted line in it."""

    def __init__(self) -> None:
        self.seq = 0
        self._audiences: dict[Seat | None, _Audience] = {}
        self._common: Fields = {}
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
            self._common = _common_fields(game)
        audience = self._audiences.get(seat) or _Audience(view_of(history, side))
        audience.fields |= _Menus(game).fields(seat, audience, [watcher])
        first = {b"view": encode(audience.view), b"now": b"%d" % now}
        if seat is not None:
            first[b"seat"] = b"%d" % seat
        fields = _join(first | self._common | audience.fields, {})
        update = b"%b%b%b}" % (_opening(history, after), _secrets(history, side, after), fields)
        self._audiences[seat] = audience
        audience.watchers.append(watcher)
        watcher.send(update, self._presence())
        self._tell_presence_soon()

    def remove(self, watcher: Watcher) -> None:
        audience = self._audiences.get(watcher.grant.seat)
        if audience and watcher in audience.watchers:
            audience.watchers.remove(watcher)
            if not audience.watchers:
                del self._audiences[watcher.grant.seat]
            self._tell_presence_soon()

    def publish(self, game: Game, sender: Watcher | None = None) -> None:
        """The sender's update is held back, to leave in one packet with the answer to its action."""
        history = game.history
        after, self.seq = self.seq, history.seq
        if after == history.seq or not self._audiences:
            return
        common = _common_fields(game)
        opening = _opening(history, after) + _join(common, self._common)
        self._common, menus = common, _Menus(game)
        views: dict[Side | None, View] = {}
        patches: dict[tuple[int, int], tuple[View, bytes]] = {}
        for seat, audience in list(self._audiences.items()):
            side = history.ledger.side_of(seat)
            eyes = side if history.has_hidden_state else None
            if eyes not in views:
                views[eyes] = view_of(history, eyes)
            step = id(audience.view), id(views[eyes])
            if step not in patches:
                patch = patch_between(audience.view, views[eyes])
                patches[step] = audience.view, b',"patch":%b' % encode(patch) if patch else b""
            fields = menus.fields(seat, audience, audience.watchers)
            parts = opening, patches[step][1], _secrets(history, side, after), _join(fields, audience.fields)
            audience.view, audience.fields = views[eyes], fields
            self._send(seat, b"%b%b%b%b}" % parts, sender)

    def relay(self, frame: bytes, sender: Watcher | None = None) -> None:
        for seat, audience in self._audiences.items():
            if seat is None and len(audience.watchers) > CROWD:
                self._hold_for_crowd(frame, [w for w in audience.watchers if w is not sender])
                continue
            for watcher in audience.watchers:
                if watcher is not sender:
                    watcher.send(frame)

    def _send(self, seat: Seat | None, frame: bytes, sender: Watcher | None) -> None:
        watchers = self._audiences[seat].watchers
        if seat is None and len(watchers) > CROWD:
            return self._hold_for_crowd(frame, watchers)
        for watcher in watchers:
            if watcher is sender:
                watcher.held.append(frame)
            else:
                watcher.send(frame)
        return None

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
            waiting.popleft().send()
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
