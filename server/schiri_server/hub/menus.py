"""What sockets are told of offers: in updates, briefly or in full, and on request."""

import logging
from collections.abc import Callable

from msgspec.json import encode

from schiri_events.values import Seat
from schiri_projections.lazy import lazy
from schiri_rules.kernel.engine.menus import NO_MENU, Menu
from schiri_rules.kernel.engine.seats import SEATS
from schiri_rules.kernel.game import Game, RuleError
from schiri_rules.kernel.offers import Refusal

from ..messages import AskMenu, Listed
from ..process import metrics

log = logging.getLogger("schiri.game")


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
        if question.if_awaited and seat not in [each.seat for each in game.awaited()]:
            return Listed(question.id, game.history.seq, game.kernel_menu(seat).offers, [], kernel_only=True)
        menu, is_brief = _menu(game, game.menu, seat, brief=False)
    elif 1 <= other <= len(game.history.ledger.players):
        menu, is_brief = _menu(game, game.shared_menu, other, brief=False)
    else:
        raise Refusal(SEATS, f"{SEATS}.empty")
    return Listed(question.id, game.history.seq, menu.offers, menu.barred, incomplete=is_brief)


class Offered:
    """One state's offers for the brief sockets, or for the others."""

    def __init__(self, game: Game, brief: bool) -> None:
        self._game, self.brief = game, brief
        self._brief_menus = game.brief_menus()
        self.paused = bool(game.history.table.awaiting or game.history.ledger.open_motion)

    def menu(self, seat: Seat | None) -> Menu:
        if seat is None:
            return NO_MENU
        if self.brief:
            return self._brief_menus.get(seat, NO_MENU)
        return _menu(self._game, self._game.menu, seat, brief=False)[0]

    @lazy
    def shared(self) -> dict[Seat, bytes]:
        """For `others`. A brief socket also learns of seats with no offer, which may have asides."""
        game = self._game
        menus = game.brief_shared_menus()
        if not self.brief:
            whole = {seat: _menu(game, game.shared_menu, seat, brief=False)[0] for seat in menus}
            menus = {seat: menu for seat, menu in whole.items() if menu.offers}
        return {seat: encode((seat, menu.offers, menu.barred)) for seat, menu in menus.items()}


class Told:
    """What a seat's sockets of one kind, brief or not, were last told of offers."""

    def __init__(self, seat: Seat | None, wants_others: bool) -> None:
        self._seat, self.wants_others = seat, wants_others
        self._offers = self._barred = b""
        self._others: bytes | None = None
        self._paused: bool | None = None

    def news(self, offered: Offered) -> bytes:
        """The fields of an update that have changed."""
        menu, news = offered.menu(self._seat), b""
        if (offers := encode(menu.offers)) != self._offers:
            self._offers = offers
            news += b',"offers":' + offers
        if offered.brief:
            if offered.paused != self._paused:
                self._paused = offered.paused
                news += b',"paused":' + encode(offered.paused)
        elif (barred := encode(menu.barred)) != self._barred:
            self._barred = barred
            news += b',"barred":' + barred
        if self.wants_others:
            entries = {} if self._seat is None else offered.shared
            others = b",".join([entries[seat] for seat in entries if seat != self._seat])
            if others != self._others:
                self._others = others
                news += b',"others":[%b]' % others
        return news
