"""The one list of what a seat may do. It feeds the buttons, the gate and the bots."""

from collections.abc import Mapping
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from schiri_events.values import UMPIRE, Frozen, PieceId, Seat, Side, Value
from schiri_events.vocabulary import encode
from schiri_projections.ledger import Player
from schiri_projections.table import Table

from ..disputes.out_of_turn import CHAT_OFFER, aside_offers, passing_offers
from ..offers import Barred, Offer
from ..rulebook import Lister
from ..settings import acting_for_others
from .lobby import lobby_offers
from .runner import Runner
from .seats import ADD_BOT_OFFER


class Menu(Struct, frozen=True):
    offers: list[Offer] = []
    barred: list[Barred] = []

    def find(self, offer_id: str) -> Offer | None:
        return next((offer for offer in self.offers if offer.id == offer_id), None)

    def offers_as_json(self) -> tuple[bytes, ...]:
        return (encode(self.offers),)


NO_MENU = Menu()
Entries = dict[Side, dict[Lister, list[Offer | Barred]]]
_IS_TAKEN = attrgetter("taken")


class Awaited(Frozen, frozen=True):
    """A seat that the game waits for. For a question, `kind` and `args` say what it has been asked."""

    seat: Seat
    kind: str | None = None
    subject: PieceId | None = None
    args: dict[str, Value] = {}


def _last_input(table: Table, seat: Seat) -> int:
    return table.last_input.get(seat, (0, 0))[0]


class Menus:
    """The menus of one state of the game, each made when it is first asked for.

    A brief menu has only what carries play on, and spares the rules the listing of their asides. In the lobby
    and after the end it is the whole menu. Call `forget` whenever the game has changed.
    """

    def __init__(self, runner: Runner) -> None:
        self._runner, self._history = runner, runner.history
        self._for_others = acting_for_others(runner.history.header.mode)
        self.forget()

    def forget(self) -> None:
        self._brief: Mapping[Seat, Menu] | None = None
        self._brief_parts: dict[Seat, Menu] = {}
        self._brief_entries: Entries = {}
        self._awaited: list[Awaited] | None = None
        self.forget_whole()

    def forget_whole(self) -> None:
        self._whole_parts: dict[Seat, Menu] = {}
        self._whole_entries: Entries = {}

    def brief(self) -> Mapping[Seat, Menu]:
        """Those of all seats, the umpire's too."""
        if self._brief is None:
            table, ledger = self._history.table, self._history.ledger
            menus = self._brief_parts = {UMPIRE: NO_MENU}
            is_held = table.result or ledger.open_motion
            for player in ledger.players:
                menus[player.seat] = NO_MENU if is_held else self._part_of(player, table, brief=True)
            if is_held or not ledger.started:
                menus = {seat: self._with_the_kernels(part, seat, True) for seat, part in menus.items()}
            self._brief = menus
        return self._brief

    def of(self, seat: Seat, brief: bool = False) -> Menu:
        return self.brief()[seat] if brief else self._with_the_kernels(self._whole_part(seat), seat, False)

    def _with_the_kernels(self, part: Menu, seat: Seat, brief: bool) -> Menu:
        return Menu(part.offers + self.out_of_turn(seat, brief), part.barred)

    @property
    def are_shared(self) -> bool:
        """Whether one seat may answer for another."""
        history = self._history
        if not (history.ledger.started and self._for_others.of(history.table)):
            return False
        return not (history.has_hidden_state and history.header.mode == "screen")

    def shared(self, seat: Seat, brief: bool = False) -> Menu:
        """The part of a seat's menu that another may answer for it, if menus are shared."""
        self.brief()
        menu = self._brief_parts[seat] if brief else self._whole_part(seat)
        offers = [offer for offer in menu.offers if not (offer.private or offer.sealed)]
        return Menu(offers, [] if menu.barred and self._history.has_hidden_state else menu.barred)

    def awaited(self) -> list[Awaited]:
        if self._awaited is None:
            self._awaited = self._find_awaited()
        return self._awaited

    def _find_awaited(self) -> list[Awaited]:
        table, ledger = self._history.table, self._history.ledger
        if motion := ledger.open_motion:
            gone = [player.seat for player in ledger.players if player.left]
            return [Awaited(seat, "kernel.vote") for seat in motion.undecided() if seat not in gone]
        is_asked = table.awaiting or not ledger.started
        return [
            self._awaiting(seat, menu.offers[0]) if is_asked else Awaited(seat)
            for seat, menu in ({} if table.result else self.brief()).items()
            if menu.offers and not menu.offers[0].aside
        ]

    def _awaiting(self, seat: Seat, offer: Offer) -> Awaited:
        if offer.private or offer.sealed or self._history.has_hidden_state:
            return Awaited(seat, None if offer.args else offer.kind)
        return Awaited(seat, offer.kind, offer.subject, offer.args)

    def _whole_part(self, seat: Seat) -> Menu:
        table, ledger = self._history.table, self._history.ledger
        if seat == UMPIRE or table.result or ledger.open_motion:
            return NO_MENU
        if seat not in self._whole_parts:
            self._whole_parts[seat] = self._part_of(ledger.players[seat - 1], table, brief=False)
        return self._whole_parts[seat]

    def _part_of(self, player: Player, table: Table, brief: bool) -> Menu:
        """The lobby's offers, the running action's question, or what the rules list."""
        ledger = self._history.ledger
        if player.left:
            return NO_MENU
        if not ledger.started:
            offers = lobby_offers(self._runner, player) if player.taken else ()
            moment = max(table.phase_line, _last_input(table, player.seat))
            return Menu([o if o.id else replace(o, id=f"{o.kind}@{moment}") for o in offers])
        if not table.awaiting:
            entries = [] if player.side in table.out else self._entries_of(player.side, brief)
            return self._listed(entries, player, brief) if entries else NO_MENU
        if question := self._runner.question_for(player.side):
            name = f"{question.offer.kind}@{table.question}.{ledger.rewinds}"
            return Menu(
                [replace(question.offer, id=name, previews=question.preview is not None)],
                [] if brief else list(question.barred),
            )
        return NO_MENU

    def _entries_of(self, side: Side, brief: bool) -> list[Offer | Barred]:
        """Each lister is called once for a side, however many of its menus are asked for."""
        situation, entries = self._runner.situation(side), []
        listed = self._brief_entries.setdefault(side, {})
        if not brief:
            listed = self._whole_entries.setdefault(side, listed.copy())
        for lister in situation.listers(side, not brief):
            if lister not in listed:
                listed[lister] = situation.entries(lister, side)
            entries += listed[lister]
        return entries

    def _listed(self, entries: list[Offer | Barred], player: Player, brief: bool) -> Menu:
        """An id names the seat's last input and the latest rewind.

        So a second tap is stale, while other seats may act in between. Unless the offer is an aside, its id
        also ends with the phase.
        """
        table, ledger = self._history.table, self._history.ledger
        if ledger.claims:
            teammates = set(ledger.seats_of(player.side)) - {player.seat}
            entries = [entry for entry in entries if ledger.claims.get(entry.subject or "") not in teammates]
        last, previewers = _last_input(table, player.seat), self._runner.rules.previewers
        of_asides = f"@{last}.{ledger.rewinds}"
        of_others = f"@{max(last, table.phase_line)}.{ledger.rewinds}"
        offers = [
            replace(o, id=o.name + (of_asides if o.aside else of_others), previews=o.kind in previewers)
            for o in entries
            if isinstance(o, Offer) and not (brief and o.aside)
        ]
        is_all = brief or len(offers) == len(entries)
        return Menu(offers, [] if is_all else [entry for entry in entries if isinstance(entry, Barred)])

    def out_of_turn(self, seat: Seat, brief: bool) -> list[Offer]:
        table, ledger = self._history.table, self._history.ledger
        if not ledger.started:
            return [CHAT_OFFER]
        if brief and not table.result:
            return [o for o in aside_offers(self._runner, seat) if not o.aside] if ledger.open_motion else []
        offers = [*passing_offers(self._history, seat), *aside_offers(self._runner, seat)]
        has_room = seat != UMPIRE and not ledger.terms and not all(map(_IS_TAKEN, ledger.players))
        return [*offers, ADD_BOT_OFFER] if has_room else offers
