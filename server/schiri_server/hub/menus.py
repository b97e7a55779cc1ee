"""What sockets are told of offers: in updates, briefly or in full, and on request."""

import logging
from collections.abc import Callable

from msgspec.json import encode

from schiri_events.values import Seat
from schiri_rules.kernel.engine.menus import NO_MENU, Menu
from schiri_rules.kernel.engine.seats import SEATS
from schiri_rules.kernel.game import Game, RuleError
from schiri_rules.kernel.offers import Refusal

from ..messages import AskMenu, Listed
from ..process import metrics

log = logging.getLogger("schiri.game")

Shared = dict[tuple[Seat, bool], bytes]
"""The entries of `others`, brief or not, for one state of the game."""


def _menu(game: Game, menu_of: Callable[[Seat, bool], Menu], seat: Seat, brief: bool) -> tuple[Menu, bool]:
    """The menu, and whether it is brief. A fault in a rule's asides must not stop the game."""
    if not brief:
        try:
            return menu_of(seat, False), False
        except RuleError:
            metrics.ERRORS.inc()
            log.exception("a rule could not list its asides", extra={"game": game.history.ledger.game})
    return menu_of(seat, True), True


def answer_menu(game: Game, seat: Seat | None, question: AskMenu) -> Listed:
    other = question.acting_for
    if seat is None:
        menu, is_brief = NO_MENU, False
    elif other is None or other == seat:
        menu, is_brief = _menu(game, game.menu, seat, brief=False)
    elif 1 <= other <= len(game.history.ledger.players):
        menu, is_brief = _menu(game, game.shared_menu, other, brief=False)
    else:
        raise Refusal(SEATS, f"{SEATS}.empty")
    return Listed(question.id, game.history.seq, menu.offers, menu.barred, incomplete=is_brief)


class Told:
    """What a seat's sockets of one kind, brief or not, were last told of offers."""

    def __init__(self, seat: Seat | None, brief: bool, wants_others: bool) -> None:
        self._seat, self._brief, self.wants_others = seat, brief, wants_others
        self._menu: Menu | None = None
        self._barred = self._others = b""
        self._paused: bool | None = None

    def news(self, game: Game, shared: Shared) -> bytes:
        """The fields of an update that have changed."""
        menu = NO_MENU if self._seat is None else _menu(game, game.menu, self._seat, self._brief)[0]
        parts: list[bytes] = []
        if menu != self._menu:
            self._menu = menu
            parts += b',"offers":', *menu.offers_as_json()
            if not self._brief and (barred := encode(menu.barred)) != self._barred:
                self._barred = barred
                parts += b',"barred":', barred
        if self._brief:
            paused = bool(game.history.table.awaiting or game.history.ledger.open_motion)
            if paused != self._paused:
                self._paused = paused
                parts += b',"paused":', encode(paused)
        if self.wants_others and (others := self._list_others(game, shared)) != self._others:
            self._others = others
            parts.append(others)
        return b"".join(parts)

    def _list_others(self, game: Game, shared: Shared) -> bytes:
        entries = []
        for player in () if self._seat is None else game.history.ledger.players:
            if player.seat != self._seat and not player.bot:
                key = player.seat, self._brief
                if key not in shared:
                    shared[key] = self._entry(game, player.seat)
                entries.append(shared[key])
        return b',"others":[%b]' % b",".join(filter(None, entries))

    def _entry(self, game: Game, seat: Seat) -> bytes:
        """A brief socket also learns of seats with no offer just now, since they may have asides."""
        menu, _ = _menu(game, game.shared_menu, seat, self._brief)
        if menu.offers or (self._brief and menu is not NO_MENU):
            return b"[%d,%b,%b]" % (seat, b"".join(menu.offers_as_json()), encode(menu.barred))
        return b""
