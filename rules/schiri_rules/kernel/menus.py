"""The one list of what a seat may do. It feeds the buttons, the gate and the bots."""

from itertools import chain

from msgspec.structs import replace

from schiri_events.values import UMPIRE, Seat, Side
from schiri_projections.ledger import Ledger, Player
from schiri_projections.table import Table

from .asides import CHAT_OFFER, aside_offers, passing_offers
from .lobby import ADD_BOT_OFFER, lobby_offers
from .menu import NO_ASIDES, NO_MENU, Asides, Awaited, Listing, Menu
from .offers import Offer
from .runner import Runner
from .settings import ACT_FOR_OTHERS

_NO_INPUT = 0, 0
_LOBBY_ASIDES = Asides.of([CHAT_OFFER]), NO_ASIDES


class Menus:
    """Call `forget` whenever the game has changed."""

    def __init__(self, runner: Runner) -> None:
        self._runner, self._history = runner, runner.history
        self._menus: dict[Seat, Menu] = {}
        self._awaited: list[Awaited] = []
        # These outlast `forget`. Most of a menu stays as it was, and then its JSON is not made again.
        self._listings: dict[tuple[Side, Side | None], tuple[object, Listing]] = {}
        self._grounds: object = None
        self._lasting_asides: dict[Seat, Asides] = {}
        self._asides: dict[Seat, tuple[object, tuple[Asides, Asides]]] = {}

    def forget(self) -> None:
        self._menus = {}

    def all(self) -> dict[Seat, Menu]:
        return self._menus or self._make()

    def of(self, seat: Seat) -> Menu:
        menus = self._menus or self._make()
        if seat == UMPIRE and seat not in menus:
            menus[seat] = Menu(*self._asides_of(seat))
        return menus[seat]

    def awaited(self) -> list[Awaited]:
        if not self._menus:
            self._make()
        return self._awaited

    def _make(self) -> dict[Seat, Menu]:
        table, ledger = self._history.table, self._history.ledger
        seating = ledger.started, ledger.players, ledger.motions, ledger.claims, ledger.rewinds
        grounds = seating, table.result, table.settings, len(table.pieces)
        if grounds != self._grounds:
            self._grounds, self._lasting_asides, self._asides = grounds, {}, {}
            if table.result:
                self._listings = {}
        motion = None if table.result else ledger.open_motion
        # Once there has been a motion, whether a seat may ask for a takeback depends on what followed it.
        occasion = bool(table.awaiting), self._history.seq if ledger.motions else 0
        menus: dict[Seat, Menu] = {}
        awaited: list[Awaited] = []
        listings: dict[Side, Listing] = {}
        for player in ledger.players:
            seat, side = player.seat, player.side
            latest = table.last_input.get(seat, _NO_INPUT)
            known = self._asides.get(seat)
            if known is None or known[0] != (latest, occasion):
                known = self._asides[seat] = (latest, occasion), self._asides_of(seat)
            if motion or table.result or player.left:
                menus[seat] = Menu(*known[1])
            elif table.awaiting or not ledger.started:
                asked = self._asked(player, table, ledger)
                menus[seat] = Menu(*known[1], asked)
                if asked and not asked[0].aside:
                    awaited.append(self._awaiting(seat, asked[0]))
            elif side in table.out:
                menus[seat] = Menu(*known[1])
            else:
                listing = listings.get(side) or listings.setdefault(side, self._listing(side))
                if ledger.claims:
                    teammates = set(ledger.seats_of(side)) - {seat}
                    listing = listing.without({p for p, by in ledger.claims.items() if by in teammates})
                # An id names the seat's last input and the latest rewind, so a second tap is stale and
                # others may act meanwhile. Unless it is an aside's, it also names the phase.
                own_moment = f"@{latest[0]}.{ledger.rewinds}" if listing.offers else ""
                moment = ""
                if listing.is_awaited:
                    moment = f"@{max(table.phase_line, latest[0])}.{ledger.rewinds}"
                    awaited.append(Awaited(seat))
                menus[seat] = Menu(*known[1], (), listing, moment, own_moment)
        if motion:
            gone = [player.seat for player in ledger.players if player.left]
            awaited = [Awaited(seat, "kernel.vote") for seat in motion.undecided() if seat not in gone]
        self._menus, self._awaited = menus, awaited
        return menus

    def _asides_of(self, seat: Seat) -> tuple[Asides, Asides]:
        ledger = self._history.ledger
        if not ledger.started:
            return _LOBBY_ASIDES
        lasting = self._lasting_asides.get(seat)
        if lasting is None:
            offers = list(aside_offers(self._runner, seat))
            if seat != UMPIRE and not all(player.taken for player in ledger.players):
                offers.append(ADD_BOT_OFFER)
            lasting = self._lasting_asides[seat] = Asides.of(offers)
        return lasting, Asides.of(passing_offers(self._history, seat))

    def _asked(self, player: Player, table: Table, ledger: Ledger) -> list[Offer]:
        """The running action's question, or the lobby's offers. One that is no aside comes first."""
        if table.awaiting:
            question = self._runner.question_for(player.side)
            if question is None:
                return []
            name = f"{question.offer.kind}@{table.question}.{ledger.rewinds}"
            return [replace(question.offer, id=name, previews=question.preview is not None)]
        anchor = max(table.phase_line, table.last_input.get(player.seat, _NO_INPUT)[0])
        lobby = lobby_offers(self._runner, player) if player.taken else ()
        return [offer if offer.id else replace(offer, id=f"{offer.kind}@{anchor}") for offer in lobby]

    def _awaiting(self, seat: Seat, offer: Offer) -> Awaited:
        if offer.private or offer.sealed or self._history.has_hidden_state:
            return Awaited(seat, None if offer.args else offer.kind)
        return Awaited(seat, offer.kind, offer.subject, offer.args)

    def _listing(self, side: Side) -> Listing:
        situation = self._runner.situation(side)
        lists, key = situation.lists(side), (side, situation.table.active)
        known = self._listings.get(key)
        if known is None or known[0] != lists:
            known = self._listings[key] = (
                lists,
                Listing.of(chain.from_iterable(lists), situation.rules.previewers),
            )
        return known[1]

    def shared(self, seat: Seat) -> Menu:
        """The part of a seat's menu that another may answer for it."""
        history = self._history
        if not (history.ledger.started and history.table.settings.get(ACT_FOR_OTHERS)):
            return NO_MENU
        if history.has_hidden_state and history.header.mode == "screen":
            return NO_MENU
        menu = self.of(seat)
        asked = [offer for offer in menu.asked if not (offer.private or offer.sealed)]
        listing = menu.listing.shared_offers if history.has_hidden_state else menu.listing.shared
        return Menu(NO_ASIDES, NO_ASIDES, asked, listing, menu.moment, menu.own_moment)
