"""The one list of what a seat may do. It feeds the buttons, the gate and the bots."""

from msgspec.structs import replace

from schiri_events.values import UMPIRE, Seat, Side
from schiri_projections.ledger import Player

from .asides import CHAT_OFFER, aside_offers, passing_offers
from .lobby import ADD_BOT_OFFER, lobby_offers
from .menu import NO_MENU, Awaited, Menu
from .offers import Barred, Offer
from .runner import Runner
from .settings import ACT_FOR_OTHERS


class Menus:
    """Call `forget` whenever the game has changed."""

    def __init__(self, runner: Runner) -> None:
        self._runner, self._history = runner, runner.history
        self._asides: dict[Seat, tuple[object, list[Offer]]] = {}
        self.forget()

    def forget(self) -> None:
        self._listed: dict[Side, tuple[list[Offer], list[Barred]]] = {}
        self._flows: dict[Seat, Menu] = {}
        self._menus: dict[Seat, Menu] = {}
        self._awaited: list[Awaited] | None = None

    def of(self, seat: Seat) -> Menu:
        menu = self._menus.get(seat)
        if menu is None:
            flow = self.flow(seat)
            named = [*flow.named, *passing_offers(self._history, seat), *self._lasting_asides(seat)]
            menu = self._menus[seat] = Menu(named, flow.listed, flow.barred, flow.moment, flow.previewed)
        return menu

    def _lasting_asides(self, seat: Seat) -> list[Offer]:
        table, ledger = self._history.table, self._history.ledger
        seating = ledger.started, ledger.players, ledger.motions, ledger.claims
        grounds = seating, table.result, table.settings, len(table.pieces)
        known = self._asides.get(seat)
        if known is None or known[0] != grounds:
            offers = list(aside_offers(self._runner, seat)) if ledger.started else [CHAT_OFFER]
            if ledger.started and seat != UMPIRE and not all(player.taken for player in ledger.players):
                offers.append(ADD_BOT_OFFER)
            known = self._asides[seat] = grounds, offers
        return known[1]

    def flow(self, seat: Seat) -> Menu:
        """What the lobby, the running action or the rules offer."""
        flow = self._flows.get(seat)
        if flow is None:
            ledger = self._history.ledger
            player = ledger.players[seat - 1] if seat != UMPIRE else None
            if player is None or player.left or self._history.table.result or ledger.open_motion:
                flow = NO_MENU
            else:
                flow = self._flow(player)
            self._flows[seat] = flow
        return flow

    def _flow(self, player: Player) -> Menu:
        runner, table, ledger = self._runner, self._history.table, self._history.ledger
        # An id names the question and the latest rewind, so it outlasts whatever other seats do meanwhile.
        if table.awaiting:
            question = runner.question_for(player.side)
            if question is None:
                return NO_MENU
            name = f"{question.offer.kind}@{table.question}.{ledger.rewinds}"
            return Menu([replace(question.offer, id=name, previews=question.preview is not None)])
        anchor = max(table.phase_line, table.last_input.get(player.seat, (0, 0))[0])
        if not ledger.started:
            lobby = lobby_offers(runner, player) if player.taken else ()
            return Menu(
                [offer if offer.id else replace(offer, id=f"{offer.kind}@{anchor}") for offer in lobby]
            )
        if player.side in table.out:
            return NO_MENU
        offers, barred = self._listed.get(player.side) or self._list(player.side)
        if ledger.claims:
            teammates = set(ledger.seats_of(player.side)) - {player.seat}
            theirs = {piece for piece, seat in ledger.claims.items() if seat in teammates}
            offers = [offer for offer in offers if offer.subject not in theirs]
            barred = [entry for entry in barred if entry.subject not in theirs]
        if not (offers or barred):
            return NO_MENU
        return Menu((), offers, barred, f"@{anchor}.{ledger.rewinds}", runner.rules.previewers)

    def _list(self, side: Side) -> tuple[list[Offer], list[Barred]]:
        offers, barred = [], []
        for entry in self._runner.situation(side).listed(side):
            if isinstance(entry, Offer):
                offers.append(entry)
            else:
                barred.append(entry)
        self._listed[side] = offers, barred
        return offers, barred

    def shared(self, seat: Seat) -> Menu:
        """The part of a seat's menu that another may answer for it."""
        history = self._history
        if not (history.ledger.started and history.table.settings.get(ACT_FOR_OTHERS)):
            return NO_MENU
        if history.has_hidden_state and history.header.mode == "screen":
            return NO_MENU
        flow = self.flow(seat)
        named, listed = (
            [o for o in part if not (o.private or o.sealed)] for part in (flow.named, flow.listed)
        )
        return replace(
            flow, named=named, listed=listed, barred=() if history.has_hidden_state else flow.barred
        )

    def awaited(self) -> list[Awaited]:
        if self._awaited is None:
            self._awaited = self._find_awaited()
        return self._awaited

    def _find_awaited(self) -> list[Awaited]:
        history = self._history
        table, ledger = history.table, history.ledger
        if table.result:
            return []
        if motion := ledger.open_motion:
            gone = [player.seat for player in ledger.players if player.left]
            return [Awaited(seat, "kernel.vote") for seat in motion.undecided() if seat not in gone]
        awaited = []
        for player in ledger.players:
            flow = self.flow(player.seat)
            for offer in flow.listed or flow.named:
                if offer.aside:
                    continue
                if flow.listed:
                    awaited.append(Awaited(player.seat))
                elif offer.private or offer.sealed or history.has_hidden_state:
                    awaited.append(Awaited(player.seat, None if offer.args else offer.kind))
                else:
                    awaited.append(Awaited(player.seat, offer.kind, offer.subject, offer.args))
                break
        return awaited
