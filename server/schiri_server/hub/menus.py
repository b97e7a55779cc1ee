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

Shared = dict[bool, dict[Seat, bytes]]
"""Each seat's entry in `others`, brief or not, for one state of the game."""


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


def _entries(game: Game, brief: bool) -> dict[Seat, bytes]:
    """A brief socket also learns of seats with no offer just now, since they may have asides."""
    entries = {}
    for player in game.history.ledger.players if game.shares_menus else ():
        if not player.bot:
            menu, _ = _menu(game, game.shared_menu, player.seat, brief)
            if menu.offers or brief:
                entries[player.seat] = encode((player.seat, menu.offers, menu.barred))
    return entries


class Told:
    """What a seat's sockets of one kind, brief or not, were last told of offers."""

    def __init__(self, seat: Seat | None, brief: bool, wants_others: bool) -> None:
        self._seat, self._brief, self.wants_others = seat, brief, wants_others
        self._offers = self._barred = b""
        self._others: bytes | None = None
        self._paused: bool | None = None

    def news(self, game: Game, shared: Shared) -> bytes:
        """The fields of an update that have changed."""
        seat, brief, news = self._seat, self._brief, b""
        menu = NO_MENU if seat is None else _menu(game, game.menu, seat, brief)[0]
        if (offers := encode(menu.offers)) != self._offers:
            self._offers = offers
            news += b',"offers":' + offers
        if brief:
            paused = bool(game.history.table.awaiting or game.history.ledger.open_motion)
            if paused != self._paused:
                self._paused = paused
                news += b',"paused":' + encode(paused)
        elif (barred := encode(menu.barred)) != self._barred:
            self._barred = barred
            news += b',"barred":' + barred
        if self.wants_others and (others := self._list_others(game, shared)) != self._others:
            self._others = others
            news += b',"others":[%b]' % others
        return news

    def _list_others(self, game: Game, shared: Shared) -> bytes:
        if self._seat is None:
            return b""
        if self._brief not in shared:
            shared[self._brief] = _entries(game, self._brief)
        return b",".join([entry for seat, entry in shared[self._brief].items() if seat != self._seat])
